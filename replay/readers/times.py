"""Time stamps, under the names and in the forms that logs give them."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import lru_cache

from replay.dialects import ALL_KEYS
from replay.model import JSON

_NAMES = (
    *("starteddatetime", "starttime", "startedat", "timestampstart", "starttimeunixnano"),
    *("requesttime", "requestedat", "requesttimestamp", "timestamp", "time", "ts", "timestampms"),
    *("timestampns", "timeunixnano", "datetime", "asctime", "createdat", "created", "recordedat"),
    *("date", "endtime"),
)
"""In lower case and without punctuation. A name for the start of a request comes first."""
_CREATED = re.compile(rf'"(?:{"|".join(ALL_KEYS.created)})":\s*"?([^",}}\s]+)')
_EARLIEST, _LATEST = 1e9, 1e10
"""In seconds since 1970. Any other number is a duration or a placeholder."""


def time_in(record: JSON) -> datetime | None:
    """Return the time that a record gives under one of the usual names."""
    for key in time_keys(tuple(record)) if isinstance(record, dict) else ():
        if time := parse_time(record[key]):
            return time
    return None


@lru_cache(1024)
def time_keys(keys: tuple[str, ...]) -> list[str]:
    """Return those of a record's keys that name a time, the most telling first."""
    names = {key: re.sub("[^a-z]", "", str(key).lower()) for key in keys}
    return sorted(
        (key for key in keys if names[key] in _NAMES), key=lambda k: _NAMES.index(names[k])
    )


def time_of_response(headers: dict[str, str], body: str) -> datetime | None:
    """Return the time of a response by its server's clock."""
    if time := parse_time(headers.get("date")):
        return time
    created = _CREATED.search(body)
    return parse_time(created[1]) if created else None


def parse_time(value: JSON) -> datetime | None:
    """Read ISO 8601, an HTTP date, or s, ms, µs or ns since 1970. With no zone, it is UTC."""
    if not isinstance(value, (str, int, float, datetime)):
        return None
    try:
        return _since_epoch(float(value))  # type: ignore[arg-type]
    except (TypeError, ValueError, OverflowError):
        text = str(value).strip().upper().removesuffix(" UTC")
    for parse in (datetime.fromisoformat, parsedate_to_datetime):
        with suppress(ValueError, OverflowError):
            time = parse(text)
            time = time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
            return time if _EARLIEST <= time.timestamp() < _LATEST else None
    return None


def as_iso(time: datetime) -> str:
    """Write a time in UTC with no more digits than it needs."""
    precision = "milliseconds" if time.microsecond and not time.microsecond % 1000 else "auto"
    return time.isoformat("T", precision).replace("+00:00", "Z")


def _since_epoch(number: float) -> datetime | None:
    for per_second in (1, 1e3, 1e6, 1e9):
        if 0 <= (seconds := number / per_second) < _LATEST:
            return datetime.fromtimestamp(seconds, UTC) if seconds >= _EARLIEST else None
    raise ValueError(number)
