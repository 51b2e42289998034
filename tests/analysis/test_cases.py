"""The sample inputs beside the repository give the results that their manifests list."""

import json
from itertools import pairwise

import pytest

import replay
from tests.support.folder import ROOT

CASES = ROOT.parent / "shared/cases"
FOLDERS = ("turns", "logs", "refusals", "providers")


def listed(folder):
    manifest = CASES / folder / "MANIFEST.json"
    if not manifest.is_file():
        return [pytest.param(folder, None, marks=pytest.mark.skip("needs ../shared/cases"))]
    cases = json.loads(manifest.read_text("utf-8"))
    return [pytest.param(folder, each, id=each.get("file") or each["files"][0]) for each in cases]


@pytest.mark.parametrize("folder, case", [case for each in FOLDERS for case in listed(each)])
def test_a_case_gives_its_expected_result(folder, case):
    files = [CASES / folder / name for name in case.get("files") or [case["file"]]]
    contract = dict(pairwise(case["args"])).get("--contract")
    (result,) = replay.check(files, join="--join" in case["args"], contract=contract)
    assert result.verdict in case["verdict"], result
    fitting = [each for each in result.findings if {each.kind, "any"} & {*case["kinds"]}]
    undecided = result.verdict == "inconclusive" and "fail" in case["verdict"]
    if case["kinds"] and not undecided:
        assert fitting, result
    elif "warning" not in case.get("note", ""):  # the manifest may allow one
        assert not result.findings, result
    if case.get("field"):
        assert case["field"] in [each.field for each in fitting]
