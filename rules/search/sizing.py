"""A quick guess at how much of a game is left, so that nobody waits for a solution that is far out of reach."""

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from itertools import accumulate, count

from ..analysis import Luck, filled
from ..referee import Position, Referee
from .node import MOST_OUTCOMES, Node, Pass, outcome_count
from .turn_graphs import MOST_EDGES, MOST_POSITIONS
from .watching import Watch, frozen, signature, unwatched

_FIRST_LOOK, _LAST_LOOK = 1_000, 32_000  # Steps. The looks double until one is clear.
_LONGEST_WALK = 400
_BOLDNESS = (0, 1, 2, 2)


def _richness(counts: Iterable[int]) -> float:
    """Chao's estimate of how many different things there are, from how many walks met each. It errs low."""
    times = Counter(counts)
    return times.total() + times[1] * (times[1] - 1) / (2 * times[2] + 2)


class _Walks:
    """Random games that estimate the number of positions.

    A turn with keys is sized by how often the keys recur, and a turn without them by how widely it branches.
    """

    def __init__(self, start: Position, watch: Watch) -> None:
        assert start.boundary is not None
        self.start = Position(start.rules, watch.over(start.boundary), start.entries)
        self.watch = watch
        self.starts, self.keys = Counter[Hashable](), Counter[Hashable]()
        self.steps = self.turns = self.keyed = self.keyed_edges = self.widest = 0
        self.unkeyed = self.unkeyed_edges = 0.0

    def walk(self, luck: Luck, boldness: int) -> None:
        """A bold walk prefers moves with many outcomes, and so goes where most of the positions are."""
        referee, reads = Referee(self.start, rewinds=False), self.watch.reads
        starts, keys, paths, passed = set[Hashable](), set[Hashable](), 1.0, 0
        for step in range(_LONGEST_WALK):
            if not referee.offers:
                break
            if (referee.turn_is_fresh and not passed) or not step:
                paths, self.turns = 1.0, self.turns + 1
                starts.add(signature(unwatched(referee.table), reads))
            moves = Node(referee, passed).moves()
            sums = list(accumulate(outcome_count(move) ** boldness for move in moves))
            move, edges = moves[bisect(sums, luck.chance(0, "", "move") * sums[-1])], sum(map(outcome_count, moves))
            if referee.key is None:
                self.unkeyed, self.unkeyed_edges = self.unkeyed + paths, self.unkeyed_edges + paths * edges
            else:
                keys.add(frozen(referee.key))
                self.keyed, self.keyed_edges, paths = self.keyed + 1, self.keyed_edges + edges, 1.0
            paths = min(1e12, paths * sums[-1] * outcome_count(move) ** (1 - boldness))
            self.steps, self.widest = self.steps + 1, max(self.widest, outcome_count(move))
            passed = passed + 1 if isinstance(move, Pass) else 0
            if not isinstance(move, Pass):
                referee.take_up(filled(move, 0, luck))
        self.starts.update(starts)
        self.keys.update(keys)

    def excess(self) -> float:
        """The estimated size as a multiple of the solver's limits.

        It is lowered to allow for an estimate that is too high.
        """
        keyed = _richness(self.keys.values())
        in_a_turn = self.unkeyed / self.turns + keyed
        edges = self.unkeyed_edges / self.turns + keyed * self.keyed_edges / max(1, self.keyed)
        # Turns differ in size, and those that walks meet most may be the larger ones.
        positions = _richness(self.starts.values()) * max(1.0, in_a_turn / 2)
        return max(self.widest / MOST_OUTCOMES, edges / MOST_EDGES, positions / MOST_POSITIONS)

    def is_covered(self) -> bool:
        return Counter(self.starts.values())[1] < self.starts.total() / 20


def is_hopeless(
    start: Position, watch: Watch, luck: Callable[[int], Luck], check: Callable[[], None], at_a_glance: bool
) -> bool:
    """Whether the game looks too large to solve. On the way, `watch` notes what the rules read."""
    _Walks(start, watch).walk(luck(0), 1)
    walks, look = _Walks(start, watch), _FIRST_LOOK
    for number in count(1):
        check()
        walks.walk(luck(number), _BOLDNESS[number % len(_BOLDNESS)])
        if walks.steps >= look:
            if at_a_glance or walks.excess() > 1 or walks.is_covered() or look >= _LAST_LOOK:
                break
            look *= 2
    return walks.excess() > 1
