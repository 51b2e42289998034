"""Neither a log's size, nor its compression, nor who reads it changes any part of a result."""

import bz2
import gzip
import io
import json
import lzma
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
import zstandard

import replay
from replay import limits
from replay.commands.check_stream import Interrupted
from replay.errors import InputError
from replay.readers import entries, log, sources
from replay.readers.sources import Source
from replay.readers.workers import Workers
from replay.report.json import of_result
from tests.support.core import StreamOptions, check_joined, check_paths
from tests.support.crowd import ALL_WIRES, Habits, interleaved
from tests.support.folder import COMMAND

SHARED = Path(__file__).parents[3] / "shared" / "cases"
CASES = sorted(path for name in ("turns", "logs") for path in SHARED.glob(f"{name}/*.jsonl"))
TEXTS = sorted(path for end in ("log", "txt", "md") for path in SHARED.glob(f"evidence/*.{end}"))
KEY = "sk-live-7Qm2xV9pLr4TzB8c"


@pytest.fixture
def small_blocks(monkeypatch):
    """Make every log a large one, with a window of a few lines."""

    def shrink(block=10_000, window=30_000):
        monkeypatch.setattr(Source, "small", property(lambda _: False))
        monkeypatch.setattr(sources, "BLOCK", block)
        monkeypatch.setattr(log, "SHORT", 1)
        monkeypatch.setattr(log, "WINDOW", window)

    return shrink


@pytest.fixture
def same(small_blocks):
    """Check files as a short log and then as a long one, and return the result that both give."""

    def check(*paths, how=None):
        def run():
            return check_joined(paths, (), how) if paths[1:] else next(check_paths(paths, (), how))

        short = run().result
        small_blocks()
        assert run().result == short
        return short

    return check


def records(wire="chat", faulty=0.4, seed=0, users=7):
    random = Random(f"streaming {wire} {seed}")
    calls = interleaved(ALL_WIRES[wire], Habits(), random, users, faulty)
    return [
        {
            "time": 1790000000 + at,
            "url": entry.exchange.url,
            "status": entry.exchange.status,
            "request": json.loads(entry.exchange.request),
            "response": json.loads(entry.exchange.response),
        }
        for at, entry in enumerate(calls)
    ]


def text(lines):
    return "".join(f"{json.dumps(each)}\n" for each in lines)


def written(path, content):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def without(key, lines):
    return [{name: each for name, each in line.items() if name != key} for line in lines]


def halves(lines, lag=0, ids=True):
    """Put each response on a line of its own, `lag` requests later."""
    placed = []
    for at, each in enumerate(lines):
        named = {"request_id": f"r{at}"} if ids else {}
        (asked,), (answered,) = (
            without("response", [each]),
            without("request", without("url", [each])),
        )
        placed += [(at, without("status", [asked])[0] | named), (at + lag + 0.5, answered | named)]
    return [line for _, line in sorted(placed, key=lambda each: each[0])]


def bodies_as(wrap, lines):
    return [each | {key: wrap(each[key]) for key in ("request", "response")} for each in lines]


