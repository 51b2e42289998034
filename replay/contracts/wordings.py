"""Whose refusal an error message is, and what may have caused it, where no request is known."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from replay.contracts.case import MEANINGS, MISSING
from replay.contracts.contract import Check, Contract, Wording, letters
from replay.model import Kind

_LOST = (
    "the code that builds the request leaves {field} out, or sends it under another name",
    "the app stores or copies only the text and the calls of a turn",
    "the SDK or the stream merger never read {field} from the answer",
    "a gateway on the way strips it",
    "the turn came from another model, or was written by the app, so it never had one",
)
_CHANGED = (
    "the turn came from another model, provider or account, and was sent on with its state",
    "{field} was emptied, cut or made up when the turn was stored or converted",
    "the stream merger kept only a part of it",
    "a gateway rewrote the turn, or sent the next request to another upstream",
)
_UNPAIRED = (
    "trimming or compacting the history cut between a call and its result",
    "a tool failed or was interrupted, and its turn was stored in part",
    "the ids or the order of parallel calls changed on the way",
)
_CAUSES: dict[Kind, tuple[str, ...]] = {
    "dropped": _LOST,
    "altered": _CHANGED,
    "pairing": _UNPAIRED,
    "order": ("a message was put in, or taken out, between a call and its result", *_UNPAIRED),
    "forbidden": (
        "the app sends back {field} that another provider issued earlier in the conversation",
        "the app or a gateway adds {field} to every turn, whatever the endpoint",
    ),
    "context": (
        "the system prompt or the list of tools changes between requests",
        "earlier messages were trimmed, summarised or edited",
    ),
    "added": (
        "the app turns a missing text into an empty block",
        "the endpoint issued the empty block itself, and it was sent back",
    ),
    "nulled": (
        "a turn had only reasoning, and nothing was left of it once that was dropped",
        "the calls were taken out of a turn that had no text",
    ),
    "duplicated": (
        "a turn was added to the history twice, by a retry or by the stream merger",
        "the history is sent in full although the server holds it too",
    ),
    "parameter": (
        "the app or its framework sends this for every model, and this one does not take it",
        "a gateway adds it",
    ),
}
"""The usual causes of each kind of fault, the likeliest first. A contract may give its own."""


class Recognised(NamedTuple):
    contract: Contract
    wording: Wording

    @property
    def kind(self) -> Kind:
        return self.wording.kind or MEANINGS[self.wording.check][0]

    @property
    def field(self) -> str | None:
        about_state = self.kind in ("dropped", "altered", "forbidden")
        return self.wording.field or (
            next(iter(self.contract.reads), None) if about_state else None
        )

    @property
    def meaning(self) -> str:
        return self._filled(self.wording.meaning or MEANINGS[self.wording.check][1])

    @property
    def causes(self) -> list[str]:
        return [*map(self._filled, self.wording.causes or _CAUSES.get(self.kind, _CHANGED))]

    @property
    def command(self) -> str:
        """The command that tells the causes apart. A scripted model is enough to show a drop."""
        dropped: tuple[Check, ...] = (*MISSING, "unsigned")
        if self.wording.check in dropped:
            return f"hopreplay try --contract {self.contract.name} -- YOUR_COMMAND"
        return "hopreplay record --to BASE_URL -o session.yaml -- YOUR_COMMAND"

    def _filled(self, text: str) -> str:
        return text.replace("{field}", self.field or "the state")


def recognise(contracts: Sequence[Contract], error: str) -> Recognised | None:
    """Return the refusal whose words are in `error`.

    Endpoints copy each other's words, so the longest match wins, and then one that `error` names.
    """
    text = letters(error)

    def rank(found: Recognised) -> tuple[int, bool]:
        said = (found.wording.match, *found.wording.beside)
        return sum(map(len, map(letters, said))), letters(found.contract.name) in text

    ordered = sorted(contracts, key=lambda each: each.name)
    found = (Recognised(each, w) for each in ordered for w in _wordings(each) if w.is_in(text))
    return max(found, key=rank, default=None)


def match_letters(contracts: Sequence[Contract]) -> set[str]:
    """Return the `letters` of every match. A text that has none of them is no known refusal."""
    return {letters(w.match) for each in contracts for w in _wordings(each)} - {""}


def _wordings(contract: Contract) -> Iterator[Wording]:
    yield from contract.wordings
    for rule in contract.rules:
        refused = rule.values[0] if rule.check == "state_present" else None
        yield Wording.model_construct(
            **{
                key: getattr(rule, key) for key in ("check", "status", "beside", "causes", "source")
            },
            match=rule.telling_words,
            field=rule.field or refused,
        )
