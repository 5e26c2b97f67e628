"""Makes test files. Each is named for what it tests, and catches one kind of wrong program."""

import json
import math
import random
from collections.abc import Iterator
from itertools import chain, permutations
from pathlib import Path
from statistics import fmean

from sudoku_grading.command import Box, box_flags
from sudoku_grading.reference import CLASSIC_SIZE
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

    def generate(self, count: int, *flags: str) -> list[Grid]:
        common = [*box_flags(self.box), f"--seed={self.seed}", "--to=json"]
        lines = run("gen", "-n", count, *common, *flags, statuses=(0,)).stdout.splitlines()
        # A board with rectangular boxes comes as an object, with its `@box` word.
        boards = (own["puzzle"] if isinstance(own, dict) else own for own in map(json.loads, lines))
        return [list(chain.from_iterable(rows)) for rows in boards]

    def broken_units(self, grid: Grid) -> list[tuple[int, Unit]]:
        """Each unit that repeats a value, with its place among those of its kind."""
        units = chain.from_iterable(map(enumerate, self.kinds))
        return [(at, unit) for at, unit in units if len({grid[cell] for cell in unit}) < self.size]


def without(grid: Grid, blanks: set[int]) -> Grid:
    return [0 if cell in blanks else value for cell, value in enumerate(grid)]


def verifier_cases(board: Board) -> Iterator[tuple[str, Grid]]:
    size, last = board.size, board.last
    places = {"first": 0, "middle": size // 2, "last": size - 1}
    # Each case has a grid of its own.
    solutions = iter(board.generate(11, "--full"))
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
    grid = next(solutions)
    grid[last] = grid[last - 1]
    yield "incomplete-clash", without(grid, {0, 1, size, size + 1})


def solver_cases(board: Board) -> Iterator[tuple[str, Grid]]:
    """Only a 9×9 gets hard puzzles. On a larger board, plain backtracking would take too long."""
    levels = ["easy", "medium", "hard", "expert"] if board.size == CLASSIC_SIZE else ["trivial"]
    for level in levels:
        for number, puzzle in enumerate(board.generate(3, f"--difficulty={level}"), 1):
            yield f"solve-{level}-{number}", puzzle
    if board.size <= CLASSIC_SIZE:
        yield "unsolvable", with_wrong_entry(board)


def with_wrong_entry(board: Board) -> Grid:
    """A puzzle with one more given, which clashes with no other, but is not in its solution."""
    units = list(chain(*board.kinds))
    for puzzle in board.generate(20, "--difficulty=any"):
        rows = [puzzle[at : at + board.size] for at in range(0, len(puzzle), board.size)]
        solved = run("solve", *box_flags(board.box), "--to=line", text=json.dumps(rows)).stdout
        for cell, right in enumerate(map(int, solved.split()[-1])):
            seen = {puzzle[peer] for unit in units if cell in unit for peer in unit}
            wrong = set(range(1, board.size + 1)) - seen - {right}
            if puzzle[cell] == 0 and wrong:
                return [*puzzle[:cell], min(wrong), *puzzle[cell + 1 :]]
    raise ToolError("no puzzle could be made unsolvable; try another --seed")


def latin_square(size: int, seed: int) -> Grid:
    """Its rows and columns are sound, so only its size is wrong."""
    values = random.Random(seed).sample(range(1, size + 1), size)
    return [values[(row + column) % size] for row in range(size) for column in range(size)]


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


def box_of(size: int, given: Box | None) -> Box:
    side = math.isqrt(size)
    box = given if given and math.prod(given) == size else (side, side)
    if math.prod(box) != size or min(box) < 2:
        raise ToolError(f"size {size} is not 4, 9, 16, 25, ...; for rectangular boxes, pass --box")
    return box


def write_suite(
    folder: Path, seed: int, box: Box | None, *, is_solver: bool, sizes: list[int] | None = None
) -> None:
    sizes = sizes or ([math.prod(box)] if box else [4, 9, 16])
    boards = [Board(*box_of(size, box), seed) for size in sizes]
    cases = solver_cases if is_solver else verifier_cases
    named = [case for board in boards for case in cases(board)]
    if not is_solver:
        # A program that knows rectangular boxes may take any size that is not a prime.
        named += [("no-square", latin_square(size, seed)) for size in (5, 7 if box else 6)]
    folder.mkdir(parents=True, exist_ok=True)
    for name, grid in named:
        size = math.isqrt(len(grid))
        rows = (" ".join(map(str, grid[at : at + size])) for at in range(0, len(grid), size))
        (folder / f"{size:02}-{name}.txt").write_text("\n".join([str(size), *rows, ""]))
