"""Gemini CLI's chats and checkpoints, in ~/.gemini/tmp.

A chat is one document, or else lines of which each adds a message or changes earlier ones. A
checkpoint holds the request's `contents`. Both are written here as version 0.72.0 would send them
on resuming (`chatRecordingService.ts`, `sessionUtils.ts` and `geminiChat.ts`).
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, takewhile

from replay.dialects import Block
from replay.model import JSON, Call, Exchange
from replay.readers.bodies import as_text, mapping, text_in
from replay.readers.records import Record
from replay.readers.stored.agent import Agent, written_turn
from replay.readers.stored.steps import Output, Prompt, Refusal, Speaker, Step, Turn, line_of
from replay.wire import shapes

_AGENT = Agent(answers_before=())
_MODELS = ("gemini", "model")


def recognises(document: dict[str, JSON]) -> bool:
    contents = shapes.objects(document.get("clientHistory") or document.get("history"))
    is_checkpoint = bool(contents) and all({"role", "parts"} <= each.keys() for each in contents)
    return is_checkpoint or {"sessionId", "projectHash"} <= document.keys()


def is_bare_checkpoint(document: JSON) -> bool:
    """Early versions saved the list alone."""
    first = next(iter(shapes.objects(document)), {})
    return text_in(first.get("parts")).lstrip().startswith("This is the Gemini CLI")


def read(lines: Sequence[Record]) -> Iterator[Exchange]:
    return _AGENT.requests(_points(lines), _steps)


def _points(lines: Sequence[Record]) -> Iterator[tuple[list[Record], Refusal | None]]:
    """Yield the messages so far at each refusal, and at the end."""
    messages: dict[str, Record] = {}
    for line in lines:
        if "$rewindTo" in line.data:
            kept = takewhile(as_text(line.data["$rewindTo"]).__ne__, messages)
            messages = {name: messages[name] for name in kept}
        elif "$patch" in line.data:
            messages = _patched(messages, line)
        elif isinstance(shapes.at(line.data, "$set.messages"), list):
            messages = {}
        for message in _messages_on(line):
            messages[as_text(message.data.get("id")) or str(len(messages))] = message
            if refusal := _refusal(message):
                yield list(messages.values()), refusal
    yield list(messages.values()), None


def _messages_on(line: Record) -> list[Record]:
    listed = shapes.objects(shapes.at(line.data, "$set.messages"))
    return [line] if _role(line) else [line._replace(data=each) for each in listed]


def _patched(messages: dict[str, Record], line: Record) -> dict[str, Record]:
    """A message whose content is replaced is then on the line of the patch."""
    patch = mapping(line.data["$patch"])
    for update in (patch, *shapes.objects(patch.get("updates"))):
        if (name := as_text(update.get("id"))) in messages and "content" in update:
            data = messages[name].data | {"content": update["content"]}
            messages[name] = Record(data, line.file, line.line)
    for name in _names(patch.get("removeIds")):
        messages.pop(name, None)
    for name in _names(patch.get("orderIds")):
        if name in messages:
            messages[name] = messages.pop(name)
    return messages


def _steps(messages: Iterable[Record], refusal: Refusal | None) -> list[Step]:
    """Successive messages of one role are sent as one."""
    spoken = [each for each in messages if _role(each) in ("user", *_MODELS)]
    models = (as_text(each.data.get("model")) for each in reversed(spoken))
    speaker = Speaker("google", "google", next(filter(None, models), "gemini-"))
    steps: list[Step] = []
    for of_model, group in groupby(spoken, lambda each: _role(each) in _MODELS):
        if of_model:
            steps += _answers(list(group), speaker, refusal)
        else:
            steps += _users_steps(list(group), steps)
    return steps


def _answers(
    messages: Sequence[Record], speaker: Speaker, refusal: Refusal | None
) -> Iterator[Step]:
    """Yield the model's turns. A result follows each of `toolCalls`, made up if none is stored."""
    blocks: list[Block] = []
    first = messages[0]
    for message in messages:
        tools, said = shapes.objects(message.data.get("toolCalls")), _parts(message)
        if not any(part.get("functionCall") or part.get("thought") for part in said):
            said += [{"functionCall": each} for each in tools]
        if not any(each.call or each.signature for each in blocks):
            first = message
        blocks += [_block(p, len(blocks) + at) for at, p in enumerate(said) if not p.get("thought")]
        if tools or message is messages[-1]:
            yield written_turn(blocks, speaker, line_of(first), refusal, signs_calls=True)
            blocks = []
        for tool in tools:
            if tool.get("result") or not (refusal and refusal.is_about_pairing):
                yield Output(as_text(tool.get("id")), "", line_of(message))


def _block(part: dict[str, JSON], at: int) -> Block:
    """A call with no id gets `#` and its place in the turn as one."""
    signature = as_text(part.get("thoughtSignature"))
    if not (call := mapping(part.get("functionCall"))):
        return Block(as_text(part.get("text", "…")), signature=signature)
    name, arguments = as_text(call.get("name")), as_text(call.get("args")) or "{}"
    call_id = as_text(call.get("id")) or f"#{at}"
    return Block(call=Call(call_id, name, arguments), signature=signature)


def _users_steps(messages: Sequence[Record], before: Sequence[Step]) -> Iterator[Step]:
    """A result that is stored twice is sent once. One of a call with no id goes by its name."""
    outputs = list(takewhile(lambda step: not isinstance(step, Turn), reversed(before)))
    turn = before[-len(outputs) - 1] if len(outputs) < len(before) else None
    calls = [call for call, _ in turn.calls] if isinstance(turn, Turn) else []
    sent = {each.call_id for each in outputs if isinstance(each, Output)}
    for message in messages:
        results = [
            mapping(p["functionResponse"]) for p in _parts(message) if "functionResponse" in p
        ]
        for result in results:
            own = as_text(result.get("id"))
            alike = (c.id for c in calls if c.name == result.get("name") and c.id not in sent)
            call_id = next((each for each in alike if not own or each.startswith("#")), own)
            if not (call_id in sent and call_id and "type" in message.data):
                sent.add(call_id)
                yield Output(call_id, "", line_of(message))
        if not results:
            yield Prompt("…", line_of(message))


def _refusal(message: Record) -> Refusal | None:
    if _role(message) != "error":
        return None
    return Refusal.of(text_in(_parts(message)), line_of(message))


def _parts(message: Record) -> list[dict[str, JSON]]:
    """A chat's `content` is a part, a text, or a list of either."""
    content = message.data.get("parts") or message.data.get("content") or []
    listed = content if isinstance(content, list) else [content]
    return shapes.objects([{"text": each} if isinstance(each, str) else each for each in listed])


def _role(message: Record) -> str:
    return as_text(message.data.get("type") or message.data.get("role"))


def _names(ids: JSON) -> list[str]:
    return [as_text(each) for each in ids] if isinstance(ids, list) else []
