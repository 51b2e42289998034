"""What is particular to Ollama's `/api/chat`, Cohere's `/v2/chat` and Gemini Interactions."""

import json
from dataclasses import replace

import pytest

from replay.dialects import (
    DIALECTS,
    dialect_of_request,
    dialect_of_response,
    read_reply,
    read_request,
)
from replay.model import Exchange, Usage
from replay.wire import framing, sse
from replay.wire.urls import forwarded, rebased
from tests.bundle.sessions import foreign, script
from tests.bundle.test_command import recordings
from tests.support.core import check_file, read_traffic
from tests.support.crowd import checked
from tests.support.folder import ROOT
from tests.support.traffic import lines
from tests.support.wires import FINAL, FIRST, PARALLEL, WIRES, R, ask, found, judged

NAMES = ("ollama", "cohere", "interactions")
OLLAMA, COHERE, INTERACTIONS = map(WIRES.get, NAMES)
REAL = ROOT.parent / "shared/cases/dialects"


def round_trip(wire, change, issued=None, turn=FIRST):
    """Judge one tool round. `change` edits the history that goes back."""
    issued = issued or wire.turn(turn)
    history = json.loads(json.dumps(wire.loop() + issued + wire.results(turn)))
    change(history[1], history)
    return judged(ask(wire, wire.loop(), issued), ask(wire, history))


def no_ids(turn, _):
    for call in turn["tool_calls"]:
        del call["id"]


def in_pieces(turn, _):
    turn["summary"] = [{"type": "text", "text": text} for text in (R[:9], R[9:])]


def url_safe(turn, _):
    turn["signature"] = turn["signature"].replace("+", "-").replace("/", "_")


HARMLESS = {
    "calls without ids": (OLLAMA, no_ids),
    "results by order": (OLLAMA, lambda _, history: [e.pop("tool_name") for e in history[2:]]),
    "no empty content": (OLLAMA, lambda turn, _: turn.pop("content")),
    "a type on a call": (OLLAMA, lambda turn, _: turn["tool_calls"][0].update(type="function")),
    "an empty text": (COHERE, lambda turn, _: turn["content"].append({"type": "text", "text": ""})),
    "a null plan": (COHERE, lambda turn, _: turn.update(tool_plan=None)),
    "no summary": (INTERACTIONS, lambda turn, _: turn.pop("summary")),
    "a summary in pieces": (INTERACTIONS, in_pieces),
    "base64url": (INTERACTIONS, url_safe),
}
LOSSES = [
    (OLLAMA, lambda turn, _: turn.update(thinking=""), "emptied"),
    (OLLAMA, lambda turn, _: turn.update(thinking=None), "nulled"),
    (OLLAMA, lambda turn, _: turn.update(content=turn.pop("thinking")), "moved"),
    (OLLAMA, lambda turn, _: turn.update(reasoning_content=turn.pop("thinking")), "renamed"),
    (COHERE, lambda turn, _: turn.update(content=[{"type": "text", "text": ""}]), "dropped"),
    (COHERE, lambda turn, _: turn.update(content=R), "moved"),
    (INTERACTIONS, lambda turn, _: turn.pop("signature"), "dropped"),
    (INTERACTIONS, lambda turn, _: turn.update(signature=""), "emptied"),
    (INTERACTIONS, lambda turn, history: history.remove(turn), "dropped"),
]


@pytest.mark.parametrize("case", HARMLESS)
def test_another_way_to_write_the_same_turn_passes(case):
    result = round_trip(*HARMLESS[case], turn=PARALLEL)
    assert (result.verdict, found(result, "kind", "field")) == ("pass", [])


@pytest.mark.parametrize("wire, change, kind", LOSSES)
def test_a_loss_is_one_error(wire, change, kind):
    assert found(round_trip(wire, change), "kind", "severity") == [(kind, "error")]


