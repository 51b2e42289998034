"""Streams that providers really sent, read by their own SDKs through a tap."""

import random
from contextlib import closing
from dataclasses import replace
from itertools import pairwise
from queue import SimpleQueue

import httpx
import pytest
from openai.lib.streaming.chat import ChatCompletionStreamState

from replay.dialects import DIALECTS, dialect_at, read_reply
from replay.net.upstreams import Tap, answering
from replay.wire import sse
from tests.dialects.clients import claude, google, gpt
from tests.support.core import files_in, read_traffic
from tests.support.folder import ROOT

TRAFFIC = ROOT.parent / "shared/traffic"
ASKED = [{"role": "user", "content": "?"}]
pytestmark = pytest.mark.skipif(not TRAFFIC.is_dir(), reason="../shared/traffic is absent")


@pytest.fixture(scope="module")
def streams():
    found = {}
    for path in files_in(TRAFFIC):
        for number, each in enumerate(read_traffic(path).exchanges):
            if each.ok and sse.is_stream(each.response) and (dialect := dialect_at(each.url)):
                found.setdefault(dialect.name, []).append((f"{path.name}#{number}", each))
    return found


class Relay:
    """A tap that sends a body in pieces, cut at any byte."""

    def __init__(self, tap):
        self.origin, self.seen = tap.origin, SimpleQueue()
        tap.serve(answering(lambda _: self._answer), self)

    def load(self, exchange, rng):
        size = len(exchange.response.encode())
        cuts = sorted(rng.sample(range(1, size), rng.choice((1, 10, 200))))
        chunks = tuple((end - start, 0) for start, end in pairwise([0, *cuts, size]))
        headers = {"content-type": "text/event-stream"}
        self._answer = replace(exchange, chunks=chunks, response_headers=headers)

    def opened(self):
        return 0

    def closed(self, exchange):
        self.seen.put(exchange)


@pytest.fixture(scope="module")
def relay():
    with closing(Tap("outbound")) as tap:
        yield Relay(tap)


def by_openai_chat(origin):
    state = ChatCompletionStreamState()
    for chunk in gpt(origin, False).chat.completions.create(model="m", messages=ASKED, stream=True):
        state.handle_chunk(chunk)
    return state.current_completion_snapshot.to_dict(warnings=False)


def by_openai_responses(origin):
    with gpt(origin, False).responses.stream(model="m", input="?") as stream:
        return stream.get_final_response().to_dict(warnings=False)


def by_anthropic(origin):
    with claude(origin, False).messages.stream(model="m", max_tokens=9, messages=ASKED) as stream:
        return stream.get_final_message().to_dict(warnings=False)


def by_google(origin):
    chat = google(origin).chats.create(model="m")
    list(chat.send_message_stream("?"))
    kept = [part for each in chat.get_history(curated=True)[1:] for part in each.parts]
    parts = [part.model_dump(mode="json", by_alias=True, exclude_none=True) for part in kept]
    return {"candidates": [{"content": {"parts": parts}}]}


SDKS = {
    "chat": by_openai_chat,
    "responses": by_openai_responses,
    "messages": by_anthropic,
    "gemini": by_google,
}


def meaning(message):
    """A field that is null throughout is kept by the SDKs and left out by us."""
    state = [(each.field, each.kind, each.text) for each in message.state if each.text is not None]
    return message.text or "", [(call.id, call.meaning) for call in message.calls], state


@pytest.mark.parametrize("name", SDKS)
def test_our_merge_is_the_sdks_however_the_stream_is_cut(streams, relay, name):
    rng, dialect = random.Random(name), DIALECTS[name]
    # OpenAI's SDK can't merge Mistral's lists in `content`: it loses the thinking and some text.
    for label, recorded in (each for each in streams[name] if "mistral" not in each[0]):
        relay.load(recorded, rng)
        theirs = dialect.read_reply(SDKS[name](relay.origin))
        ours = read_reply(relay.seen.get(timeout=10), dialect)
        assert meaning(ours.message) == meaning(theirs.message), label
        assert name == "gemini" or ours.usage == theirs.usage, label  # a chat keeps no usage


@pytest.mark.parametrize("name", SDKS)
def test_a_tap_passes_on_and_merges_any_split_alike(streams, relay, name):
    rng, dialect = random.Random(f"{name} again"), DIALECTS[name]
    with httpx.Client(trust_env=False) as client:
        for label, recorded in streams[name] * 2:
            relay.load(recorded, rng)
            assert client.post(relay.origin).content == recorded.response.encode(), label
            seen = relay.seen.get(timeout=10)
            assert read_reply(seen, dialect) == read_reply(recorded, dialect), label
