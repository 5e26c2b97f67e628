"""Filters of system calls, which close what bubblewrap and Landlock leave open."""

import ctypes
import errno
import socket
import struct
import tempfile
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from sudoku_grading import linux

ALLOW, ASK_SUPERVISOR, RETURN_ERROR = 0x7FFF0000, 0x7FC00000, 0x00050000
REFUSE, UNKNOWN = RETURN_ERROR | errno.EPERM, RETURN_ERROR | errno.ENOSYS
UNSUPPORTED = RETURN_ERROR | errno.EOPNOTSUPP
# The call succeeds, and does nothing.
IGNORE = RETURN_ERROR
NOT_EQUAL, EQUAL, GREATER, MASKED_EQUAL = 1, 4, 6, 7
SET_MODE_FILTER, NEW_LISTENER = 1, 8
AF_NETLINK = 16
CLONE_THREAD = 0x10000
F_SETOWN, F_SETOWN_EX = 8, 15
# FS_IOC_SETFLAGS, FS_IOC_FSSETXATTR, FS_IOC_SETVERSION and FS_IOC_ENABLE_VERITY.
IOCTLS_THAT_CHANGE_FILES = (0x40086602, 0x401C5820, 0x40087602, 0x40806685)
# FIOSETOWN and SIOCSPGRP.
IOCTLS_THAT_SEND_SIGNALS = (0x8901, 0x8902)
# From here on, calls have the same number on every CPU. The C library can do without them.
CALLS_SINCE_LINUX_6_6 = range(452, 512)

MODE_CALLS = ["chmod", "fchmod", "fchmodat"]
# The first argument of each is a process, or 0 for the caller.
PROCESS_CALLS = [
    *("kill", "tkill", "tgkill", "rt_sigqueueinfo", "rt_tgsigqueueinfo", "prlimit64"),
    *("sched_setaffinity", "sched_setattr", "sched_setparam", "sched_setscheduler"),
]


class Condition(ctypes.Structure):
    """A test of one argument, as libseccomp takes it."""

    _fields_ = [
        ("argument", ctypes.c_uint),
        ("operator", ctypes.c_int),
        ("first", ctypes.c_uint64),
        ("second", ctypes.c_uint64),
    ]


class Rule(NamedTuple):
    action: int
    # Names or numbers. A call that this CPU lacks is passed over.
    calls: list[str] | range
    condition: Condition | None = None


class Policy(NamedTuple):
    # Namespaces keep a program from other processes, and from files that it cannot read.
    has_namespaces: bool
    supervises_modes: bool
    counts_threads: bool

    @property
    def needs_supervisor(self) -> bool:
        return not self.has_namespaces or self.supervises_modes or self.counts_threads


def has_bits(argument: int, value: int, mask: int = 0xFFFFFFFF) -> Condition:
    return Condition(argument, MASKED_EQUAL, mask, value)


def rules(policy: Policy) -> Iterator[Rule]:
    # bubblewrap itself needs these two to set up its empty network, which confines them.
    needed = (socket.AF_INET, AF_NETLINK) if policy.has_namespaces else ()
    yield Rule(REFUSE, ["socket"], Condition(0, GREATER, AF_NETLINK))
    for family in set(range(AF_NETLINK + 1)).difference(needed):
        yield Rule(REFUSE, ["socket"], Condition(0, EQUAL, family))
    yield Rule(REFUSE, ["socketpair"], Condition(0, NOT_EQUAL, socket.AF_UNIX))
    # One of a pair of datagram or raw sockets can still send to any other socket.
    yield Rule(REFUSE, ["socketpair"], has_bits(1, socket.SOCK_DGRAM, mask=0xE))
    yield Rule(REFUSE, ["add_key", "keyctl", "request_key", "bpf", "perf_event_open", "syslog"])
    yield Rule(UNKNOWN, ["io_uring_setup"])
    yield Rule(UNKNOWN, CALLS_SINCE_LINUX_6_6)
    # `fallocate` could fill a disk between two measurements.
    yield Rule(UNSUPPORTED, ["fallocate"])
    yield Rule(UNSUPPORTED, [f"{on}{do}xattr" for on in ("", "l", "f") for do in ("set", "remove")])
    yield Rule(IGNORE, ["chown", "lchown", "fchown", "fchownat"])
    if policy.supervises_modes:
        yield Rule(ASK_SUPERVISOR, MODE_CALLS)
    if policy.counts_threads:
        # A filter cannot see the flags of `clone3`. Without it, the C library uses `clone`.
        yield Rule(UNKNOWN, ["clone3"])
        yield Rule(ASK_SUPERVISOR, ["clone"], has_bits(0, CLONE_THREAD, mask=CLONE_THREAD))
    if not policy.has_namespaces:
        yield from rules_in_place_of_namespaces()


