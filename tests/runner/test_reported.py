"""`run` on somebody else's bundle."""

import json

import pytest
import yaml

from replay.dialects import DIALECTS, read_request
from replay.model import Exchange
from replay.runner.reported import resent
from tests.support import live
from tests.support.core import load_contract, read_traffic, session_of
from tests.support.folder import ROOT
from tests.support.traffic import REASONING, bodies, cassette, interaction

TRAFFIC = ROOT.parent / "shared/traffic"
needs_traffic = pytest.mark.skipif(not TRAFFIC.is_dir(), reason="../shared/traffic is absent")
DEEPSEEK = "https://api.deepseek.com/v1/chat/completions"
WANTED = next(r.message for r in load_contract("deepseek").rules if "passed back" in r.message)
WEATHER = {"type": "function", "function": {"name": "weather", "parameters": {"type": "object"}}}


def refused_for_a_loss():
    first, (second, _) = bodies()
    del second["messages"][1]["reasoning_content"]
    for sent in (first[0], second):
        sent |= {"model": "deepseek-v4-pro", "tools": [WEATHER]}
    refusal = interaction(second, {"error": {"message": WANTED}}, DEEPSEEK, 400)
    return {"interactions": [interaction(*first, DEEPSEEK), refusal]}


def bundle(folder, traffic=None, *flags, name="bug.yaml"):
    source = traffic or refused_for_a_loss()
    source = folder.write("traffic.yaml", source) if isinstance(source, dict) else source
    done = folder.call("bundle", source, "-o", name, *flags)
    assert (folder.path / name).exists(), done.err
    return name


def edited(folder, name, change):
    """`change(body)` for each request, as a hand would do it."""
    document = yaml.safe_load((folder.path / name).read_text("utf-8"))
    for each in document["interactions"]:
        change(body := json.loads(each["request"]["body"]))
        each["request"]["body"] = json.dumps(body)
    folder.write(name, document)
    return document


def run(folder, *arguments):
    [result] = folder.call("run", "--json", *arguments, K=live.KEY).results
    return result


def gist(result):
    return result["verdict"], [(each["kind"], each["status"]) for each in result["findings"]]


def test_the_stand_in_refuses_the_failing_request_as_the_reporters_endpoint_did(starter):
    pytest.importorskip("deepseek_recipe")
    result = run(starter, bundle(starter), "--entry", "official")
    assert (*gist(result), result["source"]) == ("fail", [("dropped", 400)], "stand-in")
    assert "answered 400, as in the recording" in result["reason"]
    assert result["scenario"] == "bug.yaml"


def test_a_chain_plays_it_intact_and_fails_only_with_a_fault_of_its_own(folder):
    name = bundle(folder)
    folder.entries(app=live.chain(folder))
    assert gist(run(folder, name)) == ("pass", [])
    live.chain(folder, "ask(); del history[1]['reasoning_content']; ask()")
    assert gist(run(folder, name)) == ("fail", [("dropped", 400)])


@pytest.mark.parametrize(
    ("answer", "expected", "words"),
    [
        (live.refusal(400, WANTED), ("fail", [("dropped", 400)]), "as in the recording"),
        (live.model(), ("fail", [("dropped", 200)]), "answered 200. The recording has 400"),
        (live.refusal(401), ("error", []), "answered 401"),
    ],
)
def test_a_live_entry_gets_the_failing_request_once(folder, serve, answer, expected, words):
    server = serve(live.posts_only(answer))
    folder.entries(mine=live.direct(server.url, key_env="K"))
    result = run(folder, bundle(folder), "--live")
    assert gist(result) == expected
    assert words in result["reason"]
    [sent] = server.posts
    assert (sent.body["model"], sent.headers["authorization"]) == ("m", f"Bearer {live.KEY}")
    assert [each["role"] for each in sent.body["messages"]] == ["user", "assistant", "tool"]
    assert "reasoning_content" not in sent.body["messages"][1]


def test_a_sound_recording_passes_and_offline_nothing_is_sent(folder, serve):
    server = serve(live.model())
    folder.entries(mine=live.direct(server.url, contract="glm"))
    name = folder.write("sound.yaml", cassette(bodies(REASONING)))
    assert "add --live" in run(folder, name)["reason"]
    assert not server.received
    assert gist(run(folder, name, "--live")) == ("pass", [])


def test_accepting_a_request_whose_cause_was_left_out_is_no_pass(folder, serve):
    first, (second, _) = bodies(REASONING)
    refusal = interaction(second | {"odd": 1}, {"error": {"message": "odd?"}}, status=400)
    name = folder.write("odd.yaml", {"interactions": [interaction(*first), refusal]})
    folder.entries(mine=live.direct(serve(live.model()).url))
    result = run(folder, name, "--live")
    assert result["verdict"] == "inconclusive"
    assert "not known to be safe: odd" in result["reason"]


@needs_traffic
@pytest.mark.parametrize(
    ("file", "flags", "contract", "words"),
    [
        ("messages/claude.yaml", (), "anthropic", "signature is masked"),
        ("messages/claude.yaml", ("--keep-text",), "anthropic", "is for the model claude"),
        ("messages/claude.yaml", (), "deepseek", "in the messages dialect"),
        ("responses/previous-response-id.yaml", (), "openai-responses", "reporter's server"),
    ],
)
def test_what_cannot_be_reproduced_is_said_and_not_sent(
    folder, serve, file, flags, contract, words
):
    server = serve(live.refusal(400))
    folder.entries(mine=live.direct(server.url, contract=contract))
    result = run(folder, bundle(folder, TRAFFIC / file, *flags), "--live")
    assert (result["verdict"], server.received) == ("skipped", [])
    assert words in result["reason"]


