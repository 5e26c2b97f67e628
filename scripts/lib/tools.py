"""Finds and runs the five tools, for the scripts that stay in the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def tool(name: str) -> str:
    folders = [str(ROOT / "scripts"), str(ROOT / "target" / "release"), *os.get_exec_path()]
    found = shutil.which(f"sudoku-{name}", path=os.pathsep.join(folders))
    return found or sys.exit(f"sudoku-{name} is not built; run cargo build --release")


def run(name: str, *args: object, text: str = "") -> subprocess.CompletedProcess[str]:
    """Runs a tool on `text`. A negative result or a limit is an answer; bad input is fatal."""
    command = [tool(name), *map(str, args)]
    done = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
    if done.returncode not in (0, 1, 3):
        sys.exit(done.stderr.strip())
    return done


def generate(count: int, *flags: object, seed: int = 1) -> str:
    """Puzzles in `line` format, without labels."""
    lines = run("gen", "-n", count, "--seed", seed, "--to", "line", *flags).stdout.splitlines()
    return "".join(line.split("\t")[0] + "\n" for line in lines)
