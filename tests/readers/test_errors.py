"""An error message alone, as SDKs, gateways and terminals print it."""

import json
import re
import textwrap

import pytest
from click.testing import CliRunner

import replay
from replay.cli import hopreplay
from tests.support.core import recognise, shipped

SIGNATURE = "messages.1.content.0: Invalid `signature` in `thinking` block"
PASS_BACK = "The `reasoning_content` in the thinking mode must be passed back to the API."
MESSAGES = {
    PASS_BACK: ("deepseek", "dropped"),
    PASS_BACK.replace("reasoning_content", "content[].thinking"): ("deepseek-messages", "dropped"),
    PASS_BACK.replace("reasoning_content", "reasoning_text"): ("deepseek-responses", "dropped"),
    SIGNATURE: ("anthropic", "altered"),
    "messages.2: `tool_use` ids were found without `tool_result` blocks immediately after: t1": (
        "anthropic",
        "pairing",
    ),
    "function call `f` in the 2. content block is missing a `thought_signature`.": (
        "gemini",
        "dropped",
    ),
    "Unable to submit request because Thought signature is not valid.": ("gemini", "altered"),
    "thinking is enabled but reasoning_content is missing in assistant tool call message": (
        "kimi",
        "dropped",
    ),
    "Item 'fc_1' of type 'function_call' was provided without its required 'reasoning' item": (
        "openai-responses",
        "dropped",
    ),
    "The encrypted content gAAA could not be verified.": ("openai-responses", "altered"),
    "messages.1.content.1: `tool_use` ids must be unique": ("anthropic", "pairing"),
    "'messages.1': property 'reasoning_content' is unsupported": ("groq", "forbidden"),
}


def body(message):
    return {"error": {"message": message, "type": "invalid_request_error", "param": None}}


def wrapped(message):
    text = f"API Error: 400 {json.dumps(body(message))}"
    return "\n    ".join(text[at : at + 37] for at in range(0, len(text), 37))


PRINTOUTS = {
    "bare": str,
    "json": lambda m: json.dumps(body(m), indent=2),
    "python": lambda m: (
        f"Traceback:\n  File x\nopenai.BadRequestError: Error code: 400 - {body(m)}"
    ),
    "nested": lambda m: (
        f"Error code: 500 - {body(f'litellm.Error - {json.dumps(body(m)).encode()}')}"
    ),
    "router": lambda m: json.dumps(
        {"error": {"message": "Provider returned error", "metadata": {"raw": json.dumps(body(m))}}}
    ),
    "go": lambda m: f'POST "/v1": 400 Bad Request {json.dumps(body(m))}'.replace("'", "\\u0027"),
    "html": lambda m: f"<p>{m}</p>".replace("'", "&#39;"),
    "wrapped in a word": wrapped,
    "colours and times": lambda m: textwrap.indent(
        textwrap.fill(f"\x1b[31mError\x1b[0m {m}", 30), "app-1  | 2026-11-02T09:30:10Z "
    ),
    "node": lambda m: (
        f"AI_APICallError: {m}\n  at f (a.js:1:2) {{\n  requestBodyValues: "
        f"{{ messages: [Array] }},\n  responseBody: '{{\\n' +\n {json.dumps(body(m))[1:]!r}\n}}"
    ),
    "event": lambda m: f"event: error\ndata: {json.dumps(body(m))}\n\n",
}


@pytest.fixture
def check(tmp_path):
    def check(text):
        (tmp_path / "error.txt").write_text(text)
        return replay.check(tmp_path / "error.txt")[0]

    return check


@pytest.mark.parametrize("printout", PRINTOUTS)
def test_an_error_alone_names_its_contract_its_causes_and_one_command(check, printout):
    for message, (contract, kind) in MESSAGES.items():
        result = check(PRINTOUTS[printout](message))
        assert (result.verdict, result.provenance.get("contract")) == ("fail", contract), message
        (finding,) = result.findings
        assert (finding.kind, finding.advice.count("`hopreplay ")) == (kind, 1)
        assert "(1) " in finding.advice and "(2) " in finding.advice


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (f"Error code: 400 - {body('The maximum context length is 8 tokens')}", "context length"),
        ("prompt is too long: 210000 tokens > 200000 maximum", "context length"),
        (json.dumps(body("You exceeded your current quota")), "quota"),
        (f"AuthenticationError: Error code: 401 - {body('Bad key')}", "the key"),
        ("RateLimitError: 429 slow down", "rate limit"),
        (f"Error code: 400 - {body('No such thing')}", "nothing explains"),
        ("Error code: 400 - This request contains invalid JSON.", "nothing explains"),
        ("Error code: 503 - overloaded", "503"),
        ("The certificate could not be verified, and it returned an empty array.", "no model"),
    ],
)
def test_an_error_that_is_unrelated_to_state_is_inconclusive_and_says_why(check, text, why):
    result = check(text)
    assert (result.verdict, result.findings) == ("inconclusive", ())
    assert why in result.reason


def test_an_unknown_error_about_state_fails_without_a_contract(check):
    result = check(f"Error code: 400 - {body('the thinking block has a stale signature')}")
    assert (result.verdict, result.findings[0].kind) == ("fail", "altered")


