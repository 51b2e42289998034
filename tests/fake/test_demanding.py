"""The improvising model finds the faults that a gentle turn hides, and issues only legal turns."""

import json
import re
from itertools import groupby

import pytest

from replay.model import SIGNATURE_MARK, THOUGHT_MARK
from tests.support.demanded import NAMES, App

each_form = pytest.mark.parametrize("stream", [False, True], ids=["whole", "streamed"])
IN_FIELDS = ("chat", "vllm", "openrouter", "ollama", "cohere")
IN_BLOCKS = ("messages", "converse", "gemini")
IN_ITEMS = ("responses", "interactions")
READABLE = (*IN_FIELDS, "messages", "converse")
SIGNED = ("openrouter", *IN_BLOCKS, *IN_ITEMS)


def changed(value, mark, change):
    if isinstance(value, dict):
        return {key: changed(each, mark, change) for key, each in value.items()}
    if isinstance(value, list):
        return [changed(each, mark, change) for each in value]
    return change(value) if isinstance(value, str) and mark in value[:40] else value


def reasoning(change):
    return lambda turn, results: changed(turn, THOUGHT_MARK, change) + results


def signature(change):
    return lambda turn, results: changed(turn, SIGNATURE_MARK, change) + results


def is_call(block):
    calls = ("tool_use", "function_call")
    return block.get("type") in calls or bool(block.keys() & {"toolUse", "functionCall"})


def is_text(block):
    return block.get("type") in ("message", "model_output") or "text" in block


def blocks_key(message):
    return "parts" if "parts" in message else "content"


def by_call(turn):
    """Return the items of the turn up to its first call, and those of each other call."""
    first = turn[0]
    if calls := first.get("tool_calls"):
        bare = {"role": "assistant", "content": ""}
        return [[(bare if at else first) | {"tool_calls": [e]}] for at, e in enumerate(calls)]
    blocks = first[blocks_key(first)] if "role" in first and len(turn) == 1 else turn
    if not isinstance(blocks, list) or sum(map(is_call, blocks)) < 2:
        return [turn]
    groups = [blocks[:-1], blocks[-1:]]
    return groups if blocks is turn else [[first | {blocks_key(first): e}] for e in groups]


def by_result(results):
    if len(results) == 1 and results[0].get("role") == "user":
        key = blocks_key(results[0])
        return [[results[0] | {key: [each]}] for each in results[0][key]]
    return [[each] for each in results]


def each_call_with_its_result(turn, results):
    pairs = zip(by_call(turn), by_result(results) or [[]], strict=True)
    return [item for call, result in pairs for item in call + result]


def each_call_in_a_message(turn, results):
    return [item for call in by_call(turn) for item in call] + results


def only_the_first_call(turn, results):
    return by_call(turn)[0] + (by_result(results) or [[]])[0]


def only_the_first_result(turn, results):
    return turn + (by_result(results) or [[]])[0]


def text_and_rest(turn):
    first = turn[0]
    if first.get("tool_calls") and first["content"]:
        return [{"role": "assistant", "content": first["content"]}], [first | {"content": ""}]
    blocks = first[blocks_key(first)] if "role" in first and len(turn) == 1 else turn
    if not isinstance(blocks, list) or not any(map(is_call, blocks)):
        return [], turn
    groups = [e for e in blocks if is_text(e)], [e for e in blocks if not is_text(e)]
    if blocks is turn:
        return groups
    return [[first | {blocks_key(first): each}] if each else [] for each in groups]


def text_first(turn, results):
    text, rest = text_and_rest(turn)
    return text + rest + results


def text_after_the_calls(turn, results):
    text, rest = text_and_rest(turn)
    return rest + text + results


def text_after_the_results(turn, results):
    text, rest = text_and_rest(turn)
    return rest + results + text


