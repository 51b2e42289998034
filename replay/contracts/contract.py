"""The form of a contract file, whose patterns are limited since a bundle may bring its own."""

import re
from collections.abc import Callable
from fnmatch import fnmatch
from functools import cache, lru_cache
from math import prod
from typing import Annotated, Literal, Self
from urllib.parse import urlsplit

import regex
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator
from pydantic_core import PydanticCustomError

from replay import limits
from replay.dialects import DEFAULT_DIALECT, DIALECTS, DialectName
from replay.errors import OverLimit
from replay.model import JSON, Kind, Reply, Request
from replay.model.cost import Trace
from replay.model.messages import letters
from replay.wire import shapes

_compiled = lru_cache(256)(regex.compile)
"""The library's own cache is slow to look in."""


def fault_in(pattern: str) -> str | None:
    """Return why a pattern is refused, or None.

    Large counts are refused, since `regex` writes repeats out in memory. So is verbose mode, which
    could hide a count.
    """
    counts = re.findall(r"\{0*(\d{1,9})", pattern)
    if prod(map(int, (each for each in counts if each != "0"))) > limits.PATTERN_REPEATS:
        return f"its counts in braces multiply to more than the limit of {limits.PATTERN_REPEATS:,}"
    if re.search(r"\(\?[a-zA-Z0-9]*x", pattern):
        return "write this regular expression without (?x)"
    try:
        re.compile(pattern)
        regex.compile(pattern)
    except (re.error, regex.error, OverflowError, RecursionError, ValueError) as error:
        return f"this is not a valid regular expression: {error}"
    return None


@lru_cache(4096)
def fits(pattern: str | None, model: str) -> bool:
    return pattern is None or _found(_compiled(pattern, regex.IGNORECASE).search, model)


@lru_cache(4096)
def starts(pattern: str, text: str) -> bool:
    """Return whether `text` starts with the pattern. It is cached: requests repeat their ids."""
    return _found(_compiled(pattern).match, text)


def _found(find: Callable[..., object], text: str) -> bool:
    try:
        return bool(find(text, timeout=limits.PATTERN_SECONDS))
    except TimeoutError:
        raise OverLimit(
            "a regular expression of the contract takes longer than the limit of "
            f"{limits.PATTERN_SECONDS} s"
        ) from None


Check = Literal[
    "unknown_result",
    "missing_result",
    "stray_result",
    "early_result",
    "duplicate_id",
    "empty_calls",
    "empty_message",
    "empty_text",
    "split_results",
    "no_messages",
    "successive_roles",
    "role",
    "wrong_type",
    "state_missing",
    "turn_without_state",
    "call_without_state",
    "orphan_call",
    "lone_state",
    "unsigned",
    "state_forged",
    "state_edited",
    "state_incomplete",
    "unstored_reference",
    "context_changed",
    "interleaved",
    "state_present",
    "parameter",
    "duplicate_item",
    "broken_arguments",
    "string_arguments",
    "late_system",
    "no_user",
    "opens_with_call",
    "thinking_alone",
    "no_tools",
    "unknown_response",
    "foreign_id",
    "empty_id",
    "extra_key",
    "template_error",
    "parser_error",
    "prefill",
    "missing_key",
    "bad_name",
]

_NEEDS = {
    "parameter": ("field", "values"),
    "call_without_state": ("field",),
    "state_present": ("values",),
    "successive_roles": ("values",),
    "role": ("values",),
}
"""Without these keys, a rule would never apply, or always."""


def _problem(message: str) -> PydanticCustomError:
    return PydanticCustomError("hopreplay", "{message}", {"message": message})


def _written(form: str, advice: str) -> AfterValidator:
    def check(text: str) -> str:
        if not re.fullmatch(form, text):
            raise _problem(advice)
        return text

    return AfterValidator(check)


def _pattern(text: str) -> str:
    if fault := fault_in(text):
        raise _problem(fault)
    return text


