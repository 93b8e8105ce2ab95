"""Runs `flowcheck check` on an app whose home screen opens each generated program."""

import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from commands import CheckError, parse_report, run_command
from swift_programs import SUPPORT_SOURCE, Program

APP_SOURCE: str = """import UIKit
@main final class AppDelegate: UIResponder, UIApplicationDelegate {
    var window: UIWindow?
    func applicationDidFinishLaunching(_ application: UIApplication) {
        window = UIWindow()
        window?.rootViewController = UINavigationController(rootViewController: Home())
    }
}
final class Home: UIViewController {
%s
}
"""


@dataclass(frozen=True)
class CheckResult:
    """One program's `source` after the run, its `retain-cycle` findings, and any `failure` of flowcheck."""

    source: str
    cycles: list[dict[str, Any]]
    failure: str = ""


def check_programs(
    flowcheck: str, programs: Sequence[Program], *flags: str
) -> dict[str, CheckResult]:
    """Return the result for each of `programs`, by screen. If flowcheck fails, the batch is bisected."""
    actions = "\n".join(
        f"    @IBAction func open{program.screen}() {{ show({program.screen}(), sender: nil) }}"
        for program in programs
    )
    with tempfile.TemporaryDirectory() as directory:
        Path(directory, "App.swift").write_text(APP_SOURCE % actions + SUPPORT_SOURCE)
        for program in programs:
            Path(directory, program.file_name).write_text(program.source)
        command = [flowcheck, "check", "--no-cache", "--format", "json", *flags]
        try:
            findings = parse_report(run_command(command, Path(directory)))["findings"]
        except CheckError as error:
            failure = str(error)
        else:
            return {
                program.screen: CheckResult(
                    Path(directory, program.file_name).read_text(),
                    [
                        finding
                        for finding in findings
                        if finding["rule"] == "retain-cycle"
                        and Path(finding["file"]).name == program.file_name
                    ],
                )
                for program in programs
            }
    if len(programs) == 1:
        return {programs[0].screen: CheckResult(programs[0].source, [], failure)}
    middle = len(programs) // 2
    return check_programs(flowcheck, programs[:middle], *flags) | check_programs(
        flowcheck, programs[middle:], *flags
    )
