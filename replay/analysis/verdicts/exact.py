"""Finding the exact worth of positions, in tasks that a worker can take.

What is solved at a position depends on that position alone, so a what-if and a review agree on what is exact.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ....projections import Table
from ....rules import RuleSet
from ....rules.offers import Chance
from ....rules.referee import Position, Referee
from ....rules.search.attempts import BUDGET, TurnAttempts
from ....rules.search.node import Node, Solution, Unit, payoffs, worth_of
from ...job import progress_of
from ..bots.seating import analyst_of, small_game, solver_of
from ..bots.small_games import sizing_luck
from ..luck import NeedsLuck, NoLuck
from ..playout import StartingPoint
from .choices import ChoicePoint, choice_of, moves_to_weigh

Worth = Sequence[float] | None
"""What a position is worth to each seat, or None where that is not known exactly."""


class _Ready:
    """What is known with no solving: a game's own solution, a small game's turn starts, and ends that need no luck."""

    def __init__(self, rules: RuleSet, unit: Unit) -> None:
        self._rules, self._analyst, small = rules, analyst_of(rules), small_game(rules)
        self._unit: Unit = unit
        self.own = self._analyst.solution() if self._analyst.solves == unit else None
        self.small = small if small and small.unit == unit else None
        never_loses = self._analyst.solves == "points" or (small and not small.has_a_loser)
        self._is_a_sure_win = unit == "win" and len(rules.players) == 1 and never_loses

    def worth(self, node: Node) -> Worth:
        referee = node.referee
        if not referee.offers:
            return payoffs(referee.table, self._rules, self._unit)
        if self._is_a_sure_win:
            return [1.0]
        if (solution := self.own or self.small) and (worth := solution.worth(node)) is not None:
            return worth
        if self._unit == "points" or not referee.turn_is_fresh:
            return None
        try:
            return self._analyst.finish(referee.table, NoLuck())
        except NeedsLuck:
            return None


class _Known(NamedTuple):
    """All that is known at one position, and the budget that its turn has left."""

    solutions: Sequence[Solution]
    left: float

    def worth(self, node: Node) -> Worth:
        return next((worth for each in self.solutions if (worth := each.worth(node)) is not None), None)


class _Solving:
    def __init__(self, rules: RuleSet, unit: Unit) -> None:
        self.ready, self._solver = _Ready(rules, unit), solver_of(rules, unit)
        self._turns: dict[Table, TurnAttempts] = {}

    def known_at(self, position: Position, left: float | None = None) -> _Known:
        """If a budget is given, the position gets only that."""
        ready, boundary = self.ready, position.boundary
        node = Node(Referee(position))
        if ready.own or not (boundary and node.offers) or (not ready.small and ready.worth(node) is not None):
            return _Known([ready], BUDGET)
        if left is not None or boundary not in self._turns:
            budget, small = BUDGET if left is None else left, ready.small
            self._turns[boundary] = (
                small.attempts(self._solver, boundary, budget)
                if small
                else TurnAttempts(self._solver, boundary, sizing_luck, budget)
            )
        solved, left = self._turns[boundary].solutions(position.entries, progress_of("Solving"))
        return _Known([*solved, ready], left)


def worth_from(start: StartingPoint, solution: Solution) -> Worth:
    node = Node(Referee(start.position))
    if start.first is None:
        return solution.worth(node)
    offer = node.referee.offers[start.first]
    assert isinstance(offer, Chance)
    return worth_of(offer, node, solution)


class ChoicesToSolve(NamedTuple):
    """A task for a worker: find the worth of several choices at one position.

    A legal move is solved along with its origin or not at all, as in a review. An extra line, such as one that was
    typed or the dice as they fell, may also be solved alone, with the budget that is left.
    """

    unit: Unit
    origin: Position
    starts: Sequence[StartingPoint]
    ends_with_an_extra: bool


def solve_choices(task: ChoicesToSolve) -> list[Worth]:
    solving = _Solving(task.origin.rules, task.unit)
    known = solving.known_at(task.origin)
    worths = [worth_from(start, known) for start in task.starts]
    if worths[-1] is None and task.ends_with_an_extra:
        worths[-1] = worth_from(last := task.starts[-1], solving.known_at(last.position, known.left))
    return worths


class GameToSolve(NamedTuple):
    """A task for a worker: solve a game's turn boundaries and its choices, which are in order."""

    unit: Unit
    stops: Sequence[StartingPoint]
    moments: Sequence[ChoicePoint]


def _all_or_none(starts: Iterable[StartingPoint], known: Solution) -> list[Worth]:
    worths: list[Worth] = []
    for start in starts:
        worths.append(worth_from(start, known))
        if worths[-1] is None:
            return [None]
    return worths


def solve_game(task: GameToSolve) -> tuple[list[Worth], list[list[Worth]]]:
    """Return the worth of each stop, and of each moment's `moves_to_weigh`, or else `[None]`."""
    solving = _Solving([*task.stops, *task.moments][0].position.rules, task.unit)
    by_move: list[list[Worth]] = []
    for moment in task.moments:
        referee = Referee(moment.position)
        starts = (choice_of(referee, move).start for move in moves_to_weigh(referee, moment.entry))
        by_move.append(_all_or_none(starts, solving.known_at(moment.position)))
    return [worth_from(stop, solving.known_at(stop.position)) for stop in task.stops], by_move


class TurnPoints:
    """What the player of one turn banks in it, with best play for points, in a game that can say."""

    def __init__(self, referee: Referee) -> None:
        self._analyst, self._who = analyst_of(referee.rules), referee.table.turns.actor
        self._before, self._round = referee.table.scores[self._who], referee.table.turns.round
        may_be_solved = bool(referee.offers) and not referee.rules.secret_stock
        self.is_known = may_be_solved and self._analyst.turn_worth(Node(referee)) is not None

    def worth(self, node: Node) -> Worth:
        turns = node.referee.table.turns
        if not node.offers or (turns.round, turns.actor) != (self._round, self._who):
            return [float(node.referee.table.scores[self._who] - self._before)]
        found = self._analyst.turn_worth(node)
        return None if found is None else [found]
