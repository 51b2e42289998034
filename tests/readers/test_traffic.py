"""Reasoning that was cut short shows only if both bodies were read, in their order."""

import base64
import gzip
import io
import json
import zlib
from pathlib import Path

import brotli
import httpx
import pytest
import vcr
import yaml
import zstandard
from hypothesis import given, settings
from hypothesis import strategies as st

from replay.dialects import DIALECTS, read_reply
from tests.support.core import check_file, read_traffic
from tests.support.traffic import URL, bodies, cassette, dumps, interaction, lines, stream

RECORDED = sorted(set(Path(__file__).with_name("recorded").iterdir()))
(ASK, CALL), (BACK, END) = LOOP = bodies()


def assert_cut_short(path, exchanges=2):
    result = check_file(path).result
    assert (result.verdict, result.reason, result.exchanges) == ("fail", None, exchanges)
    assert [(each.kind, each.status) for each in result.findings] == [("altered", 200)]
    return result


def raw(body):
    return dumps(body).encode()


def b64(content):
    return base64.b64encode(content).decode()


def halves(content):
    """Cut inside a character, where there is one of several bytes."""
    at = content.find("台".encode()) + 1 or 20
    return [content[:at], content[at:]]


@pytest.mark.parametrize(
    "path", [p for p in RECORDED if p.suffix not in ("", ".md")], ids=lambda p: p.name
)
def test_a_real_recorders_file_is_read(path):
    assert_cut_short(path)


@pytest.mark.parametrize("serializer", ["yaml", "json"])
def test_what_vcrpy_records_is_read(tmp_path, serve, serializer):
    answers = iter((CALL, END))
    server = serve(lambda *_: (200, next(answers)))
    path = tmp_path / f"loop.{serializer}"
    with vcr.use_cassette(str(path), serializer=serializer), httpx.Client(trust_env=False) as http:
        for sent in (ASK, BACK):
            http.post(f"{server.url}/v1/chat/completions", json=sent)
    assert_cut_short(path)


BODIES = {
    "gzip with no header": lambda body: {"string": gzip.compress(raw(body))},
    "deflate": lambda body: {"string": zlib.compress(raw(body))},
    "raw deflate": lambda body: {"string": zlib.compress(raw(body), wbits=-15)},
    "brotli": lambda body: {"string": brotli.compress(raw(body))},
    "zstd": lambda body: {"string": zstandard.compress(raw(body))},
    "plain bytes": raw,
    "parsed": lambda body: body,
    "parsed under string": lambda body: {"string": body},
    "chunks of bytes": lambda body: {"string": halves(raw(body))},
    "chunks of gzip": lambda body: halves(gzip.compress(raw(body))),
    "chunks of text": lambda body: [dumps(body)[:9], dumps(body)[9:]],
    "ruby's base64": lambda body: {"encoding": "ASCII-8BIT", "base64_string": b64(raw(body))},
    "betamax's both": lambda body: {"string": "", "base64_string": b64(raw(body))},
    "polly 5": lambda body: {
        "_isBinary": True,
        "text": json.dumps([each.hex() for each in halves(gzip.compress(raw(body)))]),
    },
    "BytesIO": lambda body: io.BytesIO(raw(body)),
    "iterator": lambda body: iter(halves(raw(body))),
    "tuple": lambda body: tuple(halves(raw(body))),
}
STREAMS = {
    "text": lambda events: "".join(events),
    "CRLF": lambda events: "".join(events).replace("\n", "\r\n"),
    "chunks": lambda events: events,
    "lines": lambda events: "".join(events).splitlines(),
    "data": lambda events: [each[6:].strip() for each in events],
    "events": lambda events: [json.loads(each[6:]) for each in events[:-1]],
}


def stored(sent, answer):
    return {
        "request": {"method": "POST", "uri": URL, "body": sent},
        "response": {"status": {"code": 200}, "body": answer},
    }


@pytest.mark.parametrize("form", BODIES.values(), ids=BODIES)
def test_a_body_is_read_however_it_is_stored(folder, form):
    document = {"interactions": [stored(form(sent), form(answer)) for sent, answer in LOOP]}
    assert_cut_short(folder.write("a.yaml", yaml.dump(document)))


@pytest.mark.parametrize("form", STREAMS.values(), ids=STREAMS)
def test_a_stream_is_read_however_it_is_stored(folder, form):
    document = {"interactions": [stored(sent, form(stream(answer))) for sent, answer in LOOP]}
    assert_cut_short(folder.write("a.yaml", document))


def go_vcr(version):
    status = {"status": "200 OK", "code": 200}
    return {
        "version": version,
        "interactions": [
            {
                "id": 0,
                "request": {"body": dumps(sent), "form": {}, "url": URL, "method": "POST"},
                "response": {"body": dumps(answer), "duration": "1s", **status},
            }
            for sent, answer in LOOP
        ],
    }


