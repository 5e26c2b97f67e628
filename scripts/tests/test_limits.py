"""Programs that misbehave. Each stops at a bound of its own, in case the grader does not."""

import secrets
import signal
import time

from support import RIGHT_SCRIPT, VALID, column, processes_with


def long_sleep():
    """A command that no other test runs."""
    return f"sleep 60.{secrets.randbelow(10**9)}"


def test_a_program_that_misbehaves_costs_only_its_row(folder, sandbox):
    sleep = long_sleep()
    scripts = {
        "sleeps": (f"setsid {sleep} & {sleep}", "still waiting after 6 s"),
        "spins": ("timeout 60 sha256sum /dev/zero", "still running after 2 s of CPU"),
        "floods": ("yes | head -c 9000000", "over the output limit of 1 MiB"),
        "forks": (
            f"for _ in $(seq 400); do {sleep} & done; wait",
            "over the limit of 256 processes or 4096 threads",
        ),
        "fills-the-disk": (
            "truncate -s 200M a b c",
            "over the disk limit of 512 MiB or 20,000 files",
        ),
        "leaves-a-child": (f'setsid {sleep} & {sleep} & sudoku "$1"', ""),
        "naps": ('sleep 2.5; sudoku "$1"', ""),
    }
    folder.write({f"class/{name}": f"#!/bin/sh\n{own}\n" for name, (own, _) in scripts.items()})
    folder.write({"class/right": RIGHT_SCRIPT, "tests/valid": VALID})
    flags = ["--sandbox", sandbox, "--timeout=2", "--repeat=1", "-j4"]
    rows = folder.rows("grade-class", *flags, "class", "tests")
    reasons = {
        name: own.removeprefix("valid: ").split(";")[0]
        for name, own in column(rows, "message").items()
    }
    assert reasons == {name: reason for name, (_, reason) in scripts.items()} | {"right": ""}
    assert processes_with(sleep) == []


def test_memory_is_limited_in_children_too(folder, sandbox):
    hog = """python3 -c "import time; held = b'x' * 80_000_000; time.sleep(20)"; true"""
    folder.write({"program": f"#!/bin/sh\n{hog}", "tests/valid": VALID})
    flags = ["--sandbox", sandbox, "--memory=50", "--repeat=1"]
    rows = folder.rows("grade-program", *flags, "./program", "tests", statuses=(1,))
    assert column(rows, "message") == {"valid": "over the memory limit of 50 MiB"}


def test_a_build_that_misbehaves_costs_only_its_row(folder, sandbox):
    recipes = {
        "hangs": long_sleep(),
        "buries-a-file": "mkdir -p $$(printf 'folder/%.0s' $$(seq 1500))",
        "makes-nothing": "true",
    }
    folder.write({f"class/{name}/Makefile": f"all:\n\t{own}\n" for name, own in recipes.items()})
    folder.write({"class/right": RIGHT_SCRIPT, "tests/valid": VALID})
    rows = folder.rows("grade-class", "--sandbox", sandbox, "--build-timeout=1", "class", "tests")
    assert column(rows, "result") == dict.fromkeys(recipes, "build-error") | {"right": "pass"}
    assert "still waiting after 4 s" in rows["hangs"]["message"]


def test_a_verifier_that_always_hangs_is_not_given_every_test(folder):
    folder.write({f"tests/{number}": VALID for number in range(12)})
    folder.write({"program": "#!/bin/sh\ntimeout 9 sha256sum /dev/zero"})
    rows = folder.rows("grade-program", "--timeout=0.01", "./program", "tests", statuses=(1,))
    assert set(column(rows, "result").values()) == {"timeout"}
    assert sum("not run" in message for message in column(rows, "message").values()) == 2


def test_the_graders_own_neighbours_are_not_ended(folder):
    folder.write({"class/right": RIGHT_SCRIPT, "tests/valid": VALID})
    # The shell makes `cut` a child of the grader.
    for words in ("grade-class class", "grade-program sudoku"):
        assert folder.shell(f"exec {words} tests > >(cut -d, -f2)") == "result\npass\n"


def test_ending_the_grader_ends_the_programs(folder, sandbox):
    sleep = long_sleep()
    folder.write({f"class/{name}": f"#!/bin/sh\nexec {sleep}" for name in "abcd"})
    folder.write({"tests/valid": VALID})
    words = ["grade-class", "-j2", "--timeout=0", "--sandbox", sandbox, "class", "tests"]
    with folder.start(*words) as grader:
        while len(processes_with(sleep)) < 2 and grader.poll() is None:
            time.sleep(0.1)
        grader.terminate()
    assert grader.returncode == 128 + signal.SIGTERM
    assert processes_with(sleep) == []
