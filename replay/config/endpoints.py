"""The schema of endpoints.yaml."""

import re
from functools import cached_property
from typing import Annotated, Literal, Self, get_args
from urllib.parse import urlsplit

from pydantic import BeforeValidator, Field, model_validator

from replay.config.schema import (
    PLACEHOLDER,
    Command,
    Host,
    Schema,
    Text,
    Url,
    Variable,
    Versioned,
    Word,
    near_miss,
    problem,
    shorthand,
    suggestion,
)
from replay.config.servers import ContainerSpec, ProcessSpec
from replay.model import JSON, Hop, Kind, Layer
from replay.model.recording import GUARD
from replay.wire import shapes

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


_CLIENT = ("key_env", "params", "sends")
_CHAIN = ("upstream", "hops", "env", "services", "listen_on", "reach_at")
_KEYS = {
    "url": (*_CLIENT, "retries"),
    "container": (*_CLIENT, "retries", "engine"),
    "process": (*_CLIENT, "retries", "engine"),
    "gateway": (*_CHAIN, *_CLIENT, "speaks"),
    "command": (*_CHAIN, "speaks", "resume", "restart", "standalone", "guard", "wait"),
    "callable": (*_CHAIN, "speaks"),
    "http": (*_CHAIN, "speaks", "key_env", "wait"),
}
"""What each form of entry takes, beside the keys that all of them do."""
_FORMS = [form for form in _KEYS if form != "gateway"]
_OneOrMore = BeforeValidator(
    lambda it: it if isinstance(it, list | tuple) else [] if it is None else [it]
)


