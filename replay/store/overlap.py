"""What branches have in common with a line, worked out once for each row however many of them share it."""

from typing import NamedTuple

from ...events import Step
from .timeline import Timeline
from .tree import Steps, Tree


class Overlap(NamedTuple):
    """A line of `length` entries, beside the other one.

    Its first `shared` entries read the same, and its first `kept` are the other's own or copies of them.
    `unkept` is the entry after those.
    """

    length: int
    shared: int
    kept: int
    simulated: bool
    unkept: Step | None = None


class Overlaps:
    def __init__(self, rows: Tree, timeline: Timeline) -> None:
        self.timeline = timeline
        self._rows = rows
        self._positions = {seq: at for at, seq in enumerate(timeline.seqs)}
        self._real = next((at for at, step in enumerate(timeline.steps) if step.source == "simulated"), timeline.end)
        self._found: dict[int, Overlap] = {}

    def _known(self, seq: int) -> Overlap | None:
        if (at := self._positions.get(seq)) is not None:
            return Overlap(at, at, at, at > self._real)
        if not self._rows.parents[seq]:
            return Overlap(0, 0, 0, False)
        return self._found.get(seq)

    def at(self, tip: int) -> Overlap:
        """The overlap of the timeline that ends at this row."""
        seqs: list[int] = []
        while (overlap := self._known(tip)) is None:
            seqs.append(tip)
            tip = self._rows.parents[tip]
        seqs.reverse()
        for seq, step in zip(seqs, Steps(self._rows, seqs), strict=True):
            length, shared, kept, simulated, unkept = overlap
            if length < self.timeline.end:
                other = self.timeline.steps[length]
                if shared == length and (step.entry, step.consequences) == (other.entry, other.consequences):
                    shared += 1
                is_a_copy = (step.original or seq) == self.timeline.identity(length + 1)
                if kept == length and is_a_copy and step.entry.ruling == other.entry.ruling:
                    kept += 1
            if kept == length:
                unkept = step
            simulated = simulated or step.source == "simulated"
            overlap = self._found[seq] = Overlap(length + 1, shared, kept, simulated, unkept)
        return overlap
