import sqlite3
import sys
from contextlib import closing

import pytest

from tests.support import desk

KEEP = "store(history)"
PROBE = "post(os.environ['HOPREPLAY_PROBE_URL'], {'hop': 'store', 'messages': %s})"
SERVICE = {"app": desk.program("app", "{port}")}
HTTP = {"turn": {"url": "http://127.0.0.1:{ports.app}", "json": {"text": "{user}"}}}


def table(query="SELECT body FROM messages", url="sqlite:///chat.db", wait=0):
    return {"name": "store", "sql": {"url": url, "query": query}, "wait": wait}


def hop(**kind):
    return {"name": "store", "wait": 0} | kind


def play(folder, looked_at, after, **more):
    folder.entries(app=desk.entry(looked_at, env={"AFTER": after}, **more))
    return folder.call("run", "--json").results[0]


def outcome(result):
    return result["verdict"], [(each["kind"], each["hop"]) for each in result["findings"]]


KINDS = {
    "sql": (table(), "store(%s)"),
    "command": (hop(command="cat chat.jsonl"), "append('chat.jsonl', *%s)"),
    "document": (hop(command="cat chat.json"), "json.dump({'all': %s}, open('chat.json', 'w'))"),
    "log": (hop(log="chat.jsonl"), "append('chat.jsonl', *%s)"),
    "http probe": (hop(probe=True), PROBE),
}


@pytest.mark.parametrize(("looked_at", "write"), KINDS.values(), ids=KINDS)
def test_a_hop_gives_equal_baselines_and_then_shows_a_loss(folder, looked_at, write):
    folder.scenarios("second-turn")
    folder.edit("scenarios/second-turn.yaml", "stream: both", "stream: false")
    baselines = []
    for _ in range(2):
        assert outcome(play(folder, looked_at, write % "history")) == ("pass", [])
        folder.call("accept")
        baselines.append(folder.files("*.baseline.yaml"))
    assert baselines[0] == baselines[1] != {}
    assert outcome(play(folder, looked_at, write % "bare(history)"))[1] == [("dropped", "store")]


@pytest.mark.parametrize(
    "after",
    [
        "",
        "sql('UPDATE messages SET body = 1 WHERE rowid = 1')",
        "sql('UPDATE messages SET session = 1')",
    ],
)
def test_rows_of_an_earlier_run_never_pass(loop, after):
    assert play(loop, table("SELECT * FROM messages"), KEEP)["verdict"] == "pass"
    assert play(loop, table("SELECT * FROM messages"), after)["verdict"] == "inconclusive"


def test_old_rows_without_call_ids_never_pass(loop):
    keep = "store([{'role': 'assistant', 'reasoning': history[1]['reasoning_content']}, 0])"
    play(loop, table(), keep)
    touch = "sql('DELETE FROM messages WHERE rowid = 2')"
    assert outcome(play(loop, table(), touch)) == ("inconclusive", [])


def test_another_runs_rows_that_arrive_meanwhile_never_pass(loop):
    theirs = "store(json.loads(json.dumps(history).replace('call_0', 'other_0')))"
    assert outcome(play(loop, table(), theirs)) == ("inconclusive", [])


@pytest.mark.parametrize(
    "after",
    [
        "later(store, history)",
        "store(bare(history)); "
        "later(sql, 'UPDATE messages SET body = ? WHERE rowid = 2', [json.dumps(history[1])])",
    ],
)
def test_a_row_that_lags_behind_the_answer_is_awaited(loop, after):
    result = play(loop, table(wait=20), after, http=HTTP, services=SERVICE)
    assert outcome(result) == ("pass", [])


@pytest.mark.parametrize("url", ["sqlite:///chat.db", "sqlite:///file:chat.db?uri=true"])
@pytest.mark.parametrize("query", ["DELETE FROM messages RETURNING body", "DROP TABLE messages"])
def test_a_write_is_refused(loop, url, query):
    assert "readonly database" in play(loop, table(query, url), KEEP)["reason"]
    with closing(sqlite3.connect(loop.path / "chat.db")) as database:
        assert database.execute("SELECT count(*) FROM messages").fetchone() == (4,)


def test_values_are_bound_and_not_pasted(loop):
    (loop.path / "scenarios/loop.yaml").rename(loop.path / "scenarios/it's.yaml")
    query = """SELECT body FROM messages WHERE session = :scenario || :conversation
        AND instr(body, :call_id) AND :call_id != ''"""
    keep = "store(history, job['scenario'] + job['conversation'])"
    assert outcome(play(loop, table(query), keep)) == ("pass", [])


