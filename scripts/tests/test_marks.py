"""Points, threads, sanitizers and reports of `grade-class`."""

import json
import os
import pty
import shutil
from xml.etree import ElementTree

import pytest

from support import RIGHT_SCRIPT, SAYS_VALID, STUCK, as_grid, column, verifier

# Right for the two tests, whose second rows start with 3 and 2. It takes headers and statements.
TWO_TEST_VERIFIER = """#include <stdio.h>
%s
int main(int count, char **words) {
    FILE *file = fopen(words[count - 1], "r");
    int value = 0;
    for (int at = 0; at < 6 && fscanf(file, "%%d", &value) == 1; at++) {}
    %s
    printf("Complete puzzle? true\\nValid puzzle? %%s\\n", value == 3 ? "true" : "false");
}
"""
STD_THREAD = TWO_TEST_VERIFIER % (
    "#include <thread>",
    "std::thread a([] {}), b([] {}); a.join(); b.join();",
)
C11_THREADS = TWO_TEST_VERIFIER % (
    "#include <threads.h>\nstatic int work(void *none) { return none != 0; }",
    "thrd_t a, b; thrd_create(&a, work, 0); thrd_create(&b, work, 0); thrd_join(a, 0); "
    "thrd_detach(b);",
)
OPENMP = TWO_TEST_VERIFIER % ("", '_Pragma("omp parallel") fflush(stdout);')
GUESSER = """#include <pthread.h>
#include <stdio.h>
#include <sys/random.h>
static void *work(void *none) { return none; }
int main(void) {
    pthread_t threads[2];
    unsigned char coin;
    for (int at = 0; at < 2; at++) pthread_create(&threads[at], 0, work, 0);
    for (int at = 0; at < 2; at++) pthread_join(threads[at], 0);
    getrandom(&coin, 1, 0);
    %s
}"""


@pytest.fixture(autouse=True)
def tests(folder):
    folder.write_two_tests()


def grade(folder, *flags):
    return folder.rows("grade-class", "--details=notes", *flags, "class", "tests")


def test_threads_must_be_started_and_then_joined_or_detached(folder, sandbox):
    wrong = {
        "NO_THREADS": "threads: none is started",
        "ONE_THREAD": "threads: only one is started",
        "NEVER_JOINS": "threads: 12 are started on valid, and none is joined or detached",
        "JOINS_MOST": "threads: 12 are started on valid, and only 11 are joined or detached",
    }
    right = ["RIGHT", "DETACHES", "STARTS_DETACHED", "DETACHES_LATE"]
    folder.write({f"class/{name}/sudoku.c": verifier(name) for name in [*right, *wrong]})
    folder.write({"class/std/main.cpp": STD_THREAD, "class/c11/main.c": C11_THREADS})
    folder.write({"class/omp/main.c": OPENMP, "class/omp/Makefile": "CFLAGS = -fopenmp\nmain:\n"})
    folder.write({"class/script": RIGHT_SCRIPT})
    rows = grade(folder, "--sandbox", sandbox)
    right += ["std", "c11", "omp"]
    assert column(rows, "message") == dict.fromkeys([*right, "script"], "") | wrong
    points = dict.fromkeys(right, "5") | dict.fromkeys(wrong, "0") | {"script": ""}
    assert column(rows, "threads") == points


def test_the_threads_of_a_static_program_are_counted_too(folder, sandbox):
    folder.write({f"class/{name}.c": verifier(name) for name in ("RIGHT", "NO_THREADS")})
    rows = grade(folder, "--sandbox", sandbox, "--build=cc -static -pthread ./*.c", "--run=./a.out")
    assert column(rows, "threads") == {"RIGHT.c": "5", "NO_THREADS.c": "0"}
    assert set(column(rows, "races").values()) == {""}


def test_races_leaks_and_warnings_are_shown_and_cost_only_their_points(folder, sandbox):
    folder.write({f"class/{name}/sudoku.c": verifier(name) for name in ("RIGHT", "RACES", "LEAKS")})
    # Its own flags would fail on the warning, and clash with the sanitizers.
    makefile = "sudoku: sudoku.c\n\tgcc -Wall -Werror -static -O2 -o $@ $<\n"
    careless = verifier("RACES") + "static int unused;\n"
    folder.write({"class/make/Makefile": makefile, "class/make/sudoku.c": careless})
    # This one gets round the stand-ins for the compilers.
    makefile = f"sudoku: sudoku.c\n\t{shutil.which('cc')} -pthread -o $@ $<\n"
    folder.write({"class/path/Makefile": makefile, "class/path/sudoku.c": careless})
    rows = grade(folder, "--sandbox", sandbox)
    found = {name: [row["races"], row["leaks"], row["warnings"]] for name, row in rows.items()}
    assert found == {
        "RIGHT": ["no", "no", "0"],
        "RACES": ["yes", "no", "0"],
        "LEAKS": ["no", "yes", "0"],
        "make": ["yes", "no", "1"],
        "path": ["yes", "no", "1"],
    }
    assert set(column(rows, "result").values()) == {"pass"}

    rows = grade(folder, "--sandbox", sandbox, "--points=races=6,leaks=4")
    assert column(rows, "score") == {"RIGHT": "100", "LEAKS": "80"} | dict.fromkeys(
        ["RACES", "make", "path"], "70"
    )
    assert "ThreadSanitizer: data race" in (folder / "notes/RACES.txt").read_text()
    assert "in check_unit" in (folder / "notes/LEAKS.txt").read_text()


