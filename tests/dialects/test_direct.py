"""hopreplay as the client of each dialect, live against the scripted model on a socket."""

import json

import pytest
import yaml

from replay.config.scenarios import load_scenarios
from replay.dialects import read_request
from replay.fake.scripted import ScriptedModel
from replay.model import Exchange
from tests.support.core import load_contract, read_traffic
from tests.support.folder import ROOT
from tests.support.live import KEY, posts_only

BEARER = {"authorization": f"Bearer {KEY}"}
PROVIDERS = {
    "anthropic": ("claude-opus-5-5", {"x-api-key": KEY, "anthropic-version": "2023-06-01"}),
    "openai-responses": ("gpt-5.5", BEARER),
    "deepseek-responses": ("deepseek-v4-pro", BEARER),
    "gemini": ("gemini-3.5-flash", {"x-goog-api-key": KEY}),
    "gemini-openai": ("gemini-3.5-flash", BEARER),
    "openrouter": ("anthropic/claude-opus-5.5", BEARER),
    "mistral": ("mistral-medium-latest", BEARER),
    "cerebras-glm": ("zai-glm-4.7", BEARER),
    "ollama-native": ("qwen3", BEARER),
    "cohere": ("command-a-plus-05-2026", BEARER),
    "gemini-interactions": ("gemini-3.5-flash", {"x-goog-api-key": KEY}),
    "bedrock-claude": ("us.anthropic.claude-sonnet-4-5-20250929-v1:0", BEARER),
    "bedrock": ("openai.gpt-oss-120b-1:0", BEARER),
    "minimax": ("MiniMax-M2", BEARER),
}
SIGNING = ("anthropic", "openai-responses", "gemini", "openrouter", "bedrock-claude")
LOOP = yaml.safe_load((ROOT / "scenarios/tool-loop.yaml").read_text("utf-8"))


@pytest.fixture
def provider(folder, serve):
    """Serve the folder's scenarios under a contract, and write an entry for it."""

    def start(contract, base="", model=None):
        model = model or PROVIDERS[contract][0]
        paths = (folder.path / "scenarios").iterdir()
        scenarios = {each.steps[0].user: each for path in paths for each in load_scenarios(path)}
        playing = []

        def answer(received):
            incoming = Exchange(received.path, received.content.decode())
            if len((request := read_request(incoming)).messages) == 1:
                scenario = scenarios[request.messages[0].text]
                playing.append(ScriptedModel(scenario, load_contract(contract), model))
            done = playing[-1](incoming)
            return done.status, done.response, done.response_headers

        server = serve(posts_only(answer))
        entry = {"url": server.url + base, "model": model, "contract": contract, "key_env": "K"}
        folder.entries(real=entry)
        return server

    return start


def run(folder, *arguments):
    return folder.call("run", "--json", *arguments, K=KEY).results


def troubles(results):
    return [each for each in results if each["verdict"] != "pass" or each["findings"]]


def looping(folder, expect=None, **changes):
    steps = [
        {"next_request": expect} if expect and "next_request" in s else s for s in LOOP["steps"]
    ]
    folder.write("scenarios/loop.yaml", LOOP | {"steps": steps} | changes)


@pytest.mark.parametrize("contract", PROVIDERS)
def test_shipped_scenarios_pass_live_and_from_their_cassettes(folder, provider, contract):
    names = (path.stem for path in (ROOT / "scenarios").iterdir())
    folder.scenarios(*(n for n in names if not n.startswith(("refuses", "null-", "tool-choice"))))
    server = provider(contract)
    live = run(folder, "--live")
    assert len(live) > 10 and troubles(live) == []
    for received in server.posts:
        assert PROVIDERS[contract][1].items() <= received.headers.items()
        assert ("authorization" in received.headers) == (PROVIDERS[contract][1] == BEARER)
    assert not any(KEY.encode() in content for content in folder.files().values())
    assert troubles(run(folder, "tool-loop")) == []


GEMINI = "/models/gemini-3.5-flash:"


@pytest.mark.parametrize(
    "contract, bases, paths",
    [
        ("anthropic", ["", "/v1/", "/v1/messages"], ["/v1/messages"]),
        ("anthropic", ["/anthropic"], ["/anthropic/v1/messages"]),
        ("openai-responses", ["", "/v1", "/v1/responses"], ["/v1/responses"]),
        ("openrouter", ["/api", "/api/v1"], ["/api/v1/chat/completions"]),
        ("gemini-openai", ["/v1beta/openai/"], ["/v1beta/openai/chat/completions"]),
        (
            "gemini",
            ["", "/v1beta/"],
            [f"/v1beta{GEMINI}generateContent", f"/v1beta{GEMINI}streamGenerateContent?alt=sse"],
        ),
        (
            "gemini",
            ["/v1"],
            [f"/v1{GEMINI}generateContent", f"/v1{GEMINI}streamGenerateContent?alt=sse"],
        ),
    ],
)
def test_a_base_url_may_have_its_version_or_not(folder, provider, contract, bases, paths):
    looping(folder)
    for base in bases:
        server = provider(contract, base)
        run(folder, "--live")
        assert {each.path for each in server.posts} == set(paths)


