"""Walks, copies and removes folders whose contents a student chose. No link is followed."""

import os
import shutil
import stat
import subprocess
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO

from sudoku_grading.text import shorten

MIB = 1 << 20
# What file managers and archivers leave in a folder, besides names that start with a dot.
LITTER = {"__MACOSX", "Thumbs.db", "desktop.ini"}
# No build needs these, and they may hold more files than a quota allows.
NEVER_COPIED = {"__MACOSX", ".git", ".venv"}


class SubmissionError(Exception):
    """A submission cannot be unpacked or built. It holds one line on why, and the build's log."""

    def __init__(self, reason: str, log: str = "") -> None:
        super().__init__(reason)
        self.log = log


@dataclass(frozen=True)
class Quota:
    mib: int
    files: int

    def is_exceeded(self, size: int, files: int) -> bool:
        return size > self.mib * MIB or files > self.files

    def __str__(self) -> str:
        return f"{self.mib} MiB or {self.files:,} files"


SUBMISSION_QUOTA = Quota(256, 10_000)
SCRATCH_QUOTA = Quota(512, 20_000)


@dataclass
class Member:
    """A file, a link or a folder, on a disk or in an archive."""

    path: PurePosixPath
    mode: int
    open: Callable[[], IO[bytes]] | None = None
    link: str = ""


class TreeWriter:
    """Writes members below one folder, up to a quota. Call `finish` after the last."""

    def __init__(self, folder: Path, quota: Quota) -> None:
        self.folder, self.quota = folder, quota
        self.size = self.files = 0
        self.links: dict[Path, str] = {}

    def add(self, member: Member) -> None:
        if member.path.is_absolute() or ".." in member.path.parts:
            path = shorten(str(member.path))
            raise SubmissionError(f"the archive has a path outside its folder: {path}")
        if NEVER_COPIED.intersection(member.path.parts):
            return
        self.count(0, 1)
        target = self.folder / member.path
        (target if stat.S_ISDIR(member.mode) else target.parent).mkdir(parents=True, exist_ok=True)
        if member.link:
            self.links[target] = member.link
        elif member.open:
            with member.open() as source, target.open("wb") as copy:
                while chunk := source.read(1 << 16):
                    self.count(len(chunk), 0)
                    copy.write(chunk)
            target.chmod(0o755 if member.mode & stat.S_IXUSR else 0o644)

    def count(self, size: int, files: int) -> None:
        self.size += size
        self.files += files
        if self.quota.is_exceeded(self.size, self.files):
            raise SubmissionError(f"over the limit of {self.quota}")

    def finish(self) -> None:
        """Links are made last, so that nothing is ever written through one."""
        for path, target in self.links.items():
            path.symlink_to(target)


def real(path: Path) -> Path:
    """Unlike `Path.resolve`, this does not fail on a loop of links."""
    return Path(os.path.realpath(path))


def is_litter(name: str) -> bool:
    return name.startswith(".") or name in LITTER


def entries(folder: Path) -> list[Path]:
    """What someone meant to put in a folder, by name."""
    return sorted(path for path in folder.iterdir() if not is_litter(path.name))


def walk(
    folder: Path, skips: Callable[[Path], bool] = lambda _: False
) -> Iterator[tuple[Path, os.stat_result]]:
    """Everything below a folder. There is no recursion, since it may be of any depth."""
    pending = [folder]
    while pending:
        for path in sorted(pending.pop().iterdir()):
            if not skips(path):
                status = path.lstat()
                yield path, status
                if stat.S_ISDIR(status.st_mode):
                    pending.append(path)


def regular_files(folder: Path) -> list[Path]:
    """The files below a folder that are not litter, the shallowest first."""
    found = walk(folder, lambda path: is_litter(path.name))
    files = [path for path, status in found if stat.S_ISREG(status.st_mode)]
    return sorted(files, key=lambda path: (len(path.parts), path))


def file_member(path: Path, name: str) -> Member:
    return Member(PurePosixPath(name), path.stat().st_mode, lambda: path.open("rb"))


def folder_members(folder: Path, left_out: Collection[Path] = ()) -> Iterator[Member]:
    """Pipes and devices are left out too, since reading one might never end."""
    for path, status in walk(folder, left_out.__contains__):
        name = str(path.relative_to(folder))
        if stat.S_ISREG(status.st_mode):
            yield file_member(path, name)
        elif stat.S_ISLNK(status.st_mode):
            yield Member(PurePosixPath(name), status.st_mode, link=os.readlink(path))
        elif stat.S_ISDIR(status.st_mode):
            yield Member(PurePosixPath(name), status.st_mode)


def copy_tree(source: Path, target: Path) -> None:
    target.mkdir()
    writer = TreeWriter(target, SCRATCH_QUOTA)
    try:
        for member in folder_members(source):
            writer.add(member)
        writer.finish()
    except (OSError, RecursionError) as error:
        raise SubmissionError(f"could not be copied: {reason_of(error)}") from None


def reason_of(error: Exception) -> str:
    """An error's words without its path, which would name a scratch folder."""
    return error.strerror if isinstance(error, OSError) and error.strerror else str(error)


def starts_with(path: Path, *signatures: bytes) -> bool:
    with path.open("rb") as file:
        return file.read(8).startswith(signatures)


@contextmanager
def fresh_folder(path: Path) -> Iterator[Path]:
    path.mkdir(mode=0o700)
    try:
        yield path
    finally:
        remove_tree(path)


def remove_tree(path: Path) -> None:
    try:
        shutil.rmtree(path)
    except (OSError, RecursionError):
        # These two also manage folders that are locked or very deep.
        subprocess.run(["chmod", "-R", "u+rwX", path], check=False)
        subprocess.run(["rm", "-rf", path], check=True)
