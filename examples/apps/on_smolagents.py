"""A smolagents ToolCallingAgent with one tool, over Chat Completions."""

import argparse

from smolagents import OpenAIModel, ToolCallingAgent, tool

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("url", help="the endpoint's base URL")
parser.add_argument("model", help="such as deepseek-v4-pro")
parser.add_argument("--tool-choice", help="by default, smolagents sends 'required'")
parser.add_argument("--stream", action="store_true")
arguments = parser.parse_args()


@tool
def get_weather(city: str) -> str:
    """Return the weather in a city.

    Args:
        city: The city's name.
    """
    return f"It is sunny in {city}."


options = {"tool_choice": arguments.tool_choice} if arguments.tool_choice else {}
model = OpenAIModel(arguments.model, api_base=arguments.url, **options)
agent = ToolCallingAgent([get_weather], model, max_steps=4, stream_outputs=arguments.stream)
print(agent.run("Is Taipei warmer than Oslo?"))
