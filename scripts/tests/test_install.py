"""The `sudoku` script, and the package that `scripts/package` makes."""

import os
import shutil

from support import BUILT, ROOT, TOOLS, column, verifier


def test_sudoku_prints_a_verdict_and_succeeds_whichever_it_is(folder):
    folder.write({"-a b": "4\n3 0 0 1\n2 1 0 0\n0 0 0 2\n4 2 1 0\n", "bad": "223.341223414123\n"})
    valid, invalid, absent = (folder.run("sudoku", name) for name in ("-a b", "bad", "absent"))
    assert (valid.returncode, invalid.returncode, absent.returncode) == (0, 0, 2)
    grid = "4\n3 4 2 1 \n2 1 3 4 \n1 3 4 2 \n4 2 1 3 \n\n"
    assert valid.stdout == f"Complete puzzle? true\nValid puzzle? true\n{grid}"
    assert invalid.stdout.startswith("Complete puzzle? true\nValid puzzle? false\n")
    assert absent.stderr == "sudoku-fill: absent: No such file or directory\n"


def test_the_package_works_wherever_it_is_unpacked(folder):
    # The tools that are already built stand in for a release build.
    folder.write({"fake/cargo": "#!/bin/sh\n"})
    (folder / "target/release").mkdir(parents=True)
    for tool in TOOLS:
        (folder / "target/release" / tool).symlink_to((BUILT / tool).resolve())
    folder.variables["CARGO_TARGET_DIR"] = str(folder / "target")
    folder.variables["PATH"] = f"{folder / 'fake'}:{os.environ['PATH']}"
    packaged = folder.run(ROOT / "scripts/package", ".")
    assert packaged.returncode == 0, packaged.stderr
    shutil.unpack_archive(folder / packaged.stdout.strip(), folder / "unpacked")
    shutil.rmtree(folder / "bin")
    (installed,) = (folder / "unpacked").glob("*/bin")

    folder.write_two_tests()
    folder.write({"class/ada.c": verifier("RACES"), "class/bo.c": verifier("NEVER_JOINS")})
    rows = folder.rows(installed / "grade-class", "class", "tests")
    assert column(rows, "result") == {"ada.c": "pass", "bo.c": "fail"}
    assert rows["ada.c"]["races"] == "yes"
    (folder / "linked").symlink_to(installed / "grade-program")
    folder.rows("./linked", installed / "sudoku", "tests")
    answers = folder.rows(installed / "grade-answers", "tests/valid", "tests")
    assert column(answers, "status") == {"valid": "valid", "invalid": "mismatch"}
    folder.variables["PATH"] += f":{installed}"
    verdict = folder.shell("sudoku-gen | sudoku-fill | sudoku-check")
    assert verdict == "Complete puzzle? true\nValid puzzle? true\n"
