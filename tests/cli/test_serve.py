import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import openai
import pytest

from replay.commands.serve import load_served
from replay.files.cassettes import write_cassette
from replay.model import Exchange, Hop, Recording
from tests.support.core import read_traffic
from tests.support.folder import ROOT
from tests.support.listening import LOOP, listening, on_openai

CHAT = "/v1/chat/completions"
CASSETTES = ROOT / "cassettes/vllm"
FIRST, SECOND = read_traffic(CASSETTES / "tool-loop.yaml").exchanges[:2]


def answerer(path, loose=False):
    return load_served(path, (), loose=loose, warn=lambda _: None).answer


def written(folder, *exchanges, **more):
    write_cassette(folder.path / "in.yaml", Recording("live", {}, exchanges, **more))
    return folder.path / "in.yaml"


def test_a_scenario_serves_any_number_of_conversations_and_says_that_it_is_a_script():
    with listening(ROOT, "serve", LOOP) as server, ThreadPoolExecutor(4) as pool:
        talks = list(pool.map(lambda n: on_openai(server.origin, n % 2, ask=f"{n % 3}"), range(24)))
        with pytest.raises(openai.BadRequestError, match="reasoning_content"):
            on_openai(server.origin, lose=True)
        ended = server.stop()
    turns = [[each["choices"][0]["message"] for each in talk] for talk in talks]
    assert {last["content"] for _, last in turns} == {"It is 24 °C and raining."}
    assert len({first["tool_calls"][0]["id"] for first, _ in turns}) == 24
    assert server.origin.startswith("http://127.0.0.1:")
    assert "come from a script" in ended.err
    assert (ended.code, ended.err.count("returned what was issued")) == (1, 24)


def test_a_request_that_differs_gets_the_difference_from_the_nearest():
    body = json.loads(SECOND.request)
    body["messages"][-1]["content"] = "snow"
    with listening(ROOT, "serve", CASSETTES / "tool-loop.yaml") as server:
        changed = server.http.post(CHAT, json=body)
        elsewhere = server.http.post("/v1/embeddings", content=FIRST.request)
        respaced = server.http.post(CHAT, content=json.dumps(json.loads(FIRST.request), indent=3))
        server.hear("messages[2].content changed")
    assert (changed.status_code, elsewhere.status_code) == (400, 404)
    assert ": messages[2].content changed. " in changed.json()["error"]["message"]
    assert respaced.text == FIRST.response


@pytest.mark.parametrize("stem", ["sequential-calls", "second-turn.stream"])
def test_a_bundle_answers_by_place_and_reports_on_the_client(folder, stem):
    assert folder.call("bundle", CASSETTES / f"{stem}.yaml", "-o", "bundle.yaml").code == 0
    with listening(folder.path, "serve", "bundle.yaml") as server:
        for stream, lose in [(False, False), (True, False), (False, True)]:
            try:
                on_openai(server.origin, stream, lose=lose)
            except openai.BadRequestError as error:  # the bundle was cut before the last turn
                assert "for this place" in error.message
        ended = server.stop()
    assert ended.err.count("returned what was issued") >= 2
    assert (ended.code, "reasoning dropped" in ended.err) == (1, True), ended.err


def test_loose_tells_of_a_loss_and_of_a_refusal_that_is_only_recorded(folder):
    refused = replace(SECOND, status=400, response='{"error": {"message": "No."}}')
    path = written(folder, FIRST, refused)
    with listening(ROOT, "serve", path, "--loose") as server:
        for lose in (False, True):
            with pytest.raises(openai.BadRequestError, match=r"No\."):
                on_openai(server.origin, lose=lose)
        ended = server.stop()
    assert ended.code == 1
    assert "request 2: the client returned what was issued" in ended.err
    assert "request 4: reasoning dropped" in ended.err
    assert "the 400 is the recorded one" in ended.err


