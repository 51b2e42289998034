"""LiteLLM's payloads and traces, and the shared samples of the logs that have their own reader."""

import json
from pathlib import Path

import pytest

import replay
from tests.support.core import check_file, check_paths
from tests.support.folder import ROOT

RECORDED = Path(__file__).parent / "recorded/litellm"
SHARED = ROOT.parent / "shared/cases/evidence"
SAMPLES = (
    *("litellm-payloads.jsonl", "openinference-spans.json", "otel-genai-spans.json"),
    *("claude-code.jsonl", "codex-rollout.jsonl", "pi-session.jsonl"),
)
SAVED = {
    "clean": lambda text: text,
    "BOM": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "blank lines": lambda text: "\n" + text.replace("\n", "\n\n"),
}
REFUSAL = "The `reasoning_content` in the thinking mode must be passed back to the API."


def calls(keeps=True, number=0):
    """Return the two requests of a tool loop, each with its answer."""
    function = {"name": "find", "arguments": "{}"}
    call = {"id": f"call_00_Vd93mLx02PzRt5Ub{number}", "type": "function", "function": function}
    bare = {"role": "assistant", "content": "", "tool_calls": [call]}
    turn = bare | {"reasoning_content": f"The catalogue will know of book {number}."}
    asked = [{"role": "user", "content": f"Is book {number} in?"}]
    result = {"role": "tool", "tool_call_id": call["id"], "content": "Yes"}
    last = {"role": "assistant", "content": "Yes."}
    model = {"model": "deepseek-v4-pro"}
    return [
        (
            model | {"messages": sent},
            model | {"choices": [{"message": got, "finish_reason": "stop"}]},
        )
        for sent, got in ((asked, turn), ([*asked, turn if keeps else bare, result], last))
    ]


def payloads(keeps=True, number=0, **last):
    lines = [
        {"call_type": "acompletion", "startTime": 1.8e9 + 2 * number + at, "response": got} | sent
        for at, (sent, got) in enumerate(calls(keeps, number))
    ]
    return [lines[0], lines[1] | last]


def attributes(keeps=True, number=0):
    return [
        {
            "openinference.span.kind": "LLM",
            "input.value": json.dumps(a),
            "output.value": json.dumps(b),
        }
        for a, b in calls(keeps, number)
    ]


def otlp(facts, at, error=None):
    span = {
        "spanId": f"s{at}",
        "startTimeUnixNano": str((1_800_000_000 + at) * 10**9),
        "attributes": [{"key": key, "value": {"stringValue": facts[key]}} for key in facts],
        "status": {"code": 2, "message": error} if error else {},
    }
    return {"resourceSpans": [{"scopeSpans": [{"spans": [span]}]}]}


def console(facts, at, error=None):
    events = [{"name": "exception", "attributes": {"exception.message": error}}] * bool(error)
    status = {"status_code": "ERROR" if error else "OK"}
    return {
        "context": {"span_id": f"s{at}"},
        "status": status,
        "events": events,
        "attributes": facts,
    }


def columns(facts, at, error=None):
    flat = {f"attributes.{key}": facts[key] for key in facts}
    status = {"status_code": "ERROR" if error else "OK", "status_message": error}
    return {"context.span_id": f"s{at}", "span_kind": "LLM"} | status | flat


def nested(facts, at, error=None):
    held = {side: {"value": facts.get(f"{side}.value")} for side in ("input", "output")}
    return console({"openinference": {"span": {"kind": "LLM"}}} | held, at, error)


def as_lines(records, indent=None):
    return "".join(json.dumps(each, indent=indent) + "\n" for each in records)


def checked(folder, text):
    (found,) = check_paths([folder.write("log.jsonl", text)])
    return found.result


def kinds(found):
    return [each.kind for each in found.findings]


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
@pytest.mark.parametrize("name", SAMPLES)
def test_a_shared_sample_gives_its_result_however_it_is_saved(folder, name, save):
    if not SHARED.exists():
        pytest.skip("../shared is absent")
    manifest = json.loads((SHARED / "MANIFEST.json").read_text("utf-8"))
    case = next(each for each in manifest if each["file"] == name)

    found = check_file(folder.write(name, save((SHARED / name).read_text("utf-8")))).result

    assert found.verdict == case["verdict"]
    assert len(found.findings) == bool(case["kinds"])
    assert set(kinds(found)) <= set(case["kinds"])
    assert case.get("contract") in (None, found.provenance.get("contract"))


@pytest.mark.parametrize("write", [as_lines, json.dumps])
def test_a_pass_on_payloads_says_that_it_saw_the_apps_side_only(folder, write):
    folder.write("log.json", write(payloads()))

    text, (found,) = (
        folder.call("check", "log.json"),
        folder.call("check", "log.json", "--json").results,
    )

    assert (text.code, found["verdict"]) == (0, "pass")
    assert "app's side" in text.out
    assert "app's side" in found["provenance"]["gateway_not_seen"]


