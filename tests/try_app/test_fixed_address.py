"""An app that ignores the address it is given is reached through the proxy variables."""

import asyncio
import base64
import json
import os
import shlex
import shutil
import socket
import ssl
import subprocess
import sys
import threading
import urllib.request
from pathlib import Path

import aiohttp
import httpx
import pytest

from replay.model import Request
from replay.net.authority import Authority
from replay.net.interception import Interception
from replay.pytest_plugin.fixture import Model
from tests.support.core import load_contract, scripted_contracts
from tests.support.tried import PLAIN, python

HOST = "api.acme.invalid"
URL = f"https://{HOST}/v1"
KEY = "sk-real0123456789abcdefghijklmnop"
ACME = ("--contract", "acme.yaml")


@pytest.fixture(autouse=True)
def acme(folder, monkeypatch):
    for name in [each for each in os.environ if each.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    contract = {"extends": "deepseek", "hosts": [HOST], "shared_hosts": ["*.cloud.invalid/llm"]}
    return folder.write("acme.yaml", contract)


def tried(folder, *words, **env):
    run = folder.call("try", "--json", *words, **env)
    return run, run.results[0]


@pytest.mark.parametrize("url", [URL, f"http://{HOST}/v1", "https://eu.cloud.invalid:8443/llm/v1"])
def test_a_fixed_address_is_judged_and_named(folder, url):
    run, result = tried(folder, *ACME, "--", *PLAIN, "--url", url)
    assert run.code == 0, run.err
    assert result["provenance"]["endpoint"] == f"scripted model as {url.split('/')[2]}"


def test_a_loss_is_found_and_the_guard_cures_it(folder):
    app = "--", *PLAIN, "--url", URL, "--lose"
    run, result = tried(folder, *ACME, *app)
    assert (run.code, result["findings"][0]["kind"]) == (1, "dropped")
    run, result = tried(folder, "--guard", *ACME, *app)
    assert run.code == 0, run.out
    assert result["provenance"]["endpoint"] == f"scripted model as {HOST}"


def test_a_saved_try_runs_the_same(folder):
    assert folder.call("try", "--save", *ACME, "--", *PLAIN, "--url", URL).code == 0
    run = folder.call("run")
    assert run.code == 0
    assert f"scripted model as {HOST}" in run.out


def test_the_host_of_one_contract_is_answered_under_the_others_too(folder):
    run = folder.call("try", "--json", "--contract", "deepseek", *ACME, "--", *PLAIN, "--url", URL)
    assert [each["verdict"] for each in run.results] == ["pass", "pass"]


def test_the_users_variables_let_no_request_to_a_model_past(folder, serve):
    own = serve(lambda _: (500, {}))
    env = {"no_proxy": "*", "NO_PROXY": ".invalid", "https_proxy": own.url, "ALL_PROXY": own.url}
    run, _ = tried(folder, *ACME, "--", *PLAIN, "--url", URL, **env)
    assert (run.code, own.received) == (0, [])


CLIENTS = f"""
import asyncio, json, os, ssl, urllib.request
import aiohttp, httpx, requests
url = "{URL}/models"
strict = ssl.create_default_context()
strict.verify_flags |= ssl.VERIFY_X509_STRICT
async def with_aiohttp():
    async with aiohttp.ClientSession(trust_env=True) as session, session.get(url) as answer:
        return answer.status
statuses = [httpx.get(url).status_code, requests.get(url).status_code, asyncio.run(with_aiohttp())]
statuses.append(urllib.request.urlopen(url, context=strict).status)
json.dump([statuses, os.environ["SSL_CERT_FILE"]], open("seen", "w"))
"""


def test_common_clients_trust_the_authority_which_is_gone_afterwards(folder):
    run, _ = tried(folder, *ACME, "--", sys.executable, "-c", CLIENTS)
    statuses, bundle = json.loads((folder.path / "seen").read_text())
    assert statuses == [200] * 4, run.err
    assert not Path(bundle).parent.exists()


@pytest.mark.skipif(not shutil.which("curl"), reason="needs curl")
def test_a_route_that_the_model_lacks_is_refused_and_never_forwarded(folder, serve):
    own = serve(lambda _: (200, {}))
    curl = "curl", "-sS", "-d", "{}", f"http://{HOST}/v1/files/x", f"https://{HOST}/v1/files/y"
    run, _ = tried(folder, *ACME, "--", *curl, http_proxy=own.url, https_proxy=own.url)
    assert run.err.count("does not serve /v1/files/") == 2
    assert own.received == []


OVERRIDING = """
import os, openai
os.environ.update(line.strip().split("=") for line in open(".env"))
client, messages = openai.OpenAI(), [{"role": "user", "content": "Where is order 7?"}]
tools = [{"type": "function", "function": {"name": "get_order", "parameters": {}}}]
while True:
    asked = dict(model="acme", messages=messages, tools=tools)
    turn = client.chat.completions.create(**asked).choices[0].message
    print(client.api_key)
    if not turn.tool_calls:
        break
    messages.append(turn)
    messages += [dict(role="tool", tool_call_id=e.id, content="ok") for e in turn.tool_calls]
"""


def test_the_key_in_an_apps_own_file_reaches_no_output(folder, cache):
    folder.write(".env", f"OPENAI_BASE_URL={URL}\nOPENAI_API_KEY={KEY}\n")
    run, _ = tried(folder, *ACME, "--", sys.executable, "-c", OVERRIDING)
    assert run.code == 0, run.err
    kept = [each.read_bytes() for each in cache.rglob("*") if each.is_file()]
    assert kept
    assert not any(KEY.encode() in each for each in (*kept, (run.out + run.err).encode()))


def test_other_hosts_go_by_the_users_own_proxy_with_its_login(folder, serve):
    own = serve(lambda received: (200, received.content))
    source = (
        "import urllib.request as u;"
        "print('got', u.urlopen('http://shop.invalid/a?b', b'order').status)"
    )
    run, _ = tried(folder, "--", *python(source), HTTP_PROXY=own.url.replace("//", "//me:p%40ss@"))
    (got,) = own.received
    assert "got 200" in run.err
    assert (got.path, got.content) == ("http://shop.invalid/a?b", b"order")
    assert got.headers["proxy-authorization"] == f"Basic {base64.b64encode(b'me:p@ss').decode()}"


def test_a_tunnel_to_another_host_is_passed_on_unread(folder, serve):
    shop = serve(lambda _: (200, "x" * 300_000))
    source = (
        "import http.client as h, os;"
        "c = h.HTTPConnection(os.environ['https_proxy'][7:]);"
        f"c.set_tunnel('{shop.url[7:]}'); c.request('POST', '/v1/chat/completions', '{{}}');"
        "print('got', len(c.getresponse().read()))"
    )
    run, result = tried(folder, "--", *python(source))
    assert "got 300000" in run.err
    assert result["reason"].startswith("no model request")


@pytest.mark.parametrize("scheme", ["http", "socks5h"])
def test_another_host_keeps_its_own_certificate_behind_the_users_proxy(folder, tmp_path, scheme):
    """The user's proxy is the shop too, whose certificate is from the company's authority."""
    company, heard = Authority(tmp_path), []
    roots = company.variables({}, tmp_path)["NODE_EXTRA_CA_CERTS"]
    replies = {
        "http": [b"HTTP/1.1 200 OK\r\n\r\n"],
        "socks5h": [b"\5\2", b"\1\0", b"\5\0\0\1" + bytes(6)],
    }

    def own_proxy():
        with listening.accept()[0] as client:
            for reply in replies[scheme]:
                heard.append(client.recv(999))
                client.sendall(reply)
            with company.context_for("shop.invalid").wrap_socket(client, server_side=True) as shop:
                shop.recv(999)
                shop.sendall(b"HTTP/1.1 204 No Content\r\n\r\n")

    source = "import urllib.request as u; print('got', u.urlopen('https://shop.invalid').status)"
    with socket.create_server(("127.0.0.1", 0)) as listening:
        threading.Thread(target=own_proxy, daemon=True).start()
        own = f"{scheme}://me:secret@127.0.0.1:{listening.getsockname()[1]}"
        run, _ = tried(folder, "--", *python(source), ALL_PROXY=own, SSL_CERT_FILE=roots)
    assert "got 204" in run.err
    assert b"shop.invalid" in heard[-1]
    assert (base64.b64encode(b"me:secret") if scheme == "http" else b"\2me\6secret") in b"".join(
        heard
    )


def test_a_client_that_refuses_the_certificate_blocks_a_pass(folder):
    pinned = (
        "import ssl, urllib.request as u;"
        f"u.urlopen('{URL}/models', context=ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT))"
    )
    script = f"{shlex.join(python(pinned))} 2>/dev/null; {shlex.join(PLAIN)}"
    run, result = tried(folder, *ACME, "--", "sh", "-c", script)
    assert run.code == 4
    assert f"refused hopreplay's certificate for {HOST}" in result["reason"]


def test_a_request_that_is_no_call_to_a_model_changes_no_result(folder):
    trace = python(f"import urllib.request as u; u.urlopen('{URL}/traces/ingest', b'{{}}')")
    script = f"test -e traced && {shlex.join(trace)} 2>/dev/null; {shlex.join(PLAIN)}"
    folder.call("try", "--save", *ACME, "--", "sh", "-c", script)
    assert folder.call("run").code == folder.call("accept").code == 0
    folder.write("traced", "")
    run = folder.call("run")
    assert run.code == 0, run.out


def test_a_chains_services_and_concurrent_scenarios_are_reached_too(folder):
    lists_models = python(f"import urllib.request as u; u.urlopen('{URL}/models')")
    entry = {
        "command": [*PLAIN, "--url", URL],
        "services": {"setup": {"command": list(lists_models), "once": True}},
        "contract": "acme.yaml",
        "model": "acme",
        "concurrency": 2,
        "env": {"NO_PROXY": "*"},
        "hops": [{"name": "outbound", "tap": {}}],
    }
    folder.entries(app=entry)
    for name in ("one", "two"):
        folder.write(f"scenarios/{name}.yaml", {"version": 1, "improvise": {}})
    run = folder.call("run", "--json")
    assert [each["verdict"] for each in run.results] == ["pass", "pass"], run.out


def test_the_fixture_answers_for_a_host_and_then_restores_the_environment(
    request, acme, monkeypatch
):
    monkeypatch.setattr(urllib.request, "_opener", None)
    before = dict(os.environ)

    async def with_aiohttp():
        async with aiohttp.ClientSession(trust_env=True) as session:
            return (await session.get(f"{URL}/models")).status

    with Model.serving(request.node) as model:
        model.play(contract=str(acme))
        assert urllib.request.urlopen(f"{URL}/models").status == asyncio.run(with_aiohttp()) == 200
    assert dict(os.environ) == before
    assert urllib.request._opener is None


def test_a_client_that_refuses_the_certificate_is_named_by_the_fixture_too(request, acme):
    with Model.serving(request.node) as model:
        model.play(contract=str(acme))
        pinned = {"verify": ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT), "timeout": 5}
        with pytest.raises(httpx.ConnectError) as raised:
            httpx.get(f"{URL}/models", **pinned)
        subprocess.run(PLAIN, check=True)
        with pytest.raises(pytest.fail.Exception, match="refused hopreplay's certificate"):
            model.check()
        model.explain(raised.value)
    assert HOST in raised.value.__notes__[0]


