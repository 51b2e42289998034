"""Amazon Bedrock's routes and refusals. InvokeModel takes a body of the model's own dialect."""

import re
from typing import NamedTuple
from urllib.parse import quote, unquote, urlsplit

from replay.wire import aws_events

ERROR_HEADER = "x-amzn-errortype"
_ROUTE = re.compile(r"/model/(.*)/(converse|invoke)(-stream|-with-response-stream)?/?$")
_ERRORS = {
    400: "ValidationException",
    403: "AccessDeniedException",
    404: "ResourceNotFoundException",
    408: "ModelTimeoutException",
    424: "ModelErrorException",
    429: "ThrottlingException",
    503: "ServiceUnavailableException",
}


class Route(NamedTuple):
    model: str
    invokes: bool
    """Whether it is InvokeModel's, and not Converse's."""
    stream: bool


def route_at(url: str) -> Route | None:
    """Return what a URL or a path says, or None if it is not Bedrock's."""
    found = _ROUTE.search(unquote(urlsplit(url).path)) if "/model/" in url else None
    return Route(found[1], found[2] == "invoke", bool(found[3])) if found else None


def url_of(region: str, route: Route) -> str:
    """Return the address at which `route_at` finds this route."""
    host = f"bedrock-runtime.{re.sub('[^a-z0-9-]', '', region) or 'us-east-1'}.amazonaws.com"
    plain, streamed = (
        ("invoke", "invoke-with-response-stream")
        if route.invokes
        else ("converse", "converse-stream")
    )
    model = quote(route.model, safe="", errors="replace")
    return f"https://{host}/model/{model}/{streamed if route.stream else plain}"


def status_of(error: str) -> int:
    """Return the status that comes with an exception of this name."""
    return next((status for status, name in _ERRORS.items() if name == error), 500)


def settings_in(path: str) -> dict[str, object]:
    """Return the parameters that Bedrock takes from the path, and other hosts from the body."""
    route = route_at(path)
    return {"model": route.model, "stream": route.stream} if route else {}


def stream_opening(url: str) -> str:
    """Return the line that makes a stream binary, if the client at `url` expects that, or ""."""
    route = route_at(url)
    return "" if route is None else aws_events.CHUNKS if route.invokes else aws_events.EVENTS


def error_headers(url: str, status: int, recorded: str = "") -> dict[str, str]:
    """Return the header by which an AWS SDK chooses the exception to raise, if it needs one."""
    if status < 400 or not route_at(url):
        return {}
    usual = "InternalServerException" if status >= 500 else "ValidationException"
    name = re.match(r"[A-Za-z]{1,64}Exception", recorded)
    return {ERROR_HEADER: name[0] if name else _ERRORS.get(status, usual)}
