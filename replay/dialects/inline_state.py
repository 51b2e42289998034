"""State that travels as plain text: in a field, between tags, or inside a call's id."""

import re

PLAIN = ("reasoning_content", "reasoning")
"""The two names under which servers give reasoning as a plain text beside the content."""
IN_ID = "__thought__"
"""What LiteLLM puts between a call's id and the signature that it appends."""


def without_tags(content: str) -> str:
    return re.sub(r"(?s)\A\s*<think>.*?</think>", "", content)


def tagged(content: str | None) -> str:
    """The reasoning that opens `content` between tags, if any does."""
    found = re.match(r"(?s)\s*<think>(.+?)</think>", content or "")
    return found[1].strip() if found else ""


def in_tags(reasoning: str, content: str | None) -> str:
    return f"<think>{reasoning}</think>{content or ''}"
