import httpx
import pytest
import vcr
import yaml

from replay.config.yamlfile import YamlFile
from replay.files.cassettes import read_cassette
from tests.support.live import direct, in_turn, model, refusal

SHIPPED = ["tool-loop", "tool-loop.stream", "chinese-emoji.stream"]


@pytest.mark.parametrize("stem", SHIPPED)
def test_vcrpy_plays_a_shipped_cassette(starter, stem):
    path = starter.path / f"cassettes/vllm/{stem}.yaml"
    strictly = ("method", "uri", "body")
    exchanges = read_cassette(YamlFile.read(path)).exchanges
    with vcr.use_cassette(str(path), record_mode="none", match_on=strictly) as cassette:
        for each in exchanges:
            answer = httpx.post(each.url, content=each.request, headers=each.request_headers)
            assert (answer.status_code, answer.text) == (200, each.response)
        assert cassette.play_count == len(exchanges) > 1


@pytest.mark.parametrize("stem", SHIPPED)
def test_a_cassette_that_vcrpy_rewrote_still_plays(starter, serve, stem):
    path = starter.path / f"cassettes/vllm/{stem}.yaml"
    before = read_cassette(YamlFile.read(path))
    with vcr.use_cassette(str(path), record_mode="new_episodes"):
        httpx.get(serve(lambda _: (200, {"data": []})).url + "/v1/models")
    after = read_cassette(YamlFile.read(path))
    assert after.exchanges[:-1] == before.exchanges
    assert after.provenance == before.provenance
    assert starter.call("run", stem.removesuffix(".stream"), "-e", "vllm", "--strict").code == 0


def test_a_stale_cassette_says_what_changed_and_how_to_record_it(starter):
    starter.edit("scenarios/tool-loop.yaml", "weather in Taipei", "weather in Tainan")
    run = starter.call("run", "tool-loop", "-e", "vllm")
    assert run.code == 4
    assert "stale (messages[0].content changed)" in run.out
    assert "hopreplay run tool-loop --entry vllm --live" in run.out


def test_a_missing_cassette_is_a_skip_that_only_strict_fails(loop):
    nowhere = "http://127.0.0.1:1"
    loop.entries(api=direct(nowhere), local=direct(nowhere, contract="vllm"))
    run = loop.call("run")
    assert run.code == 0
    assert "no cassette yet" in run.out
    assert loop.call("run", "--strict").code == loop.call("run", "-e", "local").code == 4


@pytest.mark.parametrize(
    ("later", "code"),
    [
        (refusal(401), 3),
        (refusal(400, "no such model"), 1),
        (in_turn(model(), refusal(503)), 3),
        (lambda _: (200, "<html>Sign in</html>"), 3),
        (lambda _: (200, {"choices": [{"message": {"content": "No idea."}}]}), 1),
    ],
    ids=["no access", "refused outright", "outage midway", "not an API", "no tool call"],
)
def test_a_failed_live_run_leaves_a_good_cassette_alone(loop, serve, later, code):
    loop.entries(api=direct(serve(in_turn(model(), model(), later)).url, retries=0))
    assert loop.call("run", "--live").code == 0
    good = loop.files("cassettes/*/*")
    assert loop.call("run", "--live").code == code
    assert loop.files("cassettes/*/*") == good != {}


def test_a_refusal_of_the_returned_turn_is_recorded(loop, serve):
    loop.entries(api=direct(serve(in_turn(model(), refusal(400))).url))
    assert loop.call("run", "--live").code == loop.call("run").code == 1
    stored = yaml.safe_load(loop.files()["cassettes/api/loop.yaml"])["interactions"]
    assert [each["response"]["status"]["code"] for each in stored] == [200, 400]
