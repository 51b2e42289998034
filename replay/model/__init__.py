"""The frozen types that every layer speaks."""

from replay.model.messages import JSON, Call, Message, Reply, Request, Usage, Value, ValueKind
from replay.model.recording import Exchange, Hop, Layer, Proof, Purpose, Recording, Snapshot, Source
from replay.model.result import Cause, Drift, Finding, Fix, Kind, Result, Sighting, Verdict
from replay.model.scenario import (
    Answer,
    Expectation,
    Native,
    Place,
    Scenario,
    Step,
    Tool,
    ToolResult,
)

__all__ = [
    "JSON",
    "Answer",
    "Call",
    "Cause",
    "Drift",
    "Exchange",
    "Expectation",
    "Finding",
    "Fix",
    "Hop",
    "Kind",
    "Layer",
    "Message",
    "Native",
    "Place",
    "Proof",
    "Purpose",
    "Recording",
    "Reply",
    "Request",
    "Result",
    "Scenario",
    "Sighting",
    "Snapshot",
    "Source",
    "Step",
    "Tool",
    "ToolResult",
    "Usage",
    "Value",
    "ValueKind",
    "Verdict",
]
