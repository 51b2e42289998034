"""Turns recorded traffic into a scenario, so that a real failure becomes a regression test."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace
from pathlib import Path

from replay.analysis import Session, judge
from replay.analysis.conversation import RecordedTurn, lineage, telling_request, thread
from replay.config.scenarios import require_name
from replay.dialects import DIALECTS, client_tools, portable_settings, system_prompt, without_tools
from replay.errors import Inconclusive
from replay.files import writing
from replay.files.writing import Inline, as_yaml, write_atomically
from replay.model import JSON, Message, Tool
from replay.redaction.credentials import named_secrets
from replay.redaction.output import Output
from replay.tracking.exchanges import RequestPath
from replay.wire import json_text, shapes

_NOTICE = "# Made from recorded traffic. It holds conversation text: read it before you share it.\n"
_THINK = re.compile(r"(?s)\A\s*(?:<think>(.*?)</think>\s*)+")


def refuse_to_overwrite(path: Path, *, force: bool = False) -> None:
    require_name(path)
    writing.refuse_to_overwrite(path, force=force and path.is_file())


def write_scenario(session: Session, path: Path, *, force: bool = False) -> None:
    """Write a session as a scenario. It must be from `session_of`, which removes credentials."""
    refuse_to_overwrite(path, force=force)
    document = scenario_document(session)
    for tool in document.get("tools", ()):
        tool["parameters"] = Inline(tool["parameters"])
    for step in document["steps"]:
        if "next_request" in step:
            step["next_request"] = Inline(step["next_request"])
        if calls := step.get("assistant", {}).get("tool_calls"):
            calls[:] = map(Inline, calls)
    write_atomically(path, _NOTICE + as_yaml(document))


def scenario_document(session: Session) -> JSON:
    ends = [telling_request(session, each) for each in (judge(session).findings, ())]
    # Where the finding comes before any tool result, there would be nothing to carry.
    looped = (e for e in ends if e and any(message.answers for message in e.last.request.messages))
    last = next(looped, ends[0])
    if last is None:
        raise Inconclusive("found no request to a model that hopreplay reads")
    items = list(thread(session, last))
    if last.issued and not last.issued.message.calls:
        items.append(RecordedTurn(last.issued.message, (), last))
    items = _in_turns(items)
    turns = [each for each in items if isinstance(each, RecordedTurn)]
    requests = [each.last.request for each in lineage(session, last)]
    tools = {tool.name: tool for request in requests for tool in client_tools(request)}
    for call in (call for each in turns for call in each.message.calls):
        tools.setdefault(call.name, Tool(call.name, "", {"type": "object", "properties": {}}))
    params = portable_settings(last.last.request)
    head = {
        "version": 1,
        "stream": last.last.request.stream,
        "system": next(filter(None, map(system_prompt, reversed(requests))), None),
        "params": params,
        "params_for": params and last.last.request.dialect,
        "tools": [
            {k: v for k, v in asdict(replace(tool, read_only=None)).items() if v or k == "name"}
            for tool in tools.values()
        ],
    }
    signed = any(value.opaque and value.text for each in turns for value in each.message.state)
    steps = list(_steps(items, native=signed and not session.recording.masked))
    document = {key: value for key, value in head.items() if value} | {"steps": steps}
    # A gateway takes a key in the body.
    given = [without_tools(each) for each in requests]
    keys = named_secrets((path[-1], text) for path, text in shapes.leaves(given) if path and text)
    text = json.dumps(Output(keys).data(document), ensure_ascii=False)
    return json.loads(json_text.replaced(text))


def _in_turns(items: Iterable[str | RecordedTurn]) -> list[str | RecordedTurn]:
    """Return the items so that they open with the user and have one answer to each request."""
    kept: list[str | RecordedTurn] = []
    for item in items:
        last = kept[-1] if kept else None
        if isinstance(item, RecordedTurn):
            if isinstance(last, RecordedTurn) and not last.results:
                kept.pop()
            kept += [item] if kept else ["(The recording has no question.)", item]
        elif isinstance(last, str):
            kept[-1] = f"{last}\n\n{item}"
        elif last and last.results:
            *others, result = last.results
            kept[-1] = replace(last, results=(*others, f"{result or ''}\n\n{item}".strip()))
        else:
            kept.append(item)
    return kept or ["(The recording has no question.)"]


def _steps(items: list[str | RecordedTurn], *, native: bool) -> Iterator[JSON]:
    calling = [each for each in items if isinstance(each, RecordedTurn) and each.results]
    blind = all(_reasoning(each.message) is None for each in calling)
    for number, item in enumerate(items):
        if isinstance(item, str):
            yield {"user": item}
            continue
        message, reasoning = item.message, _reasoning(item.message)
        # A turn without reasoning has none to lose, so a scenario of such turns could not fail.
        unseen = item.results and (blind or not (item.origin or (reasoning or "").strip()))
        if unseen or (not reasoning and _has_hidden_reasoning(item)):
            reasoning = f"The recording does not show the reasoning of message {number}."
        turn: JSON = {} if reasoning is None else {"reasoning": reasoning}
        if message.text != "":
            turn["content"] = message.text and _THINK.sub("", message.text)
        if message.calls:
            turn["tool_calls"] = [
                {"name": call.name, "arguments": _arguments(call.arguments)}
                for call in message.calls
            ]
        if native and item.origin:
            turn["native"] = _native(item.origin)
        yield {"assistant": turn}
        for call, result in zip(message.calls, item.results, strict=True):
            text = "(The recording has no result.)" if result is None else result
            yield {"tool": {"name": call.name, "result": text}}
        if message.calls:
            preserved = ["tool_calls"] if reasoning is None else ["reasoning", "tool_calls"]
            yield {"next_request": {"preserves": preserved}}


def _reasoning(message: Message) -> str | None:
    for kind in ("reasoning", "summary"):
        texts = [v.text for v in message.state if v.kind == kind and v.text is not None]
        if texts:
            return "\n\n".join(filter(None, dict.fromkeys(texts)))
    tagged = _THINK.match(message.text or "")
    return tagged[1].strip() if tagged else None


def _has_hidden_reasoning(turn: RecordedTurn) -> bool:
    counted = turn.origin and turn.origin.last.reply.usage.reasoning
    return bool(counted) or any(value.opaque and value.text for value in turn.message.state)


def _arguments(text: str) -> JSON:
    parsed = shapes.unpacked(text)
    return parsed if isinstance(parsed, dict) else text


def _native(origin: RequestPath) -> JSON:
    body, dialect = origin.last.reply.body, DIALECTS[origin.last.request.dialect]
    return {
        "contract": origin.contract.name,
        "model": origin.last.request.model,
        "reply": {key: body[key] for key in dialect.layout.answer if key in body},
    }
