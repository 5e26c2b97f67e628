"""Times whole processes against each other, and checks what they answer."""

import math
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

GNU_TIME = shutil.which("gtime" if sys.platform == "darwin" else "time")


@dataclass
class Job:
    """One process to time, and how many puzzles it works through."""

    command: list[str]
    text: str
    puzzles: int
    is_right: Callable[[str], bool]


@dataclass
class Contender:
    name: str
    # The jobs of one run, for a workload of about this many puzzles.
    jobs_for: Callable[[int], list[Job]]
    jobs: list[Job] = field(default_factory=list)
    seconds_per_puzzle: float = math.inf
    peak_kib: int = 0

    def run(self) -> float:
        """Runs the jobs once, and returns their CPU seconds."""
        seconds = 0.0
        for job in self.jobs:
            used, peak_kib, output = measure(job)
            if not job.is_right(output):
                sys.exit(f"bench: wrong answer from {' '.join(job.command)}")
            seconds += used
            self.peak_kib = max(self.peak_kib, peak_kib)
        return seconds

    def puzzles(self) -> int:
        return sum(job.puzzles for job in self.jobs)

    def calibrate(self, least_seconds: float) -> None:
        """Grows the workload until a run is long enough to time, or can grow no more."""
        wanted = 20
        while True:
            self.jobs = self.jobs_for(wanted)
            seconds = max(self.run(), 1e-3)
            if seconds >= least_seconds or self.puzzles() < wanted:
                return
            wanted = math.ceil(self.puzzles() * min(30, 1.4 * least_seconds / seconds))


def measure(job: Job) -> tuple[float, int, str]:
    """CPU seconds, peak memory in KiB (0 without GNU time), and the output."""
    with tempfile.TemporaryDirectory() as scratch:
        source, sink, memory = (Path(scratch, name) for name in ("in", "out", "memory"))
        source.write_text(job.text)
        # A child of this interpreter would report the interpreter's peak as its own.
        wrapper = [GNU_TIME, "-f", "%M", "-o", str(memory)] if GNU_TIME else []
        with source.open() as stdin, sink.open("w") as stdout:
            process = subprocess.Popen(
                wrapper + job.command, stdin=stdin, stdout=stdout, stderr=subprocess.DEVNULL
            )
            _, process.returncode, usage = os.wait4(process.pid, 0)
        peak_kib = int(memory.read_text().split()[-1]) if memory.exists() else 0
        return usage.ru_utime + usage.ru_stime, peak_kib, sink.read_text()


def race(task: str, contenders: list[Contender], rounds: int, least_seconds: float) -> None:
    """Prints a table row for each peer of the first contender. They take turns, and each keeps
    its best round, since a busy machine only ever adds time."""
    for contender in contenders:
        contender.calibrate(least_seconds)
    for _ in range(rounds):
        for contender in contenders:
            seconds = contender.run() / contender.puzzles()
            contender.seconds_per_puzzle = min(contender.seconds_per_puzzle, seconds)
    ours, *peers = contenders
    for peer in peers:
        ratio = peer.seconds_per_puzzle / ours.seconds_per_puzzle
        shown = f"{ratio:.0f}" if ratio >= 100 else f"{ratio:.1f}"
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
    time = f"{seconds * 1e6:.3g} µs" if seconds < 9.995e-4 else f"{seconds * 1e3:.3g} ms"
    return f"{time} | {contender.peak_kib / 1024:.0f} MiB" if contender.peak_kib else f"{time} | ?"
