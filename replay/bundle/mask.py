"""Masks a recording: every text that is not known to be safe becomes a stand-in."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from replay.analysis import Session
from replay.analysis.scripted_turn import (
    CHUNK,
    CUT,
    GENERATED,
    NEXT_PROMPT,
    ONE_DELTA,
    TURN,
    UNSTREAMED,
    as_generated,
    is_scripted_turn,
)
from replay.bundle import fragments
from replay.bundle.derived_texts import DerivedTexts
from replay.bundle.documents import Documents, Masked, Refusals, is_keyword
from replay.bundle.fragments import rewritten
from replay.bundle.names import Names
from replay.bundle.own_texts import public_values
from replay.bundle.stand_ins import StandIns
from replay.config.scenarios import ScenarioFile, build
from replay.contracts import Contract, Rule
from replay.contracts.contract import Switch, fits, starts
from replay.dialects import demands_of
from replay.model import JSON, Exchange, Finding, Hop, Proof, Recording, Scenario, Snapshot
from replay.model.recording import CALLS, RESULTS
from replay.tracking.chain import KEEPS_ANSWERS, layer_of
from replay.tracking.checks import markers
from replay.tracking.fingerprint import is_random
from replay.wire import framing, shapes
from replay.wire.json_text import compact


def masked_contract(contract: Contract, session: Session, documents: Documents) -> JSON:
    """Return the masked contract.

    A pattern can't be masked, so it becomes a list of the stand-ins of the texts that it matched.
    """
    names, taps = documents.names, [tap for each in session.paths for tap in each.taps]
    models = dict.fromkeys(tap.request.model for tap in taps)
    ids = dict.fromkeys(c.id for tap in taps for m in tap.request.messages for c in m.calls)
    ids |= dict.fromkeys(call.id for turn in session.turns for call in turn.message.calls)

    def of_models(pattern: str | None) -> str | None:
        return pattern and _one_of((each for each in models if fits(pattern, each)), names.name)

    def path(dotted: str | None) -> str | None:
        return dotted and ".".join(map(names.key, dotted.split(".")))

    def at(dotted: str | None, value: JSON) -> JSON:
        return documents.mask(value, (dotted or "").rpartition(".")[2])

    def refused(rule: Rule, value: JSON) -> JSON:
        if rule.check == "state_present" or value == "object":
            return names.key(str(value))
        return at("role" if "role" in rule.check else rule.field, value)

    def rule(each: Rule) -> JSON:
        return each.model_dump(include={"check", "status", "when", "grade"}) | {
            "message": documents.refusal.sentence(each.telling_words),
            "field": path(each.field),
            "values": [refused(each, value) for value in each.values],
            "models": of_models(each.models),
            "only_with": {path(key): at(key, v) for key, v in each.only_with.items()},
            "silent_with": {path(key): at(key, v) for key, v in each.silent_with.items()},
            "date": "",
            "source": "",
        }

    def switch(each: Switch) -> JSON:
        return each.model_dump(include={"thinking", "earlier_turns"}) | {
            "field": path(each.field),
            "value": at(each.field, each.value),
            "models": of_models(each.models),
            "params": documents.mask(each.params),
        }

    free = contract.nothing_owed
    kept = {"dialect", "self_hosted", "trace", "earlier_turns", "as_user", "thinking"}
    kept |= {"loose_calls", "pairing"}
    masked = contract.model_dump(include=kept) | {
        "name": names.name(contract.name),
        "date": "",
        "source": "",
        "emits": [*map(names.key, contract.emits)],
        "reads": [*map(names.key, contract.reads)],
        "ignores": [*map(names.key, contract.ignores)],
        "params": documents.mask(contract.params),
        "nothing_owed": free and _one_of((i for i in ids if starts(free, i)), documents.text),
        "switches": [*map(switch, contract.switches)],
        "rules": [*map(rule, contract.rules)],
    }
    return Contract.model_validate(masked).model_dump(mode="json", exclude_defaults=True)


def _one_of(texts: Iterable[str], mask: Callable[[str], str]) -> str:
    return "|".join(f"^{re.escape(mask(text))}$" for text in texts) or "(?!)"


_PLACE = re.compile(rf"\d\d?(\.\d\d?)?|{UNSTREAMED}|{ONE_DELTA}")
_METHODS = ("token ids", "rendered prompt", "prompt_tokens", "engine", "unavailable")


def masked(
    cut: Session, whole: Session, shipped: Sequence[Contract], findings: Sequence[Finding]
) -> tuple[Recording, Callable[[str], str]]:
    """Return the masked form of `cut`, and a function that masks a hop's name.

    `whole` is the recording before it was cut, since an error may echo a text that was cut out.
    """
    recording = cut.recording
    own = Contract.model_validate(recording.contract) if recording.contract else None
    documents = _documents(cut, whole, shipped, own, findings)
    _settle_structured_answers(cut, documents)
    names, inside = documents.names, replace(documents, inside=True)
    scenario = cut.scenario and _scenario(cut.scenario, documents)
    times = [each.at for each in recording.snapshots]
    times += (at for each in recording.exchanges for at in (each.started, each.ended))
    of_answers = any(finding.direction == "response" for finding in findings)
    rank = {at: number for number, at in enumerate(sorted(set(times)))}

    def hop(each: Hop) -> Hop:
        """Mask a hop's name, and state its layer if the name was all that showed it."""
        name, layer = names.name(each.name), layer_of(each.name, cut.hops)
        if name == each.name or layer == "unknown":
            return replace(each, name=name)
        return Hop(name, each.tap, layer)

    def proof(each: Proof) -> Proof:
        if each.names in (CALLS, RESULTS):
            return each
        better = each.better_name and names.key(each.better_name)
        return Proof(each.place, tuple(map(names.key, each.names)), each.reached, better)

    return Recording(
        recording.source,
        _provenance(cut, documents) | ({KEEPS_ANSWERS: True} if of_answers else {}),
        tuple(
            replace(_exchange(each, documents), started=rank[each.started], ended=rank[each.ended])
            for each in recording.exchanges
        ),
        tuple(
            Snapshot(names.name(each.hop), inside.mask(each.messages), rank[each.at])
            for each in recording.snapshots
        ),
        tuple(map(hop, recording.hops)),
        scenario,
        names.name(recording.entry),
        tuple(map(proof, recording.proofs)),
        recording.proof if recording.proof in (None, *_METHODS) else "masked",
        direct=recording.direct,
        contract=own and masked_contract(own, cut, documents),
        masked=True,
    ), names.name


