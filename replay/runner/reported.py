"""Someone else's recording, not trusted, as a scenario or a request for one's own entries."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from replay import limits
from replay.analysis import Session, judge
from replay.analysis.conversation import lineage, telling_request
from replay.analysis.unplayed import RECORDED
from replay.config.project import Project, Target
from replay.config.scenarios import ScenarioFile, build
from replay.dialects import ALL_KEYS, DIALECTS, portable_settings, self_contained
from replay.errors import InputError, Skipped
from replay.model import (
    JSON,
    Exchange,
    Finding,
    Recording,
    Request,
    Result,
    Scenario,
    Source,
    Verdict,
)
from replay.runner.conversation import Send, as_exchange
from replay.runner.to_scenario import scenario_document
from replay.tracking.checks.statuses import error_text, unreachable
from replay.tracking.exchanges import HopExchange, RequestPath
from replay.wire import shapes

_SINGLE = (*ALL_KEYS.settings, *ALL_KEYS.token_limit, *ALL_KEYS.resent_values)
_NESTED = (*ALL_KEYS.system, *ALL_KEYS.tools, *ALL_KEYS.resent_objects)
_KEYS = frozenset(" ".join(ALL_KEYS.inert_keys).split())
_TYPES = tuple(" ".join(ALL_KEYS.inert_types).split())


def resent(request: Request, text: str, model: str) -> tuple[JSON, list[str]]:
    """The body for `model`, and the names of what was left out of it."""
    left: list[str] = []

    def plain(value: JSON) -> JSON:
        if isinstance(value, list):
            return [kept for each in value if (kept := plain(each)) != {}]
        if not isinstance(value, dict):
            return value
        if value.get("type") not in (None, *_TYPES):
            left.append(str(value["type"]))
            return {}
        kept, is_call = {}, "name" in value and "role" not in value
        for key, each in value.items():
            if key in ALL_KEYS.schema:
                kept[key] = self_contained(each)
            elif key in ALL_KEYS.json_blocks or (key in ALL_KEYS.call_data and is_call):
                kept[key] = each
            elif key in _KEYS or (shapes.is_state((key,)) and isinstance(each, str | None)):
                kept[key] = plain(each)
            else:
                left.append(key)
        return kept

    dialect, given = DIALECTS[request.dialect], request.parameters
    history = plain(json.loads(text).get(dialect.history) or [])
    body = dialect.write_request(Scenario("", (), request.stream), model, history)
    for path in _NESTED:
        key, _, inner = path.partition(".")
        if kept := plain(shapes.at(given, path)):
            body[key] = {inner: kept} if inner else kept
    body |= portable_settings(request, _SINGLE)
    for key, option in ALL_KEYS.resent_options:
        if isinstance(given.get(key), list) and option in given[key]:
            body[key] = [option]
    for key, value in given.items():
        if value and key not in (*_NESTED, "model") and body.get(key) != value:
            left.append(key)
    return body, list(dict.fromkeys(left))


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
    # Imported here, so that a run of scenarios does not wait for every reader.
    from replay.readers.traffic import read_traffic, session_pair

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


def require_sendable(reported: Reported, target: Target) -> None:
    """Raise `Skipped` if this endpoint's answer could say nothing about the recorded failure."""
    request = reported.request.last.request
    if request.dialect != target.contract.dialect:
        raise Skipped(
            f"its request is in the {request.dialect} dialect, and this entry speaks "
            f"{target.contract.dialect}. {USE_A_SCENARIO}"
        )
    state = [(at, v) for at, each in enumerate(request.messages) for v in each.state if v.text]
    whole = {(at, v.block) for at, v in state if v.kind in ("encrypted", "reasoning")}
    by_id = any(v.kind == "reference" and (at, v.block) not in whole for at, v in state)
    if request.on_server or by_id:
        raise Skipped(
            f"its request names history that only the reporter's server has. {USE_A_SCENARIO}"
        )
    opaque = next((v.field for _, v in state if v.kind in ("signature", "encrypted")), None)
    if opaque and reported.session.recording.masked:
        raise Skipped(
            f"its {opaque} is masked. Any real endpoint refuses a stand-in for it, so that would "
            "not reproduce the failure, and nothing was sent. `hopreplay check` and chains need "
            "no real one. To send it, ask for a bundle made with --keep-text"
        )
    if opaque and request.model != target.model:
        raise Skipped(f"its {opaque} is for the model {request.model} alone. {USE_A_SCENARIO}")


