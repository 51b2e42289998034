"""Recorded traffic, turned into a scenario and played."""

import json

import pytest
import yaml

from replay.config.project import load_project
from replay.config.scenarios import load_scenarios
from replay.runner.options import Options
from replay.runner.suite import run_suite
from replay.runner.to_scenario import write_scenario
from tests.support import live
from tests.support.core import read_traffic, session_of
from tests.support.folder import ROOT
from tests.support.traffic import REASONING, bodies, cassette, interaction

TRAFFIC = ROOT.parent / "shared/traffic"
REAL = sorted(TRAFFIC.glob("*/*.yaml"))
needs_traffic = pytest.mark.skipif(not REAL, reason="../shared/traffic is absent")
OUT = "scenarios/bug.yaml"


def converted(folder, traffic):
    done = folder.call("scenario", folder.write("traffic.json", json.dumps(traffic)), "-o", OUT)
    assert done.code == 0, done.err
    [scenario] = load_scenarios(folder.path / OUT)
    return scenario


def from_real(folder, name):
    assert folder.call("scenario", TRAFFIC / name, "-o", OUT).code == 0
    return load_scenarios(folder.path / OUT)[0]


def on_chain(folder, scenario, *changes):
    entry = {
        "command": ["{python}", "-S", str(ROOT / "tests/support/mutable_chain.py"), *changes],
        "env": {
            "BASE_URL": "{taps.outbound}",
            "UPSTREAM": "{taps.outbound}",
            "GATEWAY_PORT": "0",
            "WIRE_NAME": "reasoning_content",
        },
        "hops": [{"name": "database", "probe": True}, {"name": "outbound", "tap": {}}],
    }
    project = load_project(folder.entries(chain=entry | {"contract": "deepseek", "model": "m"}))
    [outcome] = run_suite(project, [scenario], project.select([]), Options())
    return outcome.result


@needs_traffic
@pytest.mark.parametrize("family", ["chat", "gemini", "messages", "mixed", "responses"])
def test_every_real_tool_loop_passes_on_a_sound_chain_and_fails_on_a_lossy_one(folder, family):
    loops = 0
    for path in (each for each in REAL if each.parent.name == family):
        session = session_of(read_traffic(path))
        write_scenario(session, folder.path / OUT, force=True)
        [scenario] = load_scenarios(folder.path / OUT)
        if any(m.answers for each in session.paths for m in each.last.request.messages):
            loops += 1
            sound, lossy = on_chain(folder, scenario), on_chain(folder, scenario, "database:drop")
            assert (sound.verdict, sound.findings) == ("pass", ()), path
            blamed = lossy.verdict, lossy.findings[0].kind, lossy.findings[0].hop
            assert blamed == ("fail", "dropped", "database"), path
    print(family, loops)
    assert loops


def test_it_holds_what_was_issued_and_not_the_damaged_copy(folder):
    first, second = converted(folder, cassette(bodies(returned="I need"))).steps
    assert first.answer.reasoning == REASONING
    assert [(each.name, each.result) for each in second.results] == [("weather", "rain")]
    assert second.expect.preserves == ("reasoning", "tool_calls")
    assert second.answer.content == "Rain."


def test_it_takes_the_conversation_with_the_finding_and_else_the_longest(folder):
    sound = bodies(REASONING, call="call_00_SoundSoundSoundSound")
    history = [*sound[1][0]["messages"], {"role": "assistant", "content": "Rain."}]
    thanks = {"model": "m", "messages": [*history, {"role": "user", "content": "Thanks"}]}
    longer = [*sound, (thanks, sound[1][1])]
    other = "call_00_OtherOtherOtherOther"
    assert other in converted(folder, cassette([*longer, *bodies("", other)])).steps[0].user
    (folder.path / OUT).unlink()
    steps = converted(folder, cassette([*longer, *bodies(REASONING, other)])).steps
    assert steps[-1].user == "Thanks"


def test_a_turn_that_the_app_trimmed_is_still_there(folder):
    pairs = bodies(REASONING)
    kept = [{"role": "assistant", "content": "Rain."}, {"role": "user", "content": "Thanks"}]
    asked = pairs[0][0]["messages"]
    pairs.append(({"model": "m", "messages": [*asked, *kept]}, pairs[1][1]))
    assert [str(step.place) for step in converted(folder, cassette(pairs)).steps] == [
        "1.1",
        "1.2",
        "2.1",
    ]


