"""A result, as pytest's pass, fail, xfail, skip or warning."""

import warnings
from collections.abc import Callable

import pytest

from replay.analysis.gaps import CONTRACT, STREAM
from replay.model import Result
from replay.report import terminal, wording
from replay.report.wording import inert


def report_verdict(
    result: Result, command: Callable[[Result], str] = wording.replay_command
) -> None:
    """End the test as a skip, an xfail or a failure, or return if the result is a pass."""
    headline, account = inert(wording.headline(result)), terminal.account([result], command)
    if result.verdict == "skipped":
        pytest.skip(f"{result.entry}: {headline}")
    if result.expected and not result.drift:
        if not all(each.known for each in result.findings):
            warnings.warn(f"hopreplay: {headline}\n\n{account}", stacklevel=1)
        pytest.xfail(
            inert(" ".join(dict.fromkeys(filter(None, map(wording.known, result.findings)))))
        )
    if result.verdict != "pass" or result.drift:
        # The first line is the one in pytest's short summary.
        pytest.fail(f"{headline}\n\n{account}", pytrace=False)
    if result.findings:
        warnings.warn(f"hopreplay: {headline}\n\n{account}", stacklevel=1)
    else:
        for words in wording.caveats(result, (STREAM, CONTRACT)):
            warnings.warn(f"hopreplay: {inert(words)}", stacklevel=1)
