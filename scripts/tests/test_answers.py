"""`grade-answers`."""

from support import STUCK, VALID

ROWS = "1 2 3 4\n3 4 1 2\n2 3 4 1\n4 1 2 3\n"
WRONG = "2234341223414123\n"


def grades(folder, *words):
    rows = folder.rows("grade-answers", *words)
    names = ("status", "solved", "puzzles", "score")
    return {file: ",".join(row[name] for name in names) for file, row in rows.items()}


def test_a_class_of_thirty_gets_the_right_gradebook(folder):
    # The first puzzle has two solutions. The second has 11 blanks, so one that is left or wrong
    # scores 90.9, which is averaged with 100.
    first = "1234341221434321\n"
    kinds = {
        "right": (first + VALID, "valid,2,2,100"),
        "other": ("2134341212434321\n" + VALID, "valid,2,2,100"),
        "changed": (first + "2134341212434321\n", "mismatch,1,2,50"),
        "blank": (first + ".234341223414123\n", "incomplete,1,2,95"),
        "clash": (first + WRONG, "invalid,1,2,95"),
    }
    folder.write({"puzzles": "..343412..434321\n" + STUCK})
    expected = {}
    for name, (lines, grade) in kinds.items():
        folder.write({f"class/{name}.line": lines})
        for to in ("grid", "triples"):
            text = folder.run("sudoku-convert", "--to", to, f"class/{name}.line").stdout
            folder.write({f"class/{name}.{to}": text})
        folder.write({f"class/{name}.crlf": text.replace("\n", "\r\n")})
        expected |= {f"{name}.{to}": grade for to in ("line", "grid", "triples", "crlf")}

    right = first + VALID
    folder.write({f"class/{name}": right for name in ("-q", "a b", "=SUM(A1)")})
    expected |= dict.fromkeys(["'-q", "a b", "'=SUM(A1)"], "valid,2,2,100")
    folder.write({"class/half": first, "class/twice": right * 2})
    expected |= {"half": "mismatch,1,2,50", "twice": "mismatch,2,2,100"}
    folder.shell("""cd class; touch empty; head -c 5000 ../bin/sudoku-check > binary
        ln -s /dev/zero endless; mkfifo hang; ln -s absent dangling""")
    expected |= dict.fromkeys(["empty", "binary", "endless", "hang", "dangling"], "error,0,2,0")
    assert len(expected) == 30
    assert grades(folder, "puzzles", "class") == expected


def test_words_and_copies_around_an_answer_cost_nothing_but_a_wrong_answer_does(folder):
    titled = f"My answer:\n{ROWS}Signed: ________________\nTimes: a 1.23, b 2.01, c 0.44, d 3.10\n"
    right = {
        "titled": titled,
        "numbered": f"20261234\n{ROWS}",
        "numbered-alike": "4312\n1234\n3412\n2341\n4123\n",
        "with-copies": STUCK + titled + STUCK,
    }
    wrong = {"wrong-at-last": VALID * 101 + WRONG, "wrong-at-first": WRONG + titled}
    files = right | wrong | {"copy": STUCK, ".DS_Store": ""}
    folder.write({"puzzle": STUCK} | {f"class/{name}": text for name, text in files.items()})
    expected = dict.fromkeys(right, "valid,1,1,100") | dict.fromkeys(wrong, "invalid,0,1,90")
    expected["copy"] = "incomplete,0,1,0"
    assert grades(folder, "--timeout=0", "puzzle", "class") == expected
    expected["wrong-at-first"] = "valid,1,1,100"
    assert grades(folder, "--last", "--timeout=inf", "puzzle", "class") == expected


def test_a_check_that_could_not_run_is_an_error(folder):
    folder.write({"puzzle": STUCK, "bad": "12\n", "class/right": VALID})
    done = folder.run("grade-answers", "class/right/x", "class")
    assert (done.returncode, done.stderr) == (2, "grade-answers: class/right/x: Not a directory\n")
    assert folder.run("grade-answers", "bad", "class").returncode == 2

    (folder / "bin/sudoku-check").rename(folder / "real")
    failing = '#!/bin/sh\ncase $* in *--every*) ./real "$@"; exit 101 ;; esac; exec ./real "$@"'
    folder.write({"bin/sudoku-check": failing})
    row = folder.rows("grade-answers", "puzzle", "class")["right"]
    assert row["status"] == "error"
    assert row["message"] == "could not be checked (sudoku-check ended with 101)"
