"""Finds and runs the five tools."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

SCRIPTS = Path(__file__).resolve().parents[1]
# The checkout, for the scripts that are never installed.
ROOT = SCRIPTS.parent
TOOLS = ["check", "convert", "fill", "gen", "solve"]

Record = dict[str, Any]


class ToolError(SystemExit):
    """A tool is missing or has failed. Unless it is caught, the script ends with its message."""


def tool(name: str) -> str:
    folders = [str(SCRIPTS), str(ROOT / "target" / "release"), *os.get_exec_path()]
    found = shutil.which(f"sudoku-{name}", path=os.pathsep.join(folders))
    if found is None:
        raise ToolError(f"sudoku-{name} is not built; run cargo build --release")
    return found


def run(
    name: str, *args: object, text: str = "", statuses: tuple[int, ...] = (0, 1, 3)
) -> subprocess.CompletedProcess[str]:
    """Runs a tool on `text`. A negative result or a limit is an answer; bad input is fatal."""
    done = subprocess.run(
        [tool(name), *map(str, args)],
        input=text,
        capture_output=True,
        encoding="utf-8",
        errors="surrogateescape",
        check=False,
    )
    if done.returncode not in statuses:
        raise ToolError(done.stderr.strip() or f"sudoku-{name} ended with {done.returncode}")
    return done


def check(*args: object, text: str = "", shows_warnings: bool = False) -> list[Record]:
    """The JSON rows of `sudoku-check`. Bad input is a row too, so that is no failure."""
    done = run("check", *args, text=text, statuses=(0, 1, 2, 3))
    rows = [json.loads(line) for line in done.stdout.split("\n") if line]
    if not rows or (done.returncode == 2 and all(row["status"] != "error" for row in rows)):
        raise ToolError(done.stderr.strip() or "sudoku-check wrote nothing")
    if shows_warnings and done.returncode != 2:
        sys.stderr.write(done.stderr)
    return rows


def generate(count: int, *flags: object, seed: int = 1) -> str:
    """Puzzles in `line` format, without labels."""
    lines = run("gen", "-n", count, "--seed", seed, "--to", "line", *flags).stdout.splitlines()
    return "".join(line.split("\t")[0] + "\n" for line in lines)
