"""The form of what hopreplay starts and stops."""

from typing import Self

from pydantic import Field, model_validator

from replay.config.fields import Command
from replay.config.yamlfile import Schema, Text, problem
from replay.model import JSON


class ProcessSpec(Schema):
    """A server on 127.0.0.1."""

    command: Command
    env: dict[str, Text] = {}
    port: int | None = Field(None, gt=0, le=65535, description="Left out: a free one, as {port}.")
    health: str = Field("/health", description="The path that answers 200 once it is ready.")
    version: Text | None = Field(None, description="What {version} stands for.")
    start_timeout: float = Field(900, gt=0, description="Seconds.")

    @model_validator(mode="before")
    @classmethod
    def _bare_command(cls, data: JSON) -> JSON:
        return {"command": data} if isinstance(data, list | str) else data

    @model_validator(mode="after")
    def _findable(self) -> Self:
        if not (self.port or self.mentions("{port}")):
            raise problem("pass {port} to the command, or say which `port` it listens on")
        if self.mentions("{version}") and not self.version:
            raise problem("{version} is used here, so give a `version`")
        return self

    def mentions(self, placeholder: str) -> bool:
        return any(placeholder in text for text in (*self.command, *self.env.values()))
