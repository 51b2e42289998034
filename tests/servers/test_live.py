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


@pytest.fixture
def project(folder):
    return set_up(folder)


def live(project, entry, *arguments):
    return project.hopreplay("run", *arguments, "--live", "-e", entry, "--json")


def accept(project, entry, *scenarios):
    first = live(project, entry, *scenarios, "--repeat", 5)
    assert first.code == 0, first.out
    assert project.hopreplay("accept").code == 0


@pytest.mark.parametrize("entry", SERVERS)
def test_five_runs_in_a_row_neither_abort_nor_drift(project, entry):
    accept(project, entry)
    baselines = project.files("*.baseline.yaml")
    requests = set()
    for _ in range(5):
        run = live(project, entry)
        assert len(run.results) == len(baselines) >= len(project.files("scenarios/*"))
        for result in run.results:
            outcome = result["verdict"], result["source"], result["findings"], result["drift"]
            assert outcome == ("pass", "live", [], []), result
        assert run.code == 0
        requests.add(tuple(result["coverage"]["exchanges"] for result in run.results))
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
    # A frozen turn is skipped under a contract whose turns are signed.
    (project.path / "scenarios/null-content.yaml").unlink()
    run = live(project, entry)
    assert {(each["verdict"], *faults(each)) for each in run.results} == {("pass",)}


def test_reasoning_that_an_old_ollama_leaves_in_content_is_found(project):
    run = live(project, UNPARSED, "tool-loop")
    assert [faults(each) for each in run.results] == [[("moved", "endpoint")]] * 2
