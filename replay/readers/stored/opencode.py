"""What `opencode export` prints: a session's `info`, and its `messages`, each with its `parts`.

It is written here as opencode 1.19.5 would send it (`session/message-v2.ts` and
`provider/transform.ts`). A call and its result are one part, so they always pair.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, groupby, pairwise

from replay.dialects import Block
from replay.model import JSON, Call, Exchange, Where
from replay.readers.bodies import as_text, mapping
from replay.readers.logged_calls import place, unread
from replay.readers.records import Record
from replay.readers.stored.agent import Agent, written_turn
from replay.readers.stored.steps import Output, Prompt, Refusal, Speaker, Step
from replay.wire import shapes

BEGINNING = re.compile(r'[^{]{0,2000}(?=\{\s*"info":\s*\{\s*"id":\s*"ses_)')
"""Matches what comes before an export, such as the line `Exporting session: ID`."""
_AGENT = Agent(
    after_editing="To load the copy, run `opencode session delete ID` and `opencode import FILE`."
)
_APIS = {
    "anthropic": ("anthropic", "bedrock"),
    "google": ("google", "vertex", "googleVertex"),
    "responses": ("openai", "azure"),
}
"""For each API, the keys under which a part's `metadata` holds its state."""
_SANITISED = "`--sanitize` took the state out of this export. Export it again without that flag"


def recognises(document: dict[str, JSON]) -> bool:
    first = next(iter(shapes.objects(document.get("messages"))), {})
    return "parts" in first and "role" in mapping(first.get("info"))


def read(lines: Sequence[Record]) -> Iterator[Exchange]:
    """A file may have several exports in a row."""
    starts = [at for at, each in enumerate(lines) if "messages" in each.data]
    for start, end in pairwise([*starts, len(lines)]):
        undone = shapes.at(lines[start].data, "info.revert.messageID")
        ids = [_info(each).get("id") for each in lines[start:end]]
        stop = start + ids.index(undone) if undone and undone in ids else end
        yield from _session(lines[start + 1 : stop])


def _session(messages: Sequence[Record]) -> Iterator[Exchange]:
    speakers = _speakers(messages)
    errors = (_refusal(each, speakers[_model(each)]) for each in messages)
    points = [*((at, each) for at, each in enumerate(errors) if each), (len(messages), None)]
    yield from _AGENT.requests(points, lambda at, refusal: _steps(messages[:at], speakers, refusal))
    if hidden := next((e for e in messages if "redacted" in _metadata_keys(e)), None):
        yield unread(_place(hidden), _SANITISED)


def _speakers(messages: Sequence[Record]) -> dict[tuple[str, str], Speaker]:
    """An export does not name a model's API. Its state tells it, or else its provider's name."""
    keys: dict[tuple[str, str], set[str]] = {}
    for message in messages:
        keys.setdefault(_model(message), set()).update(_metadata_keys(message))
    speakers = {}
    for (provider, model), used in keys.items():
        named = (api for api, names in _APIS.items() if used.intersection(names))
        api = next(chain(named, (a for a in _APIS if provider in _APIS[a])), "completions")
        speakers[provider, model] = Speaker(api, provider, model)
    return speakers


def _steps(
    messages: Sequence[Record], speakers: dict[tuple[str, str], Speaker], refusal: Refusal | None
) -> list[Step]:
    steps: list[Step] = []
    for message in _since_compaction(messages):
        info, parts, where = _info(message), _parts(message), _place(message)
        if info.get("role") == "user":
            if parts:
                steps.append(Prompt("…", where))
        elif not info.get("error") or _was_stopped_while_answering(message):
            for is_start, step in groupby(parts, lambda part: part.get("type") == "step-start"):
                if not is_start:
                    steps += _answer(list(step), speakers[_model(message)], where, refusal)
    return steps


def _since_compaction(messages: Sequence[Record]) -> Sequence[Record]:
    """Return the last summary, then the older messages that it kept, then the later ones."""
    places = {as_text(_info(each).get("id")): at for at, each in enumerate(messages)}
    for end, info in reversed(list(enumerate(map(_info, messages), 1))):
        start = places.get(as_text(info.get("parentID")), end)
        if info.get("summary") and info.get("finish") and not info.get("error") and start < end:
            tails = (as_text(part.get("tail_start_id")) for part in _parts(messages[start]))
            kept = places.get(next(filter(None, tails), "\0"), start)
            return [*messages[start:end], *messages[kept:start], *messages[end:]]
    return messages


def _was_stopped_while_answering(message: Record) -> bool:
    """Of the answers that failed, opencode sends only these back."""
    answered = any(part.get("type") not in ("step-start", "reasoning") for part in _parts(message))
    return answered and shapes.at(_info(message), "error.name") == "MessageAbortedError"


def _answer(
    parts: list[dict[str, JSON]], speaker: Speaker, where: Where, refusal: Refusal | None
) -> Iterator[Step]:
    blocks = [block for part in parts if (block := _block(part, speaker.api))]
    if blocks:
        yield written_turn(blocks, speaker, where, refusal, signs_calls=True)
    yield from (Output(each.call.id, "…", where) for each in blocks if each.call)


def _block(part: dict[str, JSON], api: str) -> Block | None:
    """Return None for a part that is not sent, or is a call that the provider ran itself."""
    kind, text = part.get("type"), as_text(part.get("text"))
    metadata = mapping(part.get("metadata"))
    state = next((mapping(metadata[key]) for key in _APIS.get(api, ()) if key in metadata), {})
    names = ("signature", "thoughtSignature", "redactedData", "reasoningEncryptedContent")
    signature = next((state[name] for name in names if state.get(name) is not None), None)
    signature = metadata.get("redacted", signature)
    if kind == "tool" and not metadata.get("providerExecuted"):
        arguments = as_text(shapes.at(part.get("state"), "input")) or "{}"
        call = Call(as_text(part.get("callID")), as_text(part.get("tool")), arguments)
        return Block(call=call, signature=as_text(signature))
    if kind == "text":
        return Block(text, signature=as_text(signature))
    if kind != "reasoning" or (signature is None and api in ("anthropic", "responses")):
        return None
    if api == "responses":
        signature = {"type": "reasoning", "summary": [], "encrypted_content": signature}
    redacted = "redactedData" in state
    return Block(text, is_reasoning=True, signature=as_text(signature), redacted=redacted)


def _refusal(message: Record, asked: Speaker) -> Refusal | None:
    error = mapping(shapes.at(_info(message), "error.data"))
    words, body = as_text(error.get("message")), as_text(error.get("responseBody"))
    fullest = body if "error" in mapping(body) else words or body
    return Refusal.of(fullest, _place(message), error.get("statusCode"), asked)


def _metadata_keys(message: Record) -> set[str]:
    return {key for part in _parts(message) for key in mapping(part.get("metadata"))}


def _model(message: Record) -> tuple[str, str]:
    return as_text(_info(message).get("providerID")), as_text(_info(message).get("modelID"))


def _place(message: Record) -> Where:
    return place(message, shapes.at(_info(message), "time.created"))


def _info(message: Record) -> dict[str, JSON]:
    return mapping(message.data.get("info"))


def _parts(message: Record) -> list[dict[str, JSON]]:
    return shapes.objects(message.data.get("parts"))
