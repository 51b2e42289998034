"""What a dialect declares. Each package beside this file exports one `Dialect`, as `DIALECT`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from replay.dialects.proving import Proving
from replay.model import JSON, Answer, Call, Exchange, Message, Reply, Request, Scenario, Value
from replay.wire.sse import Shortcuts

MALFORMED = (AttributeError, LookupError, RecursionError, TypeError, ValueError)
"""What a dialect's functions raise on a body of another shape."""

Words = tuple[str, ...]


class Layout(NamedTuple):
    """A dialect's keys and keywords. A field has a default only if a dialect may lack the thing.

    A path is keys joined by dots, from the top of a body.
    """

    # A request's parameters.
    settings: Words
    """Paths of how the model thinks and samples. They are safe to send to another endpoint."""
    token_limit: Words
    """Paths of the most tokens that the answer may have."""
    tools: Words
    """Paths of the list of tools."""
    schema: Words
    """The keys of a tool's declaration that hold the schema of its arguments."""
    how_to_answer: Words
    """Patterns for parameters that are no part of the prompt, and may change between requests."""

    # A history.
    model_roles: Words
    """The roles of the items that the model wrote."""
    said: Words
    """The fields and block types of a turn that hold what the model says to the user."""
    holds_blocks: Words
    """Keys that hold the protocol's blocks. Under any other key may be a user's data."""
    call_ids: Words
    """Keys by which a result names its call."""
    inert_keys: Words
    """Keys in a history or a tool, between spaces, that make no server fetch or run anything."""

    # A reply.
    answer: Words
    """The keys that `read_reply` needs to read the message."""
    turn: Words
    """The keys that hold the model's turn."""
    at_token_limit: Words
    """The finish reasons of an answer that used up the tokens that it was allowed."""
    end_marks: Words
    """Patterns for the event that ends a stream, which no JSON string can hold."""

    # Parameters that a dialect may lack.
    thinking: Words = ()
    """The parameters that control thinking, which a result's provenance shows."""
    thinking_budget: Words = ()
    """Paths of the most tokens that the reasoning may have."""
    one_call: tuple[tuple[str, bool], ...] = ()
    """Paths, each with the value that forbids parallel calls."""
    in_baselines: Words = ()
    """The parameters whose values a baseline keeps. Of any other, it keeps only the name."""
    system: Words = ()
    """The parameters that hold the system prompt."""
    signed: Words = ()
    """The parameters that a signature may be bound to."""
    per_request: Words = ()
    """Parameters that may differ in each request, and on which no rule about history depends."""
    end_user: Words = ()
    """The parameters that name an end user."""
    labels: Words = ()
    """The parameters that hold a client's own labels, which may name an end user too."""
    tool_choice: Words = ()
    """Paths of whether a call is allowed or demanded: a word, or an object with that one key."""
    call_settings: Words = ()
    """Keys beside the tools that only say whether to call one."""
    forced_tool: Words = ()
    """Paths of the name of a tool that must be called."""
    allowed_tools: Words = ()
    """Paths of a list of the only tools that may be called."""
    answer_schema: Words = ()
    json_mode: Words = ()
    """Paths of a word that has `json` in it if the answer must be JSON."""
    resent_values: Words = ()
    """Paths of single values, beside `settings` and `token_limit`, that are safe to send on."""
    resent_objects: Words = ()
    """Parameters, beside `system` and `tools`, that are sent on with only their `inert_keys`."""
    resent_options: tuple[tuple[str, str], ...] = ()
    """Parameters that list options, each with the one option that is safe to send on."""

    # Tools.
    tool_wrappers: Words = ()
    """Keys under which a tool holds its declaration."""
    tool_groups: Words = ()
    """Keys under which a tool holds a list of declarations."""
    typed_tools: tuple[tuple[str, tuple[tuple[str, str], ...]], ...] = ()
    """The tools that the vendor defines and the client runs, with arguments that change nothing."""

    # Parts of a history that a dialect may lack.
    client_types: Words = ()
    """Endings of the type of an item that has no role, and that the model did not write."""
    cache_markers: Words = ()
    """Keys that a client moves from message to message."""
    text_types: Words = ()
    """The types of blocks that mean the same as a plain text."""
    beside_text: Words = ()
    """Keys of a model's message that hold a speaker's name or media."""
    in_place_of_text: Words = ()
    """Keys that make a model's message whole though it has neither text nor calls."""
    call_lists: Words = ()
    """Keys under which a message lists calls whose arguments are text."""
    call_types: Words = ()
    """The types of the items that are calls to a function."""
    call_item_ids: Words = ()
    """Prefixes of the ids by which a server ties a call to its reasoning."""
    inert_types: Words = ()
    """Types of blocks and tools, between spaces, that can't make a server fetch or run a thing."""
    call_data: Words = ()
    """Keys of a call's arguments and of a result, which the server only shows to the model."""
    results: Words = ()
    """Keys of objects whose members a tool wrote."""
    json_blocks: Words = ()
    """Keys of a block that holds any JSON."""
    blocks: Words = ()
    """The keys that, alone in an object, make it a block of a message that has no types."""

    # Replies, and telling a body that was recorded without its URL.
    finished: Words = ()
    """The finish reasons of an answer that the model ended itself, beside `calling`."""
    calling: Words = ()
    """The finish reasons that say that the answer has calls."""
    cut_short: Words = ()
    """The finish reasons of an answer that a filter or another limit than its own broke off."""
    other_finishes: Words = ()
    """The remaining finish reasons that it reads. One that is in no list blocks a pass."""
    withheld: Words = ()
    """The finish reasons of an answer that its provider stopped or found malformed."""
    model: Words = ("model",)
    """Keys whose value is a model's name."""
    created: Words = ()
    """Keys of the time at which a reply was made."""
    body_marks: Words = ()
    """Keys that show a value to be a request or a reply itself, and no record around one."""
    reply_marks: Words = ()
    """If much else reads as a reply, the keys that tell a real one, with the surest first."""
    event_keys: Words = ()
    """Keys that show an event of some stream to be a model's."""
    api_names: Words = ()
    """The words by which agents name its API in what they store."""
    litellm_calls: Words = ()
    """The values of `call_type` under which LiteLLM logs a call in this dialect."""

    # What a bundle leaves unmasked.
    words: Words = ()
    """Its own words in keys, keywords and routes, between spaces."""
    keywords: Words = ()
    """Patterns for a `key=value` that the protocol defines."""
    id_marks: Words = ()
    """Patterns for the parts of an id that say what kind of id it is."""

    # A stream's events.
    events: Words = ()
    """Patterns for the types of events and deltas that it merges, or that add nothing to an answer.
    Any other blocks a pass. An event with no type goes by its keys."""
    chunk_keys: Words = ()
    """If events have no types, the keys that show one to be a part of a reply."""
    deltas: Words = ()
    """The keys under which texts arrive in fragments."""
    delta_marks: Words = ()
    """The keys that mark an event in which texts arrive in fragments under any key."""
    texts: Words = ()
    """Under `deltas`, the keys that hold a fragment of a text."""
    arguments: Words = ()
    """Under `deltas`, the keys that hold a fragment of a call's arguments."""
    unsplit: Words = ()
    """Under `deltas`, the keys whose values always arrive whole."""
    signatures: Words = ()
    """The keys of a signature, which ends the text beside it."""
    address: Words = ()
    """The keys that say which text a fragment belongs to."""
    per_event: Words = ()
    """The keys that may differ between two fragments of one text."""
    event_number: Words = ()
    """The keys that count the events."""
    event_name: Words = ()
    """The keys that repeat the name of a server-sent event."""
    last_event: Words = ()
    """Texts that mark the event after which a client stops reading."""


