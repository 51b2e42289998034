"""Bodies inside text: curl commands, logs with prefixes, printouts and reports."""

import copy
import json
import pprint
import shlex
from pathlib import Path

import pytest

import replay

URL = "https://api.deepseek.com/chat/completions"
KEY = "made-up-key-7731"
THOUGHT = "讀者 wants it! I can't tell,\nso I'll look for \"atlas\" & pay $5."
CALL = {
    "id": "call_00_Hn3VdK9rZ2wLb7Tx4mQs",
    "type": "function",
    "function": {"name": "find", "arguments": '{"title": "atlas"}'},
}
TURN = {"role": "assistant", "content": "", "reasoning_content": THOUGHT, "tool_calls": [CALL]}
FIRST = {
    "model": "deepseek-v4-pro",
    "stream": False,
    "tools": [{"type": "function", "function": {"name": "find"}}],
    "messages": [{"role": "user", "content": "Where's the atlas?"}],
}
ANSWER = {"model": "deepseek-v4-pro", "choices": [{"message": TURN, "finish_reason": "tool_calls"}]}
LAST = {"choices": [{"message": {"role": "assistant", "content": "4"}, "finish_reason": "stop"}]}
EVIDENCE = Path(__file__).parents[3] / "shared/cases/evidence"


def second(**changes):
    turn = {key: each for key, each in (TURN | changes).items() if each is not None}
    result = {"role": "tool", "tool_call_id": CALL["id"], "content": "shelf 4"}
    return copy.deepcopy(FIRST | {"messages": [*FIRST["messages"], turn, result]})


def dumps(value, indent=None):
    return json.dumps(value, ensure_ascii=False, indent=indent)


@pytest.fixture
def check(tmp_path):
    def check(text, name="pasted.txt"):
        (tmp_path / name).write_bytes(text.encode())
        (result,) = replay.check(tmp_path / name)
        return result

    return check


def kinds(result):
    return [each.kind for each in result.findings]


def for_cmd(body):
    quoted = dumps(body).replace("\\", "\\\\").replace('"', '\\"')
    return "".join(f"^{each}" if each in '\\"{}[]&$!' else each for each in f'"{quoted}"')


def ansi_c(body):
    text = dumps(body).replace("\\", "\\\\").replace("'", "\\'")
    return "$'" + text.replace("!", "\\u0021") + "'"


def ticked(body):
    return '"' + dumps(body).replace('"', '`"').replace("$", "`$") + '"'


def doubled(body, indent=None):
    return "'" + dumps(body, indent).replace("'", "''") + "'"


def double_quoted(body):
    return '"' + dumps(body).replace("\\", "\\\\").replace('"', '\\"').replace("$", "\\$") + '"'


QUOTE = '"'
AUTH = f'-H "Authorization: Bearer {KEY}"'
COMMANDS = {
    "one line": lambda b: f"curl {URL} {AUTH} -d {shlex.quote(dumps(b))}",
    "url last, prompt and pipe": lambda b: (
        f"me@host:~$ curl -sS {AUTH} \\\n --data {shlex.quote(dumps(b, 2))} \\\n {URL} | jq ."
    ),
    "--json=": lambda b: f"% curl --url {URL}?key={KEY} --json={shlex.quote(dumps(b))}",
    "double quotes": lambda b: f"curl -X POST '{URL}' --data-binary {double_quoted(b)}",
    "browser": lambda b: f"curl '{URL}' \\\n -b 'visit={KEY}' \\\n --data-raw {ansi_c(b)}",
    "cmd": lambda b: f'curl ^"{URL}^" ^\n  -b ^"visit={KEY}^" ^\n  --data-raw {for_cmd(b)}',
    "apostrophes left bare": lambda b: f"curl {URL} -d '{dumps(b, 2)}'",
    "litellm's": lambda b: f"curl -X POST \\\n{URL} \\\n{AUTH} \\\n-d '{b!r}'\n",
    "heredoc": lambda b: f"curl {URL} \\\n {AUTH} \\\n -d @- <<'EOF'\n{dumps(b, 2)}\nEOF\n",
    "cat heredoc": lambda b: f'curl {URL} -d "$(cat <<EOF\n{dumps(b, 2)}\nEOF\n)"\n',
    "powershell": lambda b: f"PS C:\\> curl.exe {URL} `\n {AUTH} `\n -d {doubled(b, 2)}",
    "powershell cmdlet": lambda b: (
        f'Invoke-WebRequest -Uri "{URL}" `\n-Method "POST" `\n'
        f'-Headers @{{\n"authorization"="Bearer {KEY}"\n}} `\n-Body {ticked(b)}'
    ),
    "cmd, quotes doubled": lambda b: f'curl {URL} -d "{dumps(b).replace(QUOTE, QUOTE * 2)}"',
    "wget": lambda b: f"wget -qO- --post-data={shlex.quote(dumps(b))} {URL}",
    "a variable": lambda b: f'BODY={shlex.quote(dumps(b, 2))}\ncurl {URL} {AUTH} -d "$BODY"',
    "in a fence": lambda b: (
        f"Try:\n```sh\ncurl {URL} -d {shlex.quote(dumps(b, 1))}\n```\nIt's odd."
    ),
}


