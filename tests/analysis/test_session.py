import json

import pytest

from replay.model import Exchange, Hop, Recording
from tests.support.core import Session, load_contract


def asked(hop, text, started, ended):
    body = json.dumps({"messages": [{"role": "user", "content": text}]})
    return Exchange("/chat/completions", body, hop=hop, started=started, ended=ended)


@pytest.mark.parametrize(
    "forwarded, started, taps",
    [("Rewritten", 1.5, [2]), ("Tide?", 3, [2]), ("Wind?", 3, [1, 1]), ("Tide?", 0, [1, 1])],
)
def test_exchanges_are_tied_by_time_or_else_by_their_last_message(forwarded, started, taps):
    exchanges = asked("outbound", "Tide?", 1, 2), asked("gateway", forwarded, started, 4)
    hops = Hop("outbound", tap=True), Hop("gateway", tap=True)
    session = Session(Recording("live", {}, exchanges, hops=hops), load_contract("vllm"))
    assert [len(path.taps) for path in session.paths] == taps
