"""A gateway's log, made up as it is written: `python -m benchmarks._traffic KIND MB`."""

import json
import sys
from collections.abc import Iterator
from random import Random
from typing import Any, NamedTuple


class Shape(NamedTuple):
    rounds: int
    result: int
    """The characters in a tool's result."""
    tools: int
    model: str = "deepseek-v4-pro"
    host: str = "api.deepseek.com"


SHAPES = {
    "long": Shape(60, 2000, 15),
    "medium": Shape(16, 2000, 15),
    "short": Shape(2, 200, 3),
    "kimi": Shape(2, 200, 3, "kimi-k2-thinking", "api.moonshot.ai"),
}
_AT_ONCE = 20


def lines(shape: Shape, size: float) -> Iterator[str]:
    """Yield whole conversations, 20 at a time, until there are `size` bytes."""
    random, written, count = Random(1), 0, 0
    words = [
        "".join(random.choices("abcdefghijklmnop", k=random.randint(2, 9))) for _ in range(3000)
    ]
    prose = " ".join(random.choices(words, k=200_000)).replace(" ab", "\nab")
    active = [_conversation(shape, random, prose) for _ in range(_AT_ONCE)]
    while active:
        at = random.randrange(len(active))
        if (record := next(active[at], None)) is None:
            active[at : at + 1] = [_conversation(shape, random, prose)] * (written < size)
            continue
        count += 1
        line = json.dumps({"time": 1_790_000_000 + count / 50, "request_id": f"r{count}"} | record)
        written += len(line) + 1
        yield f"{line}\n"


def _conversation(shape: Shape, random: Random, prose: str) -> Iterator[dict[str, Any]]:
    def text(size: int) -> str:
        return f"{random.getrandbits(40):x} {prose[(at := random.randrange(10**6)) : at + size]}"

    schema = {"type": "object", "properties": {"path": {"type": "string"}}}
    tool = {"description": prose[:120], "parameters": schema}
    tools = [{"type": "function", "function": {"name": f"t{n}"} | tool} for n in range(shape.tools)]
    history: list[Any] = [{"role": "system", "content": "Be brief."}]
    history.append({"role": "user", "content": text(120)})
    for number in range(shape.rounds + 1):
        last, kimi = number == shape.rounds, "kimi" in shape.model
        call = f"functions.t0:{number}" if kimi else f"call_{random.getrandbits(96):x}"
        said = {"content": text(100) if last else "", "reasoning_content": text(400)}
        function = {"name": "t0", "arguments": json.dumps({"path": random.choice("abcde")})}
        calls = {"tool_calls": [{"id": call, "type": "function", "function": function}]}
        message = {"role": "assistant", **said, **({} if last else calls)}
        choice = {"index": 0, "message": message, "finish_reason": "stop" if last else "tool_calls"}
        usage = {"prompt_tokens": 10, "completion_tokens": 5, "total_tokens": 15}
        yield {
            "url": f"https://{shape.host}/v1/chat/completions",
            "status": 200,
            "request": {"model": shape.model, "messages": history, "tools": tools},
            "response": {"model": shape.model, "choices": [choice], "usage": usage},
        }
        history += [message, {"role": "tool", "tool_call_id": call, "content": text(shape.result)}]


if __name__ == "__main__":
    sys.stdout.writelines(lines(SHAPES[sys.argv[1]], float(sys.argv[2]) * 2**20))
