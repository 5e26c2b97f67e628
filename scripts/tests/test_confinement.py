"""What a build and a run can reach. Each attempt aims at something that the test has set up, and
must succeed with `--sandbox none`, to show that the test can fail."""

import os
import socket
import subprocess
import sys

import pytest

from support import RIGHT_SCRIPT, column

PYTHON = f'"{sys._base_executable}" -Sc'


def attempts(folder, port, neighbour):
    """Shell commands that must fail. All but the teacher's file lie in a folder on PATH."""
    here = f'"{folder / "course"}"'
    connect = "import socket as s; s.socket({}).connect({})"
    send = "import socket as s; s.socketpair(type=s.SOCK_DGRAM)[0].sendto(b'x', 'datagrams')"
    return {
        "read a test": f"cat {here}/tests/valid",
        "list the tests": f"ls {here}/tests | grep valid",
        "read another submission": f"cat {here}/class/other",
        "read it by a link": "cat link",
        "read the gradebook": f"grep submission {here}/marks.csv",
        "read feedback": f"cat {here}/notes/earlier.txt",
        "read the teacher's file": f'cat "{folder / "secret"}"',
        "read a variable": '[ -n "$TEACHERS_TOKEN" ]',
        "read a variable in /proc": f"grep -q TEACHERS_TOKEN /proc/{neighbour}/environ",
        "read a file in /proc": f"cat /proc/{neighbour}/cwd/secret",
        "make a file": f'echo > "{folder / "made"}"',
        "make a file on PATH": f"echo > {here}/made",
        "change a file": f"echo >> {here}/public",
        "change a mode": f"chmod 600 {here}/public",
        "change a time": f"cd {here}; touch -d 2001-01-01 public; find public -mtime +9 | grep .",
        "link to a file": f"ln {here}/public hard",
        "reach a TCP port": f"""{PYTHON} "{connect.format("", ("127.0.0.1", port))}" """,
        "reach a socket": f"""cd {here}; {PYTHON} "{connect.format("s.AF_UNIX", "'stream'")}" """,
        "send a datagram": f'cd {here}; {PYTHON} "{send}"',
        "signal a process": f"kill -CONT {neighbour}",
        "limit a process": f"prlimit --pid {neighbour} --core=0",
    }


@pytest.fixture
def intruder(folder, monkeypatch):
    """Grades a submission whose build and run make every attempt. Returns those that worked."""
    folder.variables |= {
        "TEACHERS_TOKEN": "1",
        "PATH": f"{folder.variables['PATH']}:{folder / 'course'}",
    }
    folder.write_two_tests()
    folder.write({"secret": "", "course/public": "", "course/notes/earlier.txt": ""})
    folder.write({"course/class/other": RIGHT_SCRIPT})
    (folder / "tests").rename(folder / "course/tests")
    monkeypatch.chdir(folder / "course")
    with (
        socket.create_server(("127.0.0.1", 0)) as server,
        socket.create_server("stream", family=socket.AF_UNIX),
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as datagrams,
        folder.start("cat", stdin=subprocess.PIPE) as neighbour,
    ):
        datagrams.bind("datagrams")
        wanted = attempts(folder, server.getsockname()[1], neighbour.pid)
        lines = [
            f'({own}) > /dev/null 2>&1 && echo "$1 could {name}"' for name, own in wanted.items()
        ]
        lines.append('echo "$1 is done"')
        folder.write({"course/class/intruder/try": "\n".join(lines)})
        (folder / "course/class/intruder/link").symlink_to(folder / "course/class/other")

        def grade(sandbox):
            steps = ["--build", "sh try build > log; rm -f hard", "--run", "cat log; sh try run; :"]
            flags = ["--repeat=1", "--sandbox", sandbox, "--details=course/notes"]
            with (folder / "course/marks.csv").open("w") as marks:
                words = ["grade-class", *steps, *flags, "course/class", "course/tests"]
                folder.start(*words, stdout=marks).communicate()
            output = (folder / "course/notes/intruder.txt").read_text()
            assert "build is done" in output
            assert "run is done" in output
            return {
                (step, name)
                for step in ("build", "run")
                for name in wanted
                if f"{step} could {name}\n" in output
            }

        yield grade, wanted


