"""Keeps students' text harmless in a spreadsheet, a terminal and XML."""

import csv
import io
import re
import textwrap

COLOURS = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    return UNPRINTABLE.sub("?", COLOURS.sub("", text).replace("\r\n", "\n"))


def one_line(text: str) -> str:
    return re.sub("[\t\n]", "?", printable(text))


def shorten(line: str, width: int = 200) -> str:
    return line if len(line) <= width else line[:width] + "..."


def excerpt(text: str, first: int, last: int) -> str:
    """The first and the last lines of a text."""
    lines = printable(text).rstrip().split("\n")
    if len(lines) > first + last + 1:
        end = len(lines) - last
        lines[first:end] = [f"[{end - first} lines left out]"]
    return "\n".join(map(shorten, lines))


def sections(titled: dict[str, str]) -> str:
    return "\n".join(f"{title}:\n{textwrap.indent(text, '    ')}" for title, text in titled.items())


def csv_row(*cells: str | int) -> str:
    """A spreadsheet runs a cell that looks like a formula, unless it starts with an apostrophe."""
    safe = (re.sub(r'(^|;)(?=[ "]*[=+\-@])', r"\1'", one_line(str(cell))) for cell in cells)
    row = io.StringIO()
    csv.writer(row, lineterminator="").writerow(safe)
    return row.getvalue()


def write_row(*cells: str | int) -> None:
    print(csv_row(*cells), flush=True)
