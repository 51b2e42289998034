"""Answers that are cut, replaced or never finished, in each command that meets them."""

import json
import signal
from contextlib import contextmanager

import httpx
import pytest

from replay.cli import output as cli_listening
from replay.commands.record import Recorder
from replay.commands.serve import Server, load_served
from replay.report import terminal
from tests.faults.endpoints import BREAKS, CUTS, PROVIDERS, STALLS, converse, opening
from tests.support.core import check_file, read_traffic
from tests.support.listening import listening

ENTRIES = ("api", "app")
SPOILED = [(dialect, fault) for dialect in PROVIDERS for fault in CUTS]
SPOILED += [("chat", fault) for fault in BREAKS]


def declare(folder, api, **more):
    """`app` is a chain with hopreplay as its client, so that it speaks every dialect."""
    app = {"url": "{taps.outbound}", "upstream": "api"}
    folder.entries(
        api=api.entry(**more), app=app | {"hops": [{"name": "outbound", "tap": {}}]} | more
    )


@contextmanager
def recording(folder, api):
    with Recorder(api.url, folder.path / "out.yaml", print, cli_listening.say) as recorder:
        recorder.start(0, overwrite=False)
        yield recorder.origin
        recorder.finish()


@pytest.mark.parametrize("dialect", PROVIDERS)
def test_a_spoiled_answer_is_an_error_and_replaces_nothing(folder, endpoint, dialect):
    declare(folder, api := endpoint(dialect))
    assert (folder.call("run", "--live").code, folder.call("accept").code) == (0, 0)
    good = folder.files("*.yaml")
    cases = [(fault, entry, 1) for each, fault in SPOILED if each == dialect for entry in ENTRIES]
    for fault, entry, after in [*cases, ("mid-event", "api", 0), ("mid-event", "app", 0)]:
        api.spoil(fault, after)
        run = folder.call("run", "--live", "-e", entry, "--json")
        [result] = run.results
        assert (run.code, result["verdict"], result["findings"]) == (3, "error", []), fault
        assert "<html>" not in result["reason"]
        assert fault != "error event" or "Overloaded" in result["reason"]
    assert folder.call("accept").code == 4
    assert folder.files("*.yaml") == good


@pytest.mark.parametrize("entry", ENTRIES)
@pytest.mark.parametrize("stall", STALLS)
def test_a_stalled_endpoint_is_given_up_and_hung_up_on(folder, endpoint, stall, entry):
    declare(folder, api := endpoint(), timeout=0.3)
    api.spoil(stall)
    run = folder.call("run", "--live", "-e", entry)
    assert (run.code, "within 0.3 s (`timeout`)" in run.out) == (3, True), run.out
    assert not api.stalled.is_set() or api.hung_up.wait(30)
    assert not (folder.path / "cassettes").exists()


def test_an_app_that_drips_its_headers_is_given_up(folder, endpoint):
    api = endpoint()
    api.spoil("in the headers")
    url, body = opening(api, api.url)
    turn = {"url": url, "json": json.loads(body)}
    hops = [{"name": "outbound", "tap": {}}]
    app = {"http": {"turn": turn}, "model": "m", "contract": "deepseek", "timeout": 0.3}
    folder.entries(app=app | {"hops": hops})
    run = folder.call("run")
    assert (run.code, "within 0.3 s (`timeout`)" in run.out) == (3, True), run.out


@pytest.mark.parametrize(("dialect", "fault"), SPOILED)
def test_a_good_loop_hides_no_later_break(folder, endpoint, http, dialect, fault):
    """The broken request is the very one that was answered before."""
    api = endpoint(dialect)
    with recording(folder, api) as origin:
        assert converse(api, origin, http)
        api.spoil(fault)
        assert not converse(api, origin, http)
    run = folder.call("check", "out.yaml")
    assert (run.code, "request 3 got no whole answer" in run.out) == (4, True), run.out


def test_a_retry_makes_a_break_good(folder, endpoint, http):
    api = endpoint()
    with recording(folder, api) as origin:
        api.spoil("mid-event")
        assert not converse(api, origin, http)
        api.spoil(None)
        assert converse(api, origin, http)
    [result] = folder.call("check", "out.yaml", "--json").results
    assert (result["verdict"], result["findings"]) == ("pass", [])


@pytest.mark.parametrize(
    ("dialect", "fault"), [each for each in SPOILED if each[0] == "chat" or each[1] == "mid-event"]
)
def test_serve_does_not_mend_a_recorded_break(folder, endpoint, http, dialect, fault):
    api = endpoint(dialect)
    api.spoil(fault, after=1)
    with recording(folder, api) as origin:
        assert not converse(api, origin, http)
    told = []
    with Server(
        load_served(folder.path / "out.yaml", [], loose=False, warn=print), told.append
    ) as s:
        assert not converse(api, s.start("127.0.0.1", 0, paced=False), http)
    assert [(each.continues, each.findings) for each in told] == [(False, ()), (True, ())]


@pytest.mark.parametrize(("loops", "code"), [(0, 3), (1, 4)])
def test_record_ends_with_a_stream_still_dripping(folder, endpoint, loops, code):
    api = endpoint()
    with listening(folder.path, "record", "--to", api.url, "-o", "out.yaml") as record:
        assert all(converse(api, record.origin, record.http) for _ in range(loops))
        api.spoil("dripping")
        url, body = opening(api, record.origin)
        with record.http.stream("POST", url, content=body) as response:
            run = record.stop(signal.SIGINT)
            with pytest.raises(httpx.TransportError):
                response.read()
    assert (run.code, "got no whole answer" in run.err) == (code, True), run.err
    assert len(read_traffic(folder.path / "out.yaml").exchanges) == 2 * loops + 1


def test_a_broken_answer_is_the_reason_and_is_counted(folder, endpoint, http):
    api = endpoint()
    with recording(folder, api) as origin:
        assert converse(api, origin, http)
        api.spoil("mid-event")
        converse(api, origin, http)
    assert "request 3 got no whole answer" in folder.call("check", ".", "--json").out
    result, _ = check_file(folder.path / "out.yaml")
    lines = terminal.account([result]).splitlines()
    assert lines[0].split()[1] == "INCONCLUSIVE"
    assert "got no whole answer" in lines[1] and any(
        "Not judged (broken)" in line for line in lines
    )
