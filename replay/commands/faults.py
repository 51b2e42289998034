"""Keeping a fault in hopreplay's own code to the one file that met it."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from replay import __version__, limits
from replay.errors import InputError


@contextmanager
def as_input_error(file: object) -> Iterator[None]:
    """Turn whatever goes wrong while a file is read or judged into an `InputError` that names it.

    An unexpected exception's own message is left out, since it may quote the traffic.
    """
    try:
        with limits.naming(file):
            yield
    except InputError:
        raise
    except Exception as error:
        frames = traceback.walk_tb(error.__traceback__)
        places = [f"{frame.f_globals.get('__name__')}, line {line}" for frame, line in frames]
        ours = [place for place in places if place.startswith("replay.")]
        raise InputError(
            f"{file}: hopreplay {__version__} failed on this traffic, which is a bug in "
            f"hopreplay: {type(error).__name__} in {ours[-1]}"
        ) from error
