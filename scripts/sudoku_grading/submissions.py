"""Finds each student's files in a folder or a download, and unpacks them."""

import os
import re
import stat
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from sudoku_grading import archives
from sudoku_grading.files import (
    SUBMISSION_QUOTA,
    Member,
    SubmissionError,
    TreeWriter,
    entries,
    file_member,
    folder_members,
    fresh_folder,
    is_litter,
    real,
    reason_of,
    regular_files,
)
from sudoku_grading.sources import HEADERS, MAKEFILES, has_program, is_source

# As in `lovelaceada_LATE_4711_90210_sudoku.c`. The first number is the student's.
CANVAS_NAME = re.compile(r"(?P<student>.+?)(?:_late)?_(?P<id>\d+)_\d+_(?P<file>.+)", re.I | re.S)
# As in `Ada Lovelace_4711_assignsubmission_file_`, which is a folder, or has a file's name added.
MOODLE_NAME = re.compile(r"(?P<student>.+)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)", re.S)
# Canvas turns `sudoku.c` into `sudoku-1.c` when it is handed in again.
RESUBMISSION = re.compile(r"-\d+(?=(\.\w+)*$)")
DEEPEST_ARCHIVE = 3


@dataclass
class Submission:
    name: str
    # Each file or folder, with the name that its student gave it.
    parts: dict[Path, str] = field(default_factory=dict)
    has_canvas_names: bool = False
    # Why its share of the class's archive could not be unpacked.
    fault: str = ""


def find_submissions(source: Path, spare: Path, left_out: Collection[Path]) -> list[Submission]:
    """The class in a folder, or in an archive, which is unpacked into `spare`."""
    if source.is_dir():
        faults = {path: "" for path in entries(source) if real(path) not in left_out}
    elif stat.S_ISREG(source.stat().st_mode):
        try:
            faults = unpack_class(source, spare)
        except archives.ERRORS as error:
            raise OSError(f"{source}: {reason_of(error)}") from None
    else:
        raise OSError(f"{source}: not a folder or an archive")
    if not faults:
        raise OSError(f"{source}: no submissions")

    found: dict[str, Submission] = {}
    for path, fault in faults.items():
        moodle = MOODLE_NAME.fullmatch(path.name)
        canvas = None if moodle or os.path.isdir(path) else CANVAS_NAME.fullmatch(path.name)
        match = moodle or canvas
        name = f"{match['student']}_{match['id']}" if match else path.name
        submission = found.setdefault(name, Submission(name, has_canvas_names=bool(canvas)))
        submission.parts[path] = (match and match["file"]) or path.name
        submission.fault = submission.fault or fault
    return [found[name] for name in sorted(found)]


def unpack_class(archive: Path, folder: Path) -> dict[Path, str]:
    """Returns each entry of the class, and what was wrong with it. Each has its own quota."""
    wrapper = wrapping_folder(archive)
    writers: dict[str, TreeWriter] = defaultdict(lambda: TreeWriter(folder, SUBMISSION_QUOTA))
    faults: dict[str, str] = {}
    for member in archives.members(archive):
        if member.path.is_relative_to(wrapper):
            member = replace(member, path=member.path.relative_to(wrapper))
        owner = next(iter(member.path.parts), ".")
        if owner == ".." or member.path.is_absolute():
            # It is no student's, so it gets a row of its own.
            owner = f"outside-{member.path.name}"
        if is_litter(owner) or owner in faults:
            continue
        try:
            if member.link and len(member.path.parts) == 1:
                raise SubmissionError("a link, not a file or a folder")
            writers[owner].add(member)
        except (SubmissionError, *archives.ERRORS) as error:
            faults[owner] = describe(error)
    for owner in writers.keys() - faults.keys():
        try:
            writers[owner].finish()
        except archives.ERRORS as error:
            faults[owner] = describe(error)
    return {folder / owner: faults.get(owner, "") for owner in sorted({*writers, *faults})}


