"""Runs one program on one test at a time, so that nothing lasts from one run to the next."""

from dataclasses import dataclass, field
from pathlib import Path

from sudoku_grading.files import SubmissionError, copy_tree, fresh_folder
from sudoku_grading.process import Failure, Limits, Run, run_command
from sudoku_grading.reference import Test
from sudoku_grading.sandbox import Command, Sandbox


@dataclass
class Program:
    words: list[str]
    # The folder where it was built, and whatever else only it may read.
    readable: list[Path]
    variables: dict[str, str] = field(default_factory=dict)
    # A shell command starts in a copy of this folder. Any other starts beside the test.
    shell_folder: Path | None = None
    counts_threads: bool = False


@dataclass
class Runner:
    sandbox: Sandbox
    limits: Limits
    workspace: Path

    def run(self, program: Program, test: Test) -> Run:
        with fresh_folder(self.workspace / "run") as scratch:
            folder, home = scratch / "test", scratch / "home"
            folder.mkdir()
            home.mkdir()
            puzzle = folder / "puzzle.txt"
            puzzle.write_bytes(test.content)
            # A program that was built with AddressSanitizer would lose its output at a leak.
            variables = {"ASAN_OPTIONS": "detect_leaks=0:verify_asan_link_order=0"}
            command = Command(
                [*program.words, str(puzzle)],
                folder,
                [folder, home],
                home,
                program.readable,
                variables | program.variables,
                counts_threads=program.counts_threads,
            )
            if program.shell_folder:
                command.folder, command.is_shell = scratch / "submission", True
                command.writable.append(command.folder)
                try:
                    copy_tree(program.shell_folder, command.folder)
                except SubmissionError as error:
                    return Run(failure=Failure("crash", str(error)))
            return run_command(command, self.limits, self.sandbox)


def in_shell(script: str) -> list[str]:
    """Arguments and variables reach `script` as data, never as code."""
    return ["/bin/sh", "-c", script, "sh"]
