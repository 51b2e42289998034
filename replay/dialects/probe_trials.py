"""The requests that `probe` sends: one written tool loop, varied in one way at a time."""

from collections.abc import Iterator
from dataclasses import replace

from replay.dialects.dialect import Dialect
from replay.dialects.proving import THOUGHT, Form, State
from replay.model import JSON, Call, Message, Scenario, Tool
from replay.model.survey import Trial
from replay.wire import shapes

CALL_ID, OTHER_ID = "probe0001", "probe0002"  # nine letters and digits suit the strictest servers

_TOOL = Tool(
    "get_weather",
    "Current weather of a city",
    {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]},
)
_CALL = Call(CALL_ID, _TOOL.name, '{"city": "Taipei"}')
_RESULT = "24 degrees, rain"
_ANSWER = "It is raining."
_LAST_THOUGHT = "The result is all that was asked for."


class Trials:
    def __init__(self, dialect: Dialect, model: str, params: dict[str, JSON]) -> None:
        probing = dialect.proving and dialect.proving.probing
        assert probing
        self._dialect, self._probing, self._model, self._params = dialect, probing, model, params
        self._question = dialect.write_user("What is the weather in Taipei?")
        self._follow_up = dialect.write_user("And tomorrow?")
        self._result = dialect.write_results([(_CALL, _RESULT)])
        self._issued: dict[str, str | None] = {}

    def openings(self) -> Iterator[Trial]:
        yield self._trial("plain", "emits", self._body())
        yield self._trial("streamed", "emits, streamed", self._body() | {"stream": True})

    def issued(self, answer: Message) -> None:
        """Note the answer to an opening. Later trials send its signature, if it has one."""
        first = (each for each in answer.state if each.block == answer.state[0].block)
        self._issued = self._issued or {each.field: each.text for each in first}

    def names(self) -> Iterator[Trial]:
        """Yield a trial for each form in which a client may send the current turn's reasoning."""
        for form in (Form("absent", "no reasoning", {}), *self._probing.forms(self._issued)):
            yield self.returning(form)

    def returning(self, form: Form) -> Trial:
        body = self._body(self._caller(form.state), self._result)
        held = [name for name in self._probing.names if name in form.state]
        signed = any(form.state.get(name) for name in self._probing.beside)
        holders = tuple(name for name in held if signed or form.state[name])
        return self._trial(form.name, form.label, body, holders)

    def longer_under(self, name: str, trial: Trial) -> Trial:
        """Return a trial with several holders again, with a longer text under one of them."""
        state = dict.fromkeys(trial.holders, THOUGHT)
        state[name] += " Then I will report what it says."
        return self.returning(Form(trial.name, trial.label, state))

    def histories(self, holders: tuple[str, ...]) -> Iterator[Trial]:
        """Yield trials of earlier turns and of broken tool loops.

        `holders` is a name that the endpoint is known to read, if there is one, so that no refusal
        is about the name.
        """
        forms = self._probing.forms(self._issued)
        state = next((form.state for form in forms if form.name in holders), {})
        caller, result, follow_up = self._caller(state), self._result, self._follow_up
        # What only the endpoint can write is there for one turn alone.
        written = THOUGHT in state.values()
        last = {key: text and _LAST_THOUGHT for key, text in state.items()} if written else {}
        answer = self._probing.write_turn(last, _ANSWER, ())
        earlier = self._body(caller, result, answer, follow_up)
        yield self._trial("earlier_turn", "an earlier turn", earlier, holders)
        toolless = self._body(self._probing.write_turn(state, _ANSWER, ()), follow_up)
        toolless = {key: value for key, value in toolless.items() if "tool" not in key}
        yield self._trial("earlier_turn_no_tools", "an earlier turn, no tools", toolless, holders)
        twice = self._probing.write_turn(state, "", (_CALL, _CALL))
        both = self._dialect.write_results([(_CALL, _RESULT)] * 2)
        wrong = self._dialect.write_results([(replace(_CALL, id=OTHER_ID), _RESULT)])
        for check, label, *turns in (
            ("unknown_result", "a wrong id", caller, wrong),
            ("missing_result", "a call with no result", caller, follow_up),
            ("stray_result", "a result with no call", answer, result),
            ("early_result", "a result before its call", result, caller, follow_up),
            ("duplicate_id", "one id for two calls", twice, both),
        ):
            yield self._trial(check, label, self._body(*turns))

    def tool_choices(self) -> Iterator[Trial]:
        for word in ("auto", "none", "required", "named"):
            choice = ("required", _TOOL.name) if word == "named" else (word, None)
            body = self._body() | self._dialect.write_choice(*choice)
            trial = self._trial(f"tool_choice_{word}", f"tool_choice: {word}", body)
            yield replace(trial, parameter=self._dialect.layout.tool_choice[-1])

    def _caller(self, state: State) -> list[JSON]:
        return self._probing.write_turn(state, "", (_CALL,))

    def _trial(self, name: str, label: str, body: JSON, holders: tuple[str, ...] = ()) -> Trial:
        return Trial(name, label, body, self._dialect.read_request("", body), holders)

    def _body(self, *turns: list[JSON]) -> JSON:
        history = [item for turn in (self._question, *turns) for item in turn]
        body = self._dialect.write_request(Scenario("", (), tools=(_TOOL,)), self._model, history)
        ours = {key: body[key] for key in (self._dialect.history, *self._dialect.layout.tools)}
        return shapes.merged(body, self._params) | ours