def wrapping_folder(archive: Path) -> PurePosixPath:
    """The folder in an archive that holds the class, which is often its top."""
    children: dict[str, dict[str, bool]] = defaultdict(dict)
    for member in archives.members(archive):
        parts = member.path.parts
        if parts and parts[0] != "/" and not any(map(is_litter, parts[:2])):
            is_folder = len(parts) > 2 or stat.S_ISDIR(member.mode)
            children[parts[0]].update(dict.fromkeys(parts[1:2], is_folder))
    if len(children) != 1 or not any(children.values()):
        return PurePosixPath()
    ((top, inside),) = children.items()
    # A lone folder might also be the only student's.
    is_project = any(name in MAKEFILES or name.endswith(HEADERS) for name in inside)
    students = sum(inside[name] or archives.is_archive(name) or is_source(name) for name in inside)
    is_class = archive.name.startswith(f"{top}.") or (students > 1 and not is_project)
    is_download = any(CANVAS_NAME.match(name) or MOODLE_NAME.match(name) for name in inside)
    return PurePosixPath(top if (is_class or is_download) and not MOODLE_NAME.match(top) else "")


def describe(error: Exception) -> str:
    if isinstance(error, SubmissionError):
        return str(error)
    return f"could not be unpacked: {reason_of(error)}"


def unpack(submission: Submission, folder: Path, left_out: Collection[Path]) -> None:
    """Puts a student's files into an empty folder, with their archives unpacked."""
    if submission.fault:
        raise SubmissionError(submission.fault)
    try:
        writer = TreeWriter(folder, SUBMISSION_QUOTA)
        write_all(writer, handed_in(submission, left_out))
        if submission.has_canvas_names:
            restore_names(folder)
        for _ in range(DEEPEST_ARCHIVE):
            files = [path for path in regular_files(folder) if path.parent == folder]
            packed = [path for path in files if archives.is_archive(path.name)]
            # An archive beside a program holds a backup, the starter code or tests.
            for path in packed if packed and not has_program(folder) else []:
                unpack_in_place(path, writer)
    except archives.ERRORS as error:
        raise SubmissionError(describe(error)) from None


def handed_in(submission: Submission, left_out: Collection[Path]) -> Iterator[Member]:
    for path, name in submission.parts.items():
        if path.is_dir():
            yield from folder_members(real(path), left_out)
        elif path.is_file():
            yield file_member(path, name)
        else:
            raise SubmissionError("not a regular file or a folder")


def write_all(writer: TreeWriter, members: Iterable[Member]) -> None:
    for member in members:
        writer.add(member)
    writer.finish()


def unpack_in_place(archive: Path, outer: TreeWriter) -> None:
    """Replaces an archive with its contents, which share the quota of `outer`."""
    with fresh_folder(outer.folder.with_name("archive")) as folder:
        writer = TreeWriter(folder, outer.quota)
        writer.count(outer.size, outer.files)
        write_all(writer, archives.members(archive))
        outer.size, outer.files = writer.size, writer.files
        archive.unlink()
        # Most archives wrap their files in one folder, which a build command does not expect.
        while not entries(outer.folder) and len(inside := entries(folder)) == 1:
            if not stat.S_ISDIR(inside[0].lstat().st_mode):
                break
            folder = inside[0]
        for path in folder.iterdir():
            # A file that was handed in beside the archive stays.
            if not os.path.lexists(outer.folder / path.name):
                path.rename(outer.folder / path.name)


def restore_names(folder: Path) -> None:
    """Takes Canvas's number off each name, unless another file uses that name."""
    for path in entries(folder):
        original = folder / RESUBMISSION.sub("", path.name, count=1)
        if not os.path.lexists(original):
            others = (other for other in regular_files(folder) if other != path)
            if not any(os.fsencode(path.stem) in other.read_bytes() for other in others):
                path.rename(original)
