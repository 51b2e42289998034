"""`replay.Guard` on a SQLite file."""

import json
import re
import shutil
import sqlite3
import stat
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from replay import Guard
from replay.errors import InfrastructureError, InputError
from replay.guard.store import SqliteStore
from tests.guard.turns import CHAT, KEY, issue, lose, numbered, restores, soon
from tests.support.folder import ROOT
from tests.support.wires import FIRST, SECOND, WIRES, R, ask, said

SHORT = said(R, ("call_0", "Oban"))


@pytest.fixture
def store(tmp_path):
    return tmp_path / "guard.db"


def execute(store, script):
    with closing(sqlite3.connect(store)) as database:
        database.executescript(script)


def test_its_files_are_private_and_show_nothing(store):
    with Guard(store) as guard:
        issue(guard)
        files = {each.name: each for each in store.parent.iterdir()}
        assert sorted(files) == ["guard.db", "guard.db-shm", "guard.db-wal"]
        assert {stat.S_IMODE(each.stat().st_mode) for each in files.values()} == {0o600}
        content = b"".join(each.read_bytes() for each in files.values())
    content += store.read_bytes()
    private = R, KEY, "Oban", FIRST.calls[0][0], CHAT.model, CHAT.host, "high tide"
    assert [text for text in private if text.encode() in content] == []
    with Guard(store) as guard:
        assert restores(guard)


def test_another_secret_finds_nothing(store, monkeypatch):
    monkeypatch.setenv("HOPREPLAY_GUARD_SECRET", "one\n")
    with (
        Guard(store) as first,
        Guard(store, secret="one") as same,
        Guard(store, secret="2") as other,
    ):
        issue(first)
        assert restores(same) and lose(other).misses == ("unknown",)


@pytest.mark.skipif(sys.platform != "linux", reason="it sets the state folder as Linux does")
def test_a_copy_of_the_stores_folder_is_of_no_use_to_another_user(tmp_path, monkeypatch):
    def opened_by(user):
        monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / user))
        return Guard(tmp_path / "project/guard.db")

    with opened_by("ann") as guard:
        issue(guard)
    with opened_by("bob") as bobs, opened_by("ann") as anns:
        assert (restores(bobs), restores(anns)) == (False, True)
    assert stat.S_IMODE((tmp_path / "ann/hopreplay/guard.secret").stat().st_mode) == 0o600
    with pytest.raises(InfrastructureError, match="set HOPREPLAY_GUARD_SECRET"):
        opened_by("project/guard.db")


@pytest.mark.parametrize(
    "content",
    [
        "CAST(substr(content, 1, 20) || x'00' || substr(content, 21) AS BLOB)",
        "substr(content, 1, 5)",
        "(SELECT content FROM turns WHERE rowid = 3)",
        "'text'",
        "NULL",
    ],
)
def test_an_entry_that_was_changed_or_moved_is_a_miss(store, content):
    with Guard(store) as guard:
        issue(guard), issue(guard, SECOND)
        execute(store, f"UPDATE turns SET content = {content} WHERE rowid <= 2")
        assert (lose(guard).restored, lose(guard).missed, restores(guard, SECOND)) == (0, 1, True)


def test_a_turn_expires_and_its_row_is_then_removed(store, monkeypatch):
    now = time.time()
    with Guard(store) as guard, closing(sqlite3.connect(store)) as database:
        issue(guard)
        monkeypatch.setattr(time, "time", lambda: now + 6.9 * 86400)
        assert restores(guard)
        monkeypatch.setattr(time, "time", lambda: now + 7.1 * 86400)
        assert lose(guard).misses == ("unknown",)
        issue(guard, SECOND)
        expired = database.execute("SELECT count(*) FROM turns WHERE expires < ?", [time.time()])
        assert expired.fetchall() == [(0,)]


@pytest.mark.parametrize("removed", [False, True])
@pytest.mark.parametrize("later, misses", [("Think again.", ("ambiguous",)), (R, ())])
def test_an_expired_turn_still_makes_an_equal_one_ambiguous(
    store, monkeypatch, removed, later, misses
):
    now = time.time()
    with Guard(store) as guard:
        issue(guard, SHORT)
        monkeypatch.setattr(time, "time", lambda: now + 8 * 86400)
        if removed:
            issue(guard, SECOND)
        issue(guard, said(later, *SHORT.calls))
        assert lose(guard, SHORT).misses == misses


def test_past_its_size_the_oldest_turns_go(store):
    turns = [numbered(n, size=300) for n in range(300)]
    with Guard(store, most_bytes=500_000) as guard:
        for turn in [SHORT, *turns, said("Think again.", *SHORT.calls)]:
            issue(guard, turn)
        assert lose(guard, SHORT).misses == ("ambiguous",)
        assert [restores(guard, turns[n]) for n in (0, 290, 299)] == [False, True, True]
    assert store.stat().st_size < 550_000


@pytest.mark.parametrize(
    "script, words",
    [
        (None, "not a guard's store"),
        ("CREATE TABLE turns (key)", "another program's"),
        (
            "PRAGMA application_id = 1752133735; PRAGMA user_version = 2; CREATE TABLE a (b)",
            "later",
        ),
    ],
)
def test_another_file_is_refused_and_left_as_it_is(store, script, words):
    execute(store, script) if script else store.write_text("Notes. " * 100)
    before = store.read_bytes(), store.stat().st_mode
    with pytest.raises(InputError, match=words):
        Guard(store)
    assert (store.read_bytes(), store.stat().st_mode, [*store.parent.iterdir()]) == (
        *before,
        [store],
    )


