"""A small tool-calling app with the usual hops: SDK, memory, database, adapter and gateway.

hopreplay starts it once for each scenario, with the job as JSON on standard input.
"""

import json
import os
import sys
from typing import Any

import adapter
import client
from database import Database
from gateway import Gateway
from memory import remember

# A live model may never stop calling tools.
MAX_ROUNDS = 20


def run_turn(job: dict[str, Any], turn: dict[str, Any], database: Database) -> None:
    results = list(turn["tool_results"])
    database.append(remember({"role": "user", "content": turn["user"]}))
    params = iter(turn["params"])
    for _ in range(MAX_ROUNDS):
        body = adapter.request(job, database.history()) | job["params"] | next(params, {})
        reply = client.complete(os.environ["APP_BASE_URL"], body)
        database.append(remember(reply))
        if not reply.get("tool_calls"):
            return
        for call in reply["tool_calls"]:
            result = take_result(results, call["function"]["name"])
            message = {"role": "tool", "content": result, "tool_call_id": call["id"]}
            database.append(remember(message))
    sys.exit(f"the model was still calling tools after {MAX_ROUNDS} rounds")


def take_result(results: list[dict[str, str]], name: str) -> str:
    for index, result in enumerate(results):
        if result["name"] == name:
            return results.pop(index)["result"]
    return f"{name} is unavailable. Answer with what you have."


def main() -> None:
    job = json.load(sys.stdin.buffer)
    Gateway(int(os.environ["GATEWAY_PORT"]), os.environ["GATEWAY_UPSTREAM"]).start()
    database = Database()
    try:
        for turn in job["turns"]:
            run_turn(job, turn, database)
    except client.RequestError as error:
        sys.exit(str(error))
    print(json.dumps(database.history(), indent=2))


if __name__ == "__main__":
    main()