def test_it_keeps_prompt_tools_and_settings_and_no_credential(folder):
    key, in_body = "sk-header-0123456789", "sk-body-9876543210"
    tool = {"name": "weather", "description": "Sky", "parameters": {"type": "object"}}
    more = {"tools": [{"type": "function", "function": tool}], "api_key": in_body, "user": "ann"}
    pairs = bodies()
    for sent, _ in pairs:
        sent |= more | {"thinking": {"type": "enabled", "url": "x"}}
        sent["messages"] = [{"role": "system", "content": f"{key} {in_body}"}, *sent["messages"]]
    scenario = converted(folder, cassette(pairs, headers={"Authorization": [f"Bearer {key}"]}))
    assert scenario.system == f"{'*' * len(key)} {'*' * len(in_body)}"
    assert [(each.name, each.description) for each in scenario.tools] == [("weather", "Sky")]
    assert scenario.params == {"thinking": {"type": "enabled"}}
    text = (folder.path / OUT).read_text()
    assert "sk-" not in text
    assert "conversation text" in text.splitlines()[0]


@pytest.mark.parametrize(("contract", "sent"), [("deepseek", True), ("gemini", False)])
def test_its_parameters_go_out_in_their_own_dialect_only(folder, serve, contract, sent):
    converted(folder, cassette([(asked | {"top_p": 0.5}, said) for asked, said in bodies()]))
    server = serve(live.posts_only(live.refusal(400)))
    folder.entries(real=live.direct(server.url, contract=contract))
    folder.call("run", "--live")
    assert ("top_p" in server.posts[0].body) is sent


def test_it_replaces_a_file_only_when_asked(folder):
    traffic, mine = folder.write("traffic.yaml", cassette()), folder.write(OUT, "mine")
    refused = folder.call("scenario", traffic, "-o", OUT)
    assert (refused.code, mine.read_text()) == (2, "mine")
    assert "--force" in refused.err
    assert folder.call("scenario", traffic, "-o", OUT, "--force").code == 0
    assert load_scenarios(mine)


def test_a_file_without_a_request_writes_nothing(folder):
    assert folder.call("scenario", folder.write("a.json", "{}"), "-o", OUT).code == 4
    assert not (folder.path / OUT).exists()


def test_a_lone_request_without_reasoning_gives_a_scenario_that_has_some(folder):
    body = bodies(returned=" ")[1][0]
    scenario = converted(folder, {"interactions": [interaction(body, "", status=0)]})
    assert on_chain(folder, scenario, "database:drop").verdict == "fail"


@pytest.mark.parametrize("text", ["no", "1.10", "1e5", "", "a\x00\x85b\r\n ", "<<", "😀: #"])
def test_any_text_reads_back_as_it_was(folder, text):
    pairs = bodies()
    call = pairs[0][1]["choices"][0]["message"]["tool_calls"][0]
    call["function"]["arguments"] = json.dumps({text: text, "n": 1e-7})
    pairs[1][0]["messages"][-1]["content"] = text
    first, second = converted(folder, cassette(pairs)).steps
    assert json.loads(first.answer.calls[0].arguments) == {text: text, "n": 1e-7}
    assert second.results[0].result == text


@needs_traffic
def test_history_on_the_server_is_followed(folder):
    steps = from_real(folder, "responses/previous-response-id-retries.yaml").steps
    assert [str(step.place) for step in steps] == ["1.1", "2.1", "2.2", "2.3"]
    assert steps[-1].results[0].result == "Sunny, 72F"


@needs_traffic
def test_frozen_signed_turns_go_to_their_issuer_unchanged_and_to_nobody_else(folder, serve):
    native = from_real(folder, "messages/claude.yaml").steps[0].answer.native
    document = yaml.safe_load((folder.path / OUT).read_text("utf-8"))
    folder.write(OUT, document | {"history": "frozen"})
    answer = {"content": [{"type": "text", "text": "Hm."}], "stop_reason": "end_turn"}
    own, other = (serve(live.posts_only(lambda _: (200, answer))) for _ in range(2))
    folder.entries(
        own=live.direct(own.url, contract="anthropic", model=native.model),
        other=live.direct(other.url, contract="gemini"),
    )
    _, refused = folder.call("run", "--live", "--json").results
    assert own.posts[1].body["messages"][1]["content"] == native.reply["content"]
    assert (refused["verdict"], other.posts) == ("skipped", [])
    assert f"only {native.model} accepts" in refused["reason"]
