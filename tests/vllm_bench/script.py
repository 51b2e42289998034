"""What the scripted Qwen3 writes in answer to a prompt."""

import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import yaml

Answer = dict[str, Any]
Script = dict[str, list[Answer]]
"""Each scenario's assistant steps, under its first user text."""

ASSISTANT = "<|im_start|>assistant\n"
EXAMPLES = {"integer": 1, "number": 1, "boolean": True, "array": [], "object": {}}


def load(folders: Iterable[Path]) -> Script:
    script: Script = {}
    for path in (path for folder in folders for path in sorted(folder.glob("*.yaml"))):
        steps = yaml.safe_load(path.read_bytes())["steps"]
        opening = next(step["user"] for step in steps if "user" in step)
        script.setdefault(opening, [step["assistant"] for step in steps if "assistant" in step])
    return script


def completion(script: Script, prompt: str) -> str:
    answer = _written(script, prompt) or _improvised(prompt)
    calls = (
        json.dumps({"name": c["name"], "arguments": c.get("arguments", {})}, ensure_ascii=False)
        for c in answer.get("tool_calls", ())
    )
    parts = [answer.get("content"), *(f"<tool_call>\n{call}\n</tool_call>" for call in calls)]
    text = "\n".join(filter(None, parts))
    # The template switches thinking off by closing the block on the model's behalf.
    if prompt.rstrip().endswith("</think>"):
        return text
    return f"<think>\n{answer.get('reasoning') or ''}\n</think>\n\n{text}"


def _written(script: Script, prompt: str) -> Answer | None:
    # The longest wins, as one scenario's opening may be part of another's.
    opening = max((text for text in script if text in prompt), key=len, default="")
    answers = script.get(opening, [])
    answered = prompt.rpartition(ASSISTANT)[0].count(ASSISTANT)
    return answers[answered] if answered < len(answers) else None


def _improvised(prompt: str) -> Answer:
    if "<tool_response>" in prompt.rpartition("<|im_start|>user")[2]:
        return {"reasoning": "The result is in, so I can report it.", "content": "That is done."}
    offered = re.search(r"<tools>\n(.+)\n", prompt)
    if offered is None:
        return {"reasoning": "No tool is on offer, so I reply directly.", "content": "Hello."}
    tool = json.loads(offered[1])["function"]
    return {
        "reasoning": f"I cannot answer this from memory, and {tool['name']} should know.",
        "tool_calls": [{"name": tool["name"], "arguments": _example(tool.get("parameters") or {})}],
    }


def _example(schema: dict[str, Any]) -> dict[str, Any]:
    return {
        name: EXAMPLES.get(str(field.get("type")), "example")
        for name, field in schema.get("properties", {}).items()
        if name in schema.get("required", ())
    }
