"""Lists the members of zip and tar archives."""

import lzma
import os
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from sudoku_grading.files import Member

SUFFIXES = (".zip", ".tar", ".tgz", ".tar.gz", ".tar.bz2", ".tar.xz")
# What the libraries raise for an archive that is damaged, encrypted or packed in an unknown way.
ERRORS = (
    *(OSError, EOFError, KeyError, ValueError, RuntimeError, MemoryError, OverflowError),
    *(zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError),
)
LONGEST_LINK = 4096


def is_archive(name: str) -> bool:
    return name.lower().endswith(SUFFIXES)


def members(archive: Path) -> Iterator[Member]:
    """A member can be opened until the next is asked for. The content decides the kind."""
    if tarfile.is_tarfile(archive):
        return tar_members(archive)
    if zipfile.is_zipfile(archive):
        return zip_members(archive)
    raise ValueError("not a whole zip or tar archive")


def zip_members(archive: Path) -> Iterator[Member]:
    with zipfile.ZipFile(archive) as packed:
        for info in packed.infolist():
            # Some Windows programs write backslashes.
            name = info.filename.replace("\\", "/")
            path, mode = PurePosixPath(name), info.external_attr >> 16
            if name.endswith("/"):
                yield Member(path, stat.S_IFDIR)
            elif stat.S_ISLNK(mode):
                with packed.open(info) as target:
                    yield Member(path, mode, link=os.fsdecode(target.read(LONGEST_LINK)))
            else:
                yield Member(path, stat.S_IMODE(mode), partial(packed.open, info))


def tar_members(archive: Path) -> Iterator[Member]:
    with tarfile.open(archive) as packed:

        def content(info: tarfile.TarInfo) -> IO[bytes]:
            if (file := packed.extractfile(info)) is None:
                raise tarfile.TarError(f"{info.name} is not a file")
            return file

        for info in packed:
            path = PurePosixPath(info.name)
            if info.isdir():
                yield Member(path, stat.S_IFDIR)
            elif info.issym():
                yield Member(path, stat.S_IFLNK, link=info.linkname)
            elif info.isfile() or info.islnk():
                yield Member(path, info.mode & 0o777, partial(content, info))
