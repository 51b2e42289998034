"""What the guard puts back into a request, in every dialect, and what it leaves alone."""

import json
from dataclasses import replace

import pytest

from replay.guard.repair import AMBIGUOUS, Repair
from tests.support.core import chooser, load_contract, scripted_contracts, shipped
from tests.support.wires import FINAL, FIRST, PARALLEL, SECOND, WIRES, Chat, Messages, R, ask, said

CHAT, CLAUDE = WIRES["chat"], WIRES["messages"]
BOUND = Messages(model="claude-opus-5-5")
each_wire = pytest.mark.parametrize("wire", WIRES.values(), ids=WIRES)


class Passing:
    """Requests that pass one after another, with a dictionary for a store."""

    def __init__(self, *contracts):
        self._choose = chooser(shipped(), [*map(load_contract, contracts)], ())
        self._states, self._contents = {}, {}

    def __call__(self, exchange, signed=False):
        repair = Repair.of(
            replace(exchange, status=0, response=""), self._choose, scripted_contracts()
        )
        found = {key: self._contents[key] for key in repair.keys if key in self._contents}
        repaired = repair.repaired(found, signed=signed)
        for keys, state, content in repair.entries(exchange.status, exchange.response):
            for key in keys:
                same = (
                    self._states.setdefault(key, state) == state
                    and self._contents.get(key) != AMBIGUOUS
                )
                self._contents[key] = content if same else AMBIGUOUS
        return repaired


def after(wire, issued, items, *contracts, **more):
    passing = Passing(*contracts)
    passing(ask(wire, wire.loop(), issued))
    return passing(ask(wire, items, **more))


def assert_restores(wire, issued, items, *contracts):
    repaired = after(wire, issued, items, *contracts)
    assert json.loads(repaired.body) == json.loads(ask(wire, wire.loop(issued)).request)
    assert (len(repaired.losses), repaired.misses) == (1, ())
    return repaired.losses[0][0]


def state_of(wire):
    return "reasoning" if wire.turn(FIRST) == wire.turn(FIRST.but(signature="x")) else "signature"


@each_wire
@pytest.mark.parametrize("turn", [FIRST, PARALLEL, FIRST.but(text="Let me look.")])
def test_an_intact_request_is_left_as_it_came(wire, turn):
    assert after(wire, turn, wire.loop(turn)) == (None, (), ())


@each_wire
@pytest.mark.parametrize("turn", [FIRST, PARALLEL, FIRST.but(text="Let me look.")])
def test_dropped_state_is_put_back_in_its_place(wire, turn):
    turn = (
        turn.but(reasoning=None) if wire is WIRES["gemini"] else turn
    )  # its summary is not needed
    turn = turn.but(reasoning=None) if wire is WIRES["openrouter"] else turn
    assert assert_restores(wire, turn, wire.loop(turn.bare)) == "dropped"


@each_wire
@pytest.mark.parametrize("kind", ["emptied", "altered", "placeholder"])
def test_a_damaged_copy_is_replaced(wire, kind):
    name = state_of(wire)
    damaged = {"emptied": "", "altered": getattr(FIRST, name)[:20], "placeholder": "n/a "}[kind]
    found = assert_restores(wire, FIRST, wire.loop(FIRST.but(**{name: damaged})))
    assert found in (kind, "dropped")


@pytest.mark.parametrize("name", ["chat", "messages", "converse", "ollama", "cohere", "responses"])
@pytest.mark.parametrize("said_too", [None, "Let me look."])
@pytest.mark.parametrize("form", ["<think>{}</think>", "<thinking>\n{}\n</thinking>\n\n", "{}\n"])
def test_reasoning_that_was_moved_into_the_content_is_moved_back(name, said_too, form):
    wire, turn = WIRES[name], FIRST.but(text=said_too)
    assert_restores(wire, turn, wire.loop(turn.bare.but(text=form.format(R) + (said_too or ""))))


@pytest.mark.parametrize("name", ["reasoning", "reasoning_text"])
@pytest.mark.parametrize("wire", [CHAT, Chat("gateway.example", "house")])
def test_renamed_reasoning_gets_its_name_back(wire, name):
    items = json.loads(json.dumps(wire.loop(FIRST)).replace("reasoning_content", name))
    assert assert_restores(wire, FIRST, items) == "renamed"


def test_reasoning_goes_back_under_the_name_that_the_contract_reads():
    issued = [CHAT.turn(FIRST.bare)[0] | {"reasoning": R}]
    repaired = after(CHAT, issued, CHAT.loop(FIRST), "vllm")
    message = json.loads(repaired.body)["messages"][1]
    assert (message["reasoning"], "reasoning_content" in message) == (R, False)


def test_a_reasoning_item_that_was_put_before_the_question_is_moved_and_not_doubled():
    wire = WIRES["responses"]
    question, reasoning, *rest = wire.loop(FIRST)
    assert_restores(wire, FIRST, [reasoning, question, *rest])


