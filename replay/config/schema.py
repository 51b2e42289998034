"""The base classes and field types of every YAML file's schema."""

import difflib
from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, model_validator
from pydantic_core import PydanticCustomError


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
