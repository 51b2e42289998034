"""What changed between two outlines, and whose doing it is."""

import shlex
from collections.abc import Iterable, Iterator
from dataclasses import replace

from replay.baselines.outline import Outline
from replay.baselines.sampling import is_sampled, without_sampling
from replay.dialects import PLAIN_REASONING
from replay.model import JSON, Cause, Drift, Result
from replay.model.servers import CANDIDATE, SETTINGS, UNKNOWN, VERSIONS, without_folders
from replay.tracking.trips import ENDPOINT, ISSUED

_Facts = dict[str, JSON]
_FIRST_KNOWN = "vllm_version"
_ASKED_OF_ANY_SERVER = (_FIRST_KNOWN, "reasoning_parser", "tool_parser", "chat_template_hash")
"""Earlier releases asked for these in vLLM's way, whatever the server was."""


def comparable(before: _Facts, after: _Facts) -> tuple[_Facts, _Facts]:
    """Return both sides without what differs only because an earlier hopreplay wrote `before`."""
    before, after = _portable(before), _portable(after)
    newer = VERSIONS.keys() - {_FIRST_KNOWN}
    unrecognised = before.get(_FIRST_KNOWN, UNKNOWN) == UNKNOWN and newer.isdisjoint(before)
    if not unrecognised or newer.isdisjoint(after):
        return before, after
    known = {key: fact for key, fact in before.items() if key not in _ASKED_OF_ANY_SERVER}
    return known, {key: fact for key, fact in after.items() if key in known}


def _portable(facts: _Facts) -> _Facts:
    if not isinstance(words := facts.get("launch_arguments"), list):
        return facts
    return facts | {"launch_arguments": [without_folders(str(word)) for word in words]}


_CHAIN_PROVENANCE = ("hops",)
_ALSO_SEEN = "also_seen"


def with_drift(result: Result, before: Outline, after: Outline, provenance: _Facts) -> Result:
    """Return the result with its differences from `before`.

    The run's `provenance` tells which of them `--at` or `--set` asked for. Of the rest, the first
    one in the conversation is the cause of those that follow it.
    """
    settings = [each.partition("=")[0] for each in shlex.split(str(provenance.get(SETTINGS, "")))]
    accepted = before.get(_ALSO_SEEN, ()) if is_sampled(after) else ()
    changes = [each for each in _in_requests(before, after) if _variant(each) not in accepted]
    intended = [each for each in changes if any(_is_set_by(key, each) for key in settings)]
    changes = [each for each in changes if each not in intended] or [
        each for each in _in_result(before, after) if _variant(each) not in accepted
    ]
    changes = [replace(each, cause=changes[0].cause) for each in changes]
    digests = before["scenario_digest"], after["scenario_digest"]
    if all(digests) and digests[0] != digests[1]:
        edit = Drift("scenario", None, "scenario", *digests)
        changes = [edit, *(replace(each, cause="scenario") for each in changes)]
    of_provenance = intended if settings or CANDIDATE in provenance else changes
    for key, old, new in _unequal(*comparable(before["provenance"], after["provenance"])):
        cause: Cause = "chain" if key in _CHAIN_PROVENANCE else "endpoint"
        of_provenance.append(Drift(cause, None, f"provenance.{key}", old, new))
    return replace(result, drift=tuple(changes), intended=tuple(intended))


def _is_set_by(key: str, change: Drift) -> bool:
    """Return whether the change is the very part of a request that `--set KEY=...` writes."""
    if change.hop in (None, ENDPOINT):
        return False
    head, *rest = key.split(".")
    if head == "params":
        return change.path == rest[0] if rest else "[" not in change.path
    if head == "sends" and change.path.endswith(".fields"):
        return {*change.before} ^ {*change.after} <= {*PLAIN_REASONING}
    return key == change.path == "model"