@pytest.mark.parametrize("form", COMMANDS)
def test_a_command_is_read_as_its_shell_would_and_shows_no_key(check, form):
    renamed = check(COMMANDS[form](second(reasoning_content=None, reasoning=THOUGHT)))
    assert (renamed.verdict, kinds(renamed)) == ("fail", ["renamed"])
    assert renamed.provenance["endpoint"] == "api.deepseek.com"
    assert KEY not in str(renamed) + json.dumps(renamed.as_dict())
    exact = f"{dumps(ANSWER)}\nand then\n{COMMANDS[form](second())}\n{dumps(LAST)}"
    assert check(exact).verdict == "pass"
    assert check(COMMANDS[form](second())).verdict == "inconclusive"


def test_nothing_in_a_command_is_run_or_opened(check, tmp_path):
    (tmp_path / "body.json").write_text(dumps(second(reasoning_content=None)))
    result = check(f'curl {URL} -H "$(touch {tmp_path}/ran)" -d @{tmp_path}/body.json')
    assert (result.verdict, result.coverage.unjudged[0].why) == ("inconclusive", "unread")
    assert "Paste the body itself" in result.reason
    assert not (tmp_path / "ran").exists()


def as_node(value, pad=""):
    if isinstance(value, dict):
        pairs = (f"{pad}  {key}: {as_node(each, pad + '  ')}" for key, each in value.items())
        return "{\n" + ",\n".join([*pairs, f"{pad}  unset: undefined"]) + f"\n{pad}}}"
    if isinstance(value, list):
        return "[ " + ", ".join(as_node(each, pad) for each in value) + " ]"
    if isinstance(value, str):
        lines = value.splitlines(keepends=True) or [""]
        return " +\n".join(f"`{e}`".replace("\n", "\\n") if "'" in e else repr(e) for e in lines)
    return dumps(value)


def as_objects(value):
    if isinstance(value, dict):
        return (
            "Model(" + "".join(f"{k}={as_objects(v)}, " for k, v in value.items()) + "audio=None)"
        )
    return f"[{', '.join(map(as_objects, value))}]" if isinstance(value, list) else repr(value)


def in_parts(body):
    text, stamp = f"body={dumps(body)}", "2026-11-02T09:30:10.123456789Z"
    parts = [f"{stamp} stdout P {text[at : at + 50]}" for at in range(0, len(text), 50)]
    return "\n".join([parts[0], f"{stamp} stderr F a warning", *parts[1:], f"{stamp} stdout F "])


def for_docker(body):
    text = f"INFO body={dumps(body)}\n"
    return "\n".join(dumps({"log": each, "stream": "stdout"}) for each in (text[:60], text[60:]))


def prefixed(prefix, text):
    return "\n".join(prefix + line for line in text.split("\n"))


BODIES = {
    "prefix and suffix": lambda b: f"[info] [up{{1}}] body={dumps(b)} took=5ms\nweb | GET / 500",
    "colours": lambda b: "\x1b[32mINFO\x1b[0m " + dumps(b).replace(": ", ": \x1b[1m", 1),
    "compose, on many lines": lambda b: prefixed("app-1  | 2026-11-02T09:30:10Z ", dumps(b, 2)),
    "syslog, on many lines": lambda b: prefixed("Nov  2 09:30:10 web app[71]: ", dumps(b, 2)),
    "kubernetes parts": in_parts,
    "docker json-file": for_docker,
    "a json logger's message": lambda b: dumps({"level": "info", "msg": f"body={dumps(b)}"}),
    "logfmt": lambda b: f"level=debug body={dumps(dumps(b))} n=1",
    "bytes": lambda b: f"DEBUG content={dumps(b).encode()!r}",
    "repr in a repr": lambda b: "DEBUG " + repr({"payload": repr(b)}),
    "unescaped in quotes": lambda b: f'body="{dumps(b)}"',
    "pprint": lambda b: pprint.pformat(b, width=50),
    "objects": lambda b: f"got {as_objects(b)}",
    "node": as_node,
    "tildes in details": lambda b: (
        f"<details>\n\n~~~\n{dumps(b, 2)}\n~~~\n</details>\n\nIt's {{odd"
    ),
    "quoted": lambda b: prefixed("> ", f"```json\n{dumps(b, 2)}\n```"),
    "http": lambda b: f"HTTP/1.1 200 OK\nSet-Cookie: {KEY}\n\n{dumps(b)}",
}


