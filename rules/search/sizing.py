"""A quick guess at how much of a game is left, so that nobody waits for a solution that is far out of reach."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable

from ..analysis import Luck, filled
from ..referee import Position, Referee
from .turns import MOST_EDGES, MOST_POSITIONS
from .view import MOST_OUTCOMES, Node, Pass, breadth
from .watching import Watch, frozen, signature, unwatched

_STEPS, _WALKS = 2_500, 60
_LONGEST_WALK = 600
_FAR = 8  # How many times too large a guess must be for it to be believed.


def _richness(counts: Iterable[int]) -> float:
    """Chao's estimate of how many different things there are, from how often each was met. It errs low."""
    times = Counter(counts)
    return times.total() + times[1] * (times[1] - 1) / (2 * times[2] + 2)


class _Walks:
    """Random play. A turn with keys is sized by how often they recur, and one without by how it branches."""

    def __init__(self, start: Position, watch: Watch) -> None:
        assert start.boundary is not None
        self.start = Position(start.rules, watch.over(start.boundary), start.entries)
        self.watch = watch
        self.starts: dict[int, Counter[Hashable]] = defaultdict(Counter)
        self.keys = Counter[Hashable]()
        self.steps = self.turns = self.breadths = self.widest = 0
        self.unkeyed = self.unkeyed_edges = 0.0

    def walk(self, luck: Luck) -> None:
        referee, reads = Referee(self.start, rewinds=False), self.watch.reads
        depth, paths, passed = 0, 1.0, 0
        for step in range(_LONGEST_WALK):
            if not referee.offers:
                return
            if (referee.turn_is_fresh and not passed) or not step:
                depth, paths, self.turns = depth + 1, 1.0, self.turns + 1
                self.starts[depth][signature(unwatched(referee.table), reads)] += 1
            moves = Node(referee, passed).moves()
            move = moves[int(luck.chance(0, "", "move") * len(moves))]
            edges = sum(map(breadth, moves))
            if referee.key is None:
                self.unkeyed, self.unkeyed_edges = self.unkeyed + paths, self.unkeyed_edges + paths * edges
            else:
                self.keys[frozen(referee.key)] += 1
                self.breadths, paths = self.breadths + edges, 1.0
            paths = min(1e12, paths * len(moves) * breadth(move))
            self.steps, self.widest = self.steps + 1, max(self.widest, breadth(move))
            passed = passed + 1 if isinstance(move, Pass) else 0
            if not isinstance(move, Pass):
                referee.take_up(filled(move, 0, luck))

    def is_hopeless(self) -> bool:
        turns, keyed = max(1, self.turns), _richness(self.keys.values())
        positions = self.unkeyed / turns + keyed
        edges = self.unkeyed_edges / turns + keyed * self.breadths / max(1, self.keys.total())
        starts = [_richness(met.values()) for met in self.starts.values()]
        # Positions can recur at another depth, so the depths are not simply added up.
        seen = sum(self.starts.values(), Counter[Hashable]())
        overlap = len(seen) / max(1, sum(map(len, self.starts.values())))
        count = max(*starts, sum(starts) * overlap**2, 1)
        return self.widest > MOST_OUTCOMES or edges > MOST_EDGES or count * positions > _FAR * MOST_POSITIONS


def is_hopeless(start: Position, watch: Watch, luck: Callable[[int], Luck]) -> bool:
    """The watch learns what the rules read on the way."""
    _Walks(start, watch).walk(luck(0))
    walks = _Walks(start, watch)
    for number in range(1, _WALKS):
        walks.walk(luck(number))
        if walks.steps > _STEPS:
            break
    return walks.is_hopeless()
