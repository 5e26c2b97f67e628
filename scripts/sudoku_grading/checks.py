"""Looks at how a native program works: its threads, data races, leaks and compiler warnings."""

import re
import shutil
import subprocess
import sys
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from sudoku_grading.build import Build, Builder
from sudoku_grading.command import warn
from sudoku_grading.files import SubmissionError, real, starts_with
from sudoku_grading.process import Limits
from sudoku_grading.reference import CLASSIC_SIZE, Test
from sudoku_grading.runner import Runner
from sudoku_grading.text import excerpt, sections
from sudoku_grading.trial import Outcome

THREAD_COUNTER = "count_threads.so"
# A sanitizer makes a program slower and larger by about this much.
SANITIZER_COST = 10
MOST_SAMPLES = 12
SANITIZER_FAILURE = re.compile(r"FATAL: \w+Sanitizer|Sanitizer(:DEADLY|: CHECK| has encountered)")
WARNING = re.compile(r"^\S.*?:\d+:(?:\d+:)? warning: .*", re.MULTILINE)


class Finding(NamedTuple):
    """What a check found wrong, in one line and in full. Both are empty if it found nothing."""

    reason: str = ""
    details: str = ""


@dataclass
class Sanitizer:
    group: str
    name: str
    # Every program that was built with it holds this.
    marker: bytes
    variables: dict[str, str]
    report: str
    problem: str


SANITIZERS = [
    Sanitizer(
        "races",
        "thread",
        b"__tsan_init",
        {"TSAN_OPTIONS": "report_thread_leaks=0:atexit_sleep_ms=100"},
        r"^WARNING: ThreadSanitizer: (?:data race|heap-use-after-free).*?(?:^SUMMARY[^\n]*|\Z)",
        "a data race",
    ),
    Sanitizer(
        "leaks",
        "leak",
        b"__lsan",
        {"LSAN_OPTIONS": "max_leaks=1"},
        r"ERROR: LeakSanitizer: detected memory leaks.*?(?:^SUMMARY[^\n]*|\Z)",
        "a memory leak",
    ),
]


def install_thread_counter(folder: Path) -> None:
    """Without a compiler, only the kernel's count of threads is left."""
    if sys.platform == "linux" and shutil.which("cc"):
        source, library = Path(__file__).with_name("count_threads.c"), folder / THREAD_COUNTER
        words = ["cc", "-shared", "-fPIC", str(source), "-o", str(library), "-ldl"]
        if subprocess.run(words, capture_output=True, check=False).returncode != 0:
            warn(f"cc could not build {source.name}, so joins of threads are not counted")


def sample_tests(outcomes: list[Outcome]) -> list[Test]:
    """A few tests that differ in size, blanks and clashes, since a sanitizer is slow. They are
    among those that the program has passed, or else has at least ended by itself."""
    passed, failed = (
        [own.test for own in outcomes if own.result == result and own.test.puzzles]
        for result in ("pass", "fail")
    )
    tests = passed or failed
    sizes = {own.size: own for own in tests}
    classic = [own for own in tests if own.size == CLASSIC_SIZE] or tests
    kinds = {(own.puzzles[0].blanks, own.puzzles[0].conflicts): own for own in classic}
    return list(dict.fromkeys([*sizes.values(), *kinds.values()]))[:MOST_SAMPLES]


def check_threads(build: Build, runner: Runner, tests: list[Test], support: Path) -> Finding | None:
    """None if the program is not a native one from the submission."""
    # OpenMP would otherwise start as many as this machine has cores, less one.
    variables = build.program.variables | {"OMP_NUM_THREADS": "4"}
    if (support / THREAD_COUNTER).exists():
        variables["PROGRAM_FOLDER"] = f"{runner.workspace}/"
        # LD_PRELOAD cannot hold a path with a space.
        variables |= {"LD_LIBRARY_PATH": str(support), "LD_PRELOAD": THREAD_COUNTER}
    readable = [*build.program.readable, support]
    program = replace(build.program, readable=readable, variables=variables, counts_threads=True)

    is_native, most = is_elf(build), 0
    for test in tests:
        run = runner.run(program, test)
        started, released = map(run.thread_events.count, "SR")
        if "N" in run.thread_events:
            is_native = True
        elif run.threads_started is None or not is_native:
            return None
        else:
            # A static program loads no counter, and the kernel does not see joins.
            started = released = run.threads_started
        if released < started and not run.failure:
            left = "none is" if released == 0 else f"only {released} are"
            return Finding(f"{started} are started on {test.name}, and {left} joined or detached")
        most = max(most, started)
    if not is_native:
        return None
    if not tests:
        return Finding("not counted, since the program never ended by itself")
    return Finding() if most >= 2 else Finding(f"{('none', 'only one')[most]} is started")


def is_elf(build: Build) -> bool:
    file = build.file and real(build.file)
    try:
        is_own = file and file.is_relative_to(build.folder) and file.is_file()
        return bool(file and is_own and starts_with(file, b"\x7fELF"))
    except OSError:
        return False


def sanitize(
    sanitizer: Sanitizer, builder: Builder, runner: Runner, tests: list[Test]
) -> tuple[Finding | None, list[str] | None]:
    """What the sanitizer found, and the compiler's warnings. Either is None if it is not known."""
    flags = f"-g -O0 -Wall -Wextra -fdiagnostics-color=never -fsanitize={sanitizer.name}"
    try:
        build = builder.by_itself(sanitizer.group, flags, sanitizer.marker)
    except SubmissionError:
        return None, None
    if build.file is None:
        return None, None
    warnings = list(dict.fromkeys(WARNING.findall(build.log)))
    # OpenMP's own library is not instrumented, so every program would seem to race.
    if sanitizer.name == "thread" and b"GOMP_parallel" in build.file.read_bytes():
        return None, warnings

    runner = replace(runner, limits=Limits(*(SANITIZER_COST * own for own in runner.limits)))
    program, finding = replace(build.program, variables=sanitizer.variables), None
    for test in tests:
        run = runner.run(program, test)
        if report := re.search(sanitizer.report, run.stderr, re.MULTILINE | re.DOTALL):
            text = excerpt(report[0].replace(f"{build.folder}/", ""), 50, 1)
            reason = f"{sanitizer.problem} on {test.name}"
            return Finding(reason, sections({"The sanitizer's first report": text})), warnings
        if run.failure and run.failure.result == "timeout":
            break
        if not run.failure and not SANITIZER_FAILURE.search(run.stderr):
            finding = Finding()
    return finding, warnings
