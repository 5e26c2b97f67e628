"""The calls to Linux that Python's library lacks."""

import ctypes
import os
import struct
import sys

LIBC = ctypes.CDLL(None, use_errno=True)
PR_SET_CHILD_SUBREAPER = 36
PR_SET_NO_NEW_PRIVS = 38
ADDR_NO_RANDOMIZE = 0x0040000
CAPABILITY_VERSION = 0x20080522


def call(function: str, *arguments: int | bytes | None) -> int:
    words = [ctypes.c_long(word) if isinstance(word, int) else word for word in arguments]
    result: int = getattr(LIBC, function)(*words)
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def adopt_orphans() -> None:
    """A process that leaves its group and its parent becomes a child of this one."""
    if sys.platform == "linux":
        call("prctl", PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def fix_addresses() -> None:
    """ThreadSanitizer cannot start at some random addresses. A container may refuse this."""
    if sys.platform == "linux":
        LIBC.personality(ADDR_NO_RANDOMIZE)


def forbid_new_privileges() -> None:
    call("prctl", PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)


def drop_capabilities() -> None:
    call("capset", struct.pack("Ii", CAPABILITY_VERSION, 0), bytes(24))
