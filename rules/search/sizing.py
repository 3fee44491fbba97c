"""A quick guess at how much of a game is left, so that nobody waits for a solution that is far out of reach."""

from bisect import bisect
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable
from itertools import accumulate, count

from ...projections import Table
from ..analysis import Luck, filled
from ..referee import Position, Referee
from .effort import MOST_POSITIONS, MOVE, OPENING, POSITION, Effort, GivenUp, dice_work, lead_work, step_work
from .node import MOST_OUTCOMES, Node, Pass, outcome_count
from .solving import Outlook
from .watching import Watch, frozen, signature, unwatched

Lucks = Callable[[int], Luck]

_FIRST_LOOK, _LAST_GLANCE, _FIRST_SURVEY, _LAST_SURVEY = 60, 480, 1_000, 32_000  # Steps. The looks double.
_NOISE = 200
"""After this many steps, an estimate must be twice the limit to be believed."""
_MARGIN = 0.65
"""A glance errs low, so in the end its estimate must be no more than this share of the limit."""
_LONGEST_WALK, _WALKS_KEPT = 400, 30
_FAR = 16
"""An ending has fewer different turns than this in any one game."""
_NEAR = 3
"""If too much is left with more turns than this to go, the rest of this turn will not change that."""
_BOLDNESS = (0, 1, 2, 2)
_MOST_ENDS = 15


class FarFromTheEnd(GivenUp):
    """No later position of this turn is worth a try either."""


def _richness(counts: Iterable[int]) -> float:
    """Chao's estimate of how many different things there are, from how many walks met each. It errs low."""
    times = Counter(counts)
    return times.total() + times[1] * (times[1] - 1) / (2 * times[2] + 2)


class _Turns:
    """The size of a turn: by how often its keys recur, or, where it has none, by how widely it branches."""

    def __init__(self) -> None:
        self.keys = Counter[Hashable]()
        self.count = self.keyed = self.keyed_edges = self.keyed_work = 0
        self.unkeyed = self.unkeyed_edges = self.unkeyed_work = 0.0

    def size(self) -> tuple[float, float, float]:
        """The positions, edges and work of one turn's graph."""
        keyed = _richness(self.keys.values())
        share = keyed / max(1, self.keyed)
        return (
            self.unkeyed / self.count + keyed,
            self.unkeyed_edges / self.count + share * self.keyed_edges,
            self.unkeyed_work / self.count + share * self.keyed_work,
        )


