"""Faults that a request shows by itself, whatever its endpoint, and the edit that mends each.

Endpoints differ in which of these they refuse, so most are a finding only beside a refusal.
"""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise

from replay.contracts.case import Hit, Hits, Violation
from replay.contracts.contract import Check
from replay.dialects import DIALECTS
from replay.model import JSON, Call, Message, Request
from replay.wire import shapes

CERTAIN: tuple[Check, ...] = ("duplicate_item", "broken_arguments", "empty_id")
"""The faults that no endpoint is meant to take."""
OF_THE_SERVER: tuple[Check, ...] = ("parser_error", "template_error")
"""The faults that no request shows."""
MENDED_IN_THE_SERVER: tuple[Check, ...] = (*OF_THE_SERVER, "string_arguments")
"""The faults for which no hop is to blame, since the request is right."""
EDITS: dict[Check, str] = {
    "duplicate_item": "Leave out the second copy. Send no item that the server already holds.",
    "duplicate_id": "Remove the second copy, or give that call and its result one new id.",
    "broken_arguments": "Replace those arguments with {}, or remove the call with its result.",
    "string_arguments": (
        "The request is right. Use a server that parses arguments before it renders them, or a "
        "template that takes a string: `hopreplay template` tests one."
    ),
    "late_system": "Move its text into the first system message, or send it as the user's.",
    "no_user": "Keep the user's last message when the history is trimmed.",
    "successive_roles": "Join the two messages, or put an assistant message between them.",
    "opens_with_call": "Trim the history only before a user's message, or put one in front.",
    "thinking_alone": "Remove that message, or give it a text.",
    "prefill": "End the history with a user's message or a result.",
    "bad_name": "Give that call the name of a tool, or remove it with its result.",
    "no_tools": "Send the tools with this request too, or turn its calls and results into text.",
    "unknown_response": (
        "Make each response with `store: true` and send its id as it was issued, or send the "
        "whole history."
    ),
    "foreign_id": (
        "Give the call and its result one new id of the endpoint's form. Leave out an item's id."
    ),
    "empty_id": "Send the id as it was issued. An item that never had one needs no `id` key.",
    "extra_key": "Leave that key out of the message.",
    "template_error": "Test the server's template with `hopreplay template`.",
    "parser_error": "Test the server's parsers with `hopreplay parsers`.",
}
"""The smallest change that frees a conversation from each fault."""


def items_of(message: Message) -> Iterator[tuple[int | None, JSON]]:
    """Yield each entry of the history that makes up a message, with its index."""
    items = message.raw.get("items")
    for offset, item in enumerate(items if isinstance(items, list) else [message.raw]):
        if isinstance(item, dict):
            yield None if message.index is None else message.index + offset, item


def message_at(request: Request, index: int | None) -> Message | None:
    """Return the message that holds the history's entry of this index."""
    holders = (each for each in request.messages if index in dict(items_of(each)))
    return None if index is None else next(holders, None)


def _calls(request: Request) -> Iterator[tuple[int | None, Call]]:
    for message in request.messages:
        for call in message.calls:
            own = (at for at, item in items_of(message) if call.id and call.id in item.values())
            yield next(own, message.index), call


def _item_ids(request: Request) -> Iterator[tuple[int | None, str]]:
    """Yield the id of each item that has one apart from a call's."""
    for message in request.messages:
        of_calls = {call.id for call in message.calls}.union(message.answers) - {""}
        for at, item in items_of(message) if "items" in message.raw else ():
            if isinstance(id_ := item.get("id"), str) and id_ not in of_calls:
                yield at, id_


def _duplicate_item(request: Request) -> Hits:
    seen = set()
    for at, id_ in _item_ids(request):
        if id_ and id_ in seen:
            yield Hit(at, "id", id=id_)
        seen.add(id_)


def _broken_arguments(request: Request) -> Hits:
    for at, call in _calls(request):
        is_object = isinstance(shapes.unpacked(call.arguments), dict)
        if call.form != "free" and call.arguments.strip() and not is_object:
            yield Hit(at, "arguments", id=call.id)


def _empty_id(request: Request) -> Hits:
    yield from (Hit(at, "id") for at, id_ in _item_ids(request) if not id_)
    for message in request.messages:
        if not (message.ids_optional or all(call.id for call in message.calls)):
            yield Hit(message.index, "id")


