"""The variables from which providers' SDKs and agents take an address and a key."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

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
    "AZURE_AI_API_BASE": "",
    "ANTHROPIC_AWS_BASE_URL": "",
    "ANTHROPIC_BEDROCK_MANTLE_BASE_URL": "",
    "ANTHROPIC_FOUNDRY_BASE_URL": "",
    "ANTHROPIC_GOOGLE_CLOUD_BASE_URL": "",
    "ANTHROPIC_VERTEX_BASE_URL": "/v1",
    "AWS_BEDROCK_BASE_URL": "/v1",
    "BEDROCK_MANTLE_API_BASE": "/v1",
    "COHERE_API_BASE": "/v2/chat",
    "VERTEXAI_API_BASE": "",
}
_OTHER_KEYS = (
    "GOOGLE_API_KEY",
    "GOOGLE_GENERATIVE_AI_API_KEY",
    "AZURE_OPENAI_API_KEY",
    "AZURE_API_KEY",
    "AZURE_AI_API_KEY",
    "ANTHROPIC_FOUNDRY_API_KEY",
    "CO_API_KEY",
    "COHERE_API_KEY",
    "AWS_ACCESS_KEY_ID",
    "AWS_SECRET_ACCESS_KEY",
)
PROVIDER_KEYS = (*(f"{name}_API_KEY" for name in _PROVIDERS), *_OTHER_KEYS)
"""An SDK refuses to start without its own."""
_ALSO_CALLED = {
    "BEDROCK": "AWS",
    "CO": "COHERE",
    "GLM": "ZAI",
    "GOOGLE": "GEMINI",
    "KIMI": "MOONSHOT",
    "QWEN": "DASHSCOPE",
    "VERTEX": "GEMINI",
}
_LOGINS = (
    "AWS_CONFIG_FILE",
    "AWS_SHARED_CREDENTIALS_FILE",
    "AZURE_CONFIG_DIR",
    "CLOUDSDK_CONFIG",
    "GOOGLE_APPLICATION_CREDENTIALS",
)
"""Each names a file or folder with a login. While it is unset, SDKs look in the home folder."""
_REMOVED = re.compile(
    r"(AWS|AWS_DEFAULT|ANTHROPIC)_PROFILE|AWS_CONTAINER_\w+|AWS_WEB_IDENTITY_TOKEN_FILE"
    r"|AZURE_CLIENT_CERTIFICATE_PATH|ANTHROPIC_FOUNDRY_RESOURCE|(ANTHROPIC|OPENAI)_CUSTOM_HEADERS"
)
"""Further ways to a login or to a real host, for which an SDK would take no dummy."""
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
_URL_NAME = re.compile(r"([A-Z]+)_(API_)?(BASE_?URL|BASE|URL|URI|HOST|ENDPOINT)(_|$)")
_PROVIDER_HOST = re.compile(
    rf"(^|\.)api\.({'|'.join(_PROVIDERS)}|x|z|cohere)\.\w+$|openrouter\.ai$|\.openai\.azure\."
    r"|(generativelanguage|aiplatform|claude)\.googleapis\.com$|^bedrock-|^dashscope"
    r"|\.qwencloudapi\.com$",
    re.IGNORECASE,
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


def provider_of(name: str) -> str:
    """Return the provider that the name of a variable or a contract begins with."""
    word = re.split(r"[_-]", name.upper())[0]
    return _ALSO_CALLED.get(word, word)


def model_keys() -> list[str]:
    """Return the names of this environment's variables that may hold a key to a model."""
    return sorted(name for name, value in os.environ.items() if _is_model_key(name.upper(), value))


def offline_variables(origin: str, folder: Path) -> dict[str, str | None]:
    """Return the changes that leave an app no real key, login or address of a model.

    Its SDKs then lead to `origin`. None removes a variable. `folder` is an empty scratch folder.
    """
    (key_file := folder / "key").write_text(DUMMY, "utf-8")
    region = os.environ.get("AWS_REGION") or os.environ.get("AWS_DEFAULT_REGION") or "us-east-1"
    return {
        **dict(_own_urls(origin)),
        **provider_urls(origin),
        **dict.fromkeys((*PROVIDER_KEYS, *model_keys()), DUMMY),
        **dict.fromkeys(filter(_names_a_key_file, os.environ), str(key_file)),
        **{name: str(folder / name.lower()) for name in _LOGINS},
        **dict.fromkeys(filter(_REMOVED.fullmatch, os.environ)),
        **{name: os.environ.get(name) or region for name in ("AWS_REGION", "AWS_DEFAULT_REGION")},
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_IGNORE_CONFIGURED_ENDPOINT_URLS": "false",
    }


def _own_urls(origin: str) -> Iterator[tuple[str, str]]:
    """Yield each variable that holds a model's address under any name, with `origin` put in."""
    for name, value in os.environ.items():
        if url := re.fullmatch(r"https?://([^/\s]+)([^?\s]*)\S*", value.strip()):
            named = _URL_NAME.search(name.upper())
            if _PROVIDER_HOST.search(url[1]) or (named and named[1] in (*_PROVIDERS, "LLM")):
                yield name, origin + url[2]


def _names_a_key_file(name: str) -> bool:
    key = re.sub(r"_(FILE|PATH)$", "", name.upper())
    return key != name.upper() and _is_model_key(key, os.environ[name])


def _is_model_key(name: str, value: str) -> bool:
    of_a_vendor = not {*_PROVIDERS, *_VENDORS.split()}.isdisjoint(name.split("_"))
    named = _API_KEY.search(name) or (of_a_vendor and _CREDENTIAL.search(name))
    return bool(value and (named or _KEY_VALUE.fullmatch(value.strip())))
