"""Shows on a terminal how far a long run has come."""

import sys
import time

SECONDS_BEFORE_SHOWN = 1
ERASE_LINE = "\r\x1b[K"


class Progress:
    def __init__(self, total: int, unit: str) -> None:
        self.total, self.unit = total, unit
        self.started = time.monotonic()
        self.is_shown = False

    def show(self, done: int) -> None:
        seconds = time.monotonic() - self.started
        if seconds > SECONDS_BEFORE_SHOWN and sys.stderr.isatty():
            text = f"{min(done, self.total)} of {self.total} {self.unit}, {seconds:.0f} s"
            print(ERASE_LINE + text, end="", file=sys.stderr, flush=True)
            self.is_shown = True

    def erase(self) -> None:
        if self.is_shown:
            print(ERASE_LINE, end="", file=sys.stderr, flush=True)
            self.is_shown = False
