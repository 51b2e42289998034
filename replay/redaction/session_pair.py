"""A recording in two forms: the real bytes to judge, and a redacted copy to show and to store."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from replay.analysis import Session
from replay.contracts import Contract
from replay.model import Recording, Result
from replay.redaction.credentials import public_url, recorded_secrets
from replay.redaction.output import Output
from replay.tracking.exchanges import Chooser


class SessionPair:
    """Judge `real`, pass the result through `redacted`, and give out only that and `safe`."""

    def __init__(
        self, recording: Recording, contract: Contract | Chooser, secrets: Iterable[str] = ()
    ) -> None:
        """`secrets` adds to those that are in the environment and in the recording itself."""
        self._recording, self._contract = recording, contract
        self._output = Output({*secrets, *recorded_secrets(recording)})

    @cached_property
    def safe_recording(self) -> Recording:
        return self._output.recording(self._recording)

    @cached_property
    def safe(self) -> Session:
        """Analysed only when it is asked for."""
        return Session(self.safe_recording, self._contract)

    @cached_property
    def real(self) -> Session:
        """Where nothing that is judged held a secret, one analysis serves for both."""
        if _judged_parts(self._recording) == _judged_parts(self.safe_recording):
            return self.safe
        exchanges = self._recording.exchanges
        # The analysis reads no credential from a URL, but it may quote the address.
        public = (replace(each, url=public_url(each.url)) for each in exchanges)
        return Session(replace(self._recording, exchanges=tuple(public)), self._contract)

    def redacted(self, result: Result) -> Result:
        return self._output.result(result)


def _judged_parts(recording: Recording) -> object:
    bodies = [(public_url(e.url), e.request, e.response, e.logged) for e in recording.exchanges]
    return bodies, recording.snapshots, recording.scenario