def har():
    """The later entry stands first, and has the earlier time of day."""
    times = ("2026-01-01T10:00:00+02:00", "2026-01-01T09:00:00Z")
    entries = [
        {
            "startedDateTime": time,
            "request": {"method": "POST", "url": URL, "postData": {"text": dumps(sent)}},
            "response": {"status": 200, "content": {"encoding": "base64", "text": b64(raw(got))}},
        }
        for time, (sent, got) in zip(times, LOOP, strict=True)
    ]
    return dumps({"log": {"entries": entries[::-1]}})


def tagged():
    text = yaml.safe_dump(cassette()).replace(" uri: ", " uri: !!python/unicode ")
    name = "? !!python/object/new:multidict._multidict.istr [Accept] : a, b: 1, b: 2"
    return text.replace("headers: {}", f"headers: {{{name}}}")


def ruby_binary():
    document = {
        "http_interactions": [stored(raw(sent), {"string": raw(got)}) for sent, got in LOOP]
    }
    return yaml.safe_dump(document).replace("!!binary", "!binary").replace("POST", ":post")


def two_lists():
    both = cassette(url="**REDACTED**")["interactions"]
    document = {f"{side}s": [each[side] for each in both] for side in ("request", "response")}
    return gzip.compress(yaml.safe_dump(document).encode())


FILES = {
    "go-vcr-1.yaml": go_vcr(1),
    "go-vcr-2.yaml": go_vcr(2),
    "unordered.har": har(),
    "bom.har": "\ufeff" + har(),
    "utf-16.json": dumps(cassette()).encode("utf-16"),
    "python-tags.yaml": tagged(),
    "ruby.yml": ruby_binary(),
    "ruby.json": dumps({"http_interactions": cassette()["interactions"]}),
    "two-lists.yaml.gz": two_lists(),
    "whole.har.gz": gzip.compress(har().encode()),
    "no-suffix": yaml.safe_dump(cassette()),
    "bare.jsonl": lines([ASK, CALL, BACK, END]),
    "bare-crlf.log": lines([ASK, CALL, BACK, END]).replace("\n", "\r\n\r\n"),
    "indented.json": "\n".join(json.dumps(each, indent=2) for each in (ASK, CALL, BACK, END)),
    "array.json": dumps([{"request": sent, "response": answer} for sent, answer in LOOP]),
    "pairs.jsonl": lines({"request": sent, "response": answer} for sent, answer in LOOP),
    "strings.jsonl": lines(
        {"path": "/v1/chat/completions", "request_body": dumps(a), "response_body": dumps(b)}
        for a, b in LOOP
    ),
    "flat.jsonl": lines(sent | {"status": "success", "response": got} for sent, got in LOOP),
    "traced.jsonl": lines(
        {"request": {"url": URL, "body": a}, "response": {"body_raw": "".join(stream(b))}}
        for a, b in LOOP
    ),
    "batch.jsonl": lines(
        [
            {"custom_id": "a", "method": "POST", "url": "/v1/chat/completions", "body": ASK},
            {"custom_id": "b", "method": "POST", "url": "/v1/chat/completions", "body": BACK},
            {"id": "x", "custom_id": "b", "response": {"status_code": 200, "body": END}},
            {"id": "y", "custom_id": "a", "response": {"status_code": 200, "body": CALL}},
        ]
    ),
    "noisy.jsonl": lines(
        [
            {"level": "info", "message": "started"},
            ASK,
            {"content": [{"type": "text", "text": "a tool's result"}]},
            {"path": "/health", "status": 200},
            {"path": "/favicon.ico", "status": 404},
            CALL,
            BACK,
            END,
        ]
    ),
}


@pytest.mark.parametrize("name", FILES)
def test_a_layout_is_read(folder, name):
    assert_cut_short(folder.write(name, FILES[name]))


@pytest.mark.parametrize(
    "line",
    [
        lambda side, key, body: {"type": side, "id": key, "body": body},
        lambda side, key, body: {"id": f"{side}-{key}", "request_id": key, side: body},
        lambda side, key, body: {"event": side, "requestId": key, "url": URL, "data": dumps(body)},
    ],
)
def test_interleaved_lines_are_tied_by_their_id(folder, line):
    (ask, call), _ = bodies(call="call_2")
    order = [("request", 0, ASK), ("request", 1, ask), ("response", 0, CALL), ("request", 2, BACK)]
    order += [("response", 1, call), ("response", 2, END)]
    path = folder.write("log.jsonl", lines(line(*each) for each in order))
    found = [(json.loads(e.request), json.loads(e.response)) for e in read_traffic(path).exchanges]
    assert found == [(ASK, CALL), (ask, call), (BACK, END)]
    assert_cut_short(path, exchanges=3)


