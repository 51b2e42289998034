import json
import re

import pytest
import yaml

from tests.support.live import KEY, chain, direct, model
from tests.support.sampled import habits

THOUGHT = "Only the tool can tell, so I will ask it."
OLD, NEW = "reasoning_content", "reasoning"
IGNORED = [("ignored", "adapter")]


def templated(reads, *, thought=THOUGHT, count=len, ids=False, routes=None):
    """A model behind a template that renders the name `reads`, in the current turn only.

    `count` makes prompt_tokens of the prompt. A token id is a code point.
    """

    def render(messages):
        start = max(at for at, each in enumerate(messages) if each["role"] == "user")
        thoughts = [each.get(reads) or "" for each in messages[start:]]
        calls = [json.dumps(each.get("tool_calls", "")) for each in messages]
        texts = [each["content"] or "" for each in messages]
        return "|".join(["# Tools", *texts, *calls, *thoughts])

    def answer(received):
        if received.method == "GET":
            return (200, routes[received.path]) if received.path in (routes or {}) else (404, {})
        if received.path == "/detokenize":
            return 200, {"prompt": "".join(map(chr, received.body["tokens"]))}
        prompt = render(received.body["messages"])
        status, body = model(thought)(received)
        if ids and received.body.get("return_token_ids"):
            body["prompt_token_ids"] = [*map(ord, prompt)]
        return status, body | {"usage": {"prompt_tokens": count(prompt)}}

    return answer


def judged(folder, *flags):
    [result] = folder.call("run", "--json", *flags).results
    findings = [(each["kind"], each["fix"]) for each in result["findings"]]
    return result["verdict"], result["proof"], findings


@pytest.mark.parametrize(("ids", "method"), [(True, "token ids"), (False, "prompt_tokens")])
@pytest.mark.parametrize(
    ("sends", "reads", "findings"),
    [
        (NEW, NEW, []),
        (OLD, OLD, []),
        (OLD, NEW, IGNORED),
        (NEW, OLD, IGNORED),
        (NEW, None, [("ignored", "endpoint")]),
    ],
)
def test_the_prompt_decides_live_and_on_replay(loop, serve, ids, method, sends, reads, findings):
    loop.entries(api=direct(serve(templated(reads, ids=ids)).url, contract="vllm", sends=sends))
    expected = ("fail" if findings else "pass", method, findings)
    assert judged(loop, "--live") == judged(loop) == expected


@pytest.mark.parametrize("thought", ["Tools", "What is the weather in Taipei?", "\n\n", ""])
@pytest.mark.parametrize(("reads", "findings"), [(OLD, []), (NEW, IGNORED)])
def test_reasoning_that_is_blank_or_in_the_prompt_anyway_is_still_proved(
    loop, serve, thought, reads, findings
):
    server = serve(templated(reads, thought=thought, ids=True))
    loop.entries(api=direct(server.url, contract="vllm", sends=OLD))
    assert judged(loop, "--live")[1:] == ("token ids", findings)


@pytest.mark.parametrize("ids", [True, False])
def test_a_template_may_drop_the_reasoning_of_earlier_turns(folder, serve, ids):
    folder.scenarios("second-turn")
    folder.edit("scenarios/second-turn.yaml", "stream: both", "stream: false")
    folder.entries(api=direct(serve(templated(NEW, ids=ids)).url, contract="vllm"))
    assert judged(folder, "--live") == ("pass", "token ids" if ids else "prompt_tokens", [])


@pytest.mark.parametrize("count", [7, 0, None, "many", [1]])
@pytest.mark.parametrize(("setting", "verdict"), [(None, "pass"), (True, "inconclusive")])
def test_a_count_that_says_nothing_proves_nothing(loop, serve, count, setting, verdict):
    server = serve(templated(None, count=lambda _: count))
    loop.entries(api=direct(server.url, contract="vllm", proof=setting))
    assert judged(loop, "--live") == judged(loop) == (verdict, "unavailable", [])


def test_proof_of_one_turn_does_not_vouch_for_another(folder, serve):
    folder.scenarios("second-turn")
    folder.edit("scenarios/second-turn.yaml", "stream: both", "stream: false")
    server = serve(templated(OLD, count=lambda prompt: None if "Vienna" in prompt else len(prompt)))
    folder.entries(api=direct(server.url, proof=True))
    assert judged(folder, "--live") == ("inconclusive", "unavailable", [])


