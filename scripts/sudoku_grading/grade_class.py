"""Build each of SUBMISSIONS in a sandbox, test it, and write a gradebook.

With neither --build nor --run, it finds the program: a Makefile's, or else that of the C or C++
sources. The status is 0 if the gradebook was written, and 2 if not.
"""

import argparse
import os
import re
import secrets
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

from sudoku_grading import reports
from sudoku_grading.build import install_compilers
from sudoku_grading.checks import install_thread_counter
from sudoku_grading.command import add_timeout, launch, new_parser, warn, whole_number
from sudoku_grading.files import real
from sudoku_grading.grader import Grader
from sudoku_grading.harness import (
    add_shared_flags,
    open_sandbox,
    output_files,
    read_tests,
    scratch_folder,
)
from sudoku_grading.marks import CHECK_GROUPS, Scheme
from sudoku_grading.reference import Test
from sudoku_grading.submissions import Submission, find_submissions
from sudoku_grading.suite import write_suite
from sudoku_grading.workers import in_order

# The bytes of a file's name, without `.txt`.
LONGEST_NAME = 250


class Entry(NamedTuple):
    """All that is kept of a submission's results."""

    text: str
    # Why it first lost points, or nothing.
    cause: str
    # The groups that have points, but could not be judged.
    unjudged: list[str]


def grade_one(grader: Grader, submissions: list[Submission], number: int) -> Entry:
    results, args = grader.grade(submissions[number]), grader.args
    if args.details:
        name = os.fsdecode(os.fsencode(results.name)[:LONGEST_NAME])
        (args.details / f"{name}.txt").write_text(reports.as_text(results), "utf-8")
    if args.report == "junit":
        text = reports.as_junit(results, number)
    elif args.report == "gradescope":
        text = reports.as_gradescope(results)
    else:
        text = reports.as_gradebook_row(results)
    marked = [mark.group for mark in results.marks]
    unjudged = [own for own in CHECK_GROUPS if args.points.get(own) and own not in marked]
    # One fault gives each student's compiler message another file and line.
    cause = re.sub(r"\S+:\d+: ", "", results.first_loss[1]) if results.first_loss else ""
    return Entry(text, cause, unjudged)


def chosen_tests(args: argparse.Namespace, scratch: Path) -> list[Test]:
    folder = args.tests
    if folder is None:
        folder, seed = scratch / "tests", secrets.randbits(32) if args.seed is None else args.seed
        warn(f"the tests are those of --seed {seed}")
        write_suite(folder, seed, args.box, is_solver=args.solver)
    elif args.seed is not None:
        raise OSError("--seed makes tests, so it cannot go with TESTS")
    tests = read_tests(folder, args)
    for test in tests:
        if test.fault:
            raise OSError(f"{folder / test.name}: {test.fault}")
    return tests


def prepare(args: argparse.Namespace, scratch: Path) -> tuple[Grader, list[Submission]]:
    inputs = [real(path) for path in (args.submissions, args.tests) if path]
    if args.details and (real(args.details) in inputs or real(args.details).parent == inputs[0]):
        # The next run would take the feedback for submissions or tests.
        raise OSError(f"{args.details}: the feedback needs a folder of its own")
    feedback = [real(args.details)] if args.details else []
    left_out = [*inputs[1:], *feedback, *output_files()]
    submissions = find_submissions(args.submissions, scratch / "class", left_out)
    tests = chosen_tests(args, scratch)
    for folder in feedback:
        folder.mkdir(parents=True, exist_ok=True)
    # A submission may be a link to somewhere else.
    links = [path for own in submissions for path in own.parts if os.path.islink(path)]
    sandbox = open_sandbox(args, scratch, tests, [args.submissions, *links], feedback)

    support = scratch / "support"
    support.mkdir()
    install_compilers(support)
    install_thread_counter(support)
    scheme = Scheme.of(args.points, is_solver=args.solver)
    return Grader(args, tests, scheme, sandbox, scratch, support, left_out), submissions


def grade(args: argparse.Namespace) -> int:
    with reports.failure_reported(args.report), scratch_folder() as scratch:
        grader, submissions = prepare(args, scratch)
        if args.report != "gradescope":
            is_csv = args.report == "csv"
            print(reports.GRADEBOOK_HEADER if is_csv else reports.JUNIT_HEADER, flush=True)
        causes, unjudged = set(), set()
        job = partial(grade_one, grader, submissions)
        entries = in_order(job, len(submissions), args.jobs, "submissions graded")
        with closing(entries):
            for entry in entries:
                print(entry.text, flush=True)
                causes.add(entry.cause)
                unjudged.update(entry.unjudged)
    if args.report == "junit":
        print(reports.JUNIT_FOOTER)
    if len(submissions) > 1 and len(causes) == 1 and all(causes):
        warn(f"every submission fails in the same way: {causes.pop()}")
    for group in sorted(unjudged):
        warn(f"{group} has points, but is left out of the rows where it could not be judged")
    return 0


def main() -> None:
    parser = new_parser(__doc__, "grade-class --details feedback submissions.zip > marks.csv")
    add = parser.add_argument
    submissions = "a folder, zip or tar with a file, folder or archive for each student"
    add("submissions", metavar="SUBMISSIONS", type=Path, help=submissions)
    tests = "a folder of puzzle files (default: a fresh suite)"
    add("tests", metavar="TESTS", type=Path, nargs="?", help=tests)
    add("--seed", metavar="N", type=int, help="decides the fresh suite (default: random)")
    add("--details", metavar="DIR", type=Path, help="write each student's feedback there")
    build = "a shell command that runs once; a lone file's name is in $SUBMISSION"
    add("--build", metavar="COMMAND", help=build)
    add("--run", metavar="COMMAND", help="a shell command that gets each test's path")
    jobs = "submissions to grade at once (default: all cores)"
    add("-j", "--jobs", metavar="N", type=whole_number, default=os.cpu_count() or 1, help=jobs)
    add_timeout(parser, "--build-timeout", "CPU time for each build", 60)
    add_shared_flags(parser)
    launch(parser, grade)
