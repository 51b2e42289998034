"""What can be wrong with one answer, when it is held to its own request."""

from collections.abc import Iterator
from typing import NamedTuple

from replay.dialects import ALL_KEYS, DIALECTS, demands_of, without_tags
from replay.model import JSON, Call, Kind, Message, Reply, Request
from replay.tracking.checks import markers, raw_output
from replay.tracking.checks.schemas import Checker
from replay.wire import json_text, shapes

CUT_OFF = (*ALL_KEYS.at_token_limit, *ALL_KEYS.cut_short)
_CUT_OFF = frozenset((*CUT_OFF, *ALL_KEYS.withheld))
_CALLING = frozenset(ALL_KEYS.calling)
_FINISHED = frozenset((*ALL_KEYS.finished, *_CALLING, None))
_NO_ARGUMENTS = ("", "{}", "null")
"""How endpoints write the arguments of a call that has none."""
_NO_COINCIDENCE = 16
"""The fewest characters of white space, or of repeated reasoning, that are no accident."""
_IN_PLACE_OF_TEXT = {*ALL_KEYS.in_place_of_text, *ALL_KEYS.beside_text} - {"name"}
_CALLS = "tool_calls"


class Fault(NamedTuple):
    field: str
    note: str
    """What the answer has, in a few words and with no conversation text."""
    kind: Kind = "malformed"
    mild: bool = False
    """Whether it only warns in recorded traffic."""
    breaks_calls: bool = False
    """Whether no client can be expected to send the calls back whole."""


def _broken(note: str) -> Fault:
    return Fault(_CALLS, note, breaks_calls=True)


NO_ID = _broken("a call with no id")
SHARED_INDEX = _broken("two streamed calls at one index")
NOT_AN_OBJECT = _broken("a call whose arguments are not one JSON object")
MISENCODED = _broken("a call whose arguments are not in the form that this API has")
STRAY_MARKER = Fault("arguments", "a marker of the chat template in an argument")
THINKING_IN_CONTENT = Fault("content", "reasoning left in content", "moved", mild=True)
SWALLOWED_CALL = Fault(_CALLS, "fewer calls than the model wrote", "dropped")
CHANGED_ARGUMENTS = Fault("arguments", "other arguments than the model wrote", "altered")


