import json
from xml.etree import ElementTree

import pytest
import yaml

from tests.support.live import chain, direct, model

CASSETTE = "cassettes/api/loop.yaml"
LEVELS = [([], 0), (["--fail-on", "error"], 0), (["--fail-on", "warning"], 1)]


@pytest.mark.parametrize(("flags", "code"), LEVELS)
def test_a_warning_fails_a_run_only_on_request(loop, flags, code):
    loop.entries(app=chain(loop))
    loop.edit("scenarios/loop.yaml", "steps:", "budget: {total_tokens: 9000}\nsteps:")
    run = loop.call("run", "--json", "--junit", "junit.xml", *flags)
    [result] = run.results
    assert [each["severity"] for each in result["findings"]] == ["warning"]
    assert (run.code, result["verdict"]) == (code, "pass")
    failures = ElementTree.parse(loop.path / "junit.xml").findall(".//failure")
    assert [each.get("type") for each in failures] == ["warning"] * code


def test_check_fails_on_a_warning_and_not_on_clean_traffic(loop, serve):
    loop.entries(api=direct(serve(model()).url))
    assert loop.call("run", "--live", "--fail-on", "warning").code == 0
    assert loop.call("check", CASSETTE, "--fail-on", "warning").code == 0

    cassette = yaml.safe_load(loop.files()[CASSETTE])
    request = cassette["interactions"][1]["request"]
    body = json.loads(request["body"])
    returned = next(each for each in body["messages"] if each["role"] == "assistant")
    returned["reasoning"] = returned["reasoning_content"]
    request["body"] = json.dumps(body)
    loop.write(CASSETTE, cassette)
    for flags, code in LEVELS:
        assert loop.call("check", CASSETTE, *flags).code == code
