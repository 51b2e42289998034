"""`hopreplay guard` as a process."""

import json
import signal
import socket
import stat
import time
from urllib.parse import urlsplit

import pytest

from tests.guard.turns import (
    CHAT,
    EVENTS,
    KEY,
    MISSED,
    RESTORED,
    STREAM,
    UNTOUCHED,
    answer,
    lingering,
    numbered,
    post,
    read,
    stream_of,
)
from tests.support.listening import listening
from tests.support.wires import FIRST, SECOND, R

AUTHORIZED = {"authorization": f"Bearer {KEY}"}


def test_it_restores_counts_and_tells_of_each_loss_once(tmp_path, serve):
    model = serve(lambda _: answer())
    to = f"{model.url}/v1?key={KEY}"
    with listening(tmp_path, "guard", "--to", to, "--caller-header", "X-User") as guard:
        turns = [FIRST.bare, FIRST.bare, FIRST.but(reasoning=""), SECOND.bare, SECOND.bare]
        found = [post(guard.http, ""), *(post(guard.http, "", turn) for turn in turns)]
        found.append(post(guard.http, "", FIRST.bare, headers=AUTHORIZED | {"x-user": "bob"}))
        health, metrics = guard.http.get("/health").json(), guard.http.get("/metrics").text
        run = guard.stop()
    assert found == [UNTOUCHED, *[RESTORED] * 3, *[MISSED] * 3]
    assert (run.code, health, len(model.received)) == (0, {"status": "ok"}, 7)
    assert guard.origin.startswith("http://127.0.0.1:")
    assert {line for line in metrics.splitlines() if "_total" in line and "#" not in line} == {
        "hopreplay_guard_requests_total 7.0",
        'hopreplay_guard_restored_turns_total{kind="dropped"} 2.0',
        'hopreplay_guard_restored_turns_total{kind="emptied"} 1.0',
        'hopreplay_guard_missed_turns_total{reason="unknown"} 3.0',
        "hopreplay_guard_failures_total 0.0",
    }
    dropped, emptied, missed = run.err.splitlines()
    assert "dropped reasoning_content" in dropped and "Fix the client" in dropped
    assert "emptied reasoning_content" in emptied and "missed" in missed
    assert not any(private in run.out + run.err + metrics for private in (KEY, R, "Oban", "bob"))
    assert stat.S_IMODE((tmp_path / ".hopreplay/guard.db").stat().st_mode) == 0o600


def refuses_connections(origin):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", urlsplit(origin).port)) != 0


@pytest.mark.slow
def test_sigterm_lets_an_open_stream_finish(tmp_path, serve):
    def slowly():
        yield STREAM[:100]
        guard.process.send_signal(signal.SIGTERM)
        while not refuses_connections(guard.origin):
            time.sleep(0.02)
        time.sleep(0.3)
        yield STREAM[100:]

    model = serve(lambda _: (200, slowly(), EVENTS))
    with listening(tmp_path, "guard", "--to", model.url, "--observe") as guard:
        assert guard.banner.startswith("Observing")
        assert guard.http.post(CHAT.path, json=CHAT.body(CHAT.loop())).content == STREAM
        assert (guard.process.wait(20), guard.process.stderr.read()) == (0, "")


def test_after_kill_9_every_answered_turn_is_restored(tmp_path, serve, guarding, http):
    turns, store = [numbered(n) for n in range(21)], tmp_path / "turns.db"
    held, over = lingering([last := stream_of(CHAT, turns[-1])[1]])
    streams = [*(stream_of(CHAT, turn)[1] for turn in turns[10:20]), held]
    answers = iter([*map(answer, turns[:10]), *((200, each, EVENTS) for each in streams)])
    model = serve(lambda _: next(answers, (500, "")))
    with listening(tmp_path, "guard", "--to", model.url, "--store", store) as guard:
        for _ in range(20):
            post(guard.http, "")
        body = CHAT.body(CHAT.loop())
        with guard.http.stream("POST", CHAT.path, json=body, headers=AUTHORIZED) as response:
            _open = read(response, len(last))
            assert guard.stop(signal.SIGKILL).code == -signal.SIGKILL
    over.set()
    header = post(http, guarding(model.url, store), *(turn.bare for turn in turns))
    assert header == "restored=21, missed=0"
    assert model.received[-1].body["messages"] == CHAT.loop(*turns)


@pytest.mark.slow
def test_a_running_guard_shares_its_file_and_follows_its_contract(tmp_path, serve, guarding, http):
    answers = map(answer, [FIRST, SECOND])
    model, store = serve(lambda _: next(answers, (500, ""))), tmp_path / "turns.db"
    here = guarding(model.url, store)
    guarding(model.url, store)  # opening it again must not drop the first one's locks
    names = "emits: [reasoning_content], reads: [reasoning]"
    (tmp_path / "ours.yaml").write_text(f"{{name: ours, date: '', source: '', {names}}}")
    flags = "--to", model.url, "--store", store, "--contract", "ours.yaml"
    with listening(tmp_path, "guard", *flags) as guard:
        post(http, here)
        assert post(guard.http, "", FIRST.bare) == RESTORED
        assert model.received[-1].body["messages"][1]["reasoning"] == R
        assert post(http, here, FIRST.bare, SECOND.bare) == "restored=2, missed=0"
        guard.stop()
    assert store.with_name("turns.db-wal").exists()


@pytest.mark.parametrize(
    "flags, code, words",
    [
        ("--to localhost", 2, "--to takes a URL"),
        ("--listen high", 2, "give a port"),
        ("--contract deepsek", 2, "deepseek"),
        ("--store notes.txt", 2, "not a guard's store"),
        ("--store .", 3, "can't open"),
        ("--store notes.txt/turns.db", 3, "notes.txt"),
        ("--store postgres://me:hunter2@localhost", 2, "redis://"),
        ("--store redis://:hunter2@localhost:1", 2, "HOPREPLAY_GUARD_SECRET"),
    ],
)
def test_bad_flags_are_refused(folder, flags, code, words):
    folder.write("notes.txt", json.dumps(CHAT.loop()))
    run = folder.call("guard", "--to", "http://127.0.0.1:1", *flags.split())
    assert (run.code, words in run.err, "hunter2" in run.err) == (code, True, False), run.err
