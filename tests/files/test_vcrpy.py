import gzip
import json
from functools import partial

import openai
import pytest
import vcr
from vcr.errors import CannotOverwriteExistingCassetteException

import replay
from tests.support.live import KEY, model
from tests.support.pytests import run_pytest


def converse(url, keep=dict, front=(), key=KEY):
    client = openai.OpenAI(base_url=url, api_key=key, max_retries=0)
    ask = partial(client.chat.completions.create, model="m")
    history = [*front, {"role": "user", "content": "Weather?"}]
    message = ask(messages=history).choices[0].message
    history.append(keep(message.model_dump(exclude_none=True)))
    history.append({"role": "tool", "tool_call_id": message.tool_calls[0].id, "content": "wet"})
    return ask(messages=history).choices[0].message.content


def without(message):
    return {key: value for key, value in message.items() if key != "reasoning_content"}


@pytest.fixture
def replayed(serve, tmp_path):
    server, recorder = serve(model()), replay.harden(vcr.VCR())
    with recorder.use_cassette(tmp_path / "loop.yaml"):
        converse(server.url)

    def again(*arguments, **more):
        own = {"match_on": ["method"], "allow_playback_repeats": True}
        with recorder.use_cassette(tmp_path / "loop.yaml", **own):
            return converse(server.url, *arguments, **more)

    yield again
    assert len(server.posts) == 2


def test_a_cassette_from_before_needs_no_new_recording(serve, tmp_path):
    url, path, recorder = serve(model()).url, tmp_path / "loop.yaml", vcr.VCR()
    use_cassette = recorder.use_cassette  # bound early, as the module's own is
    for keep in (dict, without):  # plain vcrpy records the first, and lets the second by
        with use_cassette(path):
            converse(url, keep)
    replay.harden(recorder)
    with use_cassette(path):
        converse(url)
    refusals = (openai.APIError, CannotOverwriteExistingCassetteException)
    with use_cassette(path), pytest.raises(refusals) as raised:
        converse(url, without)
    assert "reasoning_content was dropped" in str(raised.value.__cause__ or raised.value)


@pytest.mark.parametrize(
    ("keep", "words"),
    [
        (without, "message[1].reasoning_content was dropped"),
        (lambda m: m | {"reasoning_content": None}, "reasoning_content was dropped"),
        (lambda m: m | {"reasoning_content": " "}, "reasoning_content was emptied"),
        (lambda m: m | {"reasoning_content": "Only the"}, "reasoning_content was altered"),
        (lambda m: without(m) | {"reasoning": m["reasoning_content"]}, "reasoning was added"),
    ],
)
def test_a_changed_field_is_refused_by_name_whatever_the_cassettes_options(replayed, keep, words):
    with pytest.raises((openai.APIError, CannotOverwriteExistingCassetteException)) as raised:
        replayed(keep)
    assert words in str(raised.value.__cause__ or raised.value)


def test_key_order_nulls_another_key_and_a_system_prompt_are_no_change(replayed):
    def reordered(message):
        return dict(reversed(message.items())) | {"reasoning": None}

    system = {"role": "system", "content": "Be brief."}
    assert replayed(reordered, [system], key="dummy").startswith("So:")


def test_no_key_is_written_even_where_it_is_echoed(serve, tmp_path):
    def echoing(received):
        status, body = model(f"The key is {KEY}.")(received)
        headers = {"set-cookie": "id=biscuit", "x-echo": KEY, "content-encoding": "gzip"}
        return status, gzip.compress(json.dumps(body).encode()), headers

    server, path = serve(echoing), tmp_path / "loop.yaml"
    recorder = replay.harden(vcr.VCR(filter_headers=["authorization", "user-agent"]))
    with recorder.use_cassette(path):
        assert KEY in converse(server.url)
    assert not [word for word in (KEY, "biscuit", "OpenAI/Python") if word in path.read_text()]
    with recorder.use_cassette(path):
        assert converse(server.url, key="dummy") == f"So: The  key is {'*' * len(KEY)}."


def test_a_key_spread_over_a_stream_is_masked(serve, tmp_path):
    client = openai.OpenAI(base_url=serve(model(KEY)).url, api_key=KEY)
    question = {"model": "m", "messages": [{"role": "user", "content": "?"}], "stream": True}
    for expected in (KEY, "*" * len(KEY)):
        with replay.harden(vcr.VCR()).use_cassette(tmp_path / "stream.yaml"):
            deltas = [each.choices[0].delta for each in client.chat.completions.create(**question)]
        assert "".join(getattr(each, "reasoning_content", "") for each in deltas) == expected
    assert KEY not in (tmp_path / "stream.yaml").read_text()


SUITE = """
import os, pytest
from tests.files.test_vcrpy import converse, without

@pytest.mark.vcr(match_on=["method", "path"])
@pytest.mark.default_cassette("loop.yaml")
@pytest.mark.parametrize("keep", [dict, dict, without], ids=["records", "replays", "drops"])
def test_loop(keep):
    converse(os.environ["URL"], keep)
"""
HOOK = "import replay\ndef pytest_recording_configure(vcr): replay.harden(vcr)"


def test_one_hook_makes_a_pytest_recording_suite_notice(folder, serve, pytestconfig):
    server = serve(model())
    folder.write("test_app.py", SUITE)
    folder.write("conftest.py", HOOK)
    path = str(pytestconfig.rootpath)
    run = run_pytest(folder, "--record-mode=once", "--tb=short", URL=server.url, PYTHONPATH=path)
    assert list(run.outcomes.values()) == ["pass", "pass", "failure"], run.out
    assert "message[1].reasoning_content was dropped" in run.out
    assert len(server.posts) == 2
    (cassette,) = folder.files("loop.yaml").values()
    assert KEY not in cassette.decode() + run.out
