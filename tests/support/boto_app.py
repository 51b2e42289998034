"""A tool loop on boto3's Converse, as its guide writes one. Its arguments: `stream`, `lose`."""

import json
import os
import sys

import boto3

CLAUDE = "us.anthropic.claude-sonnet-4-5-20250929-v1:0"
THINKING = {"thinking": {"type": "enabled", "budget_tokens": 1024}}
CITY = {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}
TOOLS = [{"toolSpec": {"name": "get_weather", "inputSchema": {"json": CITY}}}]
JOB = {"tools": TOOLS, "turns": [{"user": "Weather in 台北?", "tool_results": []}]}


def merged(events):
    blocks, arguments = {}, {}
    for event in events:
        if start := event.get("contentBlockStart"):
            blocks[start["contentBlockIndex"]] = start["start"]
        if not (piece := event.get("contentBlockDelta")):
            continue
        at, delta = piece["contentBlockIndex"], piece["delta"]
        if "toolUse" in delta:
            arguments[at] = arguments.get(at, "") + delta["toolUse"]["input"]
            continue
        holder = blocks.setdefault(at, {})
        if "redactedContent" in delta.get("reasoningContent", {}):
            holder |= delta
            continue
        if "reasoningContent" in delta:
            delta = delta["reasoningContent"]
            holder = holder.setdefault("reasoningContent", {}).setdefault("reasoningText", {})
        holder |= {key: holder.get(key, "") + text for key, text in delta.items()}
    for at, text in arguments.items():
        blocks[at]["toolUse"]["input"] = json.loads(text)
    return [*blocks.values()]


def on_converse(client, job, tamper=list, model=CLAUDE):
    """Return the model's last words. `tamper` returns the blocks that go back."""
    history = []
    asked = {"modelId": model, "messages": history, "additionalModelRequestFields": THINKING}
    asked |= {"toolConfig": {"tools": job["tools"]}} if job["tools"] else {}
    for turn in job["turns"]:
        content, results = [{"text": turn["user"]}], iter(turn["tool_results"])
        while content:
            assert len(history) < 200, "the model calls tools without end"
            history.append({"role": "user", "content": content})
            if job["stream"]:
                blocks = merged(client.converse_stream(**asked)["stream"])
            else:
                blocks = client.converse(**asked)["output"]["message"]["content"]
            history.append({"role": "assistant", "content": tamper(blocks)})
            content = [
                {"toolResult": {"toolUseId": call["toolUseId"], "content": [{"text": text}]}}
                for block in blocks
                if (call := block.get("toolUse"))
                for text in [next(results, {"result": "rain"})["result"]]
            ]
    return blocks[-1]["text"]


def without_reasoning(blocks):
    return [block for block in blocks if "reasoningContent" not in block]


if __name__ == "__main__":
    # Checked first, or a fault in `try` would send this app to AWS or to a metadata address.
    assert os.environ["AWS_EC2_METADATA_DISABLED"] == "true"
    bedrock = boto3.client("bedrock-runtime")
    assert bedrock.meta.endpoint_url.startswith("http://127.0.0.1:")
    keep = without_reasoning if "lose" in sys.argv else list
    print(on_converse(bedrock, JOB | {"stream": "stream" in sys.argv}, keep))