def with_variants(outline: Outline, others: Iterable[Outline]) -> Outline:
    """Return the outline with what the run's other samples did differently, which is no drift."""
    found = (
        _variant(each)
        for other in others
        for each in (*_in_requests(outline, other), *_in_result(outline, other))
    )
    variants = {repr(each): each for each in found}
    return (
        outline | {_ALSO_SEEN: [variants[key] for key in sorted(variants)]} if variants else outline
    )


def _variant(change: Drift) -> JSON:
    return {"hop": change.hop, "path": change.path, "value": change.after}


def _in_requests(before: Outline, after: Outline) -> list[Drift]:
    sides = before["requests"], after["requests"]
    if is_sampled(before) and is_sampled(after):
        sides = without_sampling(before, after)
    return list({repr(each): each for each in _requests(*sides)}.values())


def _in_result(before: Outline, after: Outline) -> Iterator[Drift]:
    """A sampled run is compared less closely, so there its findings count too."""
    was, now = (sorted({*side["findings"]}) for side in (before, after))
    changed = {*was} ^ {*now}
    at_endpoint = changed and all(each.endswith(f" at {ENDPOINT}") for each in changed)
    cause: Cause = "endpoint" if at_endpoint else "chain"
    if before["verdict"] != after["verdict"]:
        yield Drift(cause, None, "verdict", before["verdict"], after["verdict"])
    if changed and is_sampled(before) and is_sampled(after):
        yield Drift(cause, None, "findings", was, now)


def _requests(before: JSON, after: JSON) -> Iterator[Drift]:
    rows: tuple[dict[tuple[str, str], JSON], ...] = ({}, {})
    for place in before | after:
        if place not in before or place not in after:
            sides = ("sent" if place in side else "not sent" for side in (before, after))
            yield Drift("chain", None, f"request[{place}]", *sides)
            continue
        old, new = before[place], after[place]
        touched: dict[tuple[str, str], None] = {}
        for known, request in zip(rows, (old, new), strict=True):
            for name, hops in request["messages"].items():
                known.update({(name, hop): row for hop, row in hops.items()})
                touched |= dict.fromkeys((name, hop) for hop in hops)
        for name, hop in touched:
            yield from _row(name, hop, rows[0].get((name, hop)), rows[1].get((name, hop)))
        for hop in old["parameters"] | new["parameters"]:
            sent = (side["parameters"].get(hop, {}) for side in (old, new))
            for key, was, now in _unequal(*sent):
                path = f"request[{place}].messages" if key == "messages" else key
                yield Drift("chain", hop, path, was, now)
        yield from _answer(place, old["answer"], new["answer"])


def _row(name: str, hop: str, old: JSON, new: JSON) -> Iterator[Drift]:
    path = f"message[{(new or old)['index']}]"
    if hop == ENDPOINT:
        # A run without proof has no such row, and a shifted index is told at the taps.
        for key, was, now in _unequal(old, new | {"index": old["index"]}) if old and new else ():
            yield Drift("endpoint", hop, f"{path}.{key}", was, now)
        return
    if old is None or new is None:
        yield Drift("chain", hop, path, name if old else "absent", name if new else "absent")
        return
    # The state of a value says more than the field set that follows from it, so it comes first.
    for key, was, now in sorted(_unequal(old, new), key=lambda each: each[0] == "fields"):
        yield Drift("chain", hop, f"{path}.{key}", was, now)


def _answer(place: str, old: JSON, new: JSON) -> Iterator[Drift]:
    cause: Cause = "chain" if "from" in old or "from" in new else "endpoint"
    for key, was, now in _unequal(old, new):
        if key != ISSUED:
            yield Drift(cause, ENDPOINT, f"answer[{place}].{key}", was, now)
    if ISSUED in old and ISSUED in new:
        for key, was, now in _unequal(old[ISSUED], new[ISSUED]):
            yield Drift(cause, ENDPOINT, f"answer[{place}].{key}", was, now)


def _unequal(old: JSON, new: JSON) -> Iterator[tuple[str, JSON, JSON]]:
    for key in old | new:
        was, now = old.get(key, "absent"), new.get(key, "absent")
        if was != now:
            yield key, was, now
