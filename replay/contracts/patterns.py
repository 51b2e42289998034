"""A contract's regular expressions, limited in time and size, since a bundle may bring its own."""

import re
from collections.abc import Callable
from functools import lru_cache
from math import prod

import regex

from replay import limits
from replay.errors import OverLimit

_compiled = lru_cache(256)(regex.compile)
"""The library's own cache is slow to look in."""


def fault_in(pattern: str) -> str | None:
    """Return why a pattern is refused, or None.

    Large counts are refused, since `regex` writes repeats out in memory. So is verbose mode, which
    could hide a count.
    """
    counts = re.findall(r"\{0*(\d{1,9})", pattern)
    if prod(map(int, (each for each in counts if each != "0"))) > limits.PATTERN_REPEATS:
        return f"its counts in braces multiply to more than the limit of {limits.PATTERN_REPEATS:,}"
    if re.search(r"\(\?[a-zA-Z0-9]*x", pattern):
        return "write this regular expression without (?x)"
    try:
        re.compile(pattern)
        regex.compile(pattern)
    except (re.error, regex.error, OverflowError, RecursionError, ValueError) as error:
        return f"this is not a valid regular expression: {error}"
    return None


@lru_cache(4096)
def fits(pattern: str | None, model: str) -> bool:
    return pattern is None or _found(_compiled(pattern, regex.IGNORECASE).search, model)


@lru_cache(4096)
def starts(pattern: str, text: str) -> bool:
    """Return whether `text` starts with the pattern. It is cached: requests repeat their ids."""
    return _found(_compiled(pattern).match, text)


def _found(find: Callable[..., object], text: str) -> bool:
    try:
        return bool(find(text, timeout=limits.PATTERN_SECONDS))
    except TimeoutError:
        raise OverLimit(
            "a regular expression of the contract takes longer than the limit of "
            f"{limits.PATTERN_SECONDS} s"
        ) from None
