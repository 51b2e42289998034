"""The Markdown to paste beside a bundle. It is drawn from the bundle alone."""

from replay import __version__
from replay.bundle.making import Bundle
from replay.report import terminal, wording
from replay.report.ci import fenced, literal, table

_MASKED = (
    "Texts, ids and private names were replaced by stand-ins, so the lengths above are not "
    "the original ones. A live endpoint refuses a masked signature."
)
_UNMASKED = "**The file holds the conversation's own text.** Credentials were removed."
_REPLAY = """\
To replay it, save the attached file as `bundle.yaml`:

```sh
hopreplay check bundle.yaml    # the same findings, offline and with no key
hopreplay serve bundle.yaml    # play it to your own client
```"""


def bundle_report(bundle: Bundle) -> str:
    result = bundle.result
    kinds = ", ".join(dict.fromkeys(finding.kind for finding in result.findings))
    lines = (line for each in result.findings for line in terminal.finding_lines(each, text=False))
    account = "\n".join(line.plain for line in lines).strip("\n") or result.reason
    facts = {
        "hopreplay": __version__,
        "source": result.source,
        "hops": " → ".join(hop.name for hop in bundle.recording.hops),
        "requests": f"{bundle.kept} of {bundle.of}",
        **({"prompt proof": result.proof} if result.proof else {}),
    }
    rows = (
        (literal(name), literal(wording.shown(value)))
        for name, value in (*facts.items(), *result.provenance.items())
    )
    blocks = (
        f"### hopreplay: {result.verdict}, {kinds or 'no finding'}",
        account and fenced(account),
        table(("fact", "value"), rows),
        _MASKED if bundle.recording.masked else _UNMASKED,
        _REPLAY,
    )
    return "\n\n".join(filter(None, blocks))
