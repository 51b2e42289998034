"""The conversation that `template` renders, and the ways in which its messages can be written."""

import json
from dataclasses import dataclass
from typing import Literal

from replay.dialects.chat.state import PLAIN
from replay.dialects.parts import in_tags
from replay.model import JSON

KEYS = (*PLAIN, "thinking")
"""The keys under which servers hand reasoning to a template."""
_TAGS, _CHUNK = "think tags in content", "a thinking chunk in content"
OTHER_PLACES = ("tool_plan", "thought", "reasoning_text", _CHUNK, _TAGS)
CALLS_KEY = "tool_calls"

TOOL = "get_weather"
TOOLS = [
    {
        "type": "function",
        "function": {
            "name": TOOL,
            "description": "Current weather of a city",
            "parameters": {
                "type": "object",
                "properties": {"city": {"type": "string", "description": "The name of the city"}},
                "required": ["city"],
            },
        },
    }
]
THINKING_ON = {"enable_thinking": True, "thinking": True}

CITIES = ("Tainan", "Keelung", "Hualien")
"""One for each call. The first two calls are in one tool turn, and the third in the next."""
THOUGHTS = tuple(
    f"I need the weather in {city}. What I remember may be out of date, and a guess would not "
    "help anyone who has to decide what to wear. Only a live reading can answer this, and one "
    "of my tools gives such a reading for any city. So I will call it now, wait for the result, "
    f"and only then say anything about {city}."
    for city in CITIES
)
INPUTS = (
    "How is the weather at my two stops?",
    "24 degrees and rain",
    "19 degrees and fog",
    "And at the third stop?",
    "27 degrees and sun",
)
"""The text of the last message of each request: a question or a tool's result."""
QUESTION, FIRST_ROUND, SECOND_ROUND, NEXT_QUESTION, NEXT_ROUND = range(len(INPUTS))
PARALLEL = {
    "Chiayi": "31 degrees and haze",
    "Taitung": "22 degrees and wind",
    "Yilan": "16 degrees and hail",
}
"""The city and the result of each call that is made in one message."""


@dataclass(frozen=True)
class Form:
    """How an assistant message with a call is written."""

    content: str | None = ""
    arguments: Literal["object", "string"] = "object"
    place: str | None = None
    """Where its reasoning is: one of `KEYS` or `OTHER_PLACES`, or None for no reasoning."""
    null_keys: bool = True
    """Whether it keeps a key whose value is null. transformers removes those."""


def conversation(form: Form, request: int) -> list[JSON]:
    """Return the messages of the request that ends with `INPUTS[request]`."""
    answer = _assistant("Rain at one, fog at the other.", form.place, "Both readings are in.")
    messages = [
        {"role": "user", "content": INPUTS[QUESTION]},
        *_round(form, 0, {CITIES[0]: INPUTS[FIRST_ROUND]}),
        *_round(form, 1, {CITIES[1]: INPUTS[SECOND_ROUND]}),
        answer,
        {"role": "user", "content": INPUTS[NEXT_QUESTION]},
        *_round(form, 2, {CITIES[2]: INPUTS[NEXT_ROUND]}),
    ]
    return messages[: 2 * request + 1]


def parallel_calls(form: Form) -> list[JSON]:
    """Return the messages of a request that ends with the results of `PARALLEL`."""
    return [*conversation(form, QUESTION), *_round(form, 0, PARALLEL)]


def _round(form: Form, number: int, results: dict[str, str]) -> list[JSON]:
    """Return a message with a call for each city in `results`, and then the results."""
    calls, answers = [], []
    for at, (city, result) in enumerate(results.items()):
        call_id = f"probe0{at}0{number + 1}"  # nine letters and digits suit the strictest templates
        arguments = {"city": city} if form.arguments == "object" else json.dumps({"city": city})
        function = {"name": TOOL, "arguments": arguments}
        calls.append({"id": call_id, "type": "function", "function": function})
        answers.append({"role": "tool", "tool_call_id": call_id, "name": TOOL, "content": result})
    message = _assistant(form.content, form.place, THOUGHTS[number]) | {CALLS_KEY: calls}
    kept = {key: value for key, value in message.items() if form.null_keys or value is not None}
    return [kept, *answers]


def _assistant(content: str | None, place: str | None, thought: str) -> JSON:
    message: JSON = {"role": "assistant", "content": content}
    if place == _TAGS:
        message["content"] = in_tags(thought, content)
    elif place == _CHUNK:
        message["content"] = [{"type": "thinking", "thinking": thought}]
    elif place:
        message[place] = thought
    return message
