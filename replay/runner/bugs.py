"""Describing an exception that hopreplay did not expect."""

import traceback

from replay import __version__

_PACKAGE = __name__.partition(".")[0]  # under pytest, it may be an alias


def bug_report(error: Exception) -> str:
    """Return the error's type and our last line before it. Its message may quote the traffic."""
    frames = traceback.walk_tb(error.__traceback__)
    places = [f"{frame.f_globals.get('__name__')}, line {line}" for frame, line in frames]
    ours = [place for place in places if place.startswith(f"{_PACKAGE}.")]
    kind = type(error).__name__
    return f"a bug in hopreplay {__version__}, please report it: {kind} in {ours[-1]}"
