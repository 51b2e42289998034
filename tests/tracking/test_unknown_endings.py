"""A finish reason or a stream event that hopreplay does not know never gives a silent pass."""

import json
from dataclasses import replace
from unittest.mock import Mock

import pytest

import replay
from replay.bundle.names import is_name
from replay.dialects import DIALECTS, FINISH_REASONS, read_reply, read_request
from replay.model import Answer, Call
from replay.wire import sse
from tests.support.core import result_of_log, row_of
from tests.support.wires import FINAL, FIRST, WIRES, ask, judged, said

USUAL = {
    "chat": "tool_calls",
    "messages": "end_turn",
    "responses": "completed",
    "interactions": "completed",
    "gemini": "STOP",
    "converse": "end_turn",
    "cohere": "COMPLETE",
    "ollama": "stop",
}


def loop(name, finish=None, turn=FIRST, prompt="When is high tide?"):
    wire = WIRES[name]
    first = ask(wire, wire.loop(prompt=prompt), turn)
    response = first.response.replace(f': "{USUAL[name]}"', f': "{finish or USUAL[name]}"')
    return replace(first, response=response), ask(wire, wire.loop(turn, prompt=prompt), FINAL)


def streamed_loop(name, event):
    """Return a loop whose first answer is a stream, with `event` after its first event."""
    wire, dialect = WIRES[name], DIALECTS[name]
    first = ask(wire, wire.loop())
    request, call = read_request(first), Call("call_7f3a9c1e5b2d", "tide", '{"port": "Oban"}')
    body = dialect.write_reply(Answer(calls=(call,)), request, ())
    opening, *rest = dialect.split(body, request)
    if not isinstance(event, str):
        event = sse.event(event) if sse.is_stream(opening) else json.dumps(event) + "\n"
    items = wire.loop() + dialect.echo(body, None) + dialect.write_results([(call, "six")])
    return replace(first, response="".join([opening, event, *rest])), ask(wire, items, FINAL)


def unread(result):
    return [each.detail for each in result.coverage.unjudged if each.why == "unread"]


@pytest.mark.parametrize("name", USUAL)
def test_an_unknown_finish_reason_blocks_a_pass_and_is_named(name):
    assert judged(*loop(name)).verdict == "pass"
    result = judged(*loop(name, "handed_over"))
    assert result.verdict == "inconclusive" and not result.findings
    assert "the finish reason `handed_over`" in result.reason


@pytest.mark.parametrize("finish", ["eos", "end", "STOP", "Tool-Calls", "tool_use", "COMPLETE"])
def test_the_reasons_of_gateways_are_known(finish):
    assert judged(*loop("chat", finish)).verdict == "pass"


def test_a_reason_in_another_case_keeps_its_meaning():
    assert read_reply(loop("chat", "LENGTH")[0], DIALECTS["chat"]).finish == "length"


def test_a_reason_that_only_another_dialect_acts_on_is_unknown():
    assert judged(*loop("chat", "server_timeout")).verdict == "inconclusive"


def test_a_loss_beside_an_unknown_reason_still_fails():
    wire = WIRES["chat"]
    assert (
        judged(loop("chat", "handed_over")[0], ask(wire, wire.loop(FIRST.bare))).verdict == "fail"
    )


@pytest.mark.parametrize("finish, verdict", [("SAFETY", "pass"), ("HANDED_OVER", "inconclusive")])
def test_a_retry_makes_up_only_for_an_empty_answer_whose_reason_is_known(finish, verdict):
    first, second = loop("gemini")
    empty = replace(first, response=json.dumps({"candidates": [{"finishReason": finish}]}))
    assert judged(empty, first, second).verdict == verdict


@pytest.mark.parametrize(
    "name, finish", [("chat", "ERROR"), ("gemini", "MISSING_THOUGHT_SIGNATURE")]
)
def test_a_reason_that_tells_of_a_failure_is_no_pass(name, finish):
    assert judged(*loop(name, finish)).verdict != "pass"


def with_choices(exchange, name, finishes, stream):
    """Return the exchange with its one choice repeated, once for each finish reason."""
    body = json.loads(exchange.response)
    key, reason = ("choices", "finish_reason") if name == "chat" else ("candidates", "finishReason")
    choices = [body[key][0] | {"index": at, reason: each} for at, each in enumerate(finishes)]
    if not stream:
        return replace(exchange, response=json.dumps(body | {key: choices}))
    if name == "chat":
        choices = [each | {"delta": each["message"], "message": None} for each in choices]
    return replace(exchange, response="".join(sse.event({key: [each]}) for each in choices))


@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.parametrize("name", ["chat", "gemini"])
@pytest.mark.parametrize("last, verdict", [("stop", "pass"), ("handed_over", "inconclusive")])
def test_the_reason_of_every_choice_counts(name, stream, last, verdict):
    first, second = loop(name)
    first = with_choices(first, name, [USUAL[name], USUAL[name], last], stream)
    result = judged(first, second)
    assert result.verdict == verdict and not row_of(first).news
    assert verdict == "pass" or "the finish reason `handed_over`" in result.reason


@pytest.mark.parametrize("failure", ["error", None])
@pytest.mark.parametrize("last, verdict", [("stop", "pass"), ("handed_over", "inconclusive")])
def test_a_first_choice_that_failed_does_not_hide_the_reason_of_another(failure, last, verdict):
    first, second = loop("chat")
    failed = with_choices(first, "chat", [failure, last], stream=True)
    assert judged(failed, first, second).verdict == verdict


