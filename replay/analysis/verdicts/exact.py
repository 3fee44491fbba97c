"""Finding the exact worth of positions. Solving takes seconds, so it is done in tasks that a worker can take."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ....rules import RuleSet
from ....rules.offers import Chance
from ....rules.referee import Position, Referee
from ....rules.search.node import Node, Solution, Unit, payoffs, worth_of
from ....rules.search.turn_graphs import Effort
from ...job import progress_of
from ..bots.seating import analyst_of, solver_of
from ..luck import NeedsLuck, NoLuck
from ..playout import StartingPoint
from .choices import ChoicePoint, moves_to_weigh

Worth = Sequence[float] | None
"""What a position is worth to each seat, or None where that is not known exactly."""

_TRIES = 4
_ENDING_STEPS = 16_000  # A second or two.


class Solutions:
    """A game's own solution, or else the positions that have been solved so far."""

    def __init__(self, rules: RuleSet, unit: Unit) -> None:
        self._rules, self._analyst = rules, analyst_of(rules)
        self._unit: Unit = unit
        self._solutions: list[Solution] = [self._analyst.solution()] if self._analyst.solves == unit else []
        self._too_large: list[Position] = []

    def worth(self, node: Node) -> Worth:
        referee = node.referee
        if not referee.offers:
            return payoffs(referee.table, self._rules, self._unit)
        for solution in self._solutions:
            if (worth := solution.worth(node)) is not None:
                return worth
        if self._unit == "points":
            return None
        if self._analyst.solves == "points" and len(self._rules.players) == 1:
            return [1.0]
        try:
            return self._analyst.finish(referee.table, NoLuck()) if referee.turn_is_fresh else None
        except NeedsLuck:
            return None

    def solve(self, positions: Iterable[Position], tries: int = 1, effort: Effort | None = None) -> None:
        """Solve from each position in turn. Give up once `tries` were too large, or one took long to be found so."""
        solver = solver_of(self._rules, self._unit)
        for position in positions if self._analyst.solves != self._unit else ():
            if not tries:
                return
            if position in self._too_large or self.worth(Node(Referee(position))) is not None:
                continue
            if solved := solver.solve(position, progress_of("Solving"), effort):
                self._solutions.insert(0, solved)
            else:
                self._too_large.append(position)
                tries = 0 if solver.tried_in_vain else tries - 1


def worth_from(start: StartingPoint, solution: Solution) -> Worth:
    node = Node(Referee(start.position))
    if start.first is None:
        return solution.worth(node)
    offer = node.referee.offers[start.first]
    assert isinstance(offer, Chance)
    return worth_of(offer, node, solution)


class ChoicesToSolve(NamedTuple):
    """A task for a worker: find the worth of several choices at one position."""

    unit: Unit
    origin: Position
    starts: Sequence[StartingPoint]


def solve_choices(task: ChoicesToSolve) -> list[Worth]:
    known = Solutions(task.origin.rules, task.unit)
    known.solve([task.origin, *(start.position for start in task.starts)], _TRIES)
    return [worth_from(start, known) for start in task.starts]


class GameToSolve(NamedTuple):
    """A task for a worker: solve a game's turn boundaries and its choices, which are in order."""

    unit: Unit
    stops: Sequence[StartingPoint]
    moments: Sequence[ChoicePoint]


def _solved_choices(moment: ChoicePoint, known: Solutions) -> list[Worth]:
    node = Node(Referee(moment.position))
    moves = moves_to_weigh(node.referee, moment.entry)
    return [None] * len(moves) if known.worth(node) is None else [worth_of(move, node, known) for move in moves]


def solve_game(task: GameToSolve) -> tuple[list[Worth], list[list[Worth]]]:
    """Solve the whole game if it is small enough, and else as far back from its end as is quick.

    It returns the worth of each stop, and of each moment's `moves_to_weigh`.
    """
    stops, moments = ([each.position for each in part] for part in (task.stops, task.moments))
    known = Solutions([*stops, *moments][0].rules, task.unit)
    known.solve(stops[:1])
    known.solve(reversed(stops), effort=Effort(_ENDING_STEPS))
    known.solve(reversed(moments), effort=Effort(_ENDING_STEPS // 2))
    return [worth_from(stop, known) for stop in task.stops], [_solved_choices(each, known) for each in task.moments]


class TurnPoints:
    """What the player of one turn banks in it, with best play for points, in a game that can say."""

    def __init__(self, referee: Referee) -> None:
        self._analyst, self._who = analyst_of(referee.rules), referee.table.turns.actor
        self._before, self._round = referee.table.scores[self._who], referee.table.turns.round
        self.is_known = bool(referee.offers) and self._analyst.turn_worth(Node(referee)) is not None

    def worth(self, node: Node) -> Worth:
        turns = node.referee.table.turns
        if not node.offers or (turns.round, turns.actor) != (self._round, self._who):
            return [float(node.referee.table.scores[self._who] - self._before)]
        found = self._analyst.turn_worth(node)
        return None if found is None else [found]
