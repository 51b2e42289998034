"""Recording real traffic: a tap in front of an endpoint, saved and judged as it passes."""

import os
import time
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, ExitStack, closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from replay.commands.judge_process import JudgeProcess
from replay.config.contracts import for_cassette, recorded_contract, shipped
from replay.config.yamlfile import SUFFIXES
from replay.contracts import Contract
from replay.contracts.choice import choose
from replay.dialects import DEFAULT_DIALECT, DIALECTS, dialect_at
from replay.errors import InfrastructureError, InputError
from replay.files.cassettes import CUT_SHORT, write_cassette
from replay.files.journal import Journal
from replay.files.writing import refuse_to_overwrite
from replay.model import Exchange, Recording
from replay.net.environment import base_urls, unproxied
from replay.net.forwarder import Forwarder, require_http
from replay.net.providers import PROVIDER_KEYS, provider_of
from replay.net.upstreams import Response, Tap, answering, refusal
from replay.readers.traffic import session_pair
from replay.redaction.credentials import sent_secrets, url_secrets
from replay.redaction.output import Output
from replay.redaction.session_pair import SessionPair
from replay.runner.endpoints.provenance import endpoint_name
from replay.tracking.tracker import Judged
from replay.wire import framing, json_text, shapes, urls

_IMITATED = ("anthropic", "openai")
"""A vendor serves the API of these contracts below a path of the same name."""
_KEY_PREFIXES = {"sk-proj-": "OPENAI", "sk-svcacct-": "OPENAI", "sk-ant-": "ANTHROPIC"}
_KEYS = (*PROVIDER_KEYS, "ANTHROPIC_AUTH_TOKEN", "AWS_BEARER_TOKEN_BEDROCK")
_SHORTEST_KEY = 8


def url_variables(to: str, contract: Contract | None) -> dict[str, str]:
    """Return the base-URL variables of the SDKs that are meant for `to`, each with its path.

    Those that lead there already are, and those of the API that the contract or the URL tells.
    If nothing tells, all are, unless several providers' keys are set. Then only OpenAI's is.
    """
    dialects = {
        name
        for name, dialect in DIALECTS.items()
        if any(_leads_to(variable, to) for variable in dialect.url_variables)
    }
    if told := contract.dialect if contract else _dialect_at(to):
        dialects.add(told)
    if not dialects:
        general = ("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY")  # most are not for a model
        keyed = {provider_of(each) for each in {*_KEYS} - {*general} if os.environ.get(each)}
        dialects = {DEFAULT_DIALECT} if len(keyed) > 1 else set(DIALECTS)
    dialects |= {each.dialect for each in _serving(to) if each.self_hosted}
    return {name: path for each in dialects for name, path in DIALECTS[each].url_variables.items()}


def foreign_keys(to: str) -> dict[str, str]:
    """Return this environment's keys that belong to another provider than `to`, by variable.

    An unknown host may be a gateway to any provider. And OPENAI_API_KEY may hold the key of any
    provider whose own variable is not set, unless the key itself says whose it is.
    """
    serving = [each for each in _serving(to) if not each.self_hosted]
    hosts = {provider_of(each.name) for each in serving}
    if not hosts or "azure" in (urlsplit(to).hostname or ""):
        return {}
    keys = {name: os.environ.get(name, "").strip() for name in _KEYS}
    own = {key for name, key in keys.items() if key and provider_of(name) in hosts}
    borrowed = () if own else {DIALECTS[each.dialect].key_variable for each in serving}
    for key in filter(None, map(keys.get, borrowed)):
        if not any(key.startswith(e) and whose not in hosts for e, whose in _KEY_PREFIXES.items()):
            own.add(key)
    return {name: key for name, key in keys.items() if key not in own and len(key) >= _SHORTEST_KEY}


def _serving(to: str) -> list[Contract]:
    return [each for each in shipped() if each.reach(to) and not each.until]


def _dialect_at(to: str) -> str | None:
    """Return the dialect that the path names, or else the vendor's own, by its shortest name."""
    if named := [each for each in urlsplit(to).path.split("/")[-2:] if each in _IMITATED]:
        return next(each.dialect for each in shipped() if each.name == named[-1])
    own = min(_serving(to), key=lambda each: len(each.name), default=None)
    return own.dialect if own else None


def _leads_to(variable: str, to: str) -> bool:
    value = os.environ.get(variable, "").partition("//")[2].rstrip("/")
    there = to.partition("//")[2].rstrip("/")
    return bool(value) and value.removesuffix("/v1") == there.removesuffix("/v1")


_TAP = "outbound"
_PLACEHOLDER = "{url}"


