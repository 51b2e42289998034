"""The status of an error that a log, a trace or a report has only as text."""

import pytest

from replay.readers.logged_calls import status_in, status_of_error


@pytest.mark.parametrize(
    ("error", "status"),
    [
        ("Error code: 400 - {'error': {'message': 'no'}}", 400),
        ("OpenAI API error (422): no", 422),
        ("503 upstream connect error", 503),
        ("BadRequestError: max_tokens: 500 is too small", 400),
        ("invalid_request_error: budget_tokens: 512 is below 1024", 400),
        ("ValidationException: messages.1 has no thinking block", 400),
        ("AuthenticationError: no such key", 401),
        ("litellm.RateLimitError: too many reasoning tokens a minute", 429),
        ("API Error: overloaded_error", 500),
        ("Connection reset by peer", 0),
    ],
)
def test_an_error_has_one_status_wherever_it_is_found(error, status):
    assert (status_of_error(error), status_in(error)) == (status, status)


@pytest.mark.parametrize(
    ("error", "status"),
    [
        ("the request failed: 401 invalid_request_error", 401),
        ("bad request", 400),
        ("AI_APICallError: Cannot connect to API", 0),
    ],
)
def test_a_logged_error_needs_no_label_but_may_have_had_no_answer(error, status):
    assert status_of_error(error) == status
