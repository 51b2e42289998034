"""The OpenAI Agents SDK over Chat Completions, where reasoning is an item of its own."""

import asyncio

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
from openai import AsyncOpenAI

import replay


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
    model = OpenAIChatCompletionsModel(
        job.MODEL,
        AsyncOpenAI(base_url=job.BASE_URL, api_key=job.KEY),
        # The fix. Left to itself, the SDK looks for "deepseek" in the model's name.
        should_replay_reasoning_content=(lambda _: True) if job.FIXED else None,
    )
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
