"""Build each file or folder in SUBMISSIONS, run it on each file in TESTS, and write a gradebook.

The commands run in a copy of the submission. A lone file's name is in $SUBMISSION.
This is no sandbox: the programs run with all your rights.
The status is 0 if the gradebook was written, and 2 if not.
"""

import argparse
import multiprocessing
import os
import shutil
import signal
import tempfile
from collections.abc import Generator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path

from sudoku_grading.command import (
    Interrupted,
    add_timeout,
    box_flags,
    entries,
    interrupt,
    launch,
    new_parser,
    on_signals,
    whole_number,
)
from sudoku_grading.process import Command, Limits, run_program
from sudoku_grading.reference import Test, load_tests
from sudoku_grading.reports import Results, as_gradescope, as_junit, as_text
from sudoku_grading.text import excerpt, write_row
from sudoku_grading.trial import Outcome, add_trial_flags, try_program


class BuildError(Exception):
    """Holds one line on what went wrong, and the log."""


def copy_submission(path: Path, folder: Path) -> str:
    """Returns the name of its lone file, if it has just one."""

    def copy_file(source: str, target: str) -> None:
        # Reading a pipe or a device might never end.
        if os.path.isfile(source):
            shutil.copy2(source, target)

    try:
        if path.is_dir():
            shutil.copytree(path, folder, symlinks=True, copy_function=copy_file)
            folder.chmod(0o700)
        elif path.is_file():
            folder.mkdir()
            shutil.copy2(path, folder)
        else:
            raise BuildError("not a regular file or a folder", "")
    except OSError as error:
        raise BuildError("could not be copied", excerpt(str(error), 5, 0)) from None
    match entries(folder):
        case [lone] if lone.is_file():
            # A compiler would take such a name for a flag.
            return f"./{lone.name}" if lone.name[0] in "-+@" else lone.name
    return ""


def build(command: Command, limits: Limits) -> None:
    run = run_program(command, [], limits)
    if run.mishap or run.status != 0:
        log = excerpt(run.stdout + run.stderr, 30, 10)
        # The first error is the cause, and those after it may only follow from it.
        lines = log.split("\n")
        cause = next((line for line in lines if "error" in line.lower()), lines[-1])
        reason = run.mishap.reason if run.mishap else f"status {run.status}"
        raise BuildError(f"the build failed ({reason}): {cause}".removesuffix(": "), log)


def grade_submission(args: argparse.Namespace, tests: list[Test], path: Path) -> Results:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch, "submission")
        try:
            environment = {"SUBMISSION": copy_submission(path, folder)}
            if args.build:
                limits = Limits(args.build_timeout, args.memory)
                build(Command.in_shell(args.build, folder, environment), limits)
        except BuildError as error:
            reason, log = error.args
            unrun = [Outcome(test.path.name, "build-error", 0, reason, reason) for test in tests]
            return Results(path.name, unrun, f"{reason}\n{log}")
        command = Command.in_shell(f'{args.run.strip()} "$@"', folder, environment)
        return Results(path.name, [try_program(command, test, args) for test in tests])


def grade_in_worker(args: argparse.Namespace, tests: list[Test], path: Path) -> Results:
    """An idle worker has nothing to clear up, so a signal ends it at once."""
    try:
        on_signals(interrupt)
        return grade_submission(args, tests, path)
    except Interrupted as interruption:
        # The pool would catch the exception, and go on to the next submission.
        os._exit(interruption.status)
    finally:
        on_signals(signal.SIG_DFL)


def grade_all(
    args: argparse.Namespace, tests: list[Test], paths: list[Path]
) -> Generator[Results, None, None]:
    """Workers are processes, since each must tell its program's children from the others'."""
    context = multiprocessing.get_context("fork")
    workers = min(args.jobs, len(paths))
    with ProcessPoolExecutor(workers, context, on_signals, (signal.SIG_DFL,)) as pool:
        try:
            yield from pool.map(partial(grade_in_worker, args, tests), paths)
        except BaseException as error:
            for worker in multiprocessing.active_children():
                worker.terminate()
            if isinstance(error, BrokenExecutor):
                raise OSError("a grading process was ended from outside") from None
            raise


def write_gradebook_row(results: Results) -> None:
    count = len(results.outcomes)
    failed = next((outcome for outcome in results.outcomes if not outcome.has_passed), None)
    if failed is None:
        result, message = "pass", ""
    elif results.build_log:
        result, message = "build-error", failed.message
    else:
        result, message = "fail", f"{failed.name}: {failed.message}"
    write_row(results.name, result, results.passed, count, 100 * results.passed // count, message)


def grade(args: argparse.Namespace) -> int:
    paths = entries(args.submissions)
    if not paths:
        raise OSError(f"{args.submissions}: no submissions")
    tests = load_tests(args.tests, box_flags(args.box))
    for test in tests:
        if test.fault:
            raise OSError(f"{args.tests / test.path.name}: {test.fault}")
    if args.details:
        # The next run would take the feedback for submissions or tests.
        inputs = args.submissions.resolve(), args.tests.resolve()
        if args.details.resolve() in inputs or args.details.resolve().parent == inputs[0]:
            raise OSError(f"{args.details}: the feedback needs a folder of its own")
        args.details.mkdir(parents=True, exist_ok=True)

    if args.report == "csv":
        write_row("submission", "result", "passed", "tests", "score", "message")
    whole_class = []
    with closing(grade_all(args, tests, paths)) as graded:
        for results in graded:
            if args.details:
                (args.details / f"{results.name}.txt").write_text(as_text(results), "utf-8")
            if args.report == "csv":
                write_gradebook_row(results)
            elif args.report == "gradescope":
                print(as_gradescope(results), flush=True)
            else:
                whole_class.append(results)
    if args.report == "junit":
        print(as_junit(whole_class))
    return 0


def main() -> None:
    example = "grade-class --build 'cc -pthread *.c -lm' --run ./a.out submissions tests"
    parser = new_parser(__doc__, example)
    add = parser.add_argument
    add("submissions", metavar="SUBMISSIONS", type=Path, help="a file or folder for each student")
    add("tests", metavar="TESTS", type=Path, help="the puzzle files, as from grade-suite")
    add("--build", metavar="COMMAND", help="a shell command that runs once")
    add(
        "--run",
        metavar="COMMAND",
        default='"./$SUBMISSION"',
        help="a shell command that gets each test's path (default: the lone file)",
    )
    add("--details", metavar="DIR", type=Path, help="write each student's feedback there")
    add(
        "-j",
        "--jobs",
        metavar="N",
        type=whole_number,
        default=os.cpu_count() or 1,
        help="submissions to grade at once (default: all cores)",
    )
    add_trial_flags(parser)
    add_timeout(parser, "--build-timeout", "build", 60)
    launch(parser, grade)
