from datetime import UTC, datetime

import pytest

from replay.dialects import dialect_at
from replay.model import Exchange, Message, Reply, Request, Value
from tests.support.core import choose, load_contract, shipped

CHAT, GENERATE = "/v1/chat/completions", "/v1/models/m:generateContent"
DEEPSEEK, PROXY = f"https://api.deepseek.com{CHAT}", f"http://proxy.test:4000{CHAT}"
V4 = "The `reasoning_content` in the thinking mode must be passed back to the API."
V32 = "Missing `reasoning_content` field in the assistant message at message index 2."
AZURE, FOUNDRY = "https://acme.openai.azure.com/openai", "https://acme.services.ai.azure.com"
MANTLE = "https://bedrock-mantle.us-east-1.api.aws"
VERTEX = "aiplatform.googleapis.com/v1/projects/p/locations/l"
CLAUDE = "/publishers/anthropic/models/claude-opus-5:streamRawPredict"
UNPAIRED = "(insufficient tool messages following tool_calls message)"


def chosen(url, model, reply=None, named=(), headers=None):
    exchange = Exchange(url, "", response_headers=headers or {})
    request = Request(dialect_at(url).name, model, False, ())
    return choose(shipped(), named, exchange, request, reply or Reply()).name


@pytest.mark.parametrize(
    ("url", "model", "name"),
    [
        (DEEPSEEK, "anything", "deepseek"),
        ("https://key@API.deepseek.com:443/chat/completions", "deepseek-flash", "deepseek"),
        ("https://api.deepseek.com/anthropic/v1/messages", "claude-opus-5", "deepseek-messages"),
        ("https://api.deepseek.com/responses", "deepseek-flash", "deepseek-responses"),
        ("https://api.anthropic.com/v1/messages", "claude-opus-5", "anthropic"),
        ("https://api.openai.com/v1/responses", "gpt-5", "openai-responses"),
        (f"https://api.openai.com{CHAT}", "gpt-5", "openai"),
        (f"https://generativelanguage.googleapis.com{GENERATE}", "gemini-3", "gemini"),
        (f"https://generativelanguage.googleapis.com/v1beta/openai{CHAT}", "x", "gemini-openai"),
        (f"https://aiplatform.googleapis.com{GENERATE}", "gemini-3", "vertex"),
        (f"https://us-east5-aiplatform.googleapis.com{GENERATE}", "gemini-3", "vertex"),
        (f"https://openrouter.ai/api{CHAT}", "deepseek/deepseek-v4-pro", "openrouter"),
        (f"https://api.moonshot.cn{CHAT}", "kimi-k3", "kimi"),
        ("https://api.z.ai/api/paas/v4/chat/completions", "glm-5", "glm"),
        ("https://api.z.ai/api/coding/paas/v4/chat/completions", "glm-5", "glm-coding"),
        (f"https://api.minimaxi.com{CHAT}", "MiniMax-M2", "minimax"),
        (f"https://dashscope-intl.aliyuncs.com/compatible-mode{CHAT}", "glm-5", "qwen"),
        ("https://api.x.ai/v1/responses", "grok-4", "xai"),
        (f"https://api.mistral.ai{CHAT}", "magistral-small-latest", "mistral"),
        (f"https://api.groq.com/openai{CHAT}", "kimi-k2", "groq"),
        (f"https://api.cerebras.ai{CHAT}", "gpt-oss-120b", "cerebras"),
        (f"https://api.cerebras.ai{CHAT}", "zai-glm-4.7", "cerebras-glm"),
        (f"http://localhost:11434{CHAT}", "deepseek-r1:8b", "ollama"),
        (f"https://ollama.com{CHAT}", "glm-4.7", "ollama"),
        # Clouds and regions.
        (f"https://{VERTEX}{CLAUDE}", "claude-opus-5", "anthropic"),
        (f"https://us-east5-{VERTEX}{CLAUDE}", "claude-opus-5", "anthropic"),
        (f"https://aiplatform.eu.rep.googleapis.com/v1{CLAUDE}", "claude-opus-5", "anthropic"),
        (f"https://aiplatform.eu.rep.googleapis.com{GENERATE}", "gemini-3", "vertex"),
        (f"https://{VERTEX}/endpoints/openapi{CHAT}", "google/gemini-3-pro", "gemini-openai"),
        (f"{FOUNDRY}/anthropic/v1/messages", "any-deployment", "anthropic"),
        (f"{MANTLE}/anthropic/v1/messages", "us.anthropic.claude-opus-5", "anthropic"),
        (f"{MANTLE}/openai/v1/responses", "openai.gpt-5.5", "openai-responses-bedrock"),
        (f"{AZURE}/v1/responses?api-version=preview", "gpt-5.1", "openai-responses"),
        (f"{AZURE}/deployments/d/chat/completions", "o4-mini", "openai"),
        ("https://eu.api.openai.com/v1/responses", "gpt-5", "openai-responses"),
        ("https://eu-west-1.api.x.ai/v1/responses", "grok-4", "xai"),
        (f"https://api.eu.mistral.ai{CHAT}", "magistral-small-latest", "mistral"),
        (f"https://eu.openrouter.ai/api{CHAT}", "x", "openrouter"),
        ("https://open.bigmodel.cn/api/paas/v4/chat/completions", "glm-5", "glm"),
        ("https://open.bigmodel.cn/api/coding/paas/v4/chat/completions", "glm-5", "glm-coding"),
        (f"https://w.us-east-1.maas.aliyuncs.com/compatible-mode{CHAT}", "qwen3-32b", "qwen"),
        (f"https://us-east5-aiplatform.mtls.googleapis.com{GENERATE}", "gemini-3", "vertex"),
        ("https://claude.googleapis.com/v1/invoke/v1/messages", "claude-opus-5", "anthropic"),
        (f"https://{VERTEX}/publishers/openai/v1/responses", "gpt-5", "openai-responses"),
        ("https://a.cognitiveservices.azure.us/v1/responses", "gpt-rosalind-1", "openai-responses"),
        ("https://bedrock-runtime.eu-west-1.api.aws/model/m/converse", "m", "bedrock"),
        ("https://bedrock-runtime.c.amazonaws.com.cn/v1/messages", "claude-opus-5", "anthropic"),
        (f"https://w.maas.qwencloudapi.com/compatible-mode{CHAT}", "qwen3-32b", "qwen"),
        (f"https://api.kimi.com/coding{CHAT}", "kimi-for-coding", "kimi"),
        # A host that serves many vendors' models gives no vendor's rules to another's.
        (f"{AZURE}{CHAT}", "DeepSeek-V4-Pro", "unknown"),
        (f"{FOUNDRY}/models/chat/completions", "gpt-oss-120b", "unknown"),
        (f"{MANTLE}{CHAT}", "openai.gpt-oss-120b", "unknown"),
        (f"{MANTLE}/anthropic/v1/messages", "minimax.minimax-m2", "unknown"),
        (f"https://{VERTEX}/endpoints/openapi{CHAT}", "deepseek-ai/deepseek-v3.2-maas", "unknown"),
        (f"https://{VERTEX}/endpoints/openapi{CHAT}", "openai/gpt-oss-120b-maas", "unknown"),
        # Another host has other rules, whatever the model is called.
        (PROXY, "deepseek-v4-pro", "unknown"),
        (f"https://api.deepseek.com.example.test{CHAT}", "deepseek-v4-pro", "unknown"),
        (f"https://api.x.ai{CHAT}", "grok-4", "unknown"),
        # With no host, the model decides, unless anybody may be serving it.
        (CHAT, "deepseek-reasoner", "deepseek"),
        (CHAT, "glm-5", "glm"),
        (CHAT, "qwen3.6-plus", "qwen"),
        (GENERATE, "gemini-3", "gemini"),
        ("/v1/messages", "claude-opus-5", "anthropic"),
        ("/v1/responses", "gpt-5", "openai-responses"),
        (CHAT, "mistral-large-4", "mistral"),
        (CHAT, "mistral-medium-3.5", "mistral"),
        (CHAT, "ministral-3-8b-2512", "mistral"),
        (CHAT, "Mistral-Small-3.2-24B-Instruct-2506", "unknown"),
        (CHAT, "mistral-small3.2:24b", "unknown"),
        (CHAT, "qwen3-32b", "unknown"),
        (CHAT, "gpt-oss-120b", "unknown"),
        (CHAT, "deepseek-r1:8b", "unknown"),
        (CHAT, "google/gemini-3-pro", "unknown"),
    ],
)
def test_the_host_and_path_come_before_the_model(url, model, name):
    assert chosen(url, model) == name


