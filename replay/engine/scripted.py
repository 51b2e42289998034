"""Controls a running server's scripted engine, and derives what its model generates for a turn."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import httpx

from replay.dialects import CHAT, REASONING_NAMES, Block, read_reply, spellings, with_fields
from replay.errors import Inconclusive, InfrastructureError
from replay.model import JSON, Answer, Call, Exchange, Place, Scenario, Step
from replay.net.client import http_client
from replay.wire import json_text, shapes, urls

_CONTROL = "/_hopreplay"
_TIMEOUT_SECONDS = 60
_FILLER = "Placeholder"
_ID_FORMS = ("call{round:03}{number:02}", "functions.{name}:{number}")
"""Nine letters and digits suit the strictest templates. Others take the tool's name from the id."""


class Unwritable(Inconclusive):
    """The chat template can't write a turn, or distorts it."""


@dataclass(frozen=True, slots=True)
class Generated:
    """What the model generates for one turn."""

    ids: tuple[int, ...]
    text: str
    answer: Answer
    """The turn that the text holds. It has no reasoning if the template writes none."""


class _Rendered(NamedTuple):
    prompt: list[int]
    stops: list[int]


class ScriptedEngine:
    """The engine holds one script at a time, so callers that share it must take turns."""

    def __init__(self, url: str) -> None:
        """Raise `Inconclusive` if the server at `url` has any other engine."""
        self.url, self._http = url, http_client(url, _TIMEOUT_SECONDS)
        if self._call(_CONTROL, {"ids": []}).text != "null":
            self.close()
            raise Inconclusive(
                "the server's engine was not replaced. The command must start a server that "
                "hopreplay can script, in a Python that reads the PYTHONPATH it is given"
            )

    def close(self) -> None:
        self._http.close()

    @cached_property
    def model(self) -> str:
        """The name under which the server serves its model."""
        return str(shapes.at(self._call("/v1/models").text, "data.0.id"))

    @cached_property
    def short_answer(self) -> list[int]:
        """The ids of a word, for a request of which only the prompt matters."""
        return self.ids_of("Done")

    def script(self, ids: Sequence[int], chunk: int = 1) -> None:
        """Make the next requests generate `ids`, `chunk` to a delta. 0 is all in one delta."""
        self._call(_CONTROL, {"ids": list(ids), "chunk": chunk})

    def prompt(self) -> str | None:
        """Return the last prompt that the engine got, or None if none came since `script`."""
        last = self._call(_CONTROL).json()
        return self.text_of(last["prompt"]) if last else None

    def text_of(self, ids: Sequence[int]) -> str:
        return str(self._ask("/detokenize", {"tokens": list(ids)}, "prompt", "text"))

    def ids_of(self, text: str) -> list[int]:
        return list(self._ask("/tokenize", {"prompt": text, "add_special_tokens": False}, "tokens"))

    def request_at(self, scenario: Scenario, place: Place) -> JSON:
        """Return the Chat request that a correct client sends at `place`, for `derive`."""
        plain = replace(scenario.in_dialect(CHAT.name), stream=False)
        body = CHAT.write_request(plain, self.model, []) | plain.params | plain.params_at(place)
        calls: list[Call] = []
        for step in scenario.steps:
            results = paired(calls, step)
            new = CHAT.write_results(results) if step.user is None else CHAT.write_user(step.user)
            body = _extended(body, new)
            if step.place == place:
                break
            answer = _with_ids(step.answer or Answer(), _ID_FORMS[0], body)
            body, calls = _with_turn(body, answer), list(answer.calls)
        return body

    def prompt_for(self, request: JSON) -> str:
        """Return the prompt that the server makes of a Chat request. It uses the script."""
        return self.text_of(self._rendered(request).prompt)

    def derive(self, request: JSON, answer: Answer) -> Generated:
        """Return what the model generates to give `answer` to a Chat request. It uses the script.

        That is what the template adds to the prompt when the answer is in the history, up to the
        first stop token. Raise `Unwritable` if that does not hold the answer.
        """
        request = {key: request[key] for key in request if not key.startswith("stream")}
        before = self._rendered(request)
        for form in _ID_FORMS:
            answer = _with_ids(answer, form, request)
            ids = self._generated(request, before, answer)
            text = self.text_of(ids)
            if all(call.name in text for call in answer.calls):
                break
        else:
            raise Unwritable("the template does not write the call")
        if not holds(text, answer.reasoning or ""):
            answer = replace(answer, reasoning=None)
        if distortion := next(_distortions(text, answer), None):
            raise Unwritable(f"the template {distortion}")
        return Generated(tuple(ids), text, answer)

    def _generated(self, request: JSON, before: _Rendered, answer: Answer) -> list[int]:
        try:
            return self._added(before, _with_turn(request, answer), answer)
        except Unwritable:
            if answer.reasoning:
                raise
        # A template that opens the reasoning in the prompt may leave an empty one out of history.
        filled = _with_turn(request, replace(answer, reasoning=_FILLER))
        text = self.text_of(self._added(before, filled, answer))
        return self.ids_of(text.replace(_FILLER, "", 1))

    def _added(self, before: _Rendered, with_turn: JSON, answer: Answer) -> list[int]:
        after = None
        with suppress(Unwritable):
            after = self._rendered(with_turn | {"add_generation_prompt": False}).prompt
        if after is None:  # some servers refuse a history that ends with the model's turn
            results = CHAT.write_results([(call, _FILLER) for call in answer.calls])
            after = self._rendered(_extended(with_turn, results or CHAT.write_user(_FILLER))).prompt
        if after[: len(before.prompt)] == before.prompt:
            ids = after[len(before.prompt) :]
        else:  # the prompt's last token may have merged with the turn's first
            start, whole = self.text_of(before.prompt), self.text_of(after)
            if not whole.startswith(start):
                raise Unwritable("the template's history does not extend its prompt")
            ids = self.ids_of(whole.removeprefix(start))
        return ids[: next((at for at, token in enumerate(ids) if token in before.stops), None)]

    def _rendered(self, request: JSON) -> _Rendered:
        self.script(self.short_answer, 0)
        route = CHAT.route("", self.model, False)
        response = self._call(route, request)
        if last := self._call(_CONTROL).json():
            return _Rendered(last["prompt"], last["stops"])
        refusal = read_reply(Exchange(route, "", response.status_code, response.text), CHAT).error
        raise Unwritable(f"the server refuses the conversation ({refusal})")

    def _ask(self, route: str, body: JSON, *keys: str) -> JSON:
        response = self._call(route, body | {"model": self.model})
        for key in keys:
            if response.is_success and key in (answer := response.json()):
                return answer[key]
        raise InfrastructureError(f"the server answered {response.status_code} at {route}")

    def _call(self, route: str, body: JSON = None) -> httpx.Response:
        url = urls.beside(self.url, route)
        try:
            if body is None:
                return self._http.get(url)
            content = json_text.escaped(json.dumps(body, ensure_ascii=False))
            return self._http.post(
                url, content=content, headers={"content-type": "application/json"}
            )
        except httpx.HTTPError as error:
            raise InfrastructureError(f"the connection to the server broke: {error}") from None


