"""LangChain's ChatDeepSeek, or with `--openai` its ChatOpenAI, in a plain tool loop."""

import sys

import job
from deepseek_fix import ChatDeepSeekWithReasoning
from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, ToolMessage
from langchain_deepseek import ChatDeepSeek
from langchain_openai import ChatOpenAI
from pydantic import SecretStr

import replay

DeepSeek = ChatDeepSeekWithReasoning if job.FIXED else ChatDeepSeek
Chat = ChatOpenAI if "--openai" in sys.argv else DeepSeek
model = Chat(
    model=job.MODEL, base_url=job.BASE_URL, api_key=SecretStr(job.KEY), streaming=job.STREAM
).bind_tools(job.TOOLS)


def complete(history: list[AnyMessage]) -> AIMessage:
    replay.probe("memory", history)
    reply = model.invoke(history)
    replay.probe("sdk", reply)
    return reply


def results(reply: AIMessage) -> list[AnyMessage]:
    return [ToolMessage(job.RESULT, tool_call_id=call["id"]) for call in reply.tool_calls]


def main() -> None:
    history: list[AnyMessage] = []
    for question in job.QUESTIONS:
        history.append(HumanMessage(question))
        while not isinstance(history[-1], AIMessage):
            reply = complete(history)
            history += [reply, *results(reply)]


if __name__ == "__main__":
    main()
