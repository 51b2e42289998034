"""The parts of a chain entry: its hops, its services, and the requests that drive an HTTP app."""

import re
from typing import Annotated, Self

from pydantic import Field, model_validator

from replay.config.schema import Command, Schema, Text, Url, Word, problem, shorthand, suggestion
from replay.model import JSON, Hop, Layer

_KINDS = ("probe", "tap", "sql", "command", "log")
_BOUND = ("conversation", "scenario", "call_id")
_SQL_TEXT = re.compile(r"""'[^']*'|"[^"]*"|--[^\n]*|/\*.*?\*/""", re.DOTALL)


class TapSpec(Schema):
    to: Url | None = Field(default=None, description="Where to forward. Left out: to the model.")
    listen: int = Field(default=0, ge=0, le=65535, description="A port. Left out: a free one.")


class SqlSpec(Schema):
    url: Text = Field(description="A SQLAlchemy URL.")
    query: Text = Field(description="It may use :conversation, :scenario and :call_id.")

    @model_validator(mode="after")
    def _one_safe_statement(self) -> Self:
        code = _SQL_TEXT.sub(" ", self.query)
        if re.search(r";\s*\S", code):  # a second one could end the read-only transaction
            raise problem("a query is one statement", "query")
        if pasted := re.search(rf"\{{({'|'.join(_BOUND)})\}}", self.query):
            raise problem(f"values are bound here: write :{pasted[1]}, with no quotes", "query")
        for name in re.findall(r"(?<![:\w\\]):(\w+)", code):
            if name not in _BOUND:
                raise problem(f"no value is named :{name}. {suggestion(name, _BOUND)}", "query")
        return self


class LogSpec(Schema):
    path: Text
    where: dict[str, JSON] = Field(default={}, description="Only lines with these values.")
    key: Text | None = Field(default=None, description="The dotted path to the messages in a line.")


class HopSpec(Schema):
    name: Text
    layer: Annotated[Layer | None, Word] = None
    probe: bool = False
    tap: TapSpec | None = None
    sql: SqlSpec | None = None
    command: Command | None = Field(default=None, description="A command that prints JSON.")
    log: Annotated[LogSpec | None, shorthand("path")] = None
    wait: float = Field(
        default=5, ge=0, description="Seconds that sql, command or log may lag behind."
    )

    @model_validator(mode="before")
    @classmethod
    def _bare_tap(cls, data: JSON) -> JSON:
        bare = isinstance(data, dict) and data.get("tap", False) in (None, True)
        return data | {"tap": {}} if bare else data

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if sum(bool(getattr(self, kind)) for kind in _KINDS) != 1:
            raise problem(
                "a hop has exactly one of `probe: true`, `tap`, `sql`, `command` and `log`"
            )
        if self.name in ("issued", "endpoint"):
            raise problem(f"reports use {self.name!r} for the model's side: rename it", "name")
        return self

    @property
    def hop(self) -> Hop:
        return Hop(self.name, bool(self.tap), self.layer or ("storage" if self.sql else None))


class ServiceSpec(Schema):
    command: Command
    env: dict[str, Text] = {}
    port: int | None = Field(
        default=None, gt=0, le=65535, description="Left out: {ports.NAME}, if used."
    )
    health: str | None = Field(
        default=None, description="A path that answers 200. Left out: an open port."
    )
    ready: Command | None = Field(
        default=None, description="A command that succeeds once it is ready."
    )
    once: bool = Field(default=False, description="A set-up step: wait for it to end.")
    start_timeout: float = Field(default=120, gt=0, description="Seconds.")


class CallSpec(Schema):
    url: Url
    method: Text = "POST"
    headers: dict[str, Text] = {}
    body: JSON = Field(default=None, alias="json")
    conversation: Text | None = Field(
        default=None, description="The dotted path to its id in the answer."
    )


class HttpSpec(Schema):
    start: CallSpec | None = Field(default=None, description="Sent once, before the first turn.")
    turn: CallSpec = Field(description="Sent for each user turn.")
