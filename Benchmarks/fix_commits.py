"""The table of commits that fixed a navigation bug, and whether flowcheck catches each bug."""

from dataclasses import dataclass, replace
from pathlib import Path

from pinned import App, read_rows
from report_sources import ReportSource

TABLE: Path = Path(__file__).with_name("fixes.tsv")


@dataclass(frozen=True)
class FixCommit:
    """`app.commit` fixed a bug in `file` that one of `rules` should report. `app.kind` is the table's group."""

    app: App
    rules: list[str]
    file: str
    expected: str

    @property
    def name(self) -> str:
        return f"{self.app.repository}@{self.app.commit}"


@dataclass(frozen=True)
class Replay:
    is_caught: bool
    reason: str
    processor_seconds: float

    @property
    def verdict(self) -> str:
        return "caught" if self.is_caught else "missed"


def read_fix_commits() -> list[FixCommit]:
    return [
        FixCommit(
            App(row["group"], row["repository"], row["fix"], row["paths"].split(",")),
            row["rules"].split(),
            row["location"].rsplit(":", 1)[0],
            row["expected"],
        )
        for row in read_rows(TABLE)
    ]


def write_expected_verdict(fix: FixCommit, verdict: str) -> None:
    rows = read_rows(TABLE)
    for row in rows:
        if (row["repository"], row["fix"]) == (fix.app.repository, fix.app.commit):
            row["expected"] = verdict
    lines = ["\t".join(rows[0]), *("\t".join(row.values()) for row in rows)]
    TABLE.write_text("\n".join(lines) + "\n")


def replay_fix(fix: FixCommit, source: ReportSource) -> Replay:
    """A bug is caught if the parent commit has a certain finding for it, and the fix commit does not."""
    name = f"{fix.app.slug}@{fix.app.commit}"
    before, seconds = source.get_report(
        replace(fix.app, commit=f"{fix.app.commit}^"), f"{name}.before"
    )
    candidates = [
        finding
        for finding in before["findings"]
        if finding["rule"] in fix.rules
        and not finding.get("pedantic")
        and any(
            (location.get("file") or "").endswith(fix.file)
            for location in [finding, *finding["notes"]]
        )
    ]
    certain_ids = {
        finding["id"] for finding in candidates if finding["confidence"] == "certain"
    }
    if not certain_ids:
        return Replay(
            False,
            "the finding is only possible" if candidates else "no finding",
            seconds,
        )
    after, after_seconds = source.get_report(fix.app, f"{name}.after")
    is_caught = bool(certain_ids - {finding["id"] for finding in after["findings"]})
    reason = f"the commit {'removes' if is_caught else 'keeps'} the finding"
    return Replay(is_caught, reason, seconds + after_seconds)