def test_a_server_that_refuses_the_token_id_extension_is_counted_instead(loop, serve):
    def strict(received):
        if b"return_token_ids" in received.content:
            return 400, {"error": {"message": "unknown parameter: return_token_ids"}}
        return templated(OLD)(received)

    loop.entries(api=direct(serve(strict).url, contract="vllm"))
    assert judged(loop, "--live") == judged(loop) == ("fail", "prompt_tokens", IGNORED)


@pytest.mark.parametrize(
    ("contract", "setting", "flags", "extra"),
    [
        ("deepseek", None, [], 0),
        ("deepseek", True, [], 3),
        ("deepseek", None, ["--proof"], 3),
        ("deepseek", False, ["--proof"], 3),
        ("deepseek", True, ["--no-proof"], 0),
        ("vllm", None, [], 3),
        ("vllm", False, [], 0),
        ("vllm", None, ["--no-proof"], 0),
    ],
)
def test_extra_calls_are_made_only_if_free_or_asked_for(
    loop, serve, contract, setting, flags, extra
):
    server = serve(templated(NEW if contract == "vllm" else OLD))
    loop.entries(api=direct(server.url, contract=contract, proof=setting))
    assert judged(loop, "--live", *flags) == ("pass", "prompt_tokens" if extra else None, [])
    asked = [
        (each.body["max_tokens"], "return_token_ids" in each.body) for each in server.posts[2:]
    ]
    assert asked == [(1, contract == "vllm")] * extra


@pytest.mark.parametrize(("owner", "proof"), [("vllm", "prompt_tokens"), ("acme", None)])
def test_a_version_route_alone_does_not_make_an_endpoint_free(loop, serve, owner, proof):
    routes = {"/version": {"version": "1.2"}, "/v1/models": {"data": [{"owned_by": owner}]}}
    loop.entries(api=direct(serve(templated(OLD, routes=routes)).url))
    [result] = loop.call("run", "--live", "--json").results
    assert (result["proof"], "vllm_version" in result["provenance"]) == (proof, bool(proof))


def test_a_cassette_without_the_proof_that_is_asked_for_is_stale(loop, serve):
    loop.entries(api=direct(serve(templated(None)).url))
    assert loop.call("run", "--live").code == 0
    run = loop.call("run", "--proof")
    assert (run.code, "--entry api --live --proof" in run.out) == (4, True)


def test_a_failure_that_took_proof_is_replayed_with_it(loop, serve):
    loop.entries(api=direct(serve(templated(None)).url))
    assert "--entry api --live --proof" in loop.call("run", "--live", "--proof").out


@pytest.mark.parametrize(
    ("script", "findings"),
    [
        ("ask(); ask()", IGNORED),
        ("ask(); history[1]['reasoning'] = history[1].pop('reasoning_content'); ask()", []),
    ],
)
def test_a_chain_is_proved_on_its_own_last_request(loop, serve, script, findings):
    server = serve(templated(NEW))
    loop.entries(api=direct(server.url, proof=True), app=chain(loop, script, upstream="api"))
    assert judged(loop, "--live", "-e", "app")[1:] == ("prompt_tokens", findings)
    assert server.posts[2].body == server.posts[1].body | {"max_tokens": 1}


@pytest.mark.parametrize(("reads", "findings"), [(NEW, []), (OLD, IGNORED)])
@pytest.mark.parametrize(("word", "spelled"), [(KEY, False), ("no-secret-at-all", True)])
def test_token_ids_that_spell_a_key_are_not_written(loop, serve, reads, findings, word, spelled):
    server = serve(templated(reads, thought=f"I was given {word}.", ids=True))
    loop.entries(api=direct(server.url, contract="vllm", key_env="PASS"))
    loop.call("run", "--live", PASS=KEY)
    written = b"".join(loop.files().values()).decode()
    numbers = " ".join(re.findall(r"\d+", written))
    assert (word in written, " ".join(str(ord(c)) for c in word) in numbers) == (spelled, spelled)
    assert judged(loop) == ("fail" if findings else "pass", "token ids", findings)


@pytest.mark.parametrize(
    ("setting", "flags", "expected"),
    [
        (None, [], ("pass", None, [])),
        (None, ["--proof"], ("inconclusive", "unavailable", [])),
        (True, [], ("inconclusive", "unavailable", [])),
        (True, ["--no-proof"], ("pass", None, [])),
    ],
)
def test_proof_cannot_be_had_behind_a_tap_that_forwards(loop, serve, setting, flags, expected):
    server = serve(templated(None, ids=True))
    hops = [{"name": "outbound", "tap": {"to": server.url}}]
    loop.entries(app=chain(loop, hops=hops, proof=setting))
    assert judged(loop, *flags) == expected
    assert len(server.posts) == 2


