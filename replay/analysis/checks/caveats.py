"""What a chain's run left untested, whatever its verdict. A result's provenance holds it."""

from replay.analysis.session import Session
from replay.analysis.tally import Tally
from replay.analysis.tracking.exchanges import RequestPath
from replay.contracts.contract import UNKNOWN
from replay.dialects import DIALECTS
from replay.model import JSON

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
            f"{DIALECTS[foreign[0]].USUAL_CONTRACT}, or its like."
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
    return ", ".join(names[:8]) + f" and {len(names) - 8} more" * (len(names) > 8)
