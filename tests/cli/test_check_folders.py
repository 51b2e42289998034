"""A folder passes only if nothing in it can hide a loss, be its logs small or streamed."""

import gzip
import json

import pytest

import replay
from tests.support.traffic import REASONING, URL, bodies, cassette, dumps, lines

CLEAN = cassette(bodies(REASONING))
LOST = "I need the weather"
LOSS_AND_TWIN = pytest.mark.parametrize(("returned", "code"), [(LOST, 1), (REASONING, 0)])
CURL = f"""curl {URL} -d '{{"model": "m", "messages": [...]}}'\n"""


@pytest.fixture
def check(folder):
    """Check files in a folder that has a good cassette too."""
    folder.write("good.yaml", CLEAN)

    def check(files, *arguments):
        for name, text in files.items():
            packed = name.lower().endswith(".gz")
            folder.write(name, gzip.compress(text.encode()) if packed else text)
        return folder.call("check", *(arguments or ["."]))

    return check


def log(returned=REASONING, **options):
    pairs = bodies(returned, **options)
    return [{"url": URL, "status": 200, "request": one, "response": other} for one, other in pairs]


def as_text(record):
    return f"INFO POST {URL} {dumps(record['request'])}\nINFO got {dumps(record['response'])}\n"


def in_docker(text):
    return lines({"log": each, "stream": "stdout"} for each in text.splitlines(keepends=True))


@LOSS_AND_TWIN
@pytest.mark.parametrize(
    "name", ["gw.log", "GW.TXT", "gw.gz", "gw.example.com.GZ", "gw", "nohup.out", "capture.dat"]
)
def test_a_log_is_judged_under_any_name(check, name, returned, code):
    run = check({name: lines(log(returned))}, ".", "--json")
    assert (run.code, len(run.results)) == (code, 2)


@pytest.mark.parametrize("flags", [(), ("--join",)])
def test_ordinary_files_are_counted_and_block_nothing(folder, flags):
    others = {
        **dict.fromkeys(["README.md", "README", "README.txt", "Makefile", "ask.sh"], CURL),
        "ask": f"#!/bin/sh\n{CURL}",
        "app.py": 'create(model="m", messages=[{"role": "user", "content": question}])',
        "ask.j2": '{"model": "m",\n"messages": {{ history }}}',
        "LICENSE": "Permission is granted [1].\n",
        "notes.txt": "version: 2\n- to do: [\n",
        "requirements.txt": "openai>=1\n",
        "logo.png": b"\x89PNG\0\0",
        "site.tar.gz": gzip.compress(b"a\0"),
        ".env": "A=1",
    }
    for name, content in (others | {"good.yaml": CLEAN}).items():
        folder.write(name, content)
    run = folder.call("check", ".", "--strict", *flags)
    assert (run.code, f"Left out {len(others)} files" in run.out) == (0, True)
    report = json.loads(folder.call("check", ".", "--json", *flags).out)
    assert sorted(report["left_out"]) == sorted(others)
    assert len(replay.check(folder.path)[0].left_out) == len(others)


def test_a_log_that_only_mentions_errors_blocks_nothing(folder):
    folder.write("good.yaml", CLEAN)
    folder.write("web.log", "INFO started\nERROR upstream gave HTTP 502\n")
    assert folder.call("check", ".").code == 0


@pytest.mark.parametrize("side", ["request", "response"])
@pytest.mark.parametrize("keep", [-30, None])
def test_a_file_with_a_cut_body_blocks_the_folder(check, side, keep):
    records = log()
    cut = records[side == "request"]
    cut[side] = dumps(cut[side])[:keep]
    assert check({"gw.jsonl": lines(records)}).code == (4 if keep else 0)


@LOSS_AND_TWIN
@pytest.mark.parametrize(
    ("older", "newer"),
    [
        ("gw.jsonl.1", "gw.jsonl"),
        ("gw.log.10.gz", "gw.log.9"),
        ("gw.log-20261201.gz", "gw.log-20261202"),
        ("gw.log.2026-12-01_13-00-00", "gw.log"),
        ("0.log.20261201-130000.gz", "0.log"),
        ("gw-2026-12-01T10-00-00.000.log.gz", "gw.log"),
        ("gw.1.jsonl", "gw.jsonl"),
        ("gw.1.gz", "gw"),
    ],
)
def test_the_rotated_parts_of_a_log_are_one_log(check, older, newer, returned, code):
    first, second = log(returned)
    halves = [{"url": URL, "request": first["request"]}, {"response": first["response"]}]
    files = {older: lines([{"msg": "started"}, halves[0]]), newer: lines([halves[1], second])}
    for arguments in (["."], [newer, older, "good.yaml"]):
        run = check(files, *arguments, "--json")
        assert (run.code, [each["exchanges"] for each in run.results]) == (code, [2, 2])


@LOSS_AND_TWIN
def test_a_log_that_was_emptied_while_it_was_open_is_judged(check, returned, code):
    assert check({"gw.log": "\0" * 2000 + lines(log(returned))}, ".", "--strict").code == code


@LOSS_AND_TWIN
@pytest.mark.parametrize("at", [1, 2, 3])
def test_the_parts_of_a_containers_log_are_one_log(check, at, returned, code):
    written = in_docker("".join(map(as_text, log(returned)))).splitlines(keepends=True)
    older, newer = "".join(written[:at]), "".join(written[at:])
    run = check({"c0-json.log.1": older, "c0-json.log": newer}, ".", "--strict")
    assert run.code == code


@pytest.mark.parametrize(
    "names",
    [("a-1.jsonl", "a-2.jsonl"), ("pid-481516.log", "pid-234200.log"), ("a/gw.log.1", "b/gw.log")],
)
def test_other_files_are_judged_apart(check, names):
    run = check(dict.fromkeys(names, lines(log())), ".", "--json")
    assert [each["verdict"] for each in run.results] == ["pass"] * 3


FORMS = {
    "gw.jsonl": lines,
    "gw.log": lambda records: "".join(f"INFO {dumps(each)}\n" for each in records),
    "c0-json.log": lambda records: in_docker("".join(f"INFO {dumps(each)}\n" for each in records)),
}


@pytest.mark.parametrize("name", FORMS)
def test_a_cut_last_line_never_passes(check, name):
    write, (first, last) = FORMS[name], log(LOST, call="call_00_Bn7Qw2Lk9Zx4Vt6Rm1Pc")
    before, line = write([*log(), first]), write([last])
    for end in range(25, len(line) - 5, 41):
        assert check({name: before + line[:end]}).code in (1, 4), line[:end]
    assert check({name: before}).code == 0


@pytest.mark.parametrize(("returned", "codes"), [(LOST, {1}), (REASONING, {2, 4})])
@pytest.mark.parametrize("place", ["result", "parameter", "answer"])
@pytest.mark.parametrize("depth", [101, 5000])
@pytest.mark.parametrize("name", ["gw.jsonl", "gw.log"])
def test_a_value_that_is_too_deep_costs_only_its_line(check, name, depth, place, returned, codes):
    first, deep = log(call="call_00_Bn7Qw2Lk9Zx4Vt6Rm1Pc")
    if place == "result":
        deep["request"]["messages"][-1]["content"] = "[" * depth + "]" * depth
    else:
        deep["request" if place == "parameter" else "response"]["extra"] = "@"
    text = FORMS[name]([first, deep, *log(returned)]).replace('"@"', "[" * depth + "]" * depth)
    run = check({name: text}, name)
    assert (run.code in codes, f"{name}:2" in run.out) == (True, True), run.out
