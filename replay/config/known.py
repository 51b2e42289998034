"""The schema of an entry's `known`."""

from typing import Annotated, Self, get_args

from pydantic import BeforeValidator, Field, model_validator

from replay.config.schema import Schema, Text, problem, suggestion
from replay.model import Kind

_SELECTORS = ("kind", "hop", "field", "scenario", "contract")


def _kind(value: object) -> object:
    if isinstance(value, str) and value.lower() not in get_args(Kind):
        raise problem(f"no kind of finding is named {value!r}. {suggestion(value, get_args(Kind))}")
    return value.lower() if isinstance(value, str) else value


class KnownSpec(Schema):
    reason: Text = Field(description="Why the finding is expected, such as a link to the bug.")
    kind: Annotated[Kind | None, BeforeValidator(_kind)] = None
    hop: Text | None = Field(None, description="The first hop that shows the fault.")
    field: Text | None = Field(None, description="The finding's field, or its path.")
    scenario: Text | None = Field(None, description="NAME, or NAME.stream for its streamed half.")
    contract: Text | None = Field(None, description="One of the entry's contracts.")

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if not self.reason.strip():
            raise problem("say why this finding is expected", "reason")
        if all(getattr(self, name) is None for name in _SELECTORS):
            names = ", ".join(f"`{name}`" for name in _SELECTORS)
            raise problem(f"say which finding is expected, with at least one of {names}")
        return self
