"""The main branches of many games, which hold what really happened at the table."""

from collections.abc import Iterator, Sequence

from ...events import MAIN, Refusal
from ..job import current_job
from ..logbook import Logbook, store_of
from ..store.store import Location


def main_branches(log: Logbook, names: Sequence[str]) -> Iterator[Location]:
    for done, name in enumerate(names, 1):
        location = store_of(log).locate(name)
        if location.head.branch != MAIN:
            raise Refusal("invalid", f"Only main has the real dice, and {location.label} is a what-if.")
        if location.timeline.header.simulated:
            raise Refusal("invalid", f"{location.label} is a simulated game, so it has no real dice.")
        yield location
        current_job().report("Counting", done, len(names))