SEAL = {"type": "seal", "data": "c2VhbA=="}


@pytest.mark.parametrize(
    "name, event, called",
    [
        ("chat", SEAL, "seal"),
        ("chat", {"choices": []} | SEAL, "seal"),
        ("chat", {"id": "1", "seal": "c2VhbA=="}, "seal"),
        ("chat", {"object": "chat.seal"}, "chat.seal"),
        ("chat", 'event: seal\ndata: {"data": "c2VhbA=="}\n\n', "seal"),
        ("messages", SEAL, "seal"),
        ("messages", {"type": "content_block_delta", "index": 0, "delta": SEAL}, "seal"),
        ("messages", 'event: seal\ndata: {"data": "c2VhbA=="}\n\n', "seal"),
        ("responses", SEAL, "seal"),
        ("responses", sse.typed_event("response.seal.delta", delta="c2"), "response.seal.delta"),
        ("interactions", {"event_type": "step.seal"}, "step.seal"),
        ("interactions", {"event_type": "step.delta", "index": 0, "delta": SEAL}, "seal"),
        ("gemini", {"seal": "c2VhbA=="}, "seal"),
        ("converse", {"seal": {}}, "seal"),
        ("converse", {"contentBlockDelta": {"delta": {"seal": "c2"}}}, "seal"),
        ("cohere", SEAL, "seal"),
        ("ollama", SEAL, "seal"),
    ],
)
def test_an_unknown_event_blocks_a_pass_and_is_named(name, event, called):
    result = judged(*streamed_loop(name, event))
    assert result.verdict != "pass"
    assert f"the stream event `{called}`" in unread(result)[0]


@pytest.mark.parametrize(
    "name, event",
    [
        *((name, {"type": "ping"}) for name in USUAL),
        ("chat", {"choices": [], "object": "", "prompt_filter_results": [{}]}),
        ("chat", {"usage": {"prompt_tokens": 1}, "provider": "Acme"}),
        ("chat", {"id": "1", "object": "chat.completion.chunk"}),
        ("chat", 'event: usage\ndata: {"tokens": 1}\n\n'),
        ("responses", {"type": "response.reasoning_part.added"}),
        ("responses", {"type": "codex.rate_limits"}),
        ("responses", {"type": "response.keep_alive"}),
        ("gemini", {"usageMetadata": {"promptTokenCount": 1}}),
        (
            "interactions",
            {
                "event_type": "step.delta",
                "index": 0,
                "delta": {"type": "image_annotation_delta", "annotations": [{"url": "a"}]},
            },
        ),
    ],
)
def test_a_harmless_event_changes_nothing(name, event):
    result = judged(*streamed_loop(name, event))
    assert (result.verdict, result.findings) == ("pass", ())


def test_one_unknown_reason_in_a_long_log_is_not_settled_by_hash(tmp_path):
    loops = [
        loop("chat", "handed_over" if n == 30 else None, said(f"Port {n}.", call), f"Tide {n}?")
        for n in range(40)
        for call in [(f"call_7f3a9c1e5b{n:02}", "Oban")]
    ]
    assert row_of(loops[29][0]).news and not row_of(loops[30][0]).news
    result = result_of_log(tmp_path / "log.jsonl", [each for pair in loops for each in pair])
    assert result.verdict == "inconclusive" and "`handed_over`" in result.reason


@pytest.mark.parametrize("name", [name for name in USUAL if not DIALECTS[name].streams_as_lines])
def test_an_answer_that_is_pasted_alone_names_it_too(tmp_path, name):
    event = {"converse": {"seal": {}}, "interactions": {"event_type": "seal"}}.get(name, SEAL)
    for answer, _ in (loop(name, "seal"), streamed_loop(name, event)):
        (path := tmp_path / "answer.txt").write_text(answer.response, "utf-8")
        (result,) = replay.check(path)
        assert result.verdict != "pass" and "`seal`" in unread(result)[0]


@pytest.mark.parametrize("name", ["chat", "messages", "responses", "cohere"])
@pytest.mark.parametrize("at", [0, 2, -1])
def test_an_unknown_event_in_a_text_counts_only_next_to_the_stream(tmp_path, name, at):
    first, second = streamed_loop(name, "")
    events = [f"{each}\n\n" for each in first.response.split("\n\n") if each]

    def verdict(*pieces):
        text = "".join([f"I sent\n{first.request}\n", *pieces, f"and then\n{second.request}"])
        (path := tmp_path / "report.txt").write_text(text, "utf-8")
        return replay.check(path)[0].verdict

    assert verdict(*events[:at], sse.event(SEAL), *events[at:]) == "inconclusive"
    assert verdict(*events, "The browser got\nthis:\n", sse.event(SEAL)) == "pass"


@pytest.mark.parametrize("name", USUAL)
def test_a_bundle_masks_no_known_reason(name):
    assert all(map(is_name, FINISH_REASONS[name]))


def test_a_stream_is_read_once_for_the_names_of_all_its_events(monkeypatch):
    usage = "".join(f'event: usage\ndata: {{"tokens": {at}}}\n\n' for at in range(50))
    answer, _ = streamed_loop("chat", usage + 'event: seal\ndata: {"tokens": 50}\n\n')
    monkeypatch.setattr(sse, "_blocks", split := Mock(wraps=sse._blocks))
    assert "`seal`" in repr(read_reply(answer, DIALECTS["chat"]))
    assert split.call_count == 2  # to merge it, and for the names