class Harmless(NamedTuple):
    """The differences between an issued turn and its returned copy that are known to be harmless.

    In every dialect it is also harmless to add or leave out a key whose value is null or empty, to
    change the white space around a text, and to write base64 in the other alphabet.
    """

    plain_form: Callable[[JSON], JSON]
    """Rewrites a turn so that two ways to write the same thing become equal."""
    arguments: Words
    """The keys that hold a call's arguments, which are compared by their meaning."""
    output_only: Words = ()
    """The keys that the endpoint does not read back, so that any change to them is harmless."""
    may_be_left_out: Words = ()
    may_be_added: Words = ()
    never_state: Words = ()
    """The keys and block types that hold media or sources. Losing them is only a warning."""


class Loss(NamedTuple):
    """One turn as it was issued and as it came back, and the values to put back."""

    issued: Message
    returned: Message
    values: Sequence[Value]
    reads: Sequence[str]
    """The names under which the endpoint takes state."""


class Block(NamedTuple):
    """A part of a turn, as an agent stores it in no dialect: a call, reasoning, or else a text."""

    text: str = ""
    call: Call | None = None
    is_reasoning: bool = False
    signature: str = ""
    """Whatever else it takes to send the block back. Each `write_turn` says what that is."""
    redacted: bool = False


class Shortening(NamedTuple):
    """What a bundle may leave out. What is not known to be spare is kept."""

    envelope: str = ""
    """The keys to keep in a reply or an event that holds a turn, between spaces. Empty is all."""
    members: Mapping[str, str] = {}
    """The keys to keep in an object, by the key that holds it. Empty is all but `padding`."""
    padding: Words = ()
    items: Words = ()
    """Keys that hold items of a history."""
    item: Callable[[JSON], JSON] = lambda item: item
    """Returns a shorter item that means the same."""
    events: Callable[[list[JSON], bool], list[JSON]] = lambda events, last: events
    """Returns a stream without repeats. It is told if no request sends the answer back."""


