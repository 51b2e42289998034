"""The requests that `probe` sends: one written tool loop, varied in one way at a time."""

from collections.abc import Iterator
from dataclasses import dataclass

from replay.dialects.chat import DIALECT
from replay.dialects.chat.proof_requests import NAMES
from replay.model import JSON, Request
from replay.model.survey import Trial

THOUGHT = "Only a live reading can answer this, so I will ask the weather tool."
HOLDER = 1
"""The index of the message whose reasoning is looked for."""
CALL_ID, OTHER_ID = "probe0001", "probe0002"  # nine letters and digits suit the strictest servers

_FUNCTION = {
    "name": "get_weather",
    "description": "Current weather of a city",
    "parameters": {
        "type": "object",
        "properties": {"city": {"type": "string"}},
        "required": ["city"],
    },
}
_QUESTION = {"role": "user", "content": "What is the weather in Taipei?"}
_FOLLOW_UP = {"role": "user", "content": "And tomorrow?"}
_RESULT = {"role": "tool", "tool_call_id": CALL_ID, "content": "24 degrees, rain"}
_CALL = {
    "id": CALL_ID,
    "type": "function",
    "function": {"name": "get_weather", "arguments": '{"city": "Taipei"}'},
}
_CALLER = {"role": "assistant", "content": "", "tool_calls": [_CALL]}
_ANSWER = {"role": "assistant", "content": "It is raining."}


def request_of(trial: Trial) -> Request:
    return DIALECT.read_request("", trial.body)


@dataclass(frozen=True)
class Trials:
    model: str
    params: dict[str, JSON]

    def openings(self) -> Iterator[Trial]:
        yield Trial("plain", "emits", self._body(_QUESTION))
        yield Trial("streamed", "emits, streamed", self._body(_QUESTION) | {"stream": True})

    def names(self) -> Iterator[Trial]:
        """Yield a trial for each form in which a client may send the current turn's reasoning."""
        new, old = NAMES
        yield self._returning("absent", "no reasoning", {})
        for name in NAMES:
            yield self._returning(f"{name}_null", f"{name}: null", {name: None})
            yield self._returning(f"{name}_empty", f'{name}: ""', {name: ""})
            yield self._returning(name, name, {name: THOUGHT})
        yield self._returning("both", "both names", dict.fromkeys(NAMES, THOUGHT))
        yield self._returning("beside_null", f"{old}, {new}: null", {old: THOUGHT, new: None})
        yield self._returning("beside_empty", f'{old}, {new}: ""', {old: THOUGHT, new: ""})

    def histories(self, holders: tuple[str, ...]) -> Iterator[Trial]:
        """Yield trials of earlier turns and of broken tool loops.

        `holders` are names that the endpoint is known to read, so that no refusal is about the
        name.
        """
        state = dict.fromkeys(holders, THOUGHT)
        caller = _CALLER | state
        answer = _ANSWER | dict.fromkeys(holders, "The result is all that was asked for.")
        earlier = self._body(_QUESTION, caller, _RESULT, answer, _FOLLOW_UP)
        yield Trial("earlier_turn", "an earlier turn", earlier, holders)
        toolless = self._body(_QUESTION, _ANSWER | state, _FOLLOW_UP)
        toolless = {key: value for key, value in toolless.items() if "tool" not in key}
        yield Trial("earlier_turn_no_tools", "an earlier turn, no tools", toolless, holders)
        twice = caller | {"tool_calls": [_CALL, _CALL]}
        for check, label, *messages in (
            ("unknown_result", "a wrong id", caller, _RESULT | {"tool_call_id": OTHER_ID}),
            ("missing_result", "a call with no result", caller, _FOLLOW_UP),
            ("stray_result", "a result with no call", answer, _RESULT),
            ("early_result", "a result before its call", _RESULT, caller, _FOLLOW_UP),
            ("duplicate_id", "one id for two calls", twice, _RESULT, _RESULT),
        ):
            yield Trial(check, label, self._body(_QUESTION, *messages))

    def tool_choices(self) -> Iterator[Trial]:
        named = {"type": "function", "function": {"name": _FUNCTION["name"]}}
        for word in ("auto", "none", "required", "named"):
            body = self._body(_QUESTION) | {"tool_choice": named if word == "named" else word}
            yield Trial(
                f"tool_choice_{word}", f"tool_choice: {word}", body, parameter="tool_choice"
            )

    def _returning(self, name: str, label: str, state: dict[str, str | None]) -> Trial:
        holders = tuple(key for key, text in state.items() if text)
        return Trial(name, label, self._body(_QUESTION, _CALLER | state, _RESULT), holders)

    def _body(self, *messages: JSON) -> JSON:
        tools = [{"type": "function", "function": _FUNCTION}]
        return {"model": self.model} | self.params | {"messages": [*messages], "tools": tools}