def rules_in_place_of_namespaces() -> Iterator[Rule]:
    # All stay in one process group, which tells them from other processes and ends them at once.
    yield Rule(REFUSE, ["setsid", "unshare", "setns"])
    yield Rule(IGNORE, ["setpgid", "setpriority", "ioprio_set"])
    yield Rule(ASK_SUPERVISOR, PROCESS_CALLS, Condition(0, NOT_EQUAL, 0))
    yield Rule(UNKNOWN, ["pidfd_send_signal"])
    for command in (F_SETOWN, F_SETOWN_EX):
        yield Rule(REFUSE, ["fcntl"], has_bits(1, command))
    # Shared memory, semaphores and queues would outlast the run.
    yield Rule(REFUSE, ["shmget", "shmat", "shmctl", "semget", "semop", "semtimedop", "semctl"])
    yield Rule(REFUSE, ["msgget", "msgsnd", "msgrcv", "msgctl", "mq_open", "mq_unlink"])
    # Landlock lets a process watch any folder, and change the times and flags of any file.
    yield Rule(REFUSE, ["inotify_add_watch", "fanotify_init"])
    yield Rule(IGNORE, ["utime", "utimes", "futimesat", "utimensat"])
    for request in (*IOCTLS_THAT_CHANGE_FILES, *IOCTLS_THAT_SEND_SIGNALS):
        yield Rule(REFUSE, ["ioctl"], has_bits(1, request))


@cache
def library() -> ctypes.CDLL:
    libseccomp = ctypes.CDLL("libseccomp.so.2")
    libseccomp.seccomp_init.restype = ctypes.c_void_p
    return libseccomp


@cache
def number_of(name: str) -> int:
    """Negative for a call that this CPU lacks."""
    return int(library().seccomp_syscall_resolve_name(name.encode()))


@cache
def compile_filter(policy: Policy) -> bytes:
    def require(result: int) -> None:
        if result < 0:
            raise OSError(-result, "libseccomp could not build a filter")

    libseccomp = library()
    context = ctypes.c_void_p(libseccomp.seccomp_init(ALLOW))
    for action, calls, condition in rules(policy):
        conditions = (1, ctypes.byref(condition)) if condition else (0, None)
        for number in calls if isinstance(calls, range) else map(number_of, calls):
            if number >= 0:
                require(libseccomp.seccomp_rule_add_array(context, action, number, *conditions))
    with tempfile.TemporaryFile() as file:
        require(libseccomp.seccomp_export_bpf(context, file.fileno()))
        libseccomp.seccomp_release(context)
        file.seek(0)
        return file.read()


def install(policy: Policy, supervisor: socket.socket) -> None:
    """Filters the calls of this process and its children, and sends `supervisor` the listener."""
    code = compile_filter(policy)
    buffer = ctypes.create_string_buffer(code)
    program = struct.pack("HP", len(code) // 8, ctypes.addressof(buffer))
    flags = NEW_LISTENER if policy.needs_supervisor else 0
    listener = linux.call("syscall", number_of("seccomp"), SET_MODE_FILTER, flags, program)
    socket.send_fds(supervisor, [b"."], [listener] if flags else [])
