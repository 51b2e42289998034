"""Holds a server's answer to the turn that its scripted engine generated, which is the exact truth.

A recording of one such turn has the request for it, and then the next request if its prompt was
read. Its provenance has the keys below.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from replay.analysis.session import Session
from replay.dialects import ALL_KEYS, DIALECTS, MALFORMED, spellings, written_reply
from replay.model import JSON, Answer, Call, Finding, Kind, Message, Recording, Result
from replay.model.recording import CALLS, RESULTS
from replay.model.result import Trial
from replay.tracking.checks.statuses import error_text
from replay.tracking.exchanges import HopExchange
from replay.tracking.trips import ENDPOINT
from replay.wire import shapes, sse

GENERATED, TURN, CHUNK = "generated", "turn", "tokens_per_delta"
CUT, NEXT_PROMPT = "cut_by_token_limit", "next_prompt_ends"
GRAMMAR, NO_REASONING = "grammar_not_tested", "reasoning_not_written"
UNTRIED = {
    GRAMMAR: "The engine ignores grammars: `tool_choice` and `response_format` need a real model.",
    NO_REASONING: "Where the template writes no reasoning, none was expected.",
}
"""What a result does not show, by its key in the provenance."""
UNSTREAMED, ONE_DELTA = "unstreamed", "all"
"""The values of `CHUNK` that are no number."""
REASONING, CONTENT, WHOLE_TURN = ("reasoning",), ("content",), ("turn",)
"""The `names` of the proofs about the next prompt, beside `CALLS` and `RESULTS`."""

_MARKER = re.compile(r"<[^<>\s]+>|\[/?[A-Z_]+\]")
_THINKING = re.compile(r"[<\[]/?think", re.IGNORECASE)
_NOT_IN_PROMPT: dict[tuple[str, ...], tuple[Kind, str]] = {
    CALLS: ("ignored", "The next prompt lacks the call."),
    RESULTS: ("ignored", "The next prompt lacks the call's result."),
    REASONING: ("ignored", "The next prompt lacks the reasoning, which the template would keep."),
    CONTENT: ("ignored", "The next prompt lacks the turn's text."),
    WHOLE_TURN: ("altered", "The next prompt splits the turn, or writes it otherwise."),
}


class _Fault(NamedTuple):
    kind: Kind
    field: str | None
    detail: str


def is_scripted_turn(recording: Recording) -> bool:
    return GENERATED in recording.provenance


def judge_scripted_turn(session: Session) -> Result:
    recording, scenario = session.recording, session.scenario
    facts = recording.provenance
    result = Result(
        scenario.name if scenario else "",
        recording.entry,
        "inconclusive",
        recording.source,
        stream=facts.get(CHUNK) != UNSTREAMED,
        exchanges=len(session.paths),
        provenance=facts,
        reason="the recording lacks the turn that was scripted",
    )
    steps = scenario.steps if scenario else ()
    answer = next((step.answer for step in steps if str(step.place) == facts.get(TURN)), None)
    if not (answer and session.paths):
        return result
    generated = str(facts[GENERATED])
    expected = as_generated(answer, generated)
    findings = tuple(islice(_findings(session, expected, generated), 1))
    failed = any(each.severity == "error" for each in findings)
    return replace(result, verdict="fail" if failed else "pass", findings=findings, reason=None)


def as_generated(answer: Answer, generated: str) -> Answer:
    """Return the answer without its reasoning, if the template wrote none."""
    written = any(each in generated for each in spellings(answer.reasoning or ""))
    return answer if written else replace(answer, reasoning=None)


def _findings(session: Session, expected: Answer, generated: str) -> Iterator[Finding]:
    """Yield what is wrong with the answer, and then with the next prompt."""
    facts, tap = session.recording.provenance, session.paths[0].last
    lenient = facts.get(CHUNK) == ONE_DELTA or _has_own_marker(expected, generated)
    routes: dict[str, tuple[str, ...]] = {tap.request.dialect: (str(facts.get(CHUNK)),)}
    wanted = _shown(expected.reasoning, expected.content, expected.calls)
    usual = written_reply(expected, tap.request, ())
    calls_name = shapes.name_of_calls(usual.message) if usual.message else None

    def finding(
        fault: _Fault, came: str, wanted: str = wanted, status: int | None = None
    ) -> Finding:
        return Finding(
            fault.kind,
            "warning" if lenient else "error",
            "endpoint",
            fault.detail,
            fault.field,
            hop=ENDPOINT,
            direction="response",
            status=status,
            moments=(session.paths[0].moment,),
            trial=Trial(generated, wanted, came, routes),
            wire_field=calls_name if fault.field in CALLS else None,
        )

    reply, cut = tap.reply, bool(facts.get(CUT))
    if cut:
        wanted = "an answer that says that the token limit cut it"
    if reply.message is None:
        about = "an answer that the token limit cuts" if cut else "the turn"
        fault = _Fault("status", None, f"The server fails on {about}.")
        yield finding(fault, _failure(tap), wanted, status=tap.exchange.status)
        return
    if cut:
        if reply.finish not in ALL_KEYS.at_token_limit:
            fault = _Fault("altered", "finish_reason", "A cut answer is reported as whole.")
            yield finding(fault, f"the finish reason {reply.finish}", wanted)
        return
    for message in filter(None, (as_streamed(tap), reply.message)):
        for fault in differences(expected, message):
            yield finding(fault, _shown(_reasoning(message), message.text, message.calls))
    said = _shown(_reasoning(reply.message), reply.message.text, reply.message.calls)
    if reply.finish in ALL_KEYS.at_token_limit:
        fault = _Fault("altered", "finish_reason", "A whole answer is reported as cut.")
        yield finding(fault, f"the finish reason {reply.finish}")
    if expected.calls and reply.finish != usual.finish:
        fault = _Fault("altered", "finish_reason", "A call ends with another finish reason.")
        came = f"the finish reason {reply.finish}"
        yield finding(fault, came, f"the finish reason {usual.finish}")
    for each in session.tracker.tally.findings:
        if each.kind == "malformed" and session.paths[0].moment in each.moments:
            yield finding(_Fault(each.kind, each.field, each.detail), said)
    for later in (path.last for path in session.paths[1:] if not path.last.exchange.ok):
        fault = _Fault("status", None, "The server refuses its own turn in the next request.")
        found = finding(fault, _failure(later), status=later.exchange.status)
        yield replace(found, direction="request")
    for proof in session.recording.proofs:
        if not proof.reached and proof.names in _NOT_IN_PROMPT:
            kind, detail = _NOT_IN_PROMPT[proof.names]
            fault, end = _Fault(kind, proof.names[0], detail), str(facts.get(NEXT_PROMPT))
            yield replace(
                finding(fault, end, "the turn and its results, in the prompt"), direction="request"
            )


def as_streamed(tap: HopExchange) -> Message | None:
    """Return what the deltas add up to, in a dialect whose last event may say something else."""
    dialect = DIALECTS[tap.request.dialect]
    if not (dialect.merge_deltas and tap.reply.streamed):
        return None
    try:
        events = sse.documents(tap.exchange.response)
        return dialect.read_reply(dialect.merge_deltas(events)).message
    except MALFORMED:
        return Message(None, "assistant")


def _failure(tap: HopExchange) -> str:
    return f"{tap.exchange.status}: {error_text(tap)}"


def _has_own_marker(answer: Answer, generated: str) -> bool:
    """Return whether an argument holds a marker that the template also wrote around it."""
    arguments = " ".join(call.arguments for call in answer.calls)
    return any(generated.count(each) > arguments.count(each) for each in _MARKER.findall(arguments))


def _reasoning(message: Message) -> str:
    """One text under two names counts once."""
    texts = {(each.block, each.text): None for each in message.state if not each.opaque}
    return "".join(text or "" for _, text in texts)


def _shown(reasoning: str | None, content: str | None, calls: tuple[Call, ...]) -> str:
    texts = {"reasoning": reasoning, "content": content}
    parts = [
        f"{name} {json.dumps(text, ensure_ascii=False)}" for name, text in texts.items() if text
    ]
    return ", ".join([*parts, *(f"{call.name}({call.arguments})" for call in calls)]) or "nothing"


def differences(expected: Answer, came: Message) -> Iterator[_Fault]:
    """Yield the differences, each before those that may only follow from it."""
    thought, said = (expected.reasoning or "").strip(), (expected.content or "").strip()
    reasoning, content = _reasoning(came).strip(), (came.text or "").strip()
    if len(came.calls) < len(expected.calls):
        for name, text, own in (("content", content, said), ("reasoning", reasoning, thought)):
            if any(
                call.name in text.replace(thought, "").replace(own, "") for call in expected.calls
            ):
                yield _Fault("moved", "tool_calls", f"A call comes as text, in the {name}.")
    empty_block = not thought and _THINKING.match(content) and not _THINKING.match(said)
    if empty_block or (thought and reasoning != thought and thought in content):
        yield _Fault("moved", "reasoning", "The reasoning lands in the content.")
    if said and content != said and said in reasoning:
        yield _Fault("moved", "content", "The content lands in the reasoning.")
    if len(came.calls) < len(expected.calls):
        yield _Fault("dropped", "tool_calls", "A call is lost.")
    if len(came.calls) > len(expected.calls):
        yield _Fault("added", "tool_calls", "A call comes that the model did not make.")
    for wanted, call in zip(expected.calls, came.calls, strict=False):
        yield from _call_differences(wanted, call)
    for name, text, own in (("reasoning", reasoning, thought), ("content", content, said)):
        if text and not own:
            yield _Fault("added", name, f"The {name} should be empty, and is not.")
        elif own and not text:
            yield _Fault("dropped", name, f"The {name} is lost.")
        elif text != own:
            yield _Fault("altered", name, f"The {name} is changed.")


def _call_differences(wanted: Call, call: Call) -> Iterator[_Fault]:
    arguments = shapes.unpacked(call.arguments)
    if call.name != wanted.name:
        yield _Fault("altered", "tool_calls", "A call has another name.")
    elif not call.arguments.strip():
        yield _Fault("malformed", "tool_calls", "A call's arguments are an empty text.")
    elif not isinstance(arguments, dict):
        yield _Fault("malformed", "tool_calls", "A call's arguments are not one JSON object.")
    elif call.meaning != wanted.meaning:
        yield _Fault("altered", "tool_calls", _change(shapes.unpacked(wanted.arguments), arguments))


def _change(wanted: JSON, came: JSON) -> str:
    """Say what became of the first argument that differs."""
    for name, value in wanted.items() if isinstance(wanted, dict) else ():
        if name not in came:
            return "An argument is lost."
        if json.dumps(other := came[name], sort_keys=True) == json.dumps(value, sort_keys=True):
            continue
        if isinstance(value, str) and isinstance(other, str):
            stripped = value.split() == other.split()
            return "An argument's white space is changed." if stripped else "A text is changed."
        if isinstance(other, str):
            return "An argument becomes a string."
        return "A string becomes another type." if isinstance(value, str) else "A value is changed."
    return "An argument is added."
