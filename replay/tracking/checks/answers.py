"""Findings about answers: whose fault each is and how grave, and what only a scenario shows."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from replay.dialects import ALL_KEYS, DIALECTS, demands_of
from replay.model import JSON, Call, Finding, HopObservation, Message, Reply, Scenario
from replay.tracking.chain import Chain
from replay.tracking.checks import answer_faults, raw_output
from replay.tracking.checks.answer_faults import CUT_OFF, AnswerCheck, Fault
from replay.tracking.checks.markers import has_marker
from replay.tracking.exchanges import HopExchange, RequestPath
from replay.tracking.required_values import required_values
from replay.tracking.trips import ENDPOINT, ISSUED
from replay.wire import json_lines, shapes

_UNSTREAMED = Fault("stream", "plain JSON, not a stream", mild=True)
_TOKENS_OF_AN_ARGUMENT = 3
"""The fewest that one takes. Two counts of one answer may differ by less."""
UNKNOWN_CULPRIT = "The model or its parser"
"""How a finding's detail begins, where nothing shows which of the two made the fault."""


class Placed(NamedTuple):
    """A fault, and the tap nearest to the endpoint that saw it."""

    fault: Fault
    tap: HopExchange


def faults_along(chain: Chain, path: RequestPath) -> list[Placed]:
    """Return the gravest fault of a request's answer, and another if it was not streamed."""
    logged = path.last.exchange.logged
    if not (path.place and path.arrived) or path.broken or (logged and logged.side == "store"):
        return []
    found = [
        Placed(fault, tap) for tap in reversed(path.taps) for fault in _faults(chain, path, tap)
    ]
    own = {each.fault for each in found if each.tap is path.last}
    # A scripted answer is what the user wrote, and trips show a gateway's milder changes.
    of_endpoint = [each for each in found if each.tap is path.last and not chain.is_scripted]
    found = of_endpoint + [each for each in found if not (each.fault in own or each.fault.mild)]
    found.sort(key=lambda each: (each.fault.mild, not each.fault.breaks_calls))
    plain = [Placed(_UNSTREAMED, tap) for tap in path.taps if _is_unstreamed(chain, tap)]
    return found[:1] + plain[-1:]


def _faults(chain: Chain, path: RequestPath, tap: HopExchange) -> Iterator[Fault]:
    """Yield the faults of the answer as one tap saw it."""
    reply, contract = tap.reply, path.contract
    if reply.message is None:
        return
    check = AnswerCheck(tap.request, masked=chain.is_masked)
    limit = check.demands.token_limit
    if not chain.scenario and limit and (reply.usage.completion or 0) >= limit:
        reply = replace(reply, finish=CUT_OFF[0])  # some servers give such a cut another reason
    for fault in check.faults(tap.request, reply):
        if fault is answer_faults.THINKING_IN_CONTENT:
            if contract.emits and "content" not in contract.emits:
                yield fault._replace(field=contract.emits[0])
        elif not _is_excused(fault, chain, path, tap):
            yield fault


def _is_excused(fault: Fault, chain: Chain, path: RequestPath, tap: HopExchange) -> bool:
    if fault is answer_faults.STRAY_MARKER and chain.scenario and path.place:
        written = chain.scenario.written(path.place)
        return bool(written and any(has_marker(call.arguments) for call in written.calls))
    if fault is answer_faults.MISENCODED:  # a logger may have parsed them
        return bool(tap.exchange.logged)
    return path.contract.loose_calls and fault in (answer_faults.NO_ID, answer_faults.SHARED_INDEX)


def _is_unstreamed(chain: Chain, tap: HopExchange) -> bool:
    """A stream of JSON lines may have just one, and then only a tap's content type tells."""
    if not (tap.request.stream and tap.reply.message) or tap.reply.streamed or tap.exchange.logged:
        return False
    form = tap.exchange.response_headers.get("content-type", "")
    as_lines = DIALECTS[tap.request.dialect].streams_as_lines
    return not (json_lines.CONTENT_TYPE in form or (as_lines and not chain.scenario))


