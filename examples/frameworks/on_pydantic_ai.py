"""A Pydantic AI agent on its DeepSeek provider. It runs on both 1.x and 2.x."""

import asyncio

import job
from openai import AsyncOpenAI
from pydantic_ai import Agent, Tool
from pydantic_ai.messages import ModelMessage
from pydantic_ai.models.openai import OpenAIChatModel
from pydantic_ai.providers.deepseek import DeepSeekProvider

import replay


async def converse(model_class: type[OpenAIChatModel]) -> None:
    client = AsyncOpenAI(base_url=job.BASE_URL, api_key=job.KEY)
    model = model_class(job.MODEL, provider=DeepSeekProvider(openai_client=client))
    tools: list[Tool[None]] = [
        Tool.from_schema(lambda **_: job.RESULT, spec["name"], None, spec["parameters"])
        for spec in (tool["function"] for tool in job.TOOLS)
    ]
    agent = Agent(model, tools=tools, deps_type=type(None))
    history: list[ModelMessage] = []
    for question in job.QUESTIONS:
        async with agent.iter(question, message_history=history) as run:
            async for node in run:
                if Agent.is_call_tools_node(node):
                    replay.probe("sdk", node.model_response)
                    replay.probe("memory", run.ctx.state.message_history)
                elif Agent.is_model_request_node(node) and job.STREAM:
                    async with node.stream(run.ctx) as events:
                        async for _ in events:
                            pass
        assert run.result
        history = run.result.all_messages()


if __name__ == "__main__":
    asyncio.run(converse(OpenAIChatModel))
