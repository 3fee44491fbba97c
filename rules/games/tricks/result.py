"""The offer of a hand's result once some of its cards have been played, which the result has to fit."""

from collections.abc import Callable, Iterable, Mapping
from itertools import product
from math import ceil
from typing import Any, NamedTuple

from ....events import Chose, Entry
from ...luck import Rng
from ...offers import Figures, Foul
from ...wording import listed


class Stakes(NamedTuple):
    """What each player has `taken`, and what is still to be taken.

    The trick on the table is worth `pot`, has `room` for so many more prizes, and goes to one of its `takers`. After it
    come some whole `tricks`, each of which holds `size` prizes at most. The prizes are `smalls` that are worth `small`
    each, and perhaps a `big` one. Where only tricks count, each trick is its own prize.
    """

    taken: Mapping[str, int]
    takers: tuple[str, ...]
    pot: int
    tricks: int
    smalls: int
    small: int = 1
    big: int = 0
    room: int = 0
    size: int = 1

    def _could_come_of(self, figures: Mapping[str, int], taker: str, big_taker: str) -> bool:
        tricks = 0
        for who, figure in figures.items():
            rest = figure - self.taken[who] - self.pot * (who == taker) - self.big * (who == big_taker)
            if rest < 0 or rest % self.small:
                return False
            prizes = rest // self.small + (who == big_taker) - self.room * (who == taker)
            tricks += max(0, ceil(prizes / self.size))
        return tricks <= self.tricks

    def objection(self, figures: Mapping[str, int]) -> str:
        """Why the hand cannot end with these figures, if it cannot."""
        for who, figure in figures.items():
            if figure < self.taken[who]:
                return f"{who} has already taken {self.taken[who]}"
        if self.takers and all(figures[who] < self.taken[who] + self.pot for who in self.takers):
            return f"the trick on the table goes to {listed(self.takers, 'or')}"
        ways = product(self.takers or [""], figures if self.big else [""])
        return "" if any(self._could_come_of(figures, *way) for way in ways) else "the rest cannot be shared that way"

    def shared_at_random(self, rng: Rng) -> dict[str, int]:
        figures, prizes = dict(self.taken), [self.big] * bool(self.big) + [self.small] * self.smalls
        if self.takers:
            figures[rng.choice(self.takers)] += self.pot + sum(prizes[: self.room])
        for first in range(self.room, len(prizes), self.size):
            figures[rng.choice(list(figures))] += sum(prizes[first : first + self.size])
        return figures


class Result(Figures):
    """Its `stakes` are worked out only when they are needed, since it is on offer beside every card."""

    __slots__ = ("stakes",)
    stakes: Callable[[], Stakes]

    def __init__(
        self, actor: str, verb: str, players: Iterable[str], bounds: range, total: int, stakes: Callable[[], Stakes]
    ) -> None:
        super().__init__(actor, verb, players, bounds, total)
        object.__setattr__(self, "stakes", stakes)

    def check(self, entry: Entry) -> None:
        super().check(entry)
        assert isinstance(entry, Chose)
        figures = dict(zip(self.players, map(int, entry.words), strict=True))
        if entry.ruling is None and (objection := self.stakes().objection(figures)):
            why = f'The cards so far do not allow "{self.verb} {" ".join(entry.words)}": {objection}.'
            raise Foul(why, "Check the figures, or correct the card that was wrong.", excuse="allowed")

    def random_entry(self, rng: Rng) -> Entry:
        return Chose(self.actor, self.verb, tuple(map(str, self.stakes().shared_at_random(rng).values())))

    def json(self) -> dict[str, Any]:
        return super().json() | {"taken": list(self.stakes().taken.values())}
