"""A marker planted anywhere in a session is nowhere in its bundle or its report."""

import base64
import gzip
import json
import re
from collections import defaultdict
from contextlib import suppress
from itertools import cycle, product
from pathlib import Path
from urllib.parse import quote, unquote

import pytest
import yaml

from replay.bundle.making import bundle_report, make_bundle
from replay.config.yamlfile import YamlFile
from replay.errors import HopreplayError
from replay.files.cassettes import read_cassette
from replay.files.writing import as_yaml
from tests.bundle.sessions import FORMS, chain, foreign, script
from tests.support.core import read_traffic
from tests.support.traffic import bodies, cassette, interaction

MARKERS = ("Zqxwvk", "7391486", "Qj", "739", "秘密é")
PLANTINGS = ("{marker}", "{old}-{marker}", "{marker} {old}")
EVERY_WAY = pytest.mark.parametrize("stride", [29, pytest.param(1, marks=pytest.mark.slow)])
"""The quick suite takes every 29th of the plants."""


def opened(text):
    """The data inside a string, with what closes it again."""
    if text.startswith(("data:", "event:")) and "\n" in text:
        lines = text.split("\n")
        events = [json.loads(each[5:]) if each.startswith("data: {") else each for each in lines]
        return events, lambda events: "\n".join(
            each if isinstance(each, str) else f"data: {json.dumps(each)}" for each in events
        )
    with suppress(ValueError):
        if text.startswith(("{", "[")):
            return json.loads(text), json.dumps
    return None, None


def positions(value, path=()):
    """Each place, with a function from a marker and a form to `value` with that planted there."""
    inner, close = opened(value) if isinstance(value, str) else (None, None)
    if close:
        for place, plant in positions(inner, path):
            yield place, lambda *way, plant=plant: close(plant(*way))
    elif isinstance(value, list):
        for at, each in enumerate(value):
            for place, plant in positions(each, (*path, at) if path == ("interactions",) else path):
                yield place, lambda *w, at=at, p=plant: [*value[:at], p(*w), *value[at + 1 :]]
    elif isinstance(value, dict):
        path = (*path, str(value.get("type")) if "type" in value else "") if path else path
        yield (*path, "+"), lambda m, _: value | {m: {m: [m, 7391486]}, "user_token": 739}
        for key, each in value.items():
            yield (
                (*path, key, "key"),
                lambda m, form, key=key: {
                    form.format(marker=m, old=k) if k == key else k: v for k, v in value.items()
                },
            )
            for place, plant in positions(each, (*path, key)):
                yield place, lambda *way, key=key, plant=plant: value | {key: plant(*way)}
    elif isinstance(value, int | float) and not isinstance(value, bool):
        yield path, lambda marker, _: int(marker) if marker.isdigit() else 7391486
    elif value != "":
        yield path, lambda marker, form: form.format(marker=marker, old=value)


