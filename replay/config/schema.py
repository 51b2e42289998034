"""The base classes and the kinds of value that the YAML files' schemas share."""

import difflib
import re
import shlex
from collections.abc import Collection, Sequence
from difflib import get_close_matches
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator
from pydantic_core import PydanticCustomError

from replay.wire import urls


def _as_text(value: object) -> object:
    if isinstance(value, (bool, int, float)):
        return getattr(value, "text", str(value).lower())
    return value


Text = Annotated[str, BeforeValidator(_as_text)]
Word = BeforeValidator(lambda value: value.lower() if isinstance(value, str) else value)
"""Makes a choice among keywords case-insensitive."""


class Schema(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Versioned(Schema):
    version: int = 1

    @model_validator(mode="before")
    @classmethod
    def _known_version(cls, data: Any) -> Any:
        if isinstance(data, dict) and str(data.get("version", 1)) not in ("1", "1.0"):
            raise problem(
                f"this file has format version {data['version']}, and this hopreplay reads "
                "version 1. Upgrade hopreplay",
                "version",
            )
        return data


class AnyVersioned(Versioned):
    """Reads the version alone. Nothing else in a newer file can be trusted to make sense."""

    model_config = ConfigDict(extra="ignore")


def problem(message: str, *at: str | int) -> PydanticCustomError:
    """Return an error for a validator to raise. `at` is the path to the key at fault."""
    return PydanticCustomError("hopreplay", "{message}", {"message": message, "at": at})


def suggestion(word: str, known: Sequence[str]) -> str:
    close = difflib.get_close_matches(word.lower(), known, n=1)
    return f"Did you mean {close[0]!r}?" if close else f"Known: {', '.join(known) or 'none'}."


PLACEHOLDER = re.compile(r"\{(python|port|version|tmp|probe|(?:taps|ports)\.[^{}]+)\}")
_BRACED = re.compile(r"\$?(?:\{\{ *[\w.:/-]+ *\}\}|\{ *[\w.:/-]+ *\})")


def near_miss(text: str, known: Collection[str] | None = None) -> str | None:
    """Return advice if `text` has a misspelling of `{python}` or of a `known` tap or port."""
    for written in _BRACED.findall(text):
        if PLACEHOLDER.fullmatch(written):
            continue
        head, *name = re.split(r"[.:/_-]", written.strip("${ }"), maxsplit=1)
        meant = None
        if name and (kind := get_close_matches(head.lower(), ("taps", "ports"), 1, 0.75)):
            whole = f"{kind[0]}.{name[0]}"
            close = [whole] if known is None else get_close_matches(whole, known, 1, 0.9)
            meant = next(iter(close), None)
        elif written == f"{{{head.lower()}}}" and get_close_matches(head, ["python"], 1, 0.8):
            meant = "python"
        if meant:
            return f"{written} is no placeholder. Did you mean '{{{meant}}}'?"
    return None


def _url(value: str) -> str:
    filled = PLACEHOLDER.sub("1", re.sub(r"^\{taps\.", "http://{taps.", value.strip()))
    if not urls.is_http(filled):
        raise problem(near_miss(value) or "this should be a URL such as http://127.0.0.1:8000")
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
Arguments = Annotated[
    tuple[Text, ...],
    BeforeValidator(lambda value: shlex.split(value) if isinstance(value, str) else value),
]
Command = Annotated[Arguments, Field(min_length=1)]


def as_typed(command: Sequence[str]) -> str:
    """Return a command as one text that splits into the same words. Braces get no quotes."""
    plain = re.compile(r"[\w@%+=:,./{}-]+")
    return " ".join(word if plain.fullmatch(word) else shlex.quote(word) for word in command)


def shorthand(key: str) -> BeforeValidator:
    """Return a validator that lets a mapping be written as the value of `key` alone."""
    return BeforeValidator(lambda value: {key: value} if isinstance(value, list | str) else value)