def answer_findings(chain: Chain, path: RequestPath, faults: Sequence[Placed]) -> Iterator[Finding]:
    for fault, tap in faults if path.issued else ():
        culprit = "The endpoint" if fault in _OF_THE_SERVER else UNKNOWN_CULPRIT
        culprit = culprit if tap is path.last else "The gateway"
        detail = f"{culprit} gave an answer that has {fault.note}."
        if fault is _UNSTREAMED:
            detail = f"A stream was asked for, and {culprit.lower()} answered with plain JSON."
        found = replace(_finding(path, fault, detail), remedy=_REMEDIES.get(fault.field))
        blame = answer_faults.blame(fault, tap.request, tap.reply)
        if blame and culprit == UNKNOWN_CULPRIT:
            detail = f"The {blame.culprit} gave an answer that has {fault.note}. {blame.evidence}"
            found = replace(found, detail=detail, culprit=blame.culprit, remedy=None)
        if tap is not path.last:
            hop = tap.exchange.hop
            trip = (replace(found.trip[0], hop=hop, response=True),)
            found = replace(found, fix="gateway", hop=hop, trip=trip, remedy=None)
        yield replace(found, severity="warning") if fault.mild and not chain.scenario else found


_OF_THE_SERVER = (
    _UNSTREAMED,
    answer_faults.NO_ID,
    answer_faults.SHARED_INDEX,
    answer_faults.MISENCODED,
)
"""The faults in parts of an answer that no model writes."""
_PARSER = "On a server that you run, `hopreplay parsers` tests the parsers without the model."
_GRAMMAR = "Not every endpoint enforces {}, and a reasoning parser may switch its grammar off."
_REMEDIES = {
    "tool_calls": _PARSER,
    "content": _PARSER,
    "arguments": f"Validate the arguments before a tool runs. {_PARSER}",
    "tool_choice": _GRAMMAR.format("tool_choice"),
    "response_format": _GRAMMAR.format("a format"),
    "stream": "An SDK finds no events in such an answer.",
}


def faulty_answers(
    scenario: Scenario, paths: Sequence[RequestPath], plain: Sequence[RequestPath], *, parsed: bool
) -> list[Finding]:
    """Return the faults that only a whole scenario shows. `plain` is its unstreamed twin's play.

    The scripted model's answers are not `parsed`, and it leaves out a call that it may not make.
    """
    answered = [path for path in paths if path.issued and not path.last.request.compacts]
    twins = {
        each.place: each.last.reply
        for each in plain
        if each.issued and not each.last.request.compacts
    }
    for each in answered:
        if fault := next(_unlike_twin(each.last.reply, twins.get(each.place)), None):
            detail = f"Unlike the plain answer to the same step, the streamed one has {fault.note}."
            fault = fault._replace(note=f"the stream has {fault.note}")
            return [each.worded(_finding(each, fault, detail))]
        if parsed and (fault := _unlike_written(scenario, each)):
            detail = f"The answer has the scenario's own reasoning, but {fault.note}."
            return [each.worded(_finding(each, fault, detail))]
    return list(_no_reasoning(scenario, answered))


def _unlike_twin(streamed: Reply, plain: Reply | None) -> Iterator[Fault]:
    """A live model words and chooses anew each time, so that is compared only if it did not."""
    ours, theirs = streamed.message, plain.message if plain else None
    if not (plain and ours and theirs) or streamed.finish in CUT_OFF or plain.finish in CUT_OFF:
        return
    if _thought(ours) and _thought(ours) == _thought(theirs) and not _is_shorter(streamed, plain):
        yield from _lost_from_calls(streamed, theirs.calls)
    if bool(ours.calls) != bool(theirs.calls):
        return
    held = {value.field for value in ours.state if value.text is not None}
    for value in theirs.state:
        if (value.text or "").strip() and value.field not in held:
            yield Fault(value.field, f"no {value.field}", "dropped")
    if streamed.finish != plain.finish:
        yield Fault("finish_reason", "another finish_reason", "altered")


def _is_shorter(reply: Reply, other: Reply) -> bool:
    """Return whether the model generated less. What a parser loses is still counted."""
    ours, theirs = reply.usage.completion, other.usage.completion
    return bool(ours and theirs and theirs - ours >= _TOKENS_OF_AN_ARGUMENT)


