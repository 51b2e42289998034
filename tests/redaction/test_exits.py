"""A secret in each place that it can be, and every file and screen that it could reach."""

import json

import pytest
import yaml

from replay.model import Exchange
from replay.redaction.credentials import public_url, secrets_in
from replay.redaction.redactor import Redactor
from tests.support.listening import listening, on_openai
from tests.support.live import chain, direct, model, refusal

SECRET = "Zq7/x4Kd9TfB+2mWn8LrP0cV5yHs"
OTHER = "Jb3eY6uA1oGi5NtE9wRk2DxM7hQz"
URL = "https://api.deepseek.com/chat/completions"
CALL = {"id": "call_1", "type": "function", "function": {"name": "f", "arguments": "{}"}}
REST = "which I need not use to look up the weather in Lima, so I will simply call the tool."
ASK = {"role": "user", "content": "Hi"}


def leaked(folder, runs, *inputs, secret=SECRET):
    """Return the names of the files and screens that hold any eight characters of the secret."""
    seen = {name: text.decode() for name, text in folder.files().items() if name not in inputs}
    seen |= {f"screen {number}": run.out + run.err for number, run in enumerate(runs)}
    pieces = [secret[at : at + 8] for at in range(len(secret) - 7)]
    return [name for name, text in seen.items() if any(each in text for each in pieces)]


def verdict(run):
    (result,) = json.loads(run.out)["results"]
    return result["verdict"], [each["kind"] for each in result["findings"]]


def log(issued, returned, *, url=URL, headers=None, body=None, form=list):
    """Return a tool loop whose first answer is streamed five characters at a time."""
    deltas = [{"reasoning_content": issued[at : at + 5]} for at in range(0, len(issued), 5)]
    choices = [{"delta": each} for each in deltas]
    choices.append({"delta": {"tool_calls": [CALL | {"index": 0}]}, "finish_reason": "tool_calls"})
    events = [{"object": "chat.completion.chunk", "choices": [each]} for each in choices]
    turn = {"role": "assistant", "content": "", "reasoning_content": returned, "tool_calls": [CALL]}
    history = [ASK, turn, {"role": "tool", "tool_call_id": "call_1", "content": "ok"}]
    end = {"message": {"role": "assistant", "content": "Bye"}, "finish_reason": "stop"}
    asked = {"model": "m", "tools": [{"type": "function", "function": {"name": "f"}}]}
    lines = (
        {"url": url, "headers": headers or {}, "status": 200, "response": response}
        | {"request": asked | (body or {}) | {"messages": messages}}
        for messages, response in (([ASK], form(events)), (history, {"choices": [end]}))
    )
    return "".join(f"{json.dumps(each)}\n" for each in lines)


def as_sse(events):
    """As a server writes them that escapes more than it has to."""
    text = "".join(f"data: {json.dumps(each)}\r\n\r\n" for each in events)
    return text.replace("/", "\\/").replace("+", "\\u002B")


def every_reader(folder):
    commands = (
        "check in.jsonl --json",
        "bundle in.jsonl --keep-text -o kept.yaml",
        "check kept.yaml --json",
        "check in.jsonl --text --html check.html",
        "show in.jsonl --text",
        "show in.jsonl --text --json --html show.html",
        "cost in.jsonl --turns",
        "scenario in.jsonl -o scenario.yaml",
        "bundle in.jsonl -o masked.yaml",
    )
    runs = [folder.call(*each.split()) for each in commands]
    assert len(folder.files()) == 6, [run.err for run in runs]
    assert verdict(runs[0]) == verdict(runs[2])
    return runs


