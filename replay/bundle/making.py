"""Making a bundle that still shows its finding, and the Markdown to paste beside it."""

import re
import shlex
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from replay import __version__
from replay.analysis import Session
from replay.analysis.scripted_turn import GENERATED, NEXT_PROMPT
from replay.baselines.last_run import read_latest
from replay.bundle.cut import cuts
from replay.bundle.mask import masked
from replay.commands.check import judge_recorded
from replay.commands.seen_endpoints import observed
from replay.config.contracts import for_cassette, shipped
from replay.config.yamlfile import YamlFile
from replay.contracts import Contract
from replay.contracts.contract import UNKNOWN
from replay.errors import Inconclusive, InputError
from replay.files.cassettes import as_bundle, read_cassette
from replay.files.writing import as_yaml
from replay.model import Finding, Recording, Result
from replay.model.code import LOST_IN
from replay.readers.traffic import session_of, session_pair
from replay.redaction.credentials import named_secrets
from replay.redaction.output import Output
from replay.report import terminal, wording
from replay.report.ci import fenced, literal, table
from replay.runner.endpoints import launch
from replay.tracking.chain import KEEPS_ANSWERS
from replay.wire import shapes

_OF_THE_SOURCE = ("cut_short_at_line", "hops")
"""Provenance that is untrue of the bundle, or that it says anyway."""


class Bundle(NamedTuple):
    text: str
    recording: Recording
    result: Result
    """What `check` makes of the text."""
    kept: int
    of: int
    """How many requests it has, and how many the session had."""


def from_last_run(root: Path, scenario: str | None, entry: str | None) -> Recording:
    """The first failure among those that are named, or else the only one that is."""
    recorded = [each for each in read_latest(root, finished=False) if each.cassette]
    named = [
        each
        for each in recorded
        if scenario in (None, each.stem, each.stem.removesuffix(".stream"))
        if entry in (None, each.entry)
    ]
    chosen = [each for each in named if each.verdict == "fail"]
    if not chosen and len({(each.stem.removesuffix(".stream"), each.entry) for each in named}) == 1:
        chosen = named
    if not chosen:
        stems = ", ".join(dict.fromkeys(each.stem for each in recorded)) or "none"
        entries = ", ".join(dict.fromkeys(each.entry for each in recorded)) or "none"
        lacks = "no failure to bundle" if named else "no such result"
        raise InputError(
            f"the last run has {lacks}. Choose with --scenario ({stems}) and --entry ({entries})"
        )
    recording = _read(as_yaml(chosen[0].cassette))
    for plain in recorded:
        if (f"{plain.stem}.stream", plain.entry) == (chosen[0].stem, chosen[0].entry):
            recording = _with_twin(recording, plain.recording())
    if chosen[0].verdict == "fail" and judge_recorded(session_of(recording)).verdict != "fail":
        raise Inconclusive(
            f"the traffic of {chosen[0].stem} does not show its failure. Choose another result "
            "with --scenario and --entry"
        )
    return recording


def _with_twin(streamed: Recording, plain: Recording) -> Recording:
    """Add the unstreamed play, since some faults show only when the two are compared."""
    turns = (e for e in plain.exchanges if (e.hop, e.purpose) == (plain.last_tap, "turn"))
    twin = (replace(each, purpose="control") for each in turns)
    return replace(streamed, exchanges=(*streamed.exchanges, *twin))


def make_bundle(
    recording: Recording, contracts: Sequence[Contract] = (), *, keep_text: bool = False
) -> Bundle:
    sessions = session_pair(recording, contracts)
    session = sessions.safe
    if not session.paths:
        raise Inconclusive("found no model traffic that hopreplay reads, so nothing was written")
    original = sessions.redacted(judge_recorded(sessions.real))
    advice = "a bundle would not reproduce this session's findings, so nothing was written"
    for cut in cuts(session, original.findings):
        small = session_of(_pinned(session_of(cut, contracts)))
        if not _alike(original, judge_recorded(small)):
            continue
        rename: Callable[[str], str] = str
        if keep_text:
            safe = _without_credentials(small)
        else:
            safe, rename = masked(small, session, shipped(), original.findings)
        if LOST_IN in recording.provenance:  # a library's public names, which need no mask
            safe = replace(
                safe, provenance=safe.provenance | {LOST_IN: recording.provenance[LOST_IN]}
            )
        read = session_of(_read(as_bundle(safe, ())))
        if _alike(original, result := judge_recorded(read), rename):
            text = as_bundle(safe, result.findings)
            return Bundle(text, read.recording, result, len(read.paths), len(session.paths))
        advice = (
            "with its text masked, this session gives other findings, so nothing was written. "
            "If the text may be seen, add --keep-text"
        )
    if any(
        each.logged and each.logged.side in ("store", "messages") for each in recording.exchanges
    ):
        advice = (
            "a trace of messages or a stored conversation is not what the app sent, and a bundle "
            "of it would give other findings. Run the app under `hopreplay try` or "
            "`hopreplay record`, and bundle that"
        )
    raise Inconclusive(advice)


