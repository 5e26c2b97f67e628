"""Turns outcomes and findings into points."""

import argparse
import re
from dataclasses import dataclass, field
from fractions import Fraction

from sudoku_grading.checks import Finding
from sudoku_grading.reference import CLASSIC_SIZE, Test
from sudoku_grading.trial import Outcome

TEST_GROUPS = ("verify", "sizes", "fill", "errors")
CHECK_GROUPS = ("threads", "races", "leaks")
DEFAULT_POINTS = "verify=10,sizes=5,fill=5,errors=2,threads=5"

Points = dict[str, Fraction]


def read_points(text: str) -> Points:
    points = {}
    for item in text.split(","):
        name, _, number = map(str.strip, item.partition("="))
        if name not in TEST_GROUPS + CHECK_GROUPS or not re.fullmatch(r"\d{1,6}(\.\d+)?", number):
            names = ", ".join(TEST_GROUPS + CHECK_GROUPS)
            raise argparse.ArgumentTypeError(f"'{item}' is not NAME=POINTS; the names are {names}")
        points[name] = Fraction(number)
    return points


@dataclass
class Mark:
    group: str
    share: Fraction
    possible: Fraction
    # The tests of the group that failed, and whatever else went wrong.
    failures: list[Outcome] = field(default_factory=list)
    finding: Finding = field(default_factory=Finding)

    @property
    def earned(self) -> Fraction:
        return self.share * self.possible


@dataclass
class Results:
    name: str
    outcomes: list[Outcome]
    # Only for the groups that were judged.
    marks: list[Mark]
    findings: dict[str, Finding] = field(default_factory=dict)
    warnings: list[str] | None = None
    # Why it could not be built, with the compiler's words.
    build_error: Finding | None = None

    @property
    def passed(self) -> int:
        return sum(outcome.has_passed for outcome in self.outcomes)

    @property
    def seconds(self) -> float:
        return sum(outcome.seconds for outcome in self.outcomes)

    @property
    def earned(self) -> Fraction:
        return sum((mark.earned for mark in self.marks), Fraction())

    @property
    def possible(self) -> Fraction:
        return sum((mark.possible for mark in self.marks), Fraction())

    @property
    def first_loss(self) -> tuple[str, str, str] | None:
        """Where points were first lost, why, and the same with the end of stderr."""
        if self.build_error:
            return "", self.build_error.reason, self.build_error.reason
        for mark in self.marks:
            if mark.earned < mark.possible:
                for own in mark.failures:
                    return own.test.name, own.reason, own.message
                return mark.group, mark.finding.reason, mark.finding.reason
        reason = "nothing that has points could be judged"
        return None if self.possible else ("", reason, reason)


@dataclass
class Scheme:
    points: Points
    is_solver: bool

    @classmethod
    def of(cls, chosen: Points, *, is_solver: bool) -> "Scheme":
        defaults = read_points(DEFAULT_POINTS)
        if is_solver:
            # Only the verifier assignment is about threads.
            del defaults["threads"]
        return cls(defaults | chosen, is_solver)

    def group_of(self, test: Test) -> str:
        if test.expects_error:
            return "errors"
        # All a solver's tests have blanks, and many a solver knows one size only.
        if test.size != CLASSIC_SIZE and (self.is_solver or not test.has_blanks):
            return "sizes"
        return "fill" if test.has_blanks else "verify"

    def marks(
        self, outcomes: list[Outcome], findings: dict[str, Finding], *, is_guessing: bool = False
    ) -> list[Mark]:
        marks = [
            self.mark_tests(group, own, outcomes, is_guessing)
            for group in TEST_GROUPS
            if (own := [each for each in outcomes if self.group_of(each.test) == group])
        ]
        for group, finding in findings.items():
            if group in self.points:
                share = Fraction(not finding.reason)
                marks.append(Mark(group, share, self.points[group], finding=finding))

        # A program that does not do the job at all would otherwise earn these.
        jobs = ("sizes", "fill") if self.is_solver else ("verify", "sizes")
        shares = [mark.share for mark in marks if mark.group in jobs]
        for mark in marks if shares and not any(shares) else []:
            if mark.share and mark.group in ("errors", *CHECK_GROUPS):
                mark.share = Fraction()
                mark.finding = Finding(f"it earns nothing unless {' or '.join(jobs)} does")
        return marks

    def mark_tests(
        self, group: str, own: list[Outcome], outcomes: list[Outcome], is_guessing: bool
    ) -> Mark:
        passed = [each.test for each in own if each.has_passed]
        credited, reason = passed, ""
        if group != "errors" and is_guessing:
            credited, reason = [], "its verdicts change from run to run, as guesses do"
        elif group != "errors":
            credited = [test for test in passed if self.knows_opposite(test, outcomes)]
            reason = "a verdict earns nothing unless the opposite one is right too"
        return Mark(
            group,
            Fraction(len(credited), len(own)),
            self.points[group],
            [each for each in own if not each.has_passed],
            Finding(reason if len(credited) < len(passed) else ""),
        )

    def knows_opposite(self, test: Test, outcomes: list[Outcome]) -> bool:
        """Whether the program has also passed a test that asks for the opposite answer. The
        nearest ones count: those of the same group and size, else of the group, else all."""
        if self.is_solver and self.is_positive(test):
            # A solution is its own proof.
            return True
        opposites = [
            own
            for own in outcomes
            if own.test.puzzles and self.is_positive(own.test) != self.is_positive(test)
        ]
        in_group = [own for own in opposites if self.group_of(own.test) == self.group_of(test)]
        of_size = [own for own in in_group if own.test.size == test.size]
        nearest = of_size or in_group or opposites
        return not nearest or any(own.has_passed for own in nearest)

    def is_positive(self, test: Test) -> bool:
        if self.is_solver:
            return any(puzzle.is_solvable is not False for puzzle in test.puzzles)
        return test.is_valid