def test_a_program_that_ignores_its_input_earns_nothing(folder):
    bodies = {
        "valid": 'puts("Complete puzzle? true\\nValid puzzle? true");',
        "invalid": 'puts("Complete puzzle? true\\nValid puzzle? false");',
        "incomplete": 'puts("Complete puzzle? false");',
        "error": 'puts("The size is no square.");',
    }
    folder.write({f"class/{name}.c": GUESSER % body for name, body in bodies.items()})
    folder.write({"tests/stuck": as_grid(STUCK), "tests/two": "2\n1 2\n2 1\n"})
    rows = grade(folder, "--points=races=1,leaks=1")
    assert set(column(rows, "passed").values()) == {"1"}
    assert set(column(rows, "score").values()) == {"0"}
    assert "unless the opposite one is right" in (folder / "notes/valid.c.txt").read_text()


def test_verdicts_that_are_only_right_by_luck_earn_nothing(folder):
    # It is right in the first round but for one test, and from then on always says "valid".
    lucky = f"""#!/bin/sh
        echo >> '{folder / "runs"}'
        if [ $(wc -l < '{folder / "runs"}') -le 5 ]; then sudoku "$1"; else {SAYS_VALID}; fi"""
    folder.write({"class/lucky": lucky, "tests/stuck": as_grid(STUCK)})
    folder.write({"tests/two": "2\n1 2\n2 1\n"})
    folder.shell("cp tests/valid tests/valid-2; cp tests/invalid tests/invalid-2")
    assert grade(folder, "--sandbox=none", "--repeat=1")["lucky"]["score"] == "0"
    assert "as guesses do" in (folder / "notes/lucky.txt").read_text()


def test_the_worst_repeat_counts(folder):
    seen = folder / "seen"
    script = f"""#!/bin/sh
        cksum < "$1" >> '{seen}'
        [ "$(grep -c "$(cksum < "$1")" '{seen}')" = 2 ] || sudoku "$1" """
    folder.write({"class/flaky": script, "class/steady": RIGHT_SCRIPT})
    rows = grade(folder, "--sandbox=none")
    assert column(rows, "flaky") == {"flaky": "yes", "steady": "no"}
    assert column(rows, "passed") == {"flaky": "0", "steady": "2"}


def test_a_fault_that_all_share_is_pointed_out(folder):
    folder.write({f"class/{name}.c": "#include <absent.h>\n" for name in ("ada", "bo")})
    stderr = folder.run("grade-class", "class", "tests").stderr
    assert "every submission fails in the same way" in stderr
    assert "absent.h" in stderr
    folder.write({"class/cy": RIGHT_SCRIPT})
    assert folder.run("grade-class", "class", "tests").stderr == ""


def test_gradescope_always_gets_a_report(folder):
    def report(*words):
        return json.loads(folder.run("grade-class", "--report=gradescope", *words).stdout)

    assert report("absent", "tests")["score"] == 0
    folder.write({"class/ada.c": "int main("})
    broken = report("class", "tests")
    assert (broken["score"], "error" in broken["output"]) == (0, True)
    folder.write({"class/ada.c": verifier("NO_THREADS")})
    tests = report("class", "tests")["tests"]
    assert {test["name"]: test["score"] for test in tests} == {"sizes": 5, "threads": 0}


def test_junit_has_a_suite_for_each_student(folder):
    folder.write({"class/<ada>.c": verifier("NO_THREADS"), "class/bo": RIGHT_SCRIPT})
    done = folder.run("grade-class", "--report=junit", "class", "tests")
    suites = ElementTree.fromstring(done.stdout)
    found = [tuple(map(suite.get, ["name", "tests", "failures"])) for suite in suites]
    assert found == [("<ada>.c", "3", "1"), ("bo", "2", "0")]


def test_rows_come_as_they_are_finished_and_a_terminal_shows_progress(folder):
    waits = f"#!/bin/sh\nuntil [ -e '{folder / 'go'}' ]; do sleep 0.1; done; sudoku \"$1\""
    folder.write({"class/a": RIGHT_SCRIPT, "class/b": waits})
    screen, terminal = pty.openpty()
    with folder.start("grade-class", "--sandbox=none", "class", "tests", stderr=terminal) as grader:
        os.close(terminal)
        assert [grader.stdout.readline()[:6] for _ in range(2)] == ["submis", "a,pass"]
        while b"1 of 2 submissions" not in os.read(screen, 1000):
            pass
        folder.write({"go": ""})
        assert grader.stdout.read().startswith("b,pass")
    os.close(screen)
