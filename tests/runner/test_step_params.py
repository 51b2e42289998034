"""`params` on one step of a scenario."""

import json

import pytest
import yaml

from replay.config.scenarios import load_scenarios
from replay.dialects import DIALECTS, demands_of, read_reply, with_step_params
from replay.fake.scripted import ScriptedModel
from replay.model import Exchange
from tests.support.core import load_contract
from tests.support.folder import ROOT
from tests.support.live import chain, direct, posts_only

LOOP = yaml.safe_load((ROOT / "scenarios/tool-loop.yaml").read_bytes()) | {"stream": False}
ASK, CALL, RESULT, _, ANSWER = LOOP["steps"]
NAMED = {"type": "function", "function": {"name": "get_weather"}}
SCHEMA = {"type": "object", "properties": {"sky": {"type": "string"}}}
FORMAT = {"type": "json_schema", "json_schema": {"name": "sky", "schema": SCHEMA}}


def written(folder, first, second=None, **more):
    steps = [ASK | {"params": first}, CALL, RESULT, {"next_request": {"params": second or {}}}]
    folder.write("scenarios/loop.yaml", LOOP | {"steps": [*steps, ANSWER]} | more)


def scripted(folder, serve, contract, **entry):
    [scenario] = load_scenarios(folder.path / "scenarios/loop.yaml")
    model = ScriptedModel(scenario, load_contract(contract), "m")

    def answer(received):
        done = model(Exchange(received.path, received.content.decode()))
        return done.status, done.response, done.response_headers

    server = serve(posts_only(answer))
    folder.entries(api=direct(server.url, contract=contract, proof=False, **entry))
    return server


@pytest.mark.parametrize(
    ("contract", "sent"),
    [
        ("vllm", ["required", "auto"]),
        ("openai-responses", ["required", "auto"]),
        ("anthropic", [{"type": "any"}, {"type": "auto"}]),
        ("cohere", ["REQUIRED", None]),
    ],
)
def test_required_and_then_auto_passes_live_and_from_its_cassette(folder, serve, contract, sent):
    written(folder, {"tool_choice": "required"}, {"tool_choice": "auto"})
    server = scripted(folder, serve, contract)
    for flags in (["--live"], []):
        [result] = folder.call("run", "--json", *flags).results
        assert (result["verdict"], result["findings"]) == ("pass", [])
    assert [each.body.get("tool_choice") for each in server.posts] == sent


def test_a_step_outranks_its_scenario_and_entry_for_one_request(folder, serve):
    written(folder, {"top_p": 0.1, "seed": 1}, params={"top_p": 0.5})
    server = scripted(folder, serve, "vllm", params={"seed": 7})
    folder.call("run", "--live")
    assert [(e.body["top_p"], e.body["seed"]) for e in server.posts] == [(0.1, 1), (0.5, 7)]


def test_a_choice_is_replaced_whole():
    before = {"tool_choice": {"type": "tool", "name": "get_weather"}}
    after = with_step_params(before, {"tool_choice": "auto"}, "messages")
    assert after == {"tool_choice": {"type": "auto"}}


def test_params_for_another_dialect_are_not_sent(folder, serve):
    written(folder, {"top_k": 3}, params_for="messages")
    server = scripted(folder, serve, "vllm")
    folder.call("run", "--live")
    assert ["top_k" in each.body for each in server.posts] == [False, False]


def test_a_scenario_is_skipped_where_its_choice_can_not_be_written(folder, serve):
    written(folder, {"tool_choice": "required"})
    server = scripted(folder, serve, "ollama-native")
    [result] = folder.call("run", "--live", "--json").results
    assert (result["verdict"], server.posts) == ("skipped", [])
    assert "tool_choice" in result["reason"]


def request_with(folder, name, params):
    written(folder, params)
    [scenario], dialect = load_scenarios(folder.path / "scenarios/loop.yaml"), DIALECTS[name]
    body = dialect.write_request(scenario, "m", dialect.write_user(ASK["user"]))
    return scenario, with_step_params(body, params, name)


@pytest.mark.parametrize("name", DIALECTS)
def test_every_dialect_reads_back_the_schema_that_it_writes(folder, name):
    _, body = request_with(folder, name, {"response_format": FORMAT})
    assert demands_of(DIALECTS[name].read_request("", body)).answer.document == SCHEMA


@pytest.mark.parametrize("name", sorted(DIALECTS.keys() - {"ollama", "cohere"}))
def test_a_dialect_reads_back_the_tool_that_it_forces(folder, name):
    _, body = request_with(folder, name, {"tool_choice": NAMED})
    assert demands_of(DIALECTS[name].read_request("", body)).allowed == {"get_weather"}


@pytest.mark.parametrize(
    ("choice", "turns", "calls"),
    [("none", [CALL, RESULT], []), ("required", [ANSWER], ["get_weather"])],
)
def test_the_scripted_model_honours_the_choice_over_its_written_turn(folder, choice, turns, calls):
    params = {"tool_choice": choice}
    _, body = request_with(folder, "chat", params)
    folder.write("scenarios/loop.yaml", LOOP | {"steps": [ASK | {"params": params}, *turns]})
    [scenario] = load_scenarios(folder.path / "scenarios/loop.yaml")
    model = ScriptedModel(scenario, load_contract("vllm"), "m")
    done = model(Exchange("/v1/chat/completions", json.dumps(body)))
    assert [call.name for call in read_reply(done, DIALECTS["chat"]).message.calls] == calls


def test_a_turn_that_opens_by_forbidding_calls_is_no_side_request(folder):
    steps = [ASK | {"params": {"tool_choice": "none"}}, ANSWER, {"user": "Look it up."}]
    folder.write("scenarios/loop.yaml", LOOP | {"steps": [*steps, CALL, RESULT, ANSWER]})
    folder.entries(api=direct("http://127.0.0.1:9"))
    [result] = folder.call("run", "--json").results
    assert (result["source"], result["verdict"], result["findings"]) == ("stand-in", "pass", [])


def test_a_job_has_the_params_of_each_request(folder):
    written(folder, {"top_p": 0.1}, {"tool_choice": "none"})
    script = "json.dump(job['turns'][0]['params'], open('told.json', 'w')); ask(); ask()"
    folder.entries(app=chain(folder, script))
    assert folder.call("run").code == 0
    told = json.loads((folder.path / "told.json").read_text())
    assert told == [{"top_p": 0.1}, {"tool_choice": "none"}]


def test_params_on_another_kind_of_step_are_refused_with_their_line(folder):
    folder.write("scenarios/loop.yaml", LOOP | {"steps": [ASK, ANSWER | {"params": {"seed": 1}}]})
    folder.entries(api=direct("http://127.0.0.1:9"))
    run = folder.call("run")
    assert run.code == 2
    assert "loop.yaml:" in run.err and "only a `user` or `next_request` step" in run.err
