"""Keeping an error, even a bug in hopreplay, to the one file that caused it."""

from collections.abc import Iterator
from contextlib import contextmanager

from replay import limits
from replay.errors import InputError
from replay.runner.bugs import bug_report


@contextmanager
def as_input_error(file: object) -> Iterator[None]:
    """Turn any error in reading or judging a file into an `InputError` that names the file."""
    try:
        with limits.naming(file):
            yield
    except InputError:
        raise
    except Exception as error:
        raise InputError(f"{file}: {bug_report(error)}") from error
