"""Tool loops on the official SDKs, written as their guides write them.

Each takes an origin and a job, and gives the model's last words. `tamper` edits what goes back.
"""

from functools import cache

import anthropic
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