def _provenance(cut: Session, documents: Documents) -> JSON:
    """Return the masked provenance. That of a scripted turn says what the engine generated."""
    facts, stand_in = cut.recording.provenance, documents.stand_in
    if not is_scripted_turn(cut.recording):
        return documents.names.provenance(facts)
    texts = {key: str(facts[key]) for key in (GENERATED, NEXT_PROMPT) if key in facts}
    masked = {key: stand_in(text) for key, text in texts.items()}
    if texts[GENERATED] not in stand_in.public and cut.scenario:  # it still has to hold these
        answers = (step.answer for step in cut.scenario.steps if step.answer)
        thoughts = (as_generated(each, texts[GENERATED]).reasoning for each in answers)
        masked[GENERATED] = " ".join([*map(stand_in, filter(None, thoughts)), masked[GENERATED]])
    places = {key: facts[key] for key in (TURN, CHUNK) if _PLACE.fullmatch(str(facts.get(key)))}
    rest = {key: facts[key] for key in facts if key not in (*texts, *places, CUT)}
    cut_off = {CUT: True} if facts.get(CUT) else {}
    return documents.names.provenance(rest) | places | cut_off | masked


def _documents(
    cut: Session,
    whole: Session,
    shipped: Sequence[Contract],
    own: Contract | None,
    findings: Sequence[Finding],
) -> Documents:
    rules = [rule for contract in shipped for rule in contract.rules]
    calls = (call for turn in cut.turns for call in turn.message.calls if call.id)
    ids = {call.id: is_random(call.id, call.name) for call in calls}
    stand_in = StandIns(DerivedTexts(cut), ids, public_values(whole))
    refusal = Refusals(rules, own.rules if own else (), _echoable(cut, whole), stand_in.token)
    dummies = {str(v) for rule in rules if rule.check == "state_forged" for v in rule.values}
    counts = any(finding.kind == "budget" for finding in findings)
    details = " ".join(finding.detail for finding in findings if finding.kind == "malformed")
    breached = re.findall(r"`(\w+)`", details)
    return Documents(stand_in, Names(stand_in, shipped), refusal, dummies, counts, breached)


