"""Results as JUnit XML, with a suite for each file."""

from collections.abc import Sequence
from itertools import groupby
from xml.etree import ElementTree

from fpssim._files import TextKind
from fpssim._testing.cases import Case, Result
from fpssim._text import printable

JUNIT = TextKind("a JUnit report", rb"(<\?xml[^>]*>)?\s*<testsuite")

_TAGS = {"failed": "failure", "error": "error"}


def _totals(results: Sequence[tuple[Case, Result]]) -> dict[str, str]:
    outcomes = [result.outcome for _, result in results]
    return {
        "tests": str(len(results)),
        "failures": str(outcomes.count("failed")),
        "errors": str(outcomes.count("error")),
        "time": f"{sum(result.seconds for _, result in results):.3f}",
    }


def to_junit(results: Sequence[tuple[Case, Result]]) -> str:
    """Characters that XML cannot hold are written as escapes."""
    root = ElementTree.Element("testsuites", _totals(results), name="fpssim")
    for path, group in groupby(results, lambda pair: printable(str(pair[0].path))):
        own = list(group)
        suite = ElementTree.SubElement(root, "testsuite", _totals(own), name=path)
        for case, result in own:
            keys = {"classname": path, "name": case.name, "file": path}
            element = ElementTree.SubElement(suite, "testcase", keys, time=f"{result.seconds:.3f}")
            if result.outcome in _TAGS:
                lines = list(map(printable, result.lines))
                problem = ElementTree.SubElement(element, _TAGS[result.outcome], message=lines[0])
                problem.text = "\n".join(lines)
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{ElementTree.tostring(root, "unicode")}\n'
