"""The findings for an answer other than the expected one."""

import re
from collections.abc import Iterator
from dataclasses import replace

from replay.contracts import Violation
from replay.contracts.case import MEANINGS, PAIRING
from replay.contracts.faults import (
    EDITS,
    FAULTS,
    MENDED_IN_THE_SERVER,
    OF_THE_SERVER,
    SUSPECTS,
    faults,
    message_at,
)
from replay.model import Finding, Fix, HopObservation, Message, Request
from replay.tracking.chain import Chain, layer_of
from replay.tracking.error_words import without_echoes
from replay.tracking.exchanges import HopExchange, RequestPath
from replay.tracking.refusals import NO_PARSER, PARAMETER, Refusal, is_about_access
from replay.tracking.turns import IssuedTurn
from replay.wire import shapes

_RECORD = "hopreplay record --to BASE_URL -o session.yaml -- YOUR_COMMAND"
_FIXES: dict[str, Fix] = {"order": "messages", "parameter": "parameters"}
_OF_THE_FORM = ("wrong_type", "missing_key")
"""Faults that a faithful turn may have too, since each endpoint has its own demands."""
_FOR_CAUSE: dict[str | None, Fix] = {NO_PARSER: "endpoint", PARAMETER: "parameters"}


def unreachable(tap: HopExchange) -> bool:
    """Whether the failure is one of access or transport, which says nothing about the request."""
    return is_about_access(tap.exchange, tap.reply)


def unmet_expectation(path: RequestPath) -> Iterator[Finding]:
    """For a request that the scenario broke on purpose, or expects to be refused."""
    expect, tap = path.expect, path.failed or path.last
    status = tap.exchange.status
    if status != expect.status:
        if tap.reply.error and unreachable(tap):
            return
        detail = f"The scenario expects {expect.status}."
    elif expect.error and expect.error not in (tap.reply.error or ""):
        detail = f'The scenario expects the words "{expect.error}".'
    else:
        return
    detail += " The endpoint behaved differently, and no hop is at fault."
    yield Finding("status", "error", "endpoint", detail, direction="response")


def shown_fault(
    chain: Chain, path: RequestPath, fault: Violation
) -> tuple[IssuedTurn | None, Finding]:
    """Return the finding for the fault that a refused request has, and the turn that it is in."""
    tap = path.failed or path.last
    message = message_at(tap.request, fault.index)
    # A fault that is in no message is in the part of the history that the server holds, if any.
    holders = (turn for turn, held in tap.returned.items() if held.message is message)
    turn = next(holders, None) if message or tap.request.on_server else None
    kind, meaning = fault.kind, fault.meaning
    if fault.check == "extra_key":
        was_issued = turn and any(fault.field in e.path for e in shapes.leaves(turn.message.raw))
        if was_issued or shapes.is_state((fault.field or "",)):
            kind = "forbidden"
    detail = f"{meaning[0].upper()}{meaning[1:]}{_place(fault)}."
    if origin := turn and _origin(fault, turn, path):
        detail += f" {origin}"
    hop = next((each for each in path.taps if _shows(each.request, fault)), tap).exchange.hop
    fix = _FIXES.get(kind) or layer_of(hop, chain.hops)
    fix = "endpoint" if fault.check in MENDED_IN_THE_SERVER else fix
    finding = Finding(kind, "error", fix, detail, fault.field, fault.index, hop)
    known = path.refusal and path.refusal.known
    if known and not (message or origin or chain.is_scripted):  # nothing shows how it came about
        finding = replace(finding, causes=known.causes)
    return turn, replace(finding, remedy=EDITS[fault.check])


def _place(fault: Violation) -> str:
    return "" if fault.index is None else f", at index {fault.index} of the history"


def unstored_response(path: RequestPath) -> Violation | None:
    """Return the fault of a request that continues a response which was made with `store` false."""
    tap = path.last
    if tap.request.stream:  # it may have come over a WebSocket, which keeps the response even so
        return None
    if all(turn.origin.stored or held.message for turn, held in tap.returned.items()):
        return None
    return next((e for e in faults(tap.request, SUSPECTS) if e.check == "unknown_response"), None)


def unexplained(tap: HopExchange) -> str:
    """Return the reason for a refusal that nothing explains, with a suspect if there is one."""
    said = f"the endpoint answered {tap.exchange.status}, and nothing explains why: "
    said += error_text(tap) or ""
    if fault := next(faults(tap.request), None):
        said += f" (A possible cause: {fault.meaning}{_place(fault)}.)"
    return said


def _shows(request: Request, fault: Violation) -> bool:
    if fault.check == "extra_key":
        leaves = (leaf for each in request.messages for leaf in shapes.leaves(each.raw))
        return any(fault.field in leaf.path for leaf in leaves)
    found = *faults(request), *faults(request, SUSPECTS)
    return any((each.check, each.call_id) == (fault.check, fault.call_id) for each in found)


def _origin(fault: Violation, turn: IssuedTurn, path: RequestPath) -> str | None:
    """Return what the answer that issued the turn adds to the explanation."""
    issuer = turn.origin.issuer
    if fault.check == "unknown_response" and not turn.origin.stored:
        return "That response was made with `store: false`, so the endpoint did not keep it."
    if fault.check in ("foreign_id", "extra_key", "unknown_response"):
        if issuer.distance_to(path.recipient):
            return f"{issuer.model} issued that turn, and it went to {path.recipient.model}."
        if any(fault.field in leaf.path for leaf in shapes.leaves(turn.message.raw)):
            return "The endpoint issued it itself." if fault.check == "extra_key" else None
    issued = Request(turn.origin.dialect, "", False, (turn.message,), parameters={})
    if fault.check in ("broken_arguments", "thinking_alone") and _shows(issued, fault):
        return "The turn was issued like that, as happens when an answer is cut off."
    return None


