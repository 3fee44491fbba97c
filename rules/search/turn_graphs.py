"""Every way that one turn can go, as a graph of its positions. Its ends are what it does to the table."""

from collections import Counter, deque
from collections.abc import Callable, Hashable, Sequence
from math import inf
from typing import NamedTuple

from ...events import Called, Chose, Counted, Drew, Entry, Event, Marked, Rolled, RolledNamed, Scored, Shown, Shuffled
from ...projections import Table
from ..referee import Position, Referee
from ..ruleset import RuleSet
from .node import Move, Node, Pass, outcome_count, outcomes
from .watching import ROLLS, SHOWN, Read, Watch, frozen, minds_the_order_of_cards, signature, unwatched

MOST_POSITIONS = 100_000
MOST_EDGES = 1_500_000
_LONGEST_TURN = 120


class TooLarge(Exception):
    """There are more positions than the solver will take on."""


class Effort:
    """A budget of steps. They are counted and not timed, so that an answer is the same on any machine."""

    def __init__(self, steps: float = inf) -> None:
        self.left = steps

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise TooLarge


class Detail(NamedTuple):
    """Most games only write these parts of the table. Each is true once the rules have been seen to read it."""

    rolls: bool = False
    shown: bool = False
    order_of_cards: bool = False

    @classmethod
    def of(cls, reads: Sequence[Read]) -> "Detail":
        return cls(ROLLS in reads, SHOWN in reads, minds_the_order_of_cards(reads))

    def keeps(self, event: Event) -> bool:
        kind = type(event)
        return (
            self.rolls if kind is Rolled else self.shown if kind is Shown else kind not in (Called, Chose, RolledNamed)
        )

    def net(self, events: tuple[Event, ...]) -> Hashable:
        """Return a key that is equal for two series of events that have the same effect on any table."""
        if not events:
            return None
        sums, marks, rest = Counter[object](), dict[object, str](), list[Event]()
        may_sort = not (self.order_of_cards or any(type(event) is Shuffled for event in events))
        for event in events:
            if type(event) is Scored:
                sums[event.who] += event.points
            elif type(event) is Counted:
                sums[event.counter, event.who] += event.by
            elif type(event) is Marked:
                marks[event.mark, event.who] = event.value
            elif type(event) is Drew and may_sort:
                sums[event] += 1
            else:
                rest.append(event)
        return frozenset(sums.items()), frozenset(marks.items()), tuple(rest)


class _Waiting(NamedTuple):
    entries: tuple[Entry, ...]
    events: tuple[Event, ...]
    passed: int
    seat: int
    moves: list[Move]


class TurnGraph:
    """Positions have moves, and moves have edges, each in one flat list. An edge leads to a position, or to ~end.

    Position 0 is the moment before the turn's code runs. Where the rules give a key, paths that agree on it, on
    their offers and on what they have done to the table are one position.
    """

    def __init__(self, start: Position, detail: Detail, room: int, report: Callable[[int, int], None]) -> None:
        """`report` is called with the numbers of positions and edges so far."""
        assert start.boundary is not None
        self.seats, self.first_moves, self.first_edges = [-1], [0], [0]
        self.targets: list[int] = []
        self.chances = [1.0]
        self.ways: list[dict[Entry | None, int]] = [{}]
        """For each position, where each entry leads. The key None stands for a pass."""
        self.ends: list[tuple[Event, ...]] = []
        self._detail, self._room, self._edges = detail, room, 0
        self._known: dict[Hashable, int] = {}
        self._waiting: deque[_Waiting] = deque()
        self._count = 1
        watch = Watch()
        self._start = Position(start.rules, watch.over(start.boundary), start.entries)
        root = self._referee(())
        self.base = unwatched(root.table).copy() if start.entries else None
        """The table that the ends apply to, if the graph starts in the middle of a turn."""
        self.targets.append(self._meet(root, (), () if start.entries else self._kept(root.opening), 0))
        while self._waiting:
            self._expand(self._waiting.popleft())
            report(len(self.seats), self._edges)
        self.reads = watch.reads
        self._known.clear()

    def __len__(self) -> int:
        return len(self.seats)

    def _referee(self, entries: Sequence[Entry]) -> Referee:
        referee = Referee(self._start, rewinds=False, one_turn=True)
        for entry in entries:
            referee.take_up(entry)
        return referee

    def _kept(self, events: Sequence[Event]) -> tuple[Event, ...]:
        return tuple(filter(self._detail.keeps, events))

    def _meet(self, referee: Referee, entries: tuple[Entry, ...], events: tuple[Event, ...], passed: int) -> int:
        """The number of the position or the end that has been reached, which may be a new one."""
        if not referee.offers:
            if (number := self._known.setdefault(("end", self._detail.net(events)), ~len(self.ends))) == ~len(
                self.ends
            ):
                self.ends.append(events)
            return number
        if referee.key is not None:
            key = (frozen(referee.key), tuple(referee.offers), self._detail.net(events), passed)
            if (number := self._known.setdefault(key, self._count)) != self._count:
                return number
        node, players = Node(referee, passed), referee.rules.players
        moves = node.moves()
        self._count, self._edges = self._count + 1, self._edges + sum(map(outcome_count, moves))
        if self._count > self._room or self._edges > MOST_EDGES or len(entries) > _LONGEST_TURN:
            raise TooLarge
        seat = players.index(node.who) if node.who in players else -1
        self._waiting.append(_Waiting(entries, events, passed, seat, moves))
        return self._count - 1

    def _expand(self, waiting: _Waiting) -> None:
        entries, events, passed, seat, moves = waiting
        ways: dict[Entry | None, int] = {}
        self.seats.append(seat)
        self.first_moves.append(len(self.first_edges))
        self.ways.append(ways)
        for move in moves:
            self.first_edges.append(len(self.targets))
            if (found := [(None, 1.0)] if isinstance(move, Pass) else outcomes(move)) is None:
                raise TooLarge
            for entry, chance in found:
                referee = self._referee(entries)
                if entry is None:
                    ways[entry] = self._meet(referee, entries, events, passed + 1)
                else:
                    caused = self._kept((entry, *referee.take_up(entry)))
                    ways[entry] = self._meet(referee, (*entries, entry), events + caused, 0)
                self.targets.append(ways[entry])
                self.chances.append(chance)


class TurnGraphs:
    """A cache of the graphs of whole turns. One graph serves every table that agrees on what its turn read."""

    def __init__(self, rules: RuleSet, detail: Detail) -> None:
        self.rules, self.detail = rules, detail
        self._by_reads: dict[tuple[Read, ...], dict[Hashable, TurnGraph]] = {}
        self.size = 0

    def known(self, table: Table) -> TurnGraph | None:
        for reads, graphs in self._by_reads.items():
            if graph := graphs.get(signature(table, reads)):
                return graph
        return None

    def made(self, table: Table, room: int, report: Callable[[int, int], None]) -> TurnGraph:
        graph = TurnGraph(Position(self.rules, table), self.detail, room, report)
        self._by_reads.setdefault(graph.reads, {})[signature(table, graph.reads)] = graph
        self.size += len(graph.targets)
        return graph