def swapped(lines):
    return [lines[min(at ^ 1, len(lines) - 1)] for at in range(len(lines) // 2 * 2)]


FORMS = {
    "plain": text,
    "bodies as strings": lambda lines: text(bodies_as(json.dumps, lines)),
    "bodies under a key": lambda lines: text(bodies_as(lambda body: {"body": body}, lines)),
    "no URL": lambda lines: text(without("url", lines)),
    "a gateway's URL": lambda lines: text([each | {"url": "http://gw/ask"} for each in lines]),
    "no time": lambda lines: text(without("time", lines)),
    "newest first": lambda lines: text(lines[::-1]),
    "newest first with no time": lambda lines: text(without("time", lines)[::-1]),
    "slightly late": lambda lines: text(swapped(lines)),
    "shuffled": lambda lines: text(Random(1).sample(lines, len(lines))),
    "a line for each side": lambda lines: text(halves(lines, 2)),
    "a line for each side, with no ids": lambda lines: text(halves(lines, ids=False)),
    "responses long after": lambda lines: text(halves(lines, 1000)),
    "responses first": lambda lines: text(halves(lines, -2)),
    "indented": lambda lines: "\n".join(json.dumps(each, indent=1) for each in lines),
    "BOM, CRLF and blank lines": lambda lines: "\ufeff" + text(lines).replace("\n", "\r\n\r\n"),
    "UTF-16": lambda lines: text(lines).encode("utf-16"),
    "gzip": lambda lines: gzip.compress(text(lines).encode()),
    "zstd, shuffled": lambda lines: zstandard.compress(FORMS["shuffled"](lines).encode()),
    "after a container's prefix": lambda lines: "".join(
        f"gw-1  | INFO POST {each['url']} body={json.dumps(each['request'])}\n"
        f"web-1 | GET /health\ngw-1  | INFO 200 body={json.dumps(each['response'])}\n"
        for each in lines
    ),
    "NaN": lambda lines: text([each | {"cost": float("nan")} for each in lines]),
    "bad lines": lambda lines: f"{text(lines[:9])}{{oops\n{text(lines[9:])}oops\n{text(lines[:1])}",
    "cut last line": lambda lines: text(lines)[:-40] + "\n\n",
}


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.name)
def test_each_shared_case_gives_the_same_result(path, same):
    same(path)


@pytest.mark.skipif(not SHARED.is_dir(), reason="needs ../shared/cases")
@pytest.mark.parametrize("step", [1, -1], ids=["oldest first", "newest first"])
@pytest.mark.parametrize("name", ["litellm-payloads.jsonl", "openinference-spans.json"])
def test_a_log_with_a_reader_of_its_own_gives_the_same_result(name, step, tmp_path, same):
    content = (SHARED / "evidence" / name).read_text("utf-8")
    lines = content.splitlines() if name.endswith("l") else ["{}", json.dumps(json.loads(content))]
    assert same(written(tmp_path / "a.jsonl", "\n".join(lines[::step]))).exchanges


@pytest.mark.parametrize("path", TEXTS, ids=lambda path: path.name)
def test_a_text_gives_the_same_result(path, same):
    same(path)


def test_a_cassette_of_our_own_has_no_limit_on_its_size(tmp_path, monkeypatch):
    journal = (Path(__file__).parents[1] / "formats/v1/journal.yaml").read_bytes()
    path = written(tmp_path / "a.yaml", journal + b"\n# & and * may be an alias\n")
    (before,) = replay.check(path)
    monkeypatch.setattr(limits, "FILE", 100)
    assert replay.check(path) == [before]
    assert before.exchanges


@pytest.mark.parametrize("form", FORMS)
def test_each_form_of_a_log_gives_the_same_result(form, tmp_path, same):
    result = same(written(tmp_path / "a.log", FORMS[form](records())))
    assert (result.verdict, bool(result.coverage.blocking)) == ("fail", form == "cut last line")
    assert result.coverage.intact > 0


@pytest.mark.parametrize("wire", ALL_WIRES)
def test_each_dialect_gives_the_same_result(wire, tmp_path, same):
    assert same(written(tmp_path / "a.jsonl", text(records(wire)))).exchanges


def test_joined_files_may_overlap_and_be_of_other_kinds(tmp_path, same):
    lines = records()
    files = [
        written(tmp_path / "b.jsonl.gz", gzip.compress(text(lines[6:-4]).encode())),
        written(tmp_path / "a.jsonl", text(lines[:10])),
        written(tmp_path / "c.json", json.dumps(lines[-4:])),
    ]
    assert same(*files).exchanges == len(lines)


def test_a_late_refusal_reveals_the_contract_of_earlier_requests(tmp_path, same):
    lines = [each | {"url": "http://gw/v1/chat/completions"} for each in records(faulty=0)]
    for each in lines:
        each["request"]["model"] = each["response"]["model"] = "deepseek-v4-pro"
    words = "The `reasoning_content` in the thinking mode must be passed back to the API."
    lines[-1] |= {"status": 400, "response": {"error": {"message": words}}}
    assert same(written(tmp_path / "a.jsonl", text(lines))).provenance["contract"] == "deepseek"


@pytest.mark.parametrize("place", ["header", "parameter"])
def test_a_key_from_another_request_is_masked(place, tmp_path, same):
    lines = records(faulty=0)
    lines[0] |= {"headers": {"Authorization": f"Bearer {KEY}"}} if place == "header" else {}
    lines[0]["request"] |= {"api_key": KEY} if place == "parameter" else {}
    lines[-1] |= {"status": 500, "request_id": KEY, "response": {"error": {"message": "down"}}}
    shown = json.dumps(of_result(same(written(tmp_path / "a.jsonl", text(lines)))))
    assert "request_id" in shown
    assert KEY not in shown


@pytest.mark.parametrize("form", ["plain", "shuffled", "gzip"])
def test_standard_input_is_read_as_a_stream(form, tmp_path, small_blocks, monkeypatch):
    path = written(tmp_path / "a.jsonl", FORMS[form](records()))
    (whole,) = replay.check(path)
    small_blocks()
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(path.read_bytes())))
    (piped,) = replay.check("-")
    assert [each.count for each in piped.findings] == [each.count for each in whole.findings] != []
    assert piped.coverage.intact == whole.coverage.intact


