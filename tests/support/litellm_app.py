"""Tool loops on the real LiteLLM with our callback. Each writes a log of its own, named for it."""

import asyncio
import os
import sys
import time
from pathlib import Path

LISTS = ("MODEL_COST_MAP", "ANTHROPIC_BETA_HEADERS", "AUTOROUTER_PRESETS", "BLOG_POSTS")
os.environ.update({f"LITELLM_LOCAL_{name}": "True" for name in (*LISTS, "POLICY_TEMPLATES")})
os.environ["LITELLM_MODE"] = "PRODUCTION"

import litellm  # noqa: E402

from replay.litellm_callback import logger  # noqa: E402

litellm.disable_hf_tokenizer_download = True
litellm.callbacks = [logger]
KEY = "kq7-Vd93mLx02PzRt5Ub"
TOOLS = [{"type": "function", "function": {"name": "get_book", "parameters": {"type": "object"}}}]
MODELS = {
    "deepseek": ("deepseek/deepseek-v4-pro", "/v1", {}),
    "openai": ("openai/deepseek-v4-pro", "/v1", {}),
    "vllm": ("hosted_vllm/deepseek-v4-pro", "/v1", {}),
    "claude": ("anthropic/claude-sonnet-4-6", "", {"thinking": {"type": "adaptive"}}),
    "gemini": ("gemini/gemini-3.1-pro-preview", "/v1beta", {}),
}


async def loop(name):
    """`name` is a key of MODELS, and after it any of -stream, -async, -drops, -lean, -private."""
    provider, *ways = name.split("-")
    model, path, extra = MODELS[provider]
    log = Path(f"{name}.jsonl")
    os.environ["HOPREPLAY_LITELLM_LOG"] = str(log)
    litellm.turn_off_message_logging = "private" in ways
    history = [{"role": "user", "content": f"Is {name} on the shelf? My key is {KEY}"}]
    settings = {"api_base": os.environ["HOPREPLAY_URL"] + path, "api_key": KEY, "tools": TOOLS}
    settings |= extra | {"stream": "stream" in ways, "extra_headers": {"x-api-key": KEY}}
    for calls in (1, 2):
        try:
            if "async" in ways:
                answer = await litellm.acompletion(model, history, **settings)
                chunks = [each async for each in answer] if "stream" in ways else None
            else:
                answer = litellm.completion(model, history, **settings)
                chunks = list(answer) if "stream" in ways else None
        except litellm.BadRequestError:
            await logged(log, calls)
            break
        await logged(log, calls)
        answer = litellm.stream_chunk_builder(chunks) if chunks else answer
        message = answer.choices[0].message.model_dump(exclude_none=True)
        if "drops" in ways:
            message = {key: message[key] for key in ("role", "tool_calls")}
        if "lean" in ways:
            message.pop("provider_specific_fields", None)
        history.append(message)
        for call in message["tool_calls"]:
            history.append({"role": "tool", "tool_call_id": call["id"], "content": "Yes"})


async def logged(log, calls):
    """Wait for LiteLLM, which logs in the background."""
    deadline = time.monotonic() + 10
    while time.monotonic() < deadline and not (
        log.exists() and log.read_text().count("\n") >= calls
    ):
        await asyncio.sleep(0.05)


async def main():
    for name in sys.argv[1:]:
        await loop(name)


asyncio.run(main())