Pattern = Annotated[str, AfterValidator(_pattern)]
Host = Annotated[str, _written(r"[^/\s]*[^/\s:](/\S*)?", "write a host as api.x.ai, no scheme")]
Date = Annotated[str, _written(r"\d{4}-\d\d(-\d\d)?", "write a date as 2025-08 or 2025-08-20")]
Pairing = Literal["position", "id"]
EarlierTurns = Literal["used", "used_with_tools", "ignored"]


class _Data(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)


_Beside = Annotated[
    tuple[str, ...],
    Field(description="Words that an error with no request must have too, if `match` is common."),
]
_Causes = Annotated[
    tuple[str, ...], Field(description="What may lead to the refusal, the likeliest first.")
]


class Wording(_Data):
    """Words in which an endpoint refuses. They name the fault in an error, and predict nothing."""

    match: str = Field(min_length=1, description="The words by which the refusal is recognised.")
    beside: _Beside = ()
    check: Check = Field(description="The check that is nearest to what was refused.")
    kind: Kind | None = Field(None, description="The kind of finding, if not the check's.")
    meaning: str | None = Field(None, description="What is wrong, if not what the check says.")
    field: str | None = None
    status: int = Field(400, ge=400, le=599)
    causes: _Causes = ()
    source: str

    def is_in(self, error: str) -> bool:
        text = letters(error)
        return all(letters(each) in text for each in (self.match, *self.beside))


class Rule(_Data):
    """One kind of request that an endpoint refuses."""

    check: Check
    status: int = Field(400, ge=400, le=599)
    message: str = Field(min_length=1, description="{id}, {index} and {field} are filled in.")
    match: str | None = Field(None, description="The words by which the refusal is recognised.")
    beside: _Beside = ()
    causes: _Causes = ()
    field: str | None = Field(None, description="The parameter that the rule is about.")
    values: tuple[JSON, ...] = Field((), description="What is refused: values, roles or fields.")
    when: tuple[Literal["thinking", "tools", "unstreamed"], ...] = ()
    models: Pattern | None = Field(None, description="The models that it holds for, if not all.")
    only_with: dict[str, JSON] = Field({}, description="Parameters without which it does not hold.")
    silent_with: dict[str, JSON] = Field(
        {}, description="Parameters with which the endpoint drops the state, and answers 200."
    )
    error_body: JSON = Field(None, description="The body of the refusal, if not the contract's.")
    grade: Literal["A", "B", "C"] = Field(
        description="A: vendor docs or code. B: a recording or several reports. C: unconfirmed."
    )
    date: str
    source: str

    @model_validator(mode="after")
    def _complete(self) -> Self:
        for key in _NEEDS.get(self.check, ()):
            if not getattr(self, key):
                raise _problem(f"a rule with the check {self.check} needs `{key}`")
        return self

    @property
    def sentences(self) -> list[str]:
        """The parts of the message between its placeholders."""
        return re.split(r"\{(?:id|index|field)\}", self.message)

    @property
    def telling_words(self) -> str:
        return self.match or max(self.sentences, key=len)

    def explains(self, error: str | None) -> bool:
        """Whether a refusal is this rule's. Quotes and line breaks in it don't matter."""
        words = letters(self.telling_words) if error else ""
        return bool(words) and words in letters(error or "")


class Switch(_Data):
    """A parameter value, a model or both, and what they change. No `value` means not set."""

    field: str | None = None
    value: JSON = None
    models: Pattern | None = None
    thinking: bool | None = None
    earlier_turns: EarlierTurns | None = None
    params: dict[str, JSON] | None = None

    def holds(self, model: str, parameters: JSON) -> bool:
        set_so = not self.field or shapes.at(parameters, self.field) == self.value
        return set_so and fits(self.models, model)