@pytest.mark.parametrize(
    "error",
    [
        {"error_str": f"litellm.BadRequestError: DeepseekException - {REFUSAL}"},
        {"error_information": {"error_code": "400", "error_message": REFUSAL}},
    ],
)
def test_a_payloads_error_is_the_endpoints_refusal(error):
    (found,) = replay.check(payloads(False, status="failure", response={}, **error))

    assert [(each.kind, each.status) for each in found.findings] == [("dropped", 400)]


@pytest.mark.parametrize(
    "last",
    [
        {"messages": [{"role": "user", "content": "redacted-by-litellm"}]},
        {"messages": "[{'role': 'user'...truncated by litellm, this logger does not support"},
        {"messages": [{"role": "assistant", "content": "a (litellm_truncated skipped 9 chars) z"}]},
        {"messages": None},
    ],
)
def test_messages_that_litellm_withheld_are_unread_and_no_loss(folder, last):
    found = checked(folder, as_lines(payloads(number=1) + payloads(False, 2, **last)))

    assert (found.verdict, found.findings) == ("inconclusive", ())
    assert [(each.why, each.where[0].line) for each in found.coverage.blocking] == [("unread", 4)]


def test_an_embedding_does_not_stand_in_the_way_of_a_pass():
    embedding = {"call_type": "aembedding", "messages": [{"role": "user", "content": "atlas"}]}

    assert replay.check([*payloads(), embedding])[0].verdict == "pass"


@pytest.mark.parametrize(
    ("name", "blame"),
    [
        ("1.100.0-vllm", [("dropped", "outbound", "gateway")]),
        ("1.114.2-claude-drops", [("dropped", "app", "adapter")]),
        ("1.114.2-claude", []),
    ],
)
def test_the_callbacks_log_names_the_gateway_or_clears_it(name, blame):
    found = check_file(RECORDED / f"{name}.jsonl").result

    assert found.verdict == ("fail" if blame else "pass")
    assert [(each.kind, each.hop, each.fix) for each in found.findings] == blame
    assert "gateway_not_seen" not in found.provenance


@pytest.mark.parametrize("form", [otlp, console, columns, nested])
def test_spans_are_judged_in_each_export(folder, form):
    def spans(keeps, error=None):
        first, second = attributes(keeps)
        second = second | {"output.value": ""} if error else second
        return [form(first, 1), form(second, 2, error)]

    raised = f"Error code: 400 - { ({'error': {'message': REFUSAL, 'param': None}}) }"
    (refused,) = checked(folder, json.dumps(spans(False, raised))).findings

    assert checked(folder, as_lines(spans(True), indent=4)).verdict == "pass"
    assert kinds(checked(folder, as_lines(spans(False)))) == ["dropped"]
    assert (refused.kind, refused.status, refused.error) == ("dropped", 400, REFUSAL)


@pytest.mark.parametrize(
    "facts",
    [
        {"gen_ai.operation.name": "chat", "gen_ai.request.model": "deepseek-v4-pro"},
        {"llm.request.type": "chat", "gen_ai.prompt.0.role": "user"},
        attributes(False, 2)[1] | {"input.value": "__REDACTED__"},
        attributes(False, 2)[1] | {"input.value": attributes(False, 2)[1]["input.value"][:99]},
    ],
)
def test_a_span_without_the_bodies_blocks_a_pass_and_says_what_to_capture(folder, facts):
    found = checked(folder, as_lines(otlp(e, at) for at, e in enumerate([*attributes(), facts])))

    assert (found.verdict, found.findings) == ("inconclusive", ())
    assert "hopreplay record" in found.reason


@pytest.mark.parametrize("form", ["payloads", "spans", "callback"])
def test_a_large_log_gives_the_same_result_as_a_stream(folder, monkeypatch, form):
    loops = [(number != 7, number) for number in range(20)]
    texts = {
        "payloads": as_lines(line for loop in loops for line in payloads(*loop)),
        "spans": as_lines(
            otlp(e, 2 * loop[1] + at) for loop in loops for at, e in enumerate(attributes(*loop))
        ),
        "callback": (RECORDED / "1.100.0-vllm.jsonl").read_text() + as_lines(payloads()) * 3,
    }
    whole = checked(folder, texts[form])
    monkeypatch.setattr("replay.readers.log.SHORT", 1)

    ((streamed, session),) = check_paths([folder.path / "log.jsonl"])

    assert session is None
    assert kinds(streamed) == kinds(whole) == ["dropped"]
    assert streamed.findings[0].where == whole.findings[0].where
    assert (streamed.coverage, streamed.provenance) == (whole.coverage, whole.provenance)
