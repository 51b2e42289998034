"""Cassettes: vcrpy's layout, with our facts in the two places that vcrpy leaves alone."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, Field

from replay import __version__
from replay.config.scenarios import ScenarioFile, build
from replay.config.schema import AnyVersioned, Text, Versioned, problem
from replay.config.yamlfile import YamlFile
from replay.contracts import Contract
from replay.dialects import status_phrase
from replay.files.writing import Inline, as_yaml, write_atomically
from replay.model import (
    JSON,
    Exchange,
    Finding,
    Hop,
    Proof,
    Purpose,
    Recording,
    Scenario,
    Snapshot,
    Source,
)
from replay.redaction.redactor import RedactedScenario
from replay.wire import aws_events, json_text

INCOMPLETE = "incomplete"
"""The provenance of a recording has this key if a finished exchange could not be saved in it."""
CUT_SHORT = (
    "this recording is incomplete: a write failed, as on a full disk, and finished exchanges are "
    "missing. Record it again"
)


def cassette_path(root: Path, entry: str, stem: str) -> Path:
    return root / "cassettes" / entry / f"{stem}.yaml"


def write_cassette(path: Path, recording: Recording) -> None:
    write_atomically(path, as_yaml(to_stored(recording)))


def as_bundle(recording: Recording, findings: Iterable[Finding]) -> str:
    """The findings are for whoever opens the file. `check` works them out anew."""
    shown = ("kind", "severity", "field", "hop", "after", "masked_at", "fix")
    document = to_stored(recording)
    document["metadata"]["hopreplay"] |= {
        "made_by": f"hopreplay {__version__}",
        "findings": [
            Inline({key: getattr(each, key) for key in shown if getattr(each, key)})
            for each in findings
        ],
    }
    return as_yaml(document)


def to_stored(recording: Recording) -> JSON:
    """Return the document with each binary stream as its bytes, which vcrpy plays."""
    document = to_document(recording)
    for body in (each["response"]["body"] for each in document["interactions"]):
        if aws_events.opening(body["string"]):
            body["string"] = aws_events.as_bytes(body["string"])
    return document


def to_document(recording: Recording) -> JSON:
    scenario = recording.scenario
    ours: JSON = {
        "version": 1,
        "entry": recording.entry,
        "source": recording.source,
        "direct": recording.direct,
        "provenance": recording.provenance,
        "hops": [Inline(name=hop.name, tap=hop.tap, layer=hop.layer) for hop in recording.hops],
    }
    if recording.masked:
        ours["masked"] = True
    if recording.restarts:
        ours["restarts"] = [round(each, 6) for each in recording.restarts]
    if scenario:
        ours["scenario"] = _stored_scenario(scenario)
    if recording.contract:
        ours["contract"] = recording.contract
    if recording.proof:
        ours |= {"proof": recording.proof, "proofs": [Inline(asdict(p)) for p in recording.proofs]}
    if recording.snapshots:
        ours["probes"] = [
            {"hop": each.hop, "at": round(each.at, 6), "messages": json.dumps(each.messages)}
            for each in recording.snapshots
        ]
    interactions = [_interaction(exchange) for exchange in recording.exchanges]
    return {"version": 1, "metadata": {"hopreplay": ours}, "interactions": interactions}


def _stored_scenario(scenario: Scenario) -> JSON:
    file = json.dumps(scenario.document, ensure_ascii=False)
    stored = {"name": scenario.name, "stream": scenario.stream, "file": file}
    if isinstance(scenario, RedactedScenario):
        stored["digest"] = scenario.digest
    return stored


def _interaction(exchange: Exchange) -> JSON:
    def listed(headers: dict[str, str]) -> Inline:
        return Inline({name: [value] for name, value in headers.items()})

    raw_output = {"raw_output": exchange.raw_output} if exchange.raw_output else {}
    return {
        "request": {
            "method": exchange.method,
            "uri": exchange.url,
            "headers": listed(exchange.request_headers),
            "body": exchange.request,
        },
        "response": {
            "status": Inline(code=exchange.status, message=status_phrase(exchange.status)),
            "headers": listed(exchange.response_headers),
            "body": {"string": exchange.response},
            "hopreplay": {
                "hop": exchange.hop,
                "purpose": exchange.purpose,
                "started": round(exchange.started, 6),
                "ended": round(exchange.ended, 6),
                "chunks": " ".join(f"{size}@{ms}" for size, ms in exchange.chunks),
                **raw_output,
            },
        },
    }


def _from_stored(body: JSON) -> JSON:
    return aws_events.as_text(body) if isinstance(body, bytes) else body


def _embedded(text: JSON) -> JSON:
    try:
        return json_text.loads(text)
    except (TypeError, ValueError):
        raise problem("this should be a string of JSON") from None


def _chunks(text: JSON) -> JSON:
    return [pair.split("@") for pair in str(text or "").split()]


class _Timing(BaseModel):
    hop: Text = "outbound"
    purpose: Purpose = "turn"
    started: float = 0
    ended: float = 0
    chunks: Annotated[tuple[tuple[int, int], ...], BeforeValidator(_chunks)] = ()
    raw_output: Text | None = None


class _Request(BaseModel):
    method: str
    uri: str
    headers: dict[str, list[Text]] = {}
    body: Text | None = None


class _Status(BaseModel):
    code: int


class _Body(BaseModel):
    string: Annotated[Text | None, BeforeValidator(_from_stored)] = None


class _Response(BaseModel):
    status: _Status
    headers: dict[str, list[Text]] = {}
    body: _Body
    hopreplay: _Timing = _Timing()


class _Interaction(BaseModel):
    request: _Request
    response: _Response


class _Played(BaseModel):
    name: Text
    stream: bool
    file: Annotated[ScenarioFile, BeforeValidator(_embedded)]
    digest: Text | None = None
    """That of the real file, if `file` has masks."""

    def scenario(self) -> Scenario:
        built = build(self.name, self.file, self.stream)
        return RedactedScenario.of(built, self.digest) if self.digest else built


class _Probe(BaseModel):
    hop: Text
    at: float
    messages: Annotated[JSON, BeforeValidator(_embedded)]


class _Ours(Versioned):
    entry: Text
    source: Source
    direct: bool
    provenance: dict[str, JSON]
    hops: tuple[Hop, ...] = Field(min_length=1)
    scenario: _Played | None = None
    probes: tuple[_Probe, ...] = ()
    proof: str | None = None
    proofs: tuple[Proof, ...] = ()
    contract: Contract | None = None
    masked: bool = False
    restarts: tuple[float, ...] = ()
    incomplete: bool = False
    made_by: Text | None = None
    findings: JSON = None


class _Metadata(BaseModel):
    hopreplay: _Ours


class _Cassette(AnyVersioned):
    metadata: _Metadata
    interactions: list[_Interaction]


def read_cassette(file: YamlFile, played: Scenario | None = None) -> Recording:
    """Return the recording. If its scenario is `played`, that is not built a second time."""
    match file.data:
        case {"metadata": {"hopreplay": {"scenario": stored} as facts}} if (
            played and stored == _stored_scenario(played)
        ):
            del facts["scenario"]
        case _:
            played = None
    cassette = file.parse(_Cassette)
    ours = cassette.metadata.hopreplay
    exchanges = tuple(_exchange(each.request, each.response) for each in cassette.interactions)
    taps = {hop.name for hop in ours.hops if hop.tap}
    if not taps or any(exchange.hop not in taps for exchange in exchanges):
        raise file.error(("metadata", "hopreplay", "hops"), "the traffic's taps are not all here")
    return Recording(
        ours.source,
        json.loads(json.dumps(ours.provenance)) | ({INCOMPLETE: True} if ours.incomplete else {}),
        exchanges,
        tuple(Snapshot(each.hop, each.messages, each.at) for each in ours.probes),
        ours.hops,
        ours.scenario.scenario() if ours.scenario else played,
        ours.entry,
        ours.proofs,
        ours.proof,
        direct=ours.direct,
        contract=ours.contract and ours.contract.model_dump(mode="json", exclude_defaults=True),
        masked=ours.masked,
        restarts=ours.restarts,
    )


def _exchange(request: _Request, response: _Response) -> Exchange:
    def joined(headers: dict[str, list[str]]) -> dict[str, str]:
        return {name.lower(): ", ".join(values) for name, values in headers.items()}

    return Exchange(
        request.uri,
        request.body or "",
        response.status.code,
        response.body.string or "",
        request.method,
        joined(request.headers),
        joined(response.headers),
        **dict(response.hopreplay),
    )
