import pytest

from replay.fake.player import Player
from replay.model import Exchange

A, B = '{"a": 1, "z": 2}', '{"b": 1}'
RESPELLED = '{"z":2,"a":1}'


def player(*requests):
    return Player(Exchange("url", body, 200, str(number)) for number, body in enumerate(requests))


@pytest.mark.parametrize(
    ("recorded", "sent", "answers"),
    [
        ([A, B, A], [A, B, A, A, B], "01221"),
        ([A, B, A], [A, A, B, A], "0212"),
        ([A, B, A], [B, A, A], "102"),
        ([A, RESPELLED, B], [RESPELLED, A, B], "012"),
        ([A, A], [RESPELLED, A], "01"),
        ([A, B, A], [A, '{"b": true}', '{"b": 1.0}', B, RESPELLED], "0--12"),
    ],
)
def test_equal_bodies_get_their_answers_in_order_however_they_are_spelled(recorded, sent, answers):
    played = map(player(*recorded).play, sent)
    assert "".join(each.response if each else "-" for each in played) == answers


def test_a_miss_is_held_against_the_next_request_that_was_not_played():
    cassette = player(A, B)
    cassette.play(A)
    assert cassette.differences('{"b": 2}') == ["b changed"]
    cassette.play(B)
    assert cassette.differences(A) == ["it is one request more than was recorded"]
