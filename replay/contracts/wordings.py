"""Whose refusal an error message is, and what may have caused it, where no request is known."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from replay.contracts.case import MEANINGS, MISSING
from replay.contracts.contract import UNKNOWN, Check, Contract, Wording, unknown
from replay.contracts.shared_wordings import SharedWording, any_number, shared_words
from replay.dialects import DEFAULT_DIALECT
from replay.model import Kind
from replay.model.messages import letters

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
_CAUSES_BY_CHECK: dict[Check, tuple[str, ...]] = {
    "broken_arguments": (
        "the token limit or a broken stream cut a call, and it was stored all the same",
        "the model or the server's parser wrote broken JSON, or none for a tool with no arguments",
        "the stream merger joined the arguments of parallel calls",
        "the app or a gateway encodes the arguments twice, or not in the dialect's form",
    ),
    "string_arguments": (
        "the server hands the arguments to its chat template as a string, and it needs an object",
        "the arguments are encoded twice, or are JSON that is no object",
    ),
    "template_error": (
        "the chat template does not expect a part of a tool loop, such as a call with no text",
        "the server's Jinja engine lacks something that the template uses",
        "a tool's schema has a shape that the template does not expect",
    ),
    "parser_error": (
        "the model wrote a call that is broken, or that the token limit cut",
        "the server's parser does not fit the model or its chat template",
        "the parser fails on something in an argument, such as code or angle brackets",
    ),
    "late_system": (
        "the app or a plugin adds a reminder, a summary or a memory as a later system message",
        "the system prompt is sent as several messages",
        "a gateway turns a developer message into a system message",
    ),
    "no_user": (
        "the app or the server trimmed the user's message away to fit the context",
        "the task is given in the system prompt alone",
    ),
    "opens_with_call": (
        "trimming or compacting the history left the model's turn at its start",
        "the app opens with a greeting, or splits one turn into its text and its call",
    ),
    "successive_roles": (
        "a turn was cancelled or failed, and the user wrote again",
        "the app adds a reminder or a summary as a message of its own",
        "the chat template has no place for results, or the history begins with the model's turn",
    ),
    "prefill": (
        "the app asks again after an answer or a compaction, with no new message",
        "the results of the last turn's calls were left out",
        "the app begins the answer for the model, which this model does not allow",
    ),
    "thinking_alone": (
        "the answer broke off after its thinking, and was stored all the same",
        "the app took the calls or an empty text out of the turn, or put the thinking last",
    ),
    "no_tools": (
        "a request for a summary, a title or a final answer sends the history without the tools",
        "the conversation was handed to an agent that has no tools",
    ),
    "unknown_response": (
        "the response was made with `store` false, which a gateway or the account may set",
        "it was kept only for one socket, and this request came on a new one",
        "the request went to another account, region or upstream",
        "the response failed, has expired or was deleted",
    ),
    "foreign_id": (
        "the turn came from another provider or account earlier in the conversation",
        "the app or a gateway makes up ids, or puts a call's id in the place of its item's",
    ),
    "empty_id": (
        "the stream merger let the empty id of a later chunk replace the first",
        "the app stores a turn without its ids, and fills in an empty one",
        "the endpoint issued the call with no id",
    ),
    "bad_name": (
        "the model made up a name, or its parser left a marker in it, and the call was stored",
        "the stream merger lost the name, or joined the names of parallel calls",
    ),
    "extra_key": (
        "the app sends an answer back whole, with keys that are only for output or the SDK's own",
        "the server issues a field, such as its reasoning, that it does not take back",
        "the turn came from another provider, or a gateway added the key",
    ),
    "missing_key": (
        "the app or its serialiser leaves out keys that are null or empty",
        "the turn was rebuilt from some of its fields when it was stored or converted",
    ),
}
"""The causes of a check's fault, where more is known than for its kind."""


class Recognised(NamedTuple):
    contract: Contract
    """The contract with no rules, if the words are no single endpoint's."""
    wording: Wording

    @property
    def is_shared(self) -> bool:
        return self.contract.name == UNKNOWN

    @property
    def vague(self) -> bool:
        return isinstance(self.wording, SharedWording) and self.wording.vague

    @property
    def kind(self) -> Kind:
        return self.wording.kind or MEANINGS[self.wording.check][0]

    @property
    def field(self) -> str | None:
        about_state = self.kind in ("dropped", "altered", "forbidden")
        if self.wording.field or not about_state or self.is_shared:
            return self.wording.field
        is_usual = self.wording.check not in _CAUSES_BY_CHECK
        return next(iter(self.contract.reads), None) if is_usual else None

    @property
    def meaning(self) -> str:
        return self._filled(self.wording.meaning or MEANINGS[self.wording.check][1])

    @property
    def causes(self) -> tuple[str, ...]:
        usual = _CAUSES_BY_CHECK.get(self.wording.check) or _CAUSES.get(self.kind, _CHANGED)
        return tuple(map(self._filled, self.wording.causes or usual))

    @property
    def command(self) -> str:
        """The command that tells the causes apart. A scripted model is enough to show a drop."""
        dropped: tuple[Check, ...] = (*MISSING, "unsigned")
        if self.wording.check in dropped:
            return f"hopreplay try --contract {self.contract.name} -- YOUR_COMMAND"
        return "hopreplay record --to BASE_URL -o session.yaml -- YOUR_COMMAND"

    def _filled(self, text: str) -> str:
        return text.replace("{field}", self.field or "reasoning")


def recognise(contracts: Sequence[Contract], error: str, status: int = 0) -> Recognised | None:
    """Return the refusal whose words are in `error`: a contract's own, or else shared ones.

    Endpoints copy each other's words, so the longest match wins, and then one that `error` names.
    """
    text = letters(error)

    def rank(found: Recognised) -> tuple[int, bool]:
        said = (found.wording.match, *found.wording.beside)
        return sum(map(len, map(letters, said))), letters(found.contract.name) in text

    ordered = sorted(contracts, key=lambda each: each.name)
    found = (Recognised(each, w) for each in ordered for w in _wordings(each) if w.is_in(text))
    if own := max(found, key=rank, default=None):
        return own
    text = any_number(text)
    for each in shared_words().wordings:
        if (status in each.statuses or not each.statuses) and each.is_among(text):
            return Recognised(unknown(DEFAULT_DIALECT), each)
    return None


def marks_of(contracts: Sequence[Contract]) -> set[str]:
    """Return what to look for in `any_number` of a text's `letters`. A refusal has one."""
    own = {any_number(letters(w.match)) for each in contracts for w in _wordings(each)}
    return own.union(*(each.marks for each in shared_words().wordings)) - {""}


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
