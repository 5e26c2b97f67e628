"""Runs the commands as a user would: installed beside the tools, in a folder of their own."""

import csv
import os
import shutil
import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
# The tools that `cargo test` builds, unless another folder is named.
BUILT = Path(
    os.environ.get("SUDOKU_TOOLS", ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "debug")
)
TOOLS = [f"sudoku-{name}" for name in ("check", "convert", "fill", "gen", "solve")]

VALID, INVALID = "1234341223414123\n", "1234234134124123\n"
STUCK, UNSOLVABLE = ".2.....2.34.4...\n", "123....4........\n"
# A right verifier, and one that always says "valid".
RIGHT_SCRIPT = '#!/bin/sh\nsudoku "$1"\n'
SAYS_VALID = 'echo "Complete puzzle? true"; echo "Valid puzzle? true"'


def verifier(variety="RIGHT"):
    return f"#define VARIETY {variety}\n{(HERE / 'verifier.c').read_text()}"


def as_grid(line):
    rows = (" ".join(line[at : at + 4].replace(".", "0")) for at in range(0, 16, 4))
    return "\n".join(["4", *rows, ""])


class Folder:
    def __init__(self, path):
        self.path = path
        self.variables = {"PATH": f"{path / 'bin'}:{os.environ['PATH']}", "LC_ALL": "C.UTF-8"}
        (path / "bin").mkdir(parents=True)
        for tool in TOOLS:
            (path / "bin" / tool).symlink_to((BUILT / tool).resolve(strict=True))
        for script in [HERE.parent / "sudoku", *HERE.parent.glob("grade-*")]:
            shutil.copy(script, path / "bin")
        shutil.copytree(HERE.parent / "sudoku_grading", path / "bin" / "sudoku_grading")

    def __truediv__(self, name):
        return self.path / name

    def write(self, files):
        """A file that starts with #! is made executable."""
        for name, content in files.items():
            path = self / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
            if path.read_bytes().startswith(b"#!"):
                path.chmod(0o755)

    def write_two_tests(self):
        self.write({"tests/valid": as_grid(VALID), "tests/invalid": as_grid(INVALID)})

    def start(self, *words, **options):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
        environment = os.environ | self.variables
        return subprocess.Popen(words, cwd=self.path, env=environment, encoding="utf-8", **pipes)

    def run(self, *words):
        process = self.start(*words)
        stdout, stderr = process.communicate()
        return subprocess.CompletedProcess(words, process.returncode, stdout, stderr)

    def shell(self, script):
        """What the script writes to stdout and stderr together."""
        return self.run("bash", "-c", f"exec 2>&1\n{script}").stdout

    def rows(self, *words, statuses=(0,)):
        """The rows of a command's CSV, by their first column."""
        done = self.run(*words)
        assert done.returncode in statuses, done.stderr
        return {next(iter(row.values())): row for row in csv.DictReader(done.stdout.splitlines())}


def column(rows, name):
    return {key: row[name] for key, row in rows.items()}


def processes_with(word):
    """The command lines on this machine that hold a word."""
    listing = subprocess.run(["ps", "-A", "-ww", "-o", "args"], capture_output=True, check=True)
    return [line for line in listing.stdout.splitlines() if word.encode() in line]