def test_blocks_between_calls_go_back_between_them():
    first, second = (CLAUDE.turn(each)[0]["content"] for each in (FIRST, SECOND))
    issued = [{"role": "assistant", "content": first + second}]
    results, passing = CLAUDE.results(PARALLEL), Passing()
    passing(ask(CLAUDE, CLAUDE.loop(), issued))
    for blocks in (
        [first[1], second[1]],
        [*first, second[1]],
        [first[0], second[0], first[1], second[1]],
    ):
        items = [*CLAUDE.loop(), {"role": "assistant", "content": blocks}, *results]
        assert json.loads(passing(ask(CLAUDE, items)).body)["messages"][1:2] == issued


def test_all_else_keeps_its_bytes():
    passing, lossy = Passing(), ask(CHAT, CHAT.loop(FIRST.bare))
    passing(ask(CHAT, CHAT.loop(), FIRST))
    odd = '"seed": 1.10000000000000000001e3, "role": "assistant"'
    request = lossy.request.replace('"role": "assistant"', odd).replace("{", '{"top_p": 1.0e0, ', 1)
    body = passing(replace(lossy, request=request)).body.decode()
    assert "1.10000000000000000001e3" in body and "1.0e0" in body


@pytest.mark.parametrize("contract", ["deepseek-r1", "openai"])
def test_nothing_goes_to_an_endpoint_that_does_not_take_it(contract):
    assert after(CHAT, FIRST, CHAT.loop(FIRST.bare), contract) == (None, (), ())


@each_wire
def test_a_turn_that_never_passed_is_a_miss_unless_it_was_issued_without_state(wire):
    assert after(wire, SECOND, wire.loop(FIRST.bare)) == (None, (), ("unknown",))
    assert after(wire, FIRST.bare, wire.loop(FIRST.bare)) == (None, (), ())


def test_a_short_id_fits_only_after_the_same_history():
    short = said(R, ("call_0", "Oban"))
    assert after(CHAT, short, CHAT.loop(short.bare)).losses
    assert after(CHAT, short, CHAT.loop(short.bare, prompt="And now?")).misses == ("unknown",)


@each_wire
def test_an_id_that_looks_random_fits_another_history_but_not_another_question(wire):
    earlier = wire.user("Hello.") + wire.turn(FINAL)
    assert after(wire, FIRST, wire.loop(FIRST.bare, prompt="And now?")) == (None, (), ("unknown",))
    if wire is not WIRES["gemini"]:  # its calls have no ids
        assert after(wire, FIRST, earlier + wire.loop(FIRST.bare)).losses


@each_wire
def test_another_result_or_other_words_beside_a_call_are_another_history(wire):
    def losses(history):
        return len(passing(ask(wire, history + wire.loop(short.bare)[1:])).losses)

    short, passing = said(R, ("call_0", "Mallaig")), Passing()
    passing(ask(wire, wire.loop(FIRST), short))
    result = json.dumps(wire.loop(FIRST)).replace("six", "ten").replace('"at": 6', '"at": 10')
    histories = wire.loop(FIRST), json.loads(result), wire.loop(FIRST.but(text="Edited."))
    assert [*map(losses, histories)] == [1, 0, 0]


def test_another_picture_is_another_history():
    def asked(url):
        return [{"role": "user", "content": [{"type": "image_url", "image_url": {"url": url}}]}]

    short, passing = said(R, ("call_0", "Oban")), Passing()
    passing(ask(CHAT, asked("data:,a"), short))
    rest = CHAT.loop(short.bare)[1:]
    assert [len(passing(ask(CHAT, asked(u) + rest)).losses) for u in ("data:,a", "data:,b")] == [
        1,
        0,
    ]


def test_two_answers_that_fit_and_differ_are_a_miss():
    passing, turns = Passing(), [said(text, ("call_0", "Oban")) for text in (R, "Think again.")]
    for turn in turns:
        passing(ask(CHAT, CHAT.loop(), turn))
    assert passing(ask(CHAT, CHAT.loop(turns[0].bare))) == (None, (), ("ambiguous",))


def test_an_answer_that_was_cut_off_is_not_kept():
    passing, first = Passing(), ask(CHAT, CHAT.loop(), FIRST)
    passing(replace(first, response=first.response.replace('"tool_calls"}', '"length"}')))
    assert passing(ask(CHAT, CHAT.loop(FIRST.bare))).misses == ("unknown",)


def test_a_placeholder_that_the_model_repeats_is_not_kept():
    passing, filled = Passing(), FIRST.but(reasoning=" ")
    passing(ask(CHAT, CHAT.loop(filled), SECOND.but(reasoning=" ")))
    assert passing(ask(CHAT, CHAT.loop(filled, SECOND.bare))).body is None


