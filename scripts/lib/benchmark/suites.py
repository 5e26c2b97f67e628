"""What the benchmark times: for each task, the tools beside whichever peers there are."""

import json
import math
import re
import shlex
import shutil
import tempfile
from collections.abc import Callable
from functools import partial

from lib.benchmark.timing import Contender, Job
from lib.tools import generate, run, tool

Judge = Callable[[str, str], bool]
PUZZLE = re.compile(r"[0-9.]{81}")
QQWING_GRADES = {
    "Simple": ("trivial", "easy"),
    "Easy": ("trivial", "easy"),
    "Intermediate": ("medium",),
    "Expert": ("hard", "expert"),
}


def installed(command: str) -> list[str]:
    return [command] if shutil.which(command.split()[0]) else []


def name_of(command: str) -> str:
    return shlex.split(command)[0].rpartition("/")[2]


def on_puzzles(command: str, puzzles: list[str], judge: Judge) -> Contender:
    """A filter. A fast one gets the puzzles several times over, and a slow one an even sample."""

    def jobs_for(wanted: int) -> list[Job]:
        chosen = puzzles[:: max(1, len(puzzles) // wanted)] * math.ceil(wanted / len(puzzles))
        text = "".join(puzzle + "\n" for puzzle in chosen)
        return [Job(shlex.split(command), text, len(chosen), partial(judge, text))]

    return Contender(name_of(command), jobs_for)


def ours(name: str, flags: str = "") -> str:
    return f"{shlex.quote(tool(name))} {flags}"


def solves(puzzles: str, solutions: str) -> bool:
    with tempfile.NamedTemporaryFile("w") as file:
        file.write(puzzles)
        file.flush()
        return run("check", "-q", "--against", file.name, text=solutions).returncode == 0


def solving(puzzles: list[str], peers: list[str]) -> list[Contender]:
    commands = [ours("solve", "-j1"), *peers, *installed("qqwing --solve --one-line")]
    return [on_puzzles(command, puzzles, solves) for command in commands]


def counting(puzzles: list[str], peers: list[str]) -> list[Contender]:
    """Proves each puzzle unique. Dancing links, which is not timed, gives the right answers."""
    reference = run("solve", "--algorithm=dlx", "--count", "--limit=2", text="\n".join(puzzles))
    unique = [p for p, n in zip(puzzles, reference.stdout.split(), strict=True) if n == "1"]

    def says_unique(text: str, output: str) -> bool:
        return len(re.findall(r"(?m)^1$|is unique", output)) == text.count("\n")

    qqwing = installed("qqwing --solve --count-solutions --nosolution")
    commands = [ours("solve", "-j1 --count --limit 2"), *peers, *qqwing]
    return [on_puzzles(command, unique, says_unique) for command in commands] if unique else []


def large(boards: list[str]) -> list[Contender]:
    """Boards as JSON lines. Both contenders get them all; encoding is not timed."""
    text = "".join(board + "\n" for board in boards)
    job = Job([tool("solve"), "-j1"], text, len(boards), partial(solves, text))
    contenders = [Contender("ours", lambda _: [job])]
    if installed("cadical"):
        jobs = [sat_job(board) for board in boards]
        contenders.append(Contender("cadical", lambda _: jobs))
    return contenders


def sat_job(board: str) -> Job:
    cnf = run("convert", "--to", "cnf", text=board).stdout

    def is_right(output: str) -> bool:
        model = {word for line in output.splitlines() if line[:1] == "v" for word in line.split()}
        rows = json.loads(board)
        for variable, row, column, value in re.findall(r"(?m)^c (\d+) (\d+) (\d+) (\d+)$", cnf):
            if variable in model:
                rows[int(row) - 1][int(column) - 1] = int(value)
        return solves(board, json.dumps(rows))

    return Job(["cadical", "-q"], cnf, 1, is_right)


def generating(difficulty: str, peers: list[str]) -> list[Contender]:
    """Each command takes the number of puzzles in place of `{n}`."""

    def are_unique(count: int, output: str) -> bool:
        puzzles = PUZZLE.findall(output)
        solved = run("solve", "--unique", text="\n".join(puzzles))
        return len(puzzles) == count and solved.returncode == 0

    def jobs_for(command: str, count: int) -> list[Job]:
        words = [word.replace("{n}", str(count)) for word in shlex.split(command)]
        return [Job(words, "", count, partial(are_unique, count))]

    level = {"medium": "intermediate"}.get(difficulty, difficulty)
    qqwing = installed(f"qqwing --generate {{n}} --one-line --difficulty {level}")
    own = ours("gen", f"-j1 -n {{n}} --seed 1 --to line --difficulty {difficulty}")
    return [Contender(name_of(each), partial(jobs_for, each)) for each in [own, *peers, *qqwing]]


def grading() -> list[Contender]:
    """The tools must repeat their grades, and qqwing's must agree with 95% of them."""
    puzzles = generate(1000, "--difficulty", "any").split()
    lines = run("fill", "--grade", text="\n".join(puzzles)).stdout.splitlines()
    grades = {puzzle: line.split()[0] for puzzle, line in zip(puzzles, lines, strict=True)}

    def repeats(text: str, output: str) -> bool:
        return [line.split()[0] for line in output.splitlines()] == [*map(grades.get, text.split())]

    def agrees(text: str, output: str) -> bool:
        pairs = list(zip(text.split(), re.findall(r"Difficulty: (\w+)", output), strict=True))
        same = sum(grades[puzzle] in QQWING_GRADES[grade] for puzzle, grade in pairs)
        return same >= 0.95 * len(pairs)

    peers = installed("qqwing --solve --stats --nosolution")
    own = on_puzzles(ours("fill", "-j1 --grade"), puzzles, repeats)
    return [own, *(on_puzzles(peer, puzzles, agrees) for peer in peers)]


def checking() -> list[Contender]:
    """The peer does no more than read the same bytes once."""
    grids = generate(10_000, "--full").split()

    def all_valid(text: str, output: str) -> bool:
        return output == "Complete puzzle? true\nValid puzzle? true\n" * text.count("\n")

    def is_digest(_: str, output: str) -> bool:
        return re.match(r"[0-9a-f]{32}\b", output) is not None

    peers = [on_puzzles(peer, grids, is_digest) for peer in installed("md5sum")]
    return [on_puzzles(ours("check"), grids, all_valid), *peers]
