"""What every client here is told: hopreplay's job on standard input, and where to send it."""

import json
import os
import sys
from typing import Any

_JOB = json.load(sys.stdin.buffer)

BASE_URL = os.environ["BASE_URL"]
KEY = "offline"
MODEL: str = _JOB["model"]
STREAM: bool = _JOB["stream"]
TOOLS: list[Any] = _JOB["tools"]
QUESTIONS: list[str] = [turn["user"] for turn in _JOB["turns"]]
FIXED = "--fixed" in sys.argv

RESULT = "done"
"""Every tool's answer. Only what the model issued is judged."""