PORTKEY = json.dumps({"targets": [{"provider": "deepseek", "virtual_key": SECRET}]})
BEARER = {"authorization": f"Bearer {SECRET}"}
QUERIES = ("code", "auth", "jwt", "X-Amz-Signature")
PLACES = {
    "api_key": {"body": {"api_key": SECRET}},
    "token": {"body": {"token": SECRET}},
    "azure_ad_token": {"body": {"fallbacks": [{"azure_ad_token": SECRET}]}},
    "vertex as text": {"body": {"vertex_credentials": json.dumps({"private_key": SECRET})}},
    "vertex as JSON": {"body": {"vertex_credentials": {"private_key": f"- A -\n{SECRET}\n- Z -"}}},
    "extra_headers": {"body": {"extra_headers": {"Helicone-Auth": f"Bearer {SECRET}"}}},
    "config in extra_headers": {"body": {"extra_headers": {"x-portkey-config": PORTKEY}}},
    "a server's headers": {"body": {"servers": [{"headers": {"X-Token": SECRET}}]}},
    "api_base": {"body": {"api_base": f"https://x.test/v1?code={SECRET}"}},
    "Helicone-Auth": {"headers": {"Helicone-Auth": f"Bearer {SECRET}"}},
    "config": {"headers": {"x-portkey-config": PORTKEY}},
    "config id": {"headers": {"x-portkey-config": SECRET}},
    "cookie": {"headers": {"cookie": f"sid={SECRET}; theme=dark"}},
    "escaped events": {"headers": BEARER, "form": as_sse},
    **{name: {"url": f"{URL}?{name}={SECRET}"} for name in QUERIES},
}


@pytest.mark.parametrize("place", PLACES)
def test_a_secret_that_the_reasoning_quotes_passes_and_reaches_no_exit(folder, place):
    thought = f"The user pasted {SECRET}, {REST}"
    folder.write("in.jsonl", log(thought, thought, **PLACES[place]))
    runs = every_reader(folder)
    assert verdict(runs[0]) == ("pass", [])
    assert f"pasted {'*' * len(SECRET)}, which" in runs[4].out
    assert leaked(folder, runs, "in.jsonl") == []


@pytest.mark.parametrize(
    "returned",
    [
        f"The user pasted {SECRET[:15]}",
        f"{SECRET[13:]}, {REST}",
        f"The user pasted {OTHER}, {REST}",
    ],
    ids=["cut short", "the last events", "another key"],
)
def test_masking_hides_no_loss_and_a_loss_shows_no_part_of_a_key(folder, returned):
    thought = f"The user pasted {SECRET}, {REST}"
    folder.write("in.jsonl", log(thought, returned, headers=BEARER, body={"api_key": OTHER}))
    runs = every_reader(folder)
    assert verdict(runs[0]) == ("fail", ["altered"])
    assert leaked(folder, runs, "in.jsonl") + leaked(folder, runs, "in.jsonl", secret=OTHER) == []


def test_harmless_names_are_not_masked():
    arguments = {"code": "print('hello')", "key": "customer_name", "token": "USDC-ethereum"}
    request = {
        "max_tokens": "10000000",
        "pageToken": "CgwI1a2b3c4d",
        "model_map_key": "deepseek-v4-pro",
        "prompt_cache_key": "conversation-12",
        "messages": [{"content": [{"input": arguments, "signature": "EqQBCkYIBxgC"}]}],
    }
    response = {"choices": [{"logprobs": {"content": [{"token": " temperature"}]}}]}
    url = "https://x.test/v1/models?pageToken=CgwI1a2b3c4d&api-version=2024-10-21"
    assert not any(secrets_in([Exchange(url, json.dumps(request), 200, json.dumps(response))]))
    assert public_url(url) == url


@pytest.mark.parametrize("secret", [SECRET, OTHER, "a/b+c d/e"])
def test_a_secret_among_hundreds_is_masked_as_it_is_alone(secret):
    text = log(f"{secret}, or {secret[:14]} {secret[-14:]}", secret, form=as_sse)
    stream = json.loads(text.splitlines()[0])["response"]
    alone, among = Redactor([secret]), Redactor([secret, *(f"sk-{n:020}" for n in range(300))])
    assert among.text(text) == alone.text(text) != text
    assert among.body(stream) == alone.body(stream) != stream