def _opens_with_call(request: Request) -> Hits:
    first = next((each for each in request.messages if each.role != "system"), None)
    if first and first.role in ("assistant", "tool") and not (request.on_server or first.compacts):
        is_greeting = not (first.calls or first.answers)
        yield Hit(first.index, "role", "the history opens with a greeting" if is_greeting else "")


def _late_system(request: Request) -> Hits:
    return (Hit(each.index, "role") for each in request.messages[1:] if each.role == "system")


def _no_user(request: Request) -> Hits:
    roles = {each.role for each in request.messages}
    if roles and "user" not in roles and not request.on_server:
        yield Hit(None, "role")


def _successive_roles(request: Request) -> Hits:
    for first, second in pairwise(request.messages):
        if first.role == second.role and first.role in ("user", "assistant"):
            yield Hit(second.index, "role")


def _thinking_alone(request: Request) -> Hits:
    for message in () if request.on_server else request.messages:
        acts = message.calls or message.server_calls or message.compacts
        if any(value.text for value in message.state) and not (acts or message.text):
            yield Hit(message.index, "content")


def _no_tools(request: Request) -> Hits:
    if not request.offers_tools and any(each.calls or each.answers for each in request.messages):
        yield Hit(None, "tools")


def _held_items(request: Request) -> Hits:
    note = "an item is sent again, though the server holds it with the earlier responses"
    for at, id_ in _item_ids(request) if request.on_server == "history" else ():
        yield Hit(at, "id", note, id_)


def _reused_call_ids(request: Request) -> Hits:
    seen = set()
    for at, call in _calls(request):
        if call.id and call.id in seen:
            yield Hit(at, "id", id=call.id)
        seen.add(call.id)


def _unusual_arguments(request: Request) -> Hits:
    for at, call in _calls(request):
        if call.form != "free" and not call.arguments.strip():
            yield Hit(at, "arguments", "a call's arguments are empty, which is no JSON", call.id)
        elif call.form not in ("free", DIALECTS[request.dialect].arguments_form):
            yield Hit(at, "arguments", "a call's arguments are not in this API's form", call.id)


def _string_arguments(request: Request) -> Hits:
    return (Hit(at, "arguments", id=call.id) for at, call in _calls(request) if call.form == "text")


def _ids(request: Request) -> Hits:
    yield from (Hit(at, "id", id=call.id) for at, call in _calls(request) if call.id)
    yield from (Hit(at, "id", id=id_) for at, id_ in _item_ids(request) if id_)


def _user_after_result(request: Request) -> Hits:
    for first, second in pairwise(request.messages):
        if (first.role, second.role) == ("tool", "user"):
            yield Hit(second.index, "role", "a user's message directly follows a tool's result")


def _prefill(request: Request) -> Hits:
    return (Hit(each.index, "role") for each in request.messages[-1:] if each.role == "assistant")


def _bad_name(request: Request) -> Hits:
    for at, call in _calls(request):
        if call.form != "free" and not re.fullmatch(r"[\w-]{1,64}", call.name, re.ASCII):
            yield Hit(at, "name", id=call.id)


def _previous_response(request: Request) -> Hits:
    for key, value in request.parameters.items() if request.on_server == "history" else ():
        if value in request.continues:
            yield Hit(None, key, id=value)


_Finders = dict[Check, Callable[[Request], Hits]]
FAULTS: _Finders = {
    "duplicate_item": _duplicate_item,
    "broken_arguments": _broken_arguments,
    "empty_id": _empty_id,
    "opens_with_call": _opens_with_call,
    "late_system": _late_system,
    "no_user": _no_user,
    "successive_roles": _successive_roles,
    "thinking_alone": _thinking_alone,
    "no_tools": _no_tools,
}
SUSPECTS: _Finders = {
    "duplicate_item": _held_items,
    "duplicate_id": _reused_call_ids,
    "broken_arguments": _unusual_arguments,
    "string_arguments": _string_arguments,
    "foreign_id": _ids,
    "successive_roles": _user_after_result,
    "prefill": _prefill,
    "bad_name": _bad_name,
    "unknown_response": _previous_response,
}
"""What sound requests have too. It is a fault only if a refusal says so."""


def faults(request: Request, finders: _Finders = FAULTS) -> Iterator[Violation]:
    for check, find in finders.items():
        for at, field, note, id_ in find(request):
            yield Violation(check, at, field, id_, note=note)
