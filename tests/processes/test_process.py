import signal
import subprocess
import time
from contextlib import suppress

import psutil
import pytest

from tests.support.folder import COMMAND, environment
from tests.support.live import chain

FAMILY = """
child = subprocess.Popen(["sleep", "120"], env={"PATH": os.environ["PATH"]}).pid
detach = ["sh", "-c", "trap '' TERM; sleep 120 >/dev/null & echo $!"]
daemon = int(subprocess.check_output(detach, start_new_session=True))
with open("draft", "w") as file:
    print(os.getpid(), child, daemon, file=file)
os.rename("draft", "pids")
"""


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.05)
    return condition()


def survivors(folder):
    alive = []
    for pid in (folder.path / "pids").read_text().split():
        with suppress(psutil.NoSuchProcess):
            if psutil.Process(int(pid)).status() != psutil.STATUS_ZOMBIE:
                alive.append(pid)
    return alive


@pytest.mark.parametrize(
    ("ending", "timeout", "code"),
    [("ask(); ask()", 60, 0), ("os._exit(9)", 60, 3), ("time.sleep(120)", 3, 3)],
)
def test_no_process_outlives_its_scenario(loop, ending, timeout, code):
    loop.entries(app=chain(loop, FAMILY + ending, timeout=timeout))
    assert loop.call("run").code == code
    assert eventually(lambda: not survivors(loop))


@pytest.mark.parametrize(
    ("number", "code"), [(signal.SIGINT, 130), (signal.SIGTERM, 143), (signal.SIGKILL, -9)]
)
def test_no_process_outlives_hopreplay(loop, number, code):
    loop.entries(app=chain(loop, FAMILY + "time.sleep(120)"))
    env = environment(TMPDIR=str(loop.path))
    with subprocess.Popen([*COMMAND, "run"], cwd=loop.path, env=env, stderr=subprocess.PIPE) as run:
        assert eventually((loop.path / "pids").exists)
        assert len(survivors(loop)) == 3
        run.send_signal(number)
        assert (run.stderr.read(), run.wait()) == (b"", code)
    assert eventually(lambda: not survivors(loop))
