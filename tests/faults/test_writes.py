"""A full disk, Ctrl-C and kill -9, during each kind of write."""

import json
import os
import resource
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from replay.files.writing import write_atomically
from tests.faults.endpoints import converse
from tests.support import releases
from tests.support.core import PartlyRead, read_traffic
from tests.support.folder import COMMAND, ROOT, environment
from tests.support.listening import listening
from tests.support.live import chain, direct, model, posts_only

FAULTS = {"full disk": 3, "SIGINT": 130, "SIGKILL": -9}
CASSETTE = "cassettes/api/loop.yaml"
WRITES = {
    CASSETTE: "run --live -e api",
    "cassettes/api/loop.baseline.yaml": "accept",
    ".hopreplay/last-run.json": "run -e api",
    "junit.xml": "run -e api --junit junit.xml",
    "report.md": "run -e api --markdown report.md",
    "report.html": f"check {CASSETTE} --html report.html",
    "bug.yaml": f"bundle {CASSETTE} -o bug.yaml",
    "again.yaml": f"scenario {CASSETTE} -o again.yaml --force",
    "measured.yaml": "probe -e probed --no-proof --save measured.yaml",
}


@pytest.fixture(scope="module")
def strike():
    words = [sys.executable, ROOT / "tests/faults/struck.py"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(words, env=environment(), **pipes) as process:

        def run(folder, fault, path, command):
            job = [str(folder.path), fault, path.rpartition("/")[2], command.split()]
            print(json.dumps(job), file=process.stdin, flush=True)
            code, err = json.loads(process.stdout.readline())
            assert (code, "Traceback" in err) == (FAULTS[fault], False), err
            assert fault != "full disk" or ("can't write" in err and path in err)

        yield run


@pytest.mark.parametrize(("path", "command"), WRITES.items(), ids=WRITES)
def test_no_half_of_a_file_is_left_and_the_next_run_clears_up(loop, serve, strike, path, command):
    probed = posts_only(lambda each: (200, releases.completion(each.body, ("reasoning",))))
    loop.entries(api=direct(serve(model()).url), probed=direct(serve(probed).url, contract="vllm"))
    assert loop.call("run", "--live", "-e", "api").code == 0
    usual = loop.call(*command.split()).code
    old = loop.write(path, (loop.path / path).read_bytes() + b"\n").read_bytes()
    for fault in FAULTS:
        strike(loop, fault, path, command)
        if path in ("junit.xml", "report.md", "report.html"):  # it would pass for this run's
            assert not (loop.path / path).exists()
        else:
            assert (loop.path / path).read_bytes() == old
        assert len(loop.files("*.tmp")) == (fault == "SIGKILL")
    assert loop.call(*command.split()).code == usual
    assert (loop.path / path).read_bytes() != old and not loop.files("*.tmp")


@pytest.mark.parametrize("fault", FAULTS)
def test_a_second_init_finishes_the_first(folder, strike, fault):
    strike(folder, fault, "tool-loop.yaml", "init cut")
    assert not (folder.path / "cut/scenarios/tool-loop.yaml").exists()
    assert [folder.call("init", name).code for name in ("cut", "whole")] == [0, 0]
    files = folder.files()
    whole = {name[6:]: text for name, text in files.items() if name.startswith("whole/")}
    assert {name[4:]: text for name, text in files.items() if name.startswith("cut/")} == whole


def test_record_keeps_what_fitted_and_traffic_still_passes(folder, endpoint):
    api, path = endpoint(), folder.path / "out.yaml"
    with listening(folder.path, "record", "--to", api.url, "-o", path) as record:
        assert converse(api, record.origin, record.http)
        room = 2 * path.stat().st_size + 99, resource.RLIM_INFINITY
        psutil.Process(record.process.pid).rlimit(resource.RLIMIT_FSIZE, room)
        assert all(converse(api, record.origin, record.http) for _ in range(6))
        run = record.stop()
    assert (run.code, "Traffic still passes" in run.err) == (3, True), run.err
    with pytest.raises(PartlyRead, match="incomplete") as cut_short:
        read_traffic(path)
    assert 2 <= len(cut_short.value.recording.exchanges) < 14 and not folder.files("*.tmp")


def test_a_chain_with_no_room_for_temporary_files_is_an_error(loop):
    loop.entries(app=chain(loop))
    assert loop.call("run").code == 0
    done = shell(loop, 'ulimit -f 0; "$@" run')
    assert (done.returncode, "the system refused" in done.stdout) == (3, True), done.stdout


def shell(folder, script, **more):
    words = ["sh", "-c", script, "sh", *COMMAND]
    more = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | more
    done = subprocess.run(words, cwd=folder.path, env=environment(), timeout=300, **more)
    assert "Traceback" not in done.stderr and "Exception" not in done.stderr, done.stderr
    return done


@pytest.mark.parametrize(
    ("words", "code"),
    [("run >/dev/full", 3), ("run --json >&-", 3), ("run 2>&-", 0), ("run", 0)],
)
def test_output_that_goes_nowhere_costs_no_file(loop, serve, words, code):
    """Without a redirection, the output is a pipe whose reader has left, as after `| head`."""
    loop.entries(api=direct(serve(model()).url))
    reader, writer = os.pipe()
    os.close(reader)
    done = shell(loop, f'"$@" {words} --live --junit junit.xml', stdout=writer)
    os.close(writer)
    assert (done.returncode, "can't write standard output" in done.stderr) == (code, code == 3)
    assert {"junit.xml", ".hopreplay/last-run.json", CASSETTE} <= loop.files().keys()


def test_writers_of_one_file_all_succeed_and_leave_one_whole_text(folder):
    texts = [f"{number}\n" * 5000 for number in range(40)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(write_atomically, [folder.path / "file"] * 40, texts))
    [(name, content)] = folder.files().items()
    assert name == "file" and content.decode() in texts


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    write_atomically(pipe, "half \ud83d")
    assert (os.read(reader, 99), pipe.is_fifo()) == (b"half \\ud83d", True)
    os.close(reader)
