"""What every client here is told: the model, its tools, the questions, and where to send them.

An entry gives the job on standard input. Under `hopreplay try` there is none, so the client asks
a question of its own, with the model in `MODEL`, and streams if it is given `--stream`.
"""

import json
import os
import sys
from typing import Any

_CITY = {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}
_OWN_JOB = {
    "model": os.environ.get("MODEL", "deepseek-v4-pro"),
    "stream": "--stream" in sys.argv,
    "tools": [{"type": "function", "function": {"name": "get_weather", "parameters": _CITY}}],
    "turns": [{"user": "Is Taipei warmer than Oslo?"}],
}
_JOB = json.load(sys.stdin.buffer) if "BASE_URL" in os.environ else _OWN_JOB

BASE_URL = os.environ.get("BASE_URL") or os.environ["HOPREPLAY_URL"] + "/v1"
KEY = "offline"
MODEL: str = _JOB["model"]
STREAM: bool = _JOB["stream"]
TOOLS: list[Any] = _JOB["tools"]
QUESTIONS: list[str] = [turn["user"] for turn in _JOB["turns"]]
FIXED = "--fixed" in sys.argv

RESULT = "done"
"""Every tool's answer. Only what the model issued is judged."""
