"""Runs a command in a sandbox and within limits, and ends all that it has started."""

import math
import os
import resource
import select
import signal
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from typing import NamedTuple

from sudoku_grading import linux, seccomp, usage
from sudoku_grading.files import MIB, SCRATCH_QUOTA
from sudoku_grading.sandbox import Command, Sandbox
from sudoku_grading.supervisor import Supervisor

OUTPUT_LIMIT = MIB
FILE_SIZE_LIMIT = 256 * MIB
PROCESS_LIMIT = 256
THREAD_LIMIT = 4096
SECONDS_BETWEEN_MEASUREMENTS = 0.05
# A shell reports these as the status 128 + N. Other such statuses are taken as the program's own.
FATAL_SIGNALS = [
    *(signal.SIGSEGV, signal.SIGABRT, signal.SIGBUS, signal.SIGFPE, signal.SIGILL, signal.SIGSYS),
    *(signal.SIGKILL, signal.SIGTERM, signal.SIGTRAP, signal.SIGALRM, signal.SIGXFSZ),
]


class Limits(NamedTuple):
    cpu_seconds: float
    memory_mib: float

    @property
    def waiting_seconds(self) -> float:
        """The limit on the clock. Time spent waiting for a core does not count."""
        return 2 * self.cpu_seconds + 2


class Failure(NamedTuple):
    """Why a program did not end by itself."""

    result: str
    reason: str


@dataclass
class Run:
    stdout: str = ""
    stderr: str = ""
    seconds: float = 0
    status: int = 0
    failure: Failure | None = None
    # What `count_threads.c` wrote, and how many threads the kernel started, if either was asked.
    thread_events: str = ""
    threads_started: int | None = None


def run_command(command: Command, limits: Limits, sandbox: Sandbox) -> Run:
    """The caller must have no other children, since all of them are ended."""
    linux.adopt_orphans()
    with ExitStack() as stack:
        started, cpu_before = time.monotonic(), cpu_of_children()
        pipes = [os.pipe() for _ in range(3 if command.counts_threads else 2)]
        for reader, _ in pipes:
            stack.callback(os.close, reader)
        try:
            process, listeners = start(command, limits, sandbox, [writer for _, writer in pipes])
        except subprocess.SubprocessError:
            raise OSError("the sandbox could not be set up") from None
        except OSError as error:
            # An error that names no file is the machine's, and must not cost a student points.
            if error.filename is None:
                raise
            return Run(failure=Failure("crash", f"could not be started: {error.strerror}"))
        supervisor = None
        for listener in listeners:
            stack.callback(os.close, listener)
            supervisor = Supervisor(listener, process.pid, command.writable)
        monitor = Monitor(command, limits, {reader: bytearray() for reader, _ in pipes})
        try:
            with high_priority():
                failure = monitor.watch(process, supervisor)
            seconds = time.monotonic() - started
        finally:
            end_all(process)

    stdout, stderr, *events = (
        text.decode(errors="surrogateescape") for text in monitor.received.values()
    )
    run = Run(stdout, stderr, seconds, process.returncode, thread_events="".join(events))
    run.threads_started = supervisor.threads_started if supervisor else None
    # A limit that was passed between two measurements counts as much as any other.
    run.failure = (
        failure
        or monitor.check_totals(cpu_of_children() - cpu_before)
        or crash_of(run, command.is_shell or sandbox.turns_signals_into_statuses)
    )
    return run


def start(
    command: Command, limits: Limits, sandbox: Sandbox, pipes: list[int]
) -> tuple["subprocess.Popen[bytes]", list[int]]:
    """Closes `pipes`. Returns the process, and the listener of its filter if that has one."""
    stdout, stderr, *events = pipes
    policy = sandbox.policy(command)
    with ExitStack() as stack:
        for pipe in pipes:
            stack.callback(os.close, pipe)
        ours, theirs = map(stack.enter_context, socket.socketpair())
        if policy:
            # The child would compile the filter again for every run.
            seccomp.compile_filter(policy)

        def prepare_child() -> None:
            set_kernel_limits(limits)
            linux.fix_addresses()
            sandbox.enter(command, theirs)

        process = subprocess.Popen(
            sandbox.words(command),
            cwd=command.folder,
            env=command.environment | ({"THREAD_EVENTS": str(events[0])} if events else {}),
            stdin=subprocess.DEVNULL,
            stdout=stdout,
            stderr=stderr,
            pass_fds=events,
            start_new_session=True,
            preexec_fn=prepare_child,
        )
        return process, socket.recv_fds(ours, 1, 1)[1] if policy else []