class _Walks:
    """Random games that estimate the size of what is left."""

    def __init__(self, start: Position, effort: Effort) -> None:
        self.start, self.rules, self.effort = start, start.rules, effort
        self.watch, self._read_in_turns = Watch(), defaultdict[Hashable, Watch](Watch)
        self.turns, self.starts, self.graphs = _Turns(), Counter[Hashable](), Counter[Hashable]()
        self._latest = deque[list[Table]](maxlen=_WALKS_KEPT)
        self.steps = self.longest = self._reads = 0

    def _turn(self, start: Position, luck: Luck, boldness: int, last_step: int) -> Table | None:
        """Return the table at the turn's end. A bold walk prefers moves with many outcomes."""
        assert start.boundary is not None
        watch, step = self._read_in_turns[start.boundary.turns.actor, start.boundary.turns.rule], step_work(self.rules)
        replay = OPENING + sum(2 * step + dice_work(entry) for entry in start.entries)
        self.effort.spend(replay + 2 * lead_work(self.rules))
        referee = Referee(Position(self.rules, watch.over(start.boundary), start.entries), rewinds=False, one_turn=True)
        turns, keys, paths, passed = self.turns, set[Hashable](), 1.0, 0
        while referee.offers and self.steps < last_step:
            moves = Node(referee, passed).moves()
            counts = list(map(outcome_count, moves))
            self.effort.spend(2 * POSITION + step + MOVE * len(moves))
            if max(counts) > MOST_OUTCOMES:
                raise GivenUp
            sums, edges = list(accumulate(each**boldness for each in counts)), sum(counts)
            move = moves[bisect(sums, luck.chance(0, "", "move") * sums[-1])]
            work = POSITION + MOVE * len(moves) + edges * (replay + step)
            if referee.key is None:
                turns.unkeyed += paths
                turns.unkeyed_edges += paths * edges
                turns.unkeyed_work += paths * work
            elif (key := (frozen(referee.key), edges)) not in keys:
                keys.add(key)
                turns.keyed += 1
                turns.keyed_edges += edges
                turns.keyed_work += work
            paths = paths if referee.key is None else 1.0
            paths = min(1e12, paths * sums[-1] * outcome_count(move) ** (1 - boldness))
            self.steps, passed = self.steps + 1, passed + 1 if isinstance(move, Pass) else 0
            if not isinstance(move, Pass):
                referee.take_up(entry := filled(move, 0, luck))
                replay += step + dice_work(entry)
        turns.count += 1
        turns.keys.update(keys)
        self.watch.note(watch.reads)
        return None if referee.offers else unwatched(referee.table)

    def walk(self, luck: Luck, boldness: int, far: int = 0) -> None:
        table, entries = self.start.boundary, self.start.entries
        met, last_step = list[Table](), self.steps + _LONGEST_WALK
        while table and not table.turns.over and len(met) < _LONGEST_WALK:
            met.append(table)
            if far and len(met) % far == 0 and len(self._signatures(met)) >= far:
                raise FarFromTheEnd
            table, entries = self._turn(Position(self.rules, table, entries), luck, boldness, last_step), ()
            if table and not table.turns.over:
                self.rules.next_turn(self.rules.play_on(self.watch.over(table)))
        self.steps, self.longest = self.steps + 1, max(self.longest, len(met))
        if (reads := len(self.watch) + sum(map(len, self._read_in_turns.values()))) > self._reads:
            self._reads, self.starts, self.graphs = reads, Counter[Hashable](), Counter[Hashable]()
            for earlier in self._latest:  # Their tables were told apart by too little.
                self._count(earlier)
        self._count(met)
        self._latest.append(met)

    def _count(self, met: list[Table]) -> None:
        self.effort.spend(POSITION * len(met))
        self.starts.update(self._signatures(met))
        by_turn = {kind: watch.reads for kind, watch in self._read_in_turns.items()}
        kinds = ((each.turns.actor, each.turns.rule) for each in met)
        self.graphs.update({(kind, signature(each, by_turn[kind])) for kind, each in zip(kinds, met, strict=True)})

    def _signatures(self, tables: Iterable[Table]) -> set[Hashable]:
        reads = self.watch.reads
        return {(table.turns.actor, signature(table, reads)) for table in tables}

    def excess(self) -> float:
        """The estimated size, as a multiple of what the solver can take on."""
        positions, edges, work = self.turns.size()
        starts, graphs = _richness(self.starts.values()), _richness(self.graphs.values())
        work = min(starts, graphs) * work + starts * (min(edges, _MOST_ENDS) * lead_work(self.rules) + edges / 2)
        # Turns differ in size, and those that walks meet most may be the larger ones.
        return max(work / max(1, self.effort.left), starts * max(1.0, positions / 2) / MOST_POSITIONS)

    def is_covered(self) -> bool:
        return Counter(self.starts.values())[1] < self.starts.total() / 20

    def looks(self, luck: Lucks, check: Callable[[], None], far: int = 0) -> Iterable[int]:
        """Yield the steps so far each time that they have doubled."""
        look = _FIRST_LOOK
        for number in count():
            check()
            self.walk(luck(number), _BOLDNESS[number % len(_BOLDNESS)], far)
            if self.steps >= look:
                yield self.steps
                look = 2 * self.steps


def glance(start: Position, effort: Effort, luck: Lucks, check: Callable[[], None]) -> Outlook:
    """Size an ending in a few hundredths of a second at most, and give up if it looks too large for the effort.

    A last turn is always tried, since walks cannot tell how much of it will be pruned.
    """
    walks = _Walks(start, effort)
    for steps in walks.looks(luck, check, _FAR):
        excess = walks.excess() if walks.longest > 1 else 0
        if excess > (_MARGIN if steps >= _LAST_GLANCE else 1 + _NOISE / steps):
            raise FarFromTheEnd if walks.longest > _NEAR else GivenUp
        if steps >= _LAST_GLANCE or (steps >= 2 * _FIRST_LOOK and excess < 0.1):
            break
    return Outlook(walks.watch.reads, _richness(walks.starts.values()), prunes=True)


def survey(start: Position, effort: Effort, luck: Lucks, check: Callable[[], None]) -> Outlook:
    """Size a whole game in a few seconds at most, and give up if it looks too large for the effort."""
    walks = _Walks(start, effort)
    for steps in walks.looks(luck, check):
        if steps >= _FIRST_SURVEY and walks.excess() > 1:
            raise GivenUp
        if steps >= _FIRST_SURVEY and (walks.is_covered() or 2 * steps > _LAST_SURVEY):
            break
    return Outlook(walks.watch.reads, _richness(walks.starts.values()) * (1 if walks.is_covered() else 2))
