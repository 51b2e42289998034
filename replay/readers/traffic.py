"""Traffic that anyone recorded, in memory: cassettes, HAR, logs, a raw stream, a single body."""

from pathlib import Path

from replay import limits
from replay.errors import InputError
from replay.model import Recording
from replay.readers import over_limit
from replay.readers.log import Log


class PartlyRead(InputError):
    """A log with lines that can't be read. `recording` holds the others."""

    def __init__(self, message: str, recording: Recording) -> None:
        super().__init__(message)
        self.recording = recording


def read_traffic(path: Path) -> Recording:
    """Return the traffic in a file. A file that is no recording at all gives no exchanges."""
    with Log() as log:
        log.open(path)
        with limits.naming(path):
            recording = log.recording()
    if error := over_limit.first_error(recording.exchanges):
        raise InputError(error)
    for error in log.damage:
        if recording.exchanges or log.cassette:
            raise PartlyRead(error, recording)
        raise InputError(error)
    return recording