class NotStored(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class ServerStore:
    """What a server keeps, so that a request can name it by id. This one keeps nothing."""

    def conversations(self, path: str, text: str) -> JSON:
        """Return the answer to a POST that opens a conversation or adds to one, or else None."""
        return None

    def keep(self, whole: Request, body: JSON) -> None:
        """Keep the reply `body` to a `whole` request."""

    def whole(self, request: Request) -> Request:
        """Return the request with what its ids stand for in their place, or raise `NotStored`."""
        return request


@dataclass(frozen=True, kw_only=True, eq=False)
class Dialect:
    name: str
    history: str
    """The key of a request that holds the conversation."""
    fields: Words
    """Every name under which it carries state."""
    usual_contract: str
    """The shipped contract that a script follows in this dialect when the user names none."""
    url_variables: Mapping[str, str]
    """The variables from which its SDKs take a base URL, each with the path that it must end in."""
    key_variable: str
    """The variable from which its SDKs take an API key."""
    layout: Layout
    harmless: Harmless
    shortening: Shortening

    # Reading traffic. These raise one of `MALFORMED` on a body of another shape.
    serves: Callable[[str], bool]
    """Whether a URL's path is one of its routes."""
    recognises: Callable[[JSON], bool]
    """Whether a request that was recorded without its URL looks like one of this dialect."""
    read_request: Callable[[str, JSON], Request]
    """Takes the URL's path and the body."""
    read_reply: Callable[[JSON], Reply]
    merge: Callable[[Sequence[JSON]], JSON]
    """Returns the unstreamed form of a stream's events."""
    restore: Callable[[list[JSON], Loss], list[JSON]]
    """Returns a turn's items with its values back in place. Only damaged copies are removed."""

    # Being the client. A history is a list of items in wire form.
    route: Callable[[str, str, bool], str]
    """Takes a base URL, a model, and whether to stream."""
    headers: Callable[[str | None], dict[str, str]]
    """Takes the API key."""
    write_request: Callable[[Scenario, str, list[JSON]], JSON]
    """Takes a scenario, a model and a history."""
    write_tools: Callable[[Scenario], list[JSON]]
    write_user: Callable[[str], list[JSON]]
    write_results: Callable[[Sequence[tuple[Call, str]]], list[JSON]]
    write_choice: Callable[[str, str | None], JSON]
    """Takes `auto`, `none` or `required`, and any tool that is required. Returns the parameters
    that ask for that, or None if its API can't."""
    write_format: Callable[[JSON], JSON]
    """Takes an answer's `name`, `schema` and `strict`, or None for any JSON. Returns the parameters
    that ask for that, or None if its API can't."""
    echo: Callable[[JSON, str | None], list[JSON]]
    """Returns a reply as history, with its reasoning under a name, or left out for None."""

    # Being the model.
    write_reply: Callable[[Answer, Request, Sequence[str]], JSON]
    """Returns a reply that issues its state under the given names."""
    split: Callable[[JSON, Request], list[str]]
    """Returns the events that stream a reply."""

    # What only some dialects have.
    arguments_form: Literal["text", "value"] | None = None
    """Whether a call's arguments are JSON in a text, or a JSON value. None takes either."""
    text_beside_calls: bool = True
    """Whether a turn that has calls may also speak to the user."""
    may_pair_by_id: bool = False
    """Whether some of its endpoints take a result anywhere after its call."""
    redacted_field: str | None = None
    """The field of a block of reasoning that the endpoint issues only in encrypted form."""
    streams_as_array: bool = False
    """Whether a stream is one JSON array unless the URL asks for server-sent events."""
    streams_as_lines: bool = False
    """Whether a stream is JSON lines, so that one of a single line looks like plain JSON."""
    shortcuts: Shortcuts = field(default_factory=Shortcuts)
    on_invoke_model: bool = False
    """Whether Bedrock's InvokeModel takes its bodies."""
    in_every_answer: str | None = None
    """If many apps have a route of the same name, a pattern that tells this dialect's answers."""
    state_leads: str | None = None
    """If reasoning must come first in a turn, the key of `Message.raw` that holds its blocks."""
    merge_deltas: Callable[[Iterable[JSON]], JSON] | None = None
    """If a stream's last event repeats the answer, returns what its deltas alone add up to."""
    finish_of_each: Callable[[JSON], list[JSON]] | None = None
    """If a reply may have several choices, returns the finish reason of each."""
    event_types: Callable[[JSON], Iterable[JSON]] | None = None
    """If events have types, returns that of an event and that of its delta."""
    is_event: Callable[[JSON], bool] | None = None
    """Whether an object can only be an event of one of its streams."""
    is_stream: Callable[[list[JSON]], bool] | None = None
    """Whether a JSON array is the events of one answer."""
    fits_history: Callable[[list[JSON]], bool] | None = None
    """Whether a list of items with no request around it is taken for its history."""
    from_chat: Callable[[JSON, Message], JSON] | None = None
    """Takes a model's name and a turn that LiteLLM wrote as Chat. Returns the reply as issued."""
    write_turn: Callable[[Sequence[Block]], list[JSON]] | None = None
    """Returns a stored turn as the items of a history."""
    declared_tools: Callable[[Request], list[JSON]] | None = None
    """Returns a request's tools, if `layout.tools` does not lead to all in the usual form."""
    resumed: Callable[[Message, Message], Message] | None = None
    """Joins a paused answer and the one that goes on from it, as a client does."""
    join_parts: Callable[[Message, Message], Message] | None = None
    """Joins two parts of an answer, the second of which was asked for with the first's token."""
    side_answer: Callable[[Exchange, str, str], JSON] | None = None
    """Takes a request, its path and the model. Answers one that is no conversation, or is None."""
    store: type[ServerStore] = ServerStore
    proving: Proving | None = None

    def continued(self, beginning: Message, reply: Reply) -> Reply:
        """Return a reply to a request for more, with the `beginning` of its answer in front."""
        assert self.join_parts
        if reply.message:
            reply = replace(reply, message=self.join_parts(beginning, reply.message))
        if so_far := reply.unfinished:
            turn = self.join_parts(beginning, so_far.turn)
            reply = replace(reply, unfinished=replace(so_far, turn=turn))
        return reply
