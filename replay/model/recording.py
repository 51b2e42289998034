"""What was observed while a scenario ran. A cassette is a Recording on disk."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from replay.model.coverage import Where
from replay.model.messages import JSON, frozen
from replay.model.scenario import Scenario

Layer = Literal["sdk", "memory", "storage", "adapter", "gateway"]
Purpose = Literal["turn", "break", "proof", "control"]
Source = Literal["live", "cassette", "stand-in", "scripted", "scripted-engine"]
GUARD = "guard"
"""The tap behind an entry's guard, and the key of the provenance that says there is one."""
KEPT_RUNNING = "services_kept_running"
"""The key of the provenance which says that the app has services, and they are not restarted."""


@dataclass(frozen=True, slots=True)
class Hop:
    name: str
    tap: bool
    """A tap shows exchanges. Every other hop shows snapshots."""
    layer: Layer | None = None


class StoredAt(NamedTuple):
    """The lines of a stored conversation that one item of a request was made from."""

    where: Where
    calls: tuple[tuple[str, Where], ...] = ()
    """The line of each of its calls or results, by id."""
    state: tuple[Where, ...] = ()
    empty: tuple[Where, ...] = ()
    """The lines of its state and of its empty texts, if they have lines of their own."""


@dataclass(frozen=True, slots=True)
class Logged:
    """What a log says of an exchange, where it was not written on the wire to the endpoint."""

    side: Literal["wire", "merged", "app", "messages", "store"] = "wire"
    """`app` is what an app gave a gateway. `store` is rebuilt from a stored conversation.

    `merged` is the wire, but for a streamed answer, which is as the gateway merged it.
    `messages` is a trace that has the history and the model's turn, and little else of the call.
    """
    unread: str = ""
    """Why its bodies can't be judged, and what to capture instead."""
    ends_a_text: bool = False
    """Whether a pasted text ends with its request, so that the missing answer hides nothing."""
    inbound: "Exchange | None" = None
    """The same exchange between the app and the gateway."""
    items: tuple[StoredAt, ...] = ()
    """For a stored conversation, where each item of the request's history is."""
    note: str = ""
    """For a stored conversation, what a user must also do for an edit of it to take effect."""


@frozen
class Exchange:
    """One HTTP request and its response, as a tap or the direct client saw them."""

    url: str
    request: str
    status: int = 0
    """0 if no response came."""
    response: str = ""
    method: str = "POST"
    """Empty where only the response was recorded."""
    request_headers: dict[str, str] = field(default_factory=dict)
    response_headers: dict[str, str] = field(default_factory=dict)
    chunks: tuple[tuple[int, int], ...] = ()
    """The response as it arrived: bytes, and milliseconds since the request."""
    hop: str = "outbound"
    started: float = 0.0
    ended: float = 0.0
    """Seconds, on the clock that the recording's snapshots share."""
    purpose: Purpose = "turn"
    where: Where = field(default=Where(), compare=False)
    logged: Logged | None = None
    raw_output: str | None = None
    """What the model generated, where hopreplay asked the server for that beside the answer."""

    @property
    def has_request(self) -> bool:
        """False where only the response was recorded."""
        return bool(self.method)

    @property
    def ok(self) -> bool:
        return 200 <= self.status < 300

    @property
    def transient(self) -> bool:
        """Whether the same request may well succeed a moment later."""
        return self.status in (0, 408, 429) or self.status >= 500


@dataclass(frozen=True, slots=True)
class Snapshot:
    """What a hop inside the chain held at one moment, in the app's own shape."""

    hop: str
    messages: JSON
    at: float = 0.0


CALLS, RESULTS = ("tool_calls",), ("tool_results",)
"""The `names` of a proof that is about all of a turn's calls, or all of their results."""


@dataclass(frozen=True, slots=True)
class Proof:
    """Whether one turn's reasoning, sent under `names`, was in the prompt. See also `CALLS`."""

    place: str
    names: tuple[str, ...]
    reached: bool
    better_name: str | None = None
    """A name under which it would have been."""


@dataclass(frozen=True, slots=True)
class Recording:
    source: Source
    provenance: dict[str, JSON]
    exchanges: tuple[Exchange, ...] = ()
    snapshots: tuple[Snapshot, ...] = ()
    hops: tuple[Hop, ...] = (Hop("outbound", tap=True),)
    """In the order that a request passes them. The last tap faces the endpoint."""
    scenario: Scenario | None = None
    entry: str = ""
    proofs: tuple[Proof, ...] = ()
    proof: str | None = None
    """How the proofs were made, or `unavailable`. None if none was tried."""
    proof_required: bool = False
    direct: bool = False
    """Whether hopreplay itself was the client."""
    contract: JSON = None
    """The contract that it was made under, if that is not a shipped one."""
    masked: bool = False
    """Whether its texts are stand-ins."""
    restarts: tuple[float, ...] = ()
    """When the `resume` command was started, to continue the conversation."""

    @property
    def last_tap(self) -> str:
        """The name of the tap that faces the endpoint."""
        return [hop.name for hop in self.hops if hop.tap][-1]

    @property
    def is_scripted(self) -> bool:
        """Whether its answers came from the scripted model or the stand-in, and from no model."""
        return self.source in ("scripted", "stand-in")
