"""The OpenAI Agents SDK over Chat Completions, where reasoning is an item of its own."""

import asyncio
from typing import Any

import job
from agents import (
    Agent,
    FunctionTool,
    ModelResponse,
    OpenAIChatCompletionsModel,
    RunContextWrapper,
    RunHooks,
    Runner,
    Tool,
    TResponseInputItem,
)
from agents.models.chatcmpl_converter import Converter
from openai import AsyncOpenAI

import replay

items_to_messages = Converter.items_to_messages


def with_all_reasoning(*arguments: Any, **options: Any) -> list[Any]:
    """The fix. The SDK leaves out empty reasoning, and any if the model's name lacks "deepseek"."""
    options["should_replay_reasoning_content"] = lambda _: True
    messages: list[Any] = items_to_messages(*arguments, **options)
    for message in messages:
        if message["role"] == "assistant":
            message.setdefault("reasoning_content", "")
    return messages


class Probes(RunHooks[None]):
    async def on_llm_start(
        self,
        context: RunContextWrapper[None],
        agent: Agent[None],
        system_prompt: str | None,
        input_items: list[TResponseInputItem],
    ) -> None:
        replay.probe("memory", input_items)

    async def on_llm_end(
        self, context: RunContextWrapper[None], agent: Agent[None], response: ModelResponse
    ) -> None:
        replay.probe("sdk", response)


async def answer(context: object, arguments: str) -> str:
    return job.RESULT


async def main() -> None:
    if job.FIXED:
        Converter.items_to_messages = with_all_reasoning
    client = AsyncOpenAI(base_url=job.BASE_URL, api_key=job.KEY)
    model = OpenAIChatCompletionsModel(job.MODEL, client)
    tools: list[Tool] = [
        FunctionTool(spec["name"], "", spec["parameters"], answer, strict_json_schema=False)
        for spec in (tool["function"] for tool in job.TOOLS)
    ]
    agent = Agent[None]("assistant", model=model, tools=tools)
    history: list[TResponseInputItem] = []
    for question in job.QUESTIONS:
        history.append({"role": "user", "content": question})
        if job.STREAM:
            run = Runner.run_streamed(agent, history, hooks=Probes())
            async for _ in run.stream_events():
                pass
            history = run.to_input_list()
        else:
            history = (await Runner.run(agent, history, hooks=Probes())).to_input_list()


if __name__ == "__main__":
    asyncio.run(main())
