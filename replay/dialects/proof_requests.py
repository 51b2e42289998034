"""Old names"""

# ruff: noqa
# mypy: ignore-errors
from replay.dialects import DIALECTS, PROVABLE, PROVABLE_TITLES, for_one_token
from replay.dialects.chat import DIALECT
from replay.dialects.chat.proof_requests import (
    IN_FIRST_ANSWER,
    NAMES,
    TITLE,
    fields_holding,
    results_after,
    spellings,
    with_fields,
    with_longer_call,
    with_longer_prompt,
    with_longer_result,
    with_text,
)

OLLAMA_CONTRACTS = ("ollama", DIALECTS["ollama"].usual_contract)
