"""Each vendor SDK's own objects, as a probe shows them."""

import pytest
from anthropic.types import Message
from google.genai.types import Content
from openai.types.chat import ChatCompletionMessage
from openai.types.responses import Response

from replay._probe import _as_data
from replay.model import Snapshot
from tests.support.wires import PARALLEL, SIGNING, ask, found, judged


def response(items):
    return Response.construct(id="resp_1", status="completed", output=items)


# The dialect, and from a turn on the wire to what each call of the probe is given.
SHOWN = {
    "a Message": ("messages", lambda items: [Message.construct(type="message", **items[0])]),
    "a Message's blocks": (
        "messages",
        lambda items: [{"role": "assistant", "content": Message.construct(**items[0]).content}],
    ),
    "a Response": ("responses", lambda items: [response(items)]),
    "a list of items": ("responses", lambda items: [response(items).output]),
    "items one by one": ("responses", lambda items: response(items).output),
    "a Content": ("gemini", lambda items: [Content.model_validate(items[0])]),
    "a chat message": ("openrouter", lambda items: [ChatCompletionMessage.construct(**items[0])]),
}


@pytest.mark.parametrize(
    ("held", "faults"),
    [
        (PARALLEL, []),
        (PARALLEL.bare, [("dropped", "sdk")]),
        (PARALLEL.but(signature=None), [("dropped", "sdk")]),
        (PARALLEL.but(signature=PARALLEL.signature[:40]), [("altered", "sdk")]),
        (PARALLEL.but(calls=PARALLEL.calls[:1]), [("pairing", "sdk")]),
    ],
    ids=["intact", "bare", "unsealed", "cut", "a call gone"],
)
@pytest.mark.parametrize(("name", "shown"), SHOWN.values(), ids=SHOWN)
def test_a_turn_is_read_from_the_sdks_object(name, shown, held, faults):
    wire = SIGNING[name]
    result = judged(
        ask(wire, wire.loop(), PARALLEL),
        *(Snapshot("sdk", _as_data(each, ())) for each in shown(wire.turn(held))),
        ask(wire, wire.loop(held)),
    )
    assert (found(result, "kind", "hop"), result.reason) == (faults, None)
