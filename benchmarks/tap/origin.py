"""The endpoint: `python -m benchmarks.tap.origin PORT`. It does next to nothing for an event.

Each event is one HTTP chunk. A paced one is also one write, as from a model's server. Without a
pace all are written at once, since a write for each would cap a proxy at the endpoint's own rate.
"""

import asyncio
import json
import random
import sys
from contextlib import suppress
from functools import cache
from string import ascii_lowercase, digits

from replay.model import JSON
from replay.wire import sse

_HEAD = b"HTTP/1.1 200 OK\r\ncontent-type: text/event-stream\r\ntransfer-encoding: chunked\r\n\r\n"
END = b"0\r\n\r\n"


@cache
def events(count: int) -> list[bytes]:
    """A chat stream of `count` events: reasoning in pieces the size of tokens, then a tool call."""

    def event(delta: JSON, finish: str | None = None) -> str:
        choice = {"index": 0, "delta": delta, "logprobs": None, "finish_reason": finish}
        head = {"id": "chatcmpl-5f0c1e", "object": "chat.completion.chunk", "created": 1790000000}
        return sse.event({**head, "model": "deepseek-reasoner", "choices": [choice]})

    draw = random.Random(0)
    words = (f" {''.join(draw.choices(ascii_lowercase, k=1 + n % 6))}" for n in range(1000))
    tokens = draw.choices([*words, *digits, *(".\n\n", ' "', "台北") * 20], k=count - 3)
    function = {"name": "weather", "arguments": '{"city": "Taipei"}'}
    call = {"index": 0, "id": "call_0", "type": "function", "function": function}
    texts = (
        event({"role": "assistant"}),
        *(event({"reasoning_content": token}) for token in tokens),
        event({"tool_calls": [call]}, "tool_calls"),
        sse.DONE,
    )
    return [text.encode() for text in texts]


@cache
def _chunks(count: int) -> list[bytes]:
    return [b"%x\r\n%s\r\n" % (len(each), each) for each in events(count)]


async def _answer(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    clock = asyncio.get_running_loop().time
    with suppress(asyncio.IncompleteReadError, ConnectionError):
        while head := (await reader.readuntil(b"\r\n\r\n")).lower():
            size = int(head.partition(b"content-length:")[2].split()[0])
            asked = json.loads(await reader.readexactly(size))
            gap, start = asked["metadata"]["gap"], clock()
            chunks = _chunks(asked["max_tokens"])
            writer.write(_HEAD)
            for number, chunk in enumerate(chunks if gap else [b"".join(chunks)]):
                if number:
                    await asyncio.sleep(start + number * gap - clock())
                writer.write(chunk)
            writer.write(END)


async def _serve(port: int) -> None:
    server = await asyncio.start_server(_answer, "127.0.0.1", port, backlog=512)
    await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(_serve(int(sys.argv[1])))
