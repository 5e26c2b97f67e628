"""`grade-suite`, and whether its tests tell right programs from wrong ones."""

from support import column, verifier

RIGHT = ["RIGHT", "QUIET", "ECHOES", "BOXES_FIRST", "SEARCHES"]
# Each fault of `verifier.c`, and a test that must catch it.
FAULTS = {
    "IGNORES_ROWS": "09-bad-row-middle.txt: fail",
    "IGNORES_COLUMNS": "09-bad-column-last.txt: fail",
    "IGNORES_BOXES": "09-bad-box-first.txt: fail",
    "SUMS_ONLY": "09-bad-sums-middle.txt: fail",
    "SKIPS_FIRST": "09-bad-cell-first.txt: fail",
    "SKIPS_LAST": "09-bad-cell-last.txt: fail",
    "NINE_ONLY": "04-valid-1.txt: fail",
    "NO_FILLING": "04-fill-rows.txt: fail",
    "ONE_ROUND": "09-fill-rounds.txt: fail",
    "FILLS_NO_ROWS": "09-fill-rows.txt: fail",
    "FILLS_NO_COLUMNS": "09-fill-columns.txt: fail",
    "FILLS_NO_BOXES": "09-fill-boxes.txt: fail",
    "TRUSTS_FILLING": "09-fill-then-invalid.txt: fail",
    "WRONG_GRID": "09-fill-rows.txt: fail",
    "ONES": "09-valid-1.txt: fail",
    "UNPROVEN": "09-incomplete.txt: fail",
    "CRASHES": "09-incomplete.txt: crash",
    "HANGS": "04-incomplete.txt: timeout",
    "CLASH_IS_INVALID": "09-incomplete-clash.txt: fail",
    "TAKES_ANY_SIZE": "05-no-square.txt: fail",
}


def test_the_suite_passes_every_right_verifier_and_fails_every_wrong_one(folder):
    folder.write({f"class/{name}": verifier(name) for name in [*RIGHT, *FAULTS, "UNDECLARED"]})
    folder.run("grade-suite", "--sizes=4,9", "tests")
    commands = ["--build", 'cc -pthread -x c "$SUBMISSION"', "--run", "./a.out"]
    # These programs are our own, and run three times as fast without a sandbox.
    flags = ["--sandbox=none", "--timeout=0.5", "--repeat=1", "--details=notes"]
    rows = folder.rows("grade-class", *commands, *flags, "class", "tests")
    expected = dict.fromkeys(RIGHT, "pass") | dict.fromkeys(FAULTS, "fail")
    assert column(rows, "result") == expected | {"UNDECLARED": "build-error"}
    for fault, catch in FAULTS.items():
        assert catch in (folder / f"notes/{fault}.txt").read_text()
    assert "undeclared" in (folder / "notes/UNDECLARED.txt").read_text()
    assert "no unit has one blank" in (folder / "notes/CRASHES.txt").read_text()

    def points(name):
        return [rows[name][group] for group in ("verify", "sizes", "fill", "errors", "threads")]

    assert points("NO_FILLING") == ["10", "5", "0", "2", "5"]
    assert points("IGNORES_BOXES") == ["8.23", "4.11", "5", "2", "5"]
    assert points("TAKES_ANY_SIZE") == ["10", "5", "5", "0", "5"]


def test_the_names_of_the_suite_tell_the_truth(folder):
    script = r"""grade-suite tests; grade-suite --seed 2 --box 2x3 six; grade-suite again
        diff -r tests again; grep -l @ six/*; ls six/*square*; cd tests; ls *square*
        for kind in valid bad 'fill-[rcb]' fill-then incomplete; do
            sudoku-fill --box 2x3 --rules one-missing {.,../six}/??-$kind* 2> /dev/null |
                sudoku-check --box 2x3 --summary
        done
        for name in bad-row-first bad-column-last; do
            sudoku-check --explain 09-$name.txt | grep Clash | cut -d' ' -f2,3 | xargs
        done
        sudoku-check --explain 09-bad-row-middle.txt | grep -o 'row 5'
        grade-suite --sizes 5 five"""
    assert folder.shell(script).splitlines() == [
        *("six/05-no-square.txt", "six/07-no-square.txt", "05-no-square.txt", "06-no-square.txt"),
        *("valid\t8", "invalid\t60", "valid\t16", "invalid\t4", "incomplete\t8"),
        *("row 1 row 2", "column 8 column 9", "row 5"),
        "grade-suite: size 5 is not 4, 9, 16, 25, ...; for rectangular boxes, pass --box",
    ]


def test_a_fresh_suite_shows_the_seed_that_makes_it_again(folder):
    folder.write({"class/silent": "#!/bin/sh\n"})

    def grade(notes, *flags):
        flags = ["--box=2x3", "--repeat=1", f"--details={notes}", *flags]
        stderr = folder.run("grade-class", *flags, "class").stderr
        return stderr.split()[-1], (folder / notes / "silent.txt").read_text()

    seed, feedback = grade("first")
    assert grade("again", "--seed", seed) == (seed, feedback)
    assert grade("other")[1] != feedback


def test_a_solver_gets_puzzles_and_earns_nothing_by_giving_up(folder):
    scripts = {
        "right": 'sudoku-solve "$1"',
        "silent-when-stuck": 'grid=$(sudoku-solve "$1" 2> /dev/null) && echo "$grid"',
        "gives-up": "echo No solution",
    }
    folder.write({f"class/{name}": f"#!/bin/sh\n{script}\n" for name, script in scripts.items()})
    rows = folder.rows("grade-class", "--solver", "--seed=1", "--repeat=1", "class")
    assert column(rows, "passed") == {"right": "20", "silent-when-stuck": "18", "gives-up": "2"}
    assert column(rows, "score") == {"right": "100", "silent-when-stuck": "89", "gives-up": "0"}
