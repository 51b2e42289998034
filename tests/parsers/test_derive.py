"""What a model generates, derived by templates of our own behind a server of one token a letter."""

import json

import pytest

from replay.config.catalogue import catalogue
from replay.engine.scripted import ScriptedEngine, Unwritable
from replay.model import Answer, Call, Place

STOP = "¶"
CALL = Answer("Hm.", "", (Call("", "get_order", '{"id": "A7", "note": null}'),))


def engine_with(serve, write, opening=""):
    """`write` gives the text of a model's message. `opening` is what the prompt begins it with."""
    state = {}

    def answer(request):
        body = request.content and request.body
        if request.path == "/_hopreplay":
            return 200, json.dumps(state.pop("last", None))
        if request.path == "/tokenize":
            return 200, {"tokens": [*map(ord, body["prompt"])]}
        if request.path == "/detokenize":
            return 200, {"prompt": "".join(map(chr, body["tokens"]))}
        if body:
            turns = (
                f"M:{write(each)}{STOP}" if each["role"] == "assistant" else f"U:{each['content']}"
                for each in body["messages"]
            )
            prompt = "".join(turns) + (
                f"M:{opening}" if body.get("add_generation_prompt", 1) else ""
            )
            state["last"] = {"prompt": [*map(ord, prompt)], "stops": [ord(STOP)]}
        return 200, {"data": [{"id": "model"}]}

    return ScriptedEngine(serve(answer).url)


def derived(engine, answer):
    return engine.derive(engine.request_at(catalogue("parsers")[0], Place(1, 1)), answer)


def calls(message):
    functions = (each["function"] for each in message.get("tool_calls", ()))
    return "".join(f"{each['name']}{each['arguments']}" for each in functions)


def thinking(message):
    thought = f"({message['reasoning']})" if "reasoning" in message else ")"
    return thought + message["content"] + calls(message)


def test_what_the_prompt_opens_is_not_generated_again(serve):
    generated = derived(engine_with(serve, thinking, "("), CALL)
    assert generated.text == 'Hm.)get_order{"id": "A7", "note": null}'
    assert generated.ids == tuple(map(ord, generated.text))


def test_empty_reasoning_is_derived_where_history_leaves_out_its_opening(serve):
    assert derived(engine_with(serve, thinking, "("), Answer("", "Yes.")).text == ")Yes."


def test_no_reasoning_is_expected_of_a_template_that_writes_none(serve):
    assert derived(engine_with(serve, calls), CALL).answer.reasoning is None


def test_a_template_that_writes_only_the_id_gets_one_with_the_name(serve):
    def by_id(message):
        return "".join(e["id"] + e["function"]["arguments"] for e in message["tool_calls"])

    assert derived(engine_with(serve, by_id), CALL).text.startswith("functions.get_order:0{")


@pytest.mark.parametrize(
    ("write", "opening", "why"),
    [
        (lambda message: message["content"], "", "does not write the call"),
        (calls, "(", "does not extend its prompt"),
        (lambda message: thinking(message).replace("null", "None"), "", "an argument"),
        (calls, "", "leaves out the turn's text"),
        (lambda message: calls(message) + message["content"], "", "text after its call"),
    ],
)
def test_a_turn_that_the_template_distorts_is_refused(serve, write, opening, why):
    with pytest.raises(Unwritable, match=why):
        derived(engine_with(serve, write, opening), Answer("Hm.", "Wait.", CALL.calls))


def test_the_turns_for_apps_have_long_and_empty_reasoning():
    sizes = [len(each.steps[0].answer.reasoning.encode()) for each in catalogue("apps")]
    assert (min(sizes), max(sizes) > 64 << 10) == (0, True)
