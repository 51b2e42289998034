"""A CrewAI crew of one agent with one tool."""

import argparse

from crewai import LLM, Agent, Crew, Task
from crewai.tools import tool

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("url", help="the endpoint's base URL")
parser.add_argument("model", help="such as deepseek/deepseek-v4-pro")
parser.add_argument("--responses", action="store_true", help="use OpenAI's Responses API")
parser.add_argument("--chain-reasoning", action="store_true", help="set auto_chain_reasoning")
parser.add_argument("--stream", action="store_true")
arguments = parser.parse_args()


@tool
def get_weather(city: str) -> str:
    """Return the weather in a city."""
    return f"It is sunny in {city}."


options: dict[str, object] = {"base_url": arguments.url}
if arguments.model.startswith("gemini/"):
    options = {"client_params": {"http_options": options}}
if arguments.responses:
    options["api"] = "responses"
if arguments.chain_reasoning:
    options["auto_chain_reasoning"] = True

forecaster = Agent(
    role="Forecaster",
    goal="Answer questions about the weather.",
    backstory="You look the weather up before you answer.",
    llm=LLM(arguments.model, stream=arguments.stream, **options),
    tools=[get_weather],
)
task = Task(description="Is Taipei warmer than Oslo?", expected_output="A line", agent=forecaster)
print(Crew(agents=[forecaster], tasks=[task]).kickoff())