def resend(
    reported: Reported, target: Target, send: Send, base: str, source: Source, facts: JSON
) -> Recording:
    """Return the exchanges that led to the failing request, with this endpoint's answer to it."""
    session, last = reported.session, reported.request.last
    hops = session.hops[: [hop.name for hop in session.hops].index(last.exchange.hop) + 1]
    names = [hop.name for hop in hops]

    def here(tap: HopExchange) -> Exchange:
        old, request = tap.exchange, tap.request
        if old.hop != last.exchange.hop or not old.has_request:
            return old
        body = shapes.merged(target.entry.params, resent(request, old.request, target.model)[0])
        new = as_exchange(DIALECTS[request.dialect].route(base, target.model, request.stream), body)
        if tap is not last:
            return replace(old, url=new.url, request=new.request)
        return replace(send(new), hop=old.hop, started=old.started, ended=old.ended)

    taps = dict.fromkeys(tap for each in lineage(session, reported.request) for tap in each.taps)
    return Recording(
        source,
        facts,
        tuple(here(tap) for tap in taps if tap.exchange.hop in names),
        tuple(each for each in session.recording.snapshots if each.hop in names),
        tuple(hops),
        entry=target.name,
    )


def compared(reported: Reported, session: Session, result: Result) -> Result:
    """Return the result of a resent request, with a reason that compares it to the recorded one."""
    ours, theirs = session.paths[-1].last, reported.request.last
    result = replace(result, exchanges=1, stream=ours.request.stream)
    if ours.reply.error and unreachable(ours):
        words = f"{ours.exchange.status or 'nothing'}: {error_text(ours) or 'no response'}"
        return replace(
            result, verdict="error", findings=(), reason=f"the endpoint answered {words}"
        )
    findings = tuple(  # the earlier answers are the reporter's endpoint's
        each
        for each in result.findings
        if each.fix != "endpoint" or each.moments[-1:] in ((), (ours.exchange.started,))
    )
    left = resent(theirs.request, theirs.exchange.request, "")[1]
    refused_anew = session.paths[-1].refused_for_state and not reported.request.refused
    doubt = None
    if refused_anew and any(v.opaque and v.text for m in ours.request.messages for v in m.state):
        findings, doubt = (), "Opaque state may be valid only for the account it was issued to."
    elif left and reported.request.refused and ours.exchange.ok:
        doubt = "The cause may be in what was left out."
    elif any(each.kind == "ignored" for each in reported.findings) and not session.recording.proofs:
        doubt = "Only prompt proof can show reasoning that is ignored, and none was made."
    failed = any(each.severity == "error" for each in findings)
    verdict: Verdict = "fail" if failed else "inconclusive" if doubt or result.reason else "pass"
    lines = [_side_by_side(ours, theirs)]
    if left:
        lines.append(f"Left out, as not known to be safe: {', '.join(left)[:400]}.")
    reason = "\n".join(filter(None, (*lines, doubt, result.reason)))
    return replace(result, verdict=verdict, findings=findings, reason=reason)


def _side_by_side(ours: HopExchange, theirs: HopExchange) -> str:
    status, before = ours.exchange.status, theirs.exchange.status
    said = f"The recorded request was sent again, and was answered {status}"
    if status == before:
        return f"{said}, as in the recording."
    return f"{said}. The recording has {before or 'no answer'}."