def test_proof_asks_for_one_token_whatever_the_request_asked_for(loop, serve):
    def answer(received):
        body = received.body if received.method == "POST" else {}
        if body.get("min_tokens", 0) > body.get("max_tokens", 99):
            return 400, {
                "error": {"message": "min_tokens must be less than or equal to max_tokens"}
            }
        return templated(NEW)(received)

    loop.entries(e=direct(serve(answer).url, contract="vllm", params={"min_tokens": 5}))
    assert judged(loop, "--live", "--proof") == ("pass", "prompt_tokens", [])


def printing(results=list, calls=list, *, ids=True, thought="Hm."):
    """A model that makes two calls at once, behind a template that prints what these return."""

    def answer(received):
        if received.method == "GET":
            return 404, {}
        if received.path == "/detokenize":
            return 200, {"prompt": "".join(map(chr, received.body["tokens"]))}
        messages = received.body["messages"]
        made = [call["function"] for each in messages for call in each.get("tool_calls", ())]
        told = [each["content"] for each in messages if each["role"] == "tool"]
        rest = [each.get(NEW) or each.get("content") for each in messages if each["role"] != "tool"]
        prompt = "|".join(map(str, [*rest, *calls(made), *results(told)]))
        _, body = habits(calls=2, field=NEW, thought=thought)(received)
        shown = {"prompt_token_ids": [*map(ord, prompt)]} if ids else {}
        return 200, body | shown | {"usage": {"prompt_tokens": len(prompt)}}

    return answer


def left_out(folder, *flags):
    [result] = folder.call("run", "--json", *flags).results
    return result["verdict"], [(f["kind"], f["field"], f["hop"]) for f in result["findings"]]


NO_RESULTS = ("fail", [("ignored", "tool_results", "endpoint")])
NO_CALLS = ("fail", [("ignored", "tool_calls", "endpoint")])
RESULTS = {
    "none": (lambda told: [], NO_RESULTS),
    "the first": (lambda told: told[:1], NO_RESULTS),
    "the last": (lambda told: told[-1:], NO_RESULTS),
    "all": (list, ("pass", [])),
    "escaped": (lambda told: [json.dumps(json.dumps(each)) for each in told], ("pass", [])),
    "parsed": (lambda told: [yaml.dump(json.loads(each)) for each in told], ("pass", [])),
}


@pytest.mark.parametrize("ids", [True, False])
@pytest.mark.parametrize("printed", RESULTS)
def test_every_result_must_reach_the_prompt(loop, serve, ids, printed):
    results, expected = RESULTS[printed]
    written = loop.files()["scenarios/loop.yaml"].decode()
    loop.write("scenarios/loop.yaml", re.sub(r"result: [^}\n]*", "result: {sky: wet}", written))
    loop.entries(api=direct(serve(printing(results, ids=ids)).url, contract="vllm"))
    assert left_out(loop, "--live") == left_out(loop) == expected


@pytest.mark.parametrize(
    ("calls", "expected"),
    [
        (lambda made: [], NO_CALLS),
        (lambda made: made[:1], NO_CALLS),
        (lambda made: [each["name"] for each in made], NO_CALLS),
        (lambda made: [[*json.loads(each["arguments"]).values()] for each in made], ("pass", [])),
    ],
)
def test_every_call_must_reach_a_prompt_that_is_shown(loop, serve, calls, expected):
    loop.entries(api=direct(serve(printing(calls=calls)).url, contract="vllm"))
    assert left_out(loop, "--live") == left_out(loop) == expected


def test_results_are_proved_for_a_model_that_does_not_reason(loop, serve):
    server = serve(printing(lambda told: [], thought=""))
    loop.entries(api=direct(server.url, contract="openai", proof=True))
    assert left_out(loop, "--live") == left_out(loop) == NO_RESULTS


def test_a_bundle_keeps_the_proof_that_results_were_left_out(loop, serve):
    loop.entries(api=direct(serve(printing(lambda told: [])).url, contract="vllm"))
    loop.call("run", "--live")
    assert loop.call("bundle", "cassettes/api/loop.yaml", "-o", "bundle.yaml").code == 0
    [result] = loop.call("check", "bundle.yaml", "--json").results
    assert [each["field"] for each in result["findings"]] == ["tool_results"]
