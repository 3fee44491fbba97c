"""A position as any search sees it: who decides and among what, what luck can bring, and where each leads."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Protocol

from ...events import Chose, Entry, Rolled, RolledNamed
from ...projections import Table
from ..offers import Chance, Decision, Offer, move_behind, only_reported
from ..referee import Position, Referee
from ..ruleset import RuleSet

MOST_OUTCOMES = 1_000
Unit = Literal["win", "points"]
"""What a game is played for: a share of the win, or the final score."""


class Pass(NamedTuple):
    """The move that lets an optional offer go by. It makes no entry."""

    actor: str


Move = Decision | Pass
"""A roll or a draw is the choice to leave what comes to luck."""


def outcome_count(move: Move) -> int:
    return move.outcome_count() if isinstance(move, Chance) else 1


def outcomes(move: Decision) -> Sequence[tuple[Entry, float]] | None:
    """Each entry that a move can come to, with its probability. It is None if there are too many."""
    if isinstance(move, Chose):
        return [(move, 1.0)]
    return move.outcomes() if move.outcome_count() <= MOST_OUTCOMES else None


def as_an_outcome(entry: Entry, offers: Sequence[Offer]) -> Entry:
    """An entry from the table, as `outcomes` would give it."""
    if isinstance(entry, Rolled) and not entry.short:
        return Rolled(entry.actor, tuple(sorted(entry.faces)), entry.sides, ruling=entry.ruling)
    if isinstance(entry, RolledNamed):
        return RolledNamed(entry.actor, tuple(sorted(entry.faces)), entry.ruling)
    move = move_behind(entry, offers)
    return move if isinstance(move, Chose) and entry.ruling is None else entry


def payoffs(table: Table, rules: RuleSet, unit: Unit) -> list[float]:
    """What a finished game is worth to each seat. A shared win counts as its share."""
    if unit == "points":
        return [float(table.scores[player]) for player in rules.players]
    winners = table.turns.winners
    return [1 / len(winners) if player in winners else 0.0 for player in rules.players]


def direction(rules: RuleSet, unit: Unit) -> int:
    """1 where a higher payoff is better, and -1 where a lower is."""
    return -1 if unit == "points" and rules.lowest_wins else 1


def optional_offers(offers: Sequence[Offer]) -> list[Offer]:
    return [offer for offer in offers if offer.optional and offer.is_play and not isinstance(offer, Chance)]


def first_needed(referee: Referee) -> Offer:
    """The first offer that cannot be passed by. There is none where the game waits for a fact."""
    for offer in referee.offers:
        if not offer.optional:
            return offer
    raise only_reported(referee.rules.title)


class Node:
    """A position as a search sees it.

    Optional offers are decided first, one at a time, and `passed` counts those that have gone by. Then the first actor
    who must move decides. A node never changes its referee. `after` needs a referee that can rewind, or that began at
    this turn.
    """

    __slots__ = ("offers", "passed", "referee")

    def __init__(self, referee: Referee, passed: int = 0, offers: Sequence[Offer] | None = None) -> None:
        self.referee = referee
        self.passed = passed
        self.offers = self._deciding() if offers is None else offers
        """The offers that `who` chooses among. There are none once the game is over."""

    def _deciding(self) -> Sequence[Offer]:
        offers = self.referee.offers
        if not offers or (len(offers) == 1 and offers[0].is_play):
            return offers
        if optional := optional_offers(offers)[self.passed : self.passed + 1]:
            return optional
        actor = first_needed(self.referee).actor
        return [offer for offer in offers if offer.actor == actor and not offer.optional]

    @property
    def who(self) -> str:
        return self.offers[0].actor

    def moves(self) -> list[Move]:
        found: list[Move] = [move for offer in self.offers for move in offer.moves()]
        return [*found, Pass(self.who)] if self.offers[0].optional else found

    def after(self, entry: Entry | Pass) -> "Node":
        if isinstance(entry, Pass):
            return Node(self.referee, self.passed + 1)
        child = Referee(self.referee.position())
        child.take_up(entry)
        return Node(child)


class Solution(Protocol):
    """What best play is worth, by seat, where that is known exactly."""

    def worth(self, node: Node) -> Sequence[float] | None: ...


def worth_of(move: Move, node: Node, solution: Solution) -> Sequence[float] | None:
    """What a move is worth to each seat, averaged over the dice or cards that can come of it."""
    if isinstance(move, Pass):
        return solution.worth(node.after(move))
    if len(node.offers) == 1 and node.offers[0] is move and not optional_offers(node.referee.offers):
        return solution.worth(node)
    total: list[float] | None = None
    for entry, chance in outcomes(move) or ():
        if (worth := solution.worth(node.after(entry))) is None:
            return None
        total = [so_far + chance * part for so_far, part in zip(total or [0.0] * len(worth), worth, strict=True)]
    return total


def start_of(rules: RuleSet) -> Node:
    return Node(Referee(Position(rules)))
