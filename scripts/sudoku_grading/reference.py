"""What the toolkit itself makes of a test file."""

import json
from dataclasses import dataclass, field
from pathlib import Path

from sudoku_grading.command import entries
from sudoku_grading.tools import ToolError, check, run


@dataclass
class Puzzle:
    blanks: int
    # The status and the blanks after filling by one-missing.
    verdict: str
    blanks_left: int
    # None if that could not be found out.
    is_solvable: bool | None


@dataclass
class Test:
    path: Path
    content: bytes = b""
    puzzles: list[Puzzle] = field(default_factory=list)
    # What the `sudoku` script prints.
    model_output: str = ""
    # Why no program can be judged on this file.
    fault: str = ""


def load_tests(folder: Path, flags: list[str]) -> list[Test]:
    tests = [load_test(path.absolute(), flags) for path in entries(folder) if path.is_file()]
    if not tests:
        raise OSError(f"{folder}: no puzzle files")
    return tests


def load_test(path: Path, flags: list[str]) -> Test:
    rows = check(*flags, "--report=json", path, shows_warnings=True)
    for row in rows:
        if row["status"] == "error":
            return Test(path, fault=f"the puzzle file is bad: {row['message']}")

    filled = run("fill", *flags, "--rules=one-missing", "--to=grid", path).stdout
    if "1" in (grid.partition("\n")[0] for grid in filled.split("\n\n")):
        return Test(path, fault="a 1×1 cannot be graded")
    results = check(*flags, "--report=json", text=filled)
    if len(results) != len(rows):
        raise ToolError(f"{path}: sudoku-fill wrote {len(results)} of {len(rows)} puzzles")
    # Filling makes only forced moves, so a grid that it completes settles the question.
    solvable: list[bool | None] = [result["status"] == "valid" for result in results]
    if any(result["blanks"] for result in results):
        solvable = solvability(path, flags, len(rows))
    puzzles = [
        Puzzle(row["blanks"], result["status"], result["blanks"], is_solvable)
        for row, result, is_solvable in zip(rows, results, solvable, strict=True)
    ]
    model_output = run("check", *flags, "--print", text=filled).stdout
    return Test(path, path.read_bytes(), puzzles, model_output)


def solvability(path: Path, flags: list[str], count: int) -> list[bool | None]:
    # A board too large to solve gets no line, and then none can be matched to its puzzle.
    done = run("solve", *flags, "--to=jsonl", "--timeout=60", path, statuses=(0, 1, 2, 3))
    results = [json.loads(line)["result"] for line in done.stdout.split("\n") if line]
    if len(results) != count:
        return [None] * count
    return [{"solved": True, "unsolvable": False}.get(result) for result in results]