class AnswerCheck:
    """The checks for the answers to requests that have the same parameters.

    A history can only explain a fault away. So an answer that has no fault beside a part of its
    history has none beside the whole.
    """

    def __init__(self, request: Request, *, masked: bool = False) -> None:
        """A bundle's `masked` texts keep their markers and their types, but not their words."""
        self._masked = masked
        self.demands = demands = demands_of(request)
        self._form = DIALECTS[request.dialect].arguments_form
        self._arguments = {
            name: Checker(schema.document) for name, schema in demands.tools.items() if schema
        }
        self._answer = Checker(demands.answer and demands.answer.document)

    def faults(self, request: Request, reply: Reply) -> Iterator[Fault]:
        """Yield the answer's faults, with each before those that it may cause."""
        message = reply.message
        if message is None or request.compacts:
            return
        if reply.shared_index:
            yield SHARED_INDEX
        if reply.raw_output and reply.finish in _FINISHED:
            yield from self._of_raw_output(reply.raw_output, message)
        for call in message.calls:
            if not (reply.finish in _CUT_OFF and call is message.calls[-1]):
                yield from self._of_call(call, message, request)
        content = message.text or ""
        if reply.finish not in _CUT_OFF and _may_hold_markup(content, message):
            yield from self._of_markup(content, message, request)
        if self.demands.must_call or self.demands.answer or self.demands.allowed is not None:
            yield from self._of_demands(content, message, request, reply)
        if not message.calls and reply.finish in _FINISHED and not message.server_calls:
            if reply.finish in _CALLING:
                yield Fault(_CALLS, "no call, though it ends as if it had", "dropped", mild=True)
            elif not content.strip() and reasons(message) and not _says_otherwise(message):
                yield Fault("content", "reasoning and nothing else", mild=True)
        for value in message.state if len(content) >= _NO_COINCIDENCE else ():
            thought = "" if value.opaque else (value.text or "").strip()
            if len(thought) >= _NO_COINCIDENCE and thought in content:
                yield Fault(value.field, "its reasoning repeated in its content", mild=True)

    def _of_raw_output(self, raw: str, message: Message) -> Iterator[Fault]:
        """A server may rightly leave out the calls that the request does not allow."""
        demands = self.demands
        tools = demands.tools if demands.allowed is None else demands.allowed
        is_full = demands.one_call and message.calls
        if not is_full and raw_output.swallows_call(raw, message, tools):
            yield SWALLOWED_CALL
        if raw_output.changes_arguments(raw, message):
            yield CHANGED_ARGUMENTS

    def _of_call(self, call: Call, message: Message, request: Request) -> Iterator[Fault]:
        if not (call.id or message.ids_optional):
            yield NO_ID
        if call.form == "free":
            return
        if not call.name:
            yield _broken("a call with no name")
        elif markers.has_marker(call.name):
            yield _broken("a marker of the chat template in a call's name")
        arguments: JSON = {}
        if self._form is None:  # the dialect does not say how they are written
            return
        if call.arguments.strip() not in _NO_ARGUMENTS:
            arguments = _parsed(call.arguments)
            if type(arguments) is not dict:
                yield NOT_AN_OBJECT
                return
            if call.form != self._form:
                yield MISENCODED
        if "<" in call.arguments or "[T" in call.arguments or "\\u003" in call.arguments:
            stray = markers.stray_in_arguments(arguments)
            if stray and stray - markers.found_in(markers.conversation_text(request)):
                yield STRAY_MARKER
        tools = self.demands.tools
        if schema := tools.get(call.name):
            keyword = self._arguments[call.name].breach(arguments)
            if keyword and (keyword in ("type", "required") or not self._masked):
                note = f"arguments that break `{keyword}` in the tool's schema"
                yield Fault("arguments", note, mild=not schema.strict)
        elif tools and call.name not in tools and not self._may_be_offered(call, request):
            yield Fault("name", "a call to a tool that was not offered", mild=True)

    def _may_be_offered(self, call: Call, request: Request) -> bool:
        """The server may hold more tools, and some APIs add a tool by a system message."""
        added = (each.raw for each in request.messages if each.role == "system")
        leaves = (leaf for raw in added for leaf in shapes.leaves(raw))
        return bool(self.demands.unnamed_tools or request.on_server) or any(
            leaf.text == call.name for leaf in leaves
        )

    def _of_markup(self, content: str, message: Message, request: Request) -> Iterator[Fault]:
        tools = self.demands.tools
        bare = not (message.calls or self.demands.answer) and markers.is_bare_call(content, tools)
        texts = [("content", content)]
        texts += ((each.field, each.text or "") for each in message.state if not each.opaque)
        texts = [(name, markers.without_code(t)) for name, t in texts if markers.has_marker(t)]
        if not (bare or texts):
            return
        conversation = markers.conversation_text(request)
        explained = markers.found_in(conversation)
        if bare and not ('"arguments"' in conversation or '"parameters"' in conversation):
            yield Fault(_CALLS, "a tool call left as text", "moved")
        known = {*tools, *(call.name for each in request.messages for call in each.calls)}
        for name, text in texts:
            called = set(markers.written_calls(text))
            if name != "content":  # a model may draft a call before it makes it
                called -= {call.name for call in message.calls}
            unexplained = called and not markers.found_in(text) & explained
            is_call = unexplained and (called & known or not request.messages)
            if self._masked and not message.calls:
                is_call = markers.found_in(text, markers.CALL) - explained
            if is_call:
                where = "" if name == "content" else f" in {name}"
                yield Fault(_CALLS, f"a tool call left as text{where}", "moved")
        for name, text in texts:
            # Models do mention markers while they think, so there only the two ends count.
            pattern = rf"\A\s*(?:{markers.THINK})|(?:{markers.THINK}|{markers.TURN})\s*\Z"
            if name == "content":
                pattern = markers.IN_CONTENT
                if not reasons(message) and markers.found_in(text, markers.THINK) - explained:
                    yield THINKING_IN_CONTENT
                    text = without_tags(text)
            if markers.found_in(text, pattern) - explained:
                yield Fault(name, f"a marker of the chat template in {name}", "altered", mild=True)

    def _of_demands(
        self, content: str, message: Message, request: Request, reply: Reply
    ) -> Iterator[Fault]:
        demands = self.demands
        names = [call.name for call in message.calls if call.name]
        if demands.allowed is not None and not demands.allowed.issuperset(names):
            yield Fault("tool_choice", "a call that tool_choice does not allow")
        prefilled = request.messages and request.messages[-1].role == "assistant"
        if message.calls or message.server_calls or message.compacts or prefilled:
            return
        only_blanks = content.isspace() and (len(content) >= _NO_COINCIDENCE or "\t" in content)
        if not (reply.finish in _FINISHED or (only_blanks and reply.finish in CUT_OFF)):
            return
        fault = None
        if demands.must_call and not demands.unnamed_tools:
            fault = Fault("tool_choice", "no call, though tool_choice demands one")
        elif demands.answer and not self._masked:
            fault = self._of_format(content, message, strict=demands.answer.strict)
        if fault and not _says_otherwise(message):
            yield fault

    def _of_format(self, content: str, message: Message, *, strict: bool) -> Fault | None:
        said = _parsed(content)
        if said is _NOT_JSON:  # it may follow reasoning in tags, or a message of commentary
            parts = (leaf.text or "" for leaf in shapes.leaves(message.raw))
            endings = (text for text in parts if text[:1] in "{[" and content.endswith(text))
            said = _parsed(next(filter(None, endings), without_tags(content)))
        if said is _NOT_JSON and self._answer.breach(content) is None and self._answer.breach({}):
            return None  # Gemini writes a member of an enum without quotes
        if said is _NOT_JSON:
            return Fault("response_format", "content that is not JSON, though JSON was asked for")
        if keyword := self._answer.breach(said):
            note = f"content that breaks `{keyword}` in the schema that was asked for"
            return Fault("response_format", note, mild=not strict)
        return None


