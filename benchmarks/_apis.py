"""How each API in the made-up logs writes a request and an answer."""

import json
import re
from abc import ABC, abstractmethod
from base64 import b64encode
from random import Random
from typing import Any, ClassVar, NamedTuple

Item = dict[str, Any]

_SYSTEM = "Be brief."
_SCHEMA = {"type": "object", "properties": {"path": {"type": "string"}}}


class Turn(NamedTuple):
    reasoning: str
    text: str
    call_id: str | None = None
    tool: str | None = None
    arguments: Item | None = None


class Api(ABC):
    url: ClassVar[str]
    settings: ClassVar[Item]
    history_key = "messages"
    values = 1
    """How many values of state a turn has."""

    def __init__(self, random: Random) -> None:
        self._random = random

    def opening(self, question: str) -> list[Item]:
        return [{"role": "user", "content": question}]

    def call_id(self, tool: str, number: int) -> str:
        return self._id("call_")

    @abstractmethod
    def tool(self, name: str, description: str) -> Item: ...

    @abstractmethod
    def issue(self, turn: Turn) -> list[Item]: ...

    @abstractmethod
    def result(self, turn: Turn, text: str) -> Item: ...

    @abstractmethod
    def response(self, items: list[Item], created: int, read: int, written: int) -> Item | str:
        """`read` and `written` are counts of tokens."""

    def _id(self, prefix: str) -> str:
        return f"{prefix}{self._random.getrandbits(96):024x}"

    def _blob(self, size: int) -> str:
        return b64encode(self._random.randbytes(size)).decode()


class Chat(Api):
    url = "https://api.deepseek.com/v1/chat/completions"
    settings: ClassVar[Item] = {"model": "deepseek-v4-pro"}

    def opening(self, question: str) -> list[Item]:
        return [{"role": "system", "content": _SYSTEM}, *super().opening(question)]

    def tool(self, name: str, description: str) -> Item:
        function = {"name": name, "description": description, "parameters": _SCHEMA}
        return {"type": "function", "function": function}

    def issue(self, turn: Turn) -> list[Item]:
        message: Item = {"role": "assistant", "content": turn.text or None, "refusal": None}
        message["reasoning_content"] = turn.reasoning
        if turn.call_id:
            function = {"name": turn.tool, "arguments": json.dumps(turn.arguments)}
            message["tool_calls"] = [{"id": turn.call_id, "type": "function", "function": function}]
        return [message]

    def result(self, turn: Turn, text: str) -> Item:
        return {"role": "tool", "tool_call_id": turn.call_id, "content": text}

    def response(self, items: list[Item], created: int, read: int, written: int) -> Item | str:
        (message,) = items
        choice = {"index": 0, "message": message, "finish_reason": _finish_reason(message)}
        head = self._head("chat.completion", created)
        return head | {"choices": [choice], "usage": _chat_usage(read, written)}

    def _head(self, kind: str, created: int) -> Item:
        model = self.settings["model"]
        return {"id": self._id("chatcmpl-"), "object": kind, "created": created, "model": model}


def _finish_reason(message: Item) -> str:
    return "tool_calls" if "tool_calls" in message else "stop"


def _chat_usage(read: int, written: int) -> Item:
    return {"prompt_tokens": read, "completion_tokens": written, "total_tokens": read + written}


class Kimi(Chat):
    url = "https://api.moonshot.ai/v1/chat/completions"
    settings: ClassVar[Item] = {"model": "kimi-k2-thinking"}

    def call_id(self, tool: str, number: int) -> str:
        return f"functions.{tool}:{number}"


