"""Under --live, the last tap adds the user's key to what the run needs, and to nothing else."""

import json
from contextlib import closing

import httpx
import pytest

from replay.net.forwarder import Forwarder
from replay.net.upstreams import Tap
from replay.runner.chain.signing import Signing
from tests.support.live import KEY, chain, direct, model

CHAT = "POST /v1/chat/completions"
ASKED = {"model": "m", "messages": [{"role": "user", "content": "Rain?"}]}
SEND = """
def send(method, path, headers={}, body=None):
    tap = HTTPConnection(os.environ["BASE"].removeprefix("http://"))
    tap.request(method, path, body, headers)
    return tap.getresponse().status
"""


@pytest.fixture
def tapped(serve):
    """Send a request to a signing tap. Return its status, and what the endpoint got."""
    server = serve(lambda _: (200, {}))
    signed = {"authorization": f"Bearer {KEY}"}
    forwarder = Forwarder(lambda path: server.url + path, signed)
    with closing(forwarder), closing(Tap("tap")) as tap, httpx.Client(trust_env=False) as http:

        def send(line, headers=None, body=ASKED, scenario_runs=True):
            signing = Signing(KEY, ("Box.test",), scenario_runs)
            tap.serve(signing.screened(forwarder, signs=True), None)
            method, path = line.split()
            answer = http.request(method, tap.origin + path, headers=headers, json=body)
            return answer.status_code, server.received

        yield send


@pytest.mark.parametrize(
    "sent",
    [
        (CHAT,),
        ("POST /v1/messages?beta=true",),
        ("POST /v1/responses", {}, {"model": "m", "previous_response_id": "resp_1"}),
        ("POST /v1beta/models/g:streamGenerateContent?alt=sse", {}, {"contents": []}),
        ("POST /model/arn%3Aaws%2Fm/converse",),
        ("POST /openai/deployments/d/embeddings",),
        ("POST /v1/messages/count_tokens",),
        ("GET /v1/models/org/m",),
        ("GET /v1/responses/resp_1",),
        ("GET /v1/models", {}, None, False),
        ("POST /api/show", {}, ASKED, False),
        (CHAT, {"sec-fetch-mode": "cors"}),  # Node's fetch sends this
        (CHAT, {"host": "box.test:80"}),
        (CHAT, {"host": "[::1]:80"}),
        ("DELETE /v1/files/f", {"authorization": f"Bearer {KEY}"}),
    ],
    ids=lambda sent: f"{sent[0]} {sent[1:2]}",
)
def test_what_a_run_needs_is_signed(tapped, sent):
    status, (received,) = tapped(*sent)
    assert (status, received.headers["authorization"]) == (200, f"Bearer {KEY}")


@pytest.mark.parametrize(
    "sent",
    [
        ("DELETE /v1/files/f",),
        ("DELETE /v1/models/m",),
        ("DELETE /v1/files/f", {"authorization": "Bearer offline"}),
        ("GET /v1/files",),
        ("GET /v1/chat/completions",),
        ("GET /v1/models/%2e%2e/files",),
        ("GET /v1/models/m", {"x-http-method-override": "DELETE"}),
        ("GET /v1/models/m?%24httpMethod=DELETE",),
        ("POST /v1/fine_tuning/jobs",),
        ("POST /v1/threads/t/messages", {}, {"role": "user", "content": "Hi"}),
        (CHAT, {"origin": "https://page.test"}),
        (CHAT, {"origin": "null"}),
        ("GET /v1/models", {"sec-fetch-site": "cross-site"}),
        ("GET /v1/models", {"host": "127.0.0.1.page.test:80"}),
        (CHAT, {}, ASKED, False),
        (f"{CHAT}?to=/api/show", {}, ASKED, False),
    ],
    ids=lambda sent: f"{sent[0]} {sent[1:2]}",
)
def test_anything_else_never_reaches_the_endpoint(tapped, sent):
    assert tapped(*sent) == (403, [])


def test_the_apps_keys_to_other_providers_stay_behind(tapped):
    theirs = {"x-api-key": "foreign", "x-goog-api-key": "foreign", "authorization": "foreign"}
    _, (received,) = tapped(f"{CHAT}?key=foreign&alt=sse", theirs)
    assert "foreign" not in str(received)
    assert received.path.endswith("completions?alt=sse")


@pytest.mark.parametrize("more", [{}, {"guard": True}], ids=["plain", "guarded"])
def test_a_live_run_signs_its_own_requests_only(loop, serve, more):
    server = serve(model())
    script = f"""{SEND}
assert send("DELETE", "/v1/files/f", {{"origin": "https://page.test"}}) == 403
assert send("GET", "/v1/models/m", {{"host": "page.test"}}) == 403
assert send("GET", "/v1/models/own") == 404
ask(); ask()"""
    app = chain(loop, script, upstream="api", **more)
    loop.entries(api=direct(server.url, key_env="PASS"), app=app)
    run = loop.call("run", "-e", "app", "--live", PASS=KEY)
    assert run.code == 0, run.out
    assert not {"/v1/files/f", "/v1/models/m"} & {each.path for each in server.received}


@pytest.mark.parametrize(("keyed", "status"), [({"key_env": "PASS"}, 403), ({}, 200)])
def test_a_service_spends_no_key_before_the_first_scenario(loop, serve, keyed, status):
    server = serve(model())
    early = f"send(*{CHAT.split()}, body={json.dumps(ASKED)!r})"
    imports = "import os\nfrom http.client import HTTPConnection"
    loop.write("early.py", f"{imports}\n{SEND}\nassert {early} == {status}")
    services = {"early": {"command": ["{python}", "early.py"], "once": True}}
    app = chain(loop, upstream="api", services=services)
    loop.entries(api=direct(server.url, **keyed), app=app)
    run = loop.call("run", "-e", "app", "--live", PASS=KEY)
    assert run.code == 0, run.out