def refusal_findings(chain: Chain, path: RequestPath, refusal: Refusal) -> Iterator[Finding]:
    """Yield the finding for a refusal whose cause the request does not show.

    In recorded traffic, only its words can make it one. A scenario fails on any refusal.
    """
    tap = path.failed or path.last
    if not refusal.check and unreachable(tap):
        return
    bare = _without_state(path.taps[0].request)
    if not (path.arrived and tap is path.last):
        hop = tap.exchange.hop
        detail = f"The refusal came from the gateway behind {hop}, not from the endpoint."
        yield Finding("status", "error", "gateway", detail, hop=hop, direction="response")
    elif bare and refusal.asks_for_state and not chain.scenario:
        hop = path.taps[0].exchange.hop
        detail = "The endpoint asks for reasoning, and an assistant message has none."
        seen = HopObservation(hop, bare.index, bare.fields, "dropped", note="no reasoning")
        layer = layer_of(hop, chain.hops)
        yield Finding("dropped", "error", layer, detail, message=bare.index, hop=hop, trip=(seen,))
    elif refusal.check:
        finding = _from_words(tap, refusal)
        is_mild = refusal.is_models_slip and tap.exchange.has_request and not chain.scenario
        yield replace(finding, severity="warning") if is_mild else finding
    elif chain.scenario and (named := tap.reply.parameter):
        detail = "No issued value was lost. The endpoint refuses this parameter, or its value."
        yield Finding("parameter", "error", "parameters", detail, named, hop=tap.exchange.hop)
    elif chain.scenario:
        cause = refusal.unrelated or "no known cause"
        detail = f"No issued value was lost. The error text points to {cause}."
        fix = _FOR_CAUSE.get(refusal.unrelated, "unknown")
        yield Finding("status", "error", fix, detail, direction="response")


def _from_words(tap: HopExchange, refusal: Refusal) -> Finding:
    """Return the finding that names the fault, its possible causes and the command to run next."""
    assert refusal.check
    check, known, at = refusal.check, refusal.known, refusal.words.index
    field = next(iter(refusal.words.keys), None) if check == "extra_key" else None
    field = field or (known and known.field)
    kind, meaning = MEANINGS[check][0], MEANINGS[check][1].format(field=field or "the state")
    detail, remedy = f"The error says that {meaning}.", EDITS.get(check, "")
    if known:
        kind, meaning = known.kind, known.meaning
        detail = f"The error has the words of contract {known.contract.name}: {meaning}."
        if known.is_shared:
            detail = f"The error says that {meaning}."
        remedy = f"To tell the causes apart, run `{known.command}`."
    elif check not in MENDED_IN_THE_SERVER:
        remedy = f"{remedy} To see what was sent, run `{_RECORD}`.".strip()
    if check == "extra_key" and shapes.is_state((field or "",)):
        kind = "forbidden"
    causes = known.causes if known else ()
    by_words = Finding(kind, "error", "unknown", detail, field, at, remedy=remedy, causes=causes)
    if not tap.exchange.has_request or (known and known.is_shared and check in _OF_THE_FORM):
        return by_words
    if check in OF_THE_SERVER:
        detail = f"No issued value was lost. The error says that {meaning}."
        return Finding(kind, "error", "endpoint", detail, direction="response", remedy=EDITS[check])
    if check == "unstored_reference" or (tap.request.on_server and check in PAIRING):
        # The server holds part of the history, so the request alone can't show the fault.
        detail = (
            "The error points to an id that is not of this conversation, was never stored, or has "
            "had its result already."
        )
        return Finding(kind, "error", "messages", detail, field, at)
    turns = sum(each.role == "assistant" for each in tap.request.messages)
    all_followed = turns <= len(tap.returned) and kind in ("dropped", "altered", "emptied")
    has_state = kind == "dropped" and not _without_state(tap.request)
    if all_followed or has_state or check in (*FAULTS, *SUSPECTS, *PAIRING, "extra_key"):
        detail = (
            f"No issued value was lost. The error says that {meaning}, but the recorded request "
            "does not show that. The endpoint, or a gateway before it, may have changed it."
        )
        return Finding("status", "error", "endpoint", detail, message=at, direction="response")
    return by_words


def _without_state(request: Request) -> Message | None:
    """The current turn is the likeliest to be meant."""
    start, messages = request.turn_start, request.messages
    turns = (each for each in (*messages[start:], *messages[:start]) if each.role == "assistant")
    return next((each for each in turns if not any(value.text for value in each.state)), None)


def error_text(tap: HopExchange) -> str | None:
    """The endpoint's words, without the conversation it echoes or what differs between runs."""
    if tap.reply.error is None or not (tap.exchange.status or tap.exchange.response):
        return None
    error = without_echoes(tap.reply.error, tap.request)
    error = re.sub(r"(?<![\w-])(?=[\w-]*\d)[\w-]{16,}", "<id>", error, flags=re.ASCII)
    error = re.sub(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d[\d:.]*Z?", "<time>", error)
    return " ".join(re.sub(r"(127\.0\.0\.1|localhost):\d+", r"\1", error).split())[:400]
