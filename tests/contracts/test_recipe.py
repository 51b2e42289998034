"""DeepSeek's Messages and Responses rules against its own validator."""

import json

import pytest

from tests.contracts.loops import DEEPSEEK, USER, Loop, add, both, drop, edit, put

recipe = pytest.importorskip("deepseek_recipe")

MODEL = "deepseek-v4-pro"
NEXT_TURN = edit("H", lambda history: [*history, USER | {"role": "assistant"}, USER])
UNTHOUGHT = "call_00_ET_abc"
NO_BLOCK, NO_ITEM = drop("H.-2.content.0"), drop("H.1")
TEXT = {"type": "text", "text": "Be brief."}
IMAGE = {"type": "image", "source": {"type": "url", "url": "http://127.0.0.1/a.png"}}


def then(path, item):
    return edit(path, lambda items: [*items, item])


ACCEPTED = {
    "deepseek-messages": [
        both(),
        drop("H.-2.content.0.signature"),
        put("H.-2.content.0.signature", "other"),
        put("H.-2.content.0.thinking", ""),
        add("tool_choice", {"type": "any"}),
        both(NO_BLOCK, NEXT_TURN),
        both(NO_BLOCK, then("H.-1.content", TEXT)),
        both(NO_BLOCK, then("H.-1.content", IMAGE)),
        both(NO_BLOCK, then("H", USER | {"role": "system"})),
        both(NO_BLOCK, add("thinking", {"type": "disabled"})),
        both(NO_BLOCK, add("output_config", {"effort": "none"})),
        both(
            NO_BLOCK,
            put("H.-2.content.-1.id", UNTHOUGHT),
            put("H.-1.content.0.tool_use_id", UNTHOUGHT),
        ),
    ],
    "deepseek-responses": [
        both(),
        drop("H.1.id"),
        put("H.1.content.0.text", " "),
        both(NO_ITEM, NEXT_TURN),
        both(NO_ITEM, then("H", USER | {"role": "developer"})),
        both(NO_ITEM, add("reasoning", {"effort": "none"})),
        both(NO_ITEM, put("H.-2.call_id", UNTHOUGHT), put("H.-1.call_id", UNTHOUGHT)),
    ],
}


def theirs(contract, body):
    strict = recipe.ConversionOptions(
        reasoning_content_behavior=recipe.ReasoningContentBehavior.Reject
    )
    form = recipe.MessagesRequest if contract == "deepseek-messages" else recipe.ResponsesRequest
    try:
        form(body).convert(strict.with_model_alias(MODEL, recipe.ModelVersion.DeepseekV4Pro))
    except recipe.ConversionError as refusal:
        return refusal.status_code, json.loads(refusal.body)["error"]
    return 200, None


@pytest.mark.parametrize(
    ("contract", "change"), [(name, row[1]) for name, rows in DEEPSEEK.items() for row in rows]
)
def test_we_refuse_what_it_refuses_in_its_words(contract, change):
    loop = Loop(contract, MODEL)
    change(loop.body)
    ours = loop.send(loop.body)
    status, error = theirs(contract, loop.body)
    assert (ours.status, status) == (400, 400)
    assert loop.broken()[0].explains(error["message"])
    assert json.loads(ours.response)["error"] | {"message": ""} == error | {"message": ""}


@pytest.mark.parametrize(
    ("contract", "change"), [(name, row) for name, rows in ACCEPTED.items() for row in rows]
)
def test_we_take_what_it_takes(contract, change):
    loop = Loop(contract, MODEL)
    change(loop.body)
    assert (loop.send(loop.body).status, theirs(contract, loop.body)[0]) == (200, 200)
