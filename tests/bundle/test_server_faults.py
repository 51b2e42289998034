"""A bundle of a faulty answer keeps the fault, and tells a server's maintainer what ran."""

import json
from dataclasses import replace

import pytest

from replay.bundle.making import bundle_report, make_bundle
from replay.config.catalogue import catalogue
from replay.config.scenarios import ScenarioFile, build
from replay.model import Hop, Recording, Snapshot
from tests.support.core import check_file, read_traffic, result_of
from tests.support.crowd import numbered
from tests.support.folder import ROOT
from tests.support.live import direct, model, posts_only
from tests.support.wires import FIRST, Chat, ask, found

CHAT = Chat("localhost:8000", "Qwen/Qwen3-0.6B")
ANSWERS = ROOT.parent / "shared/cases/answers"
ARGUMENTS = '{"port": "Zanzibar"}'


def answer(content=None, arguments=None):
    message = {"role": "assistant", "content": content}
    if arguments:
        function = {"name": "tide", "arguments": json.dumps(arguments)}
        message["tool_calls"] = [{"id": "call_Qw3rTy7u", "type": "function", "function": function}]
    return [message]


def tools(**properties):
    schema = {"type": "object", "properties": properties, "additionalProperties": False}
    return [{"type": "function", "function": {"name": "tide", "parameters": schema}}]


def one_answer(message, facts=None, **parameters):
    exchange = ask(CHAT, CHAT.loop(), message, **{"tools": tools()} | parameters)
    return Recording("live", {"contract": "vllm"} | (facts or {}), (exchange,))


def notes(result):
    return [(each.kind, each.severity, each.trip[-1].note) for each in result.findings]


@pytest.mark.parametrize(
    "content",
    [
        f'Zanzibar.\n<tool_call>\n{{"name": "tide", "arguments": {ARGUMENTS}}}\n</tool_call>',
        f'<tool_call>{{"arguments": {ARGUMENTS}, "name": "tide"}}</tool_call>',
        "<tool_call>tide<arg_key>port</arg_key><arg_value>Zanzibar</arg_value></tool_call>",
        "<function=tide>\n<parameter=port>\nZanzibar\n</parameter>\n</function>",
        '<｜DSML｜invoke name="tide">Zanzibar</｜DSML｜invoke>',
        f"[TOOL_CALLS]tide[ARGS]{ARGUMENTS}",
        f"<|channel|>Zanzibar to=functions.tide {ARGUMENTS}",
        f'{{"name": "tide", "arguments": {ARGUMENTS}}}',
        '[tide(port="Zanzibar")]',
    ],
)
def test_a_call_left_as_text_is_still_one_when_masked(content):
    bundle = make_bundle(one_answer(answer(content)))
    assert found(bundle.result, "kind", "field") == [("moved", "tool_calls")]
    assert "Zanzibar" not in bundle.text and "tide" not in bundle.text


@pytest.mark.parametrize(
    ("schema", "sound", "faulty"),
    [
        ({"type": "integer"}, 4711, 4711.25),
        ({"minimum": 4711}, 4712, 4710),
        ({"maximum": 4711}, 4710, 4712),
        ({"enum": ["Zanzibar"]}, "Zanzibar", "Oban"),
        ({"const": "Zanzibar"}, "Zanzibar", "Oban"),
        ({"pattern": "^Zanzibar"}, "Zanzibar!", "Oban"),
        ({"maxLength": 8}, "Zanzibar", "Zanzibar!"),
        ({"type": "array", "items": {"type": "integer"}}, [*range(20)], [*range(20), "Zanzibar"]),
    ],
)
def test_masking_neither_breaks_a_schema_nor_mends_a_breach(schema, sound, faulty):
    for value, count in (sound, 0), (faulty, 1):
        recording = one_answer(answer(arguments={"port": value}), tools=tools(port=schema))
        bundle = make_bundle(recording)
        assert len(bundle.result.findings) == count
        assert notes(bundle.result) == notes(result_of(recording))
        assert "Zanzibar" not in bundle.text and "4711" not in bundle.text


@pytest.mark.parametrize(("content", "count"), [(ARGUMENTS, 0), ("Zanzibar", 1)])
def test_an_answer_is_json_when_masked_only_if_it_was(content, count):
    bundle = make_bundle(one_answer(answer(content), response_format={"type": "json_object"}))
    assert len(bundle.result.findings) == count and "Zanzibar" not in bundle.text


@pytest.mark.skipif(not ANSWERS.exists(), reason="../shared/cases/answers is absent")
def test_every_shared_fault_of_an_answer_survives_masking():
    for path in {*ANSWERS.iterdir()} - {ANSWERS / "MANIFEST.json"}:
        bundle = make_bundle(read_traffic(path))
        assert notes(bundle.result) == notes(check_file(path).result), path.name
        assert "parcel" not in bundle.text


def report_of(**facts):
    bundle = make_bundle(one_answer(answer("<function=tide>"), facts))
    return bundle.text + bundle_report(bundle, "bug.yaml")


@pytest.mark.parametrize(
    ("name", "parser"),
    [
        ("zai-org/GLM-4.7-FP8", "glm47"),
        ("Qwen/Qwen3-Coder-30B-A3B-Instruct", "qwen3_coder"),
        ("moonshotai/Kimi-K2-Thinking", "kimi_k2"),
        ("deepseek-ai/DeepSeek-V3.2", "deepseek_v32"),
        ("MiniMaxAI/MiniMax-M2", "minimax_m2_append_think"),
        ("HuggingFaceTB/SmolLM3-3B", "hermes"),
        ("stepfun-ai/Step-3.5-Flash", "step3p5"),
    ],
)
def test_the_report_has_the_command_that_tries_the_servers_parsers(name, parser):
    flags = ["--enable-auto-tool-choice", "--tool-call-parser", parser]
    words = ["/opt/acme/vllm", "serve", name, "--served-model-name", "acme-1", *flags]
    report = report_of(vllm_version="0.36.0", launch_arguments=words, tool_parser=parser)
    assert f"hopreplay parsers -- vllm serve {name} {' '.join(flags)}\n" in report
    assert "0.36.0" in report and "acme" not in report


