"""The public side of the vcrpy hooks. Their machinery is loaded only when they are asked for."""

from typing import TypeVar

_VCR = TypeVar("_VCR")


def harden(vcr: _VCR) -> _VCR:
    """Make a `vcr.VCR` refuse a request whose reasoning is not as recorded, and keep keys out.

    Its own matchers and filters still apply, and so do those of each cassette.
    """
    from replay.files.vcrpy import add_hooks

    add_hooks(vcr)
    return vcr
