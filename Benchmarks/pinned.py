"""The tables of pinned apps, and the checkout of their files."""

import csv
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

EXTENSIONS: tuple[str, ...] = (
    *(".swift", ".storyboard", ".xib", ".m", ".mm", ".plist"),
    *(".pbxproj", ".xcproj", ".xcconfig", ".podspec"),
)
FILE_NAMES: tuple[str, ...] = ("project.yml",)


class MissingDataError(Exception):
    """A repository, a commit or a saved report is absent."""


@dataclass(frozen=True)
class App:
    kind: str
    repository: str
    commit: str
    paths: list[str]

    @property
    def slug(self) -> str:
        return self.repository.replace("/", "+")


@dataclass(frozen=True)
class Blob:
    object_id: str
    path: str
    byte_count: int


def read_rows(table: Path) -> list[dict[str, str]]:
    with table.open() as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def read_apps(tables: Sequence[Path], filters: Sequence[str] = ("",)) -> list[App]:
    """Return the apps of `tables` whose kind equals, or whose repository contains, one of `filters`."""
    apps = [
        App(row["kind"], row["repository"], row["commit"], row["paths"].split(","))
        for table in tables
        for row in read_rows(table)
    ]
    for text in filters:
        if not any(matches_filter(app, text) for app in apps):
            sys.exit(f"no app matches '{text}'")
    return [app for app in apps if any(matches_filter(app, text) for text in filters)]


def matches_filter(app: App, text: str) -> bool:
    return text == app.kind or text in app.repository


def get_git_command(app: App, repositories: Path) -> list[str]:
    directory = repositories / app.slug / "repo"
    if not directory.is_dir():
        raise MissingDataError(f"no repository at {directory}")
    return ["git", "-C", str(directory)]


def list_blobs(app: App, repositories: Path) -> list[Blob]:
    """Return the regular files of `app.commit` that flowcheck reads."""
    git = get_git_command(app, repositories)
    verify = [*git, "rev-parse", "--quiet", "--verify", f"{app.commit}^{{commit}}"]
    if subprocess.run(verify, capture_output=True, check=False).returncode != 0:
        raise MissingDataError(f"the repository has no commit {app.commit}")
    listing = subprocess.check_output([*git, "ls-tree", "-rlz", app.commit], text=True)
    blobs = []
    for entry in listing.split("\0")[:-1]:
        metadata, path = entry.split("\t", 1)
        mode, _, object_id, size = metadata.split()
        if mode.startswith("100") and (
            path.lower().endswith(EXTENSIONS) or PurePosixPath(path).name in FILE_NAMES
        ):
            blobs.append(Blob(object_id, path, int(size) if size.isdigit() else 0))
    return blobs


def count_swift_bytes(app: App, repositories: Path) -> int:
    """Return the size of the Swift files under `app.paths`."""
    return sum(
        blob.byte_count
        for blob in list_blobs(app, repositories)
        if blob.path.endswith(".swift")
        and any(PurePosixPath(blob.path).is_relative_to(path) for path in app.paths)
    )


@contextmanager
def checkout(app: App, repositories: Path) -> Iterator[Path]:
    """Write the files of `app.commit` that flowcheck reads to a temporary directory."""
    blobs = list_blobs(app, repositories)
    with (
        tempfile.TemporaryDirectory() as directory,
        tempfile.TemporaryFile() as contents,
    ):
        subprocess.run(
            [*get_git_command(app, repositories), "cat-file", "--batch"],
            input="".join(f"{blob.object_id}\n" for blob in blobs).encode(),
            stdout=contents,
            check=True,
        )
        contents.seek(0)
        for blob in blobs:
            size = contents.readline().split()[-1]
            if size == b"missing":
                print(f"{app.repository} lacks {blob.path}", file=sys.stderr)
                continue
            file = Path(directory, blob.path)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(contents.read(int(size) + 1)[:-1])
        yield Path(directory)
