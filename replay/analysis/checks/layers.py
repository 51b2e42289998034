"""Which layer to fix, for a fault that first shows at a hop."""

import re
from collections.abc import Sequence
from typing import Literal

from replay.model import Hop, Layer

_Unknown = Literal["unknown"]
_FAMILIAR: dict[Layer, str] = {
    "storage": "database db storage store stored sql sqlite postgres postgresql mysql redis mongo "
    "mongodb queue kafka checkpoint checkpointer serializer table cache",
    "memory": "memory history",
    "gateway": "gateway proxy router litellm",
    "adapter": "adapter outbound wire",
    "sdk": "sdk client parser merger",
}


def layer_of(name: str, hops: Sequence[Hop], *, response: bool = False) -> Layer | _Unknown:
    at, hop = next((at, hop) for at, hop in enumerate(hops) if hop.name == name)
    behind_a_tap = any(each.tap for each in hops[:at])
    if response:
        return "gateway"
    if hop.layer:
        return hop.layer
    if hop.tap and behind_a_tap:
        return "gateway"
    words = set(re.findall(r"[a-z]+", name.lower()))
    familiar = (layer for layer, names in _FAMILIAR.items() if words & set(names.split()))
    if layer := next(familiar, None):
        return layer
    if behind_a_tap:
        return "gateway"
    return "adapter" if hop.tap else "unknown"
