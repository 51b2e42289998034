import json
from urllib.parse import quote

import pytest

from replay.config.yamlfile import YamlFile
from replay.dialects import DIALECTS, read_reply
from replay.files.cassettes import read_cassette
from tests.support.live import KEY, chain, direct, in_turn, model, refusal

TAIL = KEY[-12:]
"""The same in every spelling of the key."""


def leaks(folder, **env):
    """Everything shown or written by a live run that holds the key."""
    options = (["--live", "--text"], ["--live", "--json"])
    runs = [*(folder.call("run", *each, **env) for each in options), folder.call("accept")]
    seen = {name: content.decode() for name, content in folder.files().items()}
    seen |= {"screen": "".join(run.out + run.err for run in runs), "endpoints.yaml": ""}
    assert "*" * len(TAIL) in "".join(seen.values()), "the key never came near"
    return [name for name, text in seen.items() if TAIL in text]


@pytest.mark.parametrize(
    "answer",
    [
        refusal(401, f"bad key {KEY}"),
        in_turn(model(), refusal(400, f"bad key {KEY}")),
        refusal(401, f"bad key {quote(KEY, safe='')}"),
        lambda _: (401, json.dumps({"error": {"message": KEY}}).replace("/", "\\/")),
        lambda _: (500, f"<html>{KEY}</html>", {"x-echo": KEY}),
        model(f"The key is {KEY}."),
    ],
    ids=["401", "400", "percent-encoded", "escaped slash", "html", "reasoning"],
)
def test_an_echoed_key_reaches_no_file_and_no_screen(loop, serve, answer):
    loop.entries(api=direct(serve(answer).url, key_env="PASS", retries=0))
    assert leaks(loop, PASS=KEY) == []


def test_a_key_split_across_events_is_masked(loop, serve):
    loop.edit("scenarios/loop.yaml", "stream: false", "stream: true")
    loop.entries(api=direct(serve(model(f"It is {KEY}.")).url, key_env="PASS"))
    assert leaks(loop, PASS=KEY) == []
    recording = read_cassette(YamlFile.read(loop.path / "cassettes/api/loop.yaml"))
    for exchange in recording.exchanges:
        (value,) = read_reply(exchange, DIALECTS["chat"]).message.state
        assert value.text == f"It is {'*' * len(KEY)}."
    assert loop.call("run").code == 0


@pytest.mark.parametrize("form", ["http://me:{key}@{host}", "http://{host}/v1?api-key={key}"])
def test_a_key_in_a_url_works_and_is_masked(loop, serve, form):
    host = serve(model(f"It is {KEY}.")).url.removeprefix("http://")
    url = form.format(key=quote(KEY, safe=""), host=host)
    loop.entries(api=direct(url), app=chain(loop, upstream="api"))
    assert leaks(loop) == []
    assert loop.call("run", "--live").code == 0


@pytest.mark.parametrize(
    "script",
    [
        "ask(); probe('memory', [{**history[1], 'auth': os.environ['PASS']}]); ask()",
        "sys.exit('could not use ' + os.environ['PASS'])",
    ],
    ids=["probe", "crash"],
)
def test_a_key_that_the_chain_shows_is_masked(loop, serve, script):
    app = chain(loop, script, probes=["memory"], upstream="api")
    loop.entries(api=direct(serve(model()).url, key_env="PASS"), app=app)
    assert leaks(loop, PASS=KEY) == []
