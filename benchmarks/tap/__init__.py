"""`hopreplay record`, mitmdump and no proxy at all, between the same client and endpoint.

One client calls one endpoint over loopback: directly, through hopreplay, and through a quiet
`mitmdump` in reverse mode that streams every response. A request has a key and 8 kB of prompt. The
answer is a chat stream, with a token in each event of about 210 bytes, and each event in one HTTP
chunk. A proxy comes to rest before the next side's sample. Both proxies' files must hold every
response.
"""

import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

import psutil

from benchmarks.row import Row, medians
from benchmarks.tap.client import Client
from replay.net.environment import free_port
from replay.readers.traffic import read_traffic

BIN = Path(sys.executable).parent
_PEER = "mitmproxy"
# How mitmproxy's manual streams every response. `store_streamed_bodies` gets them into its file.
ADDON = "def responseheaders(flow):\n    flow.response.stream = True\n"


def rows() -> Iterator[Row]:
    work = "a recording tap, time added to the first byte"
    direct, ours, theirs = _measured(200, lambda client: client.one(20, 0.001).first_byte * 1000)
    yield Row(work, "ms", ours - direct, _PEER, theirs - direct, "at most", 0.5)

    work = "a recording tap, stream events a second"
    direct, ours, theirs = _measured(5, _events_a_second)
    yield Row(f"{work} (direct: {direct:,.0f})", "events/s", ours, _PEER, theirs, "at least", 5)

    work = "100 paced streams through a tap"
    direct, ours, theirs = _measured(5, lambda client: client.many(100, 200, 0.01).last_byte)
    yield Row(f"{work} ({_PEER}: {theirs:.2f} s)", "s", ours, "direct", direct, "at most", 1.15)


def _events_a_second(client: Client) -> float:
    """Each to its last byte, which `record` passes on only when the stream is saved."""
    streams, count = 10, 2000
    return streams * count / sum(client.one(count).last_byte for _ in range(streams))


def _measured(rounds: int, work: Callable[[Client], float]) -> list[float]:
    """The medians of no proxy, ours and the peer's, once both files are seen to be complete."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        cassette, flows, addon = folder / "ours.yaml", folder / "flows", folder / "stream.py"
        addon.write_text(ADDON)
        with ExitStack() as stack:
            origin = free_port()
            url = f"http://127.0.0.1:{origin}"
            record = (BIN / "hopreplay", "record", "--to", url, "-o", cassette, "--listen")
            mitmdump = (
                *(BIN / "mitmdump", "-q", "--mode", f"reverse:{url}", "-w", flows, "-s", addon),
                *("--set", "store_streamed_bodies=true", "--set", f"confdir={folder}"),
                *("--listen-host", "127.0.0.1", "--listen-port"),
            )
            sides = [
                stack.enter_context(each)
                for each in (
                    serving(origin, sys.executable, "-m", "benchmarks.tap.origin"),
                    serving(free_port(), *record),
                    serving(free_port(), *mitmdump),
                )
            ]
            samples = [partial(sample, work, *side) for side in sides]
            medians(1, *samples)  # to warm up
            figures = medians(rounds, *samples)
        (_, ours), (_, theirs) = sides[1:]
        if Counter(e.response.encode() for e in read_traffic(cassette).exchanges) != ours.bodies:
            raise RuntimeError("hopreplay's file does not hold what passed")
        if any(flows.read_bytes().count(body) != n for body, n in theirs.bodies.items()):
            raise RuntimeError("mitmproxy's file does not hold what passed")
        return figures


def sample(work: Callable[[Client], float], server: psutil.Process, client: Client) -> float:
    """Waits for the server to rest, so that the judging that is left slows no other side."""
    figure = work(client)
    client.verify()
    processes = (server, *server.children())
    while True:
        before = [each.cpu_times() for each in processes]
        time.sleep(0.02)
        waiting = any(each.status() == psutil.STATUS_RUNNING for each in processes)
        if not waiting and before == [each.cpu_times() for each in processes]:
            return figure


@contextmanager
def serving(port: int, *words: str | Path) -> Iterator[tuple[psutil.Process, Client]]:
    """Runs a command whose last word is its port."""
    with (
        TemporaryFile() as log,
        subprocess.Popen([*words, str(port)], stdout=log, stderr=log) as child,
    ):
        try:
            while child.poll() is None:
                try:
                    client = Client(port)
                    break
                except ConnectionRefusedError:
                    time.sleep(0.05)
            else:
                log.seek(0)
                raise RuntimeError(f"{words[0]} did not start: {log.read().decode()}")
            with closing(client):
                yield psutil.Process(child.pid), client
        finally:
            child.terminate()
