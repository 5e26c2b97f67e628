"""Folders, archives and downloads, and finding the program in each submission."""

import io
import tarfile
import zipfile

import pytest

from support import RIGHT_SCRIPT, column, verifier

RIGHT, WRONG = verifier(), verifier("IGNORES_BOXES")
HELPER = {
    "main.c": '#include "size.h"\n#include <stdlib.h>\n'
    + RIGHT.replace("size > 25", "size > most()"),
    "lib/size.h": "int most(void);\n",
    "lib/size.c": "#include <math.h>\ndouble area = 625;\nint most(void) { return sqrt(area); }",
}
MAKEFILE = "sudoku: sudoku.c\n\t$(CC) -DONLY_BY_MAKE -o $@ $<\n"
NEEDS_MAKE = f"#ifdef ONLY_BY_MAKE\n{RIGHT}\n#endif\n"


@pytest.fixture(autouse=True)
def tests(folder):
    folder.write_two_tests()


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def tarred(files, links=()):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:gz") as archive:
        for name, target in links:
            link = tarfile.TarInfo(name)
            link.type, link.linkname = tarfile.SYMTYPE, target
            archive.addfile(link)
        for name, content in files.items():
            content = content if isinstance(content, bytes) else content.encode()
            info = tarfile.TarInfo(name)
            info.size = len(content)
            archive.addfile(info, io.BytesIO(content))
    return data.getvalue()


def under(prefix, files):
    return {prefix + name: content for name, content in files.items()}


def grade(folder, source, *flags):
    return folder.rows("grade-class", "--repeat=1", *flags, source, "tests")


def test_a_class_gets_the_same_marks_however_it_is_packed(folder):
    folder.write({"right.c": RIGHT})
    assert folder.shell("cc -pthread right.c") == ""
    stale = (folder / "a.out").read_bytes()
    litter = {"__MACOSX/hw/._main.c": b"\0\5\26\7", "hw/._main.c": b"\0\5", ".DS_Store": b"\0"}
    students = {
        "ada": under("hw/src/", HELPER) | litter,
        "bo": {"Makefile": MAKEFILE, "sudoku.c": NEEDS_MAKE},
        "cy": {"Makefile": MAKEFILE, "sudoku.c": WRONG, "sudoku": stale},
        "di": {"a.out": stale},
    }
    for name, files in students.items():
        folder.write(under(f"class/{name}/", files))
    canvas = {
        "ada_1_11_hw.zip": zipped(students["ada"]),
        "bo_LATE_2_21_Makefile-1": MAKEFILE,
        "bo_LATE_2_22_sudoku-2.c": NEEDS_MAKE,
        **under("cy_3_31_", students["cy"]),
        **under("di_4_41_", students["di"]),
        "__MACOSX/._ada_1_11_hw.zip": b"\0",
    }
    moodle = {
        "ada L_1_assignsubmission_file_/hw.tar.gz": tarred(students["ada"]),
        **under("bo M_2_assignsubmission_file/", students["bo"]),
        **under("cy N_3_assignsubmission_file_", students["cy"]),
        **under("di O_4_assignsubmission_file_/", students["di"]),
    }
    folder.write({"canvas.zip": zipped(canvas), "moodle.zip": zipped(moodle)})
    folder.shell("tar -czf wrapped.tgz class")

    sources = ["class", "canvas.zip", "moodle.zip", "wrapped.tgz"]
    plain, *packed = (grade(folder, source) for source in sources)
    expected = {"ada": "pass", "bo": "pass", "cy": "fail", "di": "build-error"}
    assert column(plain, "result") == expected
    assert [next(iter(rows)) for rows in packed] == ["ada_1", "ada L_1", "ada"]
    for rows in packed:
        for row, plain_row in zip(rows.values(), plain.values(), strict=True):
            assert row | {"submission": ""} == plain_row | {"submission": ""}


