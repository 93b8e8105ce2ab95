"""Checks that `flowcheck check --fix` keeps the output of generated programs, and fixes enough of their leaks."""

import difflib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from fix_programs import RUNTIME, Variant, generate_program, generate_variants
from generated_app import CheckResult, check_programs
from swift_programs import Execution, Program, run_programs, run_programs_in_both_modes

MINIMUM_FIXED_SHARE: Fraction = Fraction(7, 10)


@dataclass(frozen=True)
class FixResult:
    program: Program
    before: Execution
    check: CheckResult
    after: Execution
    solution: Variant | None
    """A variant that frees every object and keeps the output."""
    generator_error: str

    @property
    def regression(self) -> str:
        """How `--fix` broke the program, or an empty string."""
        if self.before.failure:
            return ""
        if failure := self.check.failure or self.after.failure:
            return failure
        return "prints differently" if self.after.output != self.before.output else ""

    @property
    def is_fixed(self) -> bool:
        return self.before.leaks and not self.regression and not self.after.leaks


def find_solutions(
    variants: dict[str, list[Variant]], originals: dict[str, Execution]
) -> tuple[dict[str, Variant], dict[str, str]]:
    """Return, by screen, the first of `variants` that is a solution, and the error of any that does not compile.

    Each round compiles the next variant of every program that has no solution yet.
    """
    solutions: dict[str, Variant] = {}
    errors: dict[str, str] = {}
    for index in range(max(map(len, variants.values()), default=0)):
        candidates = {
            screen: items[index]
            for screen, items in variants.items()
            if screen not in solutions and index < len(items)
        }
        programs = [variant.program for variant in candidates.values()]
        for screen, execution in run_programs(programs, RUNTIME).items():
            if execution == Execution(originals[screen].output, leaks=False):
                solutions[screen] = candidates[screen]
            elif execution.failure.startswith("does not compile"):
                errors[screen] = (
                    f"the variant with a weak {candidates[screen].kind_name} {execution.failure}"
                )
    return solutions, errors


def fix_batch(flowcheck: str, seeds: Sequence[int]) -> list[FixResult]:
    programs = [generate_program(seed) for seed in seeds]
    before = run_programs_in_both_modes(programs, RUNTIME)
    checks = check_programs(flowcheck, programs, "--fix")
    edited = [
        replace(program, source=checks[program.screen].source)
        for program in programs
        if checks[program.screen].source != program.source
    ]
    after = before | run_programs_in_both_modes(edited, RUNTIME)
    variants = {
        program.screen: generate_variants(seed)
        for seed, program in zip(seeds, programs)
        if before[program.screen].leaks
    }
    solutions, variant_errors = find_solutions(variants, before)
    return [
        FixResult(
            program,
            before[program.screen],
            checks[program.screen],
            after[program.screen],
            solutions.get(program.screen),
            before[program.screen].failure or variant_errors.get(program.screen, ""),
        )
        for program in programs
    ]


def print_diff(before: str, after: str, before_label: str, after_label: str) -> None:
    lines = difflib.unified_diff(
        before.splitlines(), after.splitlines(), before_label, after_label, lineterm=""
    )
    print(*lines, sep="\n", end="\n\n")


def print_regression(result: FixResult) -> None:
    program = result.program
    print(f"// {program.screen}, after --fix: {result.regression}\n{program.source}")
    print_diff(program.source, result.check.source, program.file_name, "after --fix")
    if not result.after.failure:
        print_diff(
            result.before.output, result.after.output, "output", "output after --fix"
        )


def print_unfixed(result: FixResult, solution: Variant) -> None:
    program = result.program
    print(
        f"// {program.screen} is fixable ({solution.kind_name}), but --fix does not fix it"
    )
    for finding in result.check.cycles:
        print(
            f"// line {finding['line']}, {finding['confidence']}; help: {finding['help']}"
        )
    if not result.check.cycles:
        print("// flowcheck reports no retain cycle after --fix")
    print(program.source)
    print_diff(program.source, solution.program.source, program.file_name, "solution")


def report_results(results: list[FixResult], show_unfixed: bool) -> bool:
    """Print the broken programs and the totals. Return whether `results` meet both requirements."""
    fixable_counts: Counter[str] = Counter()
    fixed_counts: Counter[str] = Counter()
    for result in results:
        if result.generator_error:
            print(
                f"// {result.program.screen}, generator error: {result.generator_error}\n{result.program.source}"
            )
        if result.regression:
            print_regression(result)
        if result.solution:
            fixable_counts[result.solution.kind_name] += 1
            fixed_counts[result.solution.kind_name] += result.is_fixed
            if show_unfixed and not result.is_fixed:
                print_unfixed(result, result.solution)
    if show_unfixed:
        print("| weak reference of the solution | fixed | fixable |\n|---|---|---|")
        for name, count in fixable_counts.most_common():
            print(f"| {name} | {fixed_counts[name]} | {count} |")
        print()
    error_count = sum(bool(result.generator_error) for result in results)
    broken_count = sum(bool(result.regression) for result in results)
    edited_count = sum(
        result.check.source != result.program.source for result in results
    )
    fixable_count, fixed_count = fixable_counts.total(), fixed_counts.total()
    share = f"{fixed_count / fixable_count:.1%}" if fixable_count else "no share"
    leak_count = sum(result.before.leaks for result in results)
    print(f"{len(results)} programs; {leak_count} leak; --fix edits {edited_count}.")
    print(
        f"{broken_count} do not compile or print differently after --fix (must be 0)."
    )
    print(
        f"{fixable_count} are fixable; --fix fixes {fixed_count} of them "
        f"({share}; must be at least {float(MINIMUM_FIXED_SHARE):.0%})."
    )
    if error_count:
        print(f"{error_count} have a generator error (must be 0).")
    return (
        not error_count
        and not broken_count
        and fixed_count >= MINIMUM_FIXED_SHARE * fixable_count
    )
