"""Recording real traffic: a tap in front of an endpoint, saved and judged as it passes."""

import os
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from replay.analysis import Session
from replay.analysis.live import Judged
from replay.commands.judge_process import JudgeProcess
from replay.config.contracts import shipped
from replay.config.yamlfile import SUFFIXES
from replay.contracts.choice import choose
from replay.dialects import dialect_at, shapes, sse, surrogates, urls
from replay.errors import InfrastructureError, InputError
from replay.files.cassettes import write_cassette
from replay.files.journal import Journal
from replay.files.overwrite import refuse_to_overwrite
from replay.model import Exchange, Recording
from replay.net.environment import base_urls, unproxied
from replay.net.tap import Tap
from replay.net.upstreams import Forwarder
from replay.readers.sessions import session_of
from replay.redaction.credentials import Redactor, ambient_secrets, body_secrets, secrets_in
from replay.runner.endpoints.provenance import endpoint_name

_TAP = "outbound"
_PLACEHOLDER = "{url}"


class Recorder(ExitStack):
    def __init__(
        self, to: str, path: Path, tell: Callable[[Judged], None], warn: Callable[[str], None]
    ) -> None:
        super().__init__()
        if not urls.is_http(to):
            examples = "https://api.deepseek.com or http://localhost:8000"
            raise InputError(f"--to takes a URL such as {examples}")
        self._to, self._path, self._tell, self._warn = to, path, tell, warn
        self._empty = Recording("live", {"endpoint": endpoint_name(to)})
        self._exchanges: list[Exchange] = []
        self._secrets = ambient_secrets()
        self._redactor = Redactor(self._secrets)
        self._start = time.monotonic()
        self.left_out = 0

    def start(self, port: int, *, overwrite: bool) -> None:
        if self._path.suffix.lower() not in SUFFIXES:
            raise InputError(f"{self._path}: a cassette's name ends in .yaml")
        refuse_to_overwrite(self._path, force=overwrite)
        self._judge_process = JudgeProcess(partial(choose, shipped(), ()), self._tell)
        self.callback(self._judge_process.abandon)  # the whole file is judged at the end
        forwarder = self.enter_context(closing(Forwarder(partial(urls.forwarded, self._to))))
        self._tap = self.enter_context(closing(Tap(_TAP, port, label="record")))
        self.origin = self._tap.origin
        self._journal = Journal(self._path, self._empty)
        self._tap.serve(forwarder, self)

    def command(self, words: tuple[str, ...]) -> tuple[list[str], dict[str, str]]:
        """A command's words and environment, pointed at the tap."""
        env = dict(os.environ) | base_urls(self.origin) | unproxied()
        return [word.replace(_PLACEHOLDER, self.origin) for word in words], env

    def opened(self) -> float:
        return time.monotonic() - self._start

    def closed(self, exchange: Exchange) -> None:
        url = urls.forwarded(self._to, exchange.url.removeprefix(self.origin))
        exchange = replace(exchange, url=url)
        readable = dialect_at(url) or _is_json(exchange)
        found = secrets_in([exchange]) | (body_secrets(exchange) if readable else set())
        if not found <= self._secrets:
            self._secrets |= found
            self._redactor = Redactor(self._secrets)
        if not readable:
            self.left_out += 1
            return
        exchange = _encodable(self._redactor.exchange(exchange))
        self._exchanges.append(exchange)
        try:
            self._journal.add(exchange)
        except InfrastructureError as error:
            self._warn(f"{error}. Traffic still passes, and saving is tried again at the end")
        self._judge_process.follow(exchange)

    def finish(self) -> Session:
        """Stop, and write the file again: in the usual layout, and without keys seen only later."""
        self._tap.drain()
        self.close()
        exchanges = sorted(self._exchanges, key=lambda each: each.started)
        recording = self._redactor.recording(replace(self._empty, exchanges=tuple(exchanges)))
        write_cassette(self._path, recording)
        return session_of(recording)


def _is_json(exchange: Exchange) -> bool:
    """A cassette holds text, and credentials can be found only in a body that has names."""
    return all(
        not body or sse.is_stream(body) or shapes.unpacked(body) is not body
        for body in (exchange.request, exchange.response)
    )


def _encodable(exchange: Exchange) -> Exchange:
    """A header that is no UTF-8 arrives with lone surrogates, which YAML can't hold."""
    text = surrogates.replaced
    return replace(
        exchange,
        url=text(exchange.url),
        request_headers={name: text(each) for name, each in exchange.request_headers.items()},
        response_headers={name: text(each) for name, each in exchange.response_headers.items()},
    )