def test_the_program_is_found_among_what_students_hand_in(folder):
    other_main = "int main(void) { return 1; }\n"
    students = {
        "with-tests": {"sudoku.c": RIGHT, "a_test.c": other_main, "old/sudoku.c": WRONG},
        "with-a-template": {"sudoku.c": RIGHT, "main.c": other_main},
        "includes-a-source": {"main.c": '#include "rest.c"\n', "rest.c": RIGHT},
        "with-backup": {"sudoku.c": RIGHT, "old.zip": zipped({"Makefile": "all:\n\tfalse\n"})},
        "tests-have-a-makefile": {"sudoku.c": RIGHT, "tests/Makefile": "all:\n\tfalse\n"},
        "cmake": {
            "sudoku.c": RIGHT,
            "CMakeCache.txt": "",
            "Makefile": "all:\n\t/Applications/cmake\n",
            "CMakeFiles/id.c": other_main,
        },
        "clang": {"Makefile": f"CC = clang\n{MAKEFILE}", "sudoku.c": NEEDS_MAKE},
        "name-like-a-flag": {"-o.c": RIGHT},
    }
    for name, files in students.items():
        folder.write(under(f"class/{name}/", files))
    assert column(grade(folder, "class"), "message") == dict.fromkeys(students, "")


def test_a_teachers_make_does_not_take_a_stale_binary(folder):
    folder.write({"class/cy/Makefile": MAKEFILE, "class/cy/sudoku.c": WRONG, "right.c": RIGHT})
    assert folder.shell("cc -pthread right.c -o class/cy/sudoku") == ""
    for flags in (["--build=make", "--run=./sudoku"], ["--build=make"]):
        assert grade(folder, "class", *flags)["cy"]["passed"] == "1"


def test_a_bad_archive_costs_only_its_row(folder):
    outside = folder / "outside"
    outside.mkdir()
    script = {"run": RIGHT_SCRIPT}
    files = {
        "right.zip": zipped(script),
        "climbs.zip": zipped(script | {"../" * 20 + f"{outside}/a": ""}),
        "absolute.tgz": tarred(script | {f"{outside}/b": ""}),
        "through-link.tgz": tarred(script | {"out/c": ""}, [("out", str(outside))]),
        "link-chain.tgz": tarred(script, [("out", str(outside)), ("out/d", "x")]),
        "cut.zip": zipped(script)[:-30],
        "cut.tgz": tarred({"sudoku.c": RIGHT})[:-200],
        "many.zip": zipped({f"{number}": "" for number in range(10_001)}),
        "large.zip": zipped({"zeros": bytes(257 << 20)}),
        "deep.zip": zipped({"a/" * 3000 + "run": RIGHT_SCRIPT}),
        "x" * 300: "",
    }
    escaping = {f"loose/{'../' * 20}{outside}/e": "", "../right.zip": ""}
    folder.write({"class.zip": zipped(files | escaping)})
    rows = grade(folder, "class.zip")
    expected = dict.fromkeys([*files, "loose", "outside-right.zip"], "build-error") | {
        "right.zip": "pass"
    }
    assert column(rows, "result") == expected
    assert "outside its folder" in rows["climbs.zip"]["message"]
    assert rows["large.zip"]["message"] == "over the limit of 256 MiB or 10,000 files"
    assert not list(outside.iterdir())


def test_a_class_that_cannot_be_read_is_refused(folder):
    folder.write({"cut.zip": zipped({"a": RIGHT})[:-30], "empty.zip": zipped({})})
    folder.write({"class/a": RIGHT_SCRIPT})
    for words, reason in [
        ("cut.zip tests", "cut.zip: not a whole zip or tar archive"),
        ("empty.zip tests", "empty.zip: no submissions"),
        ("--details class class tests", "class: the feedback needs a folder of its own"),
        ("--seed 1 class tests", "--seed makes tests, so it cannot go with TESTS"),
        ("class class", "class/a: the puzzle file is bad"),
    ]:
        done = folder.run("grade-class", *words.split())
        assert (done.returncode, done.stdout) == (2, "")
        assert done.stderr.startswith(f"grade-class: {reason}")


def test_names_are_never_code(folder):
    attack = '$(cd "$HERE"; touch owned)'
    folder.variables["HERE"] = str(folder.path)
    names = [attack, "$(touch owned)", "-c", "=1;2", "folder/src/main"]
    folder.write({f"class/{name}": 'sudoku "$1"' for name in names})
    folder.shell("mkdir class/__MACOSX; mkfifo class/pipe class/folder/pipe")
    build = 'cp "${SUBMISSION:-src/main}" run && [ ! -e owned ]'
    rows = grade(folder, "class", "--build", build, "--run", "sh run")
    expected = dict.fromkeys([*names[:2], "'-c", "'=1;2", "folder"], "")
    assert column(rows, "message") == expected | {"pipe": "not a regular file or a folder"}
