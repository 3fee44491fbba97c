"""Solving whatever is left of any game, if that is no more than 100,000 positions."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

from ...events import Entry, Event
from ...projections import Table
from ..analysis import Luck, Progress
from ..referee import Position, Referee
from ..ruleset import RuleSet
from .node import Node, Unit, as_an_outcome, direction, payoffs
from .sizing import is_hopeless
from .turn_graphs import MOST_EDGES, MOST_POSITIONS, Detail, Effort, TooLarge, TurnGraph, TurnGraphs
from .watching import Read, Watch, signature

Beyond = Callable[[Table], Sequence[float] | None]
"""What a table is worth at the start of a turn, where that need not be solved."""

_ALWAYS = [Read("turns", attribute=name) for name in ("actor", "rule")]


class _NewRead(Exception):
    """The rules read a part of the table that was not being used to tell positions apart."""


class SolvedPositions:
    """The `Solution` for every position that can follow from one position, up to the turns that `beyond` values."""

    def __init__(
        self,
        start: Position,
        unit: Unit,
        graphs: TurnGraphs,
        watch: Watch,
        progress: Progress,
        effort: Effort,
        beyond: Beyond | None,
    ) -> None:
        assert start.boundary is not None
        self.rules, self.positions = start.rules, 0
        self.unit: Unit = unit
        self._graphs, self._watch, self._progress, self._beyond = graphs, watch, progress, beyond
        self._reads, self._effort, self._paid_for = watch.reads, effort, set[TurnGraph]()
        self._numbers: dict[Hashable, int] = {}
        self._tables: list[tuple[Table, TurnGraph | None]] = []
        self._payoffs: dict[tuple[float, ...], int] = {}
        self._turns: list[tuple[TurnGraph, list[int]]] = []
        self._first_entries = start.entries
        if start.entries:
            graph = TurnGraph(start, graphs.detail, MOST_POSITIONS, self._report)
            assert graph.base is not None
            self._numbers[signature(start.boundary, self._reads), start.entries] = 0
            self._tables.append((graph.base, graph))
            self.positions += len(graph)
        else:
            self._number(start.boundary)
        self._explore()
        if not self._payoffs:
            raise TooLarge
        from .values import values_of

        self._values: Any
        self._values, self._firsts = values_of(
            self._turns, list(self._payoffs), direction(self.rules, unit), lambda: self._report(0)
        )
        self._tables.clear()

    def _report(self, more: int, edges: int = 0) -> None:
        if edges > self._effort.left:
            raise TooLarge
        self._progress(min(MOST_POSITIONS, self.positions + more), MOST_POSITIONS)

    def _explore(self) -> None:
        for table, graph in self._tables:  # It grows on the way.
            if graph is None:
                graph = self._graphs.known(table) or self._graphs.made(table, self._room(), self._report)
                self.positions += len(graph) - 1
            self._watch.note(graph.reads)
            self._effort.spend(len(graph.ends) + (0 if graph in self._paid_for else len(graph.targets)))
            self._paid_for.add(graph)
            self._turns.append((graph, [self._lead(table, events) for events in graph.ends]))
            self._report(0)
            if len(self._watch) > len(self._reads):
                raise _NewRead
            if self._room() < 0 or self._graphs.size > 2 * MOST_EDGES:
                raise TooLarge

    def _room(self) -> int:
        """How many more positions fit within the limit. A graph's position 0 does not count."""
        return MOST_POSITIONS + len(self._tables) - self.positions

    def _number(self, table: Table) -> int:
        key = (signature(table, self._reads), ())
        if key not in self._numbers:
            self._numbers[key], graph = len(self._tables), self._graphs.known(table)
            self._tables.append((table, graph))
            self.positions += len(graph) if graph else 1
            if len(self._tables) > MOST_POSITIONS:
                raise TooLarge
        return self._numbers[key]

    def _lead(self, before: Table, events: Sequence[Event]) -> int:
        """Return the number of the turn that these events lead to.

        If they end the game, or what follows has a value already, return ~number of that payoff.
        """
        table = before.copy().apply_all(events)
        if not table.turns.over:
            self.rules.next_turn(self.rules.play_on(self._watch.over(table)))
        worth = payoffs(table, self.rules, self.unit) if table.turns.over else self._beyond and self._beyond(table)
        return self._number(table) if worth is None else ~self._payoffs.setdefault(tuple(worth), len(self._payoffs))

    def worth(self, node: Node) -> Sequence[float] | None:
        """It is None for a position that the rules alone cannot reach from the first, such as after a ruling."""
        if not node.referee.offers:
            return payoffs(node.referee.table, self.rules, self.unit)
        position = node.referee.position()
        assert position.boundary is not None
        for first in dict.fromkeys(((), self._first_entries)):
            turn = self._numbers.get((signature(position.boundary, self._reads), first))
            if turn is not None and position.entries[: len(first)] == first:
                referee = Referee(Position(self.rules, position.boundary, first), rewinds=False)
                place = self._follow(self._turns[turn][0], referee, position.entries[len(first) :], node.passed)
                if place is not None:
                    return self._values[self._firsts[turn] + place].tolist()
        return None

    @staticmethod
    def _follow(graph: TurnGraph, referee: Referee, entries: Sequence[Entry], passed: int) -> int | None:
        place = graph.targets[0]
        for entry in entries:
            outcome = as_an_outcome(entry, referee.offers)
            while place >= 0 and outcome not in graph.ways[place] and None in graph.ways[place]:
                place = graph.ways[place][None]
            if place < 0 or (place := graph.ways[place].get(outcome, -1)) < 0:
                return None
            referee.take_up(entry)
        for _ in range(passed):
            place = graph.ways[place].get(None, place)
        return place


class Solver:
    """This solves positions of one rule set, and reuses the graphs of turns from one solution to the next."""

    def __init__(self, rules: RuleSet, unit: Unit, luck: Callable[[int], Luck]) -> None:
        self.rules, self._luck = rules, luck
        self.unit: Unit = unit
        self._graphs = TurnGraphs(rules, Detail())
        self.tried_in_vain = False
        """Whether the last position was found too large only by trying it, which is slow."""

    def solve(
        self, start: Position, progress: Progress, effort: Effort | None = None, beyond: Beyond | None = None
    ) -> SolvedPositions | None:
        """Return None if too much is left, or if it takes more than `effort`.

        Earlier calls do not change the answer.
        """
        self.tried_in_vain = False
        watch = Watch()
        watch.note([*_ALWAYS, *([Read("scores")] if self.unit == "points" else [])])
        if not beyond and is_hopeless(
            start, watch, self._luck, lambda: progress(0, MOST_POSITIONS), effort is not None
        ):
            return None
        while True:
            detail = Detail.of(watch.reads)
            if detail != self._graphs.detail or self._graphs.size > MOST_EDGES:
                self._graphs = TurnGraphs(self.rules, detail)
            try:
                return SolvedPositions(start, self.unit, self._graphs, watch, progress, effort or Effort(), beyond)
            except _NewRead:
                continue
            except TooLarge:
                self.tried_in_vain = True
                return None
