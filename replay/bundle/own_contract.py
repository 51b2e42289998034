"""Masks a user's own contract so that it judges the stand-ins as it judged the texts."""

import re
from collections.abc import Callable, Iterable

from replay.analysis import Session
from replay.bundle.documents import Documents
from replay.contracts import Contract, Rule
from replay.contracts.contract import Switch
from replay.contracts.patterns import fits, starts
from replay.model import JSON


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