class StreamedChat(Chat):
    """An answer is a text of server-sent events, with a word in each."""

    settings: ClassVar[Item] = Chat.settings | {"stream": True}

    def response(self, items: list[Item], created: int, read: int, written: int) -> str:
        (message,) = items
        deltas: list[Item] = [{"role": "assistant"}]
        for key in "reasoning_content", "content":
            deltas += ({key: word} for word in _words(message[key] or ""))
        for call in message.get("tool_calls", ()):
            start = call | {"function": call["function"] | {"arguments": ""}}
            rest = [{"function": {"arguments": w}} for w in _words(call["function"]["arguments"])]
            deltas += ({"tool_calls": [{"index": 0} | piece]} for piece in [start, *rest])
        head = self._head("chat.completion.chunk", created)
        chunks = [
            head | {"choices": [{"index": 0, "delta": delta, "finish_reason": None}]}
            for delta in deltas
        ]
        last = {"index": 0, "delta": {}, "finish_reason": _finish_reason(message)}
        chunks.append(head | {"choices": [last], "usage": _chat_usage(read, written)})
        events = [json.dumps(chunk, separators=(",", ":")) for chunk in chunks]
        return "".join(f"data: {event}\n\n" for event in [*events, "[DONE]"])


def _words(text: str) -> list[str]:
    return re.findall(r"\s*\S+|\s+", text)


class Messages(Api):
    url = "https://api.anthropic.com/v1/messages"
    values = 2
    settings: ClassVar[Item] = {
        "model": "claude-sonnet-4-6",
        "max_tokens": 4096,
        "thinking": {"type": "adaptive"},
        "system": _SYSTEM,
    }

    def call_id(self, tool: str, number: int) -> str:
        return self._id("toolu_01")

    def tool(self, name: str, description: str) -> Item:
        return {"name": name, "description": description, "input_schema": _SCHEMA}

    def issue(self, turn: Turn) -> list[Item]:
        thinking = {"type": "thinking", "thinking": turn.reasoning, "signature": self._blob(300)}
        call = {"type": "tool_use", "id": turn.call_id, "name": turn.tool, "input": turn.arguments}
        text = {"type": "text", "text": turn.text}
        return [{"role": "assistant", "content": [thinking, call if turn.call_id else text]}]

    def result(self, turn: Turn, text: str) -> Item:
        block = {"type": "tool_result", "tool_use_id": turn.call_id, "content": text}
        return {"role": "user", "content": [block]}

    def response(self, items: list[Item], created: int, read: int, written: int) -> Item:
        (message,) = items
        called = message["content"][-1]["type"] == "tool_use"
        return {
            "id": self._id("msg_01"),
            "type": "message",
            "model": self.settings["model"],
            **message,
            "stop_reason": "tool_use" if called else "end_turn",
            "stop_sequence": None,
            "usage": {"input_tokens": read, "output_tokens": written},
        }


class Responses(Api):
    url = "https://api.openai.com/v1/responses"
    settings: ClassVar[Item] = {
        "model": "gpt-5",
        "store": False,
        "include": ["reasoning.encrypted_content"],
        "instructions": _SYSTEM,
    }
    history_key = "input"
    values = 2

    def tool(self, name: str, description: str) -> Item:
        return {"type": "function", "name": name, "description": description, "parameters": _SCHEMA}

    def issue(self, turn: Turn) -> list[Item]:
        reasoning = {
            "id": self._id("rs_"),
            "type": "reasoning",
            "summary": [{"type": "summary_text", "text": turn.reasoning}],
            "encrypted_content": self._blob(750),
            "status": None,
        }
        said: Item
        if turn.call_id:
            said = {"id": self._id("fc_"), "type": "function_call", "call_id": turn.call_id}
            said |= {"name": turn.tool, "arguments": json.dumps(turn.arguments)}
        else:
            said = {"id": self._id("msg_"), "type": "message", "role": "assistant"}
            said["content"] = [{"type": "output_text", "text": turn.text, "annotations": []}]
        return [reasoning, said | {"status": "completed"}]

    def result(self, turn: Turn, text: str) -> Item:
        return {"type": "function_call_output", "call_id": turn.call_id, "output": text}

    def response(self, items: list[Item], created: int, read: int, written: int) -> Item:
        usage = {"input_tokens": read, "output_tokens": written, "total_tokens": read + written}
        return {
            "id": self._id("resp_"),
            "object": "response",
            "created_at": created,
            "status": "completed",
            "error": None,
            "model": self.settings["model"],
            "output": items,
            "usage": usage,
        }
