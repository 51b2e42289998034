"""Kinds of value that several parts of endpoints.yaml share."""

import re
import shlex
from typing import Annotated
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, Field

from replay.config.schema import Text, problem

PLACEHOLDER = re.compile(r"\{(python|port|version|tmp|probe|(?:taps|ports)\.[^{}]+)\}")


def _url(value: str) -> str:
    try:
        parts = urlsplit(PLACEHOLDER.sub("1", re.sub(r"^\{taps\.", "http://{taps.", value.strip())))
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not valid:
        raise problem("this should be a URL such as http://127.0.0.1:8000")
    return value.strip()


def _variable(value: str) -> str:
    if not re.fullmatch(r"[A-Za-z_]\w*", value):
        raise problem("key_env is the name of an environment variable, never the key itself")
    return value


def _host(value: str) -> str:
    if not re.fullmatch(r"[\w.-]+", value):
        raise problem("this should be a host's name or IPv4 address, with no scheme and no port")
    return value


Host = Annotated[str, AfterValidator(_host)]
Variable = Annotated[str, AfterValidator(_variable)]
Url = Annotated[str, AfterValidator(_url)]
Command = Annotated[
    tuple[Text, ...],
    BeforeValidator(lambda value: shlex.split(value) if isinstance(value, str) else value),
    Field(min_length=1),
]


def shorthand(key: str) -> BeforeValidator:
    """Lets a mapping be written as the value of its main key alone."""
    return BeforeValidator(lambda value: {key: value} if isinstance(value, list | str) else value)
