import json
import os
from urllib.parse import unquote

import pytest

from replay.net.environment import free_port
from tests.support import desk
from tests.support.folder import ROOT
from tests.support.live import model
from tests.support.processes import alive, eventually

APP = "http://127.0.0.1:{ports.app}"
TURN = {"url": f"{APP}/chat", "json": {"id": "{conversation}", "text": "{user}"}}


def play(folder, entry, **env):
    folder.entries(app=entry)
    return folder.call("run", "--json", **env).results


def received(folder):
    return [json.loads(line) for line in (folder.path / "received.jsonl").read_text().splitlines()]


def gateway(**more):
    services = {"proxy": desk.program("gateway", "{port}")}
    return desk.entry(url="http://127.0.0.1:{ports.proxy}/v1", services=services, **more)


def app(http, **more):
    return desk.entry(http=http, services={"app": desk.program("app", "{port}")}, **more)


def function(folder, source, name="agent:main", env=None, **more):
    folder.write("agent.py", f"import asyncio, os, time\nfrom desk import run\n{source}")
    path = os.pathsep.join([str(ROOT / "tests/support"), str(ROOT)])
    return desk.entry(callable=name, env={"PYTHONPATH": path} | (env or {}), **more)


@pytest.fixture
def two_turns(folder):
    folder.scenarios("second-turn")
    folder.edit("scenarios/second-turn.yaml", "stream: both", "stream: false")
    return folder


def test_a_sound_gateway_passes_and_gets_its_key(folder):
    folder.scenarios("tool-loop")
    results = play(folder, gateway(key_env="PASS"), PASS="sk-the-gateways-own")
    assert [each["verdict"] for each in results] == ["pass", "pass"]
    assert {each["authorization"] for each in received(folder)} == {"Bearer sk-the-gateways-own"}


def test_a_gateway_that_strips_reasoning_is_blamed(loop):
    [finding] = play(loop, gateway(env={"STRIP": "1"}))[0]["findings"]
    blamed = [finding[key] for key in ("kind", "after", "hop", "fix")]
    assert blamed == ["dropped", "hopreplay", "outbound", "gateway"]


def test_a_gateway_that_is_down_is_an_error(loop):
    [result] = play(loop, desk.entry(url="http://127.0.0.1:{ports.nobody}"))
    assert (result["verdict"], result["findings"]) == ("error", [])


def test_a_gateway_that_answers_by_itself_is_inconclusive(loop, serve):
    [result] = play(loop, desk.entry(url=serve(model()).url))
    assert (result["verdict"], result["findings"]) == ("inconclusive", [])
    assert "the tap outbound saw no model request" in result["reason"]


def test_hopreplay_does_not_use_the_apps_name_for_this_machine(loop):
    entry = gateway(reach_at="127.0.0.3", listen_on="127.0.0.2")
    entry["hops"][0] = {"name": "outbound", "tap": {"listen": (port := free_port())}}
    entry["env"] = {"BASE": f"http://127.0.0.2:{port}"}
    assert play(loop, entry)[0]["verdict"] == "pass"


@pytest.mark.parametrize(
    ("http", "ids"),
    [
        ({"start": {"url": f"{APP}/new", "conversation": "data.id"}, "turn": TURN}, [None, 71, 71]),
        ({"turn": TURN | {"conversation": "data.id"}}, [None, 71]),
    ],
)
def test_the_apps_conversation_id_is_carried_in_its_own_type(two_turns, http, ids):
    assert play(two_turns, app(http))[0]["verdict"] == "pass"
    assert [each["body"].get("id") for each in received(two_turns)] == ids


def test_each_scenario_has_a_conversation_id_of_ours_on_one_start_of_the_app(folder):
    folder.scenarios("second-turn")
    assert [each["verdict"] for each in play(folder, app({"turn": TURN}))] == ["pass", "pass"]
    first, second, third, fourth = (each["body"]["id"] for each in received(folder))
    assert first == second != third == fourth
    assert len({each["pid"] for each in received(folder)}) == 1


@pytest.mark.parametrize(
    ("cookies", "body", "verdict"), [("1", {}, "pass"), ("", {"id": 1}, "pass"), ("", {}, "error")]
)
def test_a_second_turn_counts_only_in_the_same_session(two_turns, cookies, body, verdict):
    entry = app({"turn": TURN | {"json": body | {"text": "{user}"}}}, env={"COOKIES": cookies})
    [result] = play(two_turns, entry | {"wait": 0.2})
    assert result["verdict"] == verdict
    assert ("put {conversation}" in str(result["reason"])) == (verdict == "error")