def test_content_of_the_wrong_type_is_a_loss_and_no_crash():
    assert round_trip(COHERE, lambda turn, _: turn.update(content=True)).verdict == "fail"


def test_a_plan_must_come_back():
    issued = [COHERE.turn(FIRST.bare)[0] | {"tool_plan": R}]
    assert round_trip(COHERE, lambda *_: None, issued).verdict == "pass"
    lost = round_trip(COHERE, lambda turn, _: turn.pop("tool_plan"), issued)
    assert found(lost, "kind", "field") == [("dropped", "tool_plan")]


def test_the_signature_of_a_servers_tool_must_come_back():
    search = {"type": "google_search_call", "id": "s1", "arguments": {"queries": ["tide"]}}
    issued = [search | {"signature": FINAL.signature}, *INTERACTIONS.turn(FIRST)]
    assert round_trip(INTERACTIONS, lambda *_: None, issued).verdict == "pass"
    lost = round_trip(INTERACTIONS, lambda turn, _: turn.pop("signature"), issued)
    assert found(lost, "kind", "field") == [("dropped", "signature")]


def test_a_result_is_tied_to_its_call_by_the_tools_name():
    calls = [{"id": name.upper(), "function": {"name": name, "arguments": {}}} for name in "ab"]
    results = [{"role": "tool", "tool_name": name, "content": ""} for name in "ba"]
    body = {"messages": [{"role": "assistant", "tool_calls": calls}, *results]}
    request = DIALECTS["ollama"].read_request("", body)
    assert [each.answers for each in request.messages[1:]] == [("B",), ("A",)]
    assert request.stream


@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.parametrize("lose", [False, True])
def test_the_first_form_of_interactions_is_read(lose, stream):
    blocks, user = INTERACTIONS.turn(FIRST), {"role": "user", "content": "When is high tide?"}
    reply = {"id": "v1_1", "status": "requires_action"}
    deltas = [{"type": "thought_summary", "content": blocks[0]["summary"][0]}]
    deltas += [{"type": "thought_signature", "signature": FIRST.signature}]
    events = [
        {"event_type": "content.start", "index": 0, "content": {"type": "thought"}},
        *({"event_type": "content.delta", "index": 0, "delta": each} for each in deltas),
        {"event_type": "content.start", "index": 1, "content": {"type": "function_call"}},
        {"event_type": "content.delta", "index": 1, "delta": blocks[1]},
        {"event_type": "interaction.complete", "interaction": reply},
    ]
    text = "".join(map(sse.event, events)) if stream else json.dumps(reply | {"outputs": blocks})
    model = {"role": "model", "content": blocks[lose:]}
    history = [user, model, {"role": "user", "content": INTERACTIONS.results(FIRST)}]
    result = judged(replace(ask(INTERACTIONS, [user]), response=text), ask(INTERACTIONS, history))
    assert (result.verdict, len(result.findings)) == ("fail" if lose else "pass", lose)


def recorded(name, stream, lost_in=0):
    pairs = foreign(name, stream, script(2), lost_in)["interactions"]
    return [(each["request"]["body"], each["response"]["body"]["string"]) for each in pairs]


@pytest.mark.parametrize("lose", [False, True])
@pytest.mark.parametrize("form", ["whole", "streamed", "events"])
@pytest.mark.parametrize("name", NAMES)
def test_a_log_without_urls_is_judged(tmp_path, name, form, lose):
    pairs = recorded(name, form != "whole", 0 if lose else 9)
    read = str if form == "streamed" else framing.parsed
    log = lines({"request": json.loads(sent), "response": read(got)} for sent, got in pairs)
    (path := tmp_path / "log.jsonl").write_text(log, "utf-8")
    result, session = check_file(path)
    assert {each.last.request.dialect for each in session.paths} == {name}
    assert (result.verdict, found(result, "kind")) == (
        ("fail", [("dropped",)]) if lose else ("pass", [])
    )


