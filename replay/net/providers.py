"""The variables from which providers' SDKs and agents take an address and a key."""

import os
import re

from replay.net.environment import base_urls

DUMMY = "offline"
_PROVIDERS = {
    "OPENAI": "/v1",
    "ANTHROPIC": "",
    "GEMINI": "",
    "DEEPSEEK": "/v1",
    "OPENROUTER": "/v1",
    "GROQ": "",
    "MISTRAL": "/v1",
    "XAI": "/v1",
    "MOONSHOT": "/v1",
    "KIMI": "/v1",
    "DASHSCOPE": "/v1",
    "ZAI": "/v1",
    "MINIMAX": "/v1",
    "CEREBRAS": "",
    "TOGETHER": "/v1",
    "TOGETHER_AI": "/v1",
    "FIREWORKS": "/v1",
    "DEEPINFRA": "/v1",
    "OLLAMA": "",
    "HOSTED_VLLM": "/v1",
    "LITELLM_PROXY": "/v1",
}
"""Each has NAME_BASE_URL, NAME_API_BASE and NAME_API_KEY. Its SDKs expect this path in the URL."""
_OTHER_URLS = {
    "HOPREPLAY_URL": "",
    "GOOGLE_VERTEX_BASE_URL": "",
    "ANTHROPIC_API_URL": "",
    "GEMINI_API_BASE": "/v1beta",
    "GROQ_API_BASE": "/v1",
    "CEREBRAS_API_BASE": "/v1",
    "AZURE_OPENAI_ENDPOINT": "",
    "AZURE_API_BASE": "",
}
_OTHER_KEYS = (
    "GOOGLE_API_KEY",
    "GOOGLE_GENERATIVE_AI_API_KEY",
    "AZURE_OPENAI_API_KEY",
    "AZURE_API_KEY",
    "CO_API_KEY",
)
_AWS_KEYS = ("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY")
_VENDORS = """
AI AI21 AWS AZURE BASETEN BEDROCK CLAUDE CODEX COHERE COPILOT DATABRICKS GATEWAY GENAI GH GITHUB GLM
GOOGLE GPT GROK HF HUGGING HUGGINGFACE HUGGINGFACEHUB INFERENCE LITELLM LLM MODEL NVIDIA
PERPLEXITY PORTKEY QWEN REPLICATE VERTEX VERTEXAI VLLM WATSONX ZHIPU ZHIPUAI
"""
"""Further words that mark a credential as one that can pay for a model's answers."""
_CREDENTIAL = re.compile(
    r"(^|_)(KEYS?|(?<!MAX_)TOKEN|SECRET|CREDENTIALS|PAT)(_ID|_BEDROCK|_?\d+)?$"
)
_API_KEY = re.compile(
    r"API_?(KEYS?|TOKEN)(?!.*_(FILE|PATH|HEADER|NAME|ENV|VAR|HELPER|MS)$)(_|\d|$)"
)
_KEY_VALUE = re.compile(r"(sk-|AIza|gsk_|xai-|hf_|csk-|pplx-|nvapi-)[\w-]{16,}")


def provider_urls(origin: str) -> dict[str, str]:
    """Return the variables that point the SDKs of every common provider at `origin`."""
    paths = {
        f"{name}_{ending}": path
        for name, path in _PROVIDERS.items()
        for ending in ("BASE_URL", "API_BASE")
    }
    return base_urls(origin) | {name: origin + path for name, path in (paths | _OTHER_URLS).items()}


def model_keys() -> list[str]:
    """Return the names of this environment's variables that may hold a key to a model."""
    return sorted(name for name, value in os.environ.items() if _is_model_key(name.upper(), value))


def dummy_keys() -> dict[str, str]:
    """Return a dummy for each model key that is set, and for those that an SDK needs to start."""
    needed = (*(f"{name}_API_KEY" for name in _PROVIDERS), *_OTHER_KEYS)
    return dict.fromkeys((*needed, *model_keys()), DUMMY)


def aws_settings() -> dict[str, str]:
    """Return what an AWS SDK needs to start, and to look for credentials at no metadata address."""
    region = os.environ.get("AWS_REGION") or os.environ.get("AWS_DEFAULT_REGION") or "us-east-1"
    regions = {
        name: os.environ.get(name) or region for name in ("AWS_REGION", "AWS_DEFAULT_REGION")
    }
    switches = {"AWS_EC2_METADATA_DISABLED": "true", "AWS_IGNORE_CONFIGURED_ENDPOINT_URLS": "false"}
    return dict.fromkeys(_AWS_KEYS, DUMMY) | regions | switches


def _is_model_key(name: str, value: str) -> bool:
    of_a_vendor = not {*_PROVIDERS, *_VENDORS.split()}.isdisjoint(name.split("_"))
    named = _API_KEY.search(name) or (of_a_vendor and _CREDENTIAL.search(name))
    return bool(value and (named or _KEY_VALUE.fullmatch(value.strip())))
