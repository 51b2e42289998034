"""Credentials that only a conversation, a parameter or an endpoint's path holds."""

import json

import httpx
import pytest
import vcr
import yaml

import replay
from replay.model import Exchange
from replay.redaction.credentials import data_secrets, public_url, secrets_in
from replay.redaction.redactor import Redactor
from tests.redaction.test_exits import REST, URL, every_report, leaked, log, verdict
from tests.support.listening import listening
from tests.support.live import chain, direct, model

RANDOM = "Jb3eY6uA1oGi5NtE9wRk2DxM7hQz"
AWS = "q8Lr/2VtN0cx+Hs5KdP7mWb1ZyE4uGf9TaJo6XiC"
ENV = {
    "OPENAI_API_KEY={}": f"sk-proj-{RANDOM}",
    'export AWS_SECRET_ACCESS_KEY="{}"': AWS,
    "GH={}": "ghp_R4nd0mT0k3nOfTh1rtyS1xCh4r4ct3rsXyZ9",
    "DATABASE_URL=postgres://app:{}@db/shop": "Tr0ub4dor-3",
    "REDIS_URL=redis://:{}@cache": "swordfish",
    "DB_PASS={}": "opal9",
}
DOTENV = "\n".join(form.format(secret) for form, secret in ENV.items())
WRITTEN = [
    *ENV.items(),
    ("aws_secret_access_key = {}", AWS),
    ("OPENAI_API_KEY_2={}", RANDOM),
    ("DB_PASSWORD_PROD='{}'", RANDOM),
    ("SECRET_KEY_BASE={}", "9f2c4e7a1b8d3f6051c9e2a7b4d8f301"),
    ("DEEPSEEK_KEY={} # mine", RANDOM),
    ("SMTP_PASSWORD='{}'", "correct horse"),
    ("JWT_SECRET={}\r\nPORT=80", "p@ss!w#rd$"),
    ("db:\n  password: {}\n", "hunter2"),
    ('{{"api_key": "{}"}}', "abc"),
    ("Client(api_key='{}')", "qwertyuiop"),
    ("curl -H 'Authorization: Bearer {}'", RANDOM),
    ("https://x.test/a?user=me&pass={}&b=1", "zebra"),
    ("https://{}@github.com/a/b.git", RANDOM),
    ("密钥是{}。", f"sk-ant-api03-{RANDOM}"),
    ("Server=db;AccountKey={};Port=1", RANDOM),
    ("-----BEGIN PRIVATE KEY-----\n{}\n-----END PRIVATE KEY-----", AWS),
]
ORDINARY = [
    "Enter your password:",
    "OPENAI_API_KEY=",
    "OPENAI_API_KEY=${OPENAI_API_KEY}\nHF_TOKEN=<token>\nAPI_KEY=your-key-here",
    "client = OpenAI(api_key=api_key, max_tokens=4096)\npassword = getpass()\nsecret: str",
    "api_key = os.environ['K2']\ntoken = self.token2\nsorted(a, key=len)",
    "MAX_TOKEN=4096\nSORT_KEY=name\nPWD=/home/me\nBYPASS=1",
    "The secret: be kind. Use sk-learn-compatible-estimators, or task-4f9a0c71e2b85d36a1.",
    "ssh://git@github.com/a/b http://localhost:8080/@me https://x.test/?code=US&page=2",
    f"call_{RANDOM} toolu_01{RANDOM} 550e8400-e29b-41d4-a716-446655440000",
    json.dumps({"key": RANDOM, "row_key": RANDOM, "next_page_token": RANDOM, "pass": "yes"}),
    json.dumps({"signature": f"sk-{RANDOM}", "data": f"Eq-sk-{RANDOM}+AIza{RANDOM}{RANDOM}=="}),
]


def masked(exchange):
    return Redactor(secrets_in([exchange])).exchange(exchange)


def asking(text, **parameters):
    messages = [{"content": text, "role": "user"}, {"role": "user", "content": text}]
    return {"model": "m", "messages": messages} | parameters


def streaming(text, size):
    deltas = ({"delta": {"content": text[at : at + size]}} for at in range(0, len(text), size))
    return "".join(f"data: {json.dumps({'choices': [each]})}\n\n" for each in deltas)


def said_in(stream):
    events = (json.loads(each[5:]) for each in stream.split("\n\n")[:-1])
    return "".join(each["choices"][0]["delta"]["content"] for each in events)


