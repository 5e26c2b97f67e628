"""Decides what a student's program may read."""

import os
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from sudoku_grading.files import real
from sudoku_grading.tools import SCRIPTS, TOOLS, tool

SYSTEM = [
    *("usr", "bin", "sbin", "lib", "lib32", "lib64", "nix/store", "sys/devices/system/cpu"),
    # The rest of /etc may hold passwords and keys.
    *("etc/alternatives", "etc/ld.so.cache", "etc/localtime", "etc/passwd", "etc/java*"),
]


@dataclass
class View:
    """Of the paths that hold a file, the deepest decides whether it is readable or hidden."""

    readable: list[Path]
    # Only those that lie inside something readable.
    hidden: list[Path]
    # The links by which readable paths were named, with their targets.
    links: dict[Path, Path]

    @classmethod
    def of(cls, allowed: Iterable[Path], private: Iterable[Path], sealed: list[Path]) -> "View":
        """A folder of `private` may hold a readable one, such as the toolkit's. One of `sealed`
        may not."""
        named = {Path(os.path.abspath(path)) for path in [*standard_paths(), *allowed]}
        secret = set(map(real, [*private, *sealed]))
        targets = {path: real(path) for path in named if os.path.exists(path)}
        wanted = {
            target
            for target in targets.values()
            if target not in secret and not is_inside(target, map(real, sealed))
        }

        def is_in_readable(path: Path) -> bool:
            holders = (parent for parent in path.parents if parent in wanted or parent in secret)
            return next(holders, None) in wanted

        return cls(
            sorted(path for path in wanted if not is_in_readable(path)),
            sorted(path for path in secret if is_in_readable(path) and path.exists()),
            {
                path: target
                for path, target in sorted(targets.items())
                if path != target and target in wanted and not is_inside(path.parent, targets)
            },
        )

    def without_hidden(self) -> Iterator[Path]:
        """The readable paths, where a folder that holds a hidden one gives way to its entries."""
        pending = list(self.readable)
        while pending:
            path = pending.pop()
            if path in self.hidden or path.is_symlink():
                continue
            if any(path in secret.parents for secret in self.hidden):
                pending += path.iterdir()
            else:
                yield path


def is_inside(path: Path, folders: Iterable[Path]) -> bool:
    return any(map(path.is_relative_to, folders))


@cache
def search_path() -> list[str]:
    """The teacher's PATH, without what would open the current folder or a whole home."""
    home = real(Path("~").expanduser()) if "HOME" in os.environ else Path("/")
    folders = filter(os.path.isabs, os.get_exec_path())
    return [folder for folder in folders if not home.is_relative_to(real(Path(folder)))]


def standard_paths() -> Iterator[Path]:
    for pattern in SYSTEM:
        yield from Path("/").glob(pattern)
    yield from map(Path, search_path())
    yield SCRIPTS
    for name in TOOLS:
        yield Path(tool(name))
    # The Python that runs the toolkit is often the one on PATH, and may lie in a home.
    for prefix in (sys.prefix, sys.base_prefix):
        yield from (Path(prefix, name) for name in ("bin", "lib", "pyvenv.cfg"))
