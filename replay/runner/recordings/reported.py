"""Loads someone else's recording as a scenario to run on the user's entries. It is not trusted."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from replay import limits
from replay.analysis import Session, judge
from replay.analysis.conversation import telling_request
from replay.analysis.unplayed import RECORDED
from replay.config.project import Project, Target
from replay.config.scenarios import ScenarioFile, build
from replay.errors import (
    InputError,
    Skipped,
)
from replay.model import JSON, Finding, Scenario
from replay.readers.sessions import session_pair
from replay.readers.traffic import read_traffic
from replay.runner.recordings.to_scenario import scenario_document
from replay.tracking.exchanges import RequestPath

USE_A_SCENARIO = "`hopreplay scenario` turns it into a scenario, which you can read and then run"


@dataclass(frozen=True, kw_only=True)
class Reported(Scenario):
    """A recording in the form of a scenario.

    A chain plays it, and a direct entry is sent `request`.
    """

    file: str
    session: Session = field(repr=False)
    request: RequestPath = field(repr=False)
    findings: tuple[Finding, ...]


def scenarios_in(project: Project, words: Sequence[str]) -> list[Scenario]:
    """Return the scenarios that `words` choose. A word may also be a file of traffic."""
    found = {word: _reported(word) for word in words}
    names = [word for word, reported in found.items() if reported is None]
    own = project.scenarios(names) if names or not words else []
    return [*own, *filter(None, found.values())]


def _reported(word: str) -> Reported | None:
    path = Path(word)
    if not path.is_file():
        return None
    with limits.naming(path):
        sessions = session_pair(read_traffic(path))
        session = sessions.safe
        if not session.recording.exchanges:
            return None
        findings = sessions.redacted(judge(sessions.real)).findings
    if (request := telling_request(session, findings)) is None:
        raise InputError(f"{path}: it holds no request to a model that hopreplay reads")
    spec = ScenarioFile.model_validate(_with_renamed_tools(scenario_document(session)))
    played = vars(build(RECORDED, spec, bool(spec.stream)))
    return Reported(**played, file=word, session=session, request=request, findings=findings)


def _with_renamed_tools(document: JSON) -> JSON:
    """Rename every tool, so that the scripted model never calls one that the app really has."""
    tools = document.get("tools", ())
    names = {
        tool["name"]: f"{RECORDED}_{number}_{re.sub(r'[^A-Za-z0-9]', '_', tool['name'])}"[:64]
        for number, tool in enumerate(tools, 1)
    }
    calls = [
        each
        for step in document["steps"]
        for each in (step.get("tool"), *step.get("assistant", {}).get("tool_calls", ()))
    ]
    for each in filter(None, (*tools, *calls)):
        each["name"] = names[each["name"]]
    return document


def require_script(target: Target, *, live: bool) -> None:
    """Raise `Skipped` if a real model would follow the file's prompts with the app's tools."""
    if (live or target.entry.beyond) and target.entry.form != "gateway":
        raise Skipped(f"a recording drives an app only with the scripted model. {USE_A_SCENARIO}")


def argument_for(scenario: Scenario) -> str:
    """Return the argument by which `run` chooses this scenario."""
    return scenario.file if isinstance(scenario, Reported) else scenario.name