@pytest.mark.parametrize("form", BODIES)
def test_bodies_are_read_exactly_from_whatever_surrounds_them(check, form):
    def loop(request):
        return check("\n".join(map(BODIES[form], (FIRST, ANSWER, request, LAST))))

    clean, cut = loop(second()), loop(second(reasoning_content=THOUGHT[9:]))
    assert (clean.verdict, clean.findings, clean.coverage.intact) == ("pass", (), 1)
    assert (cut.verdict, kinds(cut)) == ("fail", ["altered"])


def test_a_report_whose_last_request_has_no_response_can_pass(check):
    text = "".join(f"Next:\n```\n{dumps(each)}\n```\n" for each in (FIRST, ANSWER, second()))
    assert check(text, "issue.md").verdict == "pass"


def test_interleaved_lines_are_paired_by_their_ids(check):
    other = FIRST | {"messages": [{"role": "user", "content": "2 + 2?"}]}
    lines = ("a", FIRST), ("b", other), ("a", ANSWER), ("b", LAST), ("c", second()), ("c", LAST)
    result = check("\n".join(f"INFO request_id={name} {dumps(body)}" for name, body in lines))
    assert (result.verdict, result.exchanges) == ("pass", 3)


CLAUDE = {"model": "claude-sonnet-4-5", "max_tokens": 9, "thinking": {"type": "adaptive"}}
USE = {"type": "tool_use", "id": "toolu_Hn3VdK9rZ2wLb7Tx4mQs", "name": "find", "input": {}}


def to_claude(**block):
    result = {"type": "tool_result", "tool_use_id": USE["id"], "content": "4"}
    turn = {
        "role": "assistant",
        "content": [{"type": "thinking", "thinking": "Look."} | block, USE],
    }
    return CLAUDE | {"messages": [*FIRST["messages"], turn, {"role": "user", "content": [result]}]}


@pytest.mark.parametrize(("signature", "found"), [("c2lnbmVk" * 9, []), ("c2ln", ["altered"])])
def test_a_messages_stream_needs_no_done(check, signature, found):
    thinking = {"type": "thinking", "thinking": "Look.", "signature": ""}
    delta = {"type": "signature_delta", "signature": "c2lnbmVk" * 9}
    events = [
        {"type": "message_start", "message": {"role": "assistant", "content": []} | CLAUDE},
        {"type": "content_block_start", "index": 0, "content_block": thinking},
        {"type": "ping"},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_start", "index": 1, "content_block": USE},
        {"type": "message_delta", "delta": {"stop_reason": "tool_use"}},
        {"type": "message_stop"},
    ]
    stream = "".join(f"event: {each['type']}\ndata: {dumps(each)}\n\n" for each in events)
    result = check(stream + dumps(to_claude(signature=signature), 2))
    assert (kinds(result), result.coverage.values > 0) == (found, True)


def test_a_debug_log_may_hold_what_is_no_literal(check):
    options = (
        "{'method': 'post', 'url': '/v1/messages', 'timeout': Timeout(connect=5.0, read=600), "
        f"'headers': {{'X-Api-Key': '{KEY}', 'X': <anthropic.Omit object at 0x7f>}}, "
        "'post_parser': <function Messages.parse.<locals>.parser at 0x7f>, "
        f"'json_data': {to_claude()!r}}}"
    )
    sending = "Sending HTTP Request: POST https://api.anthropic.com/v1/messages"
    result = check(f"[DEBUG] Request options: {options}\n[DEBUG] {sending}")
    assert (kinds(result), result.provenance["endpoint"]) == (["dropped"], "api.anthropic.com")
    assert KEY not in json.dumps(result.as_dict())


