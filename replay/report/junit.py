"""JUnit XML: a suite for each entry, and a case for each scenario."""

from collections.abc import Sequence
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from replay.model import Result
from replay.report import terminal, wording
from replay.report.text import inert

_COUNTED = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}


def as_junit(results: Sequence[Result], *, strict: bool = False, fail_on: str = "error") -> str:
    root = Element("testsuites", name="hopreplay")
    for entry in dict.fromkeys(each.entry for each in results):
        suite = SubElement(root, "testsuite", name=inert(entry))
        suite.extend([_case(each, strict, fail_on) for each in results if each.entry == entry])
    for group in (root, *root):
        for name, tag in _COUNTED.items():
            group.set(name, str(len(group.findall(f".//{tag}"))))
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{ElementTree.tostring(root, "unicode")}\n'


def _case(result: Result, strict: bool, fail_on: str) -> Element:
    name, entry = inert(wording.label(result)), inert(result.entry)
    case = Element("testcase", name=name, classname=f"hopreplay.{entry}")
    account = terminal.account([result])
    if tag := _tag(result, strict, fail_on):
        passes = result.verdict == "pass" or result.expected
        states = wording.states(result)
        kind = "known" if passes and tag == "skipped" else states[-1 if passes else 0]
        SubElement(case, tag, type=kind, message=inert(wording.headline(result))).text = account
    if result.verdict == "pass":  # a warning's account already says where the answers came from
        origin = "" if wording.headline(result) else inert(wording.origin(result))
        SubElement(case, "system-out").text = "\n".join(filter(None, (origin, account)))
    return case


def _tag(result: Result, strict: bool, fail_on: str) -> str | None:
    if result.fails(fail_on):
        return "failure"
    if result.expected or (result.verdict == "skipped" and not strict):
        return "skipped"
    return None if result.verdict == "pass" else "error"
