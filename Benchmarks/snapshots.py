"""The findings and coverage counts of an app, their text format, and the difference between two sets of them."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from commands import Report

COVERAGE_KEYS: tuple[str, ...] = ("assumed", "screens", "unread", "verified")
# A lost and an added finding are one changed finding if they agree in one of these sets of fields.
MATCHING_FIELDS: tuple[tuple[str, ...], ...] = (
    ("file", "line", "column", "rule"),
    ("file", "line", "rule"),
    ("file", "line", "column"),
)


class Finding(NamedTuple):
    file: str
    line: int
    column: int
    rule: str
    severity: str
    confidence: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column} {self.rule} {self.severity} {self.confidence}"


@dataclass(frozen=True)
class Snapshot:
    coverage: dict[str, int]
    findings: list[Finding]


def make_snapshot(report: Report) -> Snapshot:
    findings = [
        Finding(
            finding["file"] or "-",
            finding["line"] or 0,
            finding["column"] or 0,
            finding["rule"],
            finding["severity"],
            finding["confidence"],
        )
        for finding in report["findings"]
    ]
    return Snapshot(
        {key: report["summary"][key] for key in COVERAGE_KEYS}, sorted(findings)
    )


def format_snapshot(snapshot: Snapshot) -> str:
    lines = [f"{key} {count}" for key, count in snapshot.coverage.items()]
    return "".join(f"{line}\n" for line in [*lines, *snapshot.findings])


def parse_snapshot(text: str) -> Snapshot:
    """Invert `format_snapshot`. Raise `ValueError` if a line of `text` is malformed."""
    snapshot = Snapshot({}, [])
    for row in text.splitlines():
        try:
            key, _, count = row.partition(" ")
            if key in COVERAGE_KEYS and count.isdigit():
                snapshot.coverage[key] = int(count)
                continue
            location, rule, severity, confidence = row.rsplit(" ", 3)
            file, line, column = location.rsplit(":", 2)
            snapshot.findings.append(
                Finding(file, int(line), int(column), rule, severity, confidence)
            )
        except ValueError as error:
            raise ValueError(f"malformed line in the expected file: {row!r}") from error
    return snapshot


def diff_snapshots(expected: Snapshot, actual: Snapshot) -> list[str]:
    """Return one line for each coverage count and each finding that differs."""
    lines = [
        f"{key}: {expected.coverage.get(key)} -> {count}"
        for key, count in actual.coverage.items()
        if expected.coverage.get(key) != count
    ]
    lost = list((Counter(expected.findings) - Counter(actual.findings)).elements())
    added = list((Counter(actual.findings) - Counter(expected.findings)).elements())
    for fields in MATCHING_FIELDS:
        for old in list(lost):
            matches = (
                new
                for new in added
                if all(getattr(old, name) == getattr(new, name) for name in fields)
            )
            if new := next(matches, None):
                lost.remove(old)
                added.remove(new)
                lines.append(
                    f"changed: {old} -> {str(new).removeprefix(f'{new.file}:')}"
                )
    return lines + [f"lost: {old}" for old in lost] + [f"added: {new}" for new in added]
