"""Answers the system calls that a filter cannot judge from their arguments alone."""

import ctypes
import errno
import fcntl
import os
import struct
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from sudoku_grading.seccomp import MODE_CALLS, number_of

RECEIVE, SEND = 0xC0502100, 0xC0182101
REQUEST, RESPONSE = struct.Struct("QIIiIQ6Q"), struct.Struct("QqiI")
# The kernel goes on to make the call itself.
CONTINUE = 1
AT_FDCWD = -100
LONGEST_PATH = 4096


@dataclass
class Supervisor:
    listener: int
    process_group: int
    writable: list[Path]
    threads_started: int = 0

    def answer(self) -> None:
        """Call this when the listener has a request."""
        # A request is withdrawn if its process ends or gets a signal.
        with suppress(FileNotFoundError):
            request = fcntl.ioctl(self.listener, RECEIVE, bytes(REQUEST.size))
            ticket, caller, _, call, _, _, *arguments = REQUEST.unpack(request)
            try:
                error, flags = 0, self.decide(caller, call, arguments)
            except OSError as refusal:
                error, flags = refusal.errno or errno.EPERM, 0
            fcntl.ioctl(self.listener, SEND, RESPONSE.pack(ticket, 0, -error, flags))

    def decide(self, caller: int, call: int, arguments: list[int]) -> int:
        first = ctypes.c_int(arguments[0]).value
        if call == number_of("clone"):
            self.threads_started += 1
        elif call in map(number_of, MODE_CALLS):
            if call == number_of("chmod"):
                self.change_mode(located(caller, AT_FDCWD, arguments[0]), arguments[1])
            elif call == number_of("fchmodat"):
                self.change_mode(located(caller, first, arguments[1]), arguments[2])
            else:
                self.change_mode(b"/proc/%d/fd/%d" % (caller, first), arguments[1])
            return 0
        elif (os.getpgid(first) if first > 0 else -first) not in (0, self.process_group):
            raise PermissionError
        return CONTINUE

    def change_mode(self, path: bytes, mode: int) -> None:
        """The file is held open from the check to the change, so it cannot be swapped."""
        descriptor = os.open(path, os.O_PATH)
        try:
            held = Path(f"/proc/self/fd/{descriptor}")
            if not any(map(held.readlink().is_relative_to, self.writable)):
                raise PermissionError
            held.chmod(mode & 0o777)
        finally:
            os.close(descriptor)


def located(caller: int, folder: int, address: int) -> bytes:
    """The path at an address in the caller's memory, as it must be spelt in this process."""
    with open(f"/proc/{caller}/mem", "rb", buffering=0) as memory:
        path = os.pread(memory.fileno(), LONGEST_PATH, address % (1 << 62)).partition(b"\0")[0]
    own = b"/proc/%d/" % caller
    if path.startswith(b"/proc/self/"):
        return own + path.removeprefix(b"/proc/self/")
    return os.path.join(own + (b"cwd" if folder == AT_FDCWD else b"fd/%d" % folder), path)
