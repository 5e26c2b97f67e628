"""Run `PROGRAM FILE` on each puzzle file in DIR, and write a CSV row for each.

This is no sandbox: the program runs with all your rights.
The status is 0 if every file passes, 1 if not, and 2 if nothing could be graded.
"""

import argparse
import os
import shutil
from pathlib import Path

from sudoku_grading.command import box_flags, launch, new_parser
from sudoku_grading.process import Command
from sudoku_grading.reference import load_tests
from sudoku_grading.reports import Results, as_gradescope, as_junit
from sudoku_grading.text import write_row
from sudoku_grading.trial import add_trial_flags, try_program


def grade(args: argparse.Namespace) -> int:
    program = shutil.which(os.path.abspath(args.program)) or shutil.which(args.program)
    if program is None:
        raise OSError(f"{args.program}: not an executable program")
    tests = load_tests(args.dir, box_flags(args.box))

    results = Results(Path(program).name, [])
    if args.report == "csv":
        write_row("file", "result", "seconds", "message")
    for test in tests:
        outcome = try_program(Command([program]), test, args)
        results.outcomes.append(outcome)
        if args.report == "csv":
            write_row(outcome.name, outcome.result, f"{outcome.seconds:.3f}", outcome.message)
    if args.report != "csv":
        print(as_junit([results]) if args.report == "junit" else as_gradescope(results))
    return 0 if results.passed == len(tests) else 1


def main() -> None:
    parser = new_parser(__doc__, "grade-program --solver ./solver puzzles > results.csv")
    parser.add_argument("program", metavar="PROGRAM", help="the executable to grade")
    parser.add_argument("dir", metavar="DIR", type=Path, help="the puzzle files")
    add_trial_flags(parser)
    launch(parser, grade)
