"""Runs that share a folder: at once, or one after another was killed."""

import subprocess
from contextlib import ExitStack

import pytest

from replay.baselines.last_run import read_last_run
from replay.cli import output
from replay.errors import InfrastructureError
from replay.files.journal import Journal
from replay.model import Exchange, Recording
from replay.runner.endpoints import shared_endpoint
from tests.support.core import read_traffic
from tests.support.folder import COMMAND, environment
from tests.support.live import chain
from tests.support.processes import alive, eventually

WAITS = """
open("pid.new", "w").write(str(os.getpid()))
os.rename("pid.new", "pid")
while not os.path.exists("go"):
    time.sleep(0.01)
ask(); ask()
"""


@pytest.fixture
def started(loop, tmp_path_factory, monkeypatch):
    """Start hopreplay, and wait until the app is running. Temporary folders go to `started.tmp`."""
    loop.entries(app=chain(loop, WAITS), other=chain(loop, WAITS))
    with ExitStack() as stack:

        def start(*words):
            env = environment(TMPDIR=str(start.tmp))
            process = stack.enter_context(
                subprocess.Popen([*COMMAND, *words], cwd=loop.path, env=env)
            )
            stack.callback(process.kill)
            assert eventually((loop.path / "pid").exists)
            return process

        start.tmp = tmp_path_factory.mktemp("temporary")
        monkeypatch.setattr("tempfile.tempdir", str(start.tmp))
        yield start


def test_a_second_run_says_that_it_waits_and_gives_up_and_the_first_is_unharmed(
    loop, started, monkeypatch
):
    first = started("run", "-e", "app")
    monkeypatch.setattr(shared_endpoint, "_LONGEST_WAIT_SECONDS", 0.5)
    monkeypatch.setattr(output, "_QUIET_SECONDS", 0.01)
    second = loop.call("run", "-e", "app")
    assert (second.code, "has held app for 0.5 s" in second.out) == (3, True)
    assert "waiting for another run of app" in second.err
    [its_folder] = started.tmp.iterdir()
    loop.entries(other=chain(loop))
    assert loop.call("run").code == 0 and its_folder.exists()
    loop.write("go", "")
    assert first.wait() == 0
    assert [(each.entry, each.verdict) for each in read_last_run(loop.path)] == [("app", "pass")]


def test_the_next_run_clears_what_a_killed_one_left(loop, started):
    killed = started("run", "-e", "app")
    killed.kill()
    killed.wait()
    assert eventually(lambda: not alive((loop.path / "pid").read_text()))
    assert len(list(started.tmp.iterdir())) == 1
    (started.tmp / "hopreplay-notes").mkdir()
    loop.write("go", "")
    assert loop.call("run", "-e", "app").code == 0
    assert [each.name for each in started.tmp.iterdir()] == ["hopreplay-notes"]


def test_the_command_of_a_killed_record_is_stopped(loop, started, serve):
    script = "echo $$ > pid.new; mv pid.new pid; exec sleep 60"
    to = serve(lambda _: (404, {})).url
    started("record", "--to", to, "-o", "out.yaml", "--", "sh", "-c", script).kill()
    assert eventually(lambda: not alive((loop.path / "pid").read_text()))


def test_two_recorders_of_one_file_do_not_write_into_each_other(tmp_path):
    path, empty = tmp_path / "out.yaml", Recording("live", {})
    ours, theirs = Exchange("/", "ours", 200), Exchange("/", "theirs " * 20, 200)
    first = Journal(path, empty)
    first.add(ours)
    Journal(path, empty).add(theirs)
    with pytest.raises(InfrastructureError, match="something else has written"):
        first.add(ours)
    assert read_traffic(path).exchanges == (theirs,)
