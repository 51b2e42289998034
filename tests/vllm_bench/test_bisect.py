import json

import pytest

from tests.support.folder import ROOT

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