def test_a_private_model_parser_or_template_is_left_for_the_reader_to_fill_in():
    words = ["/srv/acme/Qwen3-8B", "--tool-call-parser=acme_v2", "--chat-template", "acme.jinja"]
    report = report_of(vllm_version="0.36.0", launch_arguments=words, tool_parser="acme_v2")
    assert "Put your own value" in report and "acme" not in report and "srv" not in report


def test_the_report_has_the_version_and_the_flags_of_llama_cpp():
    words = ["llama-server", "--jinja", "--reasoning-format", "deepseek"]
    report = report_of(llama_cpp_version="b7312-1a2b3c4d", launch_arguments=words)
    assert "llama_cpp_version: b7312-1a2b3c4d" in report
    assert all(f"- {word}\n" in report for word in words)


@pytest.mark.parametrize(
    ("thought", "edited", "kept"),
    [
        ("the weather in Taipei", False, True),
        ("the weather in Taipei", True, False),
        ("the weather in Taipei, says Acme", False, False),
    ],
)
def test_an_answer_in_the_words_of_a_shipped_scenario_needs_no_mask(
    folder, serve, thought, edited, kept
):
    folder.scenarios("tool-loop")
    if edited:
        folder.edit("scenarios/tool-loop.yaml", "steps:", "system: For Acme.\nsteps:")
    leaky = model(thought, "reasoning")
    server = serve(posts_only(lambda got: replied(leaky(got), f"<|im_end|> {thought[4:]}")))
    folder.entries(api=direct(server.url, contract="vllm", params={"user": "Acme"}, proof=False))
    assert folder.call("run", "--live").code == 1
    assert folder.call("bundle", "-o", "bug.yaml").code == 0
    text = folder.files()["bug.yaml"].decode()
    assert ("<|im_end|> weather in Taipei" in text, "Acme" in text) == (kept, False)


def replied(response, content):
    if isinstance(body := response[1], dict):
        body["choices"][0]["message"]["content"] = content
    return response


def test_a_fault_that_only_the_plain_twin_shows_is_bundled_with_it(folder, serve):
    def answering(got):
        status, body, *headers = model("Ask.", "reasoning")(got)
        if got.body.get("stream"):
            body = body.replace('"finish_reason": "tool_calls"', '"finish_reason": "stop"')
        return status, body, *headers

    folder.scenarios("tool-loop")
    folder.entries(api=direct(serve(posts_only(answering)).url, contract="vllm", proof=False))
    assert folder.call("run", "--live").code == 1
    assert folder.call("bundle", "-o", "bug.yaml").code == 0
    assert folder.call("bundle", "bug.yaml", "-o", "again.yaml").code == 0
    for name in ("bug.yaml", "again.yaml"):
        [result] = folder.call("check", name, "--json").results
        assert [(f["kind"], f["field"]) for f in result["findings"]] == [
            ("altered", "finish_reason")
        ]


def test_a_blob_that_may_hide_the_value_still_may_when_masked():
    call = {"id": FIRST.calls[0][0], "name": "tide", "args": {"port": "Oban"}}
    blob = "q83vEjRWeJCrze8SNFZ4kKvN7xI0VniQq83vEjRWeJA="
    memory = Snapshot("memory", [{"type": "ai", "tool_calls": [call], "packed": blob}], at=1.7)
    wire = Chat()
    exchanges = numbered([ask(wire, wire.loop(), FIRST), ask(wire, wire.loop(FIRST.bare))])
    hops = Hop("memory", tap=False), Hop("outbound", tap=True)
    tapped = tuple(replace(each, hop="outbound") for each in exchanges)
    bundle = make_bundle(Recording("live", {}, tapped, (memory,), hops))
    assert found(bundle.result, "kind", "hop") == [("dropped", "outbound")]
    assert blob[:8] not in bundle.text


@pytest.mark.parametrize("own", [False, True])
def test_a_failed_parsers_run_shows_the_generated_text_only_if_it_is_ours(own):
    scenario = catalogue("parsers")[0]
    if own:
        document = scenario.document | {"system": "For Acme."}
        scenario = build("acme", ScenarioFile.model_validate(document), stream=False)
    written = scenario.steps[0].answer
    generated = f"{written.reasoning}</think><|call|>get_order<|with|>A7"
    facts = {"contract": "vllm", "vllm_version": "0.36.0", "launch_arguments": ["Qwen/Qwen3-8B"]}
    facts |= {"turn": "1.1", "tokens_per_delta": "3", "generated": generated}
    lost = ask(CHAT, CHAT.loop(), [answer("")[0] | {"reasoning": written.reasoning}])
    bundle = make_bundle(
        Recording("scripted-engine", facts, (lost,), scenario=scenario, direct=True)
    )
    report = bundle_report(bundle, "bug.yaml")
    assert found(bundle.result, "detail") == [("A call is lost.",)]
    assert "chat: 3" in report and "This reproduces it" in report
    assert (generated in report, "get_order" in report + bundle.text) == (not own, not own)
    assert "acme" not in (report + bundle.text).lower()
