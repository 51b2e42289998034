"""The form of endpoints.yaml."""

import re
from collections.abc import Iterator
from typing import Annotated, Self

from pydantic import Field, model_validator

from replay.config.fields import PLACEHOLDER, Command, Url, Variable
from replay.config.servers import ContainerSpec, ProcessSpec
from replay.config.yamlfile import Schema, Text, Versioned, Word, problem, suggestion
from replay.model import JSON, Hop, Layer


class TapSpec(Schema):
    to: Url | None = Field(None, description="Where to forward. Left out: to the model.")
    listen: int = Field(0, ge=0, le=65535, description="A port. Left out: a free one.")


class HopSpec(Schema):
    name: Text
    layer: Annotated[Layer | None, Word] = None
    probe: bool = False
    tap: TapSpec | None = None

    @model_validator(mode="before")
    @classmethod
    def _bare_tap(cls, data: JSON) -> JSON:
        bare = isinstance(data, dict) and data.get("tap", False) in (None, True)
        return data | {"tap": {}} if bare else data

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if self.probe + bool(self.tap) != 1:
            raise problem("a hop has exactly one of `probe: true` and `tap`")
        if self.name in ("issued", "endpoint"):
            raise problem(f"reports use {self.name!r} for the model's side: rename it", "name")
        return self

    @property
    def hop(self) -> Hop:
        return Hop(self.name, bool(self.tap), self.layer)


class Entry(Schema):
    model: Text | None = None
    contract: Text | None = Field(None, description="A contract's name, or the path of its file.")
    timeout: float | None = Field(None, gt=0, description="Seconds.")

    proof: bool | None = Field(None, description="Left out: on wherever extra requests are free.")

    url: Url | None = None
    container: ContainerSpec | None = None
    process: ProcessSpec | None = None
    sends: Text | None = Field(None, description="The name for reasoning, if not the contract's.")
    key_env: Variable | None = None
    params: dict[str, JSON] = Field({}, description="Added to every request.")
    retries: int = Field(3, ge=0, le=10, description="On 429 and 5xx.")
    provenance: dict[str, Text] = Field({}, description="Facts that the endpoint can't tell.")

    command: Command | None = None
    env: dict[str, Text] = {}
    upstream: Text | None = None
    hops: tuple[HopSpec, ...] = ()

    @property
    def is_chain(self) -> bool:
        return self.command is not None

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if sum(map(bool, (self.url, self.container, self.process, self.command))) != 1:
            raise problem("an entry has exactly one of `url`, `container`, `process` and `command`")
        if not self.upstream and not (self.model and self.contract):
            also = ", or an `upstream` that has them" if self.is_chain else ""
            raise problem(f"this entry needs `model` and `contract`{also}")
        foreign = (
            ("params", "retries", "key_env", "sends")
            if self.is_chain
            else ("env", "upstream", "hops")
        )
        for key in sorted(self.model_fields_set.intersection(foreign)):
            kind = "a direct entry" if self.is_chain else "a chain"
            raise problem(f"`{key}` belongs to {kind}, and would do nothing here", key)
        if self.is_chain:
            self._check_hops()
        return self

    def _check_hops(self) -> None:
        names = [hop.name for hop in self.hops]
        taps = [hop.name for hop in self.hops if hop.tap]
        if not taps:
            raise problem("a chain needs a tap, such as {name: outbound, tap: {}}", "hops")
        for number, name in enumerate(names):
            if name in names[:number]:
                raise problem(f"two hops are named {name!r}", "hops", number)
        for text, at in self._templates():
            for name in PLACEHOLDER.findall(text):
                if name.startswith("taps.") and name[5:] not in taps:
                    raise problem(
                        f"no tap is named {name[5:]!r}. {suggestion(name[5:], taps)}", *at
                    )

    def _templates(self) -> Iterator[tuple[str, tuple[str | int, ...]]]:
        yield from ((word, ("command",)) for word in self.command or ())
        yield from ((text, ("env", name)) for name, text in self.env.items())
        for number, hop in enumerate(self.hops):
            if hop.tap and hop.tap.to:
                yield hop.tap.to, ("hops", number, "tap", "to")


class EndpointsFile(Versioned):
    entries: dict[Text, Entry] = Field(min_length=1)

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        direct = [name for name, entry in self.entries.items() if not entry.is_chain]
        for name, entry in self.entries.items():
            if not re.fullmatch(r"\w[\w .+@-]*", name):
                message = "an entry's name is also a folder's: use letters, digits, - and ."
                raise problem(message, "entries", name)
            if entry.upstream and entry.upstream not in direct:
                advice = suggestion(entry.upstream, direct)
                message = f"no direct entry is named {entry.upstream!r}. {advice}"
                raise problem(message, "entries", name, "upstream")
        return self