class Recorder(ExitStack):
    def __init__(
        self,
        to: str,
        path: Path,
        tell: Callable[[Judged], None],
        warn: Callable[[str], None],
        contract: Contract | None = None,
    ) -> None:
        super().__init__()
        require_http(to)
        self._to, self._path, self._tell, self._warn = to, path, tell, warn
        facts = {"endpoint": endpoint_name(to)} | ({"contract": contract.name} if contract else {})
        self._empty = Recording("live", facts, contract=contract and for_cassette(contract))
        # As `check` will read it from the cassette, so that the two agree.
        self.named = [*filter(None, [recorded_contract(self._empty)])]
        self._exchanges: list[Exchange] = []
        self._output = Output(url_secrets(to))
        self._start = time.monotonic()
        self._variables, self._foreign = url_variables(to, contract), foreign_keys(to)
        self.left_out = 0

    def start(self, port: int, *, overwrite: bool) -> None:
        if self._path.suffix.lower() not in SUFFIXES:
            raise InputError(f"{self._path}: a cassette's name ends in .yaml")
        refuse_to_overwrite(self._path, force=overwrite)
        self._judge_process = JudgeProcess(partial(choose, shipped(), self.named), self._judged)
        self.callback(self._judge_process.abandon)  # the whole file is judged at the end
        forwarder = Forwarder(partial(urls.forwarded, self._to))
        self._forwarder = self.enter_context(closing(forwarder))
        self._tap = self.enter_context(closing(Tap(_TAP, port, label="record")))
        self.origin = self._tap.origin
        self._journal = Journal(self._path, self._empty)
        self._tap.serve(self._upstream, self)

    def command(self, words: tuple[str, ...]) -> tuple[list[str], dict[str, str]]:
        """Return a command's words and environment, with the endpoint's SDKs led to the tap."""
        led = {name: self.origin + path for name, path in self._variables.items()}
        if led.keys() != base_urls("").keys():
            self._warn(
                f"only {', '.join(sorted(led))} will lead here, so that no other provider's key "
                "does. For another SDK, give --contract or set its base-URL variable to --to"
            )
        env = dict(os.environ) | led | unproxied()
        return [word.replace(_PLACEHOLDER, self.origin) for word in words], env

    def _upstream(self, incoming: Exchange, body: bytes) -> AbstractAsyncContextManager[Response]:
        if not (name := self._foreign_key_in(incoming)):
            return self._forwarder(incoming, body)
        why = f"refused to send the key in {name} to {endpoint_name(self._to)}, another provider"
        self._warn(why)
        return answering(lambda _: refusal(incoming.url, 403, f"hopreplay {why}"))(incoming, body)

    def _foreign_key_in(self, exchange: Exchange) -> str | None:
        sent = " ".join((exchange.url, *exchange.request_headers.values()))
        return next((name for name, key in self._foreign.items() if key in sent), None)

    def opened(self) -> float:
        return time.monotonic() - self._start

    def closed(self, exchange: Exchange) -> None:
        if self._foreign_key_in(exchange):  # it never reached the endpoint
            return
        url = urls.forwarded(self._to, exchange.url.removeprefix(self.origin))
        exchange = replace(exchange, url=url)
        if not (dialect_at(url) or _is_json(exchange)):
            self._output.add(sent_secrets(exchange))
            self.left_out += 1
            return
        self._output.learn(exchange)
        exchange = _encodable(exchange)
        self._exchanges.append(exchange)
        try:
            self._journal.add(self._output.exchange(exchange))
        except InfrastructureError as error:
            self._warn(f"{error}. Traffic still passes, and saving is tried again at the end")
        self._judge_process.follow(exchange)

    def _judged(self, judged: Judged) -> None:
        self._tell(judged._replace(findings=self._output.findings(judged.findings)))

    def finish(self) -> SessionPair:
        """Stop, and write the file again: in the usual layout, and without keys seen only later."""
        self._tap.drain()
        self.close()
        exchanges = tuple(sorted(self._exchanges, key=lambda each: each.started))
        sessions = session_pair(replace(self._empty, exchanges=exchanges), (), self._output.known)
        try:
            write_cassette(self._path, sessions.safe_recording)
        except InfrastructureError as error:
            if self._journal.incomplete:
                raise InfrastructureError(f"{error}\n{self._path}: {CUT_SHORT}") from None
            raise
        return sessions


def _is_json(exchange: Exchange) -> bool:
    """A cassette holds text, and credentials can be found only in a body that has names."""
    return all(
        not body or framing.is_stream(body) or shapes.unpacked(body) is not body
        for body in (exchange.request, exchange.response)
    )


def _encodable(exchange: Exchange) -> Exchange:
    """A header that is no UTF-8 arrives with lone surrogates, which YAML can't hold."""
    text = json_text.replaced
    return replace(
        exchange,
        url=text(exchange.url),
        request_headers={name: text(each) for name, each in exchange.request_headers.items()},
        response_headers={name: text(each) for name, each in exchange.response_headers.items()},
    )
