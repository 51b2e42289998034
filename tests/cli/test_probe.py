import json
from datetime import date

import pytest

from replay.config.scenarios import load_scenarios
from replay.fake.scripted import ScriptedModel
from replay.model import Exchange
from tests.support import releases
from tests.support.core import load_contract
from tests.support.folder import ROOT
from tests.support.live import KEY, chain, direct, refusal

SCENARIO = load_scenarios(ROOT / "scenarios/tool-loop.yaml")[0]


def playing(kind, contract):
    def answer(received):
        incoming = Exchange(f"http://127.0.0.1{received.path}", received.content.decode())
        exchange = kind(SCENARIO, contract, "m")(incoming)
        return exchange.status, exchange.response, exchange.response_headers

    return answer


def reading(*names, refuses=lambda body: None):
    def answer(received):
        if received.method == "GET":
            return 404, {}
        return refuses(received.body) or (200, releases.completion(received.body, names))

    return answer


def on_required(*response):
    return lambda body: response if body.get("tool_choice") == "required" else None


def outcomes(run):
    return {name: trial["outcome"] for name, trial in run.results[0]["trials"].items()}


def departures(run):
    return {each["trial"]: each["broken"] for each in run.results[0]["departures"]}


@pytest.fixture
def probe(folder, serve):
    def measure(answer, *arguments, contract="vllm", **entry):
        measure.server = serve(answer)
        folder.entries(api=direct(measure.server.url, contract=contract, key_env="PASS", **entry))
        return folder.call("probe", "-e", "api", *arguments, PASS=KEY)

    return measure


@pytest.fixture
def deepseek():
    pytest.importorskip("deepseek_recipe")
    from replay.fake.stand_in import StandIn

    return playing(StandIn, load_contract("deepseek"))


def test_deepseeks_own_validator_keeps_the_shipped_contract(probe, deepseek):
    run = probe(deepseek, "--json", contract="deepseek")
    assert (run.code, departures(run)) == (0, {})
    assert run.results[0]["emits"]["streamed"] == ["reasoning_content"]
    assert "must be passed back" in run.results[0]["trials"]["absent"]["error"]
    # It counts no tokens, so nothing can be said about its prompt.
    assert outcomes(run)["reasoning_content"] == "accepted"


def test_the_scripted_model_refuses_by_a_saved_contract(probe, folder, deepseek):
    real = probe(deepseek, "--json", "--save", "seen.yaml")
    assert (real.code, departures(real)["absent"]) == (1, True)
    saved = load_contract("seen.yaml", folder.path)
    assert (saved.date, saved.reads) == (date.today().isoformat(), ("reasoning_content",))
    assert any(rule.message.endswith("of {id} in message[{index}]") for rule in saved.rules)
    played = probe(playing(ScriptedModel, saved), "--json", contract="seen.yaml")
    assert (played.code, departures(played)) == (0, {})
    assert played.results[0]["trials"] == real.results[0]["trials"]


def test_a_refused_name_is_saved_as_forbidden(probe, folder):
    probe(playing(ScriptedModel, load_contract("deepseek-r1")), "--save", "r1.yaml")
    [rule] = load_contract("r1.yaml", folder.path).rules
    assert (rule.check, rule.values) == ("state_present", ("reasoning_content",))


def test_token_counts_tell_a_read_value_from_an_ignored_one(probe):
    run = probe(reading("reasoning", "reasoning_content"), "--json")
    found = outcomes(run)
    assert [found[name] for name in ("beside_null", "beside_empty")] == ["reached", "ignored"]
    assert (found["earlier_turn"], found["absent"]) == ("ignored", "accepted")
    assert run.results[0]["trials"]["both"]["used"] == ["reasoning"]
    assert run.results[0]["requests"] == sum(r.method == "POST" for r in probe.server.received)


@pytest.mark.parametrize(
    ("answer", "code", "expected"),
    [
        (reading("reasoning"), 0, {}),
        (reading("reasoning", "reasoning_content"), 0, {"reasoning_content": False}),
        (reading(), 1, {"reasoning": True, "both": True}),
        (reading("reasoning", refuses=on_required(422, "no")), 1, {"tool_choice_required": True}),
        (reading("reasoning", refuses=on_required(503, "busy")), 3, {}),
    ],
)
def test_only_a_broken_promise_fails(probe, answer, code, expected):
    run = probe(answer, "--json", retries=0)
    assert (run.code, departures(run)) == (code, expected)


def test_without_proof_nothing_is_said_about_the_prompt(probe):
    run = probe(reading(), "--json", "--no-proof")
    assert (run.code, {*outcomes(run).values()}) == (0, {"accepted"})
    assert run.results[0]["requests"] == 23


@pytest.mark.parametrize(
    "answer",
    [
        refusal(401, f"{KEY} is no key"),
        reading(refuses=lambda body: (400, "no") if len(body["messages"]) > 1 else None),
        reading(refuses=on_required(429, "later")),
    ],
)
def test_an_incomplete_measurement_is_not_saved(probe, folder, answer):
    run = probe(answer, "--save", "seen.yaml", "--no-proof", retries=0)
    assert (run.code, folder.files("seen*"), KEY in run.out) == (3, {}, False)


def test_a_key_in_a_refusal_is_neither_shown_nor_saved(probe, folder):
    run = probe(reading(refuses=on_required(400, {"error": f"not for {KEY}"})), "--save", "a.yaml")
    for text in (run.out, (folder.path / "a.yaml").read_text()):
        assert "not for ***" in text
        assert KEY not in text


def test_a_refusal_that_no_rule_can_say_is_pointed_out(probe):
    def empty(body):
        return (400, "no") if '"reasoning": ""' in json.dumps(body) else None

    run = probe(reading("reasoning", refuses=empty), "--save", "seen.yaml")
    assert "No rule can say what happens with: reasoning_empty" in run.err


def test_versions_share_one_table_and_one_that_does_not_start_is_shown(folder):
    folder.entries(api=releases.entry())
    run = folder.call("probe", "-e", "api", "--at", "1,9", "--at", "2")
    rows = [" ".join(line.split()) for line in run.out.splitlines()]
    assert (run.code, rows[0]) == (3, "1 2")
    assert "reasoning_content in the prompt (114) ignored (46)" in rows
    assert "no such release" in run.out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("-e app", "try --entry api"),
        ("-e api --at 1", "no version to change"),
        ("-e api --at 1,2 --save a.yaml", "at most one --at"),
        ("-e api --save a.json", "only .yaml files"),
    ],
)
def test_bad_usage_sends_nothing(folder, serve, arguments, words):
    server = serve(reading())
    folder.entries(api=direct(server.url), app=chain(folder, upstream="api"))
    run = folder.call("probe", *arguments.split())
    assert (run.code, words in run.err, server.received) == (2, True, [])
