"""`cost` on real traffic, against sums that use none of hopreplay's readers or dialects."""

import base64
import gzip
import json
from collections import defaultdict

import pytest
import yaml

from tests.support.folder import ROOT, Folder

TRAFFIC = ROOT.parent / "shared/traffic"
KINDS = ("prompt_tokens", "completion_tokens", "reasoning_tokens")
pytestmark = pytest.mark.skipif(not TRAFFIC.is_dir(), reason="../shared/traffic is absent")


class Loader(yaml.CSafeLoader):
    pass


Loader.add_constructor("!binary", Loader.construct_yaml_binary)


def bodies(path):
    text = path.read_text("utf-8")
    if path.suffix == ".sse":
        return [text]
    if path.suffix == ".har":
        return [each["response"]["content"]["text"] for each in json.loads(text)["log"]["entries"]]
    cassette = yaml.load(text, Loader)
    found = []
    for each in cassette.get("interactions") or cassette["http_interactions"]:
        response = each["response"]
        body = response.get("body") or response.get("content") or ""
        if "parsed_body" in response:
            body = json.dumps(response["parsed_body"])
        elif isinstance(body, dict):
            body = body["string"] if "string" in body else base64.b64decode(body["base64_string"])
        if isinstance(body, bytes):
            body = (gzip.decompress(body) if body[:2] == b"\x1f\x8b" else body).decode()
        found.append(body)
    return found


def usage_in(body):
    """A stream's later counts replace its earlier ones."""
    lines = [line[5:] for line in body.splitlines() if line.startswith("data:")] or [body or "{}"]
    usage = {}
    for event in (json.loads(line) for line in lines if "[DONE]" not in line[:8]):
        for holder in (event, event.get("message"), event.get("response")):
            if isinstance(holder, dict):
                usage |= holder.get("usage") or holder.get("usageMetadata") or {}
    return usage


def counts(usage):
    """Prompt, completion with reasoning, and reasoning."""
    if "promptTokenCount" in usage:
        prompt = usage["promptTokenCount"]
        return prompt, usage["totalTokenCount"] - prompt, usage.get("thoughtsTokenCount")
    if "input_tokens" in usage:
        cached = (usage.get(f"cache_{kind}_input_tokens", 0) for kind in ("read", "creation"))
        details = usage.get("output_tokens_details") or {}
        reasoning = details.get("reasoning_tokens", details.get("thinking_tokens"))
        return usage["input_tokens"] + sum(cached), usage["output_tokens"], reasoning
    prompt, completion = usage["prompt_tokens"], usage["completion_tokens"]
    reasoning = (usage.get("completion_tokens_details") or {}).get("reasoning_tokens")
    if unlisted := usage["total_tokens"] - prompt - completion:
        return prompt, completion + unlisted, unlisted
    if "market_cost" in usage:  # Vercel's gateway: the usageMetadata that it quotes adds them
        return prompt, completion + reasoning, reasoning
    return prompt, completion, reasoning


def total(values):
    known = [each for each in values if each is not None]
    return sum(known) if known else None


@pytest.fixture(scope="module")
def report():
    run = Folder(TRAFFIC).call("cost", ".", "--json")
    assert run.code == 0, run.err
    return json.loads(run.out)


def test_totals_equal_the_files_usage_fields(report):
    manifest = json.loads((TRAFFIC / "MANIFEST.json").read_text("utf-8"))["files"]
    expected = {
        each["file"]: [counts(u) for u in map(usage_in, bodies(TRAFFIC / each["file"])) if u]
        for each in manifest
        if each["expect"] != "unsupported"
    }
    ours = {each["file"]: each["turns"] for each in report["files"]}
    by_model = defaultdict(list)
    for name, rows in expected.items():
        assert [tuple(turn[kind] for kind in KINDS) for turn in ours[name]] == rows, name
        for turn, row in zip(ours[name], rows, strict=True):
            by_model[turn["model"]].append(row)
    assert len(by_model) > 30
    totals = {each["model"]: [each[kind]["total"] for kind in KINDS] for each in report["models"]}
    assert totals.pop("openai.gpt-oss-120b-1:0") == [74, 26, None]  # Converse, labelled unsupported
    assert totals == {
        name: [*map(total, zip(*rows, strict=True))] for name, rows in by_model.items()
    }


@pytest.mark.parametrize(
    ("model", "trace", "blind"),
    [
        ("deepseek-v4-flash", "raw", False),
        ("claude-sonnet-4-20250514", "summary", False),
        ("anthropic/claude-haiku-4.5", "summary", False),
        ("claude-sonnet-4-5-20250929", "hidden", None),
        ("gpt-5-nano-2025-08-07", "hidden", True),
        ("gemini-3.5-flash", "hidden", True),
        ("gpt-4o-2024-08-06", None, False),
    ],
)
def test_each_providers_trace_is_named(report, model, trace, blind):
    [found] = [each for each in report["models"] if each["model"] == model]
    assert (found["trace"], found["blind"]) == (trace, blind)


@pytest.mark.parametrize(
    ("file", "carried"),
    [
        ("chat/deepseek-v4-stream-two-turns.yaml", [0, 7, 19]),
        ("chat/deepseek-two-turns-no-tools.yml", [0, 0]),
        ("chat/openrouter-grok-all-lost.yaml", [0, 0]),
        ("responses/gpt-5-stream-two-turns.yml", [0, 256, 0, 192]),
        ("gemini/gemini-2-5-two-steps-stream.har", [0, 40, 74]),
        ("gemini/gemini-2-5-two-steps.har", [0, 0, 0]),  # 52 tokens, in a prompt that grew by 43
        ("streams/deepseek-v4.sse", [None]),
    ],
)
def test_only_reasoning_that_a_prompt_holds_is_carried(report, file, carried):
    [turns] = [each["turns"] for each in report["files"] if each["file"] == file]
    assert [each["carried"] and each["carried"]["tokens"] for each in turns] == carried
