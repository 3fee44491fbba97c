"""Solving whatever is left of any game, within a budget."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from math import inf
from typing import Any, NamedTuple

from ...events import Entry, Event
from ...projections import Table
from ..analysis import Progress
from ..luck import Rng
from ..referee import Position, Referee
from ..ruleset import RuleSet
from .effort import MOST_POSITIONS, SECOND, Effort, GivenUp, lead_work
from .node import Node, Unit, as_an_outcome, direction, payoffs
from .paths import Detail, Paths
from .turn_graphs import SureWin, TurnGraph, TurnGraphs
from .watching import Read, Watch, signature

Beyond = Callable[[Table], Sequence[float] | None]
"""What a table is worth at the start of a turn, where that need not be solved."""

_ALWAYS = [Read("turns", attribute=name) for name in ("actor", "rule")]
_MOST_EDGES_KEPT = 1_500_000
_TURN_WORK, _BEYOND_WORK = 60, 60
_A_FEW_TURNS = 8
_PATIENCE = 6 * SECOND


class Outlook(NamedTuple):
    """What is known beforehand: some of what the rules read, and about how many turn starts there are.

    If it `prunes`, a player who can win at once in the first turn does so, and their other moves are left out.
    """

    reads: Sequence[Read] = ()
    turns: float = 0
    prunes: bool = False


class _NewRead(Exception):
    """The rules read a part of the table that was not being used to tell positions apart."""


def reads_always(unit: Unit) -> list[Read]:
    return [*_ALWAYS, *([Read("scores")] if unit == "points" else [])]


class _Attempt:
    """What one solve keeps when a new read makes it explore again.

    A graph from an earlier solve costs the budget what it cost to make, so that earlier solves change no answer.
    """

    def __init__(self, solver: "Solver", start: Position, progress: Progress, effort: Effort, outlook: Outlook) -> None:
        self.rules, self.start, self.effort, self.outlook = solver.rules, start, effort, outlook
        self.unit: Unit = solver.unit
        self.watch, self.positions, self.lead_work = Watch(), 0, lead_work(solver.rules)
        self.watch.note([*reads_always(self.unit), *outlook.reads])
        self._graphs, self._luck, self._progress = solver.graphs, solver.luck, progress
        self._first: dict[Detail, TurnGraph] = {}
        self._paid_for: set[TurnGraph] = set()

    def report(self) -> None:
        self._progress(min(MOST_POSITIONS, self.positions), MOST_POSITIONS)

    def _wins(self, ended: Table, seat: int) -> bool:
        self.effort.spend(self.lead_work)
        table = ended.copy()
        if not table.turns.over:
            self.rules.next_turn(self.rules.play_on(self.watch.over(table)))
        return table.turns.over and table.turns.winners == (self.rules.players[seat],)

    def _made(self, start: Position, detail: Detail, wins: SureWin | None = None) -> TurnGraph:
        return TurnGraph(Paths(start, detail, self.effort), self._luck(0), self.report, wins)

    def first_graph(self, detail: Detail) -> TurnGraph | None:
        """It is None if the first turn's graph is like any other."""
        prunes = self.outlook.prunes and self.unit == "win"
        if (self.start.entries or prunes) and detail not in self._first:
            self._first[detail] = self._made(self.start, detail, self._wins if prunes else None)
        return self._first.get(detail)

    def graph_paid_for(self, table: Table, detail: Detail) -> TurnGraph | None:
        graph = self._graphs[detail].known(table)
        return graph if graph in self._paid_for else None

    def graph(self, table: Table, detail: Detail) -> TurnGraph:
        graph = self._graphs[detail].known(table)
        if graph and graph in self._paid_for:
            return graph
        if graph and graph.work <= self.effort.left:
            self.effort.spend(graph.work)
        else:
            graph = self._made(Position(self.rules, table), detail)
            self._graphs[detail].add(table, graph)
        self._paid_for.add(graph)
        return graph