def _read(text: str) -> Recording:
    return read_cassette(YamlFile(Path("cassette"), text.encode()))


def _pinned(session: Session) -> Recording:
    """With its contract, which a masked host no longer shows and a stranger may not have."""
    used = (each.contract for each in session.paths if each.contract.name != UNKNOWN)
    own = next(filter(None, map(for_cassette, used)), None)
    facts = {key: each for key, each in observed(session).items() if key not in _OF_THE_SOURCE}
    return replace(session.recording, provenance=facts, contract=own)


def _without_credentials(session: Session) -> Recording:
    """A bundle is for strangers, so any parameter that is named like a key is masked as one."""
    parameters = (tap.request.parameters for each in session.paths for tap in each.taps)
    named = ((path[-1], text) for each in parameters for path, text in shapes.leaves(each) if text)
    return Output(named_secrets(named)).recording(session.recording)


def _alike(original: Result, cut: Result, rename: Callable[[str], str] = str) -> bool:
    """A warning may be all that is left of a pass. Nothing else may become one."""
    verdicts = cut.verdict == original.verdict or (original.verdict == "pass" and cut.findings)
    return bool(verdicts) and _gist(cut.findings, str) == _gist(original.findings, rename)


def _gist(findings: Sequence[Finding], rename: Callable[[str], str]) -> Counter[object]:
    def gist(finding: Finding) -> object:
        hops = rename(finding.hop or ""), rename(finding.masked_at or "")
        fault = [seen.note for seen in finding.trip] if finding.kind == "malformed" else ()
        return finding.kind, finding.severity, finding.fix, finding.direction, *hops, *fault

    return Counter(map(gist, findings))


_MASKED = (
    "Texts, ids and private names were replaced by stand-ins, so the lengths above are not "
    "the original ones. A live endpoint refuses a masked signature."
)
_UNMASKED = "**The file holds the conversation's own text.** Credentials were removed."
_REPLAY = """\
To replay it, save the attached file and run:

```sh
hopreplay check {file}    # the same findings, offline and with no key
hopreplay serve {file}    # play it to your own client
```"""


_PARSER_FLAGS = re.compile(
    r"(tool-call|reasoning)-parser|enable-auto-tool-choice|(tokenizer|config|load)-(mode|format)"
    r"|(default-)?chat-template[\w-]*|trust-remote-code"
)


def _on_a_server(bundle: Bundle) -> str | None:
    """Return the `parsers` command for a fault of a server that it can script, or else None."""
    facts, result = bundle.recording.provenance, bundle.result
    words = facts.get("launch_arguments")
    if not (isinstance(words, list) and any(each.fix == "endpoint" for each in result.findings)):
        return None
    if "vllm_version" in facts:
        server = ["vllm", "serve"]
    elif "sglang_version" in facts:
        server = ["python", "-m", "sglang.launch_server", "--model-path"]
    else:
        return None
    flags = dict(launch.flags(words))
    first = words[words.index("serve") + 1 :] if "serve" in words else words
    model = flags.get("model") or flags.get("model-path") or next(iter(first), "")
    command = [*server, model]
    for flag in filter(_PARSER_FLAGS.fullmatch, flags):
        bare = flag.startswith(("enable", "trust"))
        command += [f"--{flag}"] if bare else [f"--{flag}", flags[flag]]
    line = shlex.join(["hopreplay", "parsers", "--", *command])
    verb = "reproduces it" if result.source == "scripted-engine" else "tries the same parsers"
    note = " Put your own value in place of each stand-in." if "masked_" in line else ""
    return f"This {verb} on that version, with no GPU and no weights.{note}\n\n{fenced(line)}"


def bundle_report(bundle: Bundle, name: str) -> str:
    """Return the Markdown for a bundle whose file has this name."""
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
        if name not in (GENERATED, NEXT_PROMPT, KEEPS_ANSWERS)
    )
    blocks = (
        f"### hopreplay: {result.verdict}, {kinds or 'no finding'}",
        account and fenced(account),
        table(("fact", "value"), rows),
        _MASKED if bundle.recording.masked else _UNMASKED,
        _REPLAY.format(file=shlex.quote(wording.inert(name))),
        _on_a_server(bundle),
    )
    return "\n\n".join(filter(None, blocks))
