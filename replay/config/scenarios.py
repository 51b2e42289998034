"""The scenario file, and how its steps become requests."""

import json
from dataclasses import replace
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from replay.config.schema import Schema, Text, Versioned, Word, problem, suggestion
from replay.config.yamlfile import YamlFile
from replay.dialects import DialectName, dialect_of_reply
from replay.errors import InputError
from replay.model import (
    JSON,
    Answer,
    Call,
    Expectation,
    Native,
    Place,
    Scenario,
    Step,
    Tool,
    ToolResult,
    Usage,
)

_STREAM = {"yes": True, "on": True, "true": True, "no": False, "off": False, "false": False}
_Limit = Annotated[int, Field(ge=0, strict=True)]
_StepParams = Annotated[dict[str, JSON], Field(description="Parameters for this request alone.")]


def _stream(value: object) -> object:
    return _STREAM.get(value.lower(), value.lower()) if isinstance(value, str) else value


def _json_text(value: object) -> object:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, dict | list) else value


class ToolSpec(Schema):
    name: Text
    description: Text = ""
    parameters: dict[str, JSON] = Field({"type": "object", "properties": {}})


class CallSpec(Schema):
    name: Text
    arguments: Annotated[str, BeforeValidator(_json_text)] = "{}"


class NativeSpec(Schema):
    contract: Text
    model: Text
    reply: dict[str, JSON] = Field(description="The response's body, in its unstreamed form.")

    @model_validator(mode="after")
    def _readable(self) -> Self:
        if not dialect_of_reply(self.reply):
            raise problem("this is not a response in a dialect that hopreplay reads", "reply")
        return self


class UsageSpec(Schema):
    prompt_tokens: _Limit | None = None
    completion_tokens: _Limit | None = Field(None, description="With the reasoning.")
    reasoning_tokens: _Limit | None = None

    @model_validator(mode="after")
    def _adds_up(self) -> Self:
        whole, part = self.completion_tokens, self.reasoning_tokens or 0
        if whole is not None and whole < part:
            raise problem(
                "this includes reasoning_tokens, so it can't be less", "completion_tokens"
            )
        return self


class AssistantSpec(Schema):
    reasoning: Text | None = None
    content: Text | None = ""
    tool_calls: tuple[CallSpec, ...] = ()
    native: NativeSpec | None = Field(None, description="What `history: frozen` sends instead.")
    usage: UsageSpec | None = Field(None, description="The counts that the scripted model reports.")


class ResultSpec(Schema):
    name: Text
    result: Annotated[Text, BeforeValidator(_json_text)]


class NextRequestSpec(Schema):
    status: int = 200
    error: Text | None = Field(None, description="Words that the refusal must contain.")
    preserves: tuple[Annotated[Literal["reasoning", "tool_calls"], Word], ...] = ()
    without: tuple[Annotated[Literal["reasoning"], Word], ...] = ()
    tool_call_id: Text | None = Field(None, description="Send the first result under this id.")
    order: Annotated[Literal["results_first"] | None, Word] = None
    params: _StepParams = {}


class StepSpec(Schema):
    user: Text | None = None
    assistant: AssistantSpec | None = None
    tool: ResultSpec | None = None
    next_request: NextRequestSpec | None = None
    restart: bool | None = Field(
        None, description="Start the app again, with its `resume` command."
    )
    params: _StepParams = {}

    @model_validator(mode="after")
    def _one_key(self) -> Self:
        if sum(value is not None for key, value in self if key != "params") != 1:
            raise problem(
                "a step has exactly one of user, assistant, tool, next_request and restart"
            )
        if self.params and self.user is None and self.next_request is None:
            raise problem("only a `user` or `next_request` step has `params`", "params")
        return self


class BudgetSpec(Schema):
    reasoning_tokens: _Limit | None = None
    completion_tokens: _Limit | None = Field(None, description="With the reasoning.")
    total_tokens: _Limit | None = Field(None, description="Prompts and completions.")

    @model_validator(mode="after")
    def _limits_something(self) -> Self:
        if all(value is None for _, value in self):
            raise problem("a budget sets reasoning_tokens, completion_tokens or total_tokens")
        return self


class WantedCallSpec(Schema):
    name: Text
    arguments: Annotated[str, BeforeValidator(_json_text)] = Field(
        "", description="If not given, they are made from the tool's schema."
    )


class ImproviseSpec(Schema):
    tools: tuple[WantedCallSpec, ...] = Field(
        (), description="The tools to call. Where none of them is offered, one that only reads is."
    )


_IMPROVISED = tuple(Step(Place(1, number)) for number in range(1, 5))
"""The requests of three tool rounds and an answer. The script makes up its turns for them."""


