"""The sample inputs beside the repository give the results that their manifests list."""

import json

import pytest

import replay
from tests.support.folder import ROOT

CASES = ROOT.parent / "shared/cases"


def listed(folder):
    manifest = CASES / folder / "MANIFEST.json"
    if not manifest.is_file():
        return [pytest.param(folder, None, marks=pytest.mark.skip("needs ../shared/cases"))]
    cases = json.loads(manifest.read_text("utf-8"))
    return [pytest.param(folder, each, id=each.get("file") or each["files"][0]) for each in cases]


@pytest.mark.parametrize("folder, case", [*listed("turns"), *listed("logs"), *listed("refusals")])
def test_a_case_gives_its_expected_result(folder, case):
    files = [CASES / folder / name for name in case.get("files") or [case["file"]]]
    (result,) = replay.check(files, join="--join" in case["args"])
    assert result.verdict in case["verdict"], result
    fitting = [each for each in result.findings if {each.kind, "any"} & {*case["kinds"]}]
    assert fitting if case["kinds"] else not result.findings, result
    if case.get("field"):
        assert case["field"] in [each.field for each in fitting]
