"""The fix for Pydantic AI 1.10, which sends thinking parts back inside `content`."""

import asyncio
from dataclasses import replace
from typing import Any

from on_pydantic_ai import converse
from pydantic_ai.messages import ModelMessage, ModelResponse, ThinkingPart
from pydantic_ai.models.openai import OpenAIChatModel


class ModelWithReasoning(OpenAIChatModel):
    async def _map_messages(self, messages: list[ModelMessage]) -> list[Any]:
        mapped: list[Any] = await super()._map_messages([*map(without_thinking, messages)])
        replies = [each for each in messages if isinstance(each, ModelResponse)]
        outgoing = [each for each in mapped if each["role"] == "assistant"]
        for held, sent in zip(replies, outgoing, strict=True):
            # Empty reasoning leaves no part, and must go back too.
            thoughts = [part for part in held.parts if isinstance(part, ThinkingPart)]
            sent["reasoning_content"] = "".join(part.content for part in thoughts)
        return mapped


def without_thinking(message: ModelMessage) -> ModelMessage:
    if not isinstance(message, ModelResponse):
        return message
    return replace(message, parts=[p for p in message.parts if not isinstance(p, ThinkingPart)])


if __name__ == "__main__":
    asyncio.run(converse(ModelWithReasoning))
