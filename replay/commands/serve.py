"""A file as an endpoint. Only answers are taken from it: no header, no host and no command."""

import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from replay import limits
from replay.commands.judge_process import JudgeProcess
from replay.config.contracts import load_contract, scripted_contracts
from replay.config.scenarios import load_scenarios
from replay.config.yamlfile import SUFFIXES, YamlFile
from replay.contracts import Contract
from replay.contracts.contract import unknown
from replay.dialects import DIALECTS
from replay.errors import InputError
from replay.fake.playback import Playback
from replay.fake.scripted import ScriptedModel
from replay.model import Exchange, Reply, Request, Scenario
from replay.net.upstreams import Tap, answering
from replay.readers.traffic import read_traffic, session_of
from replay.redaction.output import Output
from replay.tracking.tracker import Judged


class Served(NamedTuple):
    mode: Literal["script", "strict", "place"]
    answer: Callable[[Exchange], Exchange]
    contracts: dict[str, Contract]
    """By dialect."""
    invented: bool
    """Whether the answers are a script's, be it played now or when the file was recorded."""
    timed: bool = False


def load_served(
    path: Path, contracts: Sequence[Contract], *, loose: bool, warn: Callable[[str], None]
) -> Served:
    recording = read_traffic(path)
    with limits.naming(path):
        session = session_of(recording, contracts)
    if not session.paths and path.suffix.lower() in SUFFIXES:
        document = YamlFile(path, path.read_bytes(), foreign=True).data
        if isinstance(document, dict) and document.keys() & {"steps", "improvise"}:
            return _scripted(load_scenarios(path)[0], contracts)
    playback = Playback(session, loose=loose or recording.masked, warn=warn)
    if not playback.answers:
        raise InputError(
            f"{path}: this is not a scenario, and it holds no answer of a model to serve"
        )
    return Served(
        "place" if playback.loose else "strict",
        playback,
        {each.last.request.dialect: each.contract for each in reversed(session.paths)},
        invented=recording.is_scripted,
        timed=any(ms for each in recording.exchanges for _, ms in each.chunks),
    )


def _scripted(scenario: Scenario, named: Sequence[Contract]) -> Served:
    usual = (load_contract(dialect.usual_contract) for dialect in DIALECTS.values())
    contracts = {each.dialect: each for each in (*usual, *named)}
    model = ScriptedModel(
        scenario, scripted_contracts(*contracts.values()), "scripted", endless=True
    )
    return Served("script", model, contracts, invented=True)


def _contract(known: dict[str, Contract], _: Exchange, request: Request, __: Reply) -> Contract:
    return known.get(request.dialect) or unknown(request.dialect)


class Server(ExitStack):
    def __init__(self, served: Served, tell: Callable[[Judged], None]) -> None:
        super().__init__()
        self._served, self._tell = served, tell
        self._output = Output()

    def start(self, host: str, port: int, *, paced: bool) -> str:
        known, scripted = self._served.contracts, self._served.mode == "script"
        contract = scripted_contracts(*known.values()) if scripted else partial(_contract, known)
        self._judge_process = self.enter_context(closing(JudgeProcess(contract, self._judged)))
        tap = self.enter_context(closing(Tap("outbound", port, host, label="serve")))
        tap.serve(answering(self._served.answer, paced=paced), self)
        return tap.origin

    def opened(self) -> float:
        return time.monotonic()

    def closed(self, exchange: Exchange) -> None:
        if not exchange.ok and self._served.mode != "script":
            # A recorded refusal is about the recorded request, and says nothing of this one.
            exchange = replace(exchange, status=0, response="")
        self._output.learn(exchange)
        self._judge_process.follow(exchange)

    def _judged(self, judged: Judged) -> None:
        """Report the findings about the client. Those with no trip are about the answers."""
        findings = tuple(each for each in judged.findings if each.trip)
        self._tell(judged._replace(findings=self._output.findings(findings)))
