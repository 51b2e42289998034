"""What is known of a recording apart from its exchanges: its hops, scenario and proofs."""

from replay.analysis.tracking.snapshots import HopSnapshots
from replay.model import Hop, Recording


class Chain:
    def __init__(self, recording: Recording) -> None:
        self.scenario = scenario = recording.scenario
        self.hops = _in_travel_order(recording.hops)
        self.snapshots = {
            hop.name: HopSnapshots([each for each in recording.snapshots if each.hop == hop.name])
            for hop in self.hops
            if not hop.tap
        }
        self.proofs = {(each.place, each.names): each for each in recording.proofs}
        self.restarts = recording.restarts
        self.is_scripted = recording.source in ("scripted", "stand-in")
        self.sends_written_turns = bool(scenario and scenario.frozen and recording.direct)
        """Whether the scenario's own turns were sent back, in place of the model's answers."""

    def add_outer_tap(self, name: str) -> None:
        """Put a tap before the others. A log tells of it only when a line has both sides."""
        if all(hop.name != name for hop in self.hops):
            self.hops.insert(0, Hop(name, tap=True, layer="adapter"))


def _in_travel_order(hops: tuple[Hop, ...]) -> list[Hop]:
    """Only the endpoint is behind the last tap, so hops listed after it belong to the app."""
    taps = [at for at, hop in enumerate(hops) if hop.tap]
    first, end = taps[0], taps[-1] + 1
    return [*hops[:first], *hops[end:], *hops[first:end]]
