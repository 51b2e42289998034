"""Logs in other layouts and compressions. A call that can't be read never lets a log pass."""

import bz2
import gzip
import json
import lzma
import subprocess
import sys

import pytest

import replay
from tests.readers.test_logs import as_lines, calls, checked, kinds

URL = "https://api.deepseek.com/chat/completions"
LOSSY, ANSWER = calls(keeps=False, number=99)[1]


def lines(keeps=True, number=0):
    return [{"url": URL, "request": sent, "response": got} for sent, got in calls(keeps, number)]


@pytest.mark.parametrize(
    ("line", "verdict"),
    [
        ({"url": URL, "sent": LOSSY, "got": ANSWER}, "inconclusive"),
        ({"http": {"target": URL, "status": 400}}, "inconclusive"),
        ({"outgoing": json.dumps(LOSSY)}, "inconclusive"),
        ({"url": "/v1/responses", "request": None, "status": 200}, "inconclusive"),
        ({"url": "/v1/responses", "request": {"body": {}}, "status": 200}, "inconclusive"),
        ({"level": "info", "msg": "listening", "port": 80}, "pass"),
        ({"url": "/healthz", "status": 200}, "pass"),
        ({"method": "OPTIONS", "url": URL, "status": 204}, "pass"),
        ({"level": "info", "msg": "upstream chosen", "url": URL}, "pass"),
    ],
)
def test_a_line_blocks_a_pass_only_if_it_shows_a_call_that_was_not_read(folder, line, verdict):
    healthy = [each for number in range(8) for each in lines(number=number)]
    found = checked(folder, as_lines([*healthy, line]))
    assert (found.verdict, found.coverage.intact, kinds(found)) == (verdict, 8, [])
    assert sum(each.count for each in found.coverage.unjudged) == (verdict != "pass")


@pytest.mark.parametrize(("keeps", "found"), [(True, []), (False, ["dropped"])])
def test_an_access_log_of_nginx_is_read(folder, keeps, found):
    logged = [
        {
            "request": "POST /v1/chat/completions HTTP/1.1",
            "status": "200",
            "request_body": json.dumps(sent),
            "resp_body": json.dumps(got),
        }
        for sent, got in calls(keeps)
    ]
    result = checked(folder, as_lines(logged))
    assert (result.verdict, kinds(result)) == ("pass" if keeps else "fail", found)


@pytest.mark.parametrize(("suffix", "module"), [("gz", gzip), ("xz", lzma), ("bz2", bz2)])
def test_a_rotated_log_is_joined_however_it_is_compressed(tmp_path, suffix, module):
    (tmp_path / "app.jsonl").write_text(as_lines(lines()))
    rotated = tmp_path / f"app.jsonl.1.{suffix}"
    rotated.write_bytes(module.compress(as_lines(lines(keeps=False, number=1)).encode()))
    (result,) = replay.check(tmp_path, join=True)
    assert (kinds(result), result.coverage.intact) == (["dropped"], 1)

    rotated.write_bytes(rotated.read_bytes()[:-30])
    (result,) = replay.check(rotated)
    assert result.verdict != "pass" and "file is damaged or cut short" in result.reason


def test_a_damaged_xz_file_is_named_as_that(tmp_path):
    (tmp_path / "app.jsonl.xz").write_bytes(b"\xfd7zXZ\0" + b"garbage" * 20)
    (result,) = replay.check(tmp_path / "app.jsonl.xz")
    assert result.verdict == "error" and "this xz file is damaged" in result.reason


def test_a_python_without_bz2_and_lzma_reads_other_files(tmp_path):
    plain, packed = tmp_path / "app.jsonl", tmp_path / "app.jsonl.xz"
    plain.write_text(as_lines(lines()))
    packed.write_bytes(lzma.compress(plain.read_bytes()))
    code = (
        "import sys; sys.modules.update(bz2=None, lzma=None); import replay\n"
        "for path in sys.argv[1:]: (one,) = replay.check(path); print(one.verdict, one.reason)"
    )
    out = subprocess.check_output([sys.executable, "-c", code, plain, packed], text=True)
    first, second = out.splitlines()
    assert first.startswith("pass") and "built without lzma" in second
