"""The programs that race, and the workloads that they get."""

import math
import shlex
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from sudoku_bench.timing import Contender, Job
from sudoku_grading.tools import run, tool

# Takes a filter's input and its output, and says whether the output is right.
Judge = Callable[[str, str], bool]
MAX_INPUT_BYTES = 64 << 20


@dataclass
class Program:
    name: str
    command: list[str]

    @classmethod
    def parse(cls, command: str) -> "Program":
        words = shlex.split(command)
        if not words or not shutil.which(words[0]):
            raise SystemExit(f"bench: there is no program to run in '{command}'")
        return cls(Path(words[0]).name, words)


@dataclass
class Peers:
    """The programs that the user has named, by their job."""

    release: Path | None
    solve: list[Program]
    count: list[Program]
    generate: list[Program]
    rate: list[Program]
    variants: list[Program]
    marks: list[Program]

    def both_versions(self, name: str, flags: str = "") -> list[Program]:
        """A tool on one thread, and the same from the earlier release if there is one."""
        current = ours(name, flags)
        if self.release is None:
            return [current]
        path = self.release.resolve() / f"sudoku-{name}"
        if not path.is_file():
            raise SystemExit(f"bench: there is no {path}")
        return [current, Program("release", [str(path), *current.command[1:]])]

    def versions_that_take(self, name: str, flags: str, text: str = "") -> list[Program]:
        """The same, but without a release that refuses the job, as it does a rule that is new."""

        def takes_job(program: Program) -> bool:
            words = [word.replace("{n}", "1") for word in program.command]
            done = subprocess.run(words, input=text.encode(), capture_output=True, check=False)
            return done.returncode != 2 and not done.stderr

        current, *release = self.both_versions(name, flags)
        return [current, *filter(takes_job, release)]


def ours(name: str, flags: str = "") -> Program:
    """A tool on one thread. The verifier always has its own workers."""
    jobs = [] if name == "check" else ["-j1"]
    return Program("ours", [tool(name), *jobs, *flags.split()])


def installed(command: str) -> list[Program]:
    return [Program.parse(command)] if shutil.which(command.split()[0]) else []


def as_text(lines: Iterable[str]) -> str:
    return "".join(line + "\n" for line in lines)


def sample(puzzles: list[str], wanted: int) -> list[str]:
    """About this many puzzles, evenly spread."""
    return puzzles[:: max(1, len(puzzles) // wanted)]


def filters(
    programs: list[Program], puzzles: list[str], judge: Judge, *, whole: bool = False
) -> list[Contender]:
    """A fast filter gets the puzzles several times over. A slow one gets an even sample, unless
    they differ so much in cost that each must get the `whole` set."""

    def jobs_for(program: Program, wanted: int) -> list[Job]:
        chosen = puzzles if whole else sample(puzzles, wanted)
        once = as_text(chosen)
        copies = max(1, min(math.ceil(wanted / len(chosen)), MAX_INPUT_BYTES // len(once)))
        text = once * copies
        return [Job(program.command, text, len(chosen) * copies, partial(judge, text))]

    # One pass over a whole set is enough, even if it is a single puzzle that takes a minute.
    least = 1 if whole else Contender.least_puzzles
    return [Contender(program.name, partial(jobs_for, program), least) for program in programs]


def looks_up(answers: dict[str, str]) -> Judge:
    """The judge of a filter that starts a line with the answer for each line of its input."""

    def judge(text: str, output: str) -> bool:
        found = [line.partition("\t")[0] for line in output.splitlines()]
        return found == [answers[puzzle] for puzzle in text.splitlines()]

    return judge


def answers_of(puzzles: list[str], name: str, *flags: str) -> dict[str, str]:
    """The first column of what a tool writes for each puzzle."""
    lines = run(name, *flags, text=as_text(puzzles)).stdout.splitlines()
    return {puzzle: line.split("\t")[0] for puzzle, line in zip(puzzles, lines, strict=True)}


def solves(puzzles: str, solutions: str, flags: str = "") -> bool:
    with tempfile.NamedTemporaryFile("w") as file:
        file.write(puzzles)
        file.flush()
        check = run("check", "-q", *flags.split(), "--against", file.name, text=solutions)
        return check.returncode == 0
