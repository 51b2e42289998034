"""Reading a hop from outside the app. A new kind of hop is one more observer."""

from collections.abc import Callable, Mapping

from replay.model import JSON

Observer = Callable[[Mapping[str, JSON]], list[JSON]]
"""Takes `conversation`, `scenario` and `call_id`, and returns the records that the hop holds now.
"""
