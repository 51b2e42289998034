"""The frozen types that every layer speaks."""

from replay.model.coverage import Coverage, Unjudged, Where
from replay.model.messages import (
    JSON,
    Call,
    Message,
    Reply,
    Request,
    Usage,
    Value,
    ValueKind,
)
from replay.model.recording import Exchange, Hop, Layer, Proof, Purpose, Recording, Snapshot, Source
from replay.model.result import Cause, Drift, Finding, Fix, HopObservation, Kind, Result, Verdict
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
    "Coverage",
    "Drift",
    "Exchange",
    "Expectation",
    "Finding",
    "Fix",
    "Hop",
    "HopObservation",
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
    "Snapshot",
    "Source",
    "Step",
    "Tool",
    "ToolResult",
    "Unjudged",
    "Usage",
    "Value",
    "ValueKind",
    "Verdict",
    "Where",
]
