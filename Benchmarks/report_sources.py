"""The two sources of a pinned app's report: a run of flowcheck, or a saved file."""

from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from commands import Report, decode_report, parse_report, run_command
from pinned import App, MissingDataError, checkout, count_swift_bytes


class ReportSource(Protocol):
    def get_report(self, app: App, name: str) -> tuple[Report, float]:
        """Return the report on `app` and the CPU seconds that it took. `name` is the stem of its saved file."""

    def estimate_cost(self, app: App) -> int:
        """Return a number that grows with the time that `get_report` takes."""


@dataclass(frozen=True)
class FlowcheckRunner:
    flowcheck: str
    repositories: Path
    output_directory: Path | None

    def get_report(self, app: App, name: str) -> tuple[Report, float]:
        with checkout(app, self.repositories) as root:
            run = run_command(
                [self.flowcheck, "check", "--no-cache", "--format", "json", *app.paths],
                root,
            )
        if self.output_directory:
            # The output of a failed run is saved too, so that it replaces an earlier report.
            self.output_directory.mkdir(parents=True, exist_ok=True)
            (self.output_directory / f"{name}.json").write_text(run.output)
        return parse_report(run), run.processor_seconds

    def estimate_cost(self, app: App) -> int:
        try:
            return count_swift_bytes(app, self.repositories)
        except MissingDataError:
            return 0


@dataclass(frozen=True)
class SavedReports:
    directory: Path

    def get_report(self, app: App, name: str) -> tuple[Report, float]:
        file = self.directory / f"{name}.json"
        if not file.is_file():
            raise MissingDataError(f"no report at {file}")
        return decode_report(file.read_text()), 0

    def estimate_cost(self, app: App) -> int:
        return 0
