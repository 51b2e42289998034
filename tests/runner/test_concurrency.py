import signal
import subprocess
import time

import psutil
import pytest

from tests.support.folder import COMMAND, environment
from tests.support.live import chain
from tests.support.pytests import PYTEST

ARRIVE = "open(f'{os.getpid()}.pid', 'w').close()\n"
# No app goes on until all four are in the middle of their loop.
MEETING = f"""
import glob
ask()
{ARRIVE}
while len(glob.glob("*.pid")) < 4:
    time.sleep(0.01)
if job["scenario"] == "s2":
    del history[1]["reasoning_content"]
probe("memory", history)
ask()
"""


def copies(loop, count):
    original = loop.path / "scenarios/loop.yaml"
    for at in range(count):
        loop.write(f"scenarios/s{at}.yaml", original.read_text("utf-8").replace("live", f"{at}"))
    original.unlink()


def test_scenarios_that_overlap_keep_their_own_observations(loop):
    copies(loop, 4)
    loop.entries(app=chain(loop, MEETING, probes=["memory"], concurrency=4, timeout=30))
    results = loop.call("run", "--json").results
    seen = [(r["verdict"], r["exchanges"], [f["hop"] for f in r["findings"]]) for r in results]
    assert seen == [("pass", 2, []), ("pass", 2, []), ("fail", 2, ["memory"]), ("pass", 2, [])]


@pytest.mark.parametrize(
    ("command", "running"),
    [([*COMMAND, "run"], 4), ([*COMMAND, "run", "--jobs", "2"], 2), ([*PYTEST, "scenarios"], 1)],
)
def test_ctrl_c_leaves_no_process_and_starts_no_other(loop, command, running):
    copies(loop, 8)
    loop.entries(app=chain(loop, ARRIVE + "time.sleep(120)", concurrency=4))
    with subprocess.Popen(command, cwd=loop.path, env=environment()) as run:
        try:
            deadline = time.monotonic() + 60
            while len(loop.files("*.pid")) < running and time.monotonic() < deadline:
                time.sleep(0.05)
            run.send_signal(signal.SIGINT)
            assert run.wait(30) in (2, 130)
        finally:
            run.kill()
    pids = [int(name.removesuffix(".pid")) for name in loop.files("*.pid")]
    assert [psutil.pid_exists(pid) for pid in pids] == [False] * running