WITHOUT, WRONG_ID = {"without": ["reasoning"]}, {"tool_call_id": "call_unknown"}
EARLY = {"order": "results_first"}


@pytest.mark.parametrize(
    "contract, damage, words",
    [
        ("anthropic", WRONG_ID, "tool_result"),
        ("anthropic", EARLY, "tool_result"),
        ("openai-responses", WITHOUT, "without its required 'reasoning' item"),
        ("openai-responses", WRONG_ID, "No tool"),
        ("openai-responses", EARLY, "No tool"),
        ("deepseek-responses", WITHOUT, "must be passed back"),
        ("gemini", WITHOUT, "missing a thought_signature"),
        ("gemini", WRONG_ID, "function response"),
        ("gemini", EARLY, "function response"),
        ("gemini-openai", WITHOUT, "missing a thought_signature"),
    ],
)
def test_a_break_is_refused_and_the_intact_request_follows(
    folder, provider, contract, damage, words
):
    looping(folder, damage | {"status": 400, "error": words})
    provider(contract)
    results = run(folder, "--live")
    assert troubles(results) == [] and [each["exchanges"] for each in results] == [3, 3]


@pytest.mark.parametrize("contract", PROVIDERS)
def test_without_reasoning_leaves_out_all_state_and_nothing_else(folder, provider, contract):
    looping(folder, WITHOUT, stream=False)
    server = provider(contract)
    run(folder, "--live", "--no-proof")
    _, broken, intact = (
        read_request(Exchange(each.path, each.content.decode())).messages[1:]
        for each in server.posts
    )
    assert intact[0].state or "<think>" in intact[0].text
    assert not broken[0].state and not broken[0].text
    assert (broken[0].calls, broken[1].answers) == (intact[0].calls, intact[1].answers)


def freeze(folder, provider, contract, **changes):
    """Record a turn, and write it into the scenario. Returns what the next request held."""
    looping(folder, stream=False)
    server = provider(contract)
    run(folder, "--live")
    reply = json.loads(read_traffic(folder.path / "cassettes/real/loop.yaml").exchanges[0].response)
    native = {"contract": contract, "model": PROVIDERS[contract][0], "reply": reply} | changes
    first, turn, *rest = LOOP["steps"]
    steps = [first, {"assistant": turn["assistant"] | {"native": native}}, *rest]
    looping(folder, stream=False, history="frozen", steps=steps)
    return server.posts[1].body


@pytest.mark.parametrize("contract", SIGNING)
def test_a_native_turn_goes_back_to_its_issuer_as_it_was_issued(folder, provider, contract):
    recorded = freeze(folder, provider, contract)
    server = provider(contract)
    assert troubles(run(folder, "--live")) == []
    assert server.posts[1].body == recorded


@pytest.mark.parametrize("contract, model", [("gemini", None), ("anthropic", "claude-haiku-5-5")])
def test_a_native_turn_is_sent_to_nobody_else(folder, provider, contract, model):
    freeze(folder, provider, "anthropic")
    server = provider(contract, model=model)
    [result] = run(folder, "--live")
    assert (result["verdict"], server.posts) == ("skipped", [])
    assert "only claude-opus-5-5 accepts" in result["reason"]


def test_a_native_turn_under_the_wrong_label_is_not_sent(folder, provider):
    freeze(folder, provider, "anthropic", model="gemini-3.5-flash")
    folder.edit("scenarios/loop.yaml", "contract: anthropic", "contract: gemini")
    server = provider("gemini")
    [result] = run(folder, "--live")
    assert (result["verdict"], server.posts) == ("skipped", [])
    assert "no gemini reply" in result["reason"]


@pytest.mark.parametrize("contract", PROVIDERS)
def test_frozen_turns_never_make_up_a_signature(folder, provider, contract):
    folder.scenarios("null-content")
    server = provider(contract)
    [result] = run(folder, "--live")
    if contract in (*SIGNING, "gemini-openai", "gemini-interactions"):
        assert (result["verdict"], server.posts) == ("skipped", [])
        assert "no `native` form" in result["reason"]
    else:
        assert troubles([result]) == []


def test_proof_and_probe_name_the_dialects_that_they_are_for(folder, provider):
    looping(folder, stream=False)
    provider("gemini")
    for how in (["--live"], []):
        [result] = run(folder, "--proof", *how)
        assert result["verdict"] == "inconclusive"
        assert "only for Chat Completions, Messages, Responses" in result["reason"]
    probed = folder.call("probe", "--entry", "real", K=KEY)
    assert probed.code == 2 and "probe speaks Chat Completions" in probed.err
