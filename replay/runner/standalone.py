"""Adds to a standalone app's result the known fixes, or the reason why no request came."""

import shlex
import textwrap
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from replay.analysis import Session
from replay.analysis.checks.gaps import gaps, outage
from replay.config.advice import AppTraces, known_fix
from replay.config.endpoints import Entry
from replay.model import Result
from replay.net.providers import provider_urls
from replay.runner.driver import Observed

_LARGEST_SCRIPT = 1 << 20


def explained(
    result: Result, session: Session, observed: Observed, entry: Entry, folder: Path
) -> Result:
    """Return the result with what the user needs to go on. `folder` is where the app ran."""
    if result.findings:
        words = (*(entry.command or ()), *(entry.resume or ()))
        dialects = {path.last.request.dialect for path in session.paths}
        exchanges = observed.recording.exchanges  # a session's own have lost most headers
        app = AppTraces(shlex.join(words), [*_scripts(words, folder)], exchanges, dialects)
        findings = (replace(each, remedy=known_fix(app, each)) for each in result.findings)
        return replace(result, findings=tuple(findings))
    if not session.paths:
        return replace(result, reason="\n".join(_nothing_came(observed.failure)))
    answered = session.turns and not any(turn.message.calls for turn in session.turns)
    if observed.failure and answered and not outage(session) and (gap := next(gaps(session), None)):
        # An app may well fail when the model calls none of its tools.
        return replace(result, verdict="inconclusive", reason=f"{gap}\nThen {observed.failure}")
    return result


def _scripts(words: Sequence[str], folder: Path) -> Iterator[str]:
    """Yield the text of each file that the command names, and of the module after `-m`."""
    for word in words:
        for name in (word, f"{word.replace('.', '/')}.py"):
            with suppress(OSError, ValueError):
                if (path := folder / name).is_file() and path.stat().st_size < _LARGEST_SCRIPT:
                    yield path.read_text("utf-8", errors="replace")


def _nothing_came(failure: str | None) -> Iterator[str]:
    yield "no model request reached the scripted model" + (f", and {failure}" if failure else ".")
    names = ", ".join(provider_urls(""))
    yield from textwrap.wrap(f"Its address was in these variables: {names}.", 96)
    yield "If the app reads none of them, or its own settings override them, pass the address with"
    yield "{url}, as in `my-app --base-url {url}/v1` or `env MY_BASE_URL={url}/v1 my-app`."
