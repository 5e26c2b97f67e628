"""Races of generating. Each command takes the number of puzzles in place of `{n}`."""

from functools import partial

from sudoku_bench.contenders import Peers, Program, installed
from sudoku_bench.timing import Contender, Job
from sudoku_grading.tools import run

OUR_FLAGS = "-n {n} --seed 1 --to line"
QQWING_LEVELS = {"any": "any", "medium": "intermediate"}
SOLO_PARAMETERS = {"killer": "3x3k", "jigsaw": "9j"}
VARIANTS = [
    *SOLO_PARAMETERS,
    *("thermo", "arrow", "kropki", "xv", "whisper", "renban", "region-sum", "sandwich"),
    *("little-killer", "thermo,kropki", "killer,arrow"),
]


def generators(programs: list[Program]) -> list[Contender]:
    def are_unique(count: int, output: str) -> bool:
        return run("solve", "--count", "--limit=2", text=output).stdout == "1\n" * count

    def jobs_for(program: Program, count: int) -> list[Job]:
        command = [word.replace("{n}", str(count)) for word in program.command]
        return [Job(command, "", count, partial(are_unique, count))]

    return [Contender(program.name, partial(jobs_for, program)) for program in programs]


def ordinary(peers: Peers, difficulty: str) -> list[Contender]:
    programs = peers.both_versions("gen", f"{OUR_FLAGS} --difficulty {difficulty}")
    if difficulty == "any":
        programs += peers.generate
    if level := QQWING_LEVELS.get(difficulty):
        programs += installed(f"qqwing --generate {{n}} --one-line --difficulty {level}")
    return generators(programs)


def variant(peers: Peers, name: str) -> list[Contender]:
    """Debian keeps Solo in a folder that is not on every user's path."""
    programs = peers.versions_that_take("gen", f"{OUR_FLAGS} --difficulty any --variant {name}")
    if name in SOLO_PARAMETERS:
        flags = f"--generate {{n}} {SOLO_PARAMETERS[name]}"
        programs += installed(f"sgt-solo {flags}") or installed(f"/usr/games/sgt-solo {flags}")
    return generators(programs)
