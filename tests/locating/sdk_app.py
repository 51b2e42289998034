"""An app on a vendor's SDK, which loses its state in the function that its argument names."""

import sys

SCHEMA = {"type": "object", "properties": {}}
QUESTION = {"role": "user", "content": "Where is order 7?"}


def without_thinking(blocks):
    return [each for each in blocks if each.type != "thinking"]


def on_messages():
    import anthropic

    client, tools = anthropic.Anthropic(), [{"name": "get_order", "input_schema": SCHEMA}]
    asked = {"model": "claude-opus-5", "max_tokens": 2000, "thinking": {"type": "adaptive"}}
    blocks = client.messages.create(messages=[QUESTION], tools=tools, **asked).content
    results = [{"type": "tool_result", "tool_use_id": e.id} for e in blocks if e.type == "tool_use"]
    turn = {"role": "assistant", "content": without_thinking(blocks)}
    history = [QUESTION, turn, {"role": "user", "content": results}]
    client.messages.create(messages=history, tools=tools, **asked)


def without_reasoning(items):
    return [each for each in items if each.type != "reasoning"]


def calls_in(items):
    return [each for each in items if each.type == "function_call"]


def on_responses():
    import openai

    tools = [{"type": "function", "name": "get_order", "parameters": SCHEMA}]
    asked = {"model": "gpt-5.5", "store": False, "include": ["reasoning.encrypted_content"]}
    client, history = openai.OpenAI(), [QUESTION]
    items = client.responses.create(input=history, tools=tools, **asked).output
    history += without_reasoning(items)
    for call in calls_in(items):
        history.append({"type": "function_call_output", "call_id": call.call_id, "output": "sent"})
    client.responses.create(input=history, tools=tools, **asked)


def rebuilt_parts(content):
    parts = [
        {"function_call": each.function_call} if each.function_call else {"text": each.text}
        for each in content.parts
    ]
    return {"role": "model", "parts": parts}


def on_gemini():
    from google import genai

    tools = [{"function_declarations": [{"name": "get_order"}]}]
    asked = {"model": "gemini-3-pro-preview", "config": {"tools": tools}}
    client, history = genai.Client(), [{"role": "user", "parts": [{"text": QUESTION["content"]}]}]
    answer = client.models.generate_content(contents=history, **asked)
    results = [
        {"function_response": {"name": e.name, "response": {}}} for e in answer.function_calls
    ]
    history += [rebuilt_parts(answer.candidates[0].content), {"role": "user", "parts": results}]
    client.models.generate_content(contents=history, **asked)


APPS = {
    "without_thinking": on_messages,
    "without_reasoning": on_responses,
    "rebuilt_parts": on_gemini,
}

if __name__ == "__main__":
    APPS[sys.argv[1]]()
