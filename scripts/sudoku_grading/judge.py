"""Judges what a program has printed for one test."""

import re
from dataclasses import dataclass

from sudoku_grading.reference import Puzzle, Test
from sudoku_grading.text import printable, shorten
from sudoku_grading.tools import Record, ToolError, check

VERDICT_LINE = re.compile(r"^[ \t]*(Complete|Valid) puzzle\?[ \t]*(true|false)\s*$", re.MULTILINE)
BARE_VERDICT = re.compile(r"(complete|valid)puzzle(true|false)")
# How Python, Java, Rust and Go end a program that has failed.
STACK_TRACE = re.compile(r"^Traceback \(|^Exception in thread |^thread .* panicked|^panic: ", re.M)
WORDS = {
    "valid": "complete and valid",
    "invalid": "complete but not valid",
    "incomplete": "not complete",
    "unfinished": "'Complete puzzle? true' with no 'Valid puzzle?' line",
    "stray": "a 'Valid puzzle?' line with no 'Complete puzzle?' line",
}


class WrongError(Exception):
    """The program's output is wrong."""

    def __init__(self, expected: str, got: str) -> None:
        super().__init__(f"expected {expected}, got {got}")


class UndecidedError(Exception):
    """The output could not be judged."""


@dataclass
class Judge:
    flags: list[str]
    is_solver: bool
    is_lenient: bool
    requires_grid: bool

    def judge(self, test: Test, output: str, errors: str) -> None:
        """Raises one of the errors above, unless what came on stdout and stderr is right."""
        if test.expects_error:
            judge_refusal(test, output, errors)
            return
        count = len(test.puzzles)
        verdicts = [] if self.is_solver else read_verdicts(output, self.is_lenient)
        if not self.is_solver and len(verdicts) != count:
            raise miscounted(test, verdicts, output)
        grids = self.grids(test, output)
        if any(map(is_further_filled, test.puzzles, grids)) and not self.is_solver:
            grids = self.grids(test, output, "--mistakes")
        for at, (puzzle, grid) in enumerate(zip(test.puzzles, grids, strict=True)):
            try:
                if self.is_solver:
                    judge_solution(puzzle, grid, output, errors)
                else:
                    judge_verdict(puzzle, verdicts[at], grid, self.requires_grid)
            except (WrongError, UndecidedError) as error:
                error.args = (f"puzzle {at + 1}: {error}",) if count > 1 else error.args
                raise

    def grids(self, test: Test, output: str, *flags: str) -> list[Record]:
        """For each puzzle, the report on the last grid that was printed for it."""
        against = f"--against={test.path}"
        try:
            rows = check(*self.flags, against, "--last", "--to=jsonl", *flags, text=output)
        except ToolError as error:
            # One program's output must not stop the class.
            raise UndecidedError(f"the output could not be checked: {error}") from None
        if len(rows) != len(test.puzzles):
            raise ToolError(f"{test.path}: the file has changed during the run")
        return rows


def read_verdicts(output: str, is_lenient: bool) -> list[str]:
    if is_lenient:
        lines = (re.sub(r"[\W_]", "", line) for line in printable(output).lower().splitlines())
        kept = (line for line in lines if not BARE_VERDICT.sub("", line))
        pairs = [pair for line in kept for pair in BARE_VERDICT.findall(line)]
    else:
        pairs = VERDICT_LINE.findall(output)
    verdicts: list[str] = []
    for question, answer in pairs:
        if question.lower() == "complete":
            verdicts.append("unfinished" if answer == "true" else "incomplete")
        elif verdicts[-1:] == ["unfinished"]:
            verdicts[-1] = "valid" if answer == "true" else "invalid"
        elif verdicts[-1:] != ["incomplete"]:
            verdicts.append("stray")
    return verdicts


def miscounted(test: Test, verdicts: list[str], output: str) -> WrongError:
    if verdicts:
        return WrongError(f"one verdict for each puzzle ({len(test.puzzles)})", str(len(verdicts)))
    is_complete = str(test.puzzles[0].blanks_left == 0).lower()
    lines = [line.strip() for line in printable(output).splitlines() if line.strip()]
    nearest = [line for line in lines if "complete" in line.lower()] or lines
    got = f"'{shorten(nearest[0], 60)}'" if nearest else "no output"
    return WrongError(f"the line 'Complete puzzle? {is_complete}'", got)


