"""Restricts a process's access to files, by the kernel's Landlock."""

import os
import stat
import struct
from collections.abc import Iterable
from pathlib import Path

from sudoku_grading import linux

CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446
ASK_VERSION = PATH_BENEATH = 1
# Before this version, any file that its owner may write can be emptied.
LEAST_VERSION = 3

EXECUTE, WRITE_FILE, READ_FILE, READ_DIR, TRUNCATE = 1, 2, 4, 8, 1 << 14
READ = EXECUTE | READ_FILE | READ_DIR
ALL = (1 << 15) - 1
FOR_FILES = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE


def is_available() -> bool:
    try:
        return linux.call("syscall", CREATE_RULESET, None, 0, ASK_VERSION) >= LEAST_VERSION
    except OSError:
        return False


def restrict_self(readable: Iterable[Path], writable: Iterable[Path]) -> None:
    ruleset = linux.call("syscall", CREATE_RULESET, struct.pack("Q", ALL), 8, 0)
    for paths, rights in ((readable, READ), (writable, ALL)):
        for path in paths:
            try:
                descriptor = os.open(path, os.O_PATH | os.O_NOFOLLOW)
            except (FileNotFoundError, PermissionError):
                continue
            is_folder = stat.S_ISDIR(os.fstat(descriptor).st_mode)
            rule = struct.pack("=Qi", rights if is_folder else rights & FOR_FILES, descriptor)
            linux.call("syscall", ADD_RULE, ruleset, PATH_BENEATH, rule, 0)
            os.close(descriptor)
    linux.call("syscall", RESTRICT_SELF, ruleset, 0)
