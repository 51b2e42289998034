"""A tool loop on the real OpenAI SDK. The argument says how a reply goes into the history."""

import json
import sys

from openai import OpenAI

from replay import probe

KEEP = {
    "object": lambda message: message,
    "dump": lambda message: message.model_dump(),
    "rebuild": lambda message: message.model_dump(include={"role", "content", "tool_calls"}),
}


def complete(client, job, history):
    request = {"model": job["model"], "tools": job["tools"], "messages": history}
    if not job["stream"]:
        return client.chat.completions.create(**request).choices[0].message
    with client.chat.completions.stream(**request) as stream:
        return stream.until_done().current_completion_snapshot.choices[0].message


def converse(job, keep):
    client, history = OpenAI(max_retries=0), []
    for turn in job["turns"]:
        history.append({"role": "user", "content": turn["user"]})
        while True:
            message = complete(client, job, history)
            probe("sdk", message)
            history.append(keep(message))
            probe("memory", history)
            if not message.tool_calls:
                break
            for call in message.tool_calls:
                history.append({"role": "tool", "tool_call_id": call.id, "content": "ok"})


if __name__ == "__main__":
    converse(json.load(sys.stdin.buffer), KEEP[sys.argv[1]])