class Entry(Schema):
    model: Text | None = None
    contract: Annotated[tuple[Text, ...], _OneOrMore] = Field(
        (),
        description="A contract's name, or the path of its file. A list gives a result for each.",
    )
    known: Annotated[tuple[KnownSpec, ...], _OneOrMore] = Field(
        (), description="Findings that are expected, and fail no run for as long as they show."
    )
    scenarios: tuple[Text, ...] = Field((), description="Run these scenarios only.")
    timeout: float | None = Field(None, gt=0, description="Seconds.")
    concurrency: int = Field(1, ge=1, le=64, description="How many scenarios may run at once.")
    proof: bool | None = Field(None, description="Left out: on wherever extra requests are free.")
    provenance: dict[str, Text] = Field({}, description="Facts that the endpoint can't tell.")

    url: Url | None = Field(None, description="An endpoint or, with `hops`, a gateway.")
    container: ContainerSpec | None = None
    process: Annotated[ProcessSpec | None, shorthand("command")] = None
    command: Command | None = None
    callable: str | None = Field(None, description="module:function, or file.py:function.")
    http: HttpSpec | None = None

    engine: Annotated[Literal["scripted"] | None, Word] = Field(
        None, description="scripted: the server runs without a GPU or weights, and plays scenarios."
    )
    key_env: Variable | None = None
    params: dict[str, JSON] = Field({}, description="Added to every request.")
    sends: Text | None = Field(None, description="The name for reasoning, if not the contract's.")
    retries: int = Field(3, ge=0, le=10, description="On 429 and 5xx.")

    resume: Command | None = Field(None, description="Continues the conversation after a restart.")
    restart: bool = Field(False, description="Restart the services too before `resume`.")
    standalone: bool = Field(False, description="Run the command as `hopreplay try` does.")
    guard: bool = Field(False, description="Put the guard between the last tap and the model.")
    wait: float | None = Field(
        None, gt=0, description="Seconds that an app which works later may be silent."
    )
    upstream: Text | None = None
    speaks: Text | None = Field(None, description="The client's contract, if a gateway translates.")
    hops: tuple[HopSpec, ...] = ()
    env: dict[str, Text] = {}
    services: dict[Text, Annotated[ServiceSpec, shorthand("command")]] = {}
    listen_on: Host = Field("127.0.0.1", description="The address on which taps listen.")
    reach_at: Host | None = Field(None, description="This machine's name, as the app knows it.")

    @property
    def form(self) -> str:
        form = next(name for name in _FORMS if getattr(self, name))
        return "gateway" if form == "url" and (self.hops or self.upstream) else form

    @property
    def is_chain(self) -> bool:
        return "hops" in _KEYS[self.form]

    @cached_property
    def all_hops(self) -> tuple[HopSpec, ...]:
        """The hops, with a tap added behind the guard, or in front of a gateway."""
        if self.guard:
            return *self.hops, HopSpec(name=GUARD, tap=TapSpec())
        if self.form != "gateway" or not self.url or self.url.startswith("{taps."):
            return self.hops
        name = "hopreplay" if any(hop.name == "outbound" for hop in self.hops) else "outbound"
        parts = urlsplit(self.url)
        return HopSpec(name=name, tap=TapSpec(to=f"{parts.scheme}://{parts.netloc}")), *self.hops

    @property
    def beyond(self) -> str | None:
        """The URL that a chain's last tap forwards to, or None if it leads to the model."""
        return [hop.tap.to for hop in self.all_hops if hop.tap][-1]

    @property
    def client_url(self) -> str:
        """The gateway's URL, routed through the tap in front of it."""
        first = self.all_hops[0]
        if self.all_hops == self.hops or not (self.url and first.tap and first.tap.to):
            return self.url or ""
        return f"{{taps.{first.name}}}{self.url[len(first.tap.to) :]}"

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if sum(bool(getattr(self, name)) for name in _FORMS) != 1:
            raise problem(f"an entry has exactly one of {', '.join(f'`{n}`' for n in _FORMS)}")
        scripted = self.standalone and not any(hop.tap and hop.tap.to for hop in self.hops[-1:])
        if not (self.upstream or scripted or (self.model and self.contract)):
            also = ", or an `upstream` that has them" if self.is_chain else ""
            raise problem(f"this entry needs `model` and `contract`{also}")
        foreign = {key for keys in _KEYS.values() for key in keys} - {*_KEYS[self.form]}
        for key in sorted(self.model_fields_set & foreign):
            kind = "a chain" if key in _KEYS["callable"] else "an entry with `command`"
            kind = "a direct entry" if key in _KEYS["url"] else kind
            kind = "an entry with `container` or `process`" if key == "engine" else kind
            kind = "an entry with `command` or `http`" if key == "wait" else kind
            raise problem(f"`{key}` belongs to {kind}, and would do nothing here", key)
        if self.restart and not (self.resume and self.services):
            raise problem("`restart` needs `services` to restart, and a `resume`", "restart")
        process = self.process
        if process and not (self.engine or process.port or process.mentions("{port}")):
            advice = "pass {port} to the command, or say which `port` it listens on"
            raise problem(advice, "process")
        if self.callable and not re.fullmatch(r".+:[\w.]+", self.callable):
            raise problem("a callable is written like my_app.agent:run", "callable")
        if self.is_chain:
            self._check_hops()
        return self

    def _check_hops(self) -> None:
        if not any(hop.tap for hop in self.hops):
            raise problem("a chain needs a tap, such as {name: outbound, tap: {}}", "hops")
        names = [hop.name for hop in self.hops]
        if self.guard and GUARD in names:
            raise problem(f"the guard's own hop is named {GUARD!r}", "hops", names.index(GUARD))
        if self.guard and [hop.tap.to for hop in self.hops if hop.tap][-1]:
            raise problem(
                "the guard stands behind the last tap, so that tap takes no `to`", "guard"
            )
        for number, name in enumerate(names):
            if name in names[:number]:
                raise problem(f"two hops are named {name!r}", "hops", number)
        taps = [hop.name for hop in self.all_hops if hop.tap]
        verbatim = {"known", "command", "resume", "services"} if self.standalone else {"known"}
        leaves = list(shapes.leaves(self.model_dump(mode="json", by_alias=True, exclude=verbatim)))
        known = {name for _, text in leaves for name in PLACEHOLDER.findall(text or "")}
        known |= {f"taps.{name}" for name in taps} | {f"ports.{name}" for name in self.services}
        for path, text in leaves:
            if mistake := near_miss(text or "", known):
                raise problem(mistake, *path)
            for name in PLACEHOLDER.findall(text or ""):
                if name.startswith("taps.") and name[5:] not in taps:
                    advice = suggestion(name[5:], taps)
                    raise problem(f"no tap is named {name[5:]!r}. {advice}", *path)
        ports = [hop.tap.listen for hop in self.hops if hop.tap]
        if self.concurrency > 1 and any(ports + [each.port for each in self.services.values()]):
            raise problem("scenarios can't run at once on a fixed port", "concurrency")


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