def _unlike_written(scenario: Scenario, path: RequestPath) -> Fault | None:
    """Return what an answer's calls lack, if it has the very reasoning that the scenario writes.

    That suggests that it was generated from that turn, but proves nothing about its other words.
    Where an engine says what it generated, `unlike_scripted` compares the whole turn first.
    """
    written, message = path.place and scenario.written(path.place), path.last.reply.message
    if not (written and message and _thought(message)) or path.last.reply.finish in CUT_OFF:
        return None
    if _thought(message) != (written.reasoning or "").strip():
        return None
    allowed = written.calls[:1] if demands_of(path.last.request).one_call else written.calls
    return next(_lost_from_calls(path.last.reply, allowed), None)


def _thought(message: Message) -> str:
    return next((each.text or "" for each in message.state if not each.opaque), "").strip()


def _lost_from_calls(reply: Reply, whole: Sequence[Call]) -> Iterator[Fault]:
    """Yield what an answer's calls lack, unless its raw output shows that the model left it out."""
    raw, message = reply.raw_output, reply.message
    if not message or (raw and raw_output.is_faithful(raw, message)):
        return
    calls, whole = _without_repeats(message.calls), _without_repeats(whole)
    if len(calls) < len(whole) and not (raw and raw_output.has_no_other_call(raw, message)):
        yield Fault("tool_calls", "a call missing", "dropped")
    for call, other in zip(calls, whole, strict=False):
        ours, theirs = (shapes.unpacked(each.arguments or "{}") for each in (call, other))
        if call.name != other.name or not (isinstance(ours, dict) and isinstance(theirs, dict)):
            continue
        missing = [key for key in theirs.keys() - ours.keys() if not raw or key in raw]
        if missing and ours.keys() < theirs.keys():
            yield Fault("arguments", "arguments missing", "altered")
        elif any(_is_retyped(ours[key], theirs[key]) for key in ours.keys() & theirs.keys()):
            yield Fault("arguments", "an argument of another type", "altered")


def _without_repeats(calls: Sequence[Call]) -> list[Call]:
    """Whether a model that samples makes the same call again is a matter of chance."""
    return list({call.meaning: call for call in calls}.values())


def _is_retyped(value: JSON, other: JSON) -> bool:
    return isinstance(value, str) != isinstance(other, str)


def _no_reasoning(scenario: Scenario, answered: list[RequestPath]) -> Iterator[Finding]:
    """With nothing issued nothing can be lost, and that must not look like a pass."""
    if not answered or not answered[0].contract.emits:
        return
    if any(each.last.reply.finish in ALL_KEYS.at_token_limit for each in answered):
        return
    written = (scenario.written(each.place) for each in answered if each.place)
    replies = [(each.last.reply.message, each) for each in answered if each.last.reply.message]
    if not any(answer and answer.reasoning for answer in written) or any(
        required_values(message, path.contract, stored=True)
        or any(value.text is not None for value in message.state)
        for message, path in replies
    ):
        return
    first = answered[0]
    asking = first.contract.params_for(first.last.request.model)
    meant = replace(first.last.request, parameters=asking | scenario.params)
    if first.contract.thinks(first.last.request):
        detail = (
            "Thinking is silently off: the request left it on, but the model issued no reasoning."
        )
        yield _finding(first, Fault(first.contract.emits[0], "no reasoning", "dropped"), detail)
    elif first.contract.thinks(meant):
        tap = next(tap for tap in first.taps if not first.contract.thinks(tap.request))
        detail = "The request has thinking off, so the scenario's reasoning was never issued."
        yield Finding("parameter", "error", "parameters", detail, "thinking", hop=tap.exchange.hop)


def _finding(path: RequestPath, fault: Fault, detail: str) -> Finding:
    assert path.issued and path.last.reply.message
    index, fields = path.issued.index, path.last.reply.message.fields
    return Finding(
        fault.kind,
        "error",
        "endpoint",
        detail,
        field=fault.field,
        message=index,
        hop=ENDPOINT,
        direction="response",
        trip=(HopObservation(ISSUED, index, fields, fault.kind, note=fault.note),),
        model=path.recipient.model or None,
        moments=(path.moment,),
        where=(path.last.exchange.where,),
    )
