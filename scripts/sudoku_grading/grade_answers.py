"""Write a CSV gradebook with one row for each file of answers in DIR.

The status is 0 if the gradebook was written, and 2 if not.
"""

import argparse
import json
import subprocess
import tempfile
import threading
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from sudoku_grading.command import add_timeout, box_flags, launch, new_parser, warn
from sudoku_grading.files import entries
from sudoku_grading.text import one_line, write_row
from sudoku_grading.tools import Record, ToolError, check, tool

WORST_FIRST = ["error", "mismatch", "incomplete", "invalid", "valid"]


class Mark(NamedTuple):
    """The mark for one answer. Of two, the lesser is the worse."""

    rank: int
    score: Fraction
    message: str

    @classmethod
    def of(cls, row: Record, blanks: int) -> "Mark":
        # The row's own score is rounded down, which must wait until the mean is taken.
        share = Fraction(100 * (row["credited"] or 0), max(1, blanks))
        score = Fraction(100) if row["status"] == "valid" else min(share, Fraction(99))
        return cls(WORST_FIRST.index(row["status"]), score, row["message"])


class UncheckedError(Exception):
    """A file could not be checked at all."""


def mark_file(
    command: list[str], path: Path, blanks: list[int], timeout: float
) -> list[list[Mark]]:
    """The marks for each puzzle: that of its worst answer, and of one more if there are several."""
    # Opening a pipe or a device could wait for ever.
    if not path.is_file():
        raise UncheckedError("not a regular file")
    marks: list[list[Mark]] = [[] for _ in blanks]
    with subprocess.Popen(
        [*command, str(path.absolute())], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as checker:
        timer = threading.Timer(min(timeout, threading.TIMEOUT_MAX), checker.kill)
        timer.start()
        try:
            # A checker that is ended may leave half a line.
            for row in (json.loads(line) for line in checker.stdout or [] if line.endswith(b"\n")):
                at = row["index"] - 1
                marks[at] = sorted([*marks[at], Mark.of(row, blanks[at])])[:2]
            status, is_late = checker.wait(), timer.finished.is_set()
        finally:
            timer.cancel()
            checker.kill()
    if status not in (0, 1, 2) or not all(marks):
        reason = f"within {timeout:g} s" if is_late else f"(sudoku-check ended with {status})"
        raise UncheckedError(f"could not be checked {reason}")
    return marks


def write_summary(name: str, marks: list[list[Mark]]) -> None:
    counted = [own[0] for own in marks]
    solved = sum(mark.score == 100 for mark in counted)
    score = sum(mark.score for mark in counted) // len(counted)
    at, (rank, _, message) = min(enumerate(counted), key=lambda pair: pair[1].rank)
    if WORST_FIRST[rank] == "valid" and len(marks) > 1 and any(len(own) > 1 for own in marks):
        rank, message = WORST_FIRST.index("mismatch"), "there are more answers than puzzles"
    elif message and len(set(counted)) > 1:
        message = f"answer {at + 1}: {message}"
    write_row(name, WORST_FIRST[rank], solved, len(counted), score, message)


def grade(args: argparse.Namespace) -> int:
    with tempfile.TemporaryDirectory() as scratch:
        # A copy can be read once for each student, even if the original is a pipe.
        puzzle_file = Path(scratch, args.puzzles.name)
        puzzle_file.write_bytes(args.puzzles.read_bytes())
        puzzles = check(*box_flags(args.box), "--report=json", puzzle_file, shows_warnings=True)
        for puzzle in puzzles:
            if puzzle["status"] == "error":
                raise ToolError(f"{args.puzzles}: {puzzle['message']}")
        blanks = [puzzle["blanks"] for puzzle in puzzles]
        command = [tool("check"), *box_flags(args.box), f"--against={puzzle_file}", "--to=jsonl"]
        # A search that the checker gave up would look like a score of 0.
        command += ["--last" if args.last else "--every", "--timeout=0"]

        paths = entries(args.dir)
        write_row("file", "status", "solved", "puzzles", "score", "message")
        for path in paths:
            if path.is_dir():
                warn(f"{one_line(path.name)}: skipped, a folder")
                continue
            try:
                write_summary(path.name, mark_file(command, path, blanks, args.timeout))
            except UncheckedError as error:
                write_row(path.name, "error", 0, len(puzzles), 0, str(error))
    return 0


def main() -> None:
    parser = new_parser(__doc__, "grade-answers puzzles.txt answers > gradebook.csv")
    add = parser.add_argument
    add("puzzles", metavar="PUZZLES", type=Path, help="the puzzles that were set")
    add("dir", metavar="DIR", type=Path, help="a file of answers for each student")
    add("--last", action="store_true", help="count the last try at a puzzle, not the worst")
    add_timeout(parser, "--timeout", "for each file", 10)
    launch(parser, grade)
