"""What a Responses server keeps, so that a request can name it by id."""

from replay.dialects import responses
from replay.model import JSON, Request


class NotStored(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class Store:
    def __init__(self) -> None:
        self._histories: dict[str, list[JSON]] = {}
        self._items: dict[str, JSON] = {}

    def keep(self, whole: Request, body: JSON) -> None:
        if whole.dialect == responses.NAME and body.get("store") is not False:
            self._histories[body["id"]] = _items(whole) + body["output"]
            self._items |= {item["id"]: item for item in body["output"]}

    def whole(self, request: Request) -> Request:
        """The request, with what its ids stand for in their place."""
        if request.dialect != responses.NAME:
            return request
        parameters = dict(request.parameters)
        previous = parameters.pop("previous_response_id", None)
        if previous and str(previous) not in self._histories:
            raise NotStored(400, f"Previous response with id '{previous}' not found.")
        items = [*self._histories.get(str(previous), ()), *map(self._item, _items(request))]
        return responses.read_request("", parameters | {"input": items})

    def _item(self, item: JSON) -> JSON:
        if responses.kind_of(item) != "item_reference":
            return item
        if (id_ := str(item.get("id"))) not in self._items:
            raise NotStored(404, f"Item with id '{id_}' not found.")
        return self._items[id_]


def _items(request: Request) -> list[JSON]:
    return [item for message in request.messages for item in message.raw["items"]]