def is_copy(puzzle: Puzzle, grid: Record) -> bool:
    return grid["status"] not in ("error", "mismatch") and grid["blanks"] == puzzle.blanks


def is_further_filled(puzzle: Puzzle, grid: Record) -> bool:
    """Whether a grid is unfinished, but has entries of the program's own."""
    return grid["status"] == "incomplete" and not is_copy(puzzle, grid) and bool(puzzle.is_solvable)


def describe(puzzle: Puzzle, grid: Record) -> str:
    if grid["answer"] is None:
        return "no grid"
    if puzzle.blanks and is_copy(puzzle, grid):
        return "only a copy of the puzzle"
    if grid["status"] in ("error", "mismatch"):
        return f"a grid in which {grid['message']}"
    details = f" ({grid['message']})" if grid["message"] else ""
    return f"a grid that is {WORDS[grid['status']]}{details}"


def judge_refusal(test: Test, output: str, errors: str) -> None:
    expected = f"an error message, since {test.size} is no square"
    if any(read_verdicts(text, is_lenient=True) for text in (output, errors)):
        raise WrongError(expected, "a verdict")
    if not (output + errors).strip():
        raise WrongError(expected, "no output")


def judge_solution(puzzle: Puzzle, grid: Record, output: str, errors: str) -> None:
    if grid["status"] == "valid":
        return
    if puzzle.is_solvable is None:
        raise UndecidedError("it is not known whether the puzzle has a solution")
    if puzzle.is_solvable:
        raise WrongError("a solution", describe(puzzle, grid))
    if grid["blanks"] == 0 and not is_copy(puzzle, grid):
        raise WrongError("no full grid, since there is no solution", describe(puzzle, grid))
    if STACK_TRACE.search(errors):
        raise WrongError("word that there is no solution", "a stack trace")
    if not (output + errors).strip():
        raise WrongError("word that there is no solution", "no output")


def judge_verdict(puzzle: Puzzle, said: str, grid: Record, requires_grid: bool) -> None:
    claims_more = puzzle.verdict == "incomplete" and said in ("valid", "invalid")
    # A careful program may refuse to finish a grid that can only end with a clash.
    stops_early = puzzle.verdict == "invalid" and puzzle.blanks > 0 and said == "incomplete"
    is_impossible = puzzle.is_solvable == (said == "invalid")
    if said != puzzle.verdict and not stops_early and (is_impossible or not claims_more):
        raise WrongError(WORDS[puzzle.verdict], WORDS[said])

    # A copy of the puzzle is the result only if nothing was to be filled.
    is_echo = is_copy(puzzle, grid) and puzzle.blanks_left < puzzle.blanks and not stops_early
    if grid["answer"] is None or is_echo:
        if claims_more:
            got = f"{WORDS[said]} with {describe(puzzle, grid)}"
            raise WrongError("not complete, or a full grid to prove more", got)
        if requires_grid:
            raise WrongError("the grid after filling", describe(puzzle, grid))
    elif grid["status"] != said:
        raise WrongError(f"a grid that is {WORDS[said]}", describe(puzzle, grid))
    elif claims_more and said == "invalid" and puzzle.is_solvable is None:
        raise UndecidedError("it is not known whether the puzzle has a solution")
    elif is_further_filled(puzzle, grid):
        judge_partial_grid(puzzle, grid)


def judge_partial_grid(puzzle: Puzzle, grid: Record) -> None:
    if grid["mistakes"] is None:
        raise UndecidedError("the entries of the grid could not be checked in time")
    for row, column, value in grid["mistakes"]:
        raise WrongError("only entries that a solution has", f"{value} at r{row}c{column}")
    if grid["conflicts"]:
        raise WrongError("a grid without clashes", describe(puzzle, grid))
    if grid["blanks"] > puzzle.blanks_left:
        raise WrongError(f"filling to leave {puzzle.blanks_left} blank", str(grid["blanks"]))
