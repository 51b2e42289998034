"""A Haystack agent with one tool, over the Responses API."""

import argparse

from haystack.components.agents import Agent
from haystack.components.generators.chat import OpenAIResponsesChatGenerator
from haystack.components.generators.utils import print_streaming_chunk
from haystack.dataclasses import ChatMessage
from haystack.tools import create_tool_from_function
from weather import get_weather

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("url", help="the endpoint's base URL")
parser.add_argument("model", help="such as gpt-5.5")
parser.add_argument("--stream", action="store_true")
arguments = parser.parse_args()

agent = Agent(
    chat_generator=OpenAIResponsesChatGenerator(model=arguments.model, api_base_url=arguments.url),
    tools=[create_tool_from_function(get_weather)],
    streaming_callback=print_streaming_chunk if arguments.stream else None,
)
result = agent.run(messages=[ChatMessage.from_user("Is Taipei warmer than Oslo?")])
print(result["last_message"].text)
