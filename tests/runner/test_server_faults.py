"""What a self-hosted server does that a scripted one never would."""

import json
import socket

import pytest

from replay.dialects import DIALECTS, read_request
from replay.model import Answer, Call, Exchange
from tests.support.core import load_contract
from tests.support.live import chain, direct, in_turn, model, posts_only, refusal
from tests.support.sampled import CONTRACTS, habits

CRASH = refusal(500, "the template raised")


def crashing_on(role):
    good = model()
    return posts_only(
        lambda got: (CRASH if got.body["messages"][-1]["role"] == role else good)(got)
    )


@pytest.mark.parametrize("entry", ["api", "app"])
def test_a_500_that_repeats_on_one_request_is_the_endpoints_finding(loop, serve, entry):
    loop.scenarios("null-content")
    api = direct(serve(crashing_on("tool")).url, retries=0)
    loop.entries(api=api, app=chain(loop, upstream="api"))
    for live in (["--live"], [])[: 2 if entry == "api" else 1]:
        run = loop.call("run", "-e", entry, "--json", *live)
        found = {
            (f["kind"], f["fix"], f["status"]) for each in run.results for f in each["findings"]
        }
        assert (run.code, found) == (1, {("status", "endpoint", 500)})
        assert {each["verdict"] for each in run.results} == {"fail"} and run.results[1:]


@pytest.mark.parametrize(
    "answers", [[CRASH], [model(), CRASH], [model(), CRASH, model()]], ids=["all", "dies", "once"]
)
def test_any_other_500_is_infrastructure(loop, serve, answers):
    loop.entries(api=direct(serve(in_turn(*answers)).url, retries=0))
    assert loop.call("run", "--live").code == 3


@pytest.mark.parametrize(("answer", "code"), [(crashing_on("tool"), 1), (posts_only(CRASH), 3)])
def test_probe_tells_the_two_apart(loop, serve, answer, code):
    loop.entries(api=direct(serve(answer).url, retries=0))
    assert loop.call("probe", "-e", "api").code == code


@pytest.mark.parametrize("dialect", CONTRACTS)
@pytest.mark.parametrize("rounds", [0, 1])
def test_an_answer_cut_by_max_tokens_is_named_as_that(loop, serve, dialect, rounds):
    def cut(received):
        _, body = habits(rounds=rounds)(received)
        body.get("choices", [{}])[0]["finish_reason"] = "length"
        why = {"reason": "max_output_tokens"}
        return 200, body | {"stop_reason": "max_tokens", "incomplete_details": why}

    loop.entries(api=direct(serve(posts_only(cut)).url, contract=CONTRACTS[dialect]))
    run = loop.call("run", "--live", "--json")
    assert (run.code, "max_tokens" in run.results[0]["reason"]) == (4, True)


@pytest.mark.parametrize("dialect", ["messages", "responses"])
def test_an_empty_signature_that_comes_back_as_issued_is_no_finding(loop, serve, dialect):
    loop.entries(api=direct(serve(habits(sealed="")).url, contract=CONTRACTS[dialect]))
    for command in (["run", "--live"], ["check", "cassettes/api/loop.yaml"]):
        (result,) = loop.call(*command, "--json").results
        assert (result["verdict"], result["findings"]) == ("pass", [])


def found_in(run):
    return [(f["kind"], f["hop"], f["fix"]) for each in run.results for f in each["findings"]]


@pytest.fixture
def streamed(loop):
    loop.edit("scenarios/loop.yaml", "stream: false", "stream: true")
    return loop


@pytest.mark.parametrize("dialect", CONTRACTS)
def test_plain_json_for_a_stream_is_malformed(streamed, serve, dialect):
    streamed.entries(api=direct(serve(habits()).url, contract=CONTRACTS[dialect]))
    for live in (["--live"], []):
        run = streamed.call("run", "--json", *live)
        assert (run.code, found_in(run)) == (1, [("malformed", "endpoint", "endpoint")])


@pytest.mark.parametrize(("last", "code"), [(habits(), 1), (model(), 0)])
def test_every_answer_must_be_a_stream(streamed, serve, last, code):
    streamed.entries(api=direct(serve(in_turn(model(), last)).url))
    assert streamed.call("run", "--live").code == code


def ollama(last, content_type="application/json"):
    call = {"function": {"name": "get_weather", "arguments": {"city": "Taipei"}}}

    def answer(received):
        calling = {"content": "", "thinking": "Hm.", "tool_calls": [call]}
        message = {"role": "assistant"} | (last if received.body["messages"][1:] else calling)
        body = {"message": message, "done": True, "done_reason": message.pop("finish", "stop")}
        return 200, json.dumps(body) + "\n", {"content-type": content_type}

    return posts_only(answer)


@pytest.mark.parametrize(("form", "code"), [("application/json", 1), ("application/x-ndjson", 0)])
def test_a_stream_of_one_json_line_is_a_stream(streamed, serve, form, code):
    server = serve(ollama({"content": "Rain."}, form))
    streamed.entries(api=direct(server.url, contract="ollama-native", proof=False))
    assert streamed.call("run", "--live").code == streamed.call("run").code == code