def blame(fault: Fault, request: Request, reply: Reply) -> raw_output.Blame | None:
    """Return who made the fault, if the model's raw output shows that."""
    if fault in (SWALLOWED_CALL, CHANGED_ARGUMENTS):
        return raw_output.Blame("parser", "The call is whole in the model's raw output.")
    if not (reply.raw_output and reply.message) or fault.kind == "dropped":
        return None  # the server sets the finish reason
    return raw_output.blame(reply.raw_output, reply.message, demands_of(request).tools)


_NOT_JSON = object()


def _parsed(text: str) -> JSON:
    try:
        return json_text.parse_json(text)
    except (ValueError, RecursionError):
        return _NOT_JSON


def _may_hold_markup(content: str, message: Message) -> bool:
    if content and (markers.has_marker(content) or content.lstrip()[:1] in ("{", "[")):
        return True
    return any(each.text and markers.has_marker(each.text) for each in message.state)


def reasons(message: Message) -> bool:
    """Return whether the message has reasoning that can be read."""
    return any((value.text or "").strip() for value in message.state if not value.opaque)


def _says_otherwise(message: Message) -> bool:
    """Return whether it holds a refusal, media or a compaction in place of a text."""
    leaves = shapes.leaves(message.raw)
    return message.compacts or any(text and _IN_PLACE_OF_TEXT & {*path} for path, text in leaves)
