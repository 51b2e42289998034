import json
import random

import pytest

from replay.model import Exchange
from replay.redaction.credentials import secrets_in
from replay.redaction.events import Literals, condensed
from replay.redaction.redactor import Redactor

KEYS = ["sk-9c41d7e2b05a", "a/b+c/d+e=<&>", 'qu"ote\\back\\\\u0041', "鑰匙🔑鑰匙🔑鑰匙🔑"]
NOISE = ["s", "k-", '"', "\\", "\n\n", "\\u0073", " key", "雨", "🌧", "", '"}}\n\ndata: {"']
SHAPES = [
    lambda text, _: {"id": "a", "delta": {"text": text}, "end": None},
    lambda text, number: {"number": number, "delta": text, "padding": "x" * (number % 5)},
    lambda text, _: {"parts": [text]},
]


def stream(draw, tokens):
    shape, ascii_only, slashes = draw.choice(SHAPES), draw.random() < 0.5, draw.random() < 0.5
    events = (json.dumps(shape(t, n), ensure_ascii=ascii_only) for n, t in enumerate(tokens))
    text = "".join(f"data: {each}\n\n" for each in events)
    return text.replace("/", "\\/").replace("<", "\\u003c") if slashes else text


def said(body):
    events = (json.loads(each[5:]) for each in body.split("\n\n")[:-1])
    deltas = (each.get("delta", each.get("parts", [""])[0]) for each in events)
    return "".join(each["text"] if isinstance(each, dict) else each for each in deltas)


@pytest.mark.parametrize("key", KEYS)
def test_a_key_is_masked_however_it_is_cut_and_escaped(key):
    draw = random.Random(key)
    for _ in range(200):
        before, after = (draw.choices(NOISE, k=draw.randrange(1, 40)) for _ in "ab")
        text = before.pop() + key + after.pop()
        cuts = sorted(draw.choices(range(len(text) + 1), k=draw.randrange(len(text))))
        pieces = [text[a:b] for a, b in zip([0, *cuts], [*cuts, None], strict=True)]
        body = stream(draw, [*before, *pieces, *after])
        assert key in said(body)
        assert Literals(body).could_spell(key)
        assert set(condensed(body).split('"')) | {""} == set(body.split('"')) | {""}
        assert key not in said(Redactor([key]).exchange(Exchange("/", "", 200, body)).response)


def test_an_ordinary_stream_need_not_be_parsed():
    body = stream(random.Random(0), NOISE * 100)
    assert not any(map(Literals(body).could_spell, KEYS))


@pytest.mark.parametrize("name", ["api_key", "API-Key", "accessToken", "secret_access_key"])
def test_a_credential_that_every_event_repeats_is_found(name):
    events = (json.dumps({name: "hunter2hunter2", "text": str(n)}) for n in range(50))
    body = "".join(f"data: {each}\n\n" for each in events)
    assert secrets_in([Exchange("/", "", 200, body)]) - {""} == {"hunter2hunter2"}


@pytest.mark.parametrize("space", ["", " "])
@pytest.mark.parametrize("odd_one", ["name", "value"])
def test_a_credential_is_found_whether_its_name_or_its_value_is_what_events_repeat(odd_one, space):
    pairs = [("text", KEYS[0]) if odd_one == "name" else ("api_key", f"k{n}") for n in range(400)]
    pairs[7] = "api_key", KEYS[0]
    pairs[201] = ("note", KEYS[0]) if odd_one == "name" else pairs[201]
    body = "".join(f'data: {{"{name}"{space}:"{value}"}}\n\n' for name, value in pairs)
    assert len(condensed(body)) < len(body)
    assert KEYS[0] in secrets_in([Exchange("/", "", 200, body)])
