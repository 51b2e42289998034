"""A LiteLLM callback that logs each call on both sides of LiteLLM, for `hopreplay check`.

Only LiteLLM imports this module, as `replay.litellm_callback.logger`. Each line of its file has
a few keys of the standard logging payload, and under `outbound` the call to the endpoint.
"""

import json
import os
import threading
from collections import OrderedDict
from functools import partial
from typing import Any

from litellm.integrations.custom_logger import CustomLogger

from replay.model import JSON, Exchange
from replay.redaction.credentials import body_secrets, public_url, sent_secrets
from replay.redaction.output import Output

_VARIABLE, _DEFAULT = "HOPREPLAY_LITELLM_LOG", "litellm-traffic.jsonl"
_KEPT = (
    *("id", "litellm_call_id", "call_type", "startTime", "status", "model", "custom_llm_provider"),
    *("messages", "response", "error_str"),
)
_MOST_OPEN_CALLS = 10_000


class BothSides(CustomLogger):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self._lock = threading.Lock()
        self._calls: OrderedDict[str, tuple[Exchange, str] | None] = OrderedDict()
        """Each call's request to the endpoint, and the app's messages. None once it is logged."""

    def log_pre_api_call(self, model: str, messages: JSON, kwargs: dict[str, Any]) -> None:
        """Copy both requests now, since LiteLLM and the app go on to change them."""
        sent = kwargs.get("additional_args") or {}
        body = sent.get("complete_input_dict")
        if isinstance(body, dict):  # the OpenAI SDK merges extra_body, and sends no extra_headers
            own = {key: each for key, each in body.items() if not key.startswith("extra_")}
            body = _json(own | (body.get("extra_body") or {}))
        headers = {str(key): str(each) for key, each in dict(sent.get("headers") or {}).items()}
        request = Exchange(str(sent.get("api_base") or ""), str(body), request_headers=headers)
        with self._lock:
            self._calls[kwargs.get("litellm_call_id", "")] = request, _json(messages)
            while len(self._calls) > _MOST_OPEN_CALLS:
                self._calls.popitem(last=False)

    def log_success_event(self, kwargs: dict[str, Any], *_: object, **__: object) -> None:
        """Append the call to the log. LiteLLM may tell of one call twice."""
        payload, call_id = kwargs.get("standard_logging_object"), kwargs.get("litellm_call_id", "")
        with self._lock:
            if not payload or (call := self._calls.get(call_id, ())) is None:
                return
            if call:
                self._calls[call_id] = None
        line = _line(payload, kwargs, *call).encode(errors="backslashreplace")
        path = os.environ.get(_VARIABLE) or _DEFAULT
        # One unbuffered write to the end keeps the lines of several workers apart.
        with open(path, "ab", 0, opener=partial(os.open, mode=0o600)) as file:
            file.write(line + b"\n")

    async def async_log_success_event(
        self, kwargs: dict[str, Any], *_: object, **__: object
    ) -> None:
        self.log_success_event(kwargs)

    log_failure_event = log_success_event
    async_log_failure_event = async_log_success_event


def _line(
    payload: JSON, kwargs: dict[str, Any], request: Exchange | None = None, messages: str = ""
) -> str:
    """Return one line of the log, with every credential masked."""
    parameters = payload.get("model_parameters") or {}
    line = {key: payload.get(key) for key in _KEPT} | {
        "api_base": public_url(str(payload.get("api_base") or "")),
        "model_parameters": {k: each for k, each in parameters.items() if "headers" not in k},
        "error_information": {
            key: (payload.get("error_information") or {}).get(key)
            for key in ("error_code", "error_class")
        },
    }
    settings = kwargs.get("litellm_params") or {}
    keys = (kwargs.get("api_key"), settings.get("api_key"))
    secrets = {each for each in keys if isinstance(each, str)}
    if request:
        secrets |= sent_secrets(request) | body_secrets(request.request)
    if request and "redacted-by-litellm" not in _json([line["messages"], line["response"]]):
        line["outbound"] = {
            "url": public_url(request.url),
            "request": _parsed(request.request),
            "response": _parsed(kwargs.get("original_response")),
        }
        if isinstance(line["messages"], list) and isinstance(given := json.loads(messages), list):
            line["messages"] = given if "completion" in line["call_type"] else line["messages"]
    text = _json(line)
    return Output(secrets | body_secrets(text)).text(text)


def _parsed(body: object) -> JSON:
    """Return None for what is no JSON object. LiteLLM does not show a callback a raw stream."""
    try:
        parsed = json.loads(body) if isinstance(body, str | bytes) else body
    except ValueError:
        return None
    return parsed if isinstance(parsed, dict) else None


def _json(value: object) -> str:
    def plain(odd: Any) -> JSON:
        return odd.model_dump() if hasattr(odd, "model_dump") else str(odd)

    return json.dumps(value, default=plain, ensure_ascii=False)


logger = BothSides()
