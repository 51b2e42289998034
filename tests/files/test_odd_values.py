"""Kinds of value that fuzzing got past the readers. None may hide the loss beside it."""

import json

import pytest

from tests.support.traffic import bodies, cassette


def written(folder, asked=None, answered=None):
    pairs = [(sent | (asked or {}), answer | (answered or {})) for sent, answer in bodies()]
    folder.write("a.json", json.dumps(cassette([tuple(map(json.dumps, each)) for each in pairs])))


def kinds(folder, name):
    (result,) = folder.call("check", name, "--json").results
    return [each["kind"] for each in result["findings"]]


@pytest.mark.parametrize("model", [1.5, ["m"], {"name": "m"}])
def test_a_model_whose_name_is_no_text(folder, model):
    written(folder, answered={"model": model})
    assert kinds(folder, "a.json") == ["altered"]


def test_half_of_a_surrogate_pair_can_be_bundled(folder):
    written(folder, {"model": "m\ud83d"}, {"model": "m\ud83d"})
    assert folder.call("bundle", "a.json", "--keep-text", "-o", "b.yaml").code == 0
    assert kinds(folder, "b.yaml") == ["altered"]


@pytest.mark.parametrize("count", [-5, 10**400], ids=["negative", "huge"])
def test_an_impossible_token_count_is_no_count(folder, count):
    written(folder, answered={"usage": {"prompt_tokens": 9}})
    without = folder.call("cost", "a.json")
    written(folder, answered={"usage": {"prompt_tokens": 9, "completion_tokens": count}})
    assert folder.call("cost", "a.json") == without