@pytest.mark.parametrize(("form", "secret"), WRITTEN)
def test_a_credential_in_a_text_is_masked_alike_however_the_text_travels(form, secret):
    text, expected = form.format(secret), form.format("*" * max(8, len(secret)))
    for wrap in (str, lambda each: json.dumps({"output": each})):
        request = masked(Exchange(URL, json.dumps(asking(wrap(text))))).request
        assert json.loads(request) == asking(wrap(expected))
        assert masked(Exchange(URL, request)).request == request
    for size in (1, 3, 1000):
        assert said_in(masked(Exchange(URL, "", 200, streaming(text, size))).response) == expected


@pytest.mark.parametrize("text", ORDINARY)
def test_ordinary_text_ids_and_signatures_stay(text):
    for each in (text, json.dumps({"output": text, "more": "x"})):
        exchange = Exchange(URL, json.dumps(asking(each)), 200, streaming(each, 3))
        assert masked(exchange) == exchange


def test_a_password_that_is_a_word_is_masked_only_as_a_password():
    text = "postgres://app:{0}@postgres/shop\nPOSTGRES_PASSWORD={0}\nStart postgres."
    request = masked(Exchange(URL, json.dumps(asking(text.format("postgres"))))).request
    assert json.loads(request) == asking(text.format("********"))


def test_a_key_at_the_end_of_a_block_does_not_run_on_into_the_next():
    blocks = (("thinking", f"sk-{RANDOM}"), ("text", "Hello"))
    body = "".join(f"data: {json.dumps({'type': kind, 'delta': t})}\n\n" for kind, t in blocks)
    assert secrets_in([Exchange(URL, "", 200, body)]) - {""} == {f"sk-{RANDOM}"}


@pytest.mark.parametrize(
    ("given", "stored"),
    [
        ({"api_key": "sk-1234"}, {"api_key": "********"}),
        ({"token": "abc", "user": "abc"}, {"token": "********", "user": "abc"}),
        (
            {"extra_headers": {"X-Tenant": "m", "anthropic-beta": "thinking-2025-05-14"}},
            {"extra_headers": {"X-Tenant": "********", "anthropic-beta": "thinking-2025-05-14"}},
        ),
    ],
)
def test_a_short_parameter_is_masked_where_it_stands(given, stored):
    request = masked(Exchange(URL, json.dumps(asking("Hi", **given)))).request
    assert json.loads(request) == asking("Hi", **stored)
    assert Redactor(data_secrets(given)).data(given) == stored


@pytest.mark.parametrize(
    "path", ["/{}", "/{}/v1", "/v1/{}/openai", "/tenants/{}/v1/chat/completions", "/v1/keys/{}"]
)
@pytest.mark.parametrize("token", [RANDOM, "550e8400-e29b-41d4-a716-446655440000", "tok_s3cr3t"])
def test_a_token_in_a_path_is_masked(path, token):
    assert public_url(f"https://x.test{path.format(token)}").endswith(path.format("********"))


@pytest.mark.parametrize(
    "path",
    [
        f"/v1/responses/resp_{RANDOM}",
        "/v1beta/models/gemini-2.5-pro-preview-06-05:streamGenerateContent",
        "/openai/deployments/gpt4o2024prod/chat/completions",
        "/v1beta1/projects/123456789012/locations/northamerica-northeast1/publishers/google",
        "/model/us.anthropic.claude-sonnet-4-20250514-v1%3A0/converse",
        "/models/Qwen/Qwen3-235B-A22B/v1/messages/count_tokens",
    ],
)
def test_names_and_ids_in_a_path_stay(path):
    assert public_url(f"https://x.test{path}") == f"https://x.test{path}"


@pytest.mark.parametrize("unit", ["key=", "sk-", "eyJa.", "://a:", "\\", "password: '", "token  "])
def test_a_text_made_of_beginnings_is_read_to_its_end(unit):
    text = f"{unit * 20_000}\nAPI_KEY={RANDOM}"
    assert RANDOM not in masked(Exchange(URL, json.dumps(asking(text)))).request


@pytest.mark.parametrize(("cut", "found"), [(None, []), (60, ["altered"])])
def test_a_file_that_the_reasoning_quotes_gives_the_same_findings_masked(folder, cut, found):
    thought = f"{REST[:20]}\n{DOTENV}\n{REST}"
    folder.write("in.jsonl", log(thought, thought[:cut]))
    folder.call("bundle", "in.jsonl", "--keep-text", "-o", "kept.yaml")
    runs = [folder.call("check", each, "--json") for each in ("in.jsonl", "kept.yaml")]
    assert [verdict(each)[1] for each in runs] == [found] * 2
    runs.append(folder.call("show", "in.jsonl", "--text"))
    assert holders(folder, runs, "in.jsonl") == []


