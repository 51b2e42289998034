"""The degrees of a damaged copy, and a case on either side of the numbers that only they use."""

import pytest

from replay.model import Value
from tests.support.core import Likeness, is_filler, likeness

TEXT = "My reasoning: the tide table for Oban comes first, and then the café's opening hours."
SIGNATURE = "EqQBCkYIBxgCKkD3vN8xTz1pLm0aRw7YhUc2JfXs9oKe4GiVb6"


@pytest.mark.parametrize(
    ("found", "degree"),
    [
        (TEXT[:30] + "… [truncated]", Likeness.COPY),
        (TEXT[20:50], Likeness.COPY),
        (TEXT + TEXT, Likeness.COPY),
        (TEXT.encode().decode("latin-1"), Likeness.COPY),
        pytest.param("table for Oba", Likeness.COPY, id="11 letters"),
        pytest.param("table for Ob", Likeness.SCRAP, id="10 letters"),
        ("reasoning", Likeness.SCRAP),
        ("[reasoning unavailable]", Likeness.SCRAP),
        (TEXT.replace("Oban", "Wick"), Likeness.SIMILAR),
        (TEXT + " Then answer.", Likeness.SIMILAR),
        ("Ask the harbour master instead.", Likeness.NONE),
    ],
)
def test_a_text_has_a_degree_of_likeness_to_the_reasoning(found, degree):
    assert likeness(found, TEXT) == degree


def test_a_piece_from_the_middle_counts_only_in_a_field_for_reasoning():
    assert likeness(TEXT[20:50], TEXT, named=False) == Likeness.NONE
    assert likeness(TEXT[:30], TEXT, named=False) == Likeness.COPY


def test_another_signature_of_the_same_issuer_is_similar_and_must_not_be_replaced():
    other = likeness(SIGNATURE[:8] + SIGNATURE[:7:-1], SIGNATURE, opaque=True)
    assert (other, other.adds_nothing) == (Likeness.SIMILAR, False)
    assert likeness(SIGNATURE[:20], SIGNATURE, opaque=True).adds_nothing


@pytest.mark.parametrize(
    ("kind", "text", "expected"),
    [
        pytest.param("reasoning", f"[{'so ' * 66}]", True, id="200 characters"),
        pytest.param("reasoning", f"[{'so ' * 66}x]", False, id="201 characters"),
        pytest.param("signature", SIGNATURE[:15], True, id="15 characters"),
        pytest.param("signature", SIGNATURE[:16], False, id="16 characters"),
        pytest.param("signature", "aB3dE5g" * 4, True, id="7 distinct"),
        pytest.param("signature", "aB3dE5gH" * 4, False, id="8 distinct"),
    ],
)
def test_a_filler_is_short_or_plain(kind, text, expected):
    assert is_filler(Value("state", text, kind)) == expected


@pytest.mark.parametrize("encoding", ["ascii", "latin-1"])
@pytest.mark.parametrize("errors", ["ignore", "replace"])
def test_a_text_that_went_through_a_narrow_encoding_is_a_copy(encoding, errors):
    text = (
        "The café's order 先查訂單 has to be looked up first, 然後 the refund, and then the parcel."
    )
    assert likeness(text.encode(encoding, errors).decode(encoding), text) == Likeness.COPY