def test_record_judges_a_quoted_key_and_stores_none_of_it(folder, serve):
    to = f"{serve(model(f'It is {OTHER}.')).url}?code={OTHER}"
    words = ("record", "--to", to, "-o", "out.yaml", "--scenario", "scenario.yaml")
    with listening(folder.path, *words) as recorder:
        on_openai(recorder.origin)
        assert leaked(folder, [], secret=OTHER) == []
        ended = recorder.stop()
    assert ended.code == 0 and "requests: pass" in ended.err
    checked = folder.call("check", "out.yaml", "--json")
    assert verdict(checked) == ("pass", [])
    assert leaked(folder, [ended, checked], secret=OTHER) == []


def every_report(folder, *flags, **env):
    files = ["--junit", "junit.xml", "--markdown", "summary.md", "--html", "run.html"]
    return [
        folder.call("run", *flags, "--json", **env),
        folder.call("run", *flags, "--text", *files, **env),
    ]


@pytest.mark.parametrize("history", ["live", "frozen"])
@pytest.mark.parametrize("place", ["params", "result"])
def test_a_scenarios_secret_is_not_stored_and_its_cassette_replays(loop, serve, place, history):
    scenario = yaml.safe_load((loop.path / "scenarios/loop.yaml").read_text())
    scenario |= {"history": "frozen"} if history == "frozen" else {}
    scenario["steps"][1]["assistant"]["reasoning"] = f"I was given {SECRET}."
    scenario["steps"][2]["tool"]["result"] = f"Your key is {SECRET}."
    scenario |= {"params": {"token": SECRET}} if place == "params" else {}
    loop.write("scenarios/loop.yaml", scenario)
    loop.entries(api=direct(serve(model(f"It is {SECRET}.")).url))
    env = {"SOME_KEY": SECRET} if place == "result" else {}
    runs = [*every_report(loop, "--live", **env), loop.call("accept")]
    assert leaked(loop, runs, "scenarios/loop.yaml") == []
    runs += [*every_report(loop), loop.call("diff"), loop.call("check", "cassettes/api/loop.yaml")]
    runs.append(loop.call("diff", "cassettes/api/loop.baseline.yaml", "cassettes/api/loop.yaml"))
    assert [run.code for run in runs] == [0] * len(runs), [run.out for run in runs if run.code]
    assert leaked(loop, runs, "scenarios/loop.yaml") == []
    loop.edit("scenarios/loop.yaml", "Your key", "That key")
    assert "is stale" in loop.call("run").out


def test_a_cassette_outlasts_the_key_in_its_params(loop, serve):
    url = serve(model()).url
    loop.entries(api=direct(url, params={"api_key": SECRET}))
    assert loop.call("run", "--live").code == 0
    loop.entries(api=direct(url, params={"api_key": f"{OTHER}-longer"}))
    assert loop.call("run").code == 0


def test_a_refusal_that_echoes_a_key_shows_no_piece_of_it(loop, serve):
    key = f"Ab1cD2eF3g/{OTHER}/h4Ij5Kl6mN"
    loop.entries(api=direct(serve(refusal(400, f"bad {key}")).url, params={"token": key}))
    runs = [*every_report(loop, "--live"), loop.call("accept")]
    assert "bad *" in runs[1].out
    assert leaked(loop, runs, "endpoints.yaml", secret=key) == []


@pytest.mark.parametrize(
    "said",
    ["Client(api_key='{}')", "Authorization: Bearer {}", "GET https://x.test/?code={}", "sk-{}"],
)
def test_a_key_that_only_a_chains_standard_error_has_is_masked(loop, said):
    loop.entries(app=chain(loop, f"sys.exit({'no: ' + said.format(SECRET)!r})"))
    runs = every_report(loop)
    assert "*" * len(SECRET) in runs[1].out
    assert leaked(loop, runs, "app.py") == []


@pytest.mark.parametrize("command", ["check", "show", "cost", "check in.jsonl other.jsonl"])
def test_a_models_name_stays_on_its_line_and_can_not_act_on_the_terminal(folder, command):
    name = "m\nFORGED\r\x1b[2J\x85\u2028"
    for file in ("in.jsonl", "other.jsonl"):
        folder.write(file, log("It is a thought.", None, body={"model": name}))
    out = folder.call(*command.split(), "in.jsonl").out
    assert ascii(name)[1:-1] in out
    assert "\nFORGED" not in out and not set(out) & set("\r\x1b\x85\u2028")