def test_with_a_damaged_file_requests_go_as_they_came(store):
    with Guard(store) as guard:
        issue(guard)
    content = store.read_bytes()
    store.write_bytes(content[:4096].ljust(len(content), b"\xff"))
    with Guard(store) as guard:
        assert "an answer was not kept (SQLITE_CORRUPT)" in issue(guard).failures
        assert (lose(guard).restored, lose(guard).missed) == (0, 1)


def test_a_full_store_keeps_nothing_and_still_restores(store, caplog):
    with Guard(store) as guard:
        issue(guard)
        guard._store._store._db.execute("PRAGMA max_page_count = 1")  # as on a full disk
        assert issue(guard, numbered(1, 9000)).failures == ["an answer was not kept (SQLITE_FULL)"]
        assert restores(guard) and caplog.messages == ["an answer was not kept (SQLITE_FULL)"]


def test_an_answer_that_met_a_lock_is_written_later_and_is_never_taken_for_another(store):
    with Guard(store) as guard:
        issue(guard), issue(guard, SHORT)
    with closing(sqlite3.connect(store)) as other:
        other.execute("BEGIN IMMEDIATE")
        with Guard(store) as guard:
            failures = issue(guard, said("Think again.", *SHORT.calls)).failures
            issue(guard, SECOND)
            assert failures == ["an answer was not kept (SQLITE_BUSY)"]
            assert lose(guard, SHORT).misses == ("ambiguous",) and restores(guard)
            assert guard._store._store._lock_milliseconds == 0
            other.rollback()
            issue(guard, numbered(1))
            assert restores(guard, numbered(1))
    with Guard(store) as guard:
        assert lose(guard, SHORT).misses == ("ambiguous",) and restores(guard, SECOND)


def test_only_one_request_waits_for_a_stalled_store(store, monkeypatch):
    def stalling(self, rows):
        writers.append(threading.current_thread().name)
        over.wait(20)
        put(self, rows)

    writers, over, put = [], threading.Event(), SqliteStore.put
    monkeypatch.setattr(SqliteStore, "put", stalling)
    with Guard(store) as guard:
        failures = {issue(guard, numbered(n)).failures[0] for n in range(40)}
        assert failures == {"an answer was not kept (TimeoutError)"}
        assert len(writers) <= 2  # the first request, and the thread that tries again
        over.set()
        assert soon(lambda: restores(guard, numbered(39)))


def test_it_needs_no_function_that_an_old_sqlite_lacks(store):
    with Guard(store) as guard:
        guard._store._store._db.set_trace_callback((statements := []).append)
        issue(guard)
        assert restores(guard)
    assert statements and not re.search(r"(?i)iif|json_|on conflict|returning", str(statements))


def test_guards_that_start_together_agree_on_the_file_and_the_secret(tmp_path):
    def start(store, number):
        with Guard(store) as guard:
            issue(guard, numbered(number))

    for store in (tmp_path / f"{n}.db" for n in range(5)):
        with ThreadPoolExecutor(4) as threads:
            list(threads.map(start, [store] * 4, range(4)))
        with Guard(store) as guard:
            assert all(restores(guard, numbered(number)) for number in range(4))


def sample_turn(name):
    """The frozen store has this turn for each wire. Chat's is found by its history."""
    return said(R, ("call_0", "Oban")) if name == "chat" else FIRST


@pytest.mark.parametrize("name", WIRES)
def test_a_store_of_the_first_release_still_restores(store, name):
    shutil.copy(ROOT / "tests/formats/added/guard.db", store)
    wire = WIRES[name]
    lossy = ask(wire, wire.loop(sample_turn(name).bare))
    with Guard(store, secret="sample") as guard:
        assert guard.restore(lossy.url, lossy.request, caller="sample").restored == 1


@pytest.fixture
def released(store):
    """The first release wrote this store, with `FIRST` and `SHORT`, and the secret beside it."""
    shutil.copy(ROOT / "tests/formats/added/guard-with-secret.db", store)
    store.with_name("guard.db.secret").write_text("made for the sample")
    return store


@pytest.mark.parametrize("turn", [FIRST, SHORT])
@pytest.mark.parametrize("more", [{}, {"metadata": {"user_id": "ann"}}])
def test_a_store_with_its_secret_beside_it_restores_but_not_over_own_state(released, turn, more):
    def sent(held):
        body = json.dumps(CHAT.body(CHAT.loop(held), **more))
        return json.loads(guard.restore(CHAT.url, body, caller=KEY).body)["messages"]

    own = said("I will look at the moon first.", *turn.calls)
    with Guard(released) as guard:
        assert (sent(turn.bare), sent(own)) == (CHAT.loop(turn), CHAT.loop(own))


def test_the_secret_beside_a_store_opens_no_new_turn_and_hides_no_equal_one(released):
    with Guard(released) as guard:
        issue(guard, SECOND), issue(guard, said("Think again.", *SHORT.calls))
        assert restores(guard, SECOND) and lose(guard, SHORT).misses == ("ambiguous",)
    with Guard(released, secret="made for the sample") as guard:
        assert (restores(guard), restores(guard, SECOND)) == (True, False)
