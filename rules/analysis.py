"""What a rule set may add for simulation: bots, a solver, a shortcut, exact odds and measures. All are optional."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, ClassVar, Literal, NamedTuple

from ..events import Chose, Consequence, Entry, Event, Header
from ..projections import Table
from .luck import Luck
from .offers import Chance, Decision, Offer
from .referee import Referee
from .search.node import Node, Solution, Unit

Progress = Callable[[int, int], None]
"""A function that is told how much work is done and how much there is in all. It may raise to stop the work."""
Arrays = Mapping[str, Any]
"""These are numpy arrays of numbers, by name."""
Keeper = Callable[[str, str, Callable[[Progress], Arrays]], Arrays]
"""A cache of arrays. It takes a key for all that they depend on, a label for the wait, and a function to make them."""
Guess = tuple[Mapping[str, Sequence[str]], Luck]
"""One playout's whole hands, by holder, and its luck."""


def filled(decision: Decision, round_number: int, luck: Luck) -> Entry:
    """The entry that a decision comes to, once luck has supplied any dice or card."""
    return decision if isinstance(decision, Chose) else decision.sample(round_number, luck)


class Bot:
    """The base bot plays at random, and other bots override its methods."""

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

    def forecast(self, node: Node, unit: Unit) -> Sequence[float] | None:
        """What a position is worth to each seat, if this bot can tell without playing on."""
        return None


class Odd(NamedTuple):
    """One exact figure about the rules. Where it is a float, that is as near to the fraction as can be had."""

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


class Commentary:
    """A game's own words for the reason behind a verdict. Without them, a reason is told in the rule set's `wording`.

    `gists` has, by rule id, what a move does to its player, as in "wakes the priest". Their blanks are those of
    `wording`. `safe` is a sentence for a roll that can bring none of them.
    """

    def __init__(self, gists: Mapping[str, str] | None = None, safe: str = "") -> None:
        self.gists, self.safe = gists or {}, safe

    @property
    def has_gists(self) -> bool:
        return bool(self.gists)

    def name(self, move: Decision) -> str:
        """A move as the subject of a sentence, as in "Keep 3 3"."""
        words = " ".join([move.verb, *move.words, *move.players]) if isinstance(move, Chose) else move.verb
        return words[:1].upper() + words[1:]

    def gist(self, event: Consequence, player: str) -> str:
        return self.gists.get(event.rule, "") if getattr(event, "who", "") in ("", player) else ""

    def outcomes(self, referee: Referee, offer: Chance) -> Sequence[tuple[Entry, float]] | None:
        """One roll for each kind that has gists of its own, with that kind's chance. With None, every roll is tried."""
        return None

    def reason(self, referee: Referee, move: Decision) -> str:
        """The whole reason, for a move whose point is not in what it causes."""
        return ""


def _unkept(_key: str, _doing: str, make: Callable[[Progress], Arrays]) -> Arrays:
    return make(lambda _done, _all: None)


class Analyst:
    solves: Unit | None = None
    """The unit of its own `solution`, or None if it has no solution for these options and this many seats."""
    keep: Keeper = staticmethod(_unkept)
    """Slow results go through this. It caches nothing until it is replaced with a real cache."""
    batch: int = 25
    """The playouts in one task for a worker: about as many as run in a twentieth of a second."""
    hand_scale: float = 0
    """Above 0, a choice is judged by the points that it brings in its own round, which is one hand.

    A slip then costs 2% of this, and a blunder 8%.
    """
    shortcut_versions: ClassVar[Mapping[str, int]] = {}
    """By rule set, the version of its rules that `finish` repeats. Raise it once `finish` follows the new one."""
    commentary = Commentary()

    def __init__(self, default: Bot | None = None, simple: Bot | None = None) -> None:
        self.bots = {name: bot for name, bot in (("default", default), ("simple", simple), ("random", Bot())) if bot}

    def solution(self) -> Solution:
        """Call this only if `solves` is set. It may take a while."""
        raise NotImplementedError

    def turn_worth(self, node: Node) -> float | None:
        """What the deciding player banks in this turn, on average with best play for points, if a turn is solved."""
        return None

    def has_shortcut(self, header: Header) -> bool:
        """A game under any other version of the rules is played by the referee instead."""
        return self.shortcut_versions.get(header.rules) == header.version

    def finish(self, table: Table, luck: Luck) -> Sequence[float] | None:
        """The shortcut: play the default bots from the start of this turn to the end, and return each seat's share of
        the win.

        It returns None where the referee must play the game.
        """
        return None

    def finish_hand(
        self, table: Table, move: Entry | None, guesses: Iterable[Guess], bot: str, unit: Unit
    ) -> list[Sequence[float]] | None:
        """The shortcut for secret hands: with each guess at them, make a move and let this bot play on in every seat.

        For each guess it returns every seat's points from this hand, or share of the win. It returns None where the
        referee must play.
        """
        return None

    def odds(self) -> Iterable[Odd]:
        return ()

    def measure(self, events: Sequence[Event], end: Table) -> Iterator[Measure]:
        yield from ()

    def margin(self, events: Sequence[Event], end: Table) -> int | None:
        """How far ahead the winner finished, in a game that has no scores to say so."""
        return None


def shares(winners: Sequence[int], seats: int) -> list[float]:
    """Each seat's share of the win, which the winners split evenly."""
    return [1 / len(winners) if seat in winners else 0.0 for seat in range(seats)]