def set_kernel_limits(limits: Limits) -> None:
    """The limits on time and tasks here only back up the monitor's, which come first."""
    most = {resource.RLIMIT_CORE: 0, resource.RLIMIT_FSIZE: FILE_SIZE_LIMIT}
    if limits.cpu_seconds < 1e9:
        most[resource.RLIMIT_CPU] = math.ceil(limits.cpu_seconds) + 1
    if tasks := usage.tasks_on_machine():
        most[resource.RLIMIT_NPROC] = tasks + 2 * THREAD_LIMIT
    for kind, value in most.items():
        # A lower limit that is already set stays.
        with suppress(ValueError):
            resource.setrlimit(kind, (value, value))


@contextmanager
def high_priority() -> Iterator[None]:
    """The kernel does not limit root's processes, so a fork bomb must not starve the monitor."""
    usual = os.getpriority(os.PRIO_PROCESS, 0)
    with suppress(PermissionError):
        os.setpriority(os.PRIO_PROCESS, 0, -20)
    try:
        yield
    finally:
        os.setpriority(os.PRIO_PROCESS, 0, usual)


@dataclass
class Monitor:
    command: Command
    limits: Limits
    # What has come from each pipe.
    received: dict[int, bytearray]
    seconds_waited: float = 0

    def watch(
        self, process: "subprocess.Popen[bytes]", supervisor: Supervisor | None
    ) -> Failure | None:
        """Serves the process until it ends or passes a limit."""
        poller, open_pipes = select.poll(), set(self.received)
        for source in [*open_pipes, *([supervisor.listener] if supervisor else [])]:
            poller.register(source, select.POLLIN)
        last_measurement = time.monotonic()
        while True:
            # A child of the program may hold the pipes open, so their end is not waited for.
            has_exited = process.poll() is not None
            ready = poller.poll(0 if has_exited else 10 if open_pipes else 1)
            if has_exited and open_pipes.isdisjoint(dict(ready)):
                return None
            for source, events in ready:
                if source in open_pipes and (chunk := os.read(source, 1 << 16)):
                    self.received[source] += chunk
                elif supervisor and source == supervisor.listener and events & select.POLLIN:
                    supervisor.answer()
                else:
                    poller.unregister(source)
                    open_pipes.discard(source)
            if sum(map(len, self.received.values())) > OUTPUT_LIMIT:
                return Failure("flood", f"over the output limit of {OUTPUT_LIMIT // MIB} MiB")
            if time.monotonic() - last_measurement >= SECONDS_BETWEEN_MEASUREMENTS:
                if failure := self.measure():
                    return failure
                last_measurement = time.monotonic()

    def measure(self) -> Failure | None:
        processes, limits = list(usage.descendants()), self.limits
        # One that has ended holds no memory, and is only waiting for its parent.
        alive = sum(own.resident_bytes > 0 for own in processes)
        if alive > PROCESS_LIMIT or sum(own.threads for own in processes) > THREAD_LIMIT:
            reason = f"over the limit of {PROCESS_LIMIT} processes or {THREAD_LIMIT} threads"
            return Failure("crash", reason)
        # A cap on address space would stop Java, sanitizers and programs with many threads.
        if sum(own.resident_bytes for own in processes) > limits.memory_mib * MIB:
            return Failure("crash", f"over the memory limit of {limits.memory_mib:g} MiB")
        if not any(own.is_runnable() for own in processes):
            self.seconds_waited += SECONDS_BETWEEN_MEASUREMENTS
        if self.seconds_waited > limits.waiting_seconds:
            return Failure("timeout", f"still waiting after {limits.waiting_seconds:g} s")
        written = sum(own.bytes_written() for own in processes)
        return self.check_totals(sum(own.cpu_seconds for own in processes), written)

    def check_totals(self, cpu_seconds: float, written: int = 0) -> Failure | None:
        if cpu_seconds > self.limits.cpu_seconds:
            return Failure("timeout", f"still running after {self.limits.cpu_seconds:g} s of CPU")
        quota = SCRATCH_QUOTA
        if quota.is_exceeded(written, 0) or usage.is_overfull(self.command.writable, quota):
            return Failure("flood", f"over the disk limit of {quota}")
        return None


def cpu_of_children() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def end_all(process: "subprocess.Popen[bytes]") -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()
    # Waiting fails once there is no child left, which spares most runs the search.
    with suppress(ChildProcessError):
        while True:
            if not os.waitpid(-1, os.WNOHANG)[0]:
                for orphan in usage.descendants():
                    with suppress(ProcessLookupError):
                        os.kill(orphan.pid, signal.SIGKILL)
                os.waitpid(-1, 0)


def crash_of(run: Run, has_shell_statuses: bool) -> Failure | None:
    number = -run.status
    if has_shell_statuses and run.status - 128 in FATAL_SIGNALS:
        number = run.status - 128
    if number > 0:
        name = next((f" ({known.name})" for known in signal.Signals if known == number), "")
        return Failure("crash", f"ended by signal {number}{name}")
    was_not_found = run.status in (126, 127) or run.stderr.startswith("bwrap: ")
    if was_not_found and not run.stdout:
        return Failure("crash", "could not be started")
    return None
