"""Builds a submission in the sandbox, by the teacher's command or by one that it finds."""

import os
import shlex
import shutil
import stat
from dataclasses import dataclass
from pathlib import Path

from sudoku_grading.files import (
    SubmissionError,
    copy_tree,
    entries,
    fresh_folder,
    starts_with,
    walk,
)
from sudoku_grading.process import Limits, Run, run_command
from sudoku_grading.runner import Program, in_shell
from sudoku_grading.sandbox import Command, Sandbox
from sudoku_grading.sources import build_commands, is_binary, likelihood, project_files
from sudoku_grading.text import excerpt
from sudoku_grading.view import search_path

COMPILERS = ("cc", "gcc", "clang", "c++", "g++", "clang++")
# Every file that was handed in gets this time, so whatever is newer was built.
HANDED_IN = 946_684_800


def install_compilers(folder: Path) -> None:
    for name in COMPILERS:
        shutil.copy(Path(__file__).with_name("compiler.sh"), folder / name)
        (folder / name).chmod(0o755)


@dataclass
class Build:
    program: Program
    # The executable, if it is known, and the folder that holds it.
    file: Path | None
    folder: Path
    log: str = ""


@dataclass
class Builder:
    sandbox: Sandbox
    limits: Limits
    # The submission as it was handed in. Each build gets a copy beside it.
    source: Path
    # Where `install_compilers` has put them.
    compilers: Path

    def by_commands(self, build: str | None, run: str | None) -> Build:
        folder = self.copy("submission", keeps_binaries=True)
        lone = lone_file(folder)
        # A compiler would take such a name for a flag.
        variables = {"SUBMISSION": f"./{lone}" if lone[:1] in ("-", "+", "@") else lone}
        if build:
            require_success(self.run(in_shell(build), folder, variables))
        if run is None:
            file = next(iter(products(folder)), folder / lone if lone else None)
            if file is None:
                raise SubmissionError("the build made no program; name it with --run")
            run = shlex.quote(f"./{file.relative_to(folder)}")
        else:
            name = run.replace("$SUBMISSION", lone).split()[:1]
            file = folder / name[0].strip("'\"") if name else None
        program = Program(in_shell(f'{run.strip()} "$@"'), [folder], variables, folder)
        return Build(program, file, folder)

    def by_itself(self, name: str = "submission", flags: str = "", marker: bytes = b"") -> Build:
        """The compiler gets `flags`. A program must hold `marker`, to show that it got them."""
        folder = self.copy(name, keeps_binaries=False)
        path = os.pathsep.join([str(self.compilers), *search_path()])
        failures = []
        for words in list(build_commands(folder)):
            run = self.run(words, folder, {"PATH": path, "ADDED_FLAGS": flags})
            if run.failure or (run.status != 0 and words[0] == "make"):
                require_success(run)
            if run.status != 0:
                failures.append(run)
                continue
            for file in products(folder):
                if marker in file.read_bytes():
                    log = run.stdout + run.stderr
                    return Build(Program([str(file)], [folder]), file, folder, log)
        if failures:
            require_success(failures[0])
        match project_files(folder):
            case [script] if starts_with(folder / script, b"#!"):
                (folder / script).chmod(0o755)
                return Build(Program([str(folder / script)], [folder]), None, folder)
        raise SubmissionError("no C or C++ source, and no Makefile that makes a program")

    def copy(self, name: str, *, keeps_binaries: bool) -> Path:
        folder = self.source.with_name(name)
        copy_tree(self.source, folder)
        for path in [path for path, status in walk(folder) if stat.S_ISREG(status.st_mode)]:
            if not is_binary(path):
                os.utime(path, (HANDED_IN, HANDED_IN))
            elif keeps_binaries:
                # It is older than the sources, so `make` builds it again.
                os.utime(path, (0, 1))
            else:
                path.unlink()
        return folder

    def run(self, words: list[str], folder: Path, variables: dict[str, str]) -> Run:
        with fresh_folder(self.source.with_name("home")) as home:
            command = Command(words, folder, [folder, home], home, [self.compilers], variables)
            return run_command(command, self.limits, self.sandbox)


def lone_file(folder: Path) -> str:
    match entries(folder):
        case [lone] if stat.S_ISREG(lone.lstat().st_mode):
            return lone.name
    return ""


def products(folder: Path) -> list[Path]:
    """The executables that a build has made: native ones first, and then the likeliest."""

    def is_product(path: Path) -> bool:
        is_library = {".so", ".dylib", ".o"}.intersection(path.suffixes)
        is_new = path.stat().st_mtime > HANDED_IN
        return is_new and not is_library and os.access(path, os.R_OK | os.X_OK)

    files = (folder / path for path in sorted(project_files(folder), key=likelihood))
    return sorted(filter(is_product, files), key=lambda path: not is_binary(path))


def require_success(run: Run) -> None:
    if run.failure or run.status != 0:
        log = excerpt(run.stdout + run.stderr, 30, 10)
        # The first error is the cause, and those after it may only follow from it.
        lines = log.split("\n")
        causes = [line for line in lines if "error:" in line.lower() or "undefined ref" in line]
        causes += [line for line in lines if "error" in line.lower()]
        cause = next(iter(causes), lines[-1])
        reason = run.failure.reason if run.failure else f"status {run.status}"
        raise SubmissionError(f"the build failed ({reason}): {cause}".removesuffix(": "), log)
