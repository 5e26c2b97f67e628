"""One program's results, for a gradebook, for Gradescope, for JUnit and for its author."""

import json
import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from sudoku_grading.command import describe
from sudoku_grading.marks import CHECK_GROUPS, TEST_GROUPS, Mark, Results
from sudoku_grading.text import csv_row, excerpt, one_line, printable, sections
from sudoku_grading.tools import ToolError

POINT_COLUMNS = (*TEST_GROUPS, "threads")
GRADEBOOK_HEADER = csv_row(
    *("submission", "result", "passed", "tests", "score", "message"),
    *(*POINT_COLUMNS, "races", "leaks", "warnings", "flaky"),
)
JUNIT_HEADER, JUNIT_FOOTER = (
    "<?xml version='1.0' encoding='us-ascii'?>\n<testsuites>",
    "</testsuites>",
)


def rounded(points: Fraction) -> float:
    """Down, so that only all the points look like all."""
    return math.floor(100 * points) / 100


def out_of(earned: Fraction, possible: Fraction) -> str:
    return f"{rounded(earned):g} of {rounded(possible):g} points"


def yes_or_no(is_so: object) -> str:
    return "yes" if is_so else "no"


def as_gradebook_row(results: Results) -> str:
    result, message = "pass", ""
    if loss := results.first_loss:
        place, _, reason = loss
        result = "build-error" if results.build_error else "fail"
        message = f"{place}: {reason}" if place else reason
    score = 100 * results.earned // (results.possible or 1)
    points = {mark.group: f"{rounded(mark.earned):g}" for mark in results.marks}
    found = {group: yes_or_no(finding.reason) for group, finding in results.findings.items()}
    return csv_row(
        *(results.name, result, results.passed, len(results.outcomes), score, message),
        *(points.get(group, "") for group in POINT_COLUMNS),
        *(found.get(group, "") for group in ("races", "leaks")),
        "" if results.warnings is None else len(results.warnings),
        "" if results.build_error else yes_or_no(any(own.is_flaky for own in results.outcomes)),
    )


def explanation(mark: Mark) -> str:
    """Why each point of a group was lost."""
    parts = [printable("\n".join(mark.finding)).strip()]
    for own in mark.failures:
        note = " on some runs" if own.is_flaky else ""
        parts.append(f"{one_line(own.test.name)}: {own.result}{note}: {own.feedback}")
    return "\n\n".join(filter(None, parts))


def build_log(results: Results) -> str:
    return printable("\n".join(results.build_error or [])).strip()


def remarks(results: Results) -> Iterator[str]:
    """What was found, but costs nothing."""
    marked = [mark.group for mark in results.marks]
    for group, finding in results.findings.items():
        if finding.reason and group not in marked:
            yield printable(f"{group}, which costs no points: {finding.reason}\n{finding.details}")
    if results.warnings:
        yield sections({"Warnings of -Wall -Wextra": excerpt("\n".join(results.warnings), 20, 0)})


def as_text(results: Results) -> str:
    tests = f"{results.passed} of {len(results.outcomes)} tests passed"
    parts = [f"{one_line(results.name)}: {tests}, {out_of(results.earned, results.possible)}"]
    if results.build_error:
        parts.append(build_log(results))
    else:
        for mark in results.marks:
            parts += [f"{mark.group}: {out_of(mark.earned, mark.possible)}", explanation(mark)]
    return "\n\n".join(filter(None, [*parts, *remarks(results)])) + "\n"


def as_gradescope(results: Results) -> str:
    """A `results.json` on one line. Until grades are published, it shows only the build's log."""
    tests = [
        {
            "name": mark.group,
            "score": rounded(mark.earned),
            "max_score": rounded(mark.possible),
            "status": "passed" if mark.share == 1 else "failed",
            "output": "" if results.build_error else explanation(mark),
            "output_format": "text",
            "visibility": "after_published",
        }
        for mark in results.marks
    ]
    return gradescope_json(
        build_log(results) or "The program was tested. Details come when grades are published.",
        score=rounded(results.earned),
        execution_time=math.ceil(results.seconds),
        extra_data={"submission": one_line(results.name)},
        tests=tests,
    )


def gradescope_json(output: str, **fields: object) -> str:
    # Gradescope might otherwise take this text, which quotes the student's, for HTML.
    text = {"output": output, "output_format": "text", "stdout_visibility": "hidden"}
    return json.dumps(fields | text)


@contextmanager
def failure_reported(report: str) -> Iterator[None]:
    """Gradescope needs a report even if nothing could be graded."""
    try:
        yield
    except (OSError, ToolError) as error:
        if report == "gradescope" and not isinstance(error, BrokenPipeError):
            output = f"Nothing could be graded, so tell your teacher: {printable(describe(error))}"
            print(gradescope_json(output, score=0, tests=[]))
        raise


def as_junit(results: Results, number: int) -> str:
    """A `testsuite`, with all that the schema of Ant's reports requires."""
    cases = [
        (own.test.name, own.result, own.seconds, own.message, own.feedback)
        for own in results.outcomes
    ]
    for mark in results.marks:
        if mark.group in CHECK_GROUPS and mark.possible and not results.build_error:
            result = "pass" if mark.share else "fail"
            cases.append((mark.group, result, 0, mark.finding.reason, explanation(mark)))
    kinds = [result for _, result, *_ in cases]
    name = one_line(results.name).strip() or "?"
    attributes = {
        "name": name,
        "package": "sudoku",
        "id": number,
        "timestamp": time.strftime("%Y-%m-%dT%H:%M:%S"),
        "hostname": "localhost",
        "tests": len(cases),
        "failures": kinds.count("fail"),
        "errors": len(cases) - kinds.count("pass") - kinds.count("fail"),
        "time": f"{results.seconds:.3f}",
    }
    suite = Element("testsuite", {key: str(value) for key, value in attributes.items()})
    SubElement(suite, "properties")
    for title, result, seconds, message, feedback in cases:
        case = SubElement(suite, "testcase", name=one_line(title), classname=name)
        case.set("time", f"{seconds:.3f}")
        if result != "pass":
            problem = SubElement(case, "failure" if result == "fail" else "error", type=result)
            problem.set("message", one_line(message))
            problem.text = printable(feedback)
    SubElement(suite, "system-out")
    SubElement(suite, "system-err").text = build_log(results)
    indent(suite, level=1)
    document: bytes = tostring(suite, encoding="us-ascii")
    return f"  {document.decode()}"
