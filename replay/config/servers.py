"""The schema of the servers that hopreplay starts: processes and containers."""

import os
import re
from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import BeforeValidator, Field, field_validator, model_validator

from replay.config.schema import Arguments, Command, Schema, Text, problem
from replay.model import JSON

_REFERENCE = re.compile(
    r"(?P<repository>(?:[\w.-]+(?::\d+)?/)?[a-z0-9][a-z0-9._/-]*)"
    r"(?::(?P<tag>\w[\w.-]{0,127}))?(?:@(?P<digest>sha256:[0-9a-f]{64}))?",
    re.ASCII,
)
_MOVING = {"latest", "nightly", "main", "master", "stable", "edge", "dev", "canary", "head"}
_COMMIT_OR_DATE = re.compile(r"[0-9a-f]{7}|\d{4}-\d\d-\d\d")


@dataclass(frozen=True)
class Image:
    repository: str
    tag: str | None = None
    digest: str | None = None

    @classmethod
    def pinned(cls, reference: str) -> Self:
        """Parse `reference`, and raise ValueError unless it names exactly one build."""
        if not (match := _REFERENCE.fullmatch(reference)):
            raise ValueError("an image is named like vllm/vllm-openai:v0.35.0")
        image = cls(**match.groupdict())
        if not image.digest and _moves(image.tag or "latest"):
            raise ValueError(
                f"{image} is not pinned, so two runs could test two servers. "
                "Give a release's tag, such as :v0.35.0, or an @sha256: digest"
            )
        return image

    def at(self, version: str) -> Self:
        """Return the image of another release, with a `v` prefix if this one's tag has it."""
        prefix = "v" if re.match(r"v\d", self.tag or "") and re.match(r"\d+\.", version) else ""
        return self.pinned(f"{self.repository}:{prefix}{version}")

    def __str__(self) -> str:
        tag, digest = self.tag and f":{self.tag}", self.digest and f"@{self.digest}"
        return f"{self.repository}{tag or ''}{digest or ''}"


def _moves(tag: str) -> bool:
    words = re.split(r"[-_.]", tag.lower())
    return not _MOVING.isdisjoint(words) and not _COMMIT_OR_DATE.search(tag)


_VLLM_PORT = 8000
_HUB_VARIABLES = ("HF_TOKEN", "HUGGING_FACE_HUB_TOKEN", "HF_ENDPOINT", "HF_HUB_OFFLINE")


class _ServerSpec(Schema):
    env: dict[str, Text] = {}
    health: str = Field("/health", description="The path that answers 200 once it is ready.")
    start_timeout: float = Field(900, gt=0, description="Seconds.")


class ProcessSpec(_ServerSpec):
    """A server on 127.0.0.1."""

    command: Command
    port: int | None = Field(None, gt=0, le=65535, description="Left out: a free one, as {port}.")
    version: Text | None = Field(None, description="What {version} stands for.")

    @model_validator(mode="after")
    def _versioned(self) -> Self:
        if self.mentions("{version}") and not self.version:
            raise problem("{version} is used here, so give a `version`")
        return self

    def mentions(self, placeholder: str) -> bool:
        return any(placeholder in text for text in (*self.command, *self.env.values()))


class Volume(NamedTuple):
    source: str
    target: str
    mode: str


def _volume(value: JSON) -> JSON:
    match = isinstance(value, str) and re.fullmatch(r"(.+):(/[^:]*)(?::([a-zA-Z,]+))?", value)
    if not match:
        raise problem("a volume is written like ./templates:/templates, with :ro for read-only")
    return match.groups("rw")


class ContainerSpec(_ServerSpec):
    """A server in a pinned image. The defaults suit vLLM's own."""

    image: Text
    args: Arguments = ()
    gpus: Literal["all"] | int | tuple[str, ...] = Field(
        "all", description="all, none, a count, or a list of device ids."
    )
    shm_size: Text | None = Field(None, description="Left out: the host's shared memory is used.")
    cache: str | Literal[False] | None = Field(
        None, description="The model cache. Left out: this user's Hugging Face folder."
    )
    pass_env: tuple[str, ...] = Field((), description="Variables to hand on, if they are set.")
    volumes: tuple[Annotated[Volume, BeforeValidator(_volume)], ...] = ()
    port: int | None = Field(None, gt=0, le=65535, description="Left out: --port's, else 8000.")

    @field_validator("image")
    @classmethod
    def _pinned(cls, reference: str) -> str:
        try:
            return str(Image.pinned(reference))
        except ValueError as error:
            raise problem(str(error)) from None

    @field_validator("gpus", mode="before")
    @classmethod
    def _gpus(cls, value: JSON) -> JSON:
        if isinstance(value, list):
            return tuple(map(str, value))
        word = str(value).lower()
        if word in ("all", "true"):
            return "all"
        if word in ("none", "false"):
            return 0
        if word.isdecimal():
            return int(word)
        raise problem("gpus is all, none, a count, or a list of device ids such as [0, 1]")

    @field_validator("cache", mode="before")
    @classmethod
    def _cache(cls, value: JSON) -> JSON:
        if str(value).lower() in ("none", "false"):
            return False
        if not (value and isinstance(value, str)):
            raise problem("cache is a folder, or none")
        return value

    @field_validator("shm_size")
    @classmethod
    def _size(cls, value: str | None) -> str | None:
        if value and not re.fullmatch(r"(?i)\d+(\.\d+)?[kmg]?b?", value):
            raise problem("shm_size is a size such as 8g or 512m")
        return value

    @field_validator("pass_env")
    @classmethod
    def _names(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        if not all(name.isidentifier() for name in names):
            raise problem("pass_env lists names of variables. Values go under `env`")
        return names

    @property
    def inner_port(self) -> int:
        flags = re.findall(r"(?:^| )--port[ =](\d+)", " ".join(self.args))
        return self.port or (int(flags[-1]) if flags else _VLLM_PORT)

    def environment(self) -> dict[str, str]:
        names = (*_HUB_VARIABLES, *self.pass_env)
        return {name: os.environ[name] for name in names if os.environ.get(name)} | self.env
