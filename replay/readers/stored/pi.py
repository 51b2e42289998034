"""pi's sessions, in ~/.pi/agent/sessions.

The lines form a tree by `parentId`. An answer is in pi's own form, and names the API and the model
that gave it. Here it is written as pi 1.11.0 would send it (`transform-messages.js`).
"""

from collections.abc import Iterable, Iterator, Sequence

from replay.dialects import Block
from replay.model import JSON, Call, Exchange
from replay.readers.bodies import as_text, mapping, text_in
from replay.readers.logged_calls import unread
from replay.readers.records import Record
from replay.readers.stored.agent import Agent, written_turn
from replay.readers.stored.steps import (
    APIS,
    Output,
    Prompt,
    Refusal,
    Speaker,
    Step,
    Turn,
    ancestry,
    line_of,
)
from replay.wire.shapes import objects

_AGENT = Agent(
    answers_before=(Prompt, Turn),
    after_editing="If you delete a line, give its `parentId` to the lines whose parent it was.",
)
_NOTES = ("custom_message", "branch_summary")
_OTHER_API = (
    "this stored conversation has answers from an API whose form in pi's store can't be read. "
    "Capture the requests with `hopreplay record`"
)


def recognises(line: dict[str, JSON]) -> bool:
    if line.get("type") == "session":
        return "id" in line and "cwd" in line
    return line.get("type") in ("message", "model_change") and "parentId" in line and "id" in line


def read(lines: Sequence[Record]) -> Iterator[Exchange]:
    """Of the tree's branches, only the one that ends on the last line goes on."""
    by_id = {as_text(each.data["id"]): each for each in lines if each.data.get("id")}

    def steps_to(at: int, refusal: Refusal | None) -> Iterator[Step]:
        in_tree = "parentId" in lines[at].data  # the first version of the format was a list
        chain = ancestry(lines[at], by_id, "parentId") if in_tree else lines[: at + 1]
        return _steps(_edited(_since_compaction(chain)), refusal)

    refusals = [(at, found) for at, line in enumerate(lines) if (found := _refusal(line))]
    yield from _AGENT.requests([*refusals, (len(lines) - 1, None)], steps_to)
    for line in lines:
        if _message(line).get("role") == "assistant" and not _speaker(_message(line)):
            yield unread(line_of(line), _OTHER_API)


def _since_compaction(chain: Sequence[Record]) -> Sequence[Record]:
    """Return the lines, with the last compaction's summary in place of those that it covers."""
    for at, line in reversed(list(enumerate(chain))):
        if line.data.get("type") == "compaction":
            kept = line.data.get("firstKeptEntryId")
            start = next((n for n in range(at) if chain[n].data.get("id") == kept), at)
            settings = [e for e in chain[:start] if e.data.get("type") == "thinking_level_change"]
            summary = line._replace(data=line.data | {"type": "branch_summary"})
            return [*settings, summary, *chain[start:at], *chain[at + 1 :]]
    return chain


def _edited(chain: Sequence[Record]) -> Iterator[Record]:
    """A `context_edit` line leaves its target out, or gives it another content."""
    edits = {
        as_text(each.data.get("targetId")): each
        for each in chain
        if each.data.get("type") == "context_edit"
    }
    for line in chain:
        if not (edit := edits.get(as_text(line.data.get("id")))):
            yield line
        elif (content := edit.data.get("replacement")) is not None:
            content = content.get("content") if isinstance(content, dict) else content
            content = [{"type": "text", "text": content}] if isinstance(content, str) else content
            yield edit._replace(data=line.data | {"message": _message(line) | {"content": content}})


def _steps(chain: Iterable[Record], refusal: Refusal | None) -> Iterator[Step]:
    thinks, unsent = True, set[str]()
    for line in chain:
        message, kind = _message(line), line.data.get("type")
        role = message.get("role")
        if kind == "thinking_level_change":
            thinks = line.data.get("thinkingLevel") != "off"
        elif role == "assistant":
            turn = _turn(line, thinks, refusal)
            calls = (each for each in _blocks(message) if each.get("type") == "toolCall")
            unsent = set() if turn else {_call_id(each.get("id")) for each in calls}
            yield from filter(None, [turn])
        elif role == "toolResult":
            if (call_id := _call_id(message.get("toolCallId"))) not in unsent:
                yield Output(call_id, text_in(message.get("content")), line_of(line))
        elif role or kind in _NOTES:
            yield Prompt(text_in(message.get("content") or line.data.get("summary")), line_of(line))


def _turn(line: Record, thinks: bool, refusal: Refusal | None) -> Turn | None:
    """Return None for an answer that failed or was aborted, which pi does not send back."""
    message = _message(line)
    if message.get("stopReason") in ("error", "aborted") or not (speaker := _speaker(message)):
        return None
    blocks = [*map(_block, _blocks(message))]
    if speaker.api == "anthropic" and not (refusal and refusal.is_about_state):
        blocks = [each for each in blocks if each.signature or not each.is_reasoning]
    turn = written_turn(blocks, speaker, line_of(line), refusal)
    if not thinks and speaker.api == "completions":  # the other APIs think only if asked to
        turn.parameters = {"thinking": {"type": "disabled"}}
    return turn


def _block(stored: dict[str, JSON]) -> Block:
    names = ("thinkingSignature", "thoughtSignature", "textSignature")
    signature = next((as_text(stored[name]) for name in names if stored.get(name)), "")
    if stored.get("type") == "toolCall":
        name, arguments = as_text(stored.get("name")), as_text(stored.get("arguments"))
        return Block(call=Call(_call_id(stored.get("id")), name, arguments), signature=signature)
    if stored.get("type") == "thinking":
        text, redacted = as_text(stored.get("thinking")), bool(stored.get("redacted"))
        return Block(text, is_reasoning=True, signature=signature, redacted=redacted)
    return Block(as_text(stored.get("text")), signature=signature)


def _speaker(message: dict[str, JSON]) -> Speaker | None:
    """Return None for an API whose form is not known."""
    words = as_text(message.get("api")).split("-")
    api = next((word for word in words if word in APIS and "interactions" not in words), None)
    provider, model = as_text(message.get("provider")), as_text(message.get("model"))
    return Speaker(api, provider, model) if api else None


def _refusal(line: Record) -> Refusal | None:
    message = _message(line)
    if message.get("stopReason") != "error":
        return None
    return Refusal.of(as_text(message.get("errorMessage")), line_of(line), asked=_speaker(message))


def _call_id(stored_id: JSON) -> str:
    """Return a call's id. Under the Responses API, pi stores it as `CALL_ID|ITEM_ID`."""
    return as_text(stored_id).partition("|")[0]


def _blocks(message: dict[str, JSON]) -> list[dict[str, JSON]]:
    return objects(message.get("content"))


def _message(line: Record) -> dict[str, JSON]:
    return mapping(line.data.get("message")) if line.data.get("type") == "message" else {}