def reasoning_with_the_text(turn, results):
    if not (turn[0].get("tool_calls") and turn[0]["content"]):
        return turn + results
    calls = {"role": "assistant", "content": "", "tool_calls": turn[0].pop("tool_calls")}
    return [*turn, calls, *results]


def without(value, is_lost):
    if isinstance(value, list):
        return [without(each, is_lost) for each in value if not is_lost(None, each)]
    if isinstance(value, dict):
        return {k: without(each, is_lost) for k, each in value.items() if not is_lost(k, each)}
    return value


def without_empty_reasoning(turn, results):
    def is_empty(key, value):
        if key:
            return key == "reasoning_content" and not value
        text = value.get("reasoningContent", {}).get("reasoningText", value)
        return "" in (text.get("thinking"), text.get("text")) or value.get("summary") == []

    return without(turn, is_empty) + results


def is_state(key, value):
    if key:
        return key.startswith(("reasoning", "thinking", "thoughtSignature"))
    return value.get("type") in ("thinking", "reasoning", "thought") or "reasoningContent" in value


def only_one_thought(keep):
    def is_thought(block):
        readable = "reasoningText" in block.get("reasoningContent", {})
        return readable or block.get("type") in ("thinking", "reasoning")

    def change(turn, results):
        blocks = turn[0]["content"] if "role" in turn[0] and len(turn) == 1 else turn
        thoughts = [each for each in blocks if is_thought(each)]
        lost = [each for each in thoughts if each is not thoughts[keep]]
        return without(turn, lambda key, value: key is None and value in lost) + results

    return change


FAULTS = {
    "only the first thought": (only_one_thought(0), ("messages", "converse", "responses")),
    "only the last thought": (only_one_thought(-1), ("messages", "converse", "responses")),
    "addresses masked": (reasoning(lambda text: re.sub(r"\w+@[\w.]+", "[email]", text)), READABLE),
    "cut at 255 characters": (reasoning(lambda text: text[:255]), READABLE),
    "cut at 65,536 characters": (reasoning(lambda text: text[:65536]), READABLE),
    "cut in the middle": (reasoning(lambda text: text[:9000] + text[9000:][-9000:]), READABLE),
    "signature cut at 255": (signature(lambda text: text[:255]), SIGNED),
    "signature cut at 64 KB": (signature(lambda text: text[:65536]), SIGNED),
    "emoji replaced": (reasoning(lambda text: re.sub("[^\0-\uffff]", "?", text)), READABLE),
    "only ASCII kept": (reasoning(lambda text: text.encode("ascii", "ignore").decode()), READABLE),
    "read as Latin-1": (reasoning(lambda text: text.encode().decode("latin-1")), READABLE),
    "escaped twice": (reasoning(lambda text: json.dumps(text)[1:-1]), READABLE),
    "stripped": (reasoning(str.strip), READABLE),
    "stripped at the end": (reasoning(str.rstrip), READABLE),
    "white space collapsed": (reasoning(lambda text: " ".join(text.split())), READABLE),
    "each call with its result": (each_call_with_its_result, NAMES),
    "each call in a message": (each_call_in_a_message, IN_FIELDS),
    "only the first call": (only_the_first_call, NAMES),
    "only the first result": (only_the_first_result, NAMES),
    "text first": (text_first, (*IN_FIELDS[:-1], "messages", "converse", *IN_ITEMS)),
    "text after the calls": (text_after_the_calls, (*IN_FIELDS[:-1], *IN_BLOCKS, *IN_ITEMS)),
    "text after the results": (
        text_after_the_results,
        (*IN_FIELDS[:-1], *IN_BLOCKS, *IN_ITEMS),
    ),
    "reasoning with the text": (reasoning_with_the_text, IN_FIELDS[:-1]),
    # DeepSeek's own API issues "" and refuses its absence: Oaklight/llm-rosetta#356.
    "empty reasoning dropped": (
        without_empty_reasoning,
        ("chat", "openrouter", "messages", "converse", "responses"),
    ),
}


