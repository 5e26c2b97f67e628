"""Grades one submission: unpacks it, builds it, tries it, checks it and marks it."""

import argparse
import os
from dataclasses import dataclass
from pathlib import Path

from sudoku_grading.build import Builder
from sudoku_grading.checks import SANITIZERS, Finding, check_threads, sample_tests, sanitize
from sudoku_grading.files import SubmissionError, fresh_folder
from sudoku_grading.harness import new_trial
from sudoku_grading.marks import CHECK_GROUPS, Results, Scheme
from sudoku_grading.process import Limits
from sudoku_grading.reference import Test
from sudoku_grading.sandbox import Sandbox
from sudoku_grading.submissions import Submission, unpack
from sudoku_grading.trial import Outcome


@dataclass
class Grader:
    args: argparse.Namespace
    tests: list[Test]
    scheme: Scheme
    sandbox: Sandbox
    scratch: Path
    # The folder with the compilers' stand-ins and the thread counter.
    support: Path
    # What is never copied, even if it lies inside a submission.
    left_out: list[Path]

    @property
    def finds_program(self) -> bool:
        return self.args.build is None and self.args.run is None

    def grade(self, submission: Submission) -> Results:
        with fresh_folder(self.scratch / f"worker-{os.getpid()}") as workspace:
            source = workspace / "source"
            source.mkdir()
            try:
                unpack(submission, source, self.left_out)
                return self.build_and_try(submission.name, source)
            except SubmissionError as error:
                return self.not_built(submission.name, Finding(str(error), error.log))

    def build_and_try(self, name: str, source: Path) -> Results:
        args = self.args
        limits = Limits(args.build_timeout, args.memory)
        builder = Builder(self.sandbox, limits, source, self.support)
        if self.finds_program:
            build = builder.by_itself()
        else:
            build = builder.by_commands(args.build, args.run)
        trial = new_trial(build.program, args, self.sandbox, source.parent, self.tests)
        outcomes = trial.try_all(self.tests, args.repeat)

        samples, warnings = sample_tests(outcomes), None
        findings: dict[str, Finding | None] = {}
        if "threads" in self.scheme.points:
            findings["threads"] = check_threads(build, trial.runner, samples, self.support)
        for sanitizer in SANITIZERS if self.finds_program else []:
            findings[sanitizer.group], found = sanitize(sanitizer, builder, trial.runner, samples)
            warnings = found if warnings is None else warnings

        judged = {group: finding for group, finding in findings.items() if finding is not None}
        is_guessing = trial.is_guessing(outcomes, args.repeat)
        marks = self.scheme.marks(outcomes, judged, is_guessing=is_guessing)
        return Results(name, outcomes, marks, judged, warnings)

    def not_built(self, name: str, error: Finding) -> Results:
        outcomes = [
            Outcome(test, "build-error", reason=error.reason, feedback=error.reason)
            for test in self.tests
        ]
        checks = CHECK_GROUPS if self.finds_program else ("threads",)
        marks = self.scheme.marks(outcomes, dict.fromkeys(checks, error))
        return Results(name, outcomes, marks, build_error=error)
