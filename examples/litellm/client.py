"""A tool loop on LiteLLM that keeps each reply as it came. Each option repairs one loss."""

import argparse
import json
import sys
from typing import Any

import litellm
from litellm.types.utils import Message

from replay import probe

# Its other downloads are switched off in endpoints.yaml, since some happen on import.
litellm.telemetry = False
litellm.disable_hf_tokenizer_download = True


def complete(options: argparse.Namespace, job: dict[str, Any], history: list[Any]) -> Message:
    response = litellm.completion(
        model=f"{options.provider}/{job['model']}",
        api_base=options.base_url,
        api_key="unused",
        messages=history,
        tools=job["tools"],
        stream=job["stream"],
    )
    if job["stream"]:
        response = litellm.stream_chunk_builder(list(response))
    return response.choices[0].message


def converse(options: argparse.Namespace, job: dict[str, Any]) -> None:
    history: list[Any] = []
    for turn in job["turns"]:
        history.append({"role": "user", "content": turn["user"]})
        results = (each["result"] for each in turn["tool_results"])
        while True:
            message = complete(options, job, history)
            probe("sdk", message)
            if options.rename and hasattr(message, "reasoning_content"):
                message.reasoning = message.reasoning_content
                del message.reasoning_content
            history.append(message)
            probe("memory", history)
            if not message.tool_calls:
                break
            history += [
                {"role": "tool", "tool_call_id": call.id, "content": next(results)}
                for call in message.tool_calls
            ]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("base_url")
    parser.add_argument("--provider", default="hosted_vllm")
    parser.add_argument("--rename", action="store_true", help="send reasoning as `reasoning`")
    converse(parser.parse_args(), json.load(sys.stdin.buffer))
