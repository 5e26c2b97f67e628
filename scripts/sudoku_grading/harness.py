"""What `grade-class` and `grade-program` set up alike: flags, a sandbox, and a scratch folder."""

import argparse
import random
import secrets
import sys
import tempfile
from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path

from sudoku_grading.command import add_timeout, box_flags, limit, warn, whole_number
from sudoku_grading.files import fresh_folder, real, reason_of
from sudoku_grading.judge import Judge
from sudoku_grading.marks import DEFAULT_POINTS, read_points
from sudoku_grading.process import Limits, run_command
from sudoku_grading.reference import Test, load_tests
from sudoku_grading.runner import Program, Runner, in_shell
from sudoku_grading.sandbox import SANDBOXES, Command, Sandbox
from sudoku_grading.trial import Trial
from sudoku_grading.view import View
from sudoku_grading.workers import in_worker


def add_shared_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("judging").add_argument
    add("--solver", action="store_true", help="check solutions, not verdict lines")
    add("--lenient", action="store_true", help="allow any case and punctuation of verdicts")
    add("--require-grid", action="store_true", help="fail a verifier that does not print the grid")
    repeat = "runs of each test, of which the worst counts (default: 3)"
    add("--repeat", metavar="N", type=whole_number, default=3, help=repeat)
    points = f"also takes races and leaks (default: {DEFAULT_POINTS})"
    add("--points", metavar="NAME=N,...", type=read_points, default={}, help=points)
    add("--report", choices=["csv", "gradescope", "junit"], default="csv", help="(default: csv)")

    add = parser.add_argument_group("confinement").add_argument
    sandbox = "auto is bubblewrap, else landlock (default: auto)"
    add("--sandbox", choices=["auto", *SANDBOXES], default="auto", help=sandbox)
    allow = "let programs read this too; may be repeated"
    add("--allow", metavar="PATH", type=Path, action="append", default=[], help=allow)
    add("--memory", metavar="MIB", type=limit, default=1024, help="0 is no limit (default: 1024)")
    add_timeout(parser, "--timeout", "CPU time for each test", 10)


def scratch_folder() -> AbstractContextManager[Path]:
    return fresh_folder(real(Path(tempfile.gettempdir())) / f"grading-{secrets.token_hex(8)}")


def output_files() -> list[Path]:
    """The files that stdout and stderr go to, such as the gradebook."""
    streams = (Path(f"/dev/fd/{stream.fileno()}") for stream in (sys.stdout, sys.stderr))
    return [real(path) for path in streams if path.is_file()]


def read_tests(folder: Path, args: argparse.Namespace) -> list[Test]:
    tests = load_tests(folder, box_flags(args.box), output_files())
    errors = sum(test.expects_error for test in tests)
    if 2 * errors > len(tests):
        warn(f"{errors} tests ask for an error, since their size is no square; is --box missing?")
    return tests


def open_sandbox(
    args: argparse.Namespace,
    scratch: Path,
    tests: list[Test],
    submissions: Sequence[Path] = (),
    feedback: Sequence[Path] = (),
) -> Sandbox:
    """The first of the chosen sandboxes that works here."""
    for path in args.allow:
        path.stat()
    private = [tests[0].path.parent, *(test.path for test in tests), *feedback, *output_files()]
    view = View.of(args.allow, private, [scratch, *submissions])
    problems = []
    for name in ["bubblewrap", "landlock"] if args.sandbox == "auto" else [args.sandbox]:
        try:
            return tried(SANDBOXES[name](view), scratch)
        except OSError as error:
            problems.append(f"{name}: {reason_of(error)}")
    raise OSError(
        f"no sandbox works here ({'; '.join(problems)}). Install bubblewrap, or pass"
        " --sandbox none to run the programs with all your rights"
    )


def tried(sandbox: Sandbox, scratch: Path) -> Sandbox:
    with fresh_folder(scratch / "probe") as folder:
        command = Command(in_shell(":"), folder, [folder], folder)
        run = in_worker(lambda: run_command(command, Limits(60, 1024), sandbox))
    if run.failure or run.status != 0:
        raise OSError(run.stderr.strip() or "it could not start a program")
    return sandbox


def new_trial(
    program: Program, args: argparse.Namespace, sandbox: Sandbox, workspace: Path, tests: list[Test]
) -> Trial:
    runner = Runner(sandbox, Limits(args.timeout, args.memory), workspace)
    judge = Judge(box_flags(args.box), args.solver, args.lenient, args.require_grid)
    return Trial(program, runner, judge, random.Random(b"".join(own.content for own in tests)))
