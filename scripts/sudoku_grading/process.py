"""Runs someone else's program within limits. This is no sandbox."""

import ctypes
import os
import resource
import select
import signal
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

MIB = 1 << 20
OUTPUT_LIMIT = MIB
FILE_SIZE_LIMIT = 256 * MIB
SECONDS_BETWEEN_MEMORY_CHECKS = 0.05
# A shell reports these as the status 128 + N.
FATAL_SIGNALS = {"SIGSEGV", "SIGABRT", "SIGBUS", "SIGFPE", "SIGILL", "SIGKILL", "SIGXFSZ"}


class Limits(NamedTuple):
    seconds: float
    memory_mib: float


class Mishap(NamedTuple):
    """Why a program did not end by itself."""

    result: str
    reason: str


@dataclass
class Command:
    words: list[str]
    folder: Path | None = None
    environment: dict[str, str] = field(default_factory=dict)
    is_shell: bool = False

    @classmethod
    def in_shell(cls, script: str, folder: Path, environment: dict[str, str]) -> "Command":
        """Arguments and the environment reach `script` as data, never as code."""
        return cls(["/bin/sh", "-c", script, "sh"], folder, environment, is_shell=True)


@dataclass
class Run:
    stdout: str = ""
    stderr: str = ""
    seconds: float = 0
    status: int = 0
    mishap: Mishap | None = None


def run_program(command: Command, arguments: list[str], limits: Limits) -> Run:
    """Whatever the program starts is ended with it. The caller must have no other children."""
    adopt_orphans()
    started = time.monotonic()
    try:
        program = subprocess.Popen(
            [*command.words, *arguments],
            cwd=command.folder,
            env=os.environ | command.environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
            preexec_fn=limit_files,
        )
    except OSError as error:
        return Run(mishap=Mishap("crash", f"could not be started: {error.strerror}"))
    received = {pipe.fileno(): bytearray() for pipe in (program.stdout, program.stderr) if pipe}
    with program:
        try:
            mishap = watch(program, received, limits)
            seconds = time.monotonic() - started
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(program.pid, signal.SIGKILL)
            program.kill()
            program.wait()
            end_orphans()
    stdout, stderr = (text.decode(errors="surrogateescape") for text in received.values())
    mishap = mishap or crash_of(program.returncode, command.is_shell, stdout)
    return Run(stdout, stderr, seconds, program.returncode, mishap)


def watch(
    program: "subprocess.Popen[bytes]", received: dict[int, bytearray], limits: Limits
) -> Mishap | None:
    """Reads each pipe of `received` until the program ends or passes a limit."""
    pipes = list(received)
    started = last_memory_check = time.monotonic()
    while True:
        # A child of the program may hold the pipes open, so their end is not waited for.
        has_exited = program.poll() is not None
        ready = select.select(pipes, [], [], 0 if has_exited else 0.002)[0]
        if has_exited and not ready:
            return None
        for pipe in ready:
            chunk = os.read(pipe, 1 << 16)
            received[pipe] += chunk
            if not chunk:
                pipes.remove(pipe)
        now = time.monotonic()
        if sum(map(len, received.values())) > OUTPUT_LIMIT:
            return Mishap("flood", f"over the output limit of {OUTPUT_LIMIT // MIB} MiB")
        if now - started > limits.seconds:
            return Mishap("timeout", f"still running after {limits.seconds:g} s")
        if now - last_memory_check > SECONDS_BETWEEN_MEMORY_CHECKS:
            last_memory_check = now
            # A cap on address space would stop Java, sanitizers and programs with many threads.
            if sum(descendants().values()) > limits.memory_mib * MIB:
                return Mishap("crash", f"over the memory limit of {limits.memory_mib:g} MiB")


def crash_of(status: int, is_shell: bool, stdout: str) -> Mishap | None:
    for known in signal.Signals:
        if status == -known or (is_shell and known.name in FATAL_SIGNALS and status == 128 + known):
            return Mishap("crash", f"ended by signal {known.value} ({known.name})")
    if status < 0:
        return Mishap("crash", f"ended by signal {-status}")
    if is_shell and status in (126, 127) and not stdout:
        return Mishap("crash", "could not be started")
    return None


def limit_files() -> None:
    for kind, most in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_FSIZE, FILE_SIZE_LIMIT)):
        # A lower limit that is already set stays.
        with suppress(ValueError):
            resource.setrlimit(kind, (most, most))


def adopt_orphans() -> None:
    """On Linux, a process that leaves its group and its parent becomes a child of this one."""
    set_child_subreaper = 36
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(set_child_subreaper, 1, 0, 0, 0)


def end_orphans() -> None:
    # Waiting fails once there is no child left, which spares most runs the search.
    with suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0] or end_descendants():
            pass


def end_descendants() -> bool:
    """Returns whether there were any."""
    pids = descendants()
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)
    return bool(pids)


def descendants() -> dict[int, int]:
    """Each process below this one, with the bytes of memory that it holds. Linux only."""
    children: dict[int, list[tuple[int, int]]] = {}
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError, IndexError):
            # The name may hold anything, so the fields are counted from its last bracket.
            fields = (folder / "stat").read_bytes().rpartition(b")")[2].split()
            parent, pages = int(fields[1]), int(fields[21])
            children.setdefault(parent, []).append((int(folder.name), pages))
    found, parents = {}, [os.getpid()]
    while parents:
        for pid, pages in children.pop(parents.pop(), []):
            found[pid] = pages * resource.getpagesize()
            parents.append(pid)
    return found
