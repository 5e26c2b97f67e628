"""Run `PROGRAM FILE` in a sandbox on each puzzle file in DIR, and write a CSV row for each.

The status is 0 if every file passes, 1 if not, and 2 if nothing could be graded.
"""

import argparse
import os
import shutil
from itertools import count
from pathlib import Path

from sudoku_grading.command import launch, new_parser
from sudoku_grading.harness import (
    add_shared_flags,
    new_trial,
    open_sandbox,
    read_tests,
    scratch_folder,
)
from sudoku_grading.marks import Results, Scheme
from sudoku_grading.progress import Progress
from sudoku_grading.reports import (
    JUNIT_FOOTER,
    JUNIT_HEADER,
    as_gradescope,
    as_junit,
    failure_reported,
)
from sudoku_grading.runner import Program
from sudoku_grading.text import write_row
from sudoku_grading.workers import in_worker


def try_program(args: argparse.Namespace) -> Results:
    found = shutil.which(os.path.abspath(args.program)) or shutil.which(args.program)
    if found is None:
        raise OSError(f"{args.program}: not an executable program")
    file = Path(os.path.abspath(found))
    args.allow.append(file)
    tests = read_tests(args.dir, args)
    with scratch_folder() as scratch:
        sandbox = open_sandbox(args, scratch, tests)
        trial = new_trial(Program([str(file)], []), args, sandbox, scratch, tests)
        progress, runs = Progress(args.repeat * len(tests), "runs"), count(1)
        trial.on_run = lambda: progress.show(next(runs))
        try:
            outcomes = trial.try_all(tests, args.repeat)
            # Only Gradescope's report has points.
            is_guessing = args.report == "gradescope" and trial.is_guessing(outcomes, args.repeat)
        finally:
            progress.erase()
    scheme = Scheme.of(args.points, is_solver=args.solver)
    return Results(file.name, outcomes, scheme.marks(outcomes, {}, is_guessing=is_guessing))


def grade(args: argparse.Namespace) -> int:
    with failure_reported(args.report):
        results = in_worker(lambda: try_program(args))
    if args.report == "csv":
        write_row("file", "result", "seconds", "message")
        for own in results.outcomes:
            write_row(own.test.name, own.result, f"{own.seconds:.3f}", own.message)
    elif args.report == "junit":
        print(JUNIT_HEADER, as_junit(results, 0), JUNIT_FOOTER, sep="\n")
    else:
        print(as_gradescope(results))
    return 0 if results.passed == len(results.outcomes) else 1


def main() -> None:
    parser = new_parser(__doc__, "grade-program --solver ./solver puzzles > results.csv")
    parser.add_argument("program", metavar="PROGRAM", help="the executable to grade")
    parser.add_argument("dir", metavar="DIR", type=Path, help="the puzzle files")
    add_shared_flags(parser)
    launch(parser, grade)
