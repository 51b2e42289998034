import json
import subprocess

import pytest

from tests.parsers.survey import HERE, TEMPLATES
from tests.support.folder import ROOT
from tests.vllm_bench.entries import scripted
from tests.vllm_bench.layout import Release

pytestmark = pytest.mark.slow


def test_the_release_that_drops_the_old_name_is_found(loop):
    config, scenario = ROOT / "tests/vllm_bench/endpoints.yaml", "scenarios/loop.yaml"
    versions = "0.15.1", "0.16.0", "0.22.0"
    run = loop.call("bisect", "-c", config, "-e", "old-client", "-s", scenario, "--json", *versions)
    report = json.loads(run.out)
    assert (run.code, report["changed_at"]) == (1, "0.16.0"), run.out
    assert [each["verdicts"]["loop"] for each in report["versions"]] == ["pass", "fail", "pass"]
    [finding] = run.results[0]["findings"]
    assert (finding["kind"], finding["fix"]) == ("ignored", "adapter")


NO_ARGUMENTS = """
version: 1
stream: both
tools: [{name: get_time, description: The time now, parameters: {type: object, properties: {}}}]
steps:
  - user: What time is it?
  - assistant: {reasoning: The clock will say., tool_calls: [{name: get_time}]}
  - tool: {name: get_time, result: noon}
  - assistant: {reasoning: Now I know., content: It is noon.}
"""


@pytest.mark.skipif(not TEMPLATES.exists(), reason="GLM-4.7's template is not here")
def test_the_release_that_loses_glms_call_without_arguments_is_found(folder):
    folder.write("scenarios/clock.yaml", NO_ARGUMENTS)
    models = folder.path / "models"
    subprocess.run(
        [Release("0.22.0").python, HERE / "weightless.py", TEMPLATES, models], check=True
    )
    flags = (
        "--model",
        models / "GLM-4.7",
        "--tool-call-parser",
        "glm47",
        "--reasoning-parser",
        "glm45",
    )
    folder.entries(glm=scripted("0.16.0", *flags))
    run = folder.hopreplay(
        "bisect", "-e", "glm", "-s", "clock", "--json", "0.16.0", "0.21.0", "0.22.0"
    )
    report = json.loads(run.out)
    assert (run.code, report["last_unchanged"], report["changed_at"]) == (1, "0.16.0", "0.21.0"), (
        run.out
    )
    [result] = run.results
    assert result["stream"]
    assert ("dropped", "tool_calls") in [(e["kind"], e["field"]) for e in result["findings"]]
