"""The flags, signals and exit statuses that the grading commands have in common."""

import argparse
import math
import os
import re
import signal
import sys
from collections.abc import Callable
from types import FrameType
from typing import NoReturn

from sudoku_grading.text import printable
from sudoku_grading.tools import ToolError

# The rows and columns of one box.
Box = tuple[int, int]


class Interrupted(BaseException):
    """A signal, as an exception, so that a program under test is ended on the way out."""

    def __init__(self, number: int) -> None:
        self.status = 128 + number


def limit(text: str) -> float:
    """Reads a limit. As for the tools, 0 is none."""
    try:
        if float(text) >= 0:
            return float(text) or math.inf
    except ValueError:
        pass
    raise argparse.ArgumentTypeError("give a number, such as 2.5, or 0 for no limit")


def whole_number(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError("give a whole number from 1 up")
    return int(text)


def boxes(text: str) -> Box:
    sides = re.fullmatch(r"([1-9]\d*)[xX×]([1-9]\d*)", text)
    if sides is None:
        raise argparse.ArgumentTypeError("give the rows and columns of one box, such as 2x3")
    return int(sides[1]), int(sides[2])


def box_flags(box: Box | None) -> list[str]:
    return [f"--box={box[0]}x{box[1]}"] if box else []


def new_parser(description: str | None, example: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=description,
        epilog=f"example:\n  {example}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--box", metavar="RxC", type=boxes, help="rectangular boxes, such as 2x3")
    return parser


def add_timeout(parser: argparse.ArgumentParser, flag: str, subject: str, default: int) -> None:
    text = f"{subject}; 0 is no limit (default: {default})"
    parser.add_argument(flag, metavar="SECONDS", type=limit, default=default, help=text)


def on_signals(action: Callable[[int, FrameType | None], None] | signal.Handlers) -> None:
    for ending in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(ending, action)


def interrupt(number: int, _: FrameType | None) -> NoReturn:
    # A second signal must not cut the clearing up short.
    on_signals(signal.SIG_IGN)
    raise Interrupted(number)


def warn(message: str) -> None:
    print(f"{os.path.basename(sys.argv[0])}: {printable(message)}", file=sys.stderr)


def describe(error: OSError | ToolError) -> str:
    if isinstance(error, OSError) and error.filename is not None:
        return f"{error.filename}: {error.strerror}"
    return str(error)


def launch(parser: argparse.ArgumentParser, main: Callable[[argparse.Namespace], int]) -> NoReturn:
    """Exits with the status that `main` returns, or with 2 if it could not do its job."""
    args = parser.parse_intermixed_args()
    on_signals(interrupt)
    try:
        status = main(args)
        sys.stdout.flush()
    except Interrupted as interruption:
        status = interruption.status
    except BrokenPipeError:
        # Python would complain of the closed pipe once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 128 + signal.SIGPIPE
    except (OSError, ToolError) as error:
        warn(describe(error))
        status = 2
    sys.exit(status)
