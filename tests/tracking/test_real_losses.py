"""Real tool loops, with one returned value damaged by code that knows no dialect reader."""

import json
import re
from collections import defaultdict
from dataclasses import replace

import pytest

from tests.support.core import read_traffic, result_of
from tests.support.folder import ROOT

TRAFFIC = ROOT.parent / "shared/traffic"
MANIFEST = TRAFFIC / "MANIFEST.json"
LISTED = json.loads(MANIFEST.read_text())["files"] if MANIFEST.exists() else []
CLEAN = [each["file"] for each in LISTED if each["expect"] == "clean"]

pytestmark = pytest.mark.skipif(not CLEAN, reason="../shared/traffic is absent")

STATE = re.compile(
    r"(reasoning(_content)?|thinking|[sS]ignature|encrypted_content|(thinking|encrypted) data"
    r"|(reasoning|thinking|thought).* (text|summary)|reasoning id)$"
)
RESULT = re.compile(r'"(tool|tool_result|function_call_output|functionResponse|function_response)"')
GONE = object()
MUTATIONS = {
    "deleted": lambda text: GONE,
    "nulled": lambda text: None,
    "cut short": lambda text: text[: len(text) // 2],
    "altered": lambda text: text[: (at := len(text) // 2)] + "QZ"[text[at] == "Q"] + text[at + 1 :],
}


def strings(value, path=""):
    """Each string with its holder, its key, and the keys and types that lead to it."""
    if isinstance(value, list):
        for each in value:
            yield from strings(each, path)
    elif isinstance(value, dict):
        here = f"{path} {'thought' if value.get('thought') else value.get('type', '')}"
        for key, each in value.items():
            if isinstance(each, str):
                yield value, key, f"{here} {key}"
            yield from strings(each, f"{here} {key}")


def plain(text):
    return text.replace("-", "+").replace("_", "/").rstrip("=")


def issued(response):
    """All of a response's text. A stream's fragments are joined by where they stand."""
    events = re.findall(r"(?m)^data: ?(\{.*)", response) or [response]
    joined = defaultdict(str)
    for holder, key, path in strings([json.loads(each) for each in events]):
        joined[path] += holder[key]
    return plain("\0".join(joined.values()))


def history(body):
    return body.get("messages") or body.get("input") or body.get("contents") or []


def returned(recording):
    """Each value that a request with tool results takes back from the response before it."""
    pairs = zip(recording.exchanges, recording.exchanges[1:], strict=False)
    for at, (before, after) in enumerate(pairs, 1):
        items = history(json.loads(after.request or "{}"))
        if before.ok and RESULT.search(json.dumps(items[-1:])):
            said, old = issued(before.response), {*state(history(json.loads(before.request)))}
            for text, path in state(items).items():
                if plain(text) in said and text not in old:
                    yield at, text, path


def state(items):
    found = ((holder[key], " ".join(path.split())) for holder, key, path in strings(items))
    return {text: path for text, path in found if text.strip() and STATE.search(path)}


def mutated(recording, at, text, mutation):
    body = json.loads(recording.exchanges[at].request)
    for holder, key, path in list(strings(history(body))):
        if holder[key] == text and STATE.search(" ".join(path.split())):
            holder[key] = mutation(text)
            if holder[key] is GONE:
                del holder[key]
    last = replace(recording.exchanges[at], request=json.dumps(body))
    return replace(recording, exchanges=(*recording.exchanges[:at], last))


def outcomes(name):
    recording = read_traffic(TRAFFIC / name)
    for at, text, path in returned(recording):
        intact = result_of(mutated(recording, at, text, str)).findings
        for how, mutation in MUTATIONS.items():
            result = result_of(mutated(recording, at, text, mutation))
            new = {(f.kind, f.field, f.severity) for f in result.findings}
            new -= {(f.kind, f.field, f.severity) for f in intact}
            yield path, how, min((severity for *_, severity in new), default="nothing")


ONLY_A_NEW_ID_WARNS = {
    ("reasoning id", how, "nothing" if how in ("deleted", "nulled") else "warning")
    for how in MUTATIONS
}
SPARED = {
    # The item is stored, so its id and its encrypted content each stand for the other.
    "responses/gpt-5-5-stream-phase.yaml": {
        ("reasoning encrypted_content", "deleted", "nothing"),
        ("reasoning encrypted_content", "nulled", "nothing"),
        ("reasoning id", "deleted", "nothing"),
        ("reasoning id", "nulled", "nothing"),
        ("reasoning id", "cut short", "warning"),
        ("reasoning id", "altered", "warning"),
    },
    # DeepSeek stores nothing, and reads only the text.
    "responses/deepseek-v4.yaml": ONLY_A_NEW_ID_WARNS,
    "responses/deepseek-v4-stream.yaml": ONLY_A_NEW_ID_WARNS,
}


@pytest.mark.parametrize("dialect", ["chat", "messages", "responses", "gemini"])
def test_damage_to_a_returned_value_is_an_error(dialect):
    tried = {name: [*outcomes(name)] for name in CLEAN if name.startswith(dialect)}
    assert any(tried.values())
    for name, results in tried.items():
        assert {each for each in results if each[2] != "error"} == SPARED.get(name, set()), name
