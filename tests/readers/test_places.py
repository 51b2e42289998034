"""Each exchange knows its place in the evidence, and time orders a log."""

import json
from itertools import permutations

import pytest
import yaml

from replay.files.cassettes import write_cassette
from replay.model import Where
from replay.readers.times import as_iso, time_of_response
from replay.wire import sse
from tests.support.core import read_traffic
from tests.support.traffic import URL, bodies, cassette, dumps, lines

(ASK, CALL), (BACK, END) = bodies()
LAST = BACK | {"messages": [*BACK["messages"], END["choices"][0]["message"], ASK["messages"][0]]}
NOON, EPOCH = "2026-12-01T12:00:00Z", 1796126400


def line(sent=ASK, answer=CALL, **more):
    return {"url": URL, "request": sent, "response": answer, **more}


def read(tmp_path, text, name="log.jsonl"):
    (path := tmp_path / name).write_text(text, encoding="utf-8", newline="")
    return read_traffic(path).exchanges


def places(tmp_path, records):
    exchanges = read(tmp_path, lines(records))
    assert [each.started for each in exchanges] == list(range(len(exchanges)))
    return [each.where.line for each in exchanges]


@pytest.mark.parametrize(
    "record",
    [
        line(timestamp=NOON),
        line(**{"@timestamp": "2026-12-01T13:00:00+01:00"}),
        line(asctime="2026-12-01 12:00:00,000"),
        line(startTime=float(EPOCH), endTime=EPOCH + 9),
        line(ts=EPOCH * 10**3),
        line(Time=EPOCH * 10**6),
        line(timeUnixNano=str(EPOCH * 10**9)),
        line(time=250, response_headers={"Date": "Tue, 01 Dec 2026 12:00:00 GMT"}),
        line(answer=CALL | {"created": EPOCH}, timestamp="soon"),
    ],
)
def test_a_time_is_read_in_any_usual_form(tmp_path, record):
    assert read(tmp_path, lines([record]))[0].where.time == NOON


@pytest.mark.parametrize("odd", [0, -1, True, 1e300, "nan", "", [1], {}, "0001-01-01T00:00+09:00"])
def test_what_is_no_time_is_left_out(tmp_path, odd):
    assert read(tmp_path, lines([line(timestamp=odd)]))[0].where.time is None


@pytest.mark.parametrize(
    "more",
    [{"request_id": "r1", "id": 7}, {"id": "r1"}, {"response_headers": {"X-Request-Id": "r1"}}],
)
def test_a_line_counts_blank_lines_and_keeps_its_id(tmp_path, more):
    (exchange,) = read(tmp_path, f"\ufeff\r\n\r\n{dumps(line(**more))}\r\n")
    assert exchange.where == Where(str(tmp_path / "log.jsonl"), 3, "r1")


@pytest.mark.parametrize("name", ["c.yaml", "c.json", "c.har", "ours.yaml"])
def test_an_entry_of_a_document_has_the_line_of_its_request(tmp_path, name):
    har = {"log": {"entries": cassette()["interactions"]}}
    text = json.dumps(har if name == "c.har" else cassette(), indent=1)
    text = yaml.safe_dump(cassette()) if name.endswith("yaml") else text
    if name == "ours.yaml":
        read(tmp_path, text, name)
        write_cassette(tmp_path / name, read_traffic(tmp_path / name))
        text = (tmp_path / name).read_text(encoding="utf-8")
    expected = [at for at, each in enumerate(text.splitlines(), 1) if "request" in each]
    assert [each.where.line for each in read(tmp_path, text, name)] == expected


@pytest.mark.parametrize("order", list(permutations(range(3))))
@pytest.mark.parametrize("step", [1, 0, None], ids=["stamped", "equal stamps", "no stamps"])
def test_a_conversation_is_put_in_order(tmp_path, order, step):
    stamps = [{} if step is None else {"ts": EPOCH + step * at} for at in range(3)]
    records = [line((ASK, BACK, LAST)[at], **stamps[at]) for at in order]
    assert [order[at - 1] for at in places(tmp_path, records)] == [0, 1, 2]


def test_time_outranks_the_look_of_a_conversation(tmp_path):
    assert places(tmp_path, [line(BACK, ts=EPOCH), line(ASK, ts=EPOCH + 1)]) == [1, 2]


def test_a_turn_from_before_the_log_stays_ahead_of_a_user_who_began_alike(tmp_path):
    assert places(tmp_path, [line(BACK), line(ASK), line(BACK)]) == [1, 2, 3]


def test_a_second_user_who_opens_alike_does_not_turn_one_second_around(tmp_path):
    other = {"messages": [{"role": "user", "content": "And the wind?"}]}
    within = [line(BACK, END), line(ASK | other), line()]
    records = [line(ts=EPOCH), *(each | {"ts": EPOCH + 1} for each in within)]
    order = places(tmp_path, [*records, line(BACK, END, ts=EPOCH + 2)])
    assert order.index(3) < order.index(4)


def test_a_line_with_no_time_stays_with_its_neighbour_in_a_newest_first_log(tmp_path):
    assert places(tmp_path, [line(ts=EPOCH + 1), line(), line(ts=EPOCH)]) == [3, 2, 1]


@pytest.mark.parametrize("mark", ["ts", "request_id"])
def test_halves_are_paired_in_a_newest_first_log(tmp_path, mark):
    halves = [{"request": ASK}, {"response": CALL}, {"request": BACK}, {"response": END}]
    marks = [EPOCH + (at if mark == "ts" else at // 2) for at in range(4)]
    records = [half | {mark: each} for half, each in zip(halves, marks, strict=True)]
    exchanges = read(tmp_path, lines(reversed(records)))
    assert [(json.loads(e.request), json.loads(e.response)) for e in exchanges] == bodies()


def test_a_servers_slow_clock_does_not_turn_a_log_round(tmp_path):
    records = [{"request": ASK, "ts": EPOCH + 0.5}, CALL | {"created": EPOCH}]
    assert [each.status for each in read(tmp_path, lines(records))] == [200]


@pytest.mark.parametrize("form", [dict, dumps])
def test_a_list_of_events_keeps_its_done(tmp_path, form):
    event = {"choices": [{"delta": {"content": "Rain."}}]}
    (exchange,) = read(tmp_path, lines([line(answer=[form(event), "[DONE]"])]))
    assert exchange.response.endswith(sse.DONE)
    assert list(sse.documents(exchange.response)) == [event]


@pytest.mark.parametrize(
    "body",
    [
        '{"created": 1767225600}',
        '{"created_at": "2026-01-01T00:00:00Z"}',
        '{"createTime": "2026-01-01T00:00:00Z"}',
    ],
)
def test_a_response_tells_its_time_under_any_dialects_key(body):
    assert as_iso(time_of_response({}, body)) == "2026-01-01T00:00:00Z"
