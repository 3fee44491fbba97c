"""Best play to the end of one turn, with a bot's forecasts for what follows.

A learned bot forecasts much better between turns than within one, where it has seldom seen the rare positions.
"""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from random import Random

from ...projections import Table
from ...rules import RuleSet
from ...rules.analysis import Bot
from ...rules.offers import Chance
from ...rules.referee import Position, Referee
from ...rules.search.effort import SECOND, Effort
from ...rules.search.node import Node, Unit, payoffs, start_of, worth_of
from ...rules.search.solving import SolvedPositions, Solver
from ..job import progress_of
from .bots.seating import keys_hold

_WORK = 0.5 * SECOND  # Most of it is spent only the first time that such a turn is met.
_MOST_KEPT = 8


class TurnSearch:
    def __init__(self, rules: RuleSet, bot: Bot, unit: Unit) -> None:
        self._rules, self._bot, self._solver = rules, bot, Solver(rules, unit, Random)
        self._unit: Unit = unit
        self._turn = lru_cache(_MOST_KEPT)(self._solve)

    def _forecast(self, table: Table) -> Sequence[float] | None:
        return self.worth(Node(Referee(Position(self._rules, table), rewinds=False)))

    def _solve(self, boundary: Table | None) -> SolvedPositions | None:
        start = Position(self._rules, boundary)
        return self._solver.solve(start, progress_of("Solving"), Effort(_WORK), self._forecast)

    @cached_property
    def _suits_the_game(self) -> bool:
        """The first turn stands for all. A large one is slow to give up on, and a single move needs no search."""
        first = self._turn(start_of(self._rules).referee.position().boundary) if keys_hold(self._rules) else None
        return first is not None and first.positions > 2

    def worth(self, node: Node) -> Sequence[float] | None:
        referee = node.referee
        if not referee.offers:
            return payoffs(referee.table, self._rules, self._unit)
        if referee.turn_is_fresh:
            return self._bot.forecast(node, self._unit)
        turn = self._turn(referee.position().boundary)
        return turn.worth(node) if turn else None

    def worth_from(self, referee: Referee, owed: Chance | None) -> Sequence[float] | None:
        """It is None for a turn that is too large to search, or that a ruling has changed."""
        if (referee.turn_is_fresh and not owed) or not self._suits_the_game:
            return None
        return worth_of(owed, Node(referee), self) if owed else self.worth(Node(referee))


search_of = lru_cache(maxsize=4)(TurnSearch)
