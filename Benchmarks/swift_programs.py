"""Compiles generated Swift programs in batches, and runs each in its own process."""

import os
import re
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

RUN_TIMEOUT_SECONDS: int = 30
# Declarations that both flowcheck and the compiler read.
SUPPORT_SOURCE: str = """nonisolated(unsafe) var freed = 0
func run(_ body: () -> Void) { body() }
"""
BUILD_FLAGS: tuple[str, ...] = ("-swift-version", "5", "-Onone", "-o", "main")
TYPECHECK_FLAGS: tuple[str, ...] = ("-swift-version", "6", "-typecheck")


@dataclass(frozen=True)
class Program:
    """`source` declares the class `screen` and creates `object_count` objects, whose deinits increment `freed`."""

    screen: str
    source: str
    object_count: int

    @property
    def file_name(self) -> str:
        return f"{self.screen}.swift"


@dataclass(frozen=True)
class Runtime:
    """`source` is a stub of UIKit. `entry_point` is the statement that visits the class SCREEN."""

    source: str
    entry_point: str


@dataclass(frozen=True)
class Execution:
    """`failure` describes a compile error, a crash or a timeout, and is otherwise empty."""

    output: str = ""
    leaks: bool = False
    failure: str = ""


def run_compiler(
    programs: Sequence[Program], runtime: Runtime, flags: Sequence[str], directory: Path
) -> subprocess.CompletedProcess[str]:
    cases = "".join(
        f'case "{program.screen}": {runtime.entry_point.replace("SCREEN", program.screen)}\n'
        for program in programs
    )
    files = {
        # Neither UIKit nor the Objective-C runtime, which @IBAction needs, exists on Linux.
        program.file_name: program.source.replace("import UIKit", "").replace(
            "@IBAction ", ""
        )
        for program in programs
    }
    files["Runtime.swift"] = SUPPORT_SOURCE + runtime.source
    files["main.swift"] = (
        f"switch CommandLine.arguments[1] {{\n{cases}default: fatalError()\n}}\nprint(freed)\n"
    )
    for name, source in files.items():
        (directory / name).write_text(source)
    return subprocess.run(
        ["swiftc", "-wmo", "-suppress-warnings", *flags, *files],
        cwd=directory,
        capture_output=True,
        text=True,
        check=False,
    )


def compile_and_run(
    programs: Sequence[Program], runtime: Runtime, flags: Sequence[str]
) -> dict[str, Execution]:
    """Compile `programs` together, and run them if `flags` produce an executable.

    After an error, the programs that no diagnostic names are compiled again. If it names none, the batch is bisected.
    """
    if not programs:
        return {}
    with tempfile.TemporaryDirectory() as directory:
        result = run_compiler(programs, runtime, flags, Path(directory))
        if result.returncode == 0:
            executable = Path(directory, "main")
            return {
                program.screen: run_program(executable, program)
                if "-o" in flags
                else Execution()
                for program in programs
            }
    prefix = f"does not compile with {' '.join(flags[:2])}: "
    failures = {
        program.screen: Execution(failure=prefix + match[0])
        for program in programs
        if (
            match := re.search(
                rf"^{re.escape(program.file_name)}:\d+:\d+: error: .*",
                result.stderr,
                re.MULTILINE,
            )
        )
    }
    remaining = [program for program in programs if program.screen not in failures]
    if failures:
        return failures | compile_and_run(remaining, runtime, flags)
    if len(programs) == 1:
        return {programs[0].screen: Execution(failure=prefix + result.stderr[:1000])}
    middle = len(programs) // 2
    return compile_and_run(programs[:middle], runtime, flags) | compile_and_run(
        programs[middle:], runtime, flags
    )


def run_program(executable: Path, program: Program) -> Execution:
    try:
        result = subprocess.run(
            [executable, program.screen],
            cwd=executable.parent,
            env=os.environ | {"SWIFT_BACKTRACE": "enable=no"},
            capture_output=True,
            text=True,
            timeout=RUN_TIMEOUT_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        return Execution(failure=f"times out after {RUN_TIMEOUT_SECONDS} s")
    if result.returncode != 0:
        message = result.stderr.partition("\n")[0]
        return Execution(failure=f"crashes with status {result.returncode}: {message}")
    *lines, freed_count = result.stdout.splitlines(keepends=True)
    return Execution("".join(lines), int(freed_count) < program.object_count)


def run_programs(programs: Sequence[Program], runtime: Runtime) -> dict[str, Execution]:
    """Return the execution of each of `programs` in Swift 5 mode, by screen."""
    return compile_and_run(programs, runtime, BUILD_FLAGS)


def run_programs_in_both_modes(
    programs: Sequence[Program], runtime: Runtime
) -> dict[str, Execution]:
    """Like `run_programs`, but a program also fails if it does not type-check in Swift 6 mode."""
    executions = run_programs(programs, runtime)
    passing = [
        program for program in programs if not executions[program.screen].failure
    ]
    typechecks = compile_and_run(passing, runtime, TYPECHECK_FLAGS)
    return executions | {
        screen: result for screen, result in typechecks.items() if result.failure
    }
