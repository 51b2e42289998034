"""The apps to try and what each should give, read from the YAML files in rows/."""

from pathlib import Path
from typing import Literal

import yaml
from pydantic import BaseModel, ConfigDict


class _Data(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Setup(_Data):
    """How an app is started. An app gives defaults, a row adds to them, and a fix to the row's.

    In every text, `{example}` stands for a copy of the app's example folder, and `{home}` for the
    scratch home. `try` itself fills in `{url}` in the command, and sets `HOPREPLAY_URL`.
    """

    command: list[str] = []
    """It replaces the default."""
    arguments: list[str] = []
    """Added to the command."""
    options: list[str] = []
    """For `try`, such as `--tool` and `--resume`."""
    env: dict[str, str] = {}
    home: dict[str, str] = {}
    """Files to write in the scratch home, by their path in it."""

    def extended(self, more: "Setup") -> "Setup":
        return Setup(
            command=more.command or self.command,
            arguments=self.arguments + more.arguments,
            options=self.options + more.options,
            env=self.env | more.env,
            home=self.home | more.home,
        )


class Fix(Setup):
    """A change that is run too, and must pass with no finding."""

    text: str
    """The table's cell, in Markdown."""


class Row(Setup):
    how: str = ""
    """What sets this row apart from the app's others in the same dialect, such as "resumed"."""
    dialect: Literal["Chat", "Responses", "Messages", "Gemini"]
    contract: str
    """The one that `try` should choose."""
    verdict: Literal["pass", "fail", "inconclusive"]
    findings: list[str] = []
    """Each as its kind and field, such as "dropped signature", and "(warning)" if it is one."""
    only: str = ""
    """What limits the loss, such as "if it is empty". It follows the findings in the table."""
    refused: bool = False
    """Whether the endpoint refuses a request for the loss."""
    places: tuple[str | None, str | None] = (None, None)
    """The function that `--locate` names in a Python app that fails, unstreamed and streamed."""
    fix: Fix | None = None
    guard: str = "cured"
    """For a row with findings, its cell: "cured", "cured if …", "cured, but …" or "not cured…"."""


class App(Setup):
    app: str
    version: str
    pip: list[str] = []
    npm: list[str] = []
    environment: str
    """The name of the cached folder that the packages are installed in."""
    example: str | None = None
    """A folder in examples/."""
    variants: list[list[str]] = [[]]
    """The arguments for an unstreamed run and for a streamed one. Both must give one outcome."""
    rows: list[Row]

    def label(self, row: Row) -> tuple[str, str, str]:
        """The first three cells of the row's line in the table, which no other row has."""
        name = f"{self.app}, {row.how}" if row.how else self.app
        return name, self.version, f"{row.dialect}, `{row.contract}`"


def load() -> list[App]:
    files = sorted(Path(__file__).with_name("rows").glob("*.yaml"))
    return [App(**each) for file in files for each in yaml.safe_load(file.read_text("utf-8"))]
