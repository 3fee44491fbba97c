"""Playing several positions out side by side, for a set number of games or until the answer is precise enough."""

from collections.abc import Callable, Sequence
from math import ceil

from ..bots.seating import LEARNED, analyst_of
from ..intervals import Estimate, average, chance, difference, exactly
from ..playout import Column, Playouts, StartingPoint, play_out
from ..study import batches
from .exact import Worth
from .judge import Judge

GOOD_TO = 0.02
_MOST_GAMES = 20_000
_MOST_BATCHES = 300  # Over all lines, where there is no shortcut.


class Sample:
    """Each seat's payoff in each game, from several starting points that meet the same luck.

    A start whose worth is known exactly is not played.
    """

    def __init__(
        self, judge: Judge, starts: Sequence[StartingPoint], worths: Sequence[Worth] = (), purpose: str = ""
    ) -> None:
        self.judge, self.starts, self.players = judge, starts, judge.rules.players
        self.worths = worths or [None] * len(starts)
        self.seed = f"{judge.study.seed}{purpose}"
        self.games = 0
        self._columns = {n: [Column() for _ in self.players] for n, worth in enumerate(self.worths) if worth is None}

    @property
    def is_exact(self) -> bool:
        return not self._columns

    def tasks(self, games: int) -> list[Playouts]:
        if self.is_exact:
            return []
        starts, judge = [self.starts[n] for n in self._columns], self.judge
        size, bots = max(5, judge.batch // len(starts)), [judge.ready_bot] * len(self.players)
        runs = batches(self.games, games, size)
        return [Playouts(starts, bots, self.seed, numbers, unit=judge.unit) for numbers in runs]

    def add(self, task: Playouts, result: list[list[Column]]) -> None:
        self.games += len(task.games)
        for columns, more in zip(self._columns.values(), result, strict=True):
            for column, payoffs in zip(columns, more, strict=True):
                column += payoffs

    def play(self, games: int) -> "Sample":
        play_all([self], games)
        return self

    def play_until_good(self, margin: Callable[[], float]) -> "Sample":
        """Play the games that were asked for, or else enough to bring `margin` down to 2% of the `scale`."""
        if self.is_exact:
            return self
        judge, asked = self.judge, self.judge.study.games
        self.play(asked or max(100, 4 * judge.batch))
        is_slow = judge.bot == LEARNED or not analyst_of(judge.rules).shortcut_versions
        most = min(_MOST_GAMES, _MOST_BATCHES * judge.batch // len(self._columns)) if is_slow else _MOST_GAMES
        while not asked and self.games < most and (excess := margin() / GOOD_TO / self.scale()) > 1:
            self.play(min(most, ceil(1.03 * self.games * excess**2 / judge.batch) * judge.batch))
        return self

    def scale(self) -> float:
        """The amount that thresholds are shares of: one win, or in points half of a usual final score."""
        if self.judge.unit == "win":
            return 1.0
        return max(1.0, *(abs(estimate.p) / 2 for estimate in self.worth(0).values()))

    def _estimate(self, start: int, seat: int) -> Estimate:
        if (worth := self.worths[start]) is not None:
            return exactly(worth[seat])
        return (chance if self.judge.unit == "win" else average)(self._columns[start][seat])

    def worth(self, start: int) -> dict[str, Estimate]:
        return {player: self._estimate(start, seat) for seat, player in enumerate(self.players)}

    def widest(self) -> float:
        return max(estimate.margin for start in self._columns for estimate in self.worth(start).values())

    def _column(self, start: int, seat: int) -> Column:
        worth = self.worths[start]
        return self._columns[start][seat] if worth is None else [worth[seat]] * self.games

    def gain(self, start: int, over: int, player: str, comparisons: int = 1) -> Estimate:
        """How much better `start` is than `over` for a player. Where the lowest score wins, fewer points are a gain."""
        if self.judge.direction < 0:
            start, over = over, start
        seat, ours, theirs = self.players.index(player), self.worths[start], self.worths[over]
        if ours is not None and theirs is not None:
            return exactly(ours[seat] - theirs[seat])
        is_a_share = self.judge.unit == "win"
        found = difference(self._column(start, seat), self._column(over, seat), comparisons, is_a_share)
        if not is_a_share:
            return found
        base = self._estimate(over, seat)  # No gain takes a chance past 0 or 100%.
        return found.within(-base.high, 1 - base.low)


def play_all(samples: Sequence[Sample], games: int) -> None:
    """Bring several samples up to this many games, in one run of tasks."""
    work = [(sample, task) for sample in samples for task in sample.tasks(games)]
    if work:
        results = samples[0].judge.study.map(play_out, [task for _, task in work])
        for (sample, task), result in zip(work, results, strict=True):
            sample.add(task, result)
