"""A refusal whose request was not recorded, so that only its words can be judged."""

from replay.analysis.tracking.exchanges import RequestPath
from replay.contracts.wordings import recognise
from replay.model import Finding

_UNKNOWN = (
    "The error is about a returned turn, but it matches no refusal that hopreplay knows.",
    "To see what was sent, run `hopreplay record --to BASE_URL -o session.yaml -- YOUR_COMMAND`.",
)


def lone_error(path: RequestPath) -> Finding:
    """Return the finding that names the rule, its possible causes and the command to run next."""
    known = recognise([path.contract], path.last.reply.error or "")
    if known is None:
        return Finding("status", "error", "unknown", _UNKNOWN[0], remedy=_UNKNOWN[1])
    detail = f"The request broke a rule of contract {known.contract.name}: {known.meaning}."
    causes = "; ".join(f"({at}) {each}" for at, each in enumerate(known.causes, 1))
    remedy = (
        f"The error alone does not show why. Possible causes, the likeliest first: {causes}. "
        f"To tell them apart, run `{known.command}`."
    )
    return Finding(known.kind, "error", "unknown", detail, known.field, remedy=remedy)