def assert_one_error(app):
    result = app.result()
    found = [(each.severity, each.kind, each.field, each.detail) for each in result.findings]
    assert (result.verdict, [each[0] for each in found]) == ("fail", ["error"]), found


@each_form
@pytest.mark.parametrize("name", NAMES)
def test_a_sound_app_passes_with_no_finding(name, stream):
    app = App(name, stream=stream).ask().ask("And tomorrow?")
    result = app.result()
    assert (result.verdict, result.findings) == ("pass", ())
    assert [len(reply.message.calls) for reply in app.replies] == [2, 1, 1, 0, 2, 0]


CASES = [(fault, name) for fault, (_, names) in FAULTS.items() for name in names]


@each_form
@pytest.mark.parametrize(("fault", "name"), CASES)
def test_each_fault_is_one_error(fault, name, stream):
    assert_one_error(App(name, stream=stream, keep=FAULTS[fault][0]).ask())


@pytest.mark.parametrize("name", READABLE)
def test_an_app_that_skips_an_event_equal_to_the_last_gets_one_error(name):
    def without_repeats(stream):
        events = re.split(r"(?<=\n\n)" if "\n\n" in stream else r"(?<=\n)", stream)
        return "".join(event for event, _ in groupby(events))

    assert_one_error(App(name, stream=True, hear=without_repeats).ask())


@pytest.mark.parametrize("name", NAMES)
def test_state_that_is_lost_only_in_a_later_user_turn_is_one_error(name):
    app = App(name).ask()
    app.keep = lambda turn, results: without(turn, is_state) + results
    assert_one_error(app.ask("And tomorrow?"))


@pytest.mark.parametrize("name", ["chat", "messages", "converse", "responses", "gemini"])
@pytest.mark.parametrize("fault", ["signature cut at 64 KB", "stripped", "empty reasoning dropped"])
def test_a_fault_in_a_stored_conversation_is_one_error(name, fault):
    keep, names = FAULTS[fault]
    app = App(name).ask()
    app.history = keep(app.history, [])
    app.ask("And tomorrow?")
    # DeepSeek demands an empty value only within the current turn.
    if name in names and (name, fault) != ("chat", "empty reasoning dropped"):
        assert_one_error(app)
    else:
        assert app.result().verdict == "pass"


@pytest.mark.parametrize("name", ["vllm", "openrouter", "cohere"])
def test_a_change_that_only_warns_does_not_hide_a_missing_result(name):
    def with_new_ids(turn, results):
        written = json.dumps(turn + results)
        for call in turn[0].get("tool_calls", ()):
            written = written.replace(call["id"], f"app_{call['id']}")
        return json.loads(written)

    def keep(turn, results):
        return with_new_ids(turn, results[:1])

    assert App(name, keep=with_new_ids).ask().result().verdict == "pass"
    result = App(name, keep=keep).ask().result()
    assert ("error", "pairing") in [(each.severity, each.kind) for each in result.findings]


def test_kimi_needs_empty_reasoning_back():
    assert App("chat", model="kimi-k3").ask().result().verdict == "pass"
    assert_one_error(App("chat", model="kimi-k3", keep=without_empty_reasoning).ask())


@pytest.mark.parametrize("name", ["vllm", "ollama", "cohere"])
def test_an_empty_value_may_be_left_out_where_the_contract_does_not_need_it(name):
    def keep(turn, results):
        return without(turn, lambda key, value: key != "content" and value == "") + results

    assert App(name, keep=keep).ask().result().findings == ()


@pytest.mark.parametrize("name", NAMES)
def test_merging_equal_calls_is_one_warning(name):
    wanted = [{"name": "get_tide", "arguments": {"port": "Oban"}}]
    result = App(name, keep=only_the_first_call, wanted=wanted).ask().result()
    found = [(each.severity, each.trip[-1].note) for each in result.findings]
    assert (result.verdict, found) == ("pass", [("warning", "2 equal calls became 1")])
    assert_one_error(App(name, keep=each_call_with_its_result, wanted=wanted).ask())


