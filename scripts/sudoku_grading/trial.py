"""Tries one program on all the tests, several times, and words the feedback."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from sudoku_grading.judge import Judge, UndecidedError, WrongError
from sudoku_grading.process import Run
from sudoku_grading.reference import Test
from sudoku_grading.runner import Program, Runner
from sudoku_grading.text import excerpt, printable, sections, shorten

# A verifier that times out on every kind of test, and on at least this many, is not run further.
TIMEOUTS_TO_GIVE_UP = 10
# A right verdict counts 1 and a wrong one -2, until the sum is this far from 0. A program that
# guesses ends above 0 once in 5,000 times, and one that is right 3 times in 4 nearly always.
DECISIVE_SUM = 18


@dataclass
class Outcome:
    test: Test
    result: str
    seconds: float = 0
    # Why it did not pass, the last line of stderr, and all the details.
    reason: str = ""
    last_error: str = ""
    feedback: str = ""
    is_flaky: bool = False

    @property
    def has_passed(self) -> bool:
        return self.result == "pass"

    @property
    def message(self) -> str:
        return f"{self.reason}; stderr ends: {self.last_error}" if self.last_error else self.reason


@dataclass
class Trial:
    program: Program
    runner: Runner
    judge: Judge
    # It is seeded, so that the same tests give the same marks.
    chance: random.Random
    on_run: Callable[[], None] = lambda: None
    # Judging takes as long as running, so an output that has passed is not judged again.
    passed_outputs: dict[Test, int] = field(default_factory=dict)

    def try_all(self, tests: list[Test], repeat: int) -> list[Outcome]:
        """The worst outcome of each test. A test's repeats come in different rounds."""
        outcomes = self.first_round(tests)
        for _ in range(1, repeat):
            for test in self.chance.sample(tests, len(tests)):
                earlier = outcomes[test]
                # These two are slow, and nothing is worse.
                if earlier.result not in ("timeout", "flood"):
                    later = self.attempt(test)
                    is_flaky = earlier.is_flaky or later.result != earlier.result
                    worst = later if earlier.has_passed else earlier
                    outcomes[test] = replace(worst, is_flaky=is_flaky)
        return [outcomes[test] for test in tests]

    def first_round(self, tests: list[Test]) -> dict[Test, Outcome]:
        shuffled = self.chance.sample(tests, len(tests))
        kinds = {(own.size, own.has_blanks, own.is_valid): own for own in shuffled}
        samples = list(kinds.values())
        outcomes: dict[Test, Outcome] = {}
        always_hangs = not self.judge.is_solver
        for at, test in enumerate(dict.fromkeys(samples + shuffled)):
            if always_hangs and at >= max(len(samples), TIMEOUTS_TO_GIVE_UP):
                reason = "not run, since every kind of test had timed out"
                outcomes[test] = Outcome(test, "timeout", reason=reason, feedback=reason)
            else:
                outcomes[test] = self.attempt(test)
                always_hangs &= outcomes[test].result == "timeout"
        return outcomes

    def is_guessing(self, outcomes: list[Outcome], repeat: int) -> bool:
        """Random verdicts pass a few tests by luck, but cannot pass them again and again."""
        passed = [own.test for own in outcomes if own.has_passed]
        is_steady = repeat > 1 and not any(own.is_flaky for own in outcomes)
        sides = [
            [test for test in passed if test.puzzles and test.is_valid == is_valid]
            for is_valid in (True, False)
        ]
        if self.judge.is_solver or is_steady or len(passed) == len(outcomes) or not all(sides):
            return False
        total = 0
        while abs(total) < DECISIVE_SUM:
            test = self.chance.choice(self.chance.choice(sides))
            total += 1 if self.attempt(test).has_passed else -2
        return total < 0

    def attempt(self, test: Test) -> Outcome:
        if test.fault:
            return Outcome(test, "error", reason=test.fault, feedback=test.fault)
        run = self.runner.run(self.program, test)
        self.on_run()
        if run.failure:
            return self.failed(test, run, *run.failure)
        output = hash((run.stdout, run.stderr))
        if self.passed_outputs.get(test) != output:
            try:
                self.judge.judge(test, run.stdout, run.stderr)
            except WrongError as error:
                return self.failed(test, run, "fail", str(error))
            except UndecidedError as error:
                return self.failed(test, run, "error", str(error))
            self.passed_outputs[test] = output
        return Outcome(test, "pass", run.seconds)

    def failed(self, test: Test, run: Run, result: str, reason: str) -> Outcome:
        parts = {"Test file": excerpt(test.content.decode(errors="replace"), 40, 0)}
        if test.model_output and not self.judge.is_solver:
            parts["Expected output"] = excerpt(test.model_output, 40, 0)
        parts["Output"] = excerpt(run.stdout, 40, 20) or "(none)"
        if run.stderr.strip():
            parts["End of stderr"] = excerpt(run.stderr, 0, 20)
        last_error = shorten(printable(run.stderr).strip().rpartition("\n")[2])
        feedback = f"{reason}\n{sections(parts)}"
        return Outcome(test, result, run.seconds, reason, last_error, feedback)
