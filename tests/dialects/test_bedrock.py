"""Bedrock in every command, with the real boto3 over a socket, and on real recordings."""

import json
import sys
from base64 import b64encode
from functools import cache

import boto3
import pytest
import vcr
import yaml
from botocore.auth import SigV4Auth
from botocore.awsrequest import AWSRequest
from botocore.config import Config
from botocore.credentials import Credentials

import replay
from replay.dialects import client_tools, read_request
from replay.fake.scripted import ScriptedModel
from replay.model import Exchange
from replay.runner.in_process import InProcessChain
from replay.runner.reported import resent
from replay.wire import aws_events, sse
from tests.dialects.test_aws_events import CASES, by_botocore
from tests.dialects.test_sdks import SCENARIOS, garbled
from tests.support import boto_app
from tests.support.boto_app import CLAUDE, JOB, on_converse, without_reasoning
from tests.support.core import load_contract, read_traffic
from tests.support.folder import ROOT
from tests.support.listening import listening
from tests.support.wires import FINAL, FIRST, Chat, Converse, Messages, ask, found, judged

KEYS = Credentials(
    "AKIA0123456789TESTID", "made/up+Secret0123456789abcdefgh", "Token/0123456789abc=="
)
SESSION = boto3.Session(*KEYS.get_frozen_credentials()[:3], "us-east-1")
ARN = "arn:aws:bedrock:us-east-1:123456789012:application-inference-profile/a1b2c3"
WIRE = Converse()


@pytest.fixture(autouse=True)
def no_metadata_address(monkeypatch):
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    monkeypatch.delenv("AWS_BEARER_TOKEN_BEDROCK", raising=False)


@cache
def client(origin):
    config = Config(retries={"total_max_attempts": 1}, proxies={})
    return SESSION.client("bedrock-runtime", endpoint_url=origin, config=config)


@pytest.fixture(scope="module")
def chain():
    with InProcessChain() as chain:
        chain.start("sdk", ROOT)
        yield chain


def play(chain, stem, contract="bedrock-claude", **how):
    chain.begin(SCENARIOS[stem], load_contract(contract), ())
    return on_converse(client(chain.origin), chain.run.job(), **how)


@pytest.mark.parametrize("stem", SCENARIOS)
@pytest.mark.parametrize("contract, model", [("bedrock-claude", CLAUDE), ("bedrock", ARN)])
def test_boto3_completes_a_shipped_scenario(chain, stem, contract, model):
    assert play(chain, stem, contract, model=model) == SCENARIOS[stem].steps[-1].answer.content
    result = chain.result()
    assert (result.verdict, result.reason, result.findings) == ("pass", None, ())


def forged(blocks):
    signed = blocks[0]["reasoningContent"]["reasoningText"]
    signed["signature"] = garbled(signed["signature"])
    return blocks


@pytest.mark.parametrize("stem", ["tool-loop", "tool-loop.stream"])
def test_a_forged_signature_raises_boto3s_own_exception(chain, stem):
    with pytest.raises(Exception, match=r"\(ValidationException\).*Invalid `signature`") as raised:
        play(chain, stem, tamper=forged)
    assert (type(raised.value).__name__, chain.result().verdict) == ("ValidationException", "fail")


def test_invoke_model_streams_claudes_own_events(chain):
    chain.begin(SCENARIOS["tool-loop"], load_contract("anthropic"), ())
    job, wire = chain.run.job(), Messages()
    body = {"anthropic_version": "bedrock-2023-05-31", "tools": job["tools"]}
    body["messages"] = wire.user(job["turns"][0]["user"])
    answer = client(chain.origin).invoke_model_with_response_stream(
        modelId=ARN, body=json.dumps(body)
    )
    events = [json.loads(each["chunk"]["bytes"]) for each in answer["body"]]
    assert [events[0]["type"], events[-1]["type"]] == ["message_start", "message_stop"]
    assert events[-2]["delta"]["stop_reason"] == "tool_use"


@pytest.mark.parametrize("how, code", [((), 0), (("stream",), 0), (("stream", "lose"), 1)])
def test_try_needs_no_aws_settings(folder, how, code):
    hidden = {"AWS_EC2_METADATA_DISABLED": "false", "XDG_CACHE_HOME": str(folder.path)}
    run = folder.hopreplay("try", "--json", "--", sys.executable, boto_app.__file__, *how, **hidden)
    (result,) = run.results
    assert (run.code, {each["kind"] for each in result["findings"]}) == (
        code,
        {"dropped"} if code else set(),
    )


