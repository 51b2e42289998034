"""The fixes for frameworks that are known to lose state, which `advice.yaml` lists."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from replay.config.schema import Schema, Text, Versioned
from replay.config.yamlfile import YamlFile
from replay.dialects import DialectName
from replay.model import Exchange, Finding
from replay.model.result import Kind


class AppTraces(NamedTuple):
    """What one run shows of the app that made it."""

    command: str
    sources: Sequence[str]
    """The texts of the scripts that the command names."""
    exchanges: Sequence[Exchange]
    dialects: set[str]


class Signs(Schema):
    headers: dict[str, Text] = {}
    command: Text | None = None
    request: Text | None = None
    source: Text | None = None

    def show_in(self, app: AppTraces) -> bool:
        def found(pattern: str | None, texts: Iterable[str]) -> bool:
            return pattern is not None and any(re.search(pattern, each, re.I) for each in texts)

        return (
            found(self.command, [app.command])
            or found(self.source, app.sources)
            or found(self.request, (each.request for each in app.exchanges))
            or any(
                found(pattern, (e.request_headers.get(name.lower(), "") for e in app.exchanges))
                for name, pattern in self.headers.items()
            )
        )


class Advice(Schema):
    app: Text
    signs: Signs
    dialects: tuple[DialectName, ...] = ()
    kinds: tuple[Kind, ...] = ()
    fields: tuple[Text, ...] = ()
    fix: Text

    def fits(self, app: AppTraces, finding: Finding) -> bool:
        return (
            (not self.dialects or not app.dialects.isdisjoint(self.dialects))
            and (not self.kinds or finding.kind in self.kinds)
            and (not self.fields or finding.field in self.fields)
            and self.signs.show_in(app)
        )


class _AdviceFile(Versioned):
    frameworks: tuple[Advice, ...]


def shipped_advice() -> tuple[Advice, ...]:
    return YamlFile.read(Path(__file__).with_suffix(".yaml")).parse(_AdviceFile).frameworks


def known_fix(app: AppTraces, finding: Finding) -> str | None:
    """Return the fix of the first row that fits, after the name of its framework."""
    row = next((each for each in shipped_advice() if each.fits(app, finding)), None)
    return f"Known in {row.app}: {row.fix}" if row else None
