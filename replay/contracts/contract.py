"""The form of a contract file."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from replay.dialects import shapes
from replay.model import JSON, Request

Check = Literal[
    "unknown_result",
    "missing_result",
    "stray_result",
    "early_result",
    "duplicate_id",
    "empty_calls",
    "empty_message",
    "no_messages",
    "successive_roles",
    "role",
    "wrong_type",
    "state_missing",
    "state_present",
    "parameter",
]


class _Data(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)


class Rule(_Data):
    """One kind of request that an endpoint refuses."""

    check: Check
    status: int = 400
    message: str = Field(description="The refusal. {id}, {index} and {field} are filled in.")
    match: str | None = Field(None, description="The words by which the refusal is recognised.")
    field: str | None = Field(None, description="The parameter that the rule is about.")
    values: tuple[JSON, ...] = Field((), description="What is refused: values, roles or fields.")
    when: tuple[Literal["thinking", "tools", "unstreamed"], ...] = ()
    grade: Literal["A", "B", "C"] = Field(
        description="A: vendor docs or code. B: a recording or several reports. C: unconfirmed."
    )
    date: str
    source: str


class Switch(_Data):
    """A parameter value that turns thinking on or off."""

    field: str
    value: JSON
    thinking: bool


class Contract(_Data):
    version: Literal[1] = 1
    name: str
    dialect: str = "chat"
    date: str
    source: str
    hosts: tuple[str, ...] = Field((), description="Where the vendor serves it.")
    self_hosted: bool = Field(False, description="Whether extra requests cost nothing.")
    emits: tuple[str, ...] = Field(description="The names under which reasoning is issued.")
    reads: tuple[str, ...] = Field(
        description="The names under which it is taken back. A direct entry sends the first."
    )
    earlier_turns: Literal["used", "used_with_tools", "ignored"] = "ignored"
    nothing_owed: str | None = Field(
        None, description="A pattern for call ids which say that no reasoning was issued."
    )
    thinking: bool = Field(True, description="Whether the model thinks unless told otherwise.")
    switches: tuple[Switch, ...] = Field((), description="The first that matches decides.")
    stand_in: Literal["deepseek-recipe"] | None = None
    error_body: JSON = Field(
        {"error": {"message": "{message}"}}, description="The body of a refusal."
    )
    rules: tuple[Rule, ...] = ()

    def thinks(self, request: Request) -> bool:
        for switch in self.switches:
            if shapes.at(request.parameters, switch.field) == switch.value:
                return switch.thinking
        return self.thinking

    def uses_earlier_turns(self, request: Request) -> bool:
        if self.earlier_turns == "used_with_tools":
            return request.offers_tools
        return self.earlier_turns == "used"
