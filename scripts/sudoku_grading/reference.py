"""What the toolkit itself makes of a test file."""

import json
import math
import re
from dataclasses import dataclass, field
from pathlib import Path

from sudoku_grading.files import entries
from sudoku_grading.tools import ToolError, check, run

CLASSIC_SIZE = 9


@dataclass
class Puzzle:
    blanks: int
    # The status, the blanks and the clashes after filling by one-missing.
    verdict: str
    blanks_left: int
    conflicts: int
    # None if that could not be found out.
    is_solvable: bool | None


@dataclass(eq=False)
class Test:
    path: Path
    content: bytes = b""
    # That of its first puzzle.
    size: int = 0
    # There are none if the size is no square, or if the file is bad.
    puzzles: list[Puzzle] = field(default_factory=list)
    # What the `sudoku` script prints.
    model_output: str = ""
    # Why no program can be judged on this file.
    fault: str = ""

    @property
    def name(self) -> str:
        return self.path.name

    @property
    def expects_error(self) -> bool:
        return not self.puzzles and not self.fault

    @property
    def has_blanks(self) -> bool:
        return any(puzzle.blanks for puzzle in self.puzzles)

    @property
    def is_valid(self) -> bool:
        return all(puzzle.verdict == "valid" for puzzle in self.puzzles)


def load_tests(folder: Path, flags: list[str], left_out: list[Path]) -> list[Test]:
    paths = [path for path in entries(folder) if path.is_file() and path.resolve() not in left_out]
    if not paths:
        raise OSError(f"{folder}: no puzzle files")
    return [load_test(path.absolute(), flags) for path in paths]


def load_test(path: Path, flags: list[str]) -> Test:
    content = path.read_bytes()
    rows = check(*flags, "--report=json", path, shows_warnings=True)
    for row in rows:
        if row["status"] == "error":
            size = size_that_is_no_square(content)
            fault = "" if size else f"the puzzle file is bad: {row['message']}"
            return Test(path, content, size, fault=fault)

    filled = run("fill", *flags, "--rules=one-missing", "--to=grid", path).stdout
    sizes = [int(size) for size in re.findall(r"(?m)^\d+$", filled)]
    if 1 in sizes:
        return Test(path, fault="a 1×1 cannot be graded")
    results = check(*flags, "--report=json", text=filled)
    if len(results) != len(rows):
        raise ToolError(f"{path}: sudoku-fill wrote {len(results)} of {len(rows)} puzzles")
    # Filling makes only forced moves, so a grid that it completes settles the question.
    solvable: list[bool | None] = [result["status"] == "valid" for result in results]
    if any(result["blanks"] for result in results):
        solvable = solvability(path, flags, len(rows))
    puzzles = [
        Puzzle(row["blanks"], result["status"], result["blanks"], result["conflicts"], is_solvable)
        for row, result, is_solvable in zip(rows, results, solvable, strict=True)
    ]
    model_output = run("check", *flags, "--print", text=filled).stdout
    return Test(path, content, sizes[0], puzzles, model_output)


def size_that_is_no_square(content: bytes) -> int:
    """The size of a file in `grid` format that has no other fault, or else 0."""
    words = content.split()
    if not words or not all(word.isdigit() and len(word) < 5 for word in words):
        return 0
    size, *cells = map(int, words)
    is_whole = len(cells) == size * size and max(cells, default=0) <= size
    return size if is_whole and math.isqrt(size) ** 2 != size else 0


def solvability(path: Path, flags: list[str], count: int) -> list[bool | None]:
    # A board too large to solve gets no line, and then none can be matched to its puzzle.
    done = run("solve", *flags, "--to=jsonl", "--timeout=60", path, statuses=(0, 1, 2, 3))
    results = [json.loads(line)["result"] for line in done.stdout.split("\n") if line]
    if len(results) != count:
        return [None] * count
    return [{"solved": True, "unsolvable": False}.get(result) for result in results]
