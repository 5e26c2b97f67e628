"""Times whole processes against each other, and checks what they answer."""

import math
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from statistics import geometric_mean

GNU_TIME = shutil.which("gtime" if sys.platform == "darwin" else "time")
# A peer that must warm up, as one with a JIT compiler does, ends its output with its own timing.
OWN_TIME = re.compile(r"seconds=([0-9.]+)\n?")


@dataclass
class Job:
    """One process to time, and how many puzzles it works through."""

    command: list[str]
    text: str
    puzzles: int
    is_right: Callable[[str], bool]
    # Whether the time on the clock counts, in place of CPU time.
    by_clock: bool = False
    # Checking takes longer than running, so an output that has passed is not checked again.
    passed_hash: int | None = None


@dataclass
class Contender:
    name: str
    # The jobs of one run, for a workload of about this many puzzles.
    jobs_for: Callable[[int], list[Job]]
    least_puzzles: int = 10
    jobs: list[Job] = field(default_factory=list)
    seconds_per_puzzle: float = math.inf
    peak_kib: int = 0

    def run(self) -> float:
        """Runs the jobs once, and returns their seconds."""
        seconds = 0.0
        for job in self.jobs:
            used, peak_kib, output = measure(job)
            if hash(output) != job.passed_hash and not job.is_right(output):
                sys.exit(f"bench: wrong answer from {' '.join(job.command)}")
            job.passed_hash = hash(output)
            seconds += used
            self.peak_kib = max(self.peak_kib, peak_kib)
        self.seconds_per_puzzle = min(self.seconds_per_puzzle, seconds / self.puzzles())
        return seconds

    def puzzles(self) -> int:
        return sum(job.puzzles for job in self.jobs)

    def calibrate(self, least_seconds: float) -> None:
        """Grows the workload until a run is long enough to time, or can grow no more."""
        wanted = self.least_puzzles
        while True:
            self.jobs, self.seconds_per_puzzle = self.jobs_for(wanted), math.inf
            seconds = max(self.run(), 1e-3)
            if seconds >= least_seconds or self.puzzles() < wanted:
                return
            wanted = math.ceil(self.puzzles() * min(100, 1.3 * least_seconds / seconds))


class GeometricMean(Contender):
    """One program on puzzles that are each timed alone, so that the slowest do not decide."""

    def __init__(self, parts: list[Contender]) -> None:
        super().__init__(parts[0].name, lambda _: [])
        self.parts = parts

    def run(self) -> float:
        seconds = sum(part.run() for part in self.parts)
        self.sum_up()
        return seconds

    def calibrate(self, least_seconds: float) -> None:
        for part in self.parts:
            part.calibrate(least_seconds / 4)
        self.sum_up()

    def sum_up(self) -> None:
        self.seconds_per_puzzle = geometric_mean(part.seconds_per_puzzle for part in self.parts)
        self.peak_kib = max(part.peak_kib for part in self.parts)


def measure(job: Job) -> tuple[float, int, str]:
    """Seconds, peak memory in KiB (0 without GNU time), and the output."""
    with tempfile.TemporaryDirectory() as scratch:
        source, sink, memory = (Path(scratch, name) for name in ("in", "out", "memory"))
        source.write_text(job.text)
        # A child of this interpreter would report the interpreter's peak as its own.
        wrapper = [GNU_TIME, "-f", "%M", "-o", str(memory)] if GNU_TIME else []
        with source.open() as stdin, sink.open("w") as stdout:
            start = time.perf_counter()
            process = subprocess.Popen(
                wrapper + job.command, stdin=stdin, stdout=stdout, stderr=subprocess.DEVNULL
            )
            _, process.returncode, usage = os.wait4(process.pid, 0)
            elapsed = time.perf_counter() - start
        peak_kib = int(memory.read_text().split()[-1]) if memory.exists() else 0
        output = sink.read_text(errors="replace")
    if own_time := OWN_TIME.fullmatch(output, output.rfind("\n", 0, -1) + 1):
        return float(own_time[1]), peak_kib, output[: own_time.start()]
    return elapsed if job.by_clock else usage.ru_utime + usage.ru_stime, peak_kib, output


def race(task: str, contenders: list[Contender], rounds: int, least_seconds: float) -> None:
    """Prints a table row for each peer of the first contender. They take turns, and each keeps
    its best round, since a busy machine only ever adds time."""
    for contender in contenders:
        contender.calibrate(least_seconds)
    for rounds_done in range(1, rounds):
        for contender in contenders:
            # One whose least workload takes many times as long gets fewer rounds.
            spent = rounds_done * contender.seconds_per_puzzle * contender.puzzles()
            if spent < 3 * rounds * least_seconds:
                contender.run()
    ours, *peers = contenders
    for peer in peers:
        ratio = peer.seconds_per_puzzle / ours.seconds_per_puzzle
        shown = f"{ratio:.{0 if ratio >= 100 else 1 if ratio >= 1 else 2}f}"
        print(
            f"| {task} | {figures(ours)} | {peer.name} | {figures(peer)} | {shown}× |", flush=True
        )
    if not peers:
        print(f"| {task} | {figures(ours)} | none | | | |", flush=True)


def print_header() -> None:
    print("| Task | CPU per puzzle | Peak | Peer | Peer's CPU | Peer's peak | Peer ÷ ours |")
    print("|---|--:|--:|---|--:|--:|--:|", flush=True)


def figures(contender: Contender) -> str:
    seconds = contender.seconds_per_puzzle
    units = [(1e6, "µs"), (1e3, "ms")]
    scale, unit = next((each for each in units if seconds * each[0] < 999.5), (1, "s"))
    time = f"{seconds * scale:.3g} {unit}"
    return f"{time} | {contender.peak_kib / 1024:.0f} MiB" if contender.peak_kib else f"{time} | ?"
