"""Races of the other stages: reading, checking, filling, rating, converting and printing."""

import json
import re
import time
from functools import partial

from sudoku_bench import sets
from sudoku_bench.contenders import (
    MAX_INPUT_BYTES,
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
from sudoku_bench.solving import shuffled
from sudoku_bench.timing import Contender, Job
from sudoku_grading.tools import run

RECORD_FORMATS = ["jsonl", "table"]
MIXED_FORMATS = ["line", "grid", "triples", "pretty", "json"]
# As other programs write: what stands above a puzzle, between cells, between rows, and below.
OTHER_LAYOUTS = {
    "rows without a size line": ("", " ", "\n", "\n\n"),
    "titled blocks": ("Grid 01\n", "", "\n", "\n"),
    "indented arrays": ("[\n  [", ", ", "],\n  [", "]\n]\n"),
}
INPUTS = [
    *RECORD_FORMATS,
    *("line", "line with a label after a space", "grid", "grid with CRLF", "triples", "pretty"),
    *("csv", "json", "marks", "sukaku", "mixed formats", *OTHER_LAYOUTS),
]
QQWING_GRADES = {
    "Simple": ("trivial", "easy"),
    "Easy": ("trivial", "easy"),
    "Intermediate": ("medium",),
    "Expert": ("hard", "expert"),
}


def is_digest(_: str, output: str) -> bool:
    return re.match(r"[0-9a-f]{32}\b", output) is not None


def mixed_stream(puzzles: list[str]) -> str:
    """The puzzles in order, each in another format than the one before."""
    columns = []
    for start, name in enumerate(MIXED_FORMATS):
        share = as_text(puzzles[start :: len(MIXED_FORMATS)])
        text = run("convert", "--to", name, text=share).stdout.rstrip("\n")
        columns.append(text.split("\n\n" if "\n\n" in text else "\n"))
    return "".join(f"{puzzle}\n\n" for turn in zip(*columns, strict=True) for puzzle in turn)


def laid_out(puzzle: str, above: str, between_cells: str, between_rows: str, below: str) -> str:
    cells = puzzle.replace(".", "0")
    rows = (between_cells.join(cells[start : start + 9]) for start in range(0, 81, 9))
    return above + between_rows.join(rows) + below


def written_as(name: str, puzzles: list[str]) -> tuple[str, str]:
    """The header and the body of one of `INPUTS`. The body can be repeated."""
    if name == "mixed formats":
        return "", mixed_stream(puzzles)
    if name in OTHER_LAYOUTS:
        return "", "".join(laid_out(puzzle, *OTHER_LAYOUTS[name]) for puzzle in puzzles)
    if name == "line with a label after a space":
        return "", as_text(f"{puzzle} easy no. {number}" for number, puzzle in enumerate(puzzles))
    writer = "solve" if name in RECORD_FORMATS else "convert"
    text = run(writer, "--to", name.split()[0], text=as_text(puzzles)).stdout
    header = text[: text.index("\n") + 1] if name == "table" else ""
    body = text.removeprefix(header) + ("\n" if "\n\n" in text else "")
    return header, body.replace("\n", "\r\n") if name.endswith("CRLF") else body


def reading(peers: Peers, name: str) -> list[Contender]:
    """Converts to `line`. A record holds a puzzle and its solution. `md5sum` does no more than
    read the same bytes once."""
    solutions = run("solve", text=as_text(sets.easy())).stdout
    header, body = written_as(name, sets.easy())

    def jobs_for(program: Program, wanted: int) -> list[Job]:
        copies = min(1 + wanted // len(sets.easy()), MAX_INPUT_BYTES // len(body))

        def is_right(output: str) -> bool:
            if program.name == "md5sum":
                return is_digest("", output)
            # Marks fill the cells that have one candidate, so the lines themselves may differ.
            unlabelled = re.sub(r"\t.*", "", output)
            return run("solve", text=unlabelled).stdout == solutions * copies

        return [Job(program.command, header + body * copies, len(sets.easy()) * copies, is_right)]

    programs = [*peers.both_versions("convert", "--to line"), *installed("md5sum")]
    return [Contender(program.name, partial(jobs_for, program)) for program in programs]


def checking(peers: Peers) -> list[Contender]:
    grids = sets.generated(10_000, "--full")

    def all_valid(text: str, output: str) -> bool:
        return output == "Complete puzzle? true\nValid puzzle? true\n" * text.count("\n")

    md5sum = filters(installed("md5sum"), grids, is_digest)
    return filters(peers.both_versions("check"), grids, all_valid) + md5sum


def filling(peers: Peers) -> list[Contender]:
    return filters(peers.both_versions("fill"), sets.easy(), solves)


def grading(peers: Peers) -> list[Contender]:
    """Both versions must give the same grades, and qqwing's must agree with most of them."""
    grades = answers_of(sets.minimal(), "fill", "--grade")

    def agrees(text: str, output: str) -> bool:
        pairs = list(zip(text.split(), re.findall(r"Difficulty: (\w+)", output), strict=True))
        same = sum(grades[puzzle] in QQWING_GRADES[grade] for puzzle, grade in pairs)
        return same >= 0.95 * len(pairs) - 1

    qqwing = filters(installed("qqwing --solve --stats --nosolution"), sets.minimal(), agrees)
    versions = peers.both_versions("fill", "--grade")
    return filters(versions, sets.minimal(), looks_up(grades)) + qqwing


def rating(peers: Peers, puzzles: list[str], seconds: float) -> list[Contender]:
    """A few puzzles take most of the time, so all get one sample, which ours rates in about
    `seconds`. A peer may approximate: four of five of its ratings must be within 0.5."""
    wanted = 8
    while True:
        chosen, start = sample(puzzles, wanted), time.monotonic()
        ratings = answers_of(chosen, "fill", "-j1", "--rate")
        if wanted >= len(puzzles) or time.monotonic() - start > seconds / 2:
            break
        wanted *= 2
    rated = [puzzle for puzzle in chosen if ratings[puzzle][0].isdigit()]

    def is_close(text: str, output: str) -> bool:
        lines, found = text.split(), re.findall(r"([\d.]+)/[\d.]+/[\d.]+", output)
        pairs = zip(lines, found, strict=False)
        close = sum(abs(float(ratings[puzzle]) - float(other)) < 0.55 for puzzle, other in pairs)
        return len(found) == len(lines) and close >= 0.8 * len(lines)

    own = filters(peers.both_versions("fill", "--rate"), rated, looks_up(ratings), whole=True)
    return own + filters(peers.rate, rated, is_close, whole=True) if rated else []


def hinting(peers: Peers) -> list[Contender]:
    """Boards where the `advanced` rules are stuck. Each hint must place a right value."""
    expert = as_text(sets.generated(200, "--difficulty expert"))
    filled = run("fill", "--rules=advanced", "--to=sukaku", text=expert).stdout
    boards = [line.split("\t")[0] for line in filled.splitlines()]
    solutions = answers_of(boards, "solve", "--to=line")

    def places_right(text: str, output: str) -> bool:
        placed = [json.loads(line)["steps"][-1]["place"] for line in output.splitlines()]
        return len(placed) == text.count("\n") and all(
            solutions[board][9 * row + column - 10] == str(value)
            for board, ((row, column, value), *_) in zip(text.split(), placed, strict=True)
        )

    return filters(
        peers.both_versions("fill", "--hint --to jsonl"), boards, places_right, whole=True
    )


def canonical(peers: Peers) -> list[Contender]:
    """Both versions must give a shuffled copy the form of its original."""
    forms = answers_of(sets.minimal(), "convert", "--canonical", "--to=line").values()
    copies = shuffled(sets.minimal(), 1, "line")
    versions = peers.both_versions("convert", "--canonical --to line")
    return filters(versions, copies, looks_up(dict(zip(copies, forms, strict=True))))


def printing(peers: Peers) -> list[Contender]:
    """A book with answers: a page for each four puzzles, and one for each twelve answers."""

    def has_all_pages(text: str, output: str) -> bool:
        count = text.count("\n")
        return f"/Count {-(-count // 4) - (-count // 12)}\n" in output

    versions = peers.both_versions("convert", "--to pdf --answers")
    return filters(versions, sets.easy(), has_all_pages, whole=True)