@pytest.mark.parametrize(
    ("host", "port", "answered"),
    [
        ("api.deepseek.com", 443, True),
        ("API.OpenAI.com.", 443, True),
        ("ours.openai.azure.com", 443, True),
        ("bedrock-runtime.eu-west-1.amazonaws.com", 443, True),
        ("dashscope-intl.aliyuncs.com", 443, True),
        ("gpu.invalid", 11434, True),
        ("localhost", 11434, False),
        ("s3.amazonaws.com", 443, False),
        ("api.openai.com.invalid", 443, False),
    ],
)
def test_the_shipped_contracts_say_which_hosts_are_answered(tmp_path, host, port, answered):
    assert Interception(tmp_path, {}).answers_for(host, port) == answered


def test_each_client_still_trusts_what_it_did(tmp_path):
    def roots(variables, name):
        context = ssl.create_default_context(cafile=variables[name])
        return set(context.get_ca_certs(binary_form=True))

    (other := tmp_path / "other").mkdir()
    company = Interception(other, {}).variables("", other)
    given = {"REQUESTS_CA_BUNDLE": company["NODE_EXTRA_CA_CERTS"]}
    variables = Interception(tmp_path, given).variables("", tmp_path)
    ours, theirs = (roots(each, "NODE_EXTRA_CA_CERTS") for each in (variables, company))
    assert roots(variables, "REQUESTS_CA_BUNDLE") == ours | theirs
    assert len(roots(variables, "SSL_CERT_FILE") - ours - theirs) > 50
    assert not any(b"PRIVATE" in each.read_bytes() for each in tmp_path.rglob("*.pem"))


@pytest.mark.parametrize(
    ("url", "model", "contract"),
    [
        ("https://openrouter.ai/api/v1", "deepseek/deepseek-v4-pro", "openrouter"),
        ("https://api.moonshot.ai/v1", "anything", "kimi"),
        ("https://api.z.ai/api/coding/paas/v4", "glm-4.7", "glm-coding"),
        ("https://aiplatform.googleapis.com/v1/openapi", "google/gemini-3-pro", "gemini-openai"),
        ("https://ours.openai.azure.com/openai/v1", "deepseek-v4-pro", "deepseek"),
        ("http://127.0.0.1:11434/v1", "deepseek-v4-pro", "deepseek"),
    ],
)
def test_the_host_chooses_the_contract_unless_one_is_named(url, model, contract):
    request, url = Request("chat", model, False, (), parameters={}), f"{url}/chat/completions"
    assert scripted_contracts(improvised=True).of(request, url).name == contract
    assert scripted_contracts(load_contract("vllm")).of(request, url).name == "vllm"
