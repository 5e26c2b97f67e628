"""One program's outcomes, for Gradescope, for JUnit's readers and for its author."""

import json
import math
import time
from dataclasses import dataclass
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from sudoku_grading.text import one_line
from sudoku_grading.trial import Outcome


@dataclass
class Results:
    name: str
    outcomes: list[Outcome]
    # What the build said, if it failed.
    build_log: str = ""

    @property
    def passed(self) -> int:
        return sum(outcome.has_passed for outcome in self.outcomes)

    @property
    def seconds(self) -> float:
        return sum(outcome.seconds for outcome in self.outcomes)

    @property
    def headline(self) -> str:
        return f"{self.passed} of {len(self.outcomes)} tests passed\n{self.build_log}".rstrip()


def as_text(results: Results) -> str:
    parts = [f"{one_line(results.name)}: {results.headline}"]
    if not results.build_log:
        failed = [outcome for outcome in results.outcomes if not outcome.has_passed]
        parts += [f"{one_line(own.name)}: {own.result}: {own.feedback}" for own in failed]
    return "\n\n".join(parts) + "\n"


def as_gradescope(results: Results) -> str:
    """A `results.json` on one line, with a point for each test."""
    tests = [
        {
            "name": one_line(outcome.name),
            "score": int(outcome.has_passed),
            "max_score": 1,
            "status": "passed" if outcome.has_passed else "failed",
            "output": outcome.feedback,
        }
        for outcome in results.outcomes
    ]
    return json.dumps(
        {
            "score": results.passed,
            "execution_time": math.ceil(results.seconds),
            "output": results.headline,
            # By default Gradescope would take this text, which quotes the student's, for HTML.
            "output_format": "text",
            "extra_data": {"submission": one_line(results.name)},
            "tests": tests,
        }
    )


def as_junit(programs: list[Results]) -> str:
    """A `testsuite` for each program, with all that the schema of Ant's reports requires."""
    root = Element("testsuites")
    for number, results in enumerate(programs):
        name = one_line(results.name).strip() or "?"
        failures = sum(outcome.result == "fail" for outcome in results.outcomes)
        attributes = {
            "name": name,
            "package": "sudoku",
            "id": number,
            "timestamp": time.strftime("%Y-%m-%dT%H:%M:%S"),
            "hostname": "localhost",
            "tests": len(results.outcomes),
            "failures": failures,
            "errors": len(results.outcomes) - results.passed - failures,
            "time": f"{results.seconds:.3f}",
        }
        suite = SubElement(root, "testsuite", {key: str(own) for key, own in attributes.items()})
        SubElement(suite, "properties")
        for outcome in results.outcomes:
            case = SubElement(suite, "testcase", name=one_line(outcome.name), classname=name)
            case.set("time", f"{outcome.seconds:.3f}")
            if not outcome.has_passed:
                tag = "failure" if outcome.result == "fail" else "error"
                problem = SubElement(case, tag, type=outcome.result)
                problem.set("message", one_line(outcome.message))
                problem.text = outcome.feedback
        SubElement(suite, "system-out")
        SubElement(suite, "system-err").text = results.build_log
    indent(root)
    document: bytes = tostring(root, encoding="us-ascii", xml_declaration=True)
    return document.decode()
