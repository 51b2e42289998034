"""A step's `params`, for any dialect.

A scenario runs against every provider, so `tool_choice` and `response_format` are written once, as
in Chat Completions, and each dialect writes them in its own way. All else is sent as it stands.
"""

from collections.abc import Iterator

from replay.dialects.chat import params as chat_params
from replay.dialects.registry import DEFAULT_DIALECT, DIALECTS
from replay.model import JSON, Scenario
from replay.wire import shapes


def with_step_params(body: JSON, params: JSON, dialect: str) -> JSON:
    """Return a request with a step's `params`. A choice or a format replaces the one before it."""
    whole = (chat_params.CHOICE, chat_params.FORMAT)
    written = [each for _, each in _written(params, dialect) if each]
    replaced = {key for each in written for key in each if key in whole}
    body = {key: value for key, value in body.items() if key not in replaced}
    for each in written:
        body = shapes.merged(body, each)
    return body


def unwritable_params(scenario: Scenario, dialect: str) -> list[str]:
    """Return the names of the steps' `params` that a dialect has no way to write."""
    pairs = (pair for step in scenario.steps for pair in _written(step.params, dialect))
    return sorted({key for key, written in pairs if written is None})


def _written(params: JSON, dialect: str) -> Iterator[tuple[str, JSON]]:
    writer = DIALECTS[dialect]
    for key, value in params.items():
        if dialect == DEFAULT_DIALECT:
            yield key, {key: value}
        elif choice := chat_params.choice_in({key: value}):
            yield key, writer.write_choice(*choice)
        elif chat_params.asks_for_json({key: value}):
            yield key, writer.write_format(value.get("json_schema"))
        else:
            yield key, {key: value}