@pytest.mark.parametrize(
    ("looked_at", "words"),
    [
        (table("SELECT * FROM absent"), "no such table: absent"),
        (table(url="sqlite:///absent.db"), "unable to open database file"),
        (table(url="postgresql+psycopg://u:hunter2@127.0.0.1:{ports.db}"), "hopreplay[postgres]"),
        (table(url="postgresql://u:my@hunter2@127.0.0.1:{ports.db}"), "as %40"),
        (table(url="postgresql://u:hunter2"), "its URL should be like"),
        (hop(log="absent.jsonl"), "No such file"),
        (hop(command="false"), "exited with 1"),
    ],
)
def test_a_hop_that_cannot_be_read_is_one_line_and_no_password(loop, monkeypatch, looked_at, words):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    result = play(loop, looked_at, KEEP)
    [line] = result["reason"].splitlines()
    assert (result["verdict"], words in line) == ("error", True), line
    assert not (loop.path / "absent.db").exists()
    assert not any(b"hunter2" in data for data in loop.files(".hopreplay/**/*").values())
    assert "hunter2" not in str(result)


def test_a_password_that_a_command_repeats_is_masked(loop):
    url = "redis://:correct-horse@127.0.0.1:{ports.db}"
    result = play(loop, hop(command=["sh", "-c", 'echo "no $0" >&2; exit 1', url]), "")
    assert "no redis://:*************@" in result["reason"]
    assert [name for name, data in loop.files().items() if b"horse" in data] == ["endpoints.yaml"]


@pytest.mark.parametrize(
    "encode",
    [
        "zlib.compress(json.dumps(m).encode())",
        "json.dumps(bare([m])[0] | {'state': base64.b64encode(json.dumps(m).encode()).decode()})",
    ],
)
def test_a_blob_that_cannot_be_read_is_no_loss(loop, encode):
    after = f"import base64, zlib; store(history, encode=lambda m: {encode})"
    assert outcome(play(loop, table(), after)) == ("inconclusive", [])


def test_output_that_is_not_json_is_inconclusive(loop):
    assert outcome(play(loop, hop(command="date +%N-nanoseconds"), "")) == ("inconclusive", [])


def test_a_command_is_told_the_conversation(loop):
    command = ["sh", "-c", 'test {conversation} = "$HOPREPLAY_CONVERSATION" && cat {conversation}']
    after = "append(job['conversation'], *history)"
    assert outcome(play(loop, hop(command=command), after)) == ("pass", [])


def test_a_log_is_read_by_where_and_key_among_other_lines(loop):
    log = {"path": "app.log", "where": {"event.name": "saved"}, "key": "data.messages"}
    after = (
        "print('starting', file=open('app.log', 'a'), flush=True)\n"
        "for name, kept in ('shown', bare(history)), ('saved', history):\n"
        "    append('app.log', {'event': {'name': name}, 'data': {'messages': kept}})"
    )
    assert outcome(play(loop, hop(log=log), after)) == ("pass", [])


def test_a_malformed_http_probe_is_refused_and_reported(loop):
    after = "assert post(os.environ['HOPREPLAY_PROBE_URL'], {'hop': 'store'})[0] == 400"
    assert "is not one line of JSON" in play(loop, hop(probe=True), after)["reason"]


@pytest.mark.parametrize(
    ("where", "host"),
    [({"listen_on": "127.0.0.2"}, "127.0.0.2"), ({"reach_at": "localhost"}, "localhost")],
)
def test_taps_and_probes_are_reached_at_the_address_given(loop, where, host):
    after = (
        f"assert urlsplit(os.environ['BASE']).hostname == '{host}'\n"
        f"assert '{host}' in os.environ['no_proxy'].split(',')\n"
    )
    result = play(loop, hop(probe=True), after + PROBE % "history", **where)
    assert outcome(result) == ("pass", [])


@pytest.mark.parametrize("name", ["run_id", "content_hash"])
def test_a_long_id_beside_a_loss_does_not_hide_it(loop, name):
    after = f"store([each | {{'{name}': 'a1' * 32}} for each in bare(history)])"
    assert outcome(play(loop, table(), after))[1] == [("dropped", "store")]


@pytest.mark.parametrize(
    "shape",
    [
        "{'kwargs': m | {'reasoning_content': None, 'extra': {'why': why}}}",
        "m | {'content': [{'type': 'reasoning', 'text': why}]}",
        "{'payload': json.dumps(m | {'meta': json.dumps({'why': why})})}",
    ],
)
def test_a_value_is_found_in_a_frameworks_own_shape(loop, shape):
    after = (
        "m, why = bare(history)[1], history[1]['reasoning_content']\n"
        f"store([history[0], {shape}, *history[2:]])"
    )
    assert outcome(play(loop, table(), after)) == ("pass", [])
