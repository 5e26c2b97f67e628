"""`grade-program`, and the rules by which an output is judged."""

import json
from xml.etree import ElementTree

import pytest

from support import INVALID, SAYS_VALID, STUCK, UNSOLVABLE, VALID, column

ALL_PASS, ALL_FAIL = "pass pass pass pass", "fail fail fail fail"
SECOND_FAILS = "pass fail pass pass"


@pytest.fixture(autouse=True)
def puzzles(folder):
    files = {"-valid": VALID, "=stuck": STUCK, "in valid": INVALID, "none": UNSOLVABLE}
    folder.write({f"puzzles/{name}": text for name, text in (files | {".DS_Store": ""}).items()})


def graded(folder, script, *flags):
    folder.write({"program": f"#!/bin/bash\n{script}\n"})
    words = ["grade-program", "--repeat=1", *flags, "./program", "puzzles"]
    return folder.rows(*words, statuses=(0, 1))


def results(folder, script, *flags):
    return " ".join(column(graded(folder, script, *flags), "result").values())


def only_test(folder, text):
    folder.shell("rm puzzles/*")
    folder.write({"puzzles/test": text})


def test_the_status_says_whether_every_file_passed(folder):
    rows = folder.rows("grade-program", "--require-grid", "--timeout=0", "sudoku", "puzzles")
    assert list(rows) == ["'-valid", "'=stuck", "in valid", "none"]
    folder.rows("grade-program", "--solver", "--timeout=inf", "sudoku-solve", "puzzles")
    folder.rows("grade-program", "--solver", "cat", "puzzles", statuses=(1,))


@pytest.mark.parametrize(
    ("script", "flags", "expected"),
    [
        ('sudoku-solve "$1" | sudoku-check --print', "", ALL_PASS),
        ('sudoku "$1" | tr -d "?" | tr a-z A-Z | sed "s/ *PUZ/-puz/"', "--lenient", ALL_PASS),
        ('sudoku "$1" | tr a-z A-Z', "", ALL_FAIL),
        (SAYS_VALID, "", "pass fail fail fail"),
        ('sudoku "$1" | grep puzzle; echo 1111111111111111', "", ALL_FAIL),
        ('sudoku "$1" | grep puzzle', "", ALL_PASS),
        ('sudoku "$1" | grep puzzle', "--require-grid", ALL_FAIL),
        ('sudoku "$1" | sed "s/^0 2 0 0/0 2 0 3/"', "", SECOND_FAILS),
        ('sudoku "$1" | sed "s/^0 2 0 0/1 2 0 0/"', "", ALL_PASS),
        ('sudoku "$1" | sed "s/^0 2 0 0/7 2 0 0/"', "", SECOND_FAILS),
        ("echo 1111111111111111", "--solver", ALL_FAIL),
        ('cat "$1"', "--solver", SECOND_FAILS),
        ("echo No solution >&2; exit 1", "--solver", "fail fail pass pass"),
        ("true", "--solver", ALL_FAIL),
        ("python3 -c 1/0", "--solver", ALL_FAIL),
        ("echo No solution; kill -SEGV $$", "--solver", "crash crash crash crash"),
    ],
)
def test_a_claim_needs_its_proof_and_a_grid_must_be_right(folder, script, flags, expected):
    assert results(folder, script, *flags.split()) == expected


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ('sudoku "$1"', "pass"),
        ("echo Wrong size", "pass"),
        ("exit 1", "fail"),
        ("echo Wrong size; echo COMPLETE PUZZLE: false", "fail"),
        ("echo Wrong size; kill -ABRT $$", "crash"),
        ("no-such-command", "crash"),
    ],
)
def test_a_size_that_is_no_square_asks_for_a_message_and_no_verdict(folder, script, expected):
    only_test(folder, "2\n1 2\n2 1\n")
    assert results(folder, script) == expected


