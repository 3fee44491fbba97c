"""The games of a playtest that are worth looking at, played again into the log."""

from collections.abc import Iterator, Sequence
from heapq import nsmallest
from itertools import chain, count, islice, zip_longest
from typing import NamedTuple

from attrs import evolve, frozen

from ....events import MAIN, Chose, Drew, Refusal, Rolled, RolledNamed
from ...edits.draft import Draft
from ...logbook import Logbook, store_of
from ...report import Report
from ...store.journal import Batch
from .batches import TELLING, Side

MOST_KEPT = 100
_WORDS = {"closest": "won by {}", "longest": "{} entries long", "comeback": "won from {} behind"}


@frozen
class Kept(Report):
    """`game` is its number in the playtest's rows."""

    name: str
    why: str
    game: int


class _Candidate(NamedTuple):
    """These sort with the most notable game first."""

    rank: int
    run: int
    game: int


class Shortlist:
    def __init__(self, wanted: int) -> None:
        self._wanted = wanted
        self._best = {way: list[_Candidate]() for way in TELLING}

    def add(self, run: int, telling: dict[str, list[tuple[int, int]]]) -> None:
        for way, games in telling.items():
            more = (_Candidate(-amount, run, game) for amount, game in games)
            self._best[way] = nsmallest(self._wanted, chain(self._best[way], more))

    def _picks(self) -> Iterator[tuple[str, _Candidate]]:
        """Pick one game of each kind in turn, and no game twice."""
        seen = set[tuple[int, int]]()
        for candidates in zip_longest(*self._best.values()):
            for way, candidate in zip(TELLING, candidates, strict=True):
                if candidate and candidate[1:] not in seen:
                    seen.add(candidate[1:])
                    yield way, candidate

    def keep(self, log: Logbook, sides: Sequence[Side], seed: int) -> tuple[Kept, ...]:
        """Play the shortlisted games again into the log. `sides` has one side for each run."""
        kept: list[Kept] = []
        for way, (rank, run, game) in islice(self._picks(), self._wanted):
            why = _WORDS[way].format(abs(rank)) if rank else "level at the end"
            kept.append(Kept(_store(log, sides[run], seed, game, way, why), why, game + 1))
        return tuple(kept)


def _store(log: Logbook, side: Side, seed: int, game: int, way: str, why: str) -> str:
    header = side.rules.header
    draft = Draft.fresh(evolve(header, title=f"Simulated game {game + 1} of seed {seed}, {why}", simulated=True))
    for event in side.play(seed, game).events:
        if isinstance(event, Rolled | RolledNamed | Chose | Drew):
            draft.enter(event, "simulated", seed)
    batch, numbers = Batch(0, ""), count(1)
    draft.write(batch, MAIN, "play")
    while True:
        number = next(numbers)
        try:
            return store_of(log).add(f"{header.rules}-{way}{f'-{number}' if number > 1 else ''}", batch).name
        except Refusal as refusal:
            if refusal.code != "exists":
                raise