def test_a_users_text_stays_text_in_url_header_and_body(loop):
    text = 'a/b?c=d&e#f "g" {tmp} {key} 100%41\r\nx-evil: 台北'
    loop.edit("scenarios/loop.yaml", "What is the weather in Taipei?", json.dumps(text))
    turn = {
        "url": APP + "/{user}?q={user}",
        "headers": {"x-text": "{user}", "x-key": "{key}"},
        "json": {"text": "{user}", "nested": ["<{user}>"], "stream": "{stream}"},
    }
    assert play(loop, app({"turn": turn}, key_env="PASS"), PASS="a|b%c")[0]["verdict"] == "pass"
    [seen] = received(loop)
    assert [unquote(part) for part in seen["path"][1:].split("?q=")] == [text, text]
    assert (unquote(seen["headers"]["x-text"]), seen["headers"]["x-key"]) == (text, "a|b%c")
    assert seen["body"] == {"text": text, "nested": [f"<{text}>"], "stream": False}


@pytest.mark.parametrize(
    ("http", "more", "words"),
    [
        ({"turn": TURN | {"conversation": "absent"}}, {}, "answer has no `absent`"),
        ({"turn": TURN | {"method": "GET"}}, {}, "the app answered 404"),
        ({"turn": TURN}, {"env": {"AFTER": "time.sleep(60)"}, "timeout": 1}, "within 1 s"),
    ],
)
def test_an_app_that_misbehaves_is_an_error(loop, http, more, words):
    [result] = play(loop, app(http, **more))
    assert result["verdict"] == "error"
    assert words in result["reason"]


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("main = run", "agent:main"),
        ("async def main(job): await asyncio.sleep(0); run(job)", "agent.py:main"),
        ("def main(job): yield run(job)", "agent:main"),
        ("async def main(job): yield run(job)", "agent:main"),
    ],
)
def test_a_callable_is_run_to_its_end(loop, source, name):
    assert play(loop, function(loop, source, name))[0]["verdict"] == "pass"


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("def main(job): run(job); 1 / 0", "ZeroDivisionError: division by zero (agent.py:3)"),
        ("async def main(job): run(job); raise asyncio.CancelledError", "CancelledError"),
        ("def main(job): run(job); os._exit(0)", "exited with"),
        ("", "can't load agent:main: AttributeError"),
        ("main = 1", "main is not a function"),
        ("import absent", "No module named 'absent' (agent.py:3)"),
    ],
)
def test_a_callable_that_fails_is_one_plain_error(loop, source, words):
    [result] = play(loop, function(loop, source))
    assert result["verdict"] == "error"
    assert words in result["reason"]
    assert "Traceback" not in result["reason"]


def test_a_callable_that_hangs_does_not_hold_up_the_next_scenario(folder):
    folder.scenarios("tool-loop")
    source = "def main(job): run(job); time.sleep(0 if job['stream'] else 60)"
    hung, after = play(folder, function(folder, source, timeout=2))
    assert (hung["verdict"], after["verdict"]) == ("error", "pass")
    assert "did not return within 2 s" in hung["reason"]


HANG, CRASH, NOTHING = "time.sleep(120)", "os._exit(1)", "pass"


@pytest.mark.parametrize(
    ("form", "instead", "verdict", "words"),
    [
        ("gateway", HANG, "error", "behind the tap hopreplay answered nothing"),
        ("gateway", CRASH, "error", "behind the tap hopreplay answered 502"),
        ("gateway", NOTHING, "error", "not a whole chat reply"),
        ("http", HANG, "error", "no whole answer within 1 s"),
        ("http", CRASH, "error", "app exited with status 1"),
        ("http", NOTHING, "inconclusive", "no model request reached a tap"),
        ("callable", HANG, "error", "did not return within 1 s"),
        ("callable", CRASH, "error", "exited with"),
        ("callable", NOTHING, "inconclusive", "no model request reached a tap"),
    ],
)
def test_a_chain_that_does_not_play_is_no_pass_and_leaves_no_process(
    loop, form, instead, verdict, words
):
    more = {"env": {"INSTEAD": instead}, "timeout": 1 if instead == HANG else 30}
    entries = {
        "gateway": gateway(**more),
        "http": app({"turn": TURN}, wait=0.2, **more),
        "callable": function(loop, "main = run", **more),
    }
    [result] = play(loop, entries[form])
    assert (result["verdict"], result["findings"]) == (verdict, []), result["reason"]
    assert words in result["reason"]
    pids = (loop.path / "pids").read_text().split()
    assert eventually(lambda: not any(map(alive, pids)))
