"""A small agent on a real SDK, which knows nothing of hopreplay: `sdk_app.py SDK [--lose]`."""

import argparse

parser = argparse.ArgumentParser()
parser.add_argument("sdk")
parser.add_argument("--lose", action="store_true")
given = parser.parse_args()
SCHEMA = {"type": "object", "properties": {"id": {"type": "integer"}}, "required": ["id"]}


def on_openai():
    import openai

    client, messages = openai.OpenAI(), [{"role": "user", "content": "Where is it?"}]
    tools = [{"type": "function", "function": {"name": "get_order", "parameters": SCHEMA}}]
    while True:
        reply = client.chat.completions.create(
            model="deepseek-v4-pro", messages=messages, tools=tools
        )
        turn = reply.choices[0].message
        if not turn.tool_calls:
            return
        messages.append(turn.model_dump(exclude_none=True))
        if given.lose:
            del messages[-1]["reasoning_content"]
        for call in turn.tool_calls:
            messages.append({"role": "tool", "tool_call_id": call.id, "content": "sent"})


def on_anthropic():
    import anthropic

    client, messages = anthropic.Anthropic(), [{"role": "user", "content": "Where is it?"}]
    while True:
        turn = client.messages.create(
            model="claude-sonnet-4-5",
            max_tokens=4096,
            thinking={"type": "enabled", "budget_tokens": 1024},
            messages=messages,
            tools=[{"name": "get_order", "input_schema": SCHEMA}],
        )
        if turn.stop_reason != "tool_use":
            return
        kept = [each for each in turn.content if not (given.lose and each.type == "thinking")]
        ids = [each.id for each in turn.content if each.type == "tool_use"]
        results = [{"type": "tool_result", "tool_use_id": each, "content": "sent"} for each in ids]
        messages += [{"role": "assistant", "content": kept}, {"role": "user", "content": results}]


def on_genai():
    from google import genai

    client, contents = genai.Client(), [{"role": "user", "parts": [{"text": "Where is it?"}]}]
    config = {"tools": [{"function_declarations": [{"name": "get_order", "parameters": SCHEMA}]}]}
    while True:
        reply = client.models.generate_content(
            model="gemini-3-pro-preview", contents=contents, config=config
        )
        if not reply.function_calls:
            return
        turn = reply.candidates[0].content
        for part in turn.parts if given.lose else ():
            part.thought_signature = None
        results = [
            {"function_response": {"id": call.id, "name": call.name, "response": {"sent": True}}}
            for call in reply.function_calls
        ]
        contents += [turn, {"role": "user", "parts": results}]


def on_ollama():
    import ollama

    assert "thinking" in ollama.show("qwen3").capabilities and ollama.list().models
    messages = [{"role": "user", "content": "Where is it?"}]
    tools = [{"type": "function", "function": {"name": "get_order", "parameters": SCHEMA}}]
    while True:
        pieces = [each.message for each in ollama.chat("qwen3", messages, tools=tools, stream=True)]
        if not (calls := [call for each in pieces for call in each.tool_calls or ()]):
            return
        thinking = "" if given.lose else "".join(each.thinking or "" for each in pieces)
        said = {"content": "".join(each.content or "" for each in pieces), "thinking": thinking}
        messages.append({"role": "assistant", "tool_calls": calls} | said)
        for call in calls:
            messages.append({"role": "tool", "tool_name": call.function.name, "content": "sent"})


globals()[f"on_{given.sdk}"]()
