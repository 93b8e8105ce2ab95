"""Runs commands with their resource usage measured, and parses flowcheck's JSON reports."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Report = dict[str, Any]


class CheckError(Exception):
    """`flowcheck check` failed, or its output is not a report."""


@dataclass(frozen=True)
class Run:
    status: int
    output: str
    messages: str
    seconds: float
    processor_seconds: float
    megabytes: float


def resolve_executable(name: str) -> str:
    """Return the absolute path of `name`, a path or a command on the PATH. Exit with 2 if there is none."""
    path = shutil.which(name)
    if path is None:
        print(f"executable not found: {name}", file=sys.stderr)
        sys.exit(2)
    return os.path.abspath(path)


def run_command(command: list[str], directory: Path, cache_directory: str = "") -> Run:
    environment = {"XDG_CACHE_HOME": cache_directory} if cache_directory else {}
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        process = subprocess.Popen(
            command,
            cwd=directory,
            env=os.environ | environment,
            stdout=output,
            stderr=errors,
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        return Run(
            process.returncode,
            output.read(),
            errors.read(),
            seconds,
            usage.ru_utime + usage.ru_stime,
            usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3),
        )


def decode_report(text: str) -> Report:
    try:
        report = json.loads(text)
    except ValueError as error:
        raise CheckError(f"the report is not JSON: {error}") from error
    if not isinstance(report, dict) or not {"findings", "summary"} <= report.keys():
        raise CheckError("the report lacks the key `findings` or `summary`")
    return report


def parse_report(run: Run) -> Report:
    """Return the report that `run`, of `flowcheck check --format json`, printed."""
    if run.status not in (0, 1):
        raise CheckError(
            f"flowcheck exits with status {run.status}: {run.messages[-400:].strip()}"
        )
    return decode_report(run.output)
