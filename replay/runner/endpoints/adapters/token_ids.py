"""Reading a prompt back from its token ids, which vLLM and SGLang offer under one parameter."""

from replay.dialects.proof_requests import IN_FIRST_ANSWER
from replay.model import JSON, Exchange
from replay.runner.endpoints.adapters.adapter import PromptRequests, text_in, value_in

METHOD = "token ids"
PARAMETER = "return_token_ids"


def prompt(requests: PromptRequests, body: JSON) -> str | None:
    """Return the detokenized prompt. /tokenize is no use: it parses messages in its own way."""
    answer, model = requests.generate(body), body.get("model")
    if ids := value_in(answer, "prompt_token_ids"):  # vLLM
        return text_in(requests.post("/detokenize", {"model": model, "tokens": ids}), "prompt")
    if ids := value_in(answer, *IN_FIRST_ANSWER, "prompt_token_ids"):  # SGLang
        asked = {"model": model, "tokens": ids, "skip_special_tokens": False}
        return text_in(requests.post("/detokenize", asked), "text")
    return None


def sent(exchange: Exchange) -> bool:
    return f'"{PARAMETER}"' in exchange.request
