import json

import pytest

from replay.model import Exchange
from replay.redaction.credentials import secrets_in
from replay.redaction.output import Output
from replay.redaction.redactor import Redactor

URL = "http://model.invalid/v1/chat/completions"
KEY, OTHER = "Zq81mVx04LpT7cRw2Hs9", "Bn63kYd58GfA1uJe7Xo4"


def asking(*texts, **settings):
    messages = [{"role": "user", "content": each} for each in texts]
    return Exchange(URL, json.dumps({"messages": messages, **settings}))


def test_it_masks_the_environments_keys_with_those_that_it_is_given(monkeypatch):
    monkeypatch.setenv("SOME_API_KEY", KEY)
    assert Output([OTHER]).text(f"{KEY} {OTHER}").strip("*# ") == ""


@pytest.mark.parametrize(
    "later",
    [
        asking(f"API_KEY={KEY}", "b", "c"),
        asking("a", f"API_KEY={KEY}", "c"),
        asking("a", "b", "c", f"API_KEY={KEY}"),
        asking("a", "b", "c", token=KEY),
    ],
)
def test_a_key_is_found_wherever_a_request_departs_from_the_history(later):
    output = Output()
    output.learn(asking("a", "b", "c"))
    assert output.text(KEY) == KEY
    output.learn(later)
    assert KEY not in output.text(KEY)


@pytest.mark.parametrize("size", [1, 3, 7])
@pytest.mark.parametrize("text", [f'say "hi"\nMY_TOKEN={KEY}\n', f'{{"password": "{KEY}"}}'])
def test_a_key_is_found_in_a_long_stream_whose_calls_interleave(text, size):
    def event(index, piece):
        call = {"index": index, "function": {"arguments": piece}}
        return f"data: {json.dumps({'choices': [{'delta': {'tool_calls': [call]}}]})}\n\n"

    pieces = [text[at : at + size] for at in range(0, len(text), size)]
    filler = "".join(event(0, f"word{number} ") for number in range(200))
    run = "".join(event(0, each) for each in pieces)
    interleaved = "".join(event(0, each) + event(1, " no ") for each in pieces)
    for middle in (run, interleaved):
        assert KEY in secrets_in([Exchange(URL, "", 200, middle + filler)])


def test_thousands_of_one_providers_keys_on_one_line_are_masked_whole_or_cut():
    keys = [f"sk-ant-api03-{number:04}{KEY}{number:04}" for number in range(2000)]
    masked = Redactor(keys).text(",".join([*keys, keys[7][-15:]]))
    assert set(masked) <= set("*#~^,")
