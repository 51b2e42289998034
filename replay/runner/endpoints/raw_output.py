"""Asks a self-hosted server for the model's raw output along with each answer.

The exchange is recorded without the parameters that ask for it and without the tokens, and keeps
their text instead. So a cassette matches a request that does not ask, and a key that is spelled
in tokens can be masked.
"""

import json
import re
from dataclasses import replace
from typing import NamedTuple

from replay.dialects import CHAT, DIALECTS, MALFORMED, raw_output, read_reply, read_request
from replay.model import JSON, Exchange, Request
from replay.runner.conversation import Send, as_exchange
from replay.runner.endpoints.adapters import llama_cpp, ollama, sglang, vllm
from replay.runner.endpoints.adapters.adapter import PARAMETER, Adapter, Routes
from replay.wire import framing, json_text


class _Asking(NamedTuple):
    parameters: JSON
    """None of them changes what is generated."""
    in_streams: bool
    dialects: tuple[str, ...] = (CHAT.name,)
    text_key: str = ""
    """Where /detokenize has its text, if the server gives token ids."""


_ASKING: dict[Adapter, _Asking] = {
    vllm: _Asking({PARAMETER: True}, in_streams=True, text_key="prompt"),
    sglang: _Asking({PARAMETER: True}, in_streams=False, text_key="text"),
    llama_cpp: _Asking(
        {raw_output.TOKEN_TEXTS: True, "top_logprobs": 1}, in_streams=False, text_key="content"
    ),
    ollama: _Asking(
        {raw_output.TOKEN_TEXTS: True}, in_streams=True, dialects=raw_output.WITH_TOKEN_TEXTS
    ),
}
_EVENT = re.compile(r"(?m)^(data: ?)?(\{.*\})(?=\r?$)")


def with_raw_output(send: Send, base: str, adapter: Adapter) -> Send:
    """Return a sender whose exchanges have `raw_output`, wherever the server gives it."""
    asking = _ASKING[adapter]

    def send_and_ask(outgoing: Exchange) -> Exchange:
        request = read_request(outgoing)
        if not (request and _may_ask(asking, request)):
            return send(outgoing)
        body = json.loads(outgoing.request) | asking.parameters
        answer = send(replace(outgoing, request=as_exchange(outgoing.url, body).request))
        answer = replace(answer, request=outgoing.request)
        if not answer.ok:  # the cause may be what was added
            is_named = any(name in answer.response for name in asking.parameters)
            return send(outgoing) if is_named or not answer.transient else answer
        text = _generated(answer, request, Routes(send, base), asking.text_key)
        return replace(answer, response=_without_tokens(answer.response), raw_output=text)

    return send_and_ask


def _may_ask(asking: _Asking, request: Request) -> bool:
    """Parameters that the user has set are left as they are."""
    return (
        request.dialect in asking.dialects
        and (asking.in_streams or not request.stream)
        and asking.parameters.keys().isdisjoint(request.parameters)
    )


def _generated(answer: Exchange, request: Request, routes: Routes, text_key: str) -> str | None:
    """Ids are preferred, since llama.cpp gives a special token no text."""
    reply = read_reply(answer, DIALECTS[request.dialect])
    if reply.message is None:
        return None
    parsed = framing.parsed(answer.response)
    if not (ids := raw_output.ids_in(parsed if reply.streamed else [parsed], reply.usage)):
        return reply.raw_output
    asked = {"model": request.model, "tokens": ids, "skip_special_tokens": False}
    return routes.text("/detokenize", text_key, body=asked)


def _without_tokens(response: str) -> str:
    """An event that holds no tokens, or can't be parsed, keeps its bytes."""

    def stripped(text: str) -> str:
        try:
            document = json_text.loads(text)
        except MALFORMED:
            return text
        return json_text.compact(document) if raw_output.remove_from(document) else text

    if framing.is_stream(response):
        return _EVENT.sub(lambda line: (line[1] or "") + stripped(line[2]), response)
    return stripped(response)
