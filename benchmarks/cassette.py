"""A long cassette, loaded and replayed to an HTTP client, with strict matching on the body.

A sample loads the cassette and sends its requests from an httpx client, with imports done. Every
side must return the recorded answers, and refuse a request whose reasoning was changed. hopreplay
matches on the JSON's meaning. The peers match on `method`, `uri` and `body`: cassetter's
`json_body` is slower, and vcrpy's `raw_body` is far faster but refuses a respelled body. cassetter
gets the TOML form, which it loads fastest.
"""

import gc
import json
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import cassetter
import httpx
import vcr
from cassetter.cli import convert_file

from benchmarks.projects import BASE, ENTRY, write_plain_cassette, write_project
from benchmarks.row import Row, medians
from replay.commands.serve import Server, load_served
from replay.config.yamlfile import YamlFile
from replay.fake.player import Player
from replay.files.cassettes import cassette_path, read_cassette
from replay.model import Exchange

_TURNS = 100
_Post = Callable[[str], httpx.Response]
_Side = Callable[[], AbstractContextManager[_Post]]
"""Loads a cassette, and gives a way to send it a body."""


def _poster(client: httpx.Client, base: str = BASE) -> _Post:
    url, headers = f"{base}/v1/chat/completions", {"content-type": "application/json"}
    return lambda body: client.post(url, content=body, headers=headers)


@contextmanager
def _played(path: Path) -> Iterator[_Post]:
    """The player of `run` and `serve`, put where the peers put theirs: under the client."""
    player = Player(read_cassette(YamlFile.read(path)).exchanges)

    def answer(request: httpx.Request) -> httpx.Response:
        found = player.play(request.read().decode())
        if not found or (found.method, found.url) != (request.method, str(request.url)):
            return httpx.Response(400)
        return httpx.Response(found.status, headers=found.response_headers, text=found.response)

    with httpx.Client(transport=httpx.MockTransport(answer)) as client:
        yield _poster(client)


@contextmanager
def _served(client: httpx.Client, path: Path) -> Iterator[_Post]:
    served = load_served(path, (), loose=False, warn=lambda _: None)
    with Server(served, lambda _: None) as server:
        yield _poster(client, server.start("127.0.0.1", 0, paced=False))


@contextmanager
def _vcrpy(client: httpx.Client, path: Path, matcher: str) -> Iterator[_Post]:
    with vcr.use_cassette(str(path), record_mode="none", match_on=["method", "uri", matcher]):
        yield _poster(client)


@contextmanager
def _cassetter(client: httpx.Client, path: Path) -> Iterator[_Post]:
    with cassetter.use_cassette(
        path, record_mode="none", match_on=["method", "uri", "body"], intercept=["httpx"]
    ):
        yield _poster(client)


def _milliseconds(side: _Side, exchanges: Sequence[Exchange]) -> float:
    gc.collect()  # or one side pays for another's garbage
    start = time.perf_counter()
    with side() as post:
        answers = [post(each.request).json() for each in exchanges]
        seconds = time.perf_counter() - start
    assert answers == [json.loads(each.response) for each in exchanges]
    return seconds * 1000


def _refuses(side: _Side, body: str) -> bool:
    misses = vcr.errors.CannotOverwriteExistingCassetteException, cassetter.NoMatchError
    with side() as post, suppress(*misses):
        return post(body).status_code == 400
    return True


def _respelled(body: str) -> str:
    return json.dumps(json.loads(body), sort_keys=True, separators=(",", ":"))


def rows() -> Iterator[Row]:
    with TemporaryDirectory() as folder, httpx.Client(trust_env=False) as client:
        root = Path(folder)
        [recording] = write_project(root, 1, _TURNS)
        assert recording.scenario
        own = cassette_path(root, ENTRY, recording.scenario.stem)
        write_plain_cassette(root / "plain.yaml", recording)
        convert_file(root / "plain.yaml", root / "native.toml")  # the form that it loads fastest
        played, served = partial(_played, own), partial(_served, client, own)
        rival = partial(_cassetter, client, root / "native.toml")
        vcrpy, raw = (partial(_vcrpy, client, root / "plain.yaml", m) for m in ("body", "raw_body"))
        sent = recording.exchanges
        damaged = sent[1].request.replace("no live data", "no data")
        assert all(_refuses(side, damaged) for side in (played, served, rival, vcrpy, raw))
        respelled = [replace(e, request=_respelled(e.request)) for e in sent]

        def timed(rounds: int, *sides: _Side, bodies: Sequence[Exchange] = sent) -> list[float]:
            return medians(rounds, *(partial(_milliseconds, side, bodies) for side in sides))

        ours, cassetter_ms = timed(21, played, rival)
        [serve_ms], [raw_ms], [vcrpy_ms] = timed(5, served), timed(3, raw), timed(1, vcrpy)
        parsed = timed(5, played, rival, bodies=respelled)
    work = "a 100-turn cassette"
    row = partial(Row, unit="ms", bound="at least", speedup=True)
    against_vcrpy = partial(row, peer="vcrpy", theirs=vcrpy_ms, goal=20)
    yield against_vcrpy(f"{work} (vcrpy on raw bytes: {raw_ms:,.0f} ms)", ours=ours)
    yield against_vcrpy(f"{work} through `serve`", ours=serve_ms)
    aside = f"with respelled bodies: {parsed[0]:,.0f} ms against {parsed[1]:,.0f} ms"
    yield row(f"{work} ({aside})", ours=ours, peer="cassetter", theirs=cassetter_ms, goal=1)
