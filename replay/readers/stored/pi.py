"""pi's sessions, in ~/.pi/agent/sessions.

The lines form a tree by `parentId`. An answer is in pi's own form, and names the API and the model
that gave it. Here it is written as pi would send it back to them.
"""

from collections.abc import Iterator, Sequence

from replay.dialects import DIALECTS, Block
from replay.model import JSON, Call, Exchange
from replay.readers.bodies import as_text, mapping, objects
from replay.readers.logged_calls import unread
from replay.readers.records import Record
from replay.readers.stored.steps import (
    MOST_REFUSALS,
    Output,
    Prompt,
    Refusal,
    Step,
    Turn,
    ancestry,
    earlier_refusals,
    line_of,
    requests,
    results_first,
    since_model_switch,
    stored_refusal,
    text_in,
)

_APIS = {word: each for each in DIALECTS.values() for word in each.layout.api_names}
"""The dialect of each of pi's APIs, by a word of its name."""
_NOTES = ("custom_message", "branch_summary")
_OTHER_API = (
    "this stored conversation has answers from an API whose form in pi's store can't be read. "
    "Capture the requests with `hopreplay record`"
)


def recognises(line: dict[str, JSON]) -> bool:
    if line["type"] == "session":
        return "id" in line and "cwd" in line
    return line["type"] in ("message", "model_change") and "parentId" in line and "id" in line


def read(records: Sequence[Record]) -> Iterator[Exchange]:
    """Yield the request behind each stored refusal, and the next request of the last branch."""
    lines = [each for each in records if isinstance(each.data, dict)]
    by_id = {as_text(each.data["id"]): each for each in lines if each.data.get("id")}

    def steps_to(at: int, *, refused: bool) -> list[Step]:
        in_tree = "parentId" in lines[at].data  # the first version of the format was a list
        chain = ancestry(lines[at], by_id, "parentId") if in_tree else lines[: at + 1]
        return results_first(_steps(_since_compaction(chain), refused))

    refusals = [(at, found) for at, line in enumerate(lines) if (found := _refusal(line))]
    refused = (
        (since_model_switch(steps_to(at, refused=True)), found)
        for at, found in refusals[-MOST_REFUSALS:]
    )
    yield from earlier_refusals([found.where for _, found in refusals])
    yield from requests(refused, [steps_to(len(lines) - 1, refused=False)])
    for line in lines:
        if _message(line).get("role") == "assistant" and not _api(_message(line)):
            yield unread(line_of(line), _OTHER_API)


def _since_compaction(chain: list[Record]) -> list[Record]:
    """Return the lines, with the last compaction's summary in place of those that it covers."""
    for at, line in reversed(list(enumerate(chain))):
        if line.data.get("type") == "compaction":
            kept = line.data.get("firstKeptEntryId")
            start = next((n for n in range(at) if chain[n].data.get("id") == kept), at)
            settings = [e for e in chain[:start] if e.data.get("type") == "thinking_level_change"]
            summary = line._replace(data=line.data | {"type": "branch_summary"})
            return [*settings, summary, *chain[start:at], *chain[at + 1 :]]
    return chain


def _steps(chain: Sequence[Record], refused: bool) -> Iterator[Step]:
    thinks, unsent = True, set[str]()
    for line in chain:
        message, kind = _message(line), line.data.get("type")
        role = message.get("role")
        if kind == "thinking_level_change":
            thinks = line.data.get("thinkingLevel") != "off"
        elif role == "assistant":
            turn = _turn(line, thinks, refused)
            calls = (each for each in _blocks(message) if each.get("type") == "toolCall")
            unsent = set() if turn else {_call_id(each.get("id")) for each in calls}
            yield from filter(None, [turn])
        elif role == "toolResult":
            if (call_id := _call_id(message.get("toolCallId"))) not in unsent:
                yield Output(call_id, text_in(message.get("content")), line_of(line))
        elif role or kind in _NOTES:
            yield Prompt(text_in(message.get("content") or line.data.get("summary")), line_of(line))


def _turn(line: Record, thinks: bool, refused: bool) -> Turn | None:
    """Return None for an answer that failed or was aborted, which pi does not send back."""
    message, where = _message(line), line_of(line)
    if message.get("stopReason") in ("error", "aborted") or not (api := _api(message)):
        return None
    blocks = [_block(each) for each in _blocks(message) if not _is_blank(each)]
    if not refused:
        blocks = _repaired(blocks, api)
    dialect = _APIS[api]
    assert dialect.write_turn, "a dialect that declares `api_names` writes stored turns"
    return Turn(
        dialect,
        as_text(message.get("model")),
        where,
        dialect.write_turn(blocks),
        [(each.call, where) for each in blocks if each.call],
        spoke=any(each.text and not each.is_reasoning for each in blocks),
        parameters={} if thinks else {"thinking": {"type": "disabled"}},
    )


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


def _repaired(blocks: list[Block], api: str) -> list[Block]:
    """Fill in or drop missing state, as pi does before it sends a turn back."""
    if api == "anthropic":
        return [each for each in blocks if each.signature or not each.is_reasoning]
    if api in ("completions", "mistral") and not any(each.is_reasoning for each in blocks):
        return [Block(is_reasoning=True), *blocks]
    return blocks


def _api(message: dict[str, JSON]) -> str | None:
    return next((word for word in as_text(message.get("api")).split("-") if word in _APIS), None)


def _refusal(line: Record) -> Refusal | None:
    message = _message(line)
    if message.get("stopReason") != "error":
        return None
    return stored_refusal(as_text(message.get("errorMessage")), line_of(line))


def _is_blank(block: dict[str, JSON]) -> bool:
    return block.get("type") == "text" and not as_text(block.get("text")).strip()


def _call_id(stored_id: JSON) -> str:
    """Return a call's id. Under the Responses API, pi stores it as `CALL_ID|ITEM_ID`."""
    return as_text(stored_id).partition("|")[0]


def _blocks(message: dict[str, JSON]) -> list[dict[str, JSON]]:
    return objects(message.get("content"))


def _message(line: Record) -> dict[str, JSON]:
    return mapping(line.data.get("message")) if line.data.get("type") == "message" else {}
