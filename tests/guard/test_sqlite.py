"""`replay.Guard` on a SQLite file."""

import shutil
import sqlite3
import stat
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from replay import Guard
from replay.errors import InputError
from tests.analysis.wires import FIRST, SECOND, WIRES, R, ask, said
from tests.guard.turns import CHAT, KEY, issue, lose, numbered, restores
from tests.support.folder import ROOT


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
        assert sorted(files) == ["guard.db", "guard.db-shm", "guard.db-wal", "guard.db.secret"]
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
    assert not store.with_name("guard.db.secret").exists()


@pytest.mark.parametrize(
    "content",
    [
        "CAST(substr(content, 1, 20) || x'00' || substr(content, 21) AS BLOB)",
        "substr(content, 1, 5)",
        "(SELECT content FROM turns WHERE rowid = 2)",
        "'text'",
        "NULL",
    ],
)
def test_an_entry_that_was_changed_or_moved_is_a_miss(store, content):
    with Guard(store) as guard:
        issue(guard), issue(guard, SECOND)
        execute(store, f"UPDATE turns SET content = {content} WHERE rowid = 1")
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
        assert database.execute("SELECT count(*) FROM turns").fetchall() == [(1,)]


def test_past_its_size_the_oldest_turns_go(store):
    turns = [numbered(n, size=300) for n in range(300)]
    with Guard(store, most_bytes=500_000) as guard:
        for turn in turns:
            issue(guard, turn)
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


def test_a_full_store_keeps_nothing_and_takes_no_old_turn_for_the_new(store, caplog):
    old, new = (said(text, ("call_0", "Oban")) for text in (R, "Again. " * 9000))
    with Guard(store) as guard:
        issue(guard), issue(guard, old)
        guard._store._db.execute("PRAGMA max_page_count = 1")  # SQLite's own form of a full disk
        assert issue(guard, numbered(1, 9000)).failures == ["an answer was not kept (SQLITE_FULL)"]
        assert restores(guard) and caplog.messages == ["an answer was not kept (SQLITE_FULL)"]
        with closing(sqlite3.connect(store)) as other:
            other.execute("BEGIN IMMEDIATE")
            assert issue(guard, new).failures == ["an answer was not kept (SQLITE_BUSY)"]
            issue(guard, SECOND)
        issue(guard, old), issue(guard, SECOND)
        assert lose(guard, new).misses == ("ambiguous",) and restores(guard, SECOND)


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
