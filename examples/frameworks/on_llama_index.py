"""LlamaIndex's DeepSeek client in a plain tool loop."""

from typing import Any

import job
from llama_index.core.base.llms.types import ChatMessage, ThinkingBlock, ToolCallBlock
from llama_index.llms.deepseek import DeepSeek
from llama_index.llms.openai.utils import to_openai_message_dicts

import replay


def with_reasoning(history: list[ChatMessage]) -> list[Any]:
    """The fix: the library's own mapping, plus the thinking blocks that it skips."""
    messages: list[Any] = list(to_openai_message_dicts(history))
    for held, sent in zip(history, messages, strict=True):
        if held.role == "assistant":  # empty reasoning leaves no block, and must go back too
            thoughts = [block for block in held.blocks if isinstance(block, ThinkingBlock)]
            sent["reasoning_content"] = "".join(block.content or "" for block in thoughts)
    return messages


def complete(llm: DeepSeek, history: list[ChatMessage]) -> ChatMessage:
    # A key of `extra_body` replaces that of the request.
    extra = {"messages": with_reasoning(history)} if job.FIXED else None
    if not job.STREAM:
        return llm.chat(history, tools=job.TOOLS, extra_body=extra).message
    *_, whole = llm.stream_chat(history, tools=job.TOOLS, extra_body=extra)
    return whole.message


def main() -> None:
    llm = DeepSeek(job.MODEL, api_key=job.KEY, api_base=job.BASE_URL)
    history: list[ChatMessage] = []
    for question in job.QUESTIONS:
        history.append(ChatMessage(question, role="user"))
        while history[-1].role != "assistant":
            replay.probe("memory", history)
            reply = complete(llm, history)
            replay.probe("sdk", reply)
            history.append(reply)
            for block in reply.blocks:
                if isinstance(block, ToolCallBlock):
                    link = {"tool_call_id": block.tool_call_id}
                    history.append(ChatMessage(job.RESULT, role="tool", additional_kwargs=link))


if __name__ == "__main__":
    main()
