"""Proof that a value reached the prompt. A 200 shows only that the request was well formed."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import takewhile

from replay.analysis import Session
from replay.baselines.prompts import Prompt, Prompts
from replay.config.project import Target
from replay.dialects import DIALECTS, PROVING, Dialect, fields_holding, with_fields
from replay.errors import Inconclusive
from replay.fake.player import Player
from replay.model import JSON, Exchange, Message, Proof, Recording
from replay.model.recording import CALLS, RESULTS
from replay.runner.endpoints import adapters
from replay.runner.endpoints.prover import UNAVAILABLE, Lengthen, Prover
from replay.runner.options import Options
from replay.tracking.exchanges import RequestPath


def recorded_prompts(session: Session) -> Prompts:
    evidence = evidence_in(session.recording)
    player, adapter = Player(evidence), adapters.that_sent(evidence)

    def send(outgoing: Exchange) -> Exchange:
        return player.play(outgoing.request) or outgoing

    prompts = {}
    for path in answered_paths(session):
        request = path.last.request
        text = None
        if request.dialect in PROVING:
            prover = Prover(send, "", adapter, DIALECTS[request.dialect])
            text = prover.prompt(json.loads(path.last.exchange.request))
        prompts[str(path.place)] = Prompt(text, request.messages)
    return prompts


_SAMPLE = "These words stand in for a blank reasoning."


def wanted(target: Target, options: Options) -> bool | None:
    """Whether proof is wanted, by the flag, the entry or its upstream.

    None if none of them says.
    """
    settings = (options.proof, target.entry.proof, target.served_by.entry.proof)
    return next((each for each in settings if each is not None), None)


def proved(
    session: Session,
    prover_for: Callable[[Dialect], Prover],
    *,
    required: bool = False,
    every_prompt: bool = True,
) -> Recording:
    """Return the recording with proofs for the last request of each user turn.

    With `every_prompt`, a server that shows prompts is asked for those of the other requests too,
    which `diff --prompt` reads.
    """
    recording, answered = session.recording, answered_paths(session)
    last = {each.place.turn: each for each in answered if each.place}
    dialects = {path.last.request.dialect for path in last.values()}
    if not dialects:
        return replace(recording, proof_required=required)
    # A history that the server holds can't be varied, and another request could add to it.
    on_server = any(e.last.request.on_server or e.last.request.conversation for e in answered)
    if on_server or len(dialects) > 1 or not dialects <= PROVING.keys():
        return replace(recording, proof=UNAVAILABLE, proof_required=required)
    prover = prover_for(DIALECTS[dialects.pop()])
    tried = [proof for path in last.values() for proof in _proofs(path, prover)]
    with suppress(Inconclusive):  # a cassette of an earlier release holds no such requests
        tried += [proof for path in last.values() for proof in _proofs_of_rounds(path, prover)]
    method = prover.method if all(tried) else UNAVAILABLE
    if every_prompt and (prover.shows_prompts or not tried):
        for path in answered:
            if not prover.prompt(json.loads(path.last.exchange.request)):
                break
    tap = session.hops[-1].name
    evidence = (replace(exchange, hop=tap) for exchange in prover.exchanges)
    return replace(
        recording,
        exchanges=(*recording.exchanges, *evidence),
        proofs=tuple(filter(None, tried)),
        proof=method if tried else None,
        proof_required=required,
    )


def answered_paths(session: Session) -> list[RequestPath]:
    """Return the requests of the scenario that the model answered, in order."""
    return [*{each.place: each for each in session.paths if each.place and each.issued}.values()]


def evidence_in(recording: Recording) -> tuple[Exchange, ...]:
    return tuple(each for each in recording.exchanges if each.purpose == "proof")


def _proofs(path: RequestPath, prover: Prover) -> Iterator[Proof | None]:
    """Yield a proof for each value of the current turn, or None where none can be made.

    Earlier turns are skipped, since templates drop their reasoning on purpose.
    """
    body = json.loads(path.last.exchange.request)
    for turn, held in path.last.returned.items():
        if held.current and held.message:
            yield from reasoning_proofs(prover, body, turn.message, held.message, str(turn.place))


def reasoning_proofs(
    prover: Prover, body: JSON, issued: Message, sent: Message, place: str = ""
) -> Iterator[Proof | None]:
    """Yield the proof for the reasoning of one turn, if it was sent back with any."""
    proving, index = prover.proving, sent.index or 0
    if sealed := prover.sealed_value(body, sent):
        yield Proof(place, (sealed.field,), True) if prover.state_is_counted(body, index) else None
        return
    readable = [each for each in issued.state if not (each.opaque and proving.without_state)]
    texts = [each.text for each in readable or issued.state if each.text is not None]
    if not (texts and (names := fields_holding(sent, text := max(texts, key=len)))):
        return
    if not text.strip():  # it would leave no trace, but its name can still be tried
        body, text = proving.with_text(body, index, text, _SAMPLE), _SAMPLE
    reached = prover.reaches(body, index, text)
    others = proving.names if reached is False else ()
    better = _better_name(prover, body, index, text, names, others)
    yield None if reached is None else Proof(place, names, reached, better)


def _proofs_of_rounds(path: RequestPath, prover: Prover) -> Iterator[Proof]:
    """Yield a proof for the calls of each round of the current turn, and one for their results.

    A count tells only of results, since one that a server estimates often leaves the calls out.
    """
    body, proving = json.loads(path.last.exchange.request), prover.proving
    parts: list[tuple[str, tuple[str, ...], Lengthen]] = []
    for turn, held in path.last.returned.items():
        if held.current and held.message:
            place, index = str(turn.place), held.message.index or 0
            for number in range(len(held.message.calls)):
                parts.append((place, CALLS, partial(proving.with_longer_call, index, number)))
            later = (each for each in path.last.request.messages if (each.index or 0) > index)
            for message in takewhile(lambda each: each.role == "tool", later):
                for number in range(len(message.results) or 1):
                    longer = partial(proving.with_longer_result, message.index or 0, number)
                    parts.append((place, RESULTS, longer))
    parts = [part for part in parts if part[2](body, _SAMPLE) != body]  # a built-in tool's can't be
    shown = prover.marks_shown(body, [lengthen for _, _, lengthen in parts]) if parts else ()
    reached: dict[tuple[str, tuple[str, ...]], bool] = {}
    for (place, names, lengthen), found in zip(parts, shown, strict=True):
        if found is None and names == RESULTS and not prover.shows_prompts:
            found = prover.is_counted(body, lengthen)
        if found is not None:
            reached[place, names] = reached.get((place, names), True) and found
    return (Proof(place, names, found) for (place, names), found in reached.items())


def _better_name(
    prover: Prover, body: JSON, index: int, text: str, sent: Sequence[str], names: Sequence[str]
) -> str | None:
    for name in names:
        renamed = with_fields(body, index, {name: text}, without=(*sent, *names))
        if [name] != [*sent] and prover.reaches(renamed, index, text):
            return name
    return None
