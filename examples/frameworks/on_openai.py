"""The OpenAI SDK, with each returned message appended as it is."""

from typing import Any

import job
from openai import OpenAI
from openai.types.chat import ChatCompletionMessage

import replay


def complete(client: OpenAI, history: list[Any]) -> ChatCompletionMessage:
    completions = client.chat.completions
    if not job.STREAM:
        answer = completions.create(model=job.MODEL, tools=job.TOOLS, messages=history)
        return answer.choices[0].message
    with completions.stream(model=job.MODEL, tools=job.TOOLS, messages=history) as stream:
        return stream.until_done().current_completion_snapshot.choices[0].message


def main() -> None:
    client = OpenAI(base_url=job.BASE_URL, api_key=job.KEY)
    history: list[Any] = []
    for question in job.QUESTIONS:
        history.append({"role": "user", "content": question})
        while True:
            replay.probe("memory", history)
            reply = complete(client, history)
            replay.probe("sdk", reply)
            history.append(reply)
            if not reply.tool_calls:
                break
            for call in reply.tool_calls:
                history.append({"role": "tool", "tool_call_id": call.id, "content": job.RESULT})


if __name__ == "__main__":
    main()