def test_every_shipped_wording_is_recognised_and_has_causes():
    for contract in shipped():
        said = [(each.message, each.beside) for each in contract.rules]
        for words, beside in said + [(each.match, each.beside) for each in contract.wordings]:
            known = recognise([contract], " ".join((words, *beside)))
            assert known and len(known.causes) > 1, (contract.name, words)
            assert "{field}" not in known.meaning + "".join(known.causes)


def test_an_error_is_read_from_standard_input():
    ran = CliRunner().invoke(hopreplay, ["check", "-", "--json"], input=f"400 {SIGNATURE}\n")
    assert ran.exit_code == 1
    assert json.loads(ran.stdout)["results"][0]["provenance"]["contract"] == "anthropic"


def test_documents_in_a_folder_that_mention_an_error_are_left_out(tmp_path):
    for name in ("README.md", "notes.txt", "retry.py"):
        (tmp_path / name).write_text(f"# Error code: 400 - {PASS_BACK}\n")
    (tmp_path / "messages.json").write_text(json.dumps({"hint": PASS_BACK}))
    assert [each.verdict for each in replay.check(tmp_path)] == ["inconclusive"]


def test_a_validator_s_list_of_faults_is_read_and_its_status_is_said_once(tmp_path):
    place = ["body", "messages", 1, "assistant", "reasoning_content"]
    fault = {"type": "extra_forbidden", "loc": place, "msg": "Extra inputs are not permitted"}
    (tmp_path / "error.txt").write_text(f"Error code: 422 - {json.dumps({'detail': [fault]})}")
    (result,) = replay.check(tmp_path / "error.txt")
    assert [each.kind for each in result.findings] == ["forbidden"] and "mistral" in str(result)
    assert "The answer was 422: body.messages.1" in str(result)


LATE = "System message must be at the beginning."
EXTRA = {
    "type": "extra_forbidden",
    "loc": ("body", "messages", 2, "refusal"),
    "msg": "Extra inputs",
}
PASTES = {
    "no status": LATE,
    "single quotes": f"{{'error': {{'message': '{LATE}', 'code': 400,}},}}",
    "no last braces": f'{{"error": {{"message": "{LATE}", "code": 400',
    "no first braces": f'"message": "{LATE}", "code": 400}}}}',
    "no last quote": f'{{"error": {{"message": "{LATE}',
    "a comment": f'{{\n  // from the proxy\n  "error": {{"message": "{LATE}"}}\n}}',
    "an elision": f'{{"error": {{"type": ..., "message": "{LATE}", ...}}, ...}}',
    "bare quotes": f'400 {{"error": {{"message": "template "chat" says: {LATE}"}}}}',
    "curly quotes": f"{{“error”:{{“message”:“{LATE}”}}}}",
    "a line break": f'{{"error": {{"message": "Jinja Exception\n  {LATE}\n  in "<template>""}}}}',
    "only a message": json.dumps({"message": LATE}),
    "only a detail": json.dumps({"detail": LATE}),
    "only a string": json.dumps(LATE),
    "an app's own form": json.dumps({"name": "APIError", "data": {"message": LATE}}, indent=1),
    "a socket's frame": json.dumps({"type": "error", "status": 400, **body(LATE)}, indent=1),
    "a flat frame": json.dumps({"type": "error", "code": "bad", "message": LATE}),
    "a failed response": "event: response.failed\ndata: "
    + json.dumps({"type": "response.failed", "response": {"status": "failed", **body(LATE)}}),
    "a template's trace": (
        "500\n------------\nWhile executing CallExpression at line 85, column 32 in source:\n"
        "...first %}  {{- raise_exception('System message must be at the beginnin...\n     ^\n"
        "Error: Jinja Exception: System message must\nbe at the beginning."
    ),
    "a server's log": (
        "ERROR An error occurred in `transformers` while applying chat template\n"
        + "ERROR   File 'environment.py', line 942, in handle_exception\n" * 20
        + f"ERROR jinja2.exceptions.TemplateError: {LATE}"
    ),
    "an error event": f"400 event: error\ndata: {json.dumps(body(LATE) | {'event_type': 'error'})}",
    "a box": "│ ✕ API Error: System message must be  │\n│ at the beginning.                    │",
}


@pytest.mark.parametrize("paste", PASTES)
def test_a_damaged_or_unusual_paste_gives_the_one_fault(check, paste):
    result = check(PASTES[paste])
    assert (result.verdict, [each.kind for each in result.findings]) == ("fail", ["order"])
    assert "left out" not in str(result)


@pytest.mark.parametrize(
    "text",
    [
        '400 {"error": {"message": ..., "code": 400}}',
        '400 {"error": {"message": "no\nmore "quotes""}}',
        'data: {"type": "error", "error": {"message": <cut>, ...}}',
        '422 {"detail": [{"loc": ["body", ...], "msg": ..., "type": ...}]}',
        '{"request": {"model": ..., "messages": [{"role": "user", "content": ...}]}, '
        '"status": 400, "response": {"error": {"message": ...}}}',
    ],
)
def test_the_mark_for_what_was_left_out_is_never_printed(tmp_path, text):
    (tmp_path / "error.txt").write_text(text)
    for options in ([], ["--json"]):
        said = CliRunner().invoke(hopreplay, ["check", str(tmp_path / "error.txt"), *options])
        assert said.exit_code != 0 and not re.search("(\0|x00|u0000)left out", said.output)


