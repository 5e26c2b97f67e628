"""Measures what the processes below this one use. Without Linux's /proc, it finds none."""

import os
import re
import resource
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from sudoku_grading.files import Quota, walk

PROC = Path("/proc")


class Process(NamedTuple):
    pid: int
    # With the children that it has waited for.
    cpu_seconds: float
    threads: int
    resident_bytes: int

    def is_runnable(self) -> bool:
        """Whether one of its threads runs, or waits only for a core."""
        with suppress(OSError):
            tasks = os.listdir(f"/proc/{self.pid}/task")
            return any(status_fields(f"{self.pid}/task/{task}")[:1] == [b"R"] for task in tasks)
        return False

    def bytes_written(self) -> int:
        """This also counts files that have lost their names, which no walk would find."""
        with suppress(OSError):
            if written := re.search(r"wchar: (\d+)", (PROC / f"{self.pid}/io").read_text()):
                return int(written[1])
        return 0


def status_fields(task: str) -> list[bytes]:
    """The fields after the name, which may hold anything. A task that has ended has none."""
    try:
        with open(f"/proc/{task}/stat", "rb", buffering=0) as file:
            return file.read().rpartition(b")")[2].split()
    except OSError:
        return []


def descendants() -> Iterator[Process]:
    children = defaultdict(list)
    for name in os.listdir(PROC) if PROC.is_dir() else []:
        if name.isdecimal() and (fields := status_fields(name)):
            seconds = sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")
            resident = int(fields[21]) * resource.getpagesize()
            children[int(fields[1])].append(Process(int(name), seconds, int(fields[17]), resident))
    parents = [os.getpid()]
    while parents:
        for process in children.pop(parents.pop(), []):
            yield process
            parents.append(process.pid)


def tasks_on_machine() -> int | None:
    with suppress(OSError):
        return int((PROC / "loadavg").read_text().split()[3].partition("/")[2])
    return None


def is_overfull(folders: list[Path], quota: Quota) -> bool:
    size = files = 0
    try:
        for folder in folders:
            for _, status in walk(folder):
                size, files = size + status.st_size, files + 1
                if quota.is_exceeded(size, files):
                    return True
    except (FileNotFoundError, NotADirectoryError):
        # The program has just removed something. The next measurement will tell.
        pass
    except OSError:
        # A folder that is locked, or too deep to name, could hold any amount.
        return True
    return False
