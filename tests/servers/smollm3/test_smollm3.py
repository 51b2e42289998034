"""Cassettes from SmolLM3-3B on Ollama. `make record-smollm3` records them again."""

import re
import shutil
from pathlib import Path

import pytest

HERE = Path(__file__).parent


@pytest.fixture
def replayed(folder):
    shutil.copytree(HERE, folder.path, dirs_exist_ok=True)

    def run(scenario, entry="smollm3"):
        results = folder.call("run", scenario, "-e", entry, "--json").results
        assert {each["source"] for each in results} == {"cassette"}
        return results

    return run


def test_a_sound_loop_passes(replayed):
    for result in replayed("no-thinking"):
        assert (result["verdict"], result["findings"]) == ("pass", [])


@pytest.mark.parametrize("scenario", ["bare-json", "bare-json-after-reasoning"])
def test_bare_json_is_blamed_on_the_model(replayed, scenario):
    for result in replayed(scenario):
        (finding,) = result["findings"]
        assert (result["verdict"], finding["kind"], finding["culprit"]) == (
            "fail",
            "moved",
            "model",
        )
        assert "parser" not in finding["detail"] + finding["advice"]


def test_a_repeated_call_is_no_fault_of_a_parser(replayed):
    (result,) = replayed("repeated-call")
    assert result["findings"] == []
    assert result["coverage"]["exchanges"] > 2


def test_a_call_that_the_wrong_parser_swallows_is_blamed_on_it(replayed):
    for result in replayed("no-thinking", "wrong-parser"):
        (finding,) = result["findings"]
        assert (finding["kind"], finding["culprit"]) == ("dropped", "parser")
        assert result["verdict"] == "fail"


def test_the_cassettes_name_no_folder_of_the_machine_that_recorded_them():
    texts = [path.read_text("utf-8") for path in HERE.glob("cassettes/*/*")]
    assert texts
    assert not [found for text in texts for found in re.findall(r"/(?:home|root|tmp)/\S*", text)]
