"""Write a set of test files for the verifier assignment into DIR.

Each is named for what it tests, and is made to catch one kind of wrong program.
"""

import argparse
import json
import math
import random
from collections.abc import Iterator
from itertools import chain, permutations
from pathlib import Path
from statistics import fmean

from sudoku_grading.command import box_flags, launch, new_parser, whole_number
from sudoku_grading.tools import ToolError, run

Grid = list[int]
Unit = frozenset[int]

# The generator puts a flaw anywhere, so this many grids for each row are made to choose from.
FLAWED_GRIDS_PER_ROW = 20
ROUNDS_WANTED = 3
MAX_CLIMBING_STEPS = 3000


class Board:
    def __init__(self, height: int, width: int, seed: int) -> None:
        self.box, self.seed = (height, width), seed
        self.size = size = height * width
        self.last = size * size - 1
        rows, columns, boxes = ([set[int]() for _ in range(size)] for _ in range(3))
        for cell in range(size * size):
            row, column = divmod(cell, size)
            rows[row].add(cell)
            columns[column].add(cell)
            boxes[row // height * height + column // width].add(cell)
        self.kinds = [list(map(Unit, kind)) for kind in (rows, columns, boxes)]

    def generate(self, count: int, flag: str) -> list[Grid]:
        flags = [*box_flags(self.box), f"--seed={self.seed}", "--to=json", flag]
        lines = run("gen", "-n", count, *flags, statuses=(0,)).stdout.splitlines()
        return [list(chain.from_iterable(json.loads(line))) for line in lines]

    def broken_units(self, grid: Grid) -> list[tuple[int, Unit]]:
        """Each unit that repeats a value, with its place among those of its kind."""
        units = chain.from_iterable(map(enumerate, self.kinds))
        return [(at, unit) for at, unit in units if len({grid[cell] for cell in unit}) < self.size]

    def as_text(self, grid: Grid) -> str:
        rows = (grid[start : start + self.size] for start in range(0, len(grid), self.size))
        return f"{self.size}\n" + "".join(" ".join(map(str, row)) + "\n" for row in rows)


def without(grid: Grid, blanks: set[int]) -> Grid:
    return [0 if cell in blanks else value for cell, value in enumerate(grid)]


def cases(board: Board) -> Iterator[tuple[str, Grid]]:
    size, last = board.size, board.last
    places = {"first": 0, "middle": size // 2, "last": size - 1}
    # Each case has a grid of its own.
    solutions = iter(board.generate(10, "--full"))
    yield "valid-1", next(solutions)
    yield "valid-2", next(solutions)

    for flaw in ("row", "column", "box", "sums"):
        grids = board.generate(FLAWED_GRIDS_PER_ROW * size, f"--flaw={flaw}")
        broken = [board.broken_units(grid) for grid in grids]
        for place, target in places.items():
            distances = [fmean(abs(at - target) for at, _ in units) for units in broken]
            nearest = distances.index(min(distances))
            yield f"bad-{flaw}-{place}", grids.pop(nearest)
            del broken[nearest]
        if flaw == "row":
            # Only a blank whose units are all sound is filled alike by every program.
            sound = set(range(last + 1)).difference(*(unit for _, unit in broken[0]))
            yield "fill-then-invalid", without(grids[0], {min(sound)})

    # A flaw of one kind breaks two units, so it cannot catch a loop that is one unit short.
    for place, target in places.items():
        grid, cell = next(solutions), target * (size + 1)
        grid[cell] = grid[cell] % size + 1
        yield f"bad-cell-{place}", grid

    # Each blank is alone in one kind of unit, and has company in the other two.
    yield "fill-rows", without(next(solutions), {0, size, last - size, last})
    yield "fill-columns", without(next(solutions), {0, 1, last - 1, last})
    yield "fill-boxes", without(next(solutions), {0, size - 1, last - size + 1, last})
    yield "fill-rounds", without(next(solutions), longest_chain(board))
    yield "incomplete", without(next(solutions), {0, 1, size, size + 1, last})


def longest_chain(board: Board) -> set[int]:
    """Blanks that take several rounds to fill, in whatever order a program goes over the units."""
    units = list(chain(*board.kinds))
    units_of = [[unit for unit in units if cell in unit] for cell in range(board.last + 1)]
    orders = []
    for kinds in permutations(board.kinds):
        orders += [list(chain(*kinds)), list(chain(*zip(*kinds, strict=True)))]

    def depth(blanks: set[int]) -> tuple[int, int]:
        cell_by_cell = [unit for cell in sorted(blanks) for unit in units_of[cell]]
        if rounds(blanks, cell_by_cell) == 0:
            return 0, 0
        counts = [rounds(blanks, order) for order in [cell_by_cell, *orders]]
        return min(counts), sum(counts)

    # Hill climbing, by adding or moving one blank. Its seed is fixed, so no suite gets bad luck.
    chance = random.Random(1)
    best, blanks = (0, 0), {0}
    for _ in range(MAX_CLIMBING_STEPS):
        dropped = {chance.choice(sorted(blanks))} if chance.random() < 0.7 else set()
        trial = blanks - dropped | {chance.randint(0, board.last)}
        if (found := depth(trial)) >= best:
            best, blanks = found, trial
        if best[0] >= ROUNDS_WANTED:
            break
    return blanks


def rounds(blanks: set[int], order: list[Unit]) -> int:
    """How often filling must go over the units, or 0 if it gets stuck."""
    left, count = set(blanks), 0
    while before := len(left):
        count += 1
        for unit in order:
            if len(own := left & unit) == 1:
                left -= own
        if len(left) == before:
            return 0
    return count


def box_of(size: int, given: tuple[int, int] | None) -> tuple[int, int]:
    side = math.isqrt(size)
    box = given if given and math.prod(given) == size else (side, side)
    if math.prod(box) != size or min(box) < 2:
        raise ToolError(f"size {size} is not 4, 9, 16, 25, ...; for rectangular boxes, pass --box")
    return box


def write_suite(args: argparse.Namespace) -> int:
    sizes = args.sizes or ([math.prod(args.box)] if args.box else [4, 9, 16])
    boards = [Board(*box_of(size, args.box), args.seed) for size in sizes]
    files = {
        f"{board.size:02}-{name}.txt": board.as_text(grid)
        for board in boards
        for name, grid in cases(board)
    }
    args.dir.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (args.dir / name).write_text(text)
    return 0


def size_list(text: str) -> list[int]:
    sizes = [whole_number(size.strip()) for size in text.split(",")]
    if max(sizes) > 100:
        raise argparse.ArgumentTypeError("grids are generated up to size 100")
    return sizes


def main() -> None:
    parser = new_parser(__doc__, "grade-suite --sizes 4,9 --seed 2026 tests")
    add = parser.add_argument
    add("dir", metavar="DIR", type=Path, help="made if need be; files of other names stay")
    add("--sizes", metavar="N,...", type=size_list, help="(default: 4,9,16, or that of --box)")
    add("--seed", metavar="N", type=int, default=1, help="decides the grids (default: 1)")
    launch(parser, write_suite)