@pytest.mark.parametrize(
    ("day", "answered_as", "name"),
    [
        ("2025-01-20", "deepseek-reasoner", "deepseek-r1"),
        ("2025-08-20", "deepseek-reasoner", "deepseek-r1"),
        ("2025-08-21", "deepseek-reasoner", "deepseek-v3.1"),
        ("2025-11-30", "deepseek-chat", "deepseek-v3.1"),
        ("2025-12-01", "deepseek-reasoner", "deepseek-v3.2"),
        ("2026-04-10", "deepseek-reasoner", "deepseek-v3.2"),
        ("2026-04-28", "deepseek-v4-flash", "deepseek"),
        ("2026-06-01", "deepseek-reasoner", "deepseek"),
    ],
)
def test_deepseek_reasoner_means_what_it_meant_that_day(day, answered_as, name):
    moment = datetime.fromisoformat(day).replace(tzinfo=UTC)
    reply = Reply(model=answered_as, body={"created": moment.timestamp()})
    assert chosen(DEEPSEEK, "deepseek-reasoner", reply) == name
    headers = {"date": f"{moment:%a, %d %b %Y %H:%M:%S} GMT"}
    assert chosen(DEEPSEEK, "deepseek-reasoner", Reply(model=answered_as), (), headers) == name


@pytest.mark.parametrize("created", ["soon", 1e30, [1], 0])
def test_without_a_readable_date_todays_rules_hold(created):
    assert chosen(DEEPSEEK, "deepseek-reasoner", Reply(body={"created": created})) == "deepseek"


