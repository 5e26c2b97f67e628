"""Tries one program on one test, and words the feedback."""

import argparse
import tempfile
import textwrap
from dataclasses import dataclass
from pathlib import Path

from sudoku_grading.command import add_timeout, box_flags, limit
from sudoku_grading.judge import Judge, UndecidedError, WrongError
from sudoku_grading.process import Command, Limits, Run, run_program
from sudoku_grading.reference import Test
from sudoku_grading.text import excerpt, printable, shorten


@dataclass
class Outcome:
    name: str
    result: str
    seconds: float = 0
    # One line, and the whole story. Both are empty for a pass.
    message: str = ""
    feedback: str = ""

    @property
    def has_passed(self) -> bool:
        return self.result == "pass"


def add_trial_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--solver", action="store_true", help="check solutions, not verdict lines")
    add(
        "--lenient", action="store_true", help="allow any case, punctuation and spacing of verdicts"
    )
    add("--require-grid", action="store_true", help="fail a verifier that does not print the grid")
    add("--report", choices=["csv", "gradescope", "junit"], default="csv", help="(default: csv)")
    add_timeout(parser, "--timeout", "test", 10)
    add("--memory", metavar="MIB", type=limit, default=1024, help="0 is no limit (default: 1024)")


def try_program(command: Command, test: Test, args: argparse.Namespace) -> Outcome:
    name = test.path.name
    if test.fault:
        return Outcome(name, "error", 0, test.fault, test.fault)
    # The program gets a copy, so that it cannot spoil the file for the next student.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        copy = Path(scratch, name)
        copy.write_bytes(test.content)
        run = run_program(command, [str(copy)], Limits(args.timeout, args.memory))

    judge = Judge(box_flags(args.box), args.solver, args.lenient, args.require_grid)
    if run.mishap:
        result, reason = run.mishap
    else:
        try:
            judge.judge(test, run.stdout)
            return Outcome(name, "pass", run.seconds)
        except (WrongError, UndecidedError) as error:
            result, reason = "fail" if isinstance(error, WrongError) else "error", str(error)

    sections = {"Test file": excerpt(test.content.decode(errors="replace"), 40, 0)}
    if not args.solver:
        sections["Expected output"] = excerpt(test.model_output, 40, 0)
    last_error = printable(run.stderr).strip().rpartition("\n")[2]
    message = f"{reason}; stderr ends: {shorten(last_error)}" if last_error else reason
    return Outcome(name, result, run.seconds, message, feedback(reason, sections, run))


def feedback(reason: str, sections: dict[str, str], run: Run) -> str:
    sections = sections | {"Output": excerpt(run.stdout, 40, 20) or "(none)"}
    if run.stderr.strip():
        sections["End of stderr"] = excerpt(run.stderr, 0, 20)
    parts = (f"{title}:\n{textwrap.indent(text, '    ')}" for title, text in sections.items())
    return "\n".join([reason, *parts])