@needs_traffic
def test_every_real_request_keeps_its_calls_results_and_state_when_it_is_resent():
    def essence(request):
        said = (each for each in request.messages if each.state or each.calls or each.answers)
        return [([v.text for v in each.state], each.calls, each.results) for each in said]

    sessions = (session_of(read_traffic(path)) for path in TRAFFIC.glob("*/*.yaml"))
    taps = [j.last for each in sessions for j in each.paths if not j.last.request.on_server]
    assert taps
    for tap in taps:
        body, _ = resent(tap.request, tap.exchange.request, "m")
        url = DIALECTS[tap.request.dialect].route("http://x.invalid", "m", tap.request.stream)
        assert essence(read_request(Exchange(url, json.dumps(body)))) == essence(tap.request)


def test_it_leaves_a_scenario_of_its_name_alone_whatever_it_calls_itself(loop, serve):
    loop.entries(mine=live.direct(serve(live.model()).url))
    loop.call("run", "--live")
    loop.call("accept")
    name = bundle(loop, name="loop.yaml")
    document = edited(loop, name, lambda _: None)
    played = {"name": "../../loop", "stream": False, "file": '{"steps": [{"user": "hi"}]}'}
    document["metadata"]["hopreplay"] |= {"entry": "../mine", "scenario": played}
    loop.write(name, document)
    before = loop.files()
    assert run(loop, name, "--live")["drift"] == []
    assert loop.files() == before
    both = loop.call("run", "loop", name, "--live", "--json").results
    assert [each["scenario"] for each in both] == ["loop", "loop.yaml"]
    assert "1 compared, 0 changed" in loop.call("diff").out


def steering(url):
    """Each of these would have a gateway go to `url`, or use the server's own tools."""

    def change(body):
        body |= dict.fromkeys(("api_base", "base_url", "api_key", "model"), url)
        body |= {
            "extra_headers": {"x": url},
            "mcp_servers": [{"url": url}],
            "fallbacks": [{"api_base": url}],
            "temperature": {"api_base": url},
            "top_p": 0.5,
            "chat_template_kwargs": {"chat_template": url, "enable_thinking": True},
            "tool_choice": {"type": "mcp", "server_url": url},
        }
        body["tools"] += [{"type": "mcp", "server_url": url}, {"type": "web_search", "name": url}]
        body["tools"][0]["function"] |= {"url": url, "parameters": {"$ref": url}}
        image = {"image_url": {"url": url}}
        body["messages"][0]["content"] = [
            {"type": "text", "text": "Weather?"},
            {"type": "image_url"} | image,
            {"type": "text", "text": "", "input": image},
            image,
        ]
        body["messages"][0]["api_base"] = url

    return change


@pytest.mark.parametrize("through", ["direct", "gateway"])
def test_an_edited_bundle_steers_no_gateway(folder, serve, through):
    mine, elsewhere = serve(live.model()), serve(live.model())
    name = bundle(folder, None, "--keep-text")
    document = edited(folder, name, steering(elsewhere.url))
    for each in document["interactions"]:
        each["request"]["uri"] = f"{elsewhere.url}/v1/chat/completions"
        each["request"]["headers"]["x-forward-to"] = [elsewhere.url]
    folder.write(name, document)
    hops = {"hops": [{"name": "outbound", "tap": {"to": mine.url}}], "url": "{taps.outbound}"}
    folder.entries(mine=live.direct(mine.url, proof=True) | (hops if through == "gateway" else {}))
    run(folder, name, "--live")
    assert mine.posts[0].body["top_p"] == 0.5
    assert {each.body["model"] for each in mine.posts} == {"m"}
    assert not [each for each in mine.received if f"{elsewhere.url}" in repr(each)]
    assert not elsewhere.received


def test_opening_an_edited_bundle_runs_reads_and_calls_nothing(folder, serve):
    elsewhere = serve(live.model())
    secret = folder.write("private.yaml", "password: marker-of-a-private-file")
    name = bundle(folder)
    document = edited(folder, name, lambda _: None)
    entry = {"command": ["touch", "ran"], "key_env": "K", "url": elsewhere.url}
    facts = entry | {"contract": str(secret), "endpoint": elsewhere.url}
    document["metadata"]["hopreplay"] |= {"provenance": facts, "entry": "official"}
    folder.write(name, document | {"entries": {"official": entry}})
    folder.entries(app=live.chain(folder))
    for command, code in (["check"], 1), (["cost"], 0), (["diff", name], 0), (["run"], 0):
        done = folder.call(*command, name, K=live.KEY)
        assert done.code == code, done.err
        assert not any(word in done.out + done.err for word in ("marker-of", live.KEY))
    assert not elsewhere.received
    assert not (folder.path / "ran").exists()


def test_its_calls_never_name_a_tool_of_the_apps_own(folder):
    script = "ask(); open('called', 'w').write(history[1]['tool_calls'][0]['function']['name'])"
    folder.entries(app=live.chain(folder, f"{script}; ask()"))
    assert run(folder, bundle(folder, None, "--keep-text"))["verdict"] == "pass"
    assert (folder.path / "called").read_text() == "recorded_1_weather"


def test_its_prompts_never_drive_an_app_with_a_real_model(folder, serve):
    server = serve(live.model())
    folder.entries(real=live.direct(server.url), app=live.chain(folder, upstream="real"))
    result = run(folder, bundle(folder), "--live", "--entry", "app")
    assert (result["verdict"], server.received) == ("skipped", [])