def test_a_request_that_is_signed_over_its_body_is_a_miss():
    passing, wire = Passing(), WIRES["converse"]
    passing(ask(wire, wire.loop(), FIRST))
    assert passing(ask(wire, wire.loop(FIRST.bare)), signed=True) == (None, (), ("signed",))


@pytest.mark.parametrize("wire", [BOUND, replace(BOUND, host="gateway.example")])
def test_a_signature_goes_back_only_behind_the_prefix_that_it_is_bound_to(wire):
    passing = Passing()
    passing(ask(wire, wire.loop(), FIRST))
    assert passing(ask(wire, wire.loop(FIRST.bare), SECOND)).losses
    lossy = wire.loop(FIRST.bare, SECOND.bare)
    assert len(passing(ask(wire, lossy)).losses) == 2
    assert passing(ask(wire, lossy, system="Be brief.")) == (None, (), ("bound", "bound"))


def test_no_signature_goes_in_front_of_one_that_was_signed_without_it():
    passing = Passing()
    passing(ask(BOUND, BOUND.loop(), FIRST))
    passing(ask(BOUND, BOUND.loop(FIRST.bare), SECOND), signed=True)
    assert passing(ask(BOUND, BOUND.loop(FIRST.bare, SECOND))) == (None, (), ("bound",))


def test_a_final_answers_reasoning_is_put_back_by_its_text():
    passing = Passing()
    passing(ask(CHAT, CHAT.loop(), FINAL))
    repaired = passing(ask(CHAT, CHAT.loop(FINAL.bare) + CHAT.user("And tomorrow?")))
    assert json.loads(repaired.body)["messages"][1]["reasoning_content"] == FINAL.reasoning


@pytest.mark.parametrize("typed", [{"type": "item_reference"}, {}])
def test_a_reference_to_an_item_that_was_not_stored_is_replaced_by_the_item(typed):
    wire = WIRES["responses"]
    question, reasoning, *rest = wire.loop(FIRST)
    assert_restores(wire, FIRST, [question, typed | {"id": reasoning["id"]}, *rest])


@pytest.mark.parametrize("name", ["messages", "converse", "responses"])
def test_reasoning_that_came_back_behind_the_text_goes_in_front_again(name):
    wire, turn = WIRES[name], FIRST.but(text="Let me look.")
    items = wire.loop(turn)
    blocks, at = (items, 1) if name == "responses" else (items[1]["content"], 0)
    blocks[at], blocks[at + 1] = blocks[at + 1], blocks[at]
    assert assert_restores(wire, turn, items) == "order"


def test_an_answer_behind_the_apps_own_opening_words_is_left_as_it_came():
    question, *rest = CLAUDE.loop(FIRST)
    items = [question, {"role": "assistant", "content": "Well,"}, *rest]
    assert after(CLAUDE, FIRST, items) == (None, (), ())


@each_wire
@pytest.mark.parametrize("place", ["six", "Oban", "wind"])
def test_half_of_an_emoji_is_restored_and_stops_no_restore(wire, place):
    def cut(items):
        return json.loads(json.dumps(items).replace(place, place + "\\ud83d"))

    turn = FIRST.but(reasoning=None) if wire in (WIRES["gemini"], WIRES["openrouter"]) else FIRST
    passing = Passing()
    passing(ask(wire, wire.loop(), cut(wire.turn(turn)), seed=float("nan")))
    body = passing(ask(wire, cut(wire.loop(turn.bare)), seed=float("nan"))).body
    whole = ask(wire, cut(wire.loop(turn)), seed=float("nan")).request
    assert json.loads(body.decode(), parse_constant=str) == json.loads(whole, parse_constant=str)
    assert b":NaN" in body


@each_wire
def test_a_fraction_in_a_turn_stops_no_restore(wire):
    turn = said(R, (FIRST.calls[0][0], 1.5))
    assert after(wire, turn, wire.loop(turn.bare)).losses


@each_wire
@pytest.mark.parametrize("odd", [["text"], {"a": "text"}, 7])
def test_state_of_another_json_type_is_replaced(wire, odd):
    assert_restores(wire, FIRST, wire.loop(FIRST.but(**{state_of(wire): odd})))


@pytest.mark.parametrize("key", ["reasoning_opaque", "x_context"])
def test_lost_state_in_an_unlisted_field_is_a_miss(key):
    wire = Chat("gateway.example", "house")
    issued = [wire.turn(FIRST.bare)[0] | {key: FIRST.signature}]
    assert after(wire, issued, wire.loop(FIRST.bare)) == (None, (), ("unlisted",))
    assert after(wire, issued, wire.loop() + issued + wire.results(FIRST)) == (None, (), ())
    assert after(wire, issued, wire.loop(FIRST.bare) + wire.user("Thanks.")) == (None, (), ())
