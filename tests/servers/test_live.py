"""Real llama.cpp and Ollama, with a model that samples. `make test-servers` runs these."""

import pytest

from tests.servers.project import (
    OTHER_APIS,
    SERVERS,
    UNPARSED,
    WITH_PROOF,
    faults,
    set_up,
    use_dropping_template,
)

pytestmark = pytest.mark.slow

NO_TOOL_CHOICE = {"tool-choice-none": "Ollama's own API has no tool_choice"}
SIGNED = {"null-content": "a frozen turn is skipped under a contract whose turns are signed"}
LEFT_OUT = {
    "llama-8224": {
        "structured-output": "with tools and a format it changes to a prompt and a syntax of its "
        "own, and may end a stream with 'Content path must be a string'"
    },
    "ollama-0.11.4": NO_TOOL_CHOICE | {"structured-output": "its fault has a test of its own"},
    "llama-9222-messages": SIGNED,
    "llama-9222-responses": SIGNED,
    "ollama-0.24.0-messages": SIGNED,
    "ollama-0.24.0-responses": SIGNED,
    "ollama-0.24.0-native": NO_TOOL_CHOICE,
}
"""The scenarios that can't pass on an entry, and why."""


@pytest.fixture
def project(folder):
    return set_up(folder)


def live(project, entry, *arguments):
    return project.hopreplay("run", *arguments, "--live", "-e", entry, "--json")


def leave_out(project, entry):
    for scenario in LEFT_OUT.get(entry, ()):
        (project.path / f"scenarios/{scenario}.yaml").unlink()


def unsound(run):
    """Return what each result says, unless it is a live pass with no finding and no drift."""
    keys = "scenario", "stream", "verdict", "reason", "samples", "drift"
    return [
        [*map(each.get, keys), *(finding["detail"] for finding in each["findings"])]
        for each in run.results
        if (each["verdict"], each["source"]) != ("pass", "live")
        or each["findings"]
        or each["drift"]
    ]


def accept(project, entry, *scenarios):
    first = live(project, entry, *scenarios, "--repeat", 5)
    assert (unsound(first), first.code) == ([], 0)
    assert project.hopreplay("accept").code == 0


@pytest.mark.parametrize("entry", SERVERS)
def test_five_runs_in_a_row_neither_abort_nor_drift(project, entry):
    leave_out(project, entry)
    accept(project, entry)
    baselines = project.files("*.baseline.yaml")
    requests = set()
    for number in range(1, 21):
        run = live(project, entry)
        assert len(run.results) == len(baselines) >= len(project.files("scenarios/*"))
        assert (unsound(run), run.code) == ([], 0)
        requests.add(tuple(result["coverage"]["exchanges"] for result in run.results))
        if number >= 5 and len(requests) > 1:
            break
    assert len(requests) > 1, "the model made the same calls each time, so nothing was tolerated"


@pytest.mark.parametrize("entry", WITH_PROOF)
def test_an_upgrade_to_a_template_that_drops_reasoning_fails_and_drifts(project, entry):
    accept(project, entry, "tool-loop")
    use_dropping_template(project)
    run = live(project, entry, "tool-loop")
    assert (run.code, len(run.results)) == (1, 2)
    for result in run.results:
        assert (result["verdict"], faults(result)) == ("fail", [("ignored", "endpoint")])
        assert {each["cause"] for each in result["drift"]} == {"endpoint"}
        changed = {each["path"]: each["after"] for each in result["drift"]}
        assert "ignored" in changed.values()
        assert "provenance.chat_template_hash" in changed


@pytest.mark.parametrize("entry", OTHER_APIS)
def test_the_other_apis_of_a_server_give_no_finding(project, entry):
    leave_out(project, entry)
    run = live(project, entry)
    assert run.results and unsound(run) == []


def test_reasoning_that_an_old_ollama_leaves_in_content_is_found(project):
    run = live(project, UNPARSED, "tool-loop")
    assert [faults(each) for each in run.results] == [[("moved", "endpoint")]] * 2


def test_the_first_token_that_an_old_ollama_repeats_under_a_format_is_found(project):
    """Its thinking parser holds that token back and also passes it on, as in `{"{"part"`."""
    run = live(project, "ollama-0.11.4", "structured-output")
    fields = [[finding["field"] for finding in each["findings"]] for each in run.results]
    assert fields == [["response_format"]] * 2