_THROUGH_A_GATEWAY = """
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

def post(base, body):
    tap = HTTPConnection(base.removeprefix("http://"))
    tap.request("POST", "/v1/chat/completions", json.dumps(body))
    return tap.getresponse().read()

class Gateway(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        answer = post(os.environ["INNER"], body | {"stream": False})
        self.send_response(200)
        self.send_header("content-length", str(len(answer)))
        self.end_headers()
        self.wfile.write(answer)

gateway = HTTPServer(("127.0.0.1", int(os.environ["PORT"])), Gateway)
threading.Thread(target=gateway.serve_forever, daemon=True).start()
for _ in range(2):
    body = {"model": "m", "tools": job["tools"], "messages": history, "stream": job["stream"]}
    history.append(message := json.loads(post(os.environ["BASE"], body))["choices"][0]["message"])
    for call in message.get("tool_calls", ()):
        history.append({"role": "tool", "tool_call_id": call["id"], "content": "wet"})
"""


@pytest.mark.parametrize(
    ("stream", "found"), [("true", [("malformed", "outbound", "gateway")]), ("false", [])]
)
def test_a_gateway_that_does_not_stream_is_blamed(loop, stream, found):
    loop.edit("scenarios/loop.yaml", "stream: false", f"stream: {stream}")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    outer = {"name": "outbound", "tap": {"to": f"http://127.0.0.1:{port}"}}
    env = {"BASE": "{taps.outbound}", "INNER": "{taps.gateway}", "PORT": str(port)}
    hops = [outer, {"name": "gateway", "tap": {}}]
    loop.entries(app=chain(loop, _THROUGH_A_GATEWAY, hops=hops, env=env))
    run = loop.call("run", "--json")
    assert (run.code, found_in(run)) == (len(found), found)


def calling(contract):
    """Answers with a call and its reasoning, in the contract's own dialect."""
    emits = load_contract(contract).emits
    call = Call("", "get_weather", '{"city": "Taipei"}')

    def answer(received):
        request = read_request(Exchange(received.path, received.content.decode()))
        written = Answer(reasoning="The tool knows.", calls=(call,)).issued("seed")
        return 200, DIALECTS[request.dialect].write_reply(written, request, emits)

    return answer


CUT = {
    "deepseek": lambda said: {
        "choices": [{"message": {"role": "assistant", "content": said}, "finish_reason": "length"}]
    },
    "anthropic": lambda said: {
        "type": "message",
        "role": "assistant",
        "content": [{"type": "text", "text": said}] if said else [],
        "stop_reason": "max_tokens",
    },
    "openai-responses": lambda said: {
        "object": "response",
        "status": "incomplete",
        "incomplete_details": {"reason": "max_output_tokens"},
        "output": [
            {
                "type": "message",
                "role": "assistant",
                "content": [{"type": "output_text", "text": t}],
            }
            for t in filter(None, [said])
        ],
    },
    "gemini": lambda said: {
        "candidates": [
            {"finishReason": "MAX_TOKENS"}
            | ({"content": {"role": "model", "parts": [{"text": said}]}} if said else {})
        ]
    },
    "gemini-interactions": lambda said: {
        "id": "cut",
        "status": "incomplete",
        "steps": [
            {"type": "model_output", "content": [{"type": "text", "text": text}]}
            for text in filter(None, [said])
        ],
    },
    "bedrock-claude": lambda said: {
        "output": {"message": {"role": "assistant", "content": [{"text": said}] if said else []}},
        "stopReason": "max_tokens",
    },
    "cohere": lambda said: {
        "finish_reason": "MAX_TOKENS",
        "message": {"role": "assistant"}
        | ({"content": [{"type": "text", "text": said}]} if said else {}),
    },
    "ollama-native": lambda said: {
        "message": {"role": "assistant", "content": said, "thinking": "Well,"},
        "done": True,
        "done_reason": "length",
    },
}


@pytest.mark.parametrize("contract", CUT)
@pytest.mark.parametrize(("said", "code"), [("", 4), ("\n\n", 4), ("It rains in", 0)])
def test_a_last_answer_that_was_cut_before_a_word_is_inconclusive(
    loop, serve, contract, said, code
):
    server = serve(in_turn(calling(contract), lambda _: (200, CUT[contract](said))))
    loop.entries(api=direct(server.url, contract=contract, proof=False))
    run = loop.call("run", "--live", "--json")
    assert (run.code, "max_tokens" in (run.results[0]["reason"] or "")) == (code, bool(code))


@pytest.mark.parametrize(
    "status, words, want",
    [
        (
            400,
            '"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser',
            ("status", "endpoint"),
        ),
        (400, "Tenant policy 12", ("status", "unknown")),
        (500, "TypeError: Can only get item pairs from a mapping.", ("forbidden", "endpoint")),
    ],
)
def test_a_scenario_fails_on_a_refusal_whatever_its_cause(loop, serve, status, words, want):
    loop.entries(
        api=direct(serve(posts_only(in_turn(model(), refusal(status, words)))).url, retries=0)
    )
    run = loop.call("run", "--live", "--json")
    found = [(each["kind"], each["fix"]) for each in run.results[0]["findings"]]
    assert (run.code, found) == (1, [want])