@pytest.mark.parametrize("name", ["ollama", "gemini"])
def test_equal_calls_that_are_split_and_have_no_ids_are_one_error(name):
    def keep(turn, results):
        return without(each_call_with_its_result(turn, results), lambda key, _: key == "id")

    wanted = [{"name": "get_tide", "arguments": {"port": "Oban"}}]
    assert_one_error(App(name, keep=keep, wanted=wanted).ask())


def test_reasoning_in_tags_that_loses_its_closing_tag_is_told_as_cut():
    app = App("chat", keep=reasoning(lambda text: text[:255]), model="MiniMax-M2").ask()
    (finding,) = app.result().findings
    assert (finding.severity, finding.kind) == ("error", "altered")


def first_turn(name, **parameters):
    return App(name, **parameters).ask().replies[0].message


def thought(message):
    return next(each.text for each in message.state if not each.opaque)


def test_made_up_arguments_differ_from_call_to_call():
    replies = App("chat").ask().ask("And tomorrow?").replies
    assert len({call.arguments for each in replies for call in each.message.calls}) == 6


@pytest.mark.parametrize(
    ("name", "parameters", "calls", "speaks"),
    [
        ("chat", {}, 2, True),
        ("cohere", {}, 2, False),
        ("chat", {"parallel_tool_calls": False}, 1, True),
        ("responses", {"parallel_tool_calls": False}, 1, True),
        ("messages", {"tool_choice": {"type": "auto", "disable_parallel_tool_use": True}}, 1, True),
        ("messages", {"tool_choice": {"type": "any"}}, 2, False),
        ("vllm", {"tool_choice": "required"}, 2, False),
        ("responses", {"tool_choice": {"type": "function", "name": "get_tide"}}, 1, False),
        ("gemini", {"toolConfig": {"functionCallingConfig": {"mode": "ANY"}}}, 2, False),
        ("chat", {"response_format": {"type": "json_object"}}, 2, False),
    ],
)
def test_a_turn_has_only_what_its_request_allows(name, parameters, calls, speaks):
    turn = first_turn(name, **parameters)
    assert (len(turn.calls), bool(turn.text)) == (calls, speaks)


@pytest.mark.parametrize(
    ("name", "parameters", "tokens"),
    [
        ("chat", {"max_tokens": 100}, 100),
        ("chat", {"max_completion_tokens": 1000}, 1000),
        ("messages", {"max_tokens": 4096}, 4096),
        ("messages", {"thinking": {"type": "enabled", "budget_tokens": 1024}}, 1024),
        ("converse", {"inferenceConfig": {"maxTokens": 512}}, 512),
        ("cohere", {"thinking": {"token_budget": 500}}, 500),
        ("ollama", {"options": {"num_predict": 128}}, 128),
    ],
)
def test_reasoning_is_as_long_as_fits_the_limit(name, parameters, tokens):
    text = thought(first_turn(name, **parameters))
    assert max(255, 4 * tokens - 100) < len(text) <= 4 * tokens
    assert text[0].isspace() and text[-1].isspace() and "📦" in text


@pytest.mark.parametrize("name", NAMES)
def test_token_counts_stay_small(name):
    last = App(name).ask().ask("And tomorrow?").exchanges[-1].response
    counts = re.findall(r'(?i)(?:tokens|count)": ?(\d+)', last)
    assert 0 < max(map(int, counts)) < 1000


@pytest.mark.parametrize("name", READABLE)
def test_a_long_stream_has_few_events_and_its_mark_in_one_of_them(name):
    app = App(name, stream=True).ask()
    mark = re.search(rf"{THOUGHT_MARK}\w{{8}}", thought(app.replies[0].message))[0]
    assert mark in app.exchanges[0].response
    assert len(app.exchanges[0].chunks) < 300
