"""Codex's rollouts, in ~/.codex/sessions.

Each `response_item` is an item of the Responses API. The `event_msg` lines repeat them for display,
and are read only for errors and rollbacks.

Before it sends them, Codex answers each call that has no output, and leaves out each output that
has no call: see `ensure_call_outputs_present` and `remove_orphan_outputs` in its
`codex-rs/core/src/context_manager/normalize.rs`.
"""

from collections.abc import Iterator, Sequence

from replay.dialects import DIALECTS
from replay.model import JSON, Call, Exchange, Where
from replay.readers.bodies import as_text, mapping, text_in
from replay.readers.records import Record
from replay.readers.stored.agent import Agent
from replay.readers.stored.steps import Output, Prompt, Refusal, Speaker, Step, Turn, line_of
from replay.wire.shapes import objects

_AGENT = Agent(answers_before=(Prompt, Turn))
_LINES = ("session_meta", "response_item", "turn_context", "compacted")
_CALLS = ("function_call", "custom_tool_call", "local_shell_call")
_OUTPUTS = ("function_call_output", "custom_tool_call_output")
_PARAMETERS: dict[str, JSON] = {"store": False}
"""Codex keeps nothing on the server, so a reasoning item must carry its encrypted content."""


def recognises(line: dict[str, JSON]) -> bool:
    return line.get("type") in _LINES and isinstance(line.get("payload"), dict)


def read(lines: Sequence[Record]) -> Iterator[Exchange]:
    return _AGENT.requests(_points(lines), _sent)


def _points(lines: Sequence[Record]) -> Iterator[tuple[list[Step], Refusal | None]]:
    """Yield the steps so far at each refusal, and at the end."""
    contexts = (
        each.data.get("payload") for each in lines if each.data.get("type") == "turn_context"
    )
    model = as_text(mapping(next(contexts, None)).get("model"))
    steps: list[Step] = []
    for line in lines:
        kind, payload = line.data.get("type"), mapping(line.data.get("payload"))
        if kind == "turn_context":
            model = as_text(payload.get("model")) or model
        elif kind == "response_item":
            _add(steps, payload, model, line_of(line))
        elif kind == "compacted":
            steps = [Prompt(as_text(payload.get("message")), line_of(line))]
            for item in objects(payload.get("replacement_history")):
                _add(steps, item, model, line_of(line))
        elif kind == "event_msg" and payload.get("type") == "thread_rolled_back":
            steps = _rolled_back(steps, payload.get("num_turns"))
        elif kind == "event_msg" and (refusal := _refusal(payload, model, line_of(line))):
            yield steps.copy(), refusal
    yield steps, None


def _sent(steps: list[Step], refusal: Refusal | None) -> list[Step]:
    """Codex pairs by id, so an output is put with its call, wherever it was stored."""
    if refusal and refusal.is_about_pairing:
        return steps
    outputs = {each.call_id: each for each in steps if isinstance(each, Output)}
    sent = list[Step]()
    for step in steps:
        if isinstance(step, Turn):
            sent += [step, *(outputs[call.id] for call, _ in step.calls if call.id in outputs)]
        elif isinstance(step, Prompt):
            sent.append(step)
    return sent


def _add(steps: list[Step], item: dict[str, JSON], model: str, where: Where) -> None:
    """Add an item to the steps. Those of other kinds have no bearing on state or pairing."""
    kind, call_id = item.get("type"), as_text(item.get("call_id"))
    if kind in _OUTPUTS:
        steps.append(Output(call_id, text_in(item.get("output")), where))
    elif kind == "message" and item.get("role") != "assistant":
        if item.get("role") == "user":
            steps.append(Prompt(text_in(item.get("content")), where))
    elif kind in ("reasoning", "message", "web_search_call", *_CALLS):
        turn = steps[-1] if steps else None
        if not (isinstance(turn, Turn) and turn.model == model):
            steps.append(turn := Turn(DIALECTS["responses"], model, where, parameters=_PARAMETERS))
        if kind in _CALLS:
            turn.calls.append((Call(call_id, as_text(item.get("name")), ""), where))
        if kind == "local_shell_call":  # its result is stored as a function's
            item = {"type": "function_call", "call_id": call_id, "name": kind, "arguments": "{}"}
        if kind == "reasoning" and not item.get("encrypted_content") and not item.get("id"):
            return
        turn.items.append(item)
        if kind == "reasoning":
            turn.state.append(where)
        turn.spoke |= kind == "message"


def _rolled_back(steps: list[Step], turns: JSON) -> list[Step]:
    """Return the steps without the user's last prompts and what followed them."""
    prompts = [at for at, each in enumerate(steps) if isinstance(each, Prompt)]
    undone = prompts[-turns:] if isinstance(turns, int) and turns > 0 else []
    return steps[: undone[0]] if undone else steps


def _refusal(event: dict[str, JSON], model: str, where: Where) -> Refusal | None:
    error = event if event.get("type") == "error" else mapping(event.get("error"))
    if event.get("type") not in ("error", "task_complete", "turn_complete"):
        return None
    return Refusal.of(as_text(error.get("message")), where, asked=Speaker("responses", "", model))
