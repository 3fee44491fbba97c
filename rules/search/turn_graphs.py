"""Every way that one turn can go, as a graph of its positions. Its ends are what it does to the table."""

from collections import deque
from collections.abc import Callable, Hashable
from typing import NamedTuple

from ...events import Chose, Entry, Event
from ...projections import Table
from ..luck import Rng
from ..referee import Referee
from .effort import MOST_POSITIONS, MOVE, POSITION, GivenUp
from .node import MOST_OUTCOMES, Move, Node, Pass, outcome_count, outcomes
from .paths import KeyTest, Path, Paths
from .watching import Read, signature, unwatched

_LONGEST_TURN = 120
_GRAPH_WORK = 200

SureWin = Callable[[Table, int], bool]
"""Whether a table at the end of a turn gives this seat the whole win."""


class _Waiting(NamedTuple):
    path: Path
    passed: int
    seat: int
    moves: list[Move]
    least_work: int


class TurnGraph:
    """Positions have moves, and moves have edges, each in one flat list. An edge leads to a position, or to ~end.

    Position 0 is the moment before the turn's code runs. Where the rules give a key, paths that agree on it, on
    their offers and on what they have done to the table are one position. If the rules come from a file, each such
    path is tested first.
    """

    def __init__(self, paths: Paths, luck: Rng, check: Callable[[], None], wins: SureWin | None = None) -> None:
        """With `wins`, a player who can win at once does, and the graph suits no other table."""
        self.seats, self.first_moves, self.first_edges = [-1], [0], [0]
        self.targets: list[int] = []
        self.chances = [1.0]
        self.ways: list[dict[Entry | None, int]] = [{}]
        """For each position, where each entry leads. The key None stands for a pass."""
        self.ends: list[tuple[Event, ...]] = []
        self.twins: set[tuple[int, int]] = set()
        """Pairs of ends that a key took for one. The graph is right only for a table on which they come to the same."""
        self.has_a_wrong_key = False
        """If so, the graph is unfinished."""
        self.pruned: set[int] = set()
        """The positions that have only their winning move."""
        start, effort = paths.start, paths.effort
        self._paths, self._effort, self._wins = paths, effort, wins
        self._test = KeyTest(paths, luck) if start.rules.header.source else None
        self._known: dict[Hashable, tuple[int, Path]] = {}
        self._waiting: deque[_Waiting] = deque()
        self._count, self._to_come, before = 1, 0, effort.spent
        effort.spend(_GRAPH_WORK)
        path, root = self._paths.root()
        self.base = unwatched(root.table).copy() if start.entries else None
        """The table that the ends apply to, if the graph starts in the middle of a turn."""
        self.targets.append(self._meet(path, root, 0))
        while self._waiting and not self.has_a_wrong_key:
            check()
            self._expand(self._waiting.popleft())
        self.reads, self.work = self._paths.watch.reads, effort.spent - before
        del self._known, self._test, self._paths, self._wins

    def __len__(self) -> int:
        return len(self.seats)

    def _end(self, path: Path) -> int:
        number, _ = self._known.setdefault(self._paths.detail.net(path.events), (len(self.ends), path))
        if number == len(self.ends):
            self.ends.append(path.events)
        return number

    def _meet(self, path: Path, referee: Referee, passed: int) -> int:
        """The number of the position or the end that has been reached, which may be a new one."""
        if not referee.offers:
            return ~self._end(path)
        if referee.key is not None:
            number, first = self._known.setdefault((self._paths.identity(path, referee), passed), (self._count, path))
            if number != self._count:
                if self._test and not passed and (parting := self._test.parting(number, first, path, referee)):
                    if parting.differ == "effects":
                        self.twins.add((self._end(parting.one), self._end(parting.other)))
                    else:
                        self.has_a_wrong_key = True
                return number
        node, players = Node(referee, passed), referee.rules.players
        moves = node.moves()
        counts = list(map(outcome_count, moves))
        least_work = sum(counts) * (path.work + self._paths.step)
        self._count, self._to_come = self._count + 1, self._to_come + least_work
        self._effort.spend(POSITION + MOVE * len(moves))
        self._effort.expect(self._to_come - self._paths.step * self._count)  # A pass takes no step.
        if self._count > MOST_POSITIONS or max(counts, default=0) > MOST_OUTCOMES or len(path.entries) > _LONGEST_TURN:
            raise GivenUp
        seat = players.index(node.who) if node.who in players else -1
        self._waiting.append(_Waiting(path, passed, seat, moves, least_work))
        return self._count - 1

    def _expand(self, waiting: _Waiting) -> None:
        path, passed, seat, moves, least_work = waiting
        self._to_come -= least_work
        made: dict[Entry, tuple[Path, Referee]] = {}
        if self._wins and path.entries and seat >= 0 and len(moves) > 1:
            for move in (move for move in moves if isinstance(move, Chose)):
                _, referee = made[move] = self._paths.after(path, move)
                if not referee.offers and self._wins(unwatched(referee.table), seat):
                    moves = [move]
                    self.pruned.add(len(self.seats))
                    break
        ways: dict[Entry | None, int] = {}
        self.seats.append(seat)
        self.first_moves.append(len(self.first_edges))
        self.ways.append(ways)
        for move in moves:
            self.first_edges.append(len(self.targets))
            for entry, chance in [(None, 1.0)] if isinstance(move, Pass) else outcomes(move) or ():
                if entry is None:
                    ways[entry] = self._meet(path, self._paths.referee_at(path), passed + 1)
                else:
                    longer, referee = made[entry] if made and entry in made else self._paths.after(path, entry)
                    ways[entry] = self._meet(longer, referee, 0)
                self.targets.append(ways[entry])
                self.chances.append(chance)


class TurnGraphs:
    """A cache of the graphs of whole turns. One graph serves every table that agrees on what its turn read."""

    def __init__(self) -> None:
        self._by_reads: dict[tuple[Read, ...], dict[Hashable, TurnGraph]] = {}
        self.edges = 0

    def known(self, table: Table) -> TurnGraph | None:
        for reads, graphs in self._by_reads.items():
            if graph := graphs.get(signature(table, reads)):
                return graph
        return None

    def add(self, table: Table, graph: TurnGraph) -> None:
        self._by_reads.setdefault(graph.reads, {})[signature(table, graph.reads)] = graph
        self.edges += len(graph.targets)
