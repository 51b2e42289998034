import pytest

from tests.support.live import KEY, chain, direct, model


@pytest.mark.parametrize(
    ("script", "more", "verdict", "words"),
    [
        ("", {}, "inconclusive", "no model request"),
        ("ask()", {}, "inconclusive", "request 1.2"),
        ("ask(); ask()", {"probes": ["memory"]}, "inconclusive", "memory showed nothing"),
        ("ask(); probe('memory', []); ask()", {"probes": ["memory"]}, "inconclusive", "memory"),
        ("ask(); ask(); time.sleep(120)", {"timeout": 1}, "error", "still running"),
        ("ask(); ask(); 1 / 0", {}, "error", "ZeroDivisionError"),
        ("ask(); ask(); os.kill(os.getpid(), 9)", {}, "error", "status -9"),
        ("", {"command": ["./absent"]}, "error", "can't start ./absent"),
        (
            "ask(); ask(); print('{', file=open(os.environ['HOPREPLAY_PROBE'], 'a'))",
            {},
            "error",
            "probe line 1",
        ),
    ],
)
def test_a_chain_that_proves_nothing_never_passes(loop, script, more, verdict, words):
    loop.entries(app=chain(loop, script, **more))
    run = loop.call("run", "--json")
    assert (run.code, run.results[0]["verdict"]) == ({"error": 3}.get(verdict, 4), verdict)
    assert words in run.results[0]["reason"]


def test_a_tap_that_the_app_goes_around_is_inconclusive(loop):
    unused = {"name": "front", "tap": {"to": "{taps.outbound}"}}
    loop.entries(app=chain(loop, hops=[unused, {"name": "outbound", "tap": {}}]))
    run = loop.call("run")
    assert run.code == 4
    assert "the tap front saw no model request" in run.out


def test_a_crash_after_a_refusal_is_the_finding(loop):
    loop.entries(app=chain(loop, "ask(); del history[1]['reasoning_content']; ask()"))
    run = loop.call("run", "--json")
    assert (run.code, [each["kind"] for each in run.results[0]["findings"]]) == (1, ["dropped"])


def test_a_chain_reaches_its_upstream_only_live_and_with_the_upstreams_key(loop, serve):
    server = serve(model())
    loop.entries(api=direct(server.url, key_env="PASS"), app=chain(loop, upstream="api"))
    assert loop.call("run", "-e", "app", PASS=KEY).code == 0
    assert server.received == []
    run = loop.call("run", "-e", "app", "--live", "--json", PASS=KEY)
    assert (run.code, run.results[0]["source"]) == (0, "live")
    assert {each.headers["authorization"] for each in server.received} == {f"Bearer {KEY}"}
    assert [each.path for each in server.received][-2:] == ["/v1/chat/completions"] * 2