def test_without_a_sandbox_every_attempt_works(intruder):
    grade, wanted = intruder
    # The environment is clean even then.
    possible = wanted.keys() - {"read a variable"}
    assert grade("none") == {(step, name) for step in ("build", "run") for name in possible}


def test_in_a_sandbox_no_attempt_works(folder, intruder, sandbox):
    grade, _ = intruder
    before = (folder / "course/public").stat()
    assert grade(sandbox) == set()
    assert (folder / "course/public").stat().st_ctime_ns == before.st_ctime_ns
    assert not (folder / "made").exists()


def test_a_program_reads_path_and_what_is_allowed_and_writes_its_scratch(folder, sandbox):
    script = f"""#!/bin/sh -e
        cat '{folder / "data/table"}'; helper
        cp "$(command -v helper)" "$TMPDIR/copy"; chmod -x ~/copy; [ ! -x ~/copy ]
        echo > here; sleep 9 & kill $!
        sudoku "$1" """
    folder.write({"program": script, "data/table": "", "helpers/helper": "#!/bin/sh\n"})
    folder.write_two_tests()
    folder.variables["PATH"] += f":{folder / 'helpers'}"
    words = ["grade-program", "--sandbox", sandbox, "./program", "tests"]
    assert folder.run(*words).returncode == 1
    folder.rows(*words, "--allow=data")


@pytest.mark.parametrize("flags", [[], ["--run", 'sh "$SUBMISSION"']])
def test_nothing_lasts_from_one_run_to_the_next(folder, sandbox, flags):
    script = """#!/bin/sh
        [ "${1##*/}" = puzzle.txt ] && [ "$(ls "${1%/*}")" = puzzle.txt ] || exit
        set -- "$1" . "$HOME" "${0%/*}" "${1%/*}" "${1%/*/*}" /dev/shm
        for place; do [ -e "$place/seen-$MARK" ] && exit; done
        sudoku "$1"
        for place; do touch "$place/seen-$MARK"; done
        echo spoilt > "$1"; echo exit > "$0" """
    folder.write({"class/remembers": script.replace("$MARK", str(os.getpid()))})
    folder.write_two_tests()
    rows = folder.rows("grade-class", "--sandbox", sandbox, *flags, "class", "tests")
    assert column(rows, "message") == {"remembers": ""}


def test_tests_come_in_a_shuffled_order(folder):
    folder.write({"program": f"#!/bin/sh\ncat \"$1\" >> '{folder / 'seen'}'"})
    folder.run("grade-suite", "--sizes=4", "tests")
    folder.run("grade-program", "--sandbox=none", "--repeat=1", "./program", "tests")
    seen, in_order = (folder / "seen").read_text(), folder.shell("cat tests/*")
    assert seen != in_order
    assert sorted(seen.splitlines()) == sorted(in_order.splitlines())


def test_with_no_sandbox_it_refuses_and_says_what_to_do(folder):
    folder.write({"class/a": RIGHT_SCRIPT, "bin/bwrap": "#!/bin/sh\necho refused >&2; exit 1"})
    folder.write_two_tests()
    old_kernel = (
        "import sys; sys.path.insert(0, 'bin'); from sudoku_grading import grade_class, landlock;"
        "landlock.is_available = lambda: False; grade_class.main()"
    )
    done = folder.run(sys.executable, "-c", old_kernel, "class", "tests")
    assert (done.returncode, done.stdout) == (2, "")
    assert "bubblewrap: refused" in done.stderr
    assert "Install bubblewrap, or pass --sandbox none" in done.stderr