@pytest.mark.parametrize("name", NAMES)
def test_a_bare_request_is_recognised(name):
    assert dialect_of_request(json.loads(recorded(name, False, 9)[1][0])) is DIALECTS[name]


@pytest.mark.parametrize("name", NAMES)
def test_a_stream_that_is_cut_short_is_no_answer(name):
    text = recorded(name, True)[0][1]
    assert read_reply(Exchange("", "", 200, text), DIALECTS[name]).message.calls
    starts = [at for at, each in enumerate(text) if each == "\n"]
    last = text.rindex('"done":false' if name == "ollama" else '"delta"')
    for end in (end for end in (*starts, len(text) // 2) if end < last):
        assert read_reply(Exchange("", "", 200, text[:end]), DIALECTS[name]).error


def test_lines_of_json_read_the_same_however_they_were_saved():
    text = recorded("ollama", True)[0][1]
    saved = "\ufeff" + text.replace("\n", "\r\n\r\n")
    assert framing.parsed(saved) == framing.parsed(text)
    failed = text.partition("\n")[0] + '\n{"error": "out of memory"}\n'
    assert read_reply(Exchange("", "", 200, failed), DIALECTS["ollama"]).error == "out of memory"


@pytest.mark.parametrize("route", ["/api/chat", "/v2/chat"])
def test_an_apps_own_route_of_the_same_name_is_read_by_its_answer(route):
    chat, url = WIRES["chat"], f"https://app.example{route}"
    log = [
        replace(ask(chat, *each), url=url) for each in ((chat.loop(), FIRST), (chat.loop(FIRST),))
    ]
    page = replace(log[0], response='0:"High tide is at six."\n')
    assert [read_request(each).dialect for each in log] == ["chat", "chat"]
    assert read_request(page) is None
    assert checked(*log).verdict == "pass"


@pytest.mark.parametrize("path", [*recordings()], ids=lambda path: path.name)
def test_no_body_of_another_dialect_is_taken_for_one_of_these(path):
    for each in read_traffic(path).exchanges:
        if (request := read_request(each)) and each.method and request.dialect not in NAMES:
            guesses = (
                dialect_of_request(json.loads(each.request)),
                dialect_of_response(each.response),
            )
            assert not {guess.name for guess in guesses if guess} & {*NAMES}


@pytest.mark.parametrize("base", ["", "/", "/v1", "/api", "/api/chat"])
def test_ollamas_route_has_no_version(base):
    base, url = f"http://box:11434{base}", "http://box:11434/api/chat"
    assert DIALECTS["ollama"].route(base, "qwen3", True) == rebased(base, "/api/chat") == url
    assert forwarded("http://box:11434/v1", "/api/tags") == "http://box:11434/api/tags"


@pytest.mark.skipif(not REAL.exists(), reason="../shared/cases is absent")
@pytest.mark.parametrize(
    "file, kinds, usage",
    [
        ("ollama/stream-thinking-in-content.yaml", ["moved", "altered"], Usage(142, 42)),
        ("cohere/thinking-lost.yml", ["dropped"], Usage(267, 91, 58)),
        ("cohere/stream-tool-plan-left-out.yml", ["dropped"], Usage(1476, 58)),
        ("interactions/stream-thought.yaml", [], Usage(11, 168, 126)),
    ],
)
def test_a_real_recording_is_judged_shown_counted_and_bundled(folder, file, kinds, usage):
    result, session = check_file(REAL / file)
    assert [each.kind for each in result.findings] == kinds
    assert session.paths[0].last.reply.usage == usage
    assert [folder.call(command, REAL / file).code for command in ("show", "cost")] == [0, 0]
    folder.call("bundle", REAL / file, "-o", "bug.yaml")
    bundled = check_file(folder.path / "bug.yaml").result
    assert (bundled.verdict, [each.kind for each in bundled.findings]) == (result.verdict, kinds)
