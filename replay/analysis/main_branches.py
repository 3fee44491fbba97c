"""The main branches of many games, which hold what really happened at the table."""

from collections.abc import Iterator, Sequence

from ...events import MAIN, Refusal
from ..job import current_job
from ..logbook import Logbook, store_of
from ..store.finding import Spot


def main_branches(log: Logbook, names: Sequence[str]) -> Iterator[Spot]:
    for done, name in enumerate(names, 1):
        spot = store_of(log).spot(name)
        if spot.head.branch != MAIN:
            raise Refusal("invalid", f"Only main has the real dice, and {spot.label} is a what-if.")
        if spot.timeline.header.simulated:
            raise Refusal("invalid", f"{spot.label} is a simulated game, so it has no real dice.")
        yield spot
        current_job().report("Counting", done, len(names))
