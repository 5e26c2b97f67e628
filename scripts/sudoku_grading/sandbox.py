"""The ways to confine a command: bubblewrap, Landlock, and none."""

import os
import shutil
import socket
from dataclasses import dataclass, field
from pathlib import Path

from sudoku_grading import landlock, linux, seccomp
from sudoku_grading.view import View, search_path

DEVICES = [Path("/dev", name) for name in ("null", "zero", "full", "random", "urandom")]


@dataclass
class Command:
    words: list[str]
    # Where it starts.
    folder: Path
    # Never their parent, or it could put a link in a folder's place.
    writable: list[Path]
    # This is also for temporary files.
    home: Path
    # What it may read besides the sandbox's view.
    readable: list[Path] = field(default_factory=list)
    variables: dict[str, str] = field(default_factory=dict)
    is_shell: bool = False
    # Whether to give it a pipe for `count_threads.c`, and let the kernel count threads too.
    counts_threads: bool = False

    @property
    def environment(self) -> dict[str, str]:
        home, path = str(self.home), os.pathsep.join(search_path())
        return {"PATH": path, "HOME": home, "TMPDIR": home, "LANG": "C.UTF-8"} | self.variables


class Sandbox:
    """This one confines nothing."""

    # Whether signal N comes back as the status 128 + N, as from a shell.
    turns_signals_into_statuses = False

    def __init__(self, view: View) -> None:
        self.view = view

    def words(self, command: Command) -> list[str]:
        return command.words

    def policy(self, command: Command) -> seccomp.Policy | None:
        return None

    def restrict_files(self, command: Command) -> None:
        pass

    def enter(self, command: Command, supervisor: socket.socket) -> None:
        """Runs in the child process, just before the command."""
        if policy := self.policy(command):
            linux.forbid_new_privileges()
            self.restrict_files(command)
            seccomp.install(policy, supervisor)


class Bubblewrap(Sandbox):
    turns_signals_into_statuses = True

    def __init__(self, view: View) -> None:
        super().__init__(view)
        program = shutil.which("bwrap")
        if program is None:
            raise OSError("it is not installed")
        self.start = [program, "--unshare-all", "--die-with-parent", "--cap-drop", "ALL"]
        # A mount covers those before it, so folders come before what they hold.
        for path in sorted([*view.readable, *view.hidden]):
            if path in view.readable:
                self.start += ["--ro-bind", str(path), str(path)]
            elif path.is_dir():
                self.start += ["--tmpfs", str(path)]
            else:
                self.start += ["--ro-bind", os.devnull, str(path)]
        for path, target in view.links.items():
            self.start += ["--symlink", str(target), str(path)]
        self.start += ["--proc", "/proc", "--dev", "/dev"]
        made = [*filter(Path.is_dir, view.hidden), "/dev", "/"]
        self.end = [word for folder in made for word in ("--remount-ro", str(folder))]

    def words(self, command: Command) -> list[str]:
        # Named semaphores live in /dev/shm.
        mounts = ["--bind", str(command.home), "/dev/shm"]
        for flag, paths in (("--ro-bind", command.readable), ("--bind", command.writable)):
            mounts += [word for path in paths for word in (flag, str(path), str(path))]
        place = ["--chdir", str(command.folder)]
        return [*self.start, *mounts, *self.end, *place, "--", *command.words]

    def policy(self, command: Command) -> seccomp.Policy:
        # Root owns the devices, which are the machine's own, and could change their modes.
        return seccomp.Policy(True, os.geteuid() == 0, command.counts_threads)


class Landlock(Sandbox):
    def __init__(self, view: View) -> None:
        super().__init__(view)
        if not landlock.is_available():
            raise OSError("it needs Linux 6.2 or later, with Landlock turned on")
        # The sanitizers read /proc. Landlock guards other processes' files and variables there.
        self.readable = [*view.without_hidden(), Path("/proc")]

    def policy(self, command: Command) -> seccomp.Policy:
        return seccomp.Policy(False, True, command.counts_threads)

    def restrict_files(self, command: Command) -> None:
        landlock.restrict_self(self.readable + command.readable, DEVICES + command.writable)
        linux.drop_capabilities()


SANDBOXES = {"bubblewrap": Bubblewrap, "landlock": Landlock, "none": Sandbox}
