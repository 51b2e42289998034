"""Finds the texts of a session that hopreplay itself wrote, which need no mask."""

import re
from collections.abc import Iterator

from replay.analysis import Session
from replay.analysis.scripted_turn import GENERATED
from replay.bundle.documents import values_in
from replay.bundle.names import is_name
from replay.config.catalogue import catalogue
from replay.config.scenarios import ScenarioFile, build
from replay.config.yamlfile import YamlFile
from replay.files.project import starter_folder
from replay.model import JSON, Scenario
from replay.tracking.checks.markers import MARKERS
from replay.wire import shapes

_LONGEST = 2000
"""A longer text is masked all the same, to keep the bundle small."""
_WORD = re.compile(r"[^\W_]+")


def public_values(session: Session) -> set[str | float]:
    """Return the texts and numbers of a shipped scenario, and of the answers to it.

    A real model's answer may tell of its private training or template. So unless a scripted engine
    generated them, the answers count only if they have no words but the scenario's.
    """
    scenario, recording = session.scenario, session.recording
    if not (scenario and recording.direct and is_shipped(scenario)):
        return set()
    written = {*_leaves(scenario.document)}
    written |= {result.result for step in scenario.steps for result in step.results}
    messages = [turn.message for turn in session.turns]
    texts = [message.text or "" for message in messages]
    texts += (value.text or "" for each in messages for value in each.state if not value.opaque)
    texts += (text for each in messages for c in each.calls for text in (c.name, c.arguments))
    answered = {*texts, *_leaves([*map(shapes.unpacked, texts)])}
    if recording.source == "scripted-engine":
        answered |= {recording.provenance.get(GENERATED, ""), scenario.name}
    else:
        known = {*_WORD.findall(" ".join(map(str, written)))}
        said = _WORD.findall(re.sub(MARKERS, " ", " ".join(texts)))
        if not all(word in known or is_name(word) for word in said):
            return set()
    return {each for each in written | answered if len(str(each)) <= _LONGEST}


def is_shipped(scenario: Scenario) -> bool:
    files = (YamlFile.read(path) for path in starter_folder().glob("scenarios/*.yaml"))
    shipped = [build("", file.parse(ScenarioFile), False) for file in files]
    return any(each.digest == scenario.digest for each in (*shipped, *catalogue("parsers")))


def _leaves(document: JSON) -> Iterator[str | float]:
    for value in values_in(document):
        if isinstance(value, dict):
            yield from value
        elif isinstance(value, str | int | float):
            yield value
