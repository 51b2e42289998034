"""The tool of several apps here, and of `llm --functions weather.py`."""


def get_weather(city: str) -> str:
    """Return the weather in a city."""
    return f"It is sunny in {city}."