def test_a_recorded_stream_survives_the_cassette_vcrpy_serve_and_a_bundle(folder, serve):
    model, sent = ScriptedModel(SCENARIOS["tool-loop"], load_contract("bedrock"), ""), []

    def answer(received):
        done = model(Exchange(received.path, received.content.decode()))
        sent.append(aws_events.as_bytes(done.response))
        return done.status, sent[-1], done.response_headers

    def loop(origin):
        return on_converse(client(origin), JOB | {"stream": True}, without_reasoning)

    upstream, path = serve(answer), folder.path / "out.yaml"
    with listening(folder.path, "record", "--to", upstream.url, "-o", path) as record:
        words = loop(record.origin)
        record.hear("dropped")
        while_running = read_traffic(path).exchanges
        assert record.stop().code == 1
    stored = yaml.safe_load(path.read_bytes())["interactions"]
    assert [each["response"]["body"]["string"] for each in stored] == sent
    assert [aws_events.as_bytes(each.response) for each in while_running] == sent

    upstream.close()
    with vcr.use_cassette(path, record_mode="none"):
        assert loop(upstream.url) == words
    with listening(folder.path, "serve", path) as served:
        assert loop(served.origin) == words
        with pytest.raises(Exception, match=r"ValidationException.*not recorded"):
            on_converse(client(served.origin), JOB | {"stream": True})
    assert folder.call("bundle", path, "-o", "bug.yaml").code == 0
    with listening(folder.path, "serve", "bug.yaml", "--loose") as served:
        for stream in (True, False):
            assert "masked" in on_converse(client(served.origin), JOB | {"stream": stream})
    bundled = read_traffic(folder.path / "bug.yaml").exchanges
    assert "Taipei" in while_running[1].request
    assert not any("Taipei" in each.request + each.response for each in bundled)
    assert folder.call("check", "bug.yaml").code == 1


def echoing_keys(_):
    """Answer with each credential, split over two frames."""
    texts = (half for key in (KEYS.access_key, KEYS.token) for half in (key[:9], key[9:], " "))
    events = [
        {"contentBlockDelta": {"contentBlockIndex": 0, "delta": {"text": text}}} for text in texts
    ]
    events.append({"messageStop": {"stopReason": "end_turn"}})
    return 200, aws_events.as_bytes(aws_events.EVENTS + "".join(map(sse.event, events)))


def assert_masked(path):
    (interaction,) = yaml.safe_load(path.read_bytes())["interactions"]
    frames = by_botocore(interaction["response"]["body"]["string"])
    text = "".join(json.loads(each.payload)["delta"]["text"] for each in frames[:-1])
    assert set(text) <= set("*#~^ ") and len(text.split()) == 2
    assert not any(key in str(interaction) for key in (KEYS.access_key, KEYS.token, "Signature="))


def test_a_signed_request_passes_unchanged_and_its_credentials_reach_no_file(folder, serve):
    upstream = serve(echoing_keys)
    with listening(folder.path, "record", "--to", upstream.url, "-o", "out.yaml") as record:
        on_converse(client(record.origin), JOB | {"stream": True}, model=ARN)
        record.stop()
    (got,) = upstream.received
    proof = got.headers["authorization"]
    names = proof.split("SignedHeaders=")[1].split(",")[0].split(";")
    headers = {name: got.headers[name] for name in names}
    request = AWSRequest("POST", upstream.url + got.path, headers, got.content)
    request.context["timestamp"] = got.headers["x-amz-date"]
    signer = SigV4Auth(KEYS, "bedrock", "us-east-1")
    signed = signer.string_to_sign(request, signer.canonical_request(request))
    assert proof.endswith(f"Signature={signer.signature(signed, request)}")
    assert_masked(folder.path / "out.yaml")


def test_a_hardened_vcrpy_masks_inside_the_frames(folder, serve):
    recorder, upstream = vcr.VCR(), serve(echoing_keys)
    replay.harden(recorder)
    with recorder.use_cassette(folder.path / "out.yaml"):
        on_converse(client(upstream.url), JOB | {"stream": True})
    assert_masked(folder.path / "out.yaml")


