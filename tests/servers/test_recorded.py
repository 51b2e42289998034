"""Cassettes from real llama.cpp and Ollama. `make record-servers` records them again."""

import re
import shutil

import pytest

from tests.servers.project import (
    OTHER_APIS,
    RECORDED,
    SERVERS,
    UNPARSED,
    WITH_PROOF,
    faults,
    set_up,
)


def replayed(project, template, entry):
    """Return the results of tool-loop, streamed and not, as recorded with this template."""
    cassettes = project.path / "cassettes" / entry
    shutil.copytree(RECORDED / template / entry, cassettes, dirs_exist_ok=True)
    results = project.call("run", "tool-loop", "-e", entry, "--json").results
    assert [each["source"] for each in results] == ["cassette"] * 2
    return results


@pytest.mark.parametrize("entry", [*SERVERS, *OTHER_APIS])
def test_a_recorded_server_passes_with_no_finding(folder, entry):
    for result in replayed(set_up(folder), "good", entry):
        assert (result["verdict"], result["findings"]) == ("pass", [])
        assert result["coverage"]["intact"] == result["coverage"]["values"] > 0


def test_reasoning_that_an_old_ollama_leaves_in_content_is_found(folder):
    for result in replayed(set_up(folder), "good", UNPARSED):
        assert (result["verdict"], faults(result)) == ("fail", [("moved", "endpoint")])


@pytest.mark.parametrize("entry", WITH_PROOF)
def test_an_upgrade_to_a_template_that_drops_reasoning_fails_and_drifts(folder, entry):
    replayed(set_up(folder), "good", entry)
    assert folder.call("accept").code == 0
    for result in replayed(folder, "drops", entry):
        assert (result["verdict"], faults(result)) == ("fail", [("ignored", "endpoint")])
        assert {each["cause"] for each in result["drift"]} == {"endpoint"}
        assert "provenance.chat_template_hash" in {each["path"] for each in result["drift"]}


def test_the_cassettes_name_no_folder_of_the_machine_that_recorded_them():
    texts = [path.read_text("utf-8") for path in RECORDED.rglob("*.yaml")]
    assert texts
    assert not [found for text in texts for found in re.findall(r"/(?:home|root|tmp)/\S*", text)]
