"""What a server of Responses or Interactions keeps, so that a request can name it by id."""

import re
import time
import uuid
from dataclasses import replace

from replay.dialects import interactions, responses
from replay.dialects.responses_items import kind_of
from replay.model import JSON, Request
from replay.wire import shapes


class NotStored(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class Store:
    def __init__(self) -> None:
        self._histories: dict[str, list[JSON]] = {}
        self._items: dict[str, JSON] = {}

    def conversations(self, path: str, text: str) -> JSON:
        """The answer to a POST that opens a conversation or adds to one. None for any other."""
        if not (route := re.search(r"/conversations(?:/([^/]+)/items)?$", path)):
            return None
        given = shapes.at(text, "items")
        items = [each for each in given if isinstance(each, dict)] if type(given) is list else []
        id_ = route[1] or f"conv_{uuid.uuid4().hex}"
        self._histories.setdefault(id_, []).extend(items)
        if route[1]:
            return {"object": "list", "data": items, "has_more": False}
        return {"id": id_, "object": "conversation", "created_at": int(time.time()), "metadata": {}}

    def keep(self, whole: Request, body: JSON) -> None:
        if whole.dialect == interactions.NAME and whole.stored:
            self._histories[body["id"]] = _items(whole) + body["steps"]
        if whole.dialect == responses.NAME and body.get("store") is not False:
            self._histories[body["id"]] = _items(whole) + body["output"]
            self._items |= {item["id"]: item for item in body["output"]}
            if (conversation := _conversation(whole)) in self._histories:
                self._histories[conversation] = list(self._histories[body["id"]])

    def whole(self, request: Request) -> Request:
        """The request, with what its ids stand for in their place."""
        if request.dialect == interactions.NAME and request.continues:
            return self._whole_interaction(request)
        if request.dialect != responses.NAME:
            return request
        parameters = dict(request.parameters)
        previous = parameters.pop("previous_response_id", None)
        if previous and str(previous) not in self._histories:
            raise NotStored(400, f"Previous response with id '{previous}' not found.")
        past = self._histories.get(str(previous or _conversation(request)))
        items = [*(past or ()), *map(self._item, _items(request))]
        whole = responses.read_request("", parameters | {"input": items})
        whole = replace(whole, resumes=request.resumes, compacts=request.compacts)
        # A conversation that was opened elsewhere has a past that is not known here.
        return whole if past is None else replace(whole, on_server=None)

    def _whole_interaction(self, request: Request) -> Request:
        if (past := self._histories.get(request.continues[0])) is None:
            raise NotStored(404, f"Interaction '{request.continues[0]}' not found.")
        inline = {"previous_interaction_id": None, "input": past + _items(request)}
        return interactions.read_request("", request.parameters | inline)

    def _item(self, item: JSON) -> JSON:
        if kind_of(item) != "item_reference":
            return item
        if (id_ := str(item.get("id"))) not in self._items:
            raise NotStored(404, f"Item with id '{id_}' not found.")
        return self._items[id_]


def _conversation(request: Request) -> str:
    named = request.parameters.get("conversation")
    return str(shapes.at(named, "id") or named or "")


def _items(request: Request) -> list[JSON]:
    return [item for message in request.messages for item in message.raw["items"]]