def real_cases():
    if not CASES.exists():
        return [pytest.param("", "", marks=pytest.mark.skip("../shared/cases is absent"))]
    listed = json.loads((CASES.parent / "MANIFEST.json").read_text("utf-8"))
    return [(e["file"], e["expect"]) for e in listed if e["file"].startswith("bedrock/")]


@pytest.mark.parametrize("name, expected", real_cases())
def test_a_real_recording_gives_its_result_also_once_bundled(folder, name, expected):
    path, code = CASES.parent / name, {"clean": 0, "loss": 1, "nothing": 4}[expected]
    run = folder.call("check", "--json", path)
    assert run.code == code
    assert not {"unread", "broken"} & {
        each["why"] for each in run.results[0]["coverage"]["unjudged"]
    }
    assert [folder.call(command, path).code for command in ("show", "cost")] == [0, 0]
    assert folder.call("bundle", path, "-o", "bug.yaml").code == 0
    assert folder.call("check", "bug.yaml").code == code


@pytest.mark.parametrize(
    "wire, model",
    [
        (Messages(), CLAUDE),
        (Messages(), ARN),
        (Chat(), "moonshot.kimi-k2-thinking"),
        (Converse(), "writer.palmyra-x5-v1:0"),
    ],
)
def test_invoke_model_is_read_in_the_dialect_of_its_body(wire, model):
    def invoked(items, answer):
        exchange = ask(wire, items, answer)
        body = {key: each for key, each in json.loads(exchange.request).items() if key != "model"}
        url = f"https://{WIRE.host}/model/{model}/invoke"
        return Exchange(url, json.dumps(body), 200, exchange.response)

    opening = invoked(wire.loop(), FIRST)
    assert read_request(opening).model == model
    assert judged(opening, invoked(wire.loop(FIRST), FINAL)).verdict == "pass"
    assert found(judged(opening, invoked(wire.loop(FIRST.bare), FINAL)), "kind") == [("dropped",)]


BLOB = b64encode(bytes(range(90))).decode()


@pytest.mark.parametrize(
    "returned, kinds",
    [(BLOB, []), (None, ["dropped"]), (BLOB[:50] + "AAAA" + BLOB[54:], ["altered"])],
)
def test_redacted_content_must_come_back_as_it_was(returned, kinds):
    def turn(blob):
        (message,) = WIRE.turn(FIRST.bare)
        state = [{"reasoningContent": {"redactedContent": blob}}] if blob else []
        return [message | {"content": state + message["content"]}]

    history = WIRE.loop() + turn(returned) + WIRE.results(FIRST)
    result = judged(ask(WIRE, WIRE.loop(), turn(BLOB)), ask(WIRE, history))
    assert found(result, "kind", "field") == [(kind, "redactedContent") for kind in kinds]


@pytest.mark.parametrize(
    "model, verdict",
    [("us.deepseek.r1-v1:0", "pass"), ("us.amazon.nova-2-lite-v1:0", "pass"), (ARN, "fail")],
)
def test_reasoning_may_be_left_out_only_for_a_model_that_does_not_take_it(model, verdict):
    wire = Converse(model=model)
    opening = ask(wire, wire.loop(), FIRST.but(signature=None))
    assert judged(opening, ask(wire, wire.loop(FIRST.bare))).verdict == verdict


def test_a_cache_point_is_no_difference():
    history = WIRE.loop(FIRST)
    history[1]["content"].append({"cachePoint": {"type": "default"}})
    result = judged(ask(WIRE, WIRE.loop(), FIRST), ask(WIRE, history))
    assert (result.verdict, result.findings) == ("pass", ())


def test_a_loss_on_the_way_to_another_regions_profile_is_still_a_loss():
    other = Converse(model=WIRE.model.replace("us.", "global."))
    result = judged(ask(WIRE, WIRE.loop(), FIRST), ask(other, WIRE.loop(FIRST.bare)))
    assert found(result, "kind") == [("dropped",)]


def test_a_resent_request_keeps_its_turns_and_tools_and_nothing_that_is_fetched():
    history = WIRE.loop(FIRST)
    sent = ask(WIRE, [*history, {"role": "user", "content": [{"image": {"source": "s3://a"}}]}])
    body, left = resent(request := read_request(sent), sent.request, CLAUDE)
    assert (body["messages"][:3], body["toolConfig"]) == (history, {"tools": [*WIRE.tools]})
    assert (left, [tool.name for tool in client_tools(request)]) == (["image"], ["tide"])