def _settle_structured_answers(cut: Session, documents: Documents) -> None:
    """An answer that is a bare call, or JSON that was asked for, gets a stand-in of that form."""
    stand_in = documents.stand_in
    for tap in (tap for path in cut.paths for tap in path.taps):
        if not (text := tap.reply.message and tap.reply.message.text):
            continue
        demands = demands_of(tap.request)
        if demands.answer:
            stand_in.settle(text, documents.arguments(text))
        elif not markers.is_bare_call(text, demands.tools):
            continue
        elif in_python := re.match(r"\s*\[(\w+)\(", text):
            stand_in.settle(text, f"[{stand_in(in_python[1])}({stand_in.token(text)})]")
        else:
            said = shapes.unpacked(text)
            name = (said[0] if isinstance(said, list) else said)["name"]
            arguments = {"masked": stand_in.token(text)}
            stand_in.settle(text, compact({"name": stand_in(str(name)), "arguments": arguments}))


def _echoable(cut: Session, whole: Session) -> Iterator[str]:
    failed = {each.moment for each in cut.paths if each.failed}
    for tap in (tap for each in whole.paths if each.moment in failed for tap in each.taps):
        for path, text in shapes.leaves(tap.exchange.request):
            if path and text and not is_keyword(text, path[-1]):
                yield text


def _scenario(played: Scenario, documents: Documents) -> Scenario:
    """Return the masked scenario.

    A written turn's ids and signature are derived from its text, so the traffic is given the ones
    that the masked text yields.
    """
    document = {k: v for k, v in played.document.items() if k != "budget" or documents.counts}
    spec = ScenarioFile.model_validate(documents.mask(document))
    scenario = build(documents.names.name(played.name), spec, played.stream)
    for step in played.steps if played.frozen else ():
        if (old := played.written(step.place)) and (new := scenario.written(step.place)):
            documents.stand_in.settle(old.signature, new.signature)
            for ours, theirs in zip(old.calls, new.calls, strict=True):
                documents.stand_in.settle(ours.id, theirs.id)
    return scenario


def _exchange(exchange: Exchange, documents: Documents) -> Exchange:
    request = rewritten(exchange.request, documents.mask, documents.mask)
    if exchange.ok:
        response = rewritten(exchange.response, documents.mask, lambda e: _events(e, documents))
    else:
        response = rewritten(exchange.response, documents.error, documents.error)
    if response is None:
        response = (documents.text if exchange.ok else documents.refusal)(exchange.response)
    kind = framing.content_type(response)
    return Exchange(
        documents.names.url(exchange.url),
        request or "",
        exchange.status if exchange.status in range(100, 600) else 0,
        response,
        exchange.method and "POST",
        {"content-type": "application/json"},
        {"content-type": kind},
        hop=documents.names.name(exchange.hop),
        purpose=exchange.purpose,
    )


def _events(events: list[JSON], documents: Documents) -> list[JSON]:
    """Mask a stream's events.

    Each text is masked whole and sent in two halves, since the number of fragments would reveal its
    length.
    """
    events = fragments.halved(fragments.merged(events))
    for run in fragments.runs(events):
        text = "".join(fragment.text for fragment in run)
        whole = documents.arguments(text) if run[0].is_arguments else documents.text(text)
        fragments.distribute(whole, run, Masked)
    return [
        documents.error(each) if fragments.is_error(each) else documents.mask(each)
        for each in fragments.renumbered(events)
    ]