class SolvedPositions:
    """The `Solution` for every position that can follow from one position, up to the turns that `beyond` values."""

    def __init__(self, attempt: _Attempt, beyond: Beyond | None) -> None:
        self.rules, self.start, self.reads = attempt.rules, attempt.start, attempt.watch.reads
        self.unit: Unit = attempt.unit
        self.has_a_loser = False
        """Whether any end leaves a player out of the win."""
        self._attempt, self._beyond, self._detail = attempt, beyond, Detail.of(self.reads)
        self._numbers: dict[tuple[Hashable, tuple[Entry, ...]], int] = {}
        self._tables: list[tuple[Table, TurnGraph | None]] = []
        self._payoffs: dict[tuple[float, ...], int] = {}
        self._turns: list[tuple[TurnGraph, list[int]]] = []
        self._most_positions, boundary, attempt.positions = MOST_POSITIONS, self.start.boundary, 0
        assert boundary is not None
        if graph := attempt.first_graph(self._detail):
            self._add((signature(boundary, self.reads), self.start.entries), graph.base or boundary, graph)
        else:
            self._number(boundary)
        self._explore()
        if not self._payoffs:
            raise GivenUp
        from .values import values_of

        self._values: Any
        self._values, self._firsts = values_of(
            self._turns, list(self._payoffs), direction(self.rules, self.unit), attempt.effort, attempt.report
        )
        self.positions = attempt.positions
        del self._tables, self._attempt

    def _explore(self) -> None:
        attempt, effort = self._attempt, self._attempt.effort
        began, cheapest = effort.spent, inf
        for done, (table, known) in enumerate(self._tables, 1):  # It grows on the way.
            before, graph = effort.spent, known or attempt.graph(table, self._detail)
            attempt.positions += 0 if known else len(graph) - 1
            attempt.watch.note(graph.reads)
            self._check_reads()
            if graph.has_a_wrong_key:
                raise GivenUp
            effort.spend(_TURN_WORK + len(graph.ends) * (attempt.lead_work + _BEYOND_WORK * bool(self._beyond)))
            leads = [self._lead(table, events) for events in graph.ends]
            if attempt.positions > self._most_positions or any(leads[one] != leads[two] for one, two in graph.twins):
                raise GivenUp
            self._turns.append((graph, leads))
            attempt.report()
            cheapest = min(cheapest, effort.spent - before)
            if done >= _A_FEW_TURNS:
                effort.expect((len(self._tables) - done) * cheapest)
            if effort.spent > _PATIENCE and self._most_positions == MOST_POSITIONS:
                self._commit((effort.spent - began) / done)

    def _commit(self, work_a_turn: float) -> None:
        """Give a long solve up now unless it looks set to finish, and then see it through if the budget allows."""
        turns, done = max(len(self._tables), self._attempt.outlook.turns), len(self._turns)
        self._attempt.effort.expect((turns - done) * work_a_turn)
        self._most_positions = 2 * MOST_POSITIONS
        if turns * sum(len(graph) for graph, _ in self._turns) / done > 1.5 * MOST_POSITIONS:
            raise GivenUp

    def _check_reads(self) -> None:
        if len(self._attempt.watch) > len(self.reads):
            raise _NewRead

    def _add(self, key: tuple[Hashable, tuple[Entry, ...]], table: Table, graph: TurnGraph | None) -> None:
        self._numbers[key] = len(self._tables)
        self._tables.append((table, graph))
        self._attempt.positions += len(graph) if graph else 1

    def _number(self, table: Table) -> int:
        if (key := (signature(table, self.reads), ())) not in self._numbers:
            self._add(key, table, self._attempt.graph_paid_for(table, self._detail))
        return self._numbers[key]

    def _lead(self, before: Table, events: Sequence[Event]) -> int:
        """Return the number of the turn that these events lead to.

        If they end the game, or what follows has a value already, return ~number of that payoff.
        """
        table = before.copy().apply_all(events)
        if not table.turns.over:
            self.rules.next_turn(self.rules.play_on(self._attempt.watch.over(table)))
            self._check_reads()
        self.has_a_loser |= table.turns.over and len(table.turns.winners) < len(self.rules.players)
        worth = payoffs(table, self.rules, self.unit) if table.turns.over else self._beyond and self._beyond(table)
        return self._number(table) if worth is None else ~self._payoffs.setdefault(tuple(worth), len(self._payoffs))

    def turn_starts(self) -> Iterator[tuple[Hashable, Sequence[float]]]:
        """The signature of each table that a turn starts from, with its worth."""
        for (found, entries), turn in self._numbers.items():
            if not entries:
                yield found, self._values[self._firsts[turn]].tolist()

    def most_work_in_a_turn(self) -> int:
        each_end = lead_work(self.rules) + _BEYOND_WORK
        return max(graph.work + each_end * len(graph.ends) for graph, _ in self._turns)

    def worth(self, node: Node) -> Sequence[float] | None:
        """It is None for a position that the rules alone cannot reach from the first, such as after a ruling."""
        if not node.referee.offers:
            return payoffs(node.referee.table, self.rules, self.unit)
        position = node.referee.position()
        assert position.boundary is not None
        for first in dict.fromkeys(((), self.start.entries)):
            turn = self._numbers.get((signature(position.boundary, self.reads), first))
            if turn is not None and position.entries[: len(first)] == first:
                graph, later = self._turns[turn][0], position.entries[len(first) :]
                places = list(self._follow(graph, Position(self.rules, position.boundary, first), later))
                if len(places) > len(later):
                    place = places[-1]
                    for _ in range(node.passed):
                        place = graph.ways[place].get(None, place)
                    return self._values[self._firsts[turn] + place].tolist()
        return None

    def first_gap(self, entries: Sequence[Entry]) -> int:
        """Follow the entries of the first turn, and count those before a position whose moves were not all solved."""
        graph, length = self._turns[0][0], len(self.start.entries)
        for place in self._follow(graph, self.start, entries[length:]):
            while place > 0 and place not in graph.pruned:
                place = graph.ways[place].get(None, 0)
            if place > 0:
                break
            length += 1
        return length

    @staticmethod
    def _follow(graph: TurnGraph, start: Position, entries: Sequence[Entry]) -> Iterator[int]:
        """The graph's position at the start and after each entry, as far as it has them."""
        yield (place := graph.targets[0])
        referee = Referee(start, rewinds=False)
        for entry in entries:
            outcome = as_an_outcome(entry, referee.offers)
            while place >= 0 and outcome not in graph.ways[place] and None in graph.ways[place]:
                place = graph.ways[place][None]
            if place < 0 or (place := graph.ways[place].get(outcome, -1)) < 0:
                return
            referee.take_up(entry)
            yield place


class Solver:
    """This solves positions of one rule set, and reuses the graphs of turns from one solution to the next."""

    def __init__(self, rules: RuleSet, unit: Unit, luck: Callable[[int], Rng]) -> None:
        """`luck` takes a seed, and is for testing keys."""
        self.rules, self.luck, self.graphs = rules, luck, defaultdict[Detail, TurnGraphs](TurnGraphs)
        self.unit: Unit = unit

    def solve(
        self,
        start: Position,
        progress: Progress,
        effort: Effort | None = None,
        beyond: Beyond | None = None,
        outlook: Outlook | None = None,
    ) -> SolvedPositions | None:
        """Return None if too much is left, or if a key is wrong.

        Earlier calls change neither the answer nor how much of `effort` is spent.
        """
        if sum(graphs.edges for graphs in self.graphs.values()) > _MOST_EDGES_KEPT:
            self.graphs = defaultdict[Detail, TurnGraphs](TurnGraphs)
        attempt = _Attempt(self, start, progress, effort or Effort(), outlook or Outlook())
        while True:
            try:
                return SolvedPositions(attempt, beyond)
            except _NewRead:
                continue
            except GivenUp:
                return None
