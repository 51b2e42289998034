"""What a run without findings left untested, and the reasons why it may still be no pass."""

from collections.abc import Iterator

from replay.analysis.endpoint_faults import repeating
from replay.analysis.session import Session
from replay.analysis.unplayed import unplayed
from replay.contracts.contract import UNKNOWN
from replay.dialects import ALL_KEYS, DIALECTS, PROVING
from replay.model import JSON
from replay.tracking.checks.statuses import error_text, unreachable
from replay.tracking.exchanges import RequestPath
from replay.tracking.tally import Tally

CAVEATS = ("stream_not_tested", "contract_not_applied", "probes_ignored", "gateway_not_seen")
STREAM, CONTRACT, PROBES, GATEWAY = CAVEATS
_APP_SIDE = (
    "This log shows the app's side of LiteLLM only, so a loss inside LiteLLM would not show. "
    "The callback replay.litellm_callback.logger logs both sides."
)
_MERGED = (
    "Some answers, such as streamed ones, are logged only as LiteLLM read them, so a loss in that "
    "reading would not show. `hopreplay record` behind LiteLLM shows it."
)


def log_caveats(tally: Tally) -> dict[str, JSON]:
    """Return what recorded traffic could not show, by where it was logged."""
    said = _APP_SIDE if "app" in tally.sides else _MERGED if "merged" in tally.sides else None
    return {GATEWAY: said} if said else {}


def caveats(session: Session) -> dict[str, JSON]:
    """Each is a sentence. Where the entry's contract did not hold, `contract` is what did."""
    if session.scenario is None:
        return log_caveats(session.tracker.tally)
    played = [path for path in session.paths if path.arrived and path.place]
    found = _unstreamed(played) if session.scenario.stream else {}
    if session.recording.direct:
        return found | log_caveats(session.tracker.tally)
    declared = session.recording.provenance.get("contract")
    applied = ", ".join(dict.fromkeys(path.contract.name for path in played))
    foreign = [each.contract.dialect for each in played if each.contract.name == UNKNOWN]
    if foreign and declared not in (None, applied):
        found["contract"] = applied
        found[CONTRACT] = (
            f"No rule of the contract {declared} applied to the app's requests in the {foreign[0]} "
            f"dialect. Only the return of issued values was checked. Set `contract` to "
            f"{DIALECTS[foreign[0]].usual_contract}, or its like."
        )
    if names := stray_probes(session):
        found[PROBES] = f"Probes arrived as {names}, and were ignored: list them in `hops`."
    return found


def _unstreamed(played: list[RequestPath]) -> dict[str, JSON]:
    taps = [tap for path in played for tap in path.taps]
    if taps and not any(tap.request.stream for tap in taps):
        return {STREAM: "Streaming was not tested: the app never asked for a stream."}
    return {}


def stray_probes(session: Session) -> str:
    """The names that no hop has."""
    arrived = dict.fromkeys(each.hop for each in session.recording.snapshots)
    names = [repr(name[:60]) for name in arrived if name not in session.shown]
    more = f" and {len(names) - 8} more" if len(names) > 8 else ""
    return ", ".join(names[:8]) + more


NO_ANSWER = "nothing to compare: no answer of a model is recorded"
NOT_THE_WIRE = (
    "a stored conversation does not show what was sent, so it can't pass. To see the "
    "requests, run the agent under `hopreplay try` or `hopreplay record`"
)
_MESSAGES_ONLY = (
    "this trace has its calls' messages and not their whole bodies, so it can't pass. Capture "
    "those with `hopreplay record`, or with OpenInference's SDK instrumentation"
)


def outage(session: Session) -> str | None:
    """A request that failed for want of access or transport, and that no retry made good."""
    served = {each.place for each in session.paths if not _cut_off(each)}
    findings = repeating(session.recording.exchanges)
    served |= {each.place for each in session.paths if each.last.exchange.request in findings}
    for path in session.paths if session.scenario else ():
        if path.place and path.place not in served and (tap := path.failed):
            behind = "the endpoint" if path.arrived and tap is path.last else None
            who = behind or f"whatever is behind the tap {tap.exchange.hop}"
            words = error_text(tap) or "no response"
            return f"{who} answered {tap.exchange.status or 'nothing'}: {words}"
    return None


def _cut_off(path: RequestPath) -> bool:
    tap = path.failed
    if tap is None:
        return False
    return unreachable(tap) and (tap.exchange.ok or tap.exchange.status != path.expect.status)


def cut_answer(session: Session) -> RequestPath | None:
    """Return a scenario's first request whose answer reached the token limit at its last try.

    The scenario's last answer does not count once a turn has come back, since nothing follows it.
    """
    last_tries = {path.place: path for path in session.paths if path.place and not path.broken}
    if session.scenario and session.tracker.tally.turns_returned:
        for last in session.scenario.steps[-1:]:
            last_tries.pop(last.place, None)
    cut = (
        path for path in last_tries.values() if path.last.reply.finish in ALL_KEYS.at_token_limit
    )
    return next(cut, None) if session.scenario else None


def gaps(session: Session) -> Iterator[str]:
    """Yield each reason, the most telling first."""
    trips = session.trips
    if cut := cut_answer(session):
        yield (
            f"the answer to request {cut.place} was cut short by max_tokens: "
            "raise that limit, or make the model think less"
        )
    if session.scenario is None:
        yield from unaccounted(session.tracker.tally)
    elif not session.paths:
        yield "no model request reached a tap: give the app a tap's address as its base URL"
    for hop in session.hops:
        if hop.tap and not any(path.at(hop.name) for path in session.paths):
            yield f"the tap {hop.name} saw no model request"
    if session.scenario:
        yield from unplayed(session, session.scenario)
        yield from (each.detail for each in session.tracker.tally.coverage.blocking)
    if session.recording.proof_required and session.recording.proof == "unavailable":
        if any(path.last.request.dialect not in PROVING for path in session.paths):
            titles = ", ".join(each.title for each in PROVING.values())
            yield f"proof was asked for, but it can be made only for {titles}"
        yield "proof was asked for, but the endpoint shows no prompt and no usable prompt_tokens"
    telling = [trip for trip in trips if trip.value] or trips
    seen = {
        observation.hop
        for trip in telling
        for observation in trip.observations
        if observation.fields
    }
    for name, shown in session.shown.items():
        if not shown:
            hint = f"; probes arrived as {others}" if (others := stray_probes(session)) else ""
            yield f"the hop {name} showed nothing{hint}"
        elif trips and name not in seen:
            yield f"the hop {name} showed none of the model's messages in a shape that can be read"


def unaccounted(tally: Tally) -> Iterator[str]:
    """Recorded traffic passes only if a turn came back, and nothing unjudged could hide a loss."""
    if "store" in tally.sides:
        yield NOT_THE_WIRE
    if "messages" in tally.sides:
        yield _MESSAGES_ONLY
    if not (tally.exchanges or tally.coverage.blocking):
        yield "found no model traffic that hopreplay reads"
    yield from (each.detail for each in tally.coverage.blocking)
    refused = [each.detail for each in tally.coverage.unjudged if each.why == "refused"]
    if refused and not tally.turns_returned:
        yield f"nothing to judge: {refused[0]}"
    elif not tally.turns_issued:
        yield NO_ANSWER
    elif not tally.turns_returned:
        yield "nothing to judge: no later request continues an answer"