@pytest.mark.parametrize("url", [DEEPSEEK, PROXY])
@pytest.mark.parametrize(
    ("error", "name"),
    [
        (V4, "deepseek"),
        (UNPAIRED, "deepseek"),
        (V32, "deepseek-v3.2"),
        ("It is an intermediate result for display purposes only", "deepseek-r1"),
    ],
)
def test_the_words_of_a_refusal_tell_whose_it_is(url, error, name):
    assert chosen(url, "deepseek-reasoner", Reply(error=error)) == name


def test_a_deployment_is_known_by_the_model_that_answers():
    url = f"{AZURE}/deployments/gpt-5/chat/completions"
    assert chosen(url, "prod", Reply(model="gpt-5-2025-08-07")) == "openai"
    assert chosen(url, "gpt-5", Reply(model="Kimi-K2.5")) == "unknown"


@pytest.mark.parametrize(
    ("deployment", "state", "name"),
    [
        ("prod", (Value("encrypted_content", "gAAAA", "encrypted"),), "openai-responses"),
        ("grok-4", (Value("encrypted_content", "gAAAA", "encrypted"),), "unknown"),
        ("prod", (Value("reasoning_text", "Hm."),), "unknown"),
        ("prod", (), "unknown"),
    ],
)
def test_a_deployment_with_a_name_of_its_own_is_known_by_its_state(deployment, state, name):
    reply = Reply(Message(None, "assistant", state=state), model=deployment)
    assert chosen(f"{AZURE}/v1/responses", deployment, reply) == name


def test_with_no_host_state_in_a_foreign_place_rules_the_vendor_out():
    reply = Reply(Message(None, "assistant", state=(Value("reasoning", "Hm."),)))
    assert chosen(CHAT, "glm-5", reply) == "unknown"


@pytest.mark.parametrize(
    ("hosts", "url", "name"),
    [
        ("[proxy.test]", PROXY, "own"),
        ("[proxy.test:4000/v1]", PROXY, "own"),
        ("['*.test']", PROXY, "own"),
        ("[proxy.test:4001]", PROXY, "unknown"),
        ("[proxy.test/v]", PROXY, "unknown"),
        ("[proxy.test]", DEEPSEEK, "deepseek"),
        ("[proxy.test]", CHAT, "own"),
        ("[]", DEEPSEEK, "own"),
        ("[]", PROXY, "own"),
        ("[]", "https://api.anthropic.com/v1/messages", "anthropic"),
    ],
)
def test_a_users_contract_holds_at_its_hosts_or_everywhere(tmp_path, hosts, url, name):
    (tmp_path / "own.yaml").write_text(f"extends: deepseek\nhosts: {hosts}\n")
    assert chosen(url, "m", named=[load_contract("own.yaml", tmp_path)]) == name


def test_a_shipped_contract_that_is_named_holds_at_any_host():
    named = [load_contract("kimi"), load_contract("deepseek")]
    assert chosen(PROXY, "deepseek-v4-pro", named=named) == "deepseek"
    assert chosen(PROXY, "kimi-k3", named=named) == "kimi"
