"""What a rule set may add for simulation: bots, a solver, a shortcut, exact odds and measures. All are optional."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, ClassVar, Literal, NamedTuple

from ..events import Chose, Entry, Event, Header
from ..projections import Table
from .luck import Luck
from .offers import Decision, Offer
from .referee import Referee
from .search.view import Node, Solution, Unit

Progress = Callable[[int, int], None]
"""Is told the work that is done and the work in all, and may raise to stop it."""
Arrays = Mapping[str, Any]
"""numpy arrays of numbers, by name."""
Keeper = Callable[[str, str, Callable[[Progress], Arrays]], Arrays]
"""Takes a key that says all that the arrays depend on, words for the wait, and a way to make them."""


def filled(decision: Decision, round_number: int, luck: Luck) -> Entry:
    """The entry that a decision comes to, once luck has supplied any dice or card."""
    return decision if isinstance(decision, Chose) else decision.sample(round_number, luck)


class Bot:
    """This one plays at random. The others override it."""

    looks_ahead: ClassVar[bool] = False
    """Whether it needs a referee that rewinds, to try moves from."""

    def decide(self, referee: Referee, offers: Sequence[Offer], luck: Luck) -> Decision:
        """Take up one of an actor's offers."""
        round_number = referee.table.turns.round
        point = luck.chance(round_number, offers[0].actor, "decide") * len(offers)
        return offers[int(point)].random_move(point % 1, round_number, luck)

    def volunteer(self, referee: Referee, offer: Offer, luck: Luck) -> Decision | None:
        """Take up an optional offer, or pass it by."""
        wants = luck.chance(referee.table.turns.round, offer.actor, "volunteer") < 0.5
        return Bot.decide(self, referee, (offer,), luck) if wants else None


class Odd(NamedTuple):
    """A float is as near as the fraction can be had."""

    section: str
    question: str
    exact: Fraction | float
    kind: Literal["chance", "number"] = "chance"


class Measure(NamedTuple):
    """One game's part of a playtest's figure, which is the sum of `total` over the sum of `out_of`."""

    section: str
    name: str
    total: float
    out_of: float = 1
    kind: Literal["share", "number"] = "share"


def _unkept(_key: str, _doing: str, make: Callable[[Progress], Arrays]) -> Arrays:
    return make(lambda _done, _all: None)


class Analyst:
    solves: Unit | None = None
    """What its own `solution` is in, if it has one for these options and seats."""
    keep: Keeper = staticmethod(_unkept)
    """For what is slow to work out. Whoever has a cache puts it here."""
    batch: ClassVar[int] = 25
    """Playouts to a job: about as many as run in a twentieth of a second."""
    shortcut_versions: ClassVar[Mapping[str, int]] = {}
    """By rule set, the version of its rules that `finish` repeats. Raise it once `finish` follows the new one."""

    def __init__(self, default: Bot | None = None, simple: Bot | None = None) -> None:
        self.bots = {name: bot for name, bot in (("default", default), ("simple", simple), ("random", Bot())) if bot}

    def solution(self) -> Solution:
        """Only if it `solves`. It may take a while."""
        raise NotImplementedError

    def turn_worth(self, node: Node) -> float | None:
        """What the deciding player banks in this turn, on average with best play for points, if a turn is solved."""
        return None

    def has_shortcut(self, header: Header) -> bool:
        """A game of any other version is left to the referee."""
        return self.shortcut_versions.get(header.rules) == header.version

    def finish(self, table: Table, luck: Luck) -> Sequence[float] | None:
        """Each seat's share of the win, if the default bot can get from this fresh turn to the end quickly."""
        return None

    def odds(self) -> Iterable[Odd]:
        return ()

    def measure(self, events: Sequence[Event], end: Table) -> Iterator[Measure]:
        yield from ()

    def margin(self, events: Sequence[Event], end: Table) -> int | None:
        """How far ahead the winner finished, in a game that has no scores to say so."""
        return None


def shares(winners: Sequence[int], seats: int) -> list[float]:
    """A shared win counts as its share."""
    return [1 / len(winners) if seat in winners else 0.0 for seat in range(seats)]