def holders(folder, runs, *inputs):
    seen = [text.decode() for name, text in folder.files().items() if name not in inputs]
    everything = "".join([*seen, *(run.out + run.err for run in runs)])
    return [each for each in (*ENV.values(), "sk-1234", "zebra", "blue-team") if each in everything]


def converse(url, key="sk-1234"):
    """A tool loop whose tool reads a `.env` file. Gives the last status."""
    history = [{"role": "user", "content": "What is in .env?"}]
    asked = {"model": "deepseek-v4-pro", "messages": history, "api_key": key}
    asked["extra_headers"] = {"X-Team": "blue-team"}
    with httpx.Client(trust_env=False) as http:
        history.append(turn := http.post(url, json=asked).json()["choices"][0]["message"])
        history.append({"role": "tool", "tool_call_id": turn["tool_calls"][0]["id"]})
        history[-1]["content"] = DOTENV
        return http.post(url, json=asked).status_code


def test_record_stores_and_shows_none_and_serve_plays_its_cassette(folder, serve):
    token = "Wn5cQ8zK1vB7xR3m"
    to = f"{serve(model()).url}/{token}/v1?pass=zebra"
    with listening(folder.path, "record", "--to", to, "-o", "out.yaml") as recorder:
        assert converse(f"{recorder.origin}/v1/chat/completions") == 200
        assert holders(folder, []) + leaked(folder, [], secret=token) == []
        runs = [recorder.stop()]
    runs.append(folder.call("check", "out.yaml", "--json", "--html", "page.html"))
    assert verdict(runs[1]) == ("pass", [])
    assert holders(folder, runs) + leaked(folder, runs, secret=token) == []
    with listening(folder.path, "serve", "out.yaml") as server:
        for key in ("sk-1234", RANDOM, "x"):
            assert converse(f"{server.origin}/v1/chat/completions", key) == 200


def test_serve_plays_a_request_whose_key_only_a_later_one_gave_away(folder, serve):
    asked = [asking(f"Is {RANDOM} mine?"), asking(f"API_KEY={RANDOM}"), asking("Is it mine?")]
    with listening(folder.path, "record", "--to", serve(model()).url, "-o", "o.yaml") as recorder:
        for each in asked[:2]:
            recorder.http.post("/v1/chat/completions", json=each)
        assert leaked(folder, [recorder.stop()], secret=RANDOM) == []
    with listening(folder.path, "serve", "o.yaml") as server:
        answers = [server.http.post("/v1/chat/completions", json=each) for each in asked]
    assert [each.status_code for each in answers] == [200, 200, 400]


def test_a_hardened_cassette_holds_none_and_matches_on_its_body(folder, serve):
    server, token = serve(model()), "Wn5cQ8zK1vB7xR3m"
    recorder = replay.harden(vcr.VCR(match_on=["uri", "body"]))
    for key in ("sk-1234", "sk-1234", RANDOM):
        with recorder.use_cassette(folder.path / "loop.yaml"):
            assert converse(f"{server.url}/{token}/v1/chat/completions?pass=zebra", key) == 200
    assert len(server.posts) == 2
    assert holders(folder, []) + leaked(folder, [], secret=token) == []


def test_a_live_run_stores_none_and_its_cassette_replays(loop, serve):
    scenario = yaml.safe_load((loop.path / "scenarios/loop.yaml").read_text())
    scenario["steps"][2]["tool"]["result"] = DOTENV
    scenario["params"] = {"extra_headers": {"X-Team": "blue-team"}, "token": "zebra"}
    loop.write("scenarios/loop.yaml", scenario)
    params = {"api_key": "sk-1234"}
    token = "Wn5cQ8zK1vB7xR3m"
    loop.entries(api=direct(f"{serve(model()).url}/{token}/v1", params=params))
    runs = [*every_report(loop, "--live"), loop.call("accept"), *every_report(loop)]
    assert [run.code for run in runs] == [0] * 5, [run.out for run in runs]
    inputs = ("scenarios/loop.yaml", "endpoints.yaml")
    assert holders(loop, runs, *inputs) + leaked(loop, runs, *inputs, secret=token) == []


@pytest.mark.parametrize("secret", ["onlyLettersInThisOne", "a1!b2@c3#d4", "k-77"])
def test_a_crashed_chains_own_key_is_masked_and_its_error_is_not(loop, secret):
    said = json.dumps({"api_key": secret, "error": "missing key: reasoning_content"})
    loop.entries(app=chain(loop, f"ask(); sys.exit({said!r})"))
    runs = every_report(loop)
    assert "missing key: reasoning_content" in runs[1].out
    files = [text.decode() for name, text in loop.files().items() if name != "app.py"]
    assert not [text for text in (*files, *(run.out for run in runs)) if secret in text]
