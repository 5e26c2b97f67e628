"""Write a set of test files for the verifier assignment into DIR.

Each is named for what it tests, and is made to catch one kind of wrong program.
"""

import argparse
from pathlib import Path

from sudoku_grading.command import launch, new_parser, whole_number
from sudoku_grading.suite import write_suite


def write(args: argparse.Namespace) -> int:
    write_suite(args.dir, args.seed, args.box, is_solver=args.solver, sizes=args.sizes)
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
    add("--solver", action="store_true", help="puzzles for a solver, not a verifier")
    launch(parser, write)
