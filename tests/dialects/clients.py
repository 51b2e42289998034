"""Tool loops on the official SDKs, written as their guides write them.

Each takes an origin and a job, and gives the model's last words. `tamper` edits what goes back.
"""

import json
from collections import defaultdict
from functools import cache, partial

import anthropic
import cohere
import ollama
import openai
from google import genai
from google.genai import types

_PLAIN = {"api_key": "none", "max_retries": 0}


@cache
def claude(origin, strict=True):
    return anthropic.Anthropic(base_url=origin, _strict_response_validation=strict, **_PLAIN)


@cache
def gpt(origin, strict=True):
    return openai.OpenAI(base_url=f"{origin}/v1", _strict_response_validation=strict, **_PLAIN)


@cache
def google(origin):
    return genai.Client(vertexai=False, api_key="none", http_options={"base_url": origin})


@cache
def llama(origin):
    return ollama.Client(origin)


@cache
def command(origin):
    return cohere.ClientV2("none", base_url=origin)


def _turns(job):
    for turn in job["turns"]:
        yield turn["user"], iter([each["result"] for each in turn["tool_results"]])


def _untouched(_):
    pass


def on_anthropic(origin, job, tamper=_untouched, **thinking):
    api, history = claude(origin).messages, []
    asked = {"model": "claude-opus-5-5", "max_tokens": 4000, "tools": job["tools"]}
    asked |= {"thinking": {"type": "adaptive"} | thinking}
    for content, results in _turns(job):
        while content:
            history.append({"role": "user", "content": content})
            if job["stream"]:
                with api.stream(messages=history, **asked) as stream:
                    reply = stream.get_final_message()
            else:
                reply = api.create(messages=history, **asked)
            tamper(reply.content)
            history.append({"role": "assistant", "content": reply.content})
            content = [
                {"type": "tool_result", "tool_use_id": block.id, "content": next(results)}
                for block in reply.content
                if block.type == "tool_use"
            ]
    return reply.content[-1].text


def on_responses(origin, job, tamper=_untouched, keep="encrypted", **more):
    """`keep` is how the past goes back: `encrypted`, as `stored` ids, or as the `previous` id."""
    api, history = gpt(origin).responses, []
    asked = {"model": "gpt-5.5", "tools": job["tools"], "reasoning": {"summary": "auto"}}
    asked |= {"store": keep != "encrypted"} | more
    for user, results in _turns(job):
        new = [{"role": "user", "content": user}]
        while new:
            history += new
            if job["stream"]:
                with api.stream(input=history, **asked) as stream:
                    reply = stream.get_final_response()
            else:
                reply = api.create(input=history, **asked)
            tamper(reply)
            if keep == "previous":
                history, asked["previous_response_id"] = [], reply.id
            elif keep == "stored":
                history += [{"type": "item_reference", "id": item.id} for item in reply.output]
            else:
                history += reply.output
            new = [
                {"type": "function_call_output", "call_id": item.call_id, "output": next(results)}
                for item in reply.output
                if item.type == "function_call"
            ]
    return reply.output_text


def on_gemini(origin, job, tamper=_untouched):
    config = {"tools": job["tools"], "thinking_config": {"include_thoughts": True}}
    chat = google(origin).chats.create(model="gemini-3.5-flash", config=config)
    for message, results in _turns(job):
        while message:
            replies = [*chat.send_message_stream(message)] if job["stream"] else None
            parts = [p for each in replies or [chat.send_message(message)] for p in each.parts]
            tamper([part for each in chat.get_history(curated=True) for part in each.parts])
            message = [
                types.Part.from_function_response(name=call.name, response={"out": next(results)})
                for part in parts
                if (call := part.function_call)
            ]
    return "".join(part.text for part in parts if not part.thought)