@pytest.mark.parametrize(
    "url",
    [
        "https://x.openai.azure.com/openai/deployments/m/chat/completions?api-version=2025-01-01",
        "https://aiplatform.googleapis.com/v1/projects/<P>/endpoints/openapi/chat/completions",
        "https://gateway.ai.cloudflare.com/v1/account/name/openai/chat/completions/",
        "https://x.databricks.example/serving-endpoints/m/invocations",
        "https://<HOST>:<PORT>/v1/chat/completions",
        "https://[FILTERED]/v1/chat/completions",
        "<API_BASE>/chat/completions",
        "{{base}}",
        "/v1/chat/completions",
        None,
    ],
)
def test_any_address_will_do(folder, url):
    assert_cut_short(folder.write("a.yaml", cassette(url=url)))


def test_a_refusal_at_a_gateways_own_address_is_judged(folder):
    url = "https://gateway.example/llm"
    both = [interaction(ASK, CALL, url), interaction(BACK, {"error": "no"}, url, 400)]
    (finding,) = check_file(folder.write("a.yaml", {"interactions": both})).result.findings
    assert (finding.kind, finding.status) == ("altered", 400)


def test_another_api_that_takes_messages_is_no_models_traffic(folder):
    native = [(sent, {"message": answer["choices"][0]["message"]}) for sent, answer in LOOP]
    result = check_file(folder.write("a.yaml", cassette(native, url="http://x/api/chat"))).result
    assert (result.verdict, result.exchanges) == ("inconclusive", 0)


@pytest.mark.parametrize("hidden", [None, "", "[FILTERED]", {"messages": "[FILTERED]"}])
def test_a_filtered_request_loses_only_what_it_held(folder, hidden):
    assert_cut_short(folder.write("first.yaml", cassette([(hidden, CALL), (BACK, END)])))
    clean = bodies(CALL["choices"][0]["message"]["reasoning_content"])
    result = check_file(folder.write("last.yaml", cassette([*clean, (hidden, END)]))).result
    assert (result.verdict, "was not recorded" in result.reason) == ("inconclusive", True)


@pytest.mark.parametrize("hidden", [None, "[FILTERED]", b"\xff\x00"])
def test_a_filtered_response_is_no_pass(folder, hidden):
    result = check_file(folder.write("a.yaml", cassette([(ASK, hidden), (BACK, END)]))).result
    assert result.verdict == "inconclusive"


@pytest.mark.parametrize("start", ["", "\ufeff"])
def test_a_single_body_is_held_to_the_rules(folder, start):
    body = BACK | {"model": "deepseek-v4-pro", "messages": BACK["messages"][:2] + ASK["messages"]}
    path = folder.write("body.json", start + json.dumps(body, indent=2).replace("\n", "\r\n"))
    result = check_file(path).result
    assert (result.provenance["contract"], result.verdict) == ("deepseek", "fail")
    assert "pairing" in [each.kind for each in result.findings]


WORDS = st.sampled_from(
    "request response body string content text headers url method status code id encoding "  # noqa: SIM905
    "base64 base64_string messages role choices error message scope name value interactions "
    "input contents parts model http://[ ://".split()
)
ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers(0, 600) | WORDS | st.sampled_from([URL, ASK, CALL]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=4),
    max_leaves=12,
)


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(st.sampled_from(["request", "response"]), st.dictionaries(WORDS, ANYTHING), ANYTHING)
def test_an_odd_record_never_hides_the_loss_before_it(tmp_path_factory, side, changes, other):
    odd = interaction(ASK, END)
    odd[side] |= changes
    path = tmp_path_factory.getbasetemp() / "odd.jsonl"
    path.write_text(lines([*cassette()["interactions"], odd, changes, other]), "utf-8")
    assert "altered" in [each.kind for each in check_file(path).result.findings]


@pytest.mark.parametrize(
    ("first", "texts"), [({}, ["Rain."]), ({"finishReason": "STOP"}, ["Ra", "in."])]
)
def test_a_json_array_of_gemini_chunks_is_one_response(folder, first, texts):
    chunks = [
        {"candidates": [{"content": {"role": "model", "parts": [{"text": text}]}} | ending]}
        for text, ending in (("Ra", first), ("in.", {"finishReason": "STOP"}))
    ]
    exchanges = read_traffic(folder.write("answer.json", json.dumps(chunks))).exchanges
    assert [read_reply(each, DIALECTS["gemini"]).message.text for each in exchanges] == texts


def test_a_response_on_its_own_line_may_repeat_the_url(folder):
    halves = [
        {"request_id": f"r{at}", "url": URL, name: body}
        for at, pair in enumerate(bodies())
        for name, body in zip(("request", "response"), pair, strict=True)
    ]
    path = folder.write("log.jsonl", "".join(json.dumps(each) + "\n" for each in halves))
    (result,) = folder.call("check", path, "--json").results
    assert (result["verdict"], result["exchanges"]) == ("fail", 2)