@pytest.fixture(scope="module")
def pool():
    with Workers(2) as workers:
        yield workers


COMPRESSIONS = [bytes, gzip.compress, zstandard.compress, bz2.compress, lzma.compress]


@pytest.mark.parametrize("seed", range(24))
def test_the_way_of_reading_changes_no_part_of_a_result(
    seed, tmp_path, small_blocks, pool, monkeypatch
):
    random = Random(seed)
    lines = records(random.choice(list(ALL_WIRES)), random.choice([0, 0.1, 0.6]), seed, 12)
    tick = random.choice([1, 4])
    lines = [each | {"time": each["time"] // tick * tick} for each in lines]
    content = FORMS[
        random.choice([each for each in FORMS if "zip" not in each and "zstd" not in each])
    ](lines)
    path = written(tmp_path / "a.log", content)
    (expected,) = check_paths([path])
    assert expected.result.exchanges

    written(path, random.choice(COMPRESSIONS)(path.read_bytes()))
    small_blocks(random.choice([100, 5_000, 40_000]), random.choice([1, 10_000, 1 << 20]))
    how = StreamOptions(random.choice([Workers(), pool]))
    if random.random() < 0.5:
        monkeypatch.setattr(entries, "flat_layout", lambda _: None)
    assert list(check_paths([path], (), how)) == [expected]


def test_a_copy_gives_back_any_stretch(monkeypatch):
    monkeypatch.setattr(sources, "_IN_MEMORY", 1000)
    random, content = Random(0), b""
    with closing(sources.Copy()) as copy:
        for _ in range(60):
            copy.append(piece := random.randbytes(random.choice([0, 300, 40_000])))
            content += piece
            at, size = random.randint(0, len(content)), random.choice([1, 900, 150_000])
            assert copy.read(at, size) == content[at : at + size]


@pytest.mark.parametrize("compress", [gzip.compress, lzma.compress])
@pytest.mark.parametrize(("faulty", "verdict"), [(0, "error"), (0.4, "fail")])
def test_a_compressed_log_that_is_cut_short_gives_its_findings(
    compress, faulty, verdict, tmp_path, same
):
    content = compress(text(records(faulty=faulty)).encode())
    result = same(written(tmp_path / "a.jsonl", content[: len(content) * 9 // 10]))
    assert (result.verdict, result.exchanges > 0) == (verdict, True)
    assert "damaged or cut short" in result.reason


def test_a_cut_zstd_log_never_passes(tmp_path, same):
    content = zstandard.compress(text(records(faulty=0, users=40)).encode())
    result = same(written(tmp_path / "a.jsonl", content[:-9]))
    assert (result.verdict, result.exchanges > 0) == ("error", True)


@pytest.mark.parametrize("users", [5, 200])
@pytest.mark.parametrize("cured", [True, False])
def test_a_cure_is_predicted_for_a_log_of_any_length(users, cured, tmp_path):
    lines = [line for user in range(users) for line in lossy_loop(user)]
    if not cured:  # the guard restores nothing for another caller
        lines[-1] |= {"headers": {"authorization": f"Bearer {KEY}"}}
        lines[-1]["request"]["model"] = lines[-2]["request"]["model"] = "deepseek-v4-flash"
    (result,) = replay.check(written(tmp_path / "a.jsonl", text(lines)))
    assert result.verdict == "fail"
    assert bool(result.as_dict().get("guard")) == cured


def lossy_loop(user):
    """The second request has lost the reasoning of the first one's answer."""
    call = {"id": f"call_{Random(user).getrandbits(96):x}", "type": "function"}
    turn = {
        "role": "assistant",
        "tool_calls": [call | {"function": {"name": "f", "arguments": "{}"}}],
    }
    asked = [{"role": "user", "content": f"What is in folder {user}?"}]
    back = [*asked, turn, {"role": "tool", "tool_call_id": call["id"], "content": "a.txt"}]
    answers = (
        turn | {"reasoning_content": f"I list folder {user}."},
        {"role": "assistant", "content": "a"},
    )
    for history, answer in zip((asked, back), answers, strict=True):
        yield {
            "url": "https://api.deepseek.com/chat/completions",
            "request": {"model": "deepseek-v4-pro", "messages": history},
            "response": {"choices": [{"message": answer, "finish_reason": "stop"}]},
        }


def test_the_size_limit_is_for_one_record(tmp_path, small_blocks, monkeypatch):
    small_blocks()
    monkeypatch.setattr(limits, "FILE", 30_000)
    lines = records(faulty=0, users=30)
    assert len(text(lines)) > limits.FILE
    (result,) = replay.check(written(tmp_path / "a.jsonl", text(lines)))
    assert result.verdict == "pass"
    (result,) = replay.check(written(tmp_path / "b.jsonl", text([*lines, {"a": "a" * 200_000}])))
    assert "one record is larger than the limit" in result.reason
    (result,) = replay.check(written(tmp_path / "c.json", json.dumps(lines)))
    assert "jq -c" in result.reason


@pytest.mark.parametrize(("faulty", "verdict"), [(0, "inconclusive"), (0.4, "fail")])
def test_an_interrupted_check_tells_what_it_found(faulty, verdict, tmp_path, small_blocks):
    lines = records(faulty=faulty, users=30)
    path, told = written(tmp_path / "a.jsonl", text(lines)), []
    small_blocks()

    def say(doing):
        told.append(doing)
        if len(told) * sources.BLOCK > path.stat().st_size * 0.7:
            raise KeyboardInterrupt

    with pytest.raises(Interrupted) as stop:
        next(check_paths([path], (), StreamOptions(say=say)))
    assert stop.value.result.verdict == verdict
    assert 0 < stop.value.result.exchanges < len(lines)


def test_a_pool_of_processes_gives_the_same_result(tmp_path, same):
    with Workers(2) as workers:
        result = same(written(tmp_path / "a.jsonl", text(records())), how=StreamOptions(workers))
    assert result.verdict == "fail"


def test_workers_end_with_a_command_that_is_killed():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "check", "-j", "3", "-"], **pipes) as check:
        check.stdin.write(b" " * (1 << 20))  # more than a pipe holds, so the reading has begun
        check.kill()
        assert check.communicate(timeout=30)[0] == b""  # a worker would keep it open


@pytest.mark.parametrize(
    "where",
    [
        {"headers": {"Authorization": f"Bearer {KEY}"}},
        {"headers": [{"name": "X-Goog-Api-Key", "value": "opensesame"}]},
        {"url": "https://me:opensesame@models.example/v1/chat/completions"},
    ],
)
def test_a_line_with_a_key_is_not_sent_to_a_cluster(where, tmp_path, same, monkeypatch):
    sent = []

    class Cluster(ThreadPoolExecutor):
        def submit(self, step, block):
            sent.append(block.content.decode())
            return super().submit(step, block)

    lines = records(users=30)
    lines[1] |= where | {"note": "has the key"}
    with Workers(2) as workers, Cluster() as cluster:
        workers.local = False
        monkeypatch.setattr(workers, "start", lambda: cluster)
        same(written(tmp_path / "a.jsonl", text(lines)), how=StreamOptions(workers))
    assert sent and "has the key" not in "".join(sent)


def test_dask_without_its_extra_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InputError, match=r"hopreplay\[dask\]"):
        Workers(dask="tcp://127.0.0.1:1")


@pytest.mark.slow
@pytest.mark.parametrize("form", ["plain", "gzip", "shuffled", "a line for each side"])
def test_a_dask_cluster_gives_the_same_result(form, tmp_path, same):
    from distributed import LocalCluster

    settings = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    path = written(tmp_path / "a.jsonl", FORMS[form](records(users=40)))
    with (
        LocalCluster(n_workers=2, local_directory=str(tmp_path), **settings) as cluster,
        Workers(dask=cluster.scheduler_address) as workers,
    ):
        assert same(path, how=StreamOptions(workers)).verdict == "fail"
        assert cluster.scheduler.n_tasks > 2