def on_ollama(origin, job, tamper=_untouched):
    """The client has no place for a call's id, so its results name their tool."""
    history = []
    ask = partial(llama(origin).chat, "qwen3", tools=job["tools"], think=True)
    for user, results in _turns(job):
        new = [{"role": "user", "content": user}]
        while new:
            history += new
            pieces = ask(history, stream=True) if job["stream"] else [ask(history)]
            pieces = [each.message for each in pieces]
            message = ollama.Message(
                role="assistant",
                content="".join(each.content for each in pieces),
                thinking="".join(each.thinking or "" for each in pieces),
                tool_calls=[call for each in pieces for call in each.tool_calls or ()],
            )
            tamper(message)
            history.append(message)
            new = [
                {"role": "tool", "tool_name": call.function.name, "content": next(results)}
                for call in message.tool_calls
            ]
    return message.content


def _cohere_message(events):
    blocks, calls, plan = [], [], ""
    for event in events:
        if event.type == "tool-plan-delta":
            plan += event.delta.message.tool_plan
        elif event.type == "content-start":
            blocks.append(event.delta.message.content.dict())
        elif event.type == "content-delta":
            kind = blocks[event.index]["type"]
            blocks[event.index][kind] += getattr(event.delta.message.content, kind)
        elif event.type == "tool-call-start":
            calls.append(event.delta.message.tool_calls.dict())
        elif event.type == "tool-call-delta":
            piece = event.delta.message.tool_calls.function.arguments
            calls[event.index]["function"]["arguments"] += piece
    given = {"content": blocks, "tool_calls": calls, "tool_plan": plan}
    return cohere.AssistantChatMessageV2(**{key: each for key, each in given.items() if each})


def on_cohere(origin, job, tamper=_untouched):
    api, history = command(origin), []
    asked = {"model": "command-a-plus-05-2026", "tools": job["tools"]}
    for user, results in _turns(job):
        new = [{"role": "user", "content": user}]
        while new:
            history += new
            if job["stream"]:
                message = _cohere_message(api.chat_stream(messages=history, **asked))
            else:
                message = api.chat(messages=history, **asked).message
            tamper(message)
            history.append(message)
            new = [
                {"role": "tool", "tool_call_id": call.id, "content": next(results)}
                for call in message.tool_calls or ()
            ]
    return message.content[-1].text


def _interaction(events):
    """Return its id and its steps."""
    steps, arguments = [], defaultdict(str)
    for event in events:
        if event.event_type == "step.start":
            steps.append(event.step.model_dump(exclude_none=True))
        elif event.event_type == "interaction.completed":
            id_ = event.interaction.id
        elif event.event_type == "step.delta":
            step, delta = steps[event.index], event.delta
            if delta.type == "thought_signature":
                step["signature"] = delta.signature
            elif delta.type == "thought_summary":
                step.setdefault("summary", []).append(delta.content.model_dump(exclude_none=True))
            elif delta.type == "arguments_delta":
                arguments[event.index] += delta.arguments
            else:
                step.setdefault("content", [{"type": "text", "text": ""}])[0]["text"] += delta.text
    for index, text in arguments.items():
        steps[index]["arguments"] = json.loads(text)
    return id_, steps


def on_interactions(origin, job, tamper=_untouched, store=False):
    api, history = google(origin).interactions, []
    asked = {"model": "gemini-3.5-flash", "tools": job["tools"], "store": store}
    asked |= {"generation_config": {"thinking_summaries": "auto"}}
    for user, results in _turns(job):
        new = [{"type": "user_input", "content": [{"type": "text", "text": user}]}]
        while new:
            history += new
            if job["stream"]:
                id_, steps = _interaction(api.create(input=history, stream=True, **asked))
            else:
                reply = api.create(input=history, **asked)
                id_, steps = reply.id, [each.model_dump(exclude_none=True) for each in reply.steps]
            tamper(steps)
            history = [] if store else history + steps
            asked |= {"previous_interaction_id": id_} if store else {}
            new = [
                {"type": "function_result", "call_id": step["id"], "result": next(results)}
                for step in steps
                if step["type"] == "function_call"
            ]
    return steps[-1]["content"][0]["text"]