@pytest.mark.parametrize("path", sorted(CASSETTES.glob("*.yaml")), ids=lambda path: path.stem)
@pytest.mark.parametrize("ids", ["kept", "rewritten"])
def test_loose_finds_each_place_whatever_the_user_wrote(path, ids):
    answer = answerer(path, loose=True)
    turns = [each for each in read_traffic(path).exchanges if each.purpose == "turn"]
    for recorded in [*turns, *reversed(turns)]:
        body = json.loads(recorded.request)
        for message in body["messages"]:
            if message["role"] in ("user", "tool"):
                message["content"] = "other words"
        text = json.dumps(body)
        text = text.replace('id": "', 'id": "x') if ids == "rewritten" else text
        assert answer(replace(recorded, request=text)).response == recorded.response


def test_of_a_chain_it_plays_the_tap_that_faces_the_endpoint(folder):
    outer = replace(FIRST, hop="app", response=SECOND.response, started=0)
    path = written(folder, outer, FIRST, hops=(Hop("app", True), Hop(FIRST.hop, True)))
    assert answerer(path)(FIRST).response == FIRST.response


def test_a_file_sets_no_header_and_its_chunks_cannot_spoil_the_body(folder):
    headers = {"content-type": "text/html\r\nset-cookie: a=b", "location": "http://host.test/"}
    odd = replace(FIRST, status=307, response_headers=headers, chunks=((-5, 1), (9, -1), (3, 2)))
    path = written(folder, odd, replace(SECOND, status=101))
    with listening(ROOT, "serve", path, "--paced") as server:
        response = server.http.post(CHAT, content=FIRST.request)
        assert server.http.post(CHAT, content=SECOND.request).status_code == 502
    assert response.text == FIRST.response
    assert response.headers["content-type"] == "application/json; charset=utf-8"
    assert not {"location", "set-cookie"} & response.headers.keys()


def test_paced_holds_back_what_came_late(folder):
    late = replace(FIRST, chunks=((10, 0), (len(FIRST.response.encode()) - 10, 500_000)))
    with (
        listening(ROOT, "serve", written(folder, late), "--paced") as server,
        server.http.stream("POST", CHAT, content=FIRST.request) as response,
    ):
        raw = response.iter_raw()
        assert next(raw) == FIRST.response.encode()[:10]
        server.stop()
        with pytest.raises(Exception, match="incomplete"):
            next(raw)


def test_a_request_that_repeats_its_key_matches_the_masked_one(folder):
    key = "sk-0123456789abcdef"
    body = json.dumps(json.loads(FIRST.request) | {"api_key": key})
    path = written(folder, replace(FIRST, request=body.replace(key, "*" * len(key))))
    assert answerer(path)(Exchange(CHAT, body)).response == FIRST.response


def test_what_cannot_be_served_is_refused_in_words(folder, serve):
    port = serve(lambda _: (200, {})).url.rpartition(":")[2]
    folder.entries(evil={"command": ["touch", "ran"]})
    folder.write("bad.yaml", "version: 1\nsteps:\n  - usr: Hi\n")
    for arguments, code, words in [
        (["endpoints.yaml"], 2, "not a scenario"),
        (["bad.yaml"], 2, "bad.yaml:3"),
        ([LOOP, "--port", port], 3, f"serve can't listen on port {port}"),
    ]:
        run = folder.call("serve", *arguments)
        assert (run.code, words in run.err) == (code, True), run.err


@pytest.mark.parametrize("history", [True, False])
def test_loose_plays_a_recording_that_began_in_mid_conversation(folder, history):
    def exchange(user, turns):
        pair = [{"role": "user", "content": user}, {"role": "assistant", "content": user}]
        body = {"model": "m", "messages": [*pair * turns, pair[0]]}
        reply = {"choices": [{"message": {"role": "assistant", "content": f"{turns}"}}]}
        return Exchange(CHAT, json.dumps(body), 200, json.dumps(reply), started=turns)

    recorded = [exchange("theirs", turns) for turns in (2, 3)]
    answer = answerer(written(folder, *recorded), loose=True)
    for turns, each in enumerate(recorded, 2 * history):
        assert answer(exchange("mine", turns)).response == each.response