WHOLE = dumps(second(), 2)
SHORTENED = {
    "a text": dumps(second(reasoning_content=THOUGHT[:12] + "...")),
    "a text's middle": dumps(second(reasoning_content=f"{THOUGHT[:5]}…{THOUGHT[-5:]}")),
    "a logger's mark": dumps(second(reasoning_content=THOUGHT[:9] + "... (truncated 40 chars)")),
    "a whole text": dumps(second(reasoning_content="<redacted>")),
    "keys": dumps(second(reasoning_content=None, X=1)).replace('"X": 1', "..."),
    "a comment": dumps(second(reasoning_content=None, X=1), 1).replace('"X": 1', "// ..."),
    "calls": dumps(second(tool_calls=7)).replace("7}", "[...]}"),
    "the result": WHOLE[: WHOLE.rindex("    {")] + "    ...\n  ]\n}",
    "all messages": "{ model: 'deepseek-v4-pro', messages: [ [Object], [Object] ] }",
    "the end": WHOLE[: WHOLE.index('"reasoning_content"')],
    "the end of a line": dumps(second())[:-200],
}


@pytest.mark.parametrize("part", SHORTENED)
def test_what_was_left_out_is_no_finding_and_no_pass(check, part):
    result = check(f"Sent {dumps(FIRST)}\ngot {dumps(ANSWER)}\nsent {SHORTENED[part]}\nand so on")
    assert (result.verdict, result.findings) == ("inconclusive", ())
    assert "unread" in [each.why for each in result.coverage.unjudged]


def test_a_loss_still_shows_beside_what_was_left_out(check):
    body = dumps(second(reasoning_content=None) | {"tools": 7})
    body = body.replace('"tools": 7', '"tools": [...]').replace("Where's the atlas?", "...")
    assert kinds(check(body)) == ["dropped"]


def test_dots_in_a_program_s_log_are_what_the_app_sent(check):
    bodies = FIRST, ANSWER, second(reasoning_content="..."), LAST
    result = check("\n".join(f"2026-11-02 09:30:0{n} {dumps(b)}" for n, b in enumerate(bodies)))
    assert kinds(result) == ["placeholder"]


def test_a_log_with_no_bodies_says_what_to_capture(check):
    result = check(f'[INFO] HTTP Request: POST {URL} "HTTP/1.1 200 OK"\n' * 2)
    assert [(each.why, each.count) for each in result.coverage.unjudged] == [("unread", 2)]
    assert "hopreplay record" in result.reason


def test_a_damaged_line_of_a_json_log_is_still_an_error(check):
    lines = [dumps({"request": one, "response": other}) for one, other in [(FIRST, ANSWER)] * 2]
    result = check(f"{lines[0]}\nnot a record\n{lines[1]}\n", "gateway.log")
    assert (result.verdict, ":2: this is not JSON" in result.reason) == ("error", True)


SAVED = {
    "as it is": lambda text: text,
    "bom": lambda text: "\ufeff" + text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "blank lines": lambda text: "\n\n" + text.replace("\n", "\n\n"),
}


@pytest.mark.parametrize("saved", SAVED)
def test_the_shared_samples_give_their_results(check, saved):
    if not EVIDENCE.is_dir():
        pytest.skip("../shared is absent")
    listed = json.loads((EVIDENCE / "MANIFEST.json").read_text())
    samples = [each for each in listed if each["file"].endswith((".txt", ".log", ".md"))]
    assert samples
    for sample in samples:
        result = check(SAVED[saved]((EVIDENCE / sample["file"]).read_text()), sample["file"])
        (kind,) = kinds(result)
        assert (result.verdict, kind in sample["kinds"]) == (sample["verdict"], True), sample
        assert sample.get("contract") in (None, result.provenance["contract"]), sample
        assert "made-up-" not in json.dumps(result.as_dict())


LONG_RUNS = {
    "stars": lambda: f"sent {dumps(second(content='*' * 1_000_000 + 'x'))}",
    "errors": lambda: (
        f"sent {dumps(FIRST | {'messages': FIRST['messages'] * 5000})}\n"
        + "Error code: 500\n" * 5000
    ),
    "here-strings": lambda: "Invoke-WebRequest -Body " + "@'\n" * 80_000,
    "one word for cmd": lambda: f'curl ^"{URL}^" -d ^"{"a" * 3_000_000}^"',
}


@pytest.mark.parametrize("run", LONG_RUNS)
def test_a_run_that_only_a_linear_reader_gets_through(check, run):
    lossy = [FIRST, ANSWER, second(reasoning_content=None), LAST]
    text = "".join(f"body {dumps(each)}\n" for each in lossy) + LONG_RUNS[run]()
    assert check(text).verdict == "fail"
