"""Races of solving and counting."""

import json
import re
from collections.abc import Callable
from functools import partial
from itertools import chain

from sudoku_bench.contenders import (
    Peers,
    Program,
    answers_of,
    as_text,
    filters,
    installed,
    looks_up,
    sample,
    solves,
)
from sudoku_bench.sets import generated
from sudoku_bench.timing import Contender, GeometricMean, Job
from sudoku_grading.tools import run, tool

COUNT_TO_TWO = "--count --limit 2"
TINY_VARIANT = "@diagonal 1234341243212143"


def solving(peers: Peers, puzzles: list[str]) -> list[Contender]:
    qqwing = installed("qqwing --solve --one-line")
    return filters([*peers.both_versions("solve"), *peers.solve, *qqwing], puzzles, solves)


def counting(peers: Peers, puzzles: list[str]) -> list[Contender]:
    """Proves each puzzle unique. Dancing links, which is not timed, confirms a sample."""
    counts = answers_of(puzzles, "solve", *COUNT_TO_TWO.split())
    unique = [puzzle for puzzle in puzzles if counts[puzzle] == "1"]
    reference = answers_of(sample(puzzles, 500), "solve", "--algorithm=dlx", *COUNT_TO_TWO.split())
    is_sound = reference.items() <= counts.items()

    def says_unique(text: str, output: str) -> bool:
        return is_sound and len(re.findall(r"(?m)^1$|is unique", output)) == text.count("\n")

    qqwing = installed("qqwing --solve --count-solutions --nosolution")
    programs = [*peers.both_versions("solve", COUNT_TO_TWO), *peers.count, *qqwing]
    return filters(programs, unique, says_unique) if unique else []


def stream(peers: Peers, boxes: str) -> list[Contender]:
    """Easy puzzles of another size. Shuffled copies are quicker to make than new ones."""
    flags = f"--box {boxes}"
    puzzles = shuffled(generated(100, f"{flags} --difficulty easy"), 20, "line", flags)
    return filters(peers.both_versions("solve", flags), puzzles, partial(solves, flags=flags))


def shuffled(puzzles: list[str], copies: int, to: str, flags: str = "") -> list[str]:
    options = ["--shuffle", "--copies", copies, "--seed=1", "--to", to, *flags.split()]
    return run("convert", *options, text=as_text(puzzles)).stdout.splitlines()


def counting_with_rules(peers: Peers, rivals: list[Program], puzzles: list[str]) -> list[Contender]:
    """Counts up to 2, with a variant or marks. The verifier must accept a solution of each
    puzzle that has one, and every peer must find the same counts."""
    counts = answers_of(puzzles, "solve", *COUNT_TO_TWO.split())
    solvable = as_text(puzzle for puzzle in puzzles if counts[puzzle] != "0")
    is_sound = not solvable or solves(solvable, run("solve", "--to=line", text=solvable).stdout)

    def judge(text: str, output: str) -> bool:
        return is_sound and looks_up(counts)(text, re.sub(r"(?m)^2$", "2+", output))

    versions = peers.versions_that_take("solve", COUNT_TO_TWO, as_text(puzzles))
    return filters([*versions, *rivals], puzzles, judge, whole=True)


def sharing(puzzles: list[str]) -> list[Contender]:
    """Counts the slowest puzzle on two threads and on one, by the clock."""
    counted = run(
        "solve", "-j1", "--stats", "--to=jsonl", *COUNT_TO_TWO.split(), text=as_text(puzzles)
    )
    seconds = [json.loads(record)["seconds"] for record in counted.stdout.splitlines()]
    slowest = [puzzles[seconds.index(max(seconds))]]
    judge = partial(looks_up(answers_of(slowest, "solve", *COUNT_TO_TWO.split())), as_text(slowest))

    def on_threads(flag: str) -> Contender:
        command = [tool("solve"), flag, *COUNT_TO_TWO.split()]
        return Contender(flag, lambda _: [Job(command, as_text(slowest), 1, judge, by_clock=True)])

    return [on_threads("-j2"), on_threads("-j1")]


def counting_each(peers: Peers, puzzles: list[str]) -> list[Contender]:
    """Only a program that takes every puzzle has a mean."""
    races = [counting_with_rules(peers, peers.variants, [puzzle]) for puzzle in puzzles]
    for contender in chain(*races):
        if contender.name in ("ours", "release"):
            contender.jobs_for = partial(with_copies_apart, contender.jobs_for)
    names = [contender.name for contender in min(races, key=len)]
    return [
        GeometricMean([own for race in races for own in race if own.name == name]) for name in names
    ]


def with_copies_apart(jobs_for: Callable[[int], list[Job]], wanted: int) -> list[Job]:
    """Our solver shares its set-up among neighbours with the same rules. A tiny puzzle after each
    copy makes each pay for its own, as with a peer."""
    (job,) = jobs_for(wanted)

    def is_right(output: str) -> bool:
        return job.is_right(as_text(output.splitlines()[::2]))

    return [Job(job.command, job.text.replace("\n", f"\n{TINY_VARIANT}\n"), job.puzzles, is_right)]


def large(peers: Peers, boards: list[str]) -> list[Contender]:
    """Every contender gets each board and five equivalents of it. Encoding is not timed."""
    boards = [*boards, *shuffled(boards, 5, "json")]
    contenders = filters(peers.both_versions("solve"), boards, solves, whole=True)
    for cadical in installed("cadical -q"):
        contenders.append(Contender(cadical.name, partial(sat_jobs, cadical, boards)))
    return contenders


def sat_jobs(solver: Program, boards: list[str], _wanted: int) -> list[Job]:
    def is_right(board: str, cnf: str, output: str) -> bool:
        model = {word for line in output.splitlines() if line[:1] == "v" for word in line.split()}
        rows = json.loads(board)
        for variable, row, column, value in re.findall(r"(?m)^c (\d+) (\d+) (\d+) (\d+)$", cnf):
            if variable in model:
                rows[int(row) - 1][int(column) - 1] = int(value)
        return solves(board, json.dumps(rows))

    encoded = ((board, run("convert", "--to", "cnf", text=board).stdout) for board in boards)
    return [Job(solver.command, cnf, 1, partial(is_right, board, cnf)) for board, cnf in encoded]