def readings(value, merged):
    """Every string in `value`, at any depth. `merged` gathers each stream's fragments by key."""
    if isinstance(value, str):
        yield from (value, unquote(value))
        for blob in re.findall(r"[\w+/-]{8,}", value, re.ASCII):
            decoded = base64.urlsafe_b64decode(blob[: len(blob) // 4 * 4])
            yield from re.findall(r"[ -~\u00e9\u4e00-\u9fff]{6,}", decoded.decode(errors="replace"))
        with suppress(ValueError):
            yield from readings(opened(value)[0], merged)
    elif isinstance(value, dict):
        for key, each in value.items():
            merged[key] += each if isinstance(each, str) else ""
            yield from (str(key), *readings(each, merged))
    elif isinstance(value, list):
        for each in value:
            yield from readings(each, merged)


def leaks(text, report):
    merged = defaultdict(str)
    seen = "\n".join([text, report, *readings(yaml.load(text, yaml.CSafeLoader), merged)])
    seen += "\n".join(merged.values())
    return [each for each in (*MARKERS, "zqxwvk") if each in seen]


def assert_masked_everywhere(document, read, stride):
    """A plant may spoil the file. Then nothing is written, but that must stay the exception."""
    plants = [*product(dict(positions(document)).items(), MARKERS)]
    written, leaked = 0, []
    for ((place, plant), marker), form in zip(plants[::stride], cycle(PLANTINGS)):
        with suppress(HopreplayError):
            bundle = make_bundle(read(plant(marker, form)))
            written += 1
            if leaks(bundle.text, bundle_report(bundle, "bug.yaml")):
                leaked.append((place, marker, form))
    assert leaked == []
    assert len(plants) > 500 and written > 0.5 * len(plants) / stride


@EVERY_WAY
@pytest.mark.parametrize("dialect, stream", FORMS)
def test_no_position_of_a_dialect_leaks(folder, dialect, stream, stride):
    def read(document):
        return read_traffic(folder.write("in.json", json.dumps(document)))

    assert_masked_everywhere(foreign(dialect, stream, script(1)), read, stride)


OWN_CONTRACT = """
extends: deepseek
hosts: [llm.corp.example]
models: ^m$
nothing_owed: free_
remove: [role, parameter]
switches: [{field: thinking.type, value: disabled, thinking: false, params: {seed: 3}}]
rules:
  - {check: parameter, field: tool_choice, values: [required], only_with: {stream: true},
     message: not here, grade: B, date: 2026-12, source: our logs}
"""


@EVERY_WAY
def test_no_position_of_a_chains_own_facts_leaks(folder, stride):
    """Names, provenance, probes, the contract, and a scenario that the finding depends on."""
    document = script(1)
    document["steps"].insert(3, {"next_request": {"status": 422, "error": "no such thing"}})
    folder.write("scenarios/loop.yaml", document)
    folder.write("ours.yaml", OWN_CONTRACT)
    folder.entries(chain=chain("memory:nested database:rows", "ours.yaml"))
    assert folder.call("run").code == 1
    whole = json.loads((folder.path / ".hopreplay/last-run.json").read_bytes())
    whole = whole["results"][0]["cassette"]
    whole["metadata"]["hopreplay"]["provenance"] |= {
        "launch_arguments": ["--reasoning-parser", "qwen3"],
        "image": "vllm/vllm-openai:v0.22.0",
        "vllm_version": "0.22.0",
        "chat_template_hash": "unknown",
        "thinking": {"budget_tokens": 1024},
    }

    def read(metadata):
        return read_cassette(YamlFile(Path("in"), as_yaml(whole | {"metadata": metadata}).encode()))

    kept = make_bundle(read(whole["metadata"])).recording
    assert kept.scenario and kept.contract and kept.snapshots
    assert_masked_everywhere(whole["metadata"], read, stride)


def answered(answer, status=200):
    (first, reply), (second, _) = bodies()
    return {"interactions": [interaction(first, reply), interaction(second, answer, status=status)]}


def events(*documents):
    return "".join(f"data: {json.dumps(each)}\n\n" for each in documents)


def deltas(*each):
    last = {"choices": [{"delta": {}, "finish_reason": "stop"}]}
    return events(*({"choices": [{"delta": delta}]} for delta in each), last)


def compressed(marker):
    recorded = answered({"choices": [{"message": {"content": marker}}]})
    for each in recorded["interactions"]:
        body = each["response"]["body"]
        body["string"] = gzip.compress(body["string"].encode())
    return recorded


def at(url):
    return lambda m: cassette(url=url.format(m=m, q=quote(m)))


def with_headers(m):
    recorded = cassette(headers={name: [m] for name in ("Cookie", "User-Agent", "Accept", m)})
    for each in recorded["interactions"]:
        each["response"]["headers"] = {
            n: [m] for n in ("Set-Cookie", "Content-Type", "Retry-After")
        }
    return recorded


AROUND = {
    "headers and cookies": with_headers,
    "host": at("https://{m}.corp.example:7391/v1/chat/completions"),
    "host under a public one": at("https://{m}-aiplatform.googleapis.com/v1/chat/completions"),
    "user in the URL": at("https://{q}:{q}@api.deepseek.com/v1/chat/completions"),
    "path": at("https://api.deepseek.com/{q}/team-{m}/v1/chat/completions"),
    "query": at("https://api.deepseek.com/v1/chat/completions?{q}={q}&api-version={m}#{m}"),
    "compressed body": compressed,
    "error text": lambda m: answered({"error": {"message": f"no {m} in '{m}' at {m}.{m}"}}, 400),
    "error fields": lambda m: answered(
        {"error": dict.fromkeys(("type", "code", "param", m), m)}, 400
    ),
    "error list": lambda m: answered({"detail": [{"loc": [m], "input": {m: 739}, "msg": m}]}, 422),
    "relayed error": lambda m: answered({"error": {"metadata": {"raw": json.dumps({m: m})}}}, 400),
    "error page": lambda m: answered(f"<html><title>{m}</title><a href='/{m}'>{m}</a>", 502),
    "page with 200": lambda m: answered(f"<html>{m}</html>"),
    "comments": lambda m: answered(f": {m}\n\nid: {m}\nevent: {m}\n{deltas({'content': 'a'})}"),
    "event names": lambda m: answered(f"event: {m}\n{events({'type': m})}"),
    "error event": lambda m: answered(f"event: error\ndata: {m}\n\n"),
    "stream cut off": lambda m: answered(deltas({"content": m})[:-20]),
    "split": lambda m: answered(deltas(*({"content": c, "reasoning": c, "x": c} for c in m))),
    "base64": lambda m: answered(deltas({"content": base64.b64encode(m.encode() * 9).decode()})),
}


@pytest.mark.parametrize("place", AROUND)
def test_nothing_around_the_messages_leaks(folder, place):
    for marker in MARKERS:
        folder.write(f"{marker}/{marker}.yaml", AROUND[place](marker))
        run = folder.call("bundle", f"{marker}/{marker}.yaml", "-o", f"{marker}/bundle.out")
        assert run.code == 0, run.err
        assert leaks((folder.path / f"{marker}/bundle.out").read_text("utf-8"), run.out) == []


@pytest.mark.parametrize("place", ["compressed body", "split", "base64", "error text", "path"])
def test_the_search_finds_a_marker_that_is_kept(folder, place):
    folder.write("in.yaml", AROUND[place]("Zqxwvk"))
    folder.call("bundle", "in.yaml", "-o", "out.yaml", "--keep-text")
    assert leaks((folder.path / "out.yaml").read_text("utf-8"), "") == ["Zqxwvk"]


SECRETS = ("7", "4821", "no", "hunter2", " 48 21\n", "必", "the tool", "0528")


def bundled(folder, recorded):
    folder.write("in.yaml", recorded)
    report = folder.call("bundle", "in.yaml", "-o", "out.yaml").out
    return (folder.path / "out.yaml").read_text("utf-8") + report


@pytest.mark.parametrize("dialect, stream", FORMS)
def test_sessions_that_differ_only_in_a_short_secret_give_one_bundle(folder, dialect, stream):
    sessions = (foreign(dialect, stream, script(1, lambda _, s=secret: s)) for secret in SECRETS)
    assert len({bundled(folder, each) for each in sessions}) == 1


def test_neither_counts_nor_echoes_nor_the_order_of_keys_tell_a_secret(folder):
    def session(secret):
        (first, reply), (second, _) = bodies(call=secret)
        reply["usage"] = {"prompt_tokens": len(secret), "completion_tokens": 9}
        first["messages"][0]["content"] = secret
        first["metadata"] = {secret: len(secret), "m": 0.5}
        refusal = {"error": {"message": f"invalid id {secret} in messages.1.content"}}
        return {
            "interactions": [interaction(first, reply), interaction(second, refusal, status=400)]
        }

    secrets = ("call_1", "call_27", "no", "a", "the tool", "4821")
    (bundle,) = {bundled(folder, session(secret)) for secret in secrets}
    assert "invalid id … in messages.1.content" in bundle
