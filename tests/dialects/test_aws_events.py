"""Binary event streams, decoded and encoded, against botocore."""

import json
import struct
from base64 import b64decode, b64encode
from random import Random
from zlib import crc32

import pytest
import yaml
from botocore.eventstream import ChecksumMismatch, EventStreamBuffer, ParserError

from replay.bundle.fragments import rewritten
from replay.dialects import DIALECTS, read_reply
from replay.model import Exchange
from replay.wire import aws_events, sse
from replay.wire.aws_events import Damaged, Frame
from tests.support.folder import ROOT

CASES = ROOT.parent / "shared/cases/dialects/bedrock"


def by_botocore(content):
    buffer = EventStreamBuffer()
    buffer.add_data(content)
    return [Frame(each.headers, each.payload) for each in buffer]


def frame(name, payload, kind="event"):
    headers = {":message-type": kind, f":{kind}-type": name}
    return aws_events.encoded(Frame(headers, json.dumps(payload).encode()))


def delta(index, **piece):
    return frame("contentBlockDelta", {"contentBlockIndex": index, "delta": piece, "p": "abc"})


def reply_to(content):
    exchange = Exchange("/model/m/converse-stream", "", 200, aws_events.as_text(content))
    return read_reply(exchange, DIALECTS["converse"])


OPENING = frame("messageStart", {"role": "assistant"}) + delta(0, text="台北\n\n")
STOP = frame("messageStop", {"stopReason": "end_turn"})
WHOLE = OPENING + delta(0, text="rain") + STOP
CHUNK = frame("chunk", {"bytes": b64encode(b'{"type": "ping"}').decode(), "p": "ab"})


def real_streams():
    if not CASES.exists():
        yield pytest.param(b"", marks=pytest.mark.skip("../shared/cases is absent"))
    for path in sorted(CASES.glob("*stream*")):
        for at, each in enumerate(yaml.load(path.read_bytes(), yaml.CSafeLoader)["interactions"]):
            yield pytest.param(each["response"]["body"]["string"], id=f"{path.stem}-{at}")


STREAMS = [pytest.param(WHOLE, id="events"), pytest.param(CHUNK * 2, id="chunks"), *real_streams()]


@pytest.mark.parametrize("content", STREAMS)
def test_a_stream_is_decoded_as_by_botocore_and_comes_back_byte_for_byte(content):
    assert [*aws_events.decoded(content)] == by_botocore(content) != []
    assert aws_events.as_bytes(aws_events.as_text(content)) == content


@pytest.mark.parametrize("content", STREAMS)
def test_a_rewritten_stream_gives_botocore_the_same_events(content):
    def events(frames):
        for headers, payload in frames:
            body = {key: each for key, each in json.loads(payload).items() if key != "p"}
            yield (
                headers[":event-type"],
                json.loads(b64decode(body["bytes"])) if ("bytes" in body) else body,
            )

    again = aws_events.as_bytes(rewritten(aws_events.as_text(content), dict, list))
    assert [*events(by_botocore(again))] == [*events(by_botocore(content))]


def test_headers_of_every_type_are_passed_over():
    values = [b"", b"", b"1", b"12", b"1234", b"8" * 8, b"\0\2ab", b"\0\2ok", b"8" * 8, b"u" * 16]
    headers = b"".join(b"\2h%d%c%b" % (kind, kind, each) for kind, each in enumerate(values))
    content = struct.pack(">II", len(headers) + 18, len(headers))
    content += crc32(content).to_bytes(4) + headers + b"{}"
    content += crc32(content).to_bytes(4)
    assert len(by_botocore(content)[0].headers) == len(values)
    assert [*aws_events.decoded(content)] == [Frame({"h7": "ok"}, b"{}")]