class Contract(_Data):
    version: Literal[1] = 1
    name: str
    dialect: DialectName = DEFAULT_DIALECT
    date: str
    source: str
    hosts: tuple[Host, ...] = Field((), description="Each may have a `*`, a port and a path.")
    shared_hosts: tuple[Host, ...] = Field(
        (), description="Hosts that serve many vendors' models. There it holds only for its own."
    )
    models: Pattern | None = Field(None, description="The names of the models that it is about.")
    until: Date | None = Field(None, description="The last day or month for which it holds.")
    self_hosted: bool = Field(False, description="Whether extra requests cost nothing.")
    emits: tuple[str, ...] = Field(description="The names under which reasoning is issued.")
    reads: tuple[str, ...] = Field(
        description="The names under which it is taken back. A direct entry sends the first."
    )
    ignores: tuple[str, ...] = Field((), description="What is issued, and need not come back.")
    trace: Trace | None = Field("raw", description="What the user sees of the reasoning.")
    params: dict[str, JSON] = Field({}, description="What a direct entry sends to get reasoning.")
    earlier_turns: EarlierTurns = "ignored"
    as_user: tuple[Literal["system", "developer", "text", "image"], ...] = Field(
        (), description="Roles, and blocks beside a result, that its rules take for a user's turn."
    )
    nothing_owed: Pattern | None = Field(
        None, description="A pattern for call ids which say that no reasoning was issued."
    )
    pairing: Pairing = Field(
        "position", description="Whether a result must follow its call directly, or goes by its id."
    )
    loose_calls: bool = Field(
        False, description="Whether it is known to issue calls with no id, or several at one index."
    )
    thinking: bool = Field(True, description="Whether the model thinks unless told otherwise.")
    switches: tuple[Switch, ...] = Field((), description="For each key, the first that holds wins.")
    stand_in: Literal["deepseek-recipe"] | None = None
    error_body: JSON = Field(
        {"error": {"message": "{message}"}}, description="The body of a refusal."
    )
    rules: tuple[Rule, ...] = ()
    wordings: tuple[Wording, ...] = Field((), description="Refusals in words that no rule has.")

    def reach(self, url: str, *, shared: bool = False) -> int:
        """Return how closely one of its hosts matches `url`.

        That is 0 for no match. Otherwise it is 1, plus 1 for each segment of the host's path.
        """
        parts = urlsplit(url)
        names = parts.hostname or "", parts.netloc.rpartition("@")[2]

        def at(host: str) -> bool:
            name, _, path = host.lower().partition("/")
            below = f"{parts.path.lower()}/".startswith(f"/{path}".rstrip("/") + "/")
            return below and any(each and fnmatch(each.lower(), name) for each in names)

        hosts = self.shared_hosts if shared else self.hosts
        return max((1 + host.strip("/").count("/") for host in hosts if at(host)), default=0)

    def thinks(self, request: Request) -> bool:
        return bool(self._setting("thinking", request.model, request.parameters))

    def uses_earlier_turns(self, request: Request, reply: Reply | None = None) -> bool:
        """What the `reply` says was in force counts before what the request asked for."""
        stated = reply and reply.in_force
        parameters = request.parameters | stated if stated else request.parameters
        use = self._setting("earlier_turns", request.model, parameters)
        return use == "used" or (use == "used_with_tools" and request.offers_tools)

    def params_for(self, model: str) -> dict[str, JSON]:
        return dict(self._setting("params", model, {}))

    def _setting(self, key: str, model: str, parameters: JSON) -> JSON:
        for switch in self.switches:
            if (value := getattr(switch, key)) is not None and switch.holds(model, parameters):
                return value
        return getattr(self, key)

    def in_dialect(self, dialect: str) -> "Contract":
        """Return this contract for its own dialect, and one with no rules for any other."""
        return self if dialect == self.dialect else unknown(dialect)


UNKNOWN = "unknown"


@cache
def unknown(dialect: str, trace: Trace | None = None) -> Contract:
    """Return the contract with no rules: state must come back, in any field of the dialect."""
    fields = DIALECTS[dialect].fields
    summaries = tuple(name for name in fields if name in ("summary", "thought"))
    facts = {"emits": fields[:1], "reads": fields, "ignores": summaries, "trace": trace}
    pairing = "id" if DIALECTS[dialect].may_pair_by_id else "position"
    return Contract.model_validate(
        {"name": UNKNOWN, "dialect": dialect, "date": "", "source": "", "pairing": pairing} | facts
    )
