"""An agent of Microsoft's Agent Framework with one tool, over the Responses API."""

import argparse
import asyncio

from agent_framework import Agent
from agent_framework.openai import OpenAIChatClient
from weather import get_weather

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("url", help="the endpoint's base URL")
parser.add_argument("model", help="such as gpt-5.5")
parser.add_argument("--no-store", action="store_true", help="keep the history in the app")
parser.add_argument("--stream", action="store_true")
arguments = parser.parse_args()


async def main() -> None:
    client = OpenAIChatClient(model=arguments.model, base_url=arguments.url)
    options = {"store": False} if arguments.no_store else {}
    agent = Agent(client, tools=[get_weather], default_options=options)
    run = agent.run("Is Taipei warmer than Oslo?", stream=arguments.stream)
    print((await (run.get_final_response() if arguments.stream else run)).text)


asyncio.run(main())
