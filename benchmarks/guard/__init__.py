"""`hopreplay guard`, between the tap benchmark's client and endpoint. The client loses state.

The guard uses a SQLite file, and mitmdump saves nothing. The client drops all reasoning, and each
answer's `x-hopreplay` header must say that every turn was restored. "Forwarding" is the same proxy
with no policy, and `json` is a `loads` and a `dumps` of the restored body.
"""

import json
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks.row import Row, medians
from benchmarks.tap import ADDON, BIN, sample, serving
from benchmarks.tap.client import QUESTION, Client, request
from benchmarks.tap.origin import events
from replay.model import JSON
from replay.net.environment import free_port

_Side = tuple[psutil.Process, Client]
_TURNS, _THOUGHT = 25, 900
"""A history's turns, and the events of each one's answer, which make 4 kB of reasoning."""
_RESULT = "Rain in the north, 17 °C, and a wind from the east.\n" * 66
_MANY_TURNS = 100_000


def rows() -> Iterator[Row]:
    yield from (measure() for measure in (_first_byte, _long_history, _paced_streams, _memory))


def _first_byte() -> Row:
    with _sides(1, "direct", "guard", "mitmproxy") as sides:
        direct, ours, theirs = _medians(200, sides, lambda c: c.one(20, 0.001).first_byte * 1000)
    work = "the guard, time added to the first byte, one restored turn"
    return Row(work, "ms", ours - direct, "mitmproxy", theirs - direct, "at most", 1)


def _long_history() -> Row:
    requests = 100

    def in_proxy(server: psutil.Process, client: Client) -> float:
        before = sum(server.cpu_times()[:2])
        sample(lambda _: sum(client.one(20).last_byte for _ in range(requests)), server, client)
        return (sum(server.cpu_times()[:2]) - before) * 1000 / requests

    def in_json() -> float:
        before = time.process_time()
        for _ in range(requests):
            json.dumps(json.loads(body))
        return (time.process_time() - before) * 1000 / requests

    with _sides(_TURNS, "guard", "plain") as sides:
        body = json.dumps({"messages": _history(_TURNS, reasoning=_reasoning())}).encode()
        ours, plain, parsing = medians(7, *(partial(in_proxy, *side) for side in sides), in_json)
    work = f"the guard, processor time for {_TURNS} restored turns in {len(body) / 1000:.0f} kB"
    peer = f"forwarding ({plain:.2g} ms), plus 3× `json` ({parsing:.2g} ms)"
    return Row(work, "ms", ours, peer, plain + 3 * parsing, "at most", 1)


def _paced_streams() -> Row:
    with _sides(1, "direct", "guard") as sides:
        direct, ours = _medians(5, sides, lambda client: client.many(100, 200, 0.01).last_byte)
    return Row("100 paced streams through the guard", "s", ours, "direct", direct, "at most", 1.15)


def _memory() -> Row:
    """Each conversation is new, and has two turns. Its second request has lost the first one."""
    sizes = []
    with _sides(0, "guard") as [(server, client)]:
        for number in range(1, _MANY_TURNS // 2 + 1):
            question = {"role": "user", "content": f"Will it rain on day {number}?"}
            for turns in (0, 1):
                _losing(client, [question, *_history(turns)[1:]], restored=turns)
                client.one(8)
                client.verify()
            if number * 2 in (_MANY_TURNS // 10, _MANY_TURNS):
                sizes.append(server.memory_info().rss / 1e6)
    work = f"the guard, memory after {_MANY_TURNS:,} turns"
    return Row(work, "MB", sizes[1], "a tenth", sizes[0], "at most", 1.05)


def _medians(rounds: int, sides: list[_Side], work: Callable[[Client], float]) -> list[float]:
    samples = [partial(sample, work, *side) for side in sides]
    medians(1, *samples)  # to warm up
    return medians(rounds, *samples)


@contextmanager
def _sides(turns: int, *names: str) -> Iterator[list[_Side]]:
    """Start the named proxies. Each one's client has had `turns` answers, and sends them back."""
    with TemporaryDirectory() as name, ExitStack() as stack:
        folder, port = Path(name), free_port()
        url, addon = f"http://127.0.0.1:{port}", folder / "stream.py"
        addon.write_text(ADDON)
        commands: dict[str, tuple[str | Path, ...]] = {
            "guard": (
                *(sys.executable, "-m", "replay", "guard", "--to", url, "--contract", "deepseek"),
                *("--store", folder / "guard.db", "--listen"),
            ),
            "plain": (sys.executable, "-m", "benchmarks.guard.plain", url),
            "mitmproxy": (
                *(BIN / "mitmdump", "-q", "--mode", f"reverse:{url}", "-s", addon),
                *("--set", f"confdir={folder}", "--listen-host", "127.0.0.1", "--listen-port"),
            ),
        }
        direct = stack.enter_context(serving(port, sys.executable, "-m", "benchmarks.tap.origin"))
        sides = []
        for each in names:
            own = commands.get(each)
            sides.append(side := stack.enter_context(serving(free_port(), *own)) if own else direct)
            for done in range(turns + 1):
                _losing(side[1], _history(done), restored=done if each == "guard" else None)
                if done < turns:
                    side[1].one(_THOUGHT)
                    side[1].verify()
        yield sides


def _losing(client: Client, messages: list[JSON], restored: int | None) -> None:
    """Have the client send these messages, and require the guard's word that it restored them."""
    client.request = cache(partial(request, messages))
    client.header = b"" if restored is None else b"restored=%d, missed=0" % restored


def _history(turns: int, reasoning: str | None = None) -> list[JSON]:
    function = {"name": "weather", "arguments": '{"city": "Taipei"}'}
    call = {"id": "call_0", "type": "function", "function": function}
    turn: JSON = {"role": "assistant", "content": None, "tool_calls": [call]}
    turn |= {"reasoning_content": reasoning} if reasoning else {}
    result = {"role": "tool", "tool_call_id": "call_0", "content": _RESULT}
    return [QUESTION, *[turn, result] * turns]


def _reasoning() -> str:
    deltas = (json.loads(each[5:])["choices"][0]["delta"] for each in events(_THOUGHT)[:-1])
    return "".join(each.get("reasoning_content", "") for each in deltas)
