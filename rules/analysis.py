"""What a rule set may add for simulation: bots, a solver, a shortcut, exact odds and measures. All are optional."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, ClassVar, Literal, NamedTuple, Protocol

from ..events import Chose, Drew, Entry, Event, Header, Rolled
from ..projections import Table
from .offers import Choose, Draw, Offer, Roll, Take
from .referee import Referee
from .search.view import Node, Solution, Unit

Decision = Chose | Roll | Draw
"""A choice, or an offer whose dice or card are still to come."""
Progress = Callable[[int, int], None]
"""Is told the work that is done and the work in all, and may raise to stop it."""
Arrays = Mapping[str, Any]
"""numpy arrays of numbers, by name."""
Keeper = Callable[[str, str, Callable[[Progress], Arrays]], Arrays]
"""Takes a key that says all that the arrays depend on, words for the wait, and a way to make them."""


class Luck(Protocol):
    """One game's randomness. Each key is its own stream, so two lines of play meet the same luck."""

    @property
    def key(self) -> bytes:
        """Equal for two playouts that have the same luck."""
        ...

    def dice(self, round_number: int, actor: str, count: int, sides: int = 6) -> tuple[int, ...]: ...

    def chance(self, round_number: int, actor: str, purpose: str) -> float:
        """Uniform in [0, 1)."""
        ...

    def numbers(self, purpose: str, count: int) -> Sequence[int]:
        """Uniform 32-bit numbers: always the same ones for one purpose."""
        ...


def filled(decision: Decision, round_number: int, luck: Luck) -> Entry:
    if type(decision) is Chose:
        return decision
    if type(decision) is Roll:
        faces = luck.dice(round_number, decision.actor, decision.count, decision.sides)
        return Rolled(decision.actor, faces, decision.sides)
    assert isinstance(decision, Draw)
    return Drew(decision.actor, decision.deck, decision.stock.pick(luck.chance(round_number, decision.actor, "card")))


class Bot:
    """This one plays at random. The others override it."""

    looks_ahead: ClassVar[bool] = False
    """Whether it needs a referee that rewinds, to try moves from."""

    def decide(self, referee: Referee, offers: Sequence[Offer], luck: Luck) -> Decision:
        """Take up one of an actor's offers."""
        table = referee.table
        point = luck.chance(table.turns.round, offers[0].actor, "decide") * len(offers)
        offer, rest = offers[int(point)], point % 1
        if isinstance(offer, Choose):
            words = offer.words
            return Chose(offer.actor, offer.verb, words[int(rest * len(words))] if words else ())
        if isinstance(offer, Take) and offer.legal:
            handfuls = offer.handfuls()
            return offer.entry(handfuls[int(rest * len(handfuls))])
        if isinstance(offer, Take):
            coins = luck.dice(table.turns.round, offer.actor, len(offer.faces), 2)
            return offer.entry(face for face, coin in zip(offer.faces, coins, strict=True) if coin == 1)
        assert isinstance(offer, Roll | Draw)
        return offer

    def volunteer(self, referee: Referee, offer: Choose, luck: Luck) -> Decision | None:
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
