"""What rule code works with: the table, a way to await an entry, and the consequences it can cause."""

from collections.abc import Callable, Generator, Iterable, Sequence
from functools import lru_cache
from types import coroutine
from typing import Any

from ..events import (
    Called,
    Consequence,
    Counted,
    Ended,
    Entry,
    How,
    Marked,
    Moved,
    Rolled,
    RoundBegun,
    Scored,
    TurnBegun,
)
from ..projections import Table
from .offers import Offer, Roll

Offers = Callable[[], Sequence[Offer]]
"""Offers are awaited as a function, so that the referee can work them out again after a ruling."""

OUT = "out"
LEFT = "left"

# Events are immutable and mostly recur, and finding one again is four times quicker than making it.
_moved, _marked = lru_cache(4096)(Moved), lru_cache(4096)(Marked)
_called, _turn_begun = lru_cache(4096)(Called), lru_cache(4096)(TurnBegun)


class Play:
    __slots__ = ("caused", "table", "turn_is_cut")

    def __init__(self, table: Table) -> None:
        self.table = table
        self.caused: list[Consequence] = []
        self.turn_is_cut = False

    @coroutine
    def ask(self, offers: Offers) -> Generator[Offers, Any, Entry]:
        """Await an entry that takes up one of the offers."""
        return (yield offers)

    @coroutine
    def ask_while_any(self, offers: Offers) -> Generator[Offers, Any, Entry | None]:
        """The same, but None once nothing is on offer."""
        return (yield offers)

    async def roll(self, actor: str, count: int = 1, sides: int = 6) -> tuple[int, ...]:
        offers = (Roll(actor, count, sides),)
        entry = await self.ask(lambda: offers)
        assert isinstance(entry, Rolled)
        return entry.faces

    def cause(self, event: Consequence) -> None:
        self.table.apply(event)
        self.caused.append(event)

    def move(self, source: str, target: str, count: int, rule: str, how: How = "own") -> None:
        self.cause(_moved(source, target, count, how, rule))

    def score(self, who: str, points: int, rule: str) -> None:
        self.cause(Scored(who, points, rule))

    def count(self, who: str, counter: str, by: int, rule: str) -> None:
        self.cause(Counted(who, counter, by, rule))

    def mark(self, who: str, mark: str, value: str, rule: str) -> None:
        self.cause(_marked(who, mark, value, rule))

    def call(self, who: str, rule: str, value: object = "") -> None:
        self.cause(_called(who, str(value), rule))

    def begin_round(self) -> None:
        self.cause(RoundBegun(self.table.turns.round + 1, "round"))

    def begin_turn(self, who: str, rule: str = "turn") -> None:
        self.cause(_turn_begun(who, rule))

    def end(self, winners: Iterable[str], rule: str) -> None:
        self.cause(Ended(tuple(winners), rule))

    def next_in(self, order: Iterable[str]) -> str | None:
        """The first in this order who has not had a turn in this round."""
        taken = self.table.turns.taken
        for player in order:
            if not taken.get(player):
                return player
        return None
