"""What a rule set may add for simulation: bots, a shortcut, exact odds and measures. All are optional."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import ClassVar, Literal, NamedTuple, Protocol

from ..events import Chose, Event, Header
from ..projections import Table
from .offers import Choose, Draw, Offer, Roll, Take

Decision = Chose | Roll | Draw
"""A choice, or an offer whose dice or card are still to come."""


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


class Bot:
    """This one plays at random. The others override it."""

    def decide(self, table: Table, offers: Sequence[Offer], luck: Luck) -> Decision:
        """Take up one of an actor's offers."""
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

    def volunteer(self, table: Table, offer: Choose, luck: Luck) -> Decision | None:
        """Take up an optional offer, or pass it by."""
        wants = luck.chance(table.turns.round, offer.actor, "volunteer") < 0.5
        return Bot.decide(self, table, (offer,), luck) if wants else None


class Odd(NamedTuple):
    section: str
    question: str
    exact: Fraction
    kind: Literal["chance", "number"] = "chance"


class Measure(NamedTuple):
    """One game's part of a playtest's figure, which is the sum of `total` over the sum of `out_of`."""

    section: str
    name: str
    total: float
    out_of: float = 1
    kind: Literal["share", "number"] = "share"


class Analyst:
    batch: ClassVar[int] = 25
    """Playouts to a job: about as many as run in a twentieth of a second."""
    shortcut_versions: ClassVar[Mapping[str, int]] = {}
    """By rule set, the version of its rules that `finish` repeats. Raise it once `finish` follows the new one."""

    def __init__(self, default: Bot | None = None, simple: Bot | None = None) -> None:
        self.bots = {name: bot for name, bot in (("default", default), ("simple", simple), ("random", Bot())) if bot}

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


def shares(winners: Sequence[int], seats: int) -> list[float]:
    """A shared win counts as its share."""
    return [1 / len(winners) if seat in winners else 0.0 for seat in range(seats)]
