"""A cassette is judged by the contract that it was recorded under, unless another one applies."""

import re

import pytest

from tests.support.traffic import REASONING, bodies, cassette

ELSEWHERE = {"extends": "vllm", "hosts": ["llm.example.com"]}


def renaming(contract, source="live", call="call_00_Xk3vT9qLm2Zr8Wd5Hn7B"):
    """Return a cassette whose app sends `reasoning` back, which vLLM reads and DeepSeek doesn't."""
    pairs = bodies(REASONING, call)
    turn = pairs[1][0]["messages"][1]
    turn["reasoning"] = turn.pop("reasoning_content")
    about = {"version": 1, "entry": "", "source": source, "direct": False}
    about |= {"provenance": {"contract": contract}, "hops": [{"name": "outbound", "tap": True}]}
    return {"version": 1, "metadata": {"hopreplay": about}} | cassette(pairs)


def outcome(run):
    (result,) = run.results
    return result["provenance"]["contract"], [each["severity"] for each in result["findings"]]


@pytest.mark.parametrize("source", ["live", "scripted"])
@pytest.mark.parametrize("command", ["check", "show"])
@pytest.mark.parametrize("named", ["elsewhere.yaml", "anthropic"])
def test_a_contract_for_another_host_or_dialect_changes_nothing(folder, source, command, named):
    folder.write("a.yaml", renaming("deepseek", source))
    folder.write("elsewhere.yaml", ELSEWHERE)
    run = folder.call(command, "a.yaml", "--json", "--contract", named)
    assert outcome(run) == ("deepseek", ["error"])
    assert "did not apply" in run.err


def test_a_bundle_keeps_the_recorded_contract(folder):
    folder.write("a.yaml", renaming("deepseek"))
    folder.write("elsewhere.yaml", ELSEWHERE)
    folder.call("bundle", "a.yaml", "-o", "bug.yaml", "--contract", "elsewhere.yaml")
    assert outcome(folder.call("check", "bug.yaml", "--json")) == ("deepseek", ["error"])


@pytest.mark.parametrize("files", [["b.yaml"], ["--join", "a.yaml", "b.yaml"]])
def test_a_contract_that_applies_comes_first(folder, files):
    folder.write("a.yaml", renaming("vllm"))
    folder.write("b.yaml", renaming("deepseek", call="call_00_Pq7sN2bV8cJ4yH6tR1mZ"))
    assert outcome(folder.call("check", *files, "--json", "--contract", "vllm")) == ("vllm", [])


@pytest.mark.parametrize("flags", [[], ["--contract", "anthropic"]])
def test_joined_cassettes_each_keep_their_contract(folder, flags):
    names = [f"{at}.yaml" for at in range(6)]
    for at, name in enumerate(names):
        contract = "deepseek" if name == names[-1] else "vllm"
        folder.write(name, renaming(contract, call=f"call_0{at}_Xk3vT9qLm2Zr8Wd5Hn7B"))
    run = folder.call("check", "--join", *names, "--json", *flags)
    assert outcome(run) == ("vllm, deepseek", ["error"])
    assert [each["file"] for each in run.results[0]["findings"][0]["where"]] == names[-1:]


def test_the_page_of_joined_cassettes_shows_no_lost_value_as_intact(folder):
    folder.write("a.yaml", renaming("vllm"))
    folder.write("b.yaml", renaming("deepseek", call="call_00_Pq7sN2bV8cJ4yH6tR1mZ"))
    folder.call("check", "--join", "a.yaml", "b.yaml", "--html", "page.html")
    words = " ".join(re.sub("<[^>]*>", " ", (folder.path / "page.html").read_text()).split())
    assert "The other values reasoning_content from answer 1.1 of #1 to request 1.2 of #1" in words
