"""The race of grading a class of verifiers, each with a thread for every row, column and box."""

import csv
import subprocess
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from sudoku_bench.contenders import Peers
from sudoku_bench.timing import Contender, Job
from sudoku_grading.tools import SCRIPTS

BUILD_BY_HAND = ["--build", "cc -pthread ./*.c -lm", "--run", "./a.out"]


@cache
def scratch() -> "TemporaryDirectory[str]":
    """It lasts until the benchmark ends."""
    return TemporaryDirectory()


def whole_class(peers: Peers, size: int) -> list[Contender]:
    """Ours runs with no flags: confined, with repeats and sanitizers, and on a suite that it makes.
    A release gets a build command and its own suite."""
    folder, source = Path(scratch().name, f"class-{size}"), SCRIPTS / "tests" / "verifier.c"
    for number in range(size):
        (folder / f"student-{number}").mkdir(parents=True)
        (folder / f"student-{number}" / "sudoku.c").write_bytes(source.read_bytes())

    def all_pass(output: str) -> bool:
        return [row["result"] for row in csv.DictReader(output.splitlines())] == ["pass"] * size

    def contender(name: str, *command: str | Path) -> Contender:
        return Contender(name, lambda _: [Job(list(map(str, command)), "", size, all_pass)])

    contenders = [contender("ours", SCRIPTS / "grade-class", folder)]
    if peers.release:
        scripts, tests = scripts_of(peers.release), Path(scratch().name, "tests")
        subprocess.run([scripts / "grade-suite", tests], check=True)
        contenders.append(
            contender("release", scripts / "grade-class", *BUILD_BY_HAND, folder, tests)
        )
    return contenders


def scripts_of(tools: Path) -> Path:
    """They are beside installed tools, or in the checkout where the tools were built."""
    for folder in (tools.resolve(), tools.resolve().parent.parent / "scripts"):
        if (folder / "grade-class").is_file():
            return folder
    raise SystemExit(f"bench: there is no grade-class for {tools}")