def test_an_exception_frame_is_the_replys_error_and_stays_an_exception():
    content = OPENING + frame("throttlingException", {"message": "Too many tokens"}, "exception")
    assert reply_to(content).error == "Too many tokens"
    headers, payload = by_botocore(aws_events.as_bytes(aws_events.as_text(content)))[-1]
    assert (headers[":message-type"], headers[":exception-type"], json.loads(payload)) == (
        "exception",
        "throttlingException",
        {"message": "Too many tokens"},
    )


def test_an_error_frame_is_the_replys_error():
    headers = {":message-type": "error", ":error-code": "Internal", ":error-message": "It broke"}
    assert reply_to(OPENING + aws_events.encoded(Frame(headers, b""))).error == "It broke"


def test_a_stream_that_is_cut_anywhere_is_no_answer():
    assert reply_to(WHOLE).message.text == "台北\n\nrain"
    for size in range(len(WHOLE)):
        assert [*aws_events.decoded(WHOLE[:size])] == by_botocore(WHOLE[:size])
        assert reply_to(WHOLE[:size]).error


@pytest.mark.parametrize("at", [len(OPENING) + 9, len(OPENING) + 90, len(WHOLE) - 1])
def test_a_bad_checksum_is_no_answer_and_is_played_back_as_one(at):
    content = WHOLE[:at] + bytes([WHOLE[at] ^ 1]) + WHOLE[at + 1 :]
    assert "damaged" in reply_to(content).error
    for each in (content, aws_events.as_bytes(aws_events.as_text(content))):
        with pytest.raises(ChecksumMismatch):
            by_botocore(each)


def test_each_kind_of_block_is_merged():
    search = {"toolUseId": "a", "name": "nova_grounding", "type": "server_tool_use"}
    starts = [{"toolUse": search}, {"toolResult": {"toolUseId": "a"}}]
    starts.append({"toolUse": {"toolUseId": "b", "name": "now"}})
    content = b"".join(
        [
            *(delta(0, reasoningContent={"redactedContent": each}) for each in ("YQ==", "Yg==")),
            delta(1, reasoningContent={"signature": "c2ln"}),
            *(delta(2, **each) for each in ({"citation": {"title": "T"}}, {"text": "Cited."})),
            *(
                frame("contentBlockStart", {"contentBlockIndex": at, "start": start})
                for at, start in enumerate(starts, 3)
            ),
            delta(4, toolResult=[{"text": "found"}]),
            STOP,
        ]
    )
    message = reply_to(content).message
    assert [(each.field, each.text) for each in message.state] == [
        ("redactedContent", "YWI="),
        ("reasoningContent", ""),
        ("signature", "c2ln"),
    ]
    assert (message.role, message.text, message.server_calls) == ("assistant", "Cited.", ("a",))
    assert [(call.id, call.arguments) for call in message.calls] == [("b", "{}")]


def mutated(content, random):
    """Return the stream with a few bytes changed. Mostly its checksums are then made to fit."""
    pieces = [bytearray(aws_events.encoded(each)) for each in aws_events.decoded(content)]
    piece = random.choice(pieces)
    for _ in range(random.randint(1, 3)):
        piece[random.randrange(len(piece))] = random.choice([*b'{}[]":,\0\7\n\xff0', 9])
    if random.random() < 0.9:
        piece[8:12] = crc32(piece[:8]).to_bytes(4)
        piece[-4:] = crc32(piece[:-4]).to_bytes(4)
    return b"".join(pieces)


def test_a_mutated_stream_raises_nothing_and_agrees_with_botocore(rounds=400):
    random = Random("frames")
    for _ in range(rounds):
        content = mutated(random.choice([WHOLE, CHUNK * 2]), random)
        text = aws_events.as_text(content)
        assert sse.is_stream(text) or not aws_events.starts_with_frame(content)
        assert (reply := reply_to(content)).message or reply.error
        assert bool(reply_to(aws_events.as_bytes(text)).error) == bool(reply.error)
        try:
            ours, theirs = [*aws_events.decoded(content)], by_botocore(content)
        except (Damaged, ParserError, LookupError, ValueError, struct.error):
            continue
        assert [each.payload for each in ours] == [each.payload for each in theirs]
