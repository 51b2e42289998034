"""One way in which a request breaks a rule."""

from dataclasses import dataclass

from replay.contracts.contract import Check, Rule
from replay.model import Kind


@dataclass(frozen=True, slots=True)
class Violation:
    check: Check
    index: int | None = None
    field: str | None = None
    call_id: str = ""
    rule: Rule | None = None
    """None where this endpoint lets it through."""
    note: str = ""
    silent: bool = False
    """Whether the request tells the endpoint to drop the state, and not to refuse it."""

    @property
    def kind(self) -> Kind:
        return MEANINGS[self.check][0]

    @property
    def meaning(self) -> str:
        return self.note or MEANINGS[self.check][1].format(field=self.field)

    @property
    def refusal(self) -> Rule | None:
        """The rule, if it is sure enough to predict a status from."""
        return self.rule if self.rule and self.rule.grade != "C" and not self.silent else None


MEANINGS: dict[Check, tuple[Kind, str]] = {
    "unknown_result": ("pairing", "a result answers an id that was not called"),
    "missing_result": ("pairing", "a call has no result"),
    "stray_result": ("pairing", "a result has no call"),
    "early_result": ("order", "a result comes before its call"),
    "duplicate_id": ("pairing", "a call id is used twice"),
    "empty_calls": ("pairing", "tool_calls is an empty list"),
    "empty_message": ("nulled", "an assistant message has neither content nor calls"),
    "empty_text": ("added", "a message has an empty text block"),
    "split_results": ("pairing", "the results of parallel calls are in several messages"),
    "no_messages": ("order", "there are no messages"),
    "successive_roles": ("order", "two messages of one role follow each other"),
    "role": ("parameter", "the endpoint does not know this role"),
    "wrong_type": ("altered", "{field} has the wrong type"),
    "state_missing": ("dropped", "an assistant message has no {field}"),
    "turn_without_state": ("dropped", "the tool turn does not begin with {field}"),
    "call_without_state": ("dropped", "a tool call has no {field}"),
    "orphan_call": ("dropped", "an item comes back by its id, without its reasoning item"),
    "lone_state": ("pairing", "a reasoning item comes back without the item that followed it"),
    "unsigned": ("dropped", "a thinking block has no {field}"),
    "state_forged": ("altered", "{field} is not as the endpoint issued it"),
    "state_edited": ("altered", "the text of a signed block is not as it was issued"),
    "state_incomplete": ("altered", "the blocks are not those that were issued, in their order"),
    "unstored_reference": ("parameter", "an item is sent by its id, but `store` is false"),
    "context_changed": ("context", "what comes before a signed block has changed"),
    "interleaved": ("order", "a message stands between a call and its result"),
    "state_present": ("forbidden", "the endpoint does not take {field} back"),
    "parameter": ("parameter", "the endpoint does not take this {field}"),
}


PAIRING: tuple[Check, ...] = (
    "unknown_result",
    "missing_result",
    "stray_result",
    "early_result",
    "duplicate_id",
)
MISSING: tuple[Check, ...] = (
    "state_missing",
    "turn_without_state",
    "call_without_state",
    "orphan_call",
)