def test_an_error_that_goes_on_is_read_to_its_end(check):
    bound = f"{SIGNATURE}.\n  The block is bound to a different\n  conversation."
    assert [each.kind for each in check(f"API Error: 400 {bound}").findings] == ["context"]


def test_a_validator_s_list_is_read_inside_quotes(check):
    fault = EXTRA | {"msg": "Extra inputs are not permitted", "input": "my secret plan"}
    result = check(f'400 "{[fault]}"')
    assert [each.field for each in result.findings] == ["refusal"]
    assert "secret" not in str(result)


@pytest.mark.parametrize(
    "text",
    [
        "Traceback (most recent call last):\n  File 'app.py', line 3\n"
        "json.decoder.JSONDecodeError: Expecting ',' delimiter: line 1 column 9 (char 8)",
        "Error code: 500 - APIError: Expecting value: line 1 column 1 (char 0)",
        f"main: chat template: {{% if late %}}{{{{ raise_exception('{LATE}') }}}}{{% endif %}}",
        "Each tool call has arguments and an id, and the system message is usually first.",
    ],
)
def test_text_that_only_resembles_a_refusal_is_no_failure(check, text):
    result = check(text)
    assert (result.verdict, result.findings) == ("inconclusive", ())


def test_a_gateway_may_relay_any_endpoint_s_words(tmp_path):
    turns = [{"role": each, "content": "hi"} for each in ("user", "assistant", "user")]
    request = {"model": "house", "messages": turns}
    response = body("Corrupted thought signature.")
    line = {"url": "http://gateway/v1/chat/completions", "request": request, "response": response}
    (tmp_path / "log.jsonl").write_text(json.dumps(line | {"status": 400}))
    (result,) = replay.check(tmp_path / "log.jsonl")
    assert [(each.kind, each.field) for each in result.findings] == [
        ("altered", "thoughtSignature")
    ]


def test_words_that_span_two_keys_are_quoted_as_they_were_said(check):
    error = {"message": "expected string, received undefined", "param": "messages.4.data"}
    result = check(f"status 400: {json.dumps({'error': error | {'key': 'hunter2'}})}")
    assert [each.message for each in result.findings] == [4] and "hunter2" not in str(result)


@pytest.mark.parametrize(
    "prefix",
    [
        "[GoogleGenerativeAI Error]: Error fetching from https://llm.invalid/v1beta/models/"
        "gemini-3:generateContent: [400 Bad Request] ",
        "Error: [GoogleGenerativeAI Error]: [400 ] ",
        "google.api_core.exceptions.InvalidArgument: 400 ",
        "google.genai.errors.ClientError: 400 INVALID_ARGUMENT. ",
    ],
)
def test_what_an_sdk_puts_before_the_words_is_not_quoted(check, prefix):
    words = "Function call is missing a thought_signature in functionCall parts."
    assert f"The answer was 400: {words}\n" in str(check(prefix + words))


def test_each_possible_cause_has_a_line_of_its_own_before_the_command():
    ran = CliRunner().invoke(hopreplay, ["check", "-"], input=PASS_BACK)
    assert re.search(r"first:\n(    \d\. [^;\n]+\n){3,}  To tell the causes apart", ran.stdout)


@pytest.mark.parametrize(
    "status", ["<400> ", "400 - ", "400 (Bad Request) ", 'POST "/v1": 400 Bad Request ']
)
@pytest.mark.parametrize(
    ("words", "meaning"),
    [
        ("Found an orphaned tool result.", "a result has no call"),
        ("A function response came without any call before it.", "a result has no call"),
        ("Two tool calls were left without a response.", "a call has no result"),
    ],
)
def test_new_words_after_any_form_of_the_status_name_a_broken_pair(check, status, words, meaning):
    (finding,) = check(status + words).findings
    assert meaning in finding.detail


@pytest.mark.parametrize(
    "text",
    [
        '{"message": "This tenant may not ask that.", "code": 400}',
        'Error code: 400 - {"message": "This tenant may not ask that.", "code": "denied"}',
        '{"error": {"message": "This tenant may\n not ask that.", "code": 400}}',
        "Error: 400 {'error': {'code': '400', 'message': 'This tenant\nmay not\n  ask that.'}}",
    ],
)
def test_unknown_words_are_quoted_from_a_flat_or_wrapped_error(check, text):
    assert check(text).reason.endswith("explains why: This tenant may not ask that.")


def test_an_endpoint_that_copies_words_is_not_taken_for_their_author(check):
    error = {"code": "400", "message": "Param Incorrect", "param": PASS_BACK}
    result = check(f"Error: 400 {json.dumps({'error': error})}")
    assert (result.verdict, result.provenance["contract"]) == ("fail", "mimo")