class ScenarioFile(Versioned):
    description: Text = ""
    stream: Annotated[Literal[True, False, "both"], BeforeValidator(_stream)] = False
    history: Annotated[Literal["issued", "frozen"], Word] = "issued"
    entries: tuple[Text, ...] = Field((), description="Run on these entries only.")
    system: Text | None = None
    params: dict[str, JSON] = {}
    params_for: Annotated[DialectName | None, Word] = Field(
        None, description="Send `params` in this dialect only."
    )
    budget: BudgetSpec | None = Field(None, description="The most tokens that one play may take.")
    tools: tuple[ToolSpec, ...] = ()
    steps: tuple[StepSpec, ...] = ()
    improvise: ImproviseSpec | None = Field(
        None, description="In place of `steps`: play demanding turns with one of the app's tools."
    )

    @model_validator(mode="after")
    def _playable(self) -> Self:
        if bool(self.steps) == bool(self.improvise):
            raise problem("a scenario has either `steps`, at least one, or `improvise`", "steps")
        _ = self.requests  # working them out checks the order of the steps
        return self

    @cached_property
    def requests(self) -> tuple[Step, ...]:
        return _IMPROVISED if self.improvise else _requests(self)


def require_name(path: Path) -> None:
    if path.stem.endswith((".stream", ".baseline")):
        raise InputError(
            f"{path}:1: rename this file: its ending is reserved for cassettes and baselines"
        )


def load_scenarios(path: Path) -> list[Scenario]:
    """Return the file's scenario, or two of them for `stream: both`."""
    file = YamlFile.read(path)
    require_name(path)
    spec = file.parse(ScenarioFile)
    streams = (False, True) if spec.stream == "both" else (spec.stream,)
    return [build(path.stem, spec, stream) for stream in streams]


def build(name: str, spec: ScenarioFile, stream: bool) -> Scenario:
    document = spec.model_dump(
        mode="json", exclude_defaults=True, exclude={"description", "entries"}
    )
    wanted = spec.improvise.tools if spec.improvise else ()
    return Scenario(
        name,
        spec.requests,
        stream=stream,
        tools=tuple(Tool(tool.name, tool.description, tool.parameters) for tool in spec.tools),
        system=spec.system,
        params=document.get("params", {}),
        frozen=spec.history == "frozen",
        entries=spec.entries,
        twin=stream and spec.stream == "both",
        document=document,
        budget=document.get("budget", {}),
        params_for=spec.params_for,
        improvises=spec.improvise is not None,
        wanted_calls=tuple(Call("", each.name, each.arguments) for each in wanted),
        restarts=tuple(
            1 + sum(each.user is not None for each in spec.steps[:number])
            for number, step in enumerate(spec.steps)
            if step.restart
        ),
    )


def _requests(spec: ScenarioFile) -> tuple[Step, ...]:
    steps: list[Step] = []
    turns = count(1)
    waiting: list[str] = []
    for number, step in enumerate(spec.steps):
        at = ("steps", number)
        unanswered = bool(steps) and steps[-1].answer is None
        if step.tool:
            if step.tool.name not in waiting:
                raise problem(f"no call to {step.tool.name!r} is waiting for a result here", *at)
            waiting.remove(step.tool.name)
            if not unanswered:
                steps.append(Step(Place(steps[-1].place.turn, steps[-1].place.round + 1)))
            result = ToolResult(step.tool.name, step.tool.result)
            steps[-1] = replace(steps[-1], results=(*steps[-1].results, result))
        elif waiting:
            raise problem(f"the call to {waiting[0]!r} needs a `tool` step before this one", *at)
        elif step.restart is not None:
            if not (steps and any(each.user is not None for each in spec.steps[number + 1 :][:1])):
                raise problem("a `restart` stands between an answer and the next user turn", *at)
        elif step.user is not None:
            if unanswered:
                raise problem("an `assistant` step must come before the next user turn", *at)
            steps.append(Step(Place(next(turns), 1), user=step.user, params=step.params))
        elif not unanswered:
            raise problem("a `user` or `tool` step must come before this one", *at)
        elif step.next_request:
            expect = Expectation(**step.next_request.model_dump(exclude={"params"}))
            if (expect.tool_call_id or expect.order) and not steps[-1].results:
                raise problem("there are no tool results here to break", *at)
            params = steps[-1].params | step.params | step.next_request.params
            steps[-1] = replace(steps[-1], expect=expect, params=params)
        elif step.assistant:
            steps[-1] = replace(steps[-1], answer=_answer(step.assistant, spec, at))
            waiting = [call.name for call in step.assistant.tool_calls]
    if waiting:
        raise problem(
            f"the call to {waiting[0]!r} has no `tool` step", "steps", len(spec.steps) - 1
        )
    return tuple(steps)


def _answer(turn: AssistantSpec, spec: ScenarioFile, at: tuple[str, int]) -> Answer:
    names = [tool.name for tool in spec.tools]
    for number, call in enumerate(turn.tool_calls):
        if call.name not in names:
            message = f"{call.name!r} is not under `tools`. {suggestion(call.name, names)}"
            raise problem(message, *at, "assistant", "tool_calls", number)
    calls = tuple(Call("", call.name, call.arguments) for call in turn.tool_calls)
    native = Native(**dict(turn.native)) if turn.native else None
    given = turn.usage or UsageSpec.model_validate({})
    usage = Usage(given.prompt_tokens, given.completion_tokens, given.reasoning_tokens)
    return Answer(turn.reasoning, turn.content, calls, native, usage=usage)
