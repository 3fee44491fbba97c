"""The worth of any position of a small game, for the bot that plays it perfectly."""

from collections.abc import Hashable, Sequence
from functools import partial
from random import Random

from ....projections import Table
from ....rules.analysis import shares
from ....rules.referee import Position
from ....rules.search.attempts import past_rulings
from ....rules.search.node import Node, payoffs
from ....rules.search.solving import Outlook, SolvedPositions, Solver
from ....rules.search.watching import signature
from ...job import progress_of
from .small_games import TurnStarts, solve_whole


class SolvedTurns:
    """It solves each turn as it is met. If a ruling leaves the tables that were solved, it solves on from there."""

    def __init__(self, starts: TurnStarts) -> None:
        self._rules, self._starts, self._reads = starts.rules, [starts], starts.reads
        self._solver, self._is_too_large = Solver(starts.rules, starts.unit, Random), False
        self._turns: dict[Hashable, SolvedPositions | None] = {}

    def _guess(self, table: Table) -> Sequence[float]:
        """Where a ruling has made the game too large, the bot plays for the lead at the end of its turn."""
        players = self._rules.players
        leaders = [players.index(player) for player in self._rules.leaders(table)]
        return payoffs(table, self._rules, "points") if self._solver.unit == "points" else shares(leaders, len(players))

    def _start(self, origin: Position, table: Table) -> Sequence[float]:
        """If the table is unknown, one solve from the origin covers it and all else that can follow."""
        for starts in self._starts:
            if (worth := starts.at(table)) is not None:
                return worth
        if self._is_too_large or not (arrays := solve_whole(self._rules, progress_of("Solving"), origin)):
            self._is_too_large = True
            return self._guess(table)
        self._starts.append(starts := TurnStarts(self._rules, arrays))
        self._reads = list(dict.fromkeys((*self._reads, *starts.reads)))
        return starts.at(table) or self._guess(table)

    def worth(self, node: Node) -> Sequence[float] | None:
        if not node.referee.offers:
            return payoffs(node.referee.table, self._rules, self._solver.unit)
        position = node.referee.position()
        assert position.boundary is not None
        if not (position.entries or node.passed):
            return self._start(position, position.boundary)
        for entries in dict.fromkeys((position.entries[: past_rulings(position.entries)], position.entries)):
            if (key := (signature(position.boundary, self._reads), entries)) not in self._turns:
                start, outlook = Position(self._rules, position.boundary, entries), Outlook(self._reads)
                beyond = partial(self._start, start)
                self._turns[key] = self._solver.solve(start, progress_of("Solving"), None, beyond, outlook)
            if (turn := self._turns[key]) and (worth := turn.worth(node)) is not None:
                return worth
        return None
