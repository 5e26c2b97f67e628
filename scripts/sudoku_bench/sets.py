"""The puzzles that are timed: the user's files, or generated ones. Each puzzle is one line."""

import json
import random
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from sudoku_bench.contenders import as_text
from sudoku_grading.reference import CLASSIC_SIZE
from sudoku_grading.tools import generate, run


@dataclass
class PuzzleSet:
    name: str
    # `classic` and `variants` are in `line` format, `marks` in `sukaku`, and `large` in `json`.
    kind: str
    puzzles: list[str]


def load(path: Path) -> PuzzleSet:
    """The puzzles of a file, or of all the files of a folder. Only the largest size counts."""
    files = sorted(path.iterdir()) if path.is_dir() else [path]

    def converted(to: str, *sources: Path, text: str = "") -> list[str]:
        lines = run("convert", "--to", to, "--", *sources, text=text).stdout.splitlines()
        return [line.split("\t")[0] for line in lines]

    boards = converted("json", *files)
    # A puzzle that has words comes as an object.
    if any(line.startswith("{") for line in boards):
        return PuzzleSet(path.stem, "variants", converted("line", *files))
    sizes = [board.count("[") - 1 for board in boards]
    largest = max(sizes)
    boards = [board for board, size in zip(boards, sizes, strict=True) if size == largest]
    if largest != CLASSIC_SIZE:
        return PuzzleSet(f"{largest}×{largest}, {path.stem}", "large", boards)
    # Marks are what is lost on the way through `json`.
    marked = converted("sukaku", *files) if len(boards) == len(sizes) else []
    if marked and marked != converted("sukaku", text=as_text(boards)):
        return PuzzleSet(path.stem, "marks", marked)
    return PuzzleSet(path.stem, "classic", converted("line", text=as_text(boards)))


@cache
def generated(count: int, flags: str) -> list[str]:
    return generate(count, *flags.split()).splitlines()


def minimal() -> list[str]:
    return generated(5000, "--difficulty any")


def easy() -> list[str]:
    return generated(5000, "--difficulty easy")


def variants(name: str) -> list[str]:
    return generated(50, f"--difficulty any --variant {name}")


def large_boards() -> list[str]:
    """25×25 boards with 45% givens, the hardest share."""
    chance = random.Random(1).random
    grids = run("gen", "-n", 5, "--size", 25, "--full", "--seed", 1, "--to", "json").stdout
    return [
        json.dumps([[value * (chance() < 0.45) for value in row] for row in json.loads(grid)])
        for grid in grids.splitlines()
    ]


def random_marks() -> list[str]:
    """Full grids whose cells also list some wrong values, so that some lose their uniqueness."""
    chance = random.Random(1).random

    def marks(right: str) -> str:
        return "".join(value if value == right or chance() < 0.35 else "." for value in "123456789")

    return ["".join(map(marks, grid)) for grid in generated(200, "--full")]