def paired(calls: Sequence[Call], step: Step) -> list[tuple[Call, str]]:
    """Return each call with the step's next result for its tool."""
    names = {call.name for call in calls}
    results = {name: iter([e.result for e in step.results if e.name == name]) for name in names}
    return [(call, next(results[call.name], "")) for call in calls]


def _extended(request: JSON, messages: list[JSON]) -> JSON:
    return request | {CHAT.history: [*request[CHAT.history], *messages]}


def _with_ids(answer: Answer, form: str, request: JSON) -> Answer:
    calls = (
        replace(call, id=form.format(round=len(request[CHAT.history]), number=at, name=call.name))
        for at, call in enumerate(answer.calls)
    )
    return replace(answer, calls=tuple(calls))


def _with_turn(request: JSON, answer: Answer) -> JSON:
    assert CHAT.write_turn
    blocks = [Block(answer.content or ""), *(Block(call=call) for call in answer.calls)]
    request = _extended(request, CHAT.write_turn(blocks))
    names = REASONING_NAMES if answer.reasoning else ()
    return with_fields(request, -1, dict.fromkeys(names, answer.reasoning))


def holds(text: str, value: str) -> bool:
    """Return whether a template has written `value` in `text`."""
    return any(spelling in text for spelling in spellings(value))


def _distortions(text: str, answer: Answer) -> Iterator[str]:
    """Yield each way in which `text` does not say what `answer` does."""
    content = (answer.content or "").strip()
    rest = text.replace((answer.reasoning or "").strip(), "", 1)
    if content not in rest:
        yield "changes or leaves out the turn's text"
    _, _, rest = rest.partition(content) if content else ("", "", rest)
    if not all(call.name in rest for call in answer.calls):
        yield "writes the turn's text after its call"
    for call in answer.calls:
        if not is_written(shapes.unpacked(call.arguments or "{}"), rest):
            yield "changes or leaves out an argument"


def is_written(value: JSON, text: str) -> bool:
    """Return whether every part of `value` is in `text`, as it is or as JSON, and not as Python."""
    if isinstance(value, dict | list):
        as_python = repr(value) != json.dumps(value, ensure_ascii=False) and repr(value) in text
        parts = [*value, *value.values()] if isinstance(value, dict) else value
        return not as_python and all(is_written(part, text) for part in parts)
    if isinstance(value, str):
        forms = value, json.dumps(value)[1:-1], json.dumps(value, ensure_ascii=False)[1:-1]
        return any(form in text for form in forms)
    return json.dumps(value) in text.lower()