def test_a_solver_may_echo_and_give_up_on_each_of_several_puzzles(folder):
    only_test(folder, STUCK + UNSOLVABLE + "43..12..........\n")
    script = """while read -r p; do
        echo "Solving $p"; s=$(sudoku-solve <<< $p) && echo $s || echo No solution
    done < "$1" """
    assert results(folder, script, "--solver") == "pass"
    row = graded(folder, 'sudoku-solve "$1" | head -2', "--solver")["test"]
    assert row["message"].startswith("puzzle 3: expected a solution, got no grid")


def test_a_test_may_be_a_record_but_no_single_cell(folder):
    only_test(folder, '{"puzzle": "11.............."}\n')
    assert results(folder, "echo No solution", "--solver") == "pass"
    only_test(folder, "1\n1\n")
    assert results(folder, 'sudoku "$1"') == "error"


@pytest.mark.parametrize(
    "flag", ["--box=6", "--timeout=nan", "--timeout=-1", "--repeat=0", "--points=a=1", "--allow=x"]
)
def test_a_bad_flag_is_refused(folder, flag):
    done = folder.run("grade-program", flag, "true", "puzzles")
    assert (done.returncode, done.stdout) == (2, "")


def test_a_check_that_could_not_run_is_never_a_pass(folder):
    folder.write({"puzzles/short": "12.4\n"})
    assert results(folder, 'sudoku "$1"') == f"{ALL_PASS} error"
    folder.shell("rm bin/sudoku-solve")
    folder.write({"bin/sudoku-solve": "#!/bin/sh\nexit 2"})
    assert results(folder, "echo No solution", "--solver") == "fail error pass error error"
    folder.shell("mv bin/sudoku-solve bin/sudoku-check")
    done = folder.run("grade-program", "true", "puzzles")
    assert (done.returncode, done.stderr) == (2, "grade-program: sudoku-check wrote nothing\n")


UNRULY = r"""#!/bin/bash
case $(< "$1") in
    .2*) printf "<b>\1\377 Complete? no\n"; printf "first\nlast words\n" >&2 ;;
    123.*) kill -ABRT $$ ;;
    *) sudoku "$1" ;;
esac"""
STUCK_FEEDBACK = """\
=stuck: fail: expected the line 'Complete puzzle? false', got '<b>?? Complete? no'
Test file:
    .2.....2.34.4...
Expected output:
    Complete puzzle? false
    4
    0 2 0 0
    0 0 0 2
    0 3 4 0
    4 0 0 0
Output:
    <b>?? Complete? no
End of stderr:
    first
    last words
"""


def test_gradescope_gets_a_hidden_test_for_each_group(folder):
    folder.write({"program": UNRULY})
    done = folder.run("grade-program", "--report=gradescope", "./program", "puzzles")
    report = json.loads(done.stdout)
    assert (report["score"], report["output_format"]) == (5, "text")
    assert "stuck" not in report["output"]
    fields = ("name", "score", "max_score", "status", "visibility")
    assert [tuple(map(test.get, fields)) for test in report["tests"]] == [
        ("sizes", 5, 5, "passed", "after_published"),
        ("fill", 0, 5, "failed", "after_published"),
    ]
    assert report["tests"][1]["output"].replace(" \n", "\n").startswith(STUCK_FEEDBACK)


def test_junit_tells_failures_from_errors(folder):
    folder.write({"program": UNRULY})
    done = folder.run("grade-program", "--report=junit", "./program", "puzzles")
    (suite,) = ElementTree.fromstring(done.stdout)
    assert [*map(suite.get, ["name", "tests", "failures", "errors"])] == ["program", "4", "1", "1"]
    wrong = "expected the line 'Complete puzzle? false', got '<b>?? Complete? no'"
    assert [(own.tag, own.get("type"), own.get("message")) for own in suite.findall("*/*")] == [
        ("failure", "fail", f"{wrong}; stderr ends: last words"),
        ("error", "crash", "ended by signal 6 (SIGABRT)"),
    ]
