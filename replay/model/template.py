"""A chat template, what rendering it showed, and the verdict on it."""

from dataclasses import dataclass, field
from typing import Literal

from replay.model.result import Verdict

Outcome = Literal["ok", "raises", "drops the call", "drops the reasoning", "prints None"]
Share = Literal["all", "some", "none"]


@dataclass(frozen=True, slots=True)
class Template:
    text: str
    origin: str
    """The file that holds the text."""
    name: str | None = None
    """Its name, where a model has several templates."""
    tokens: dict[str, str] = field(default_factory=dict)
    """The special tokens, by the names that the template knows them by."""


@dataclass(frozen=True, slots=True)
class Rendering:
    """The prompt for one conversation, or the error that the template raised on it."""

    prompt: str = ""
    error: str | None = None
    refused: bool = False
    """Whether the template raised the error on purpose."""


@dataclass(frozen=True, slots=True)
class FormResult:
    """What a template does with one way of writing an assistant message."""

    outcome: Outcome
    error: str | None = None


@dataclass(frozen=True, slots=True)
class TemplateFacts:
    """What rendering showed. A fact is None where the template did not get that far."""

    tools: bool = False
    """Whether it prints the tools or the calls, or breaks on the calls."""
    calls: bool = False
    """Whether a tool call reaches the prompt."""
    printed_calls: Share | None = None
    printed_results: Share | None = None
    """How many of the calls' arguments, and of their results, reach the prompt."""
    reasons: bool = False
    """Whether it has think tags or names a reasoning key."""
    reads: tuple[str, ...] = ()
    also_reads: tuple[str, ...] = ()
    """Other places from which reasoning reaches the prompt. Sought only if it reads no key."""
    within_turn: bool | None = None
    """Whether the reasoning of every round reaches the prompt, in a first and in a later turn."""
    after_turn: bool | None = None
    """Whether a tool turn's reasoning is still there after the next user message."""
    stable_within_turn: bool | None = None
    """Whether earlier messages render the same when a round is added."""
    stable_after_turn: bool | None = None
    """Whether they render the same when a user message is added."""
    forms: dict[str, FormResult] = field(default_factory=dict)
    error: str | None = None
    """What it raised on a tool loop, in the form of message that suits it best."""
    prompt: str = ""
    """The longest conversation that it rendered."""


@dataclass(frozen=True, slots=True)
class TemplateFinding:
    kind: Literal["ignored", "raises", "dropped", "altered"]
    severity: Literal["error", "warning"]
    field: str | None
    detail: str
    advice: str
    error: str | None = None
    """The template's own words."""


@dataclass(frozen=True, slots=True)
class TemplateResult:
    file: str
    verdict: Verdict
    template: Template | None = None
    facts: TemplateFacts = field(default_factory=TemplateFacts)
    findings: tuple[TemplateFinding, ...] = ()
    reason: str | None = None
    """Why the verdict is `inconclusive` or `error`."""
