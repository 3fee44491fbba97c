"""Playing several positions out side by side, with the same luck, until the answer is precise enough."""

from collections.abc import Callable, Iterable, Sequence
from math import ceil
from typing import NamedTuple

from ....rules.search.node import Unit
from ..bots.seating import ReadyBot
from ..intervals import Estimate, average, chance, difference, estimate, exactly
from ..playout import Column, Playouts, StartingPoint, play_out
from ..study import batches

Spread = Callable[[Callable[[Playouts], list[list[Column]]], Sequence[Playouts]], Iterable[list[list[Column]]]]
"""A `map` that may use other processes."""

_MOST_GAMES = 20_000
_FORECAST_ERROR = 0.018
"""The narrowest interval for what rests on nearby forecasts, as a share of the scale. `make bench` measures theirs."""


FAR_GAMES_A_BATCH = 16
_FAR = 24  # Entries.


class Method(NamedTuple):
    """How games are played out. A `batch` of them is the unit of work, and takes about a twentieth of a second.

    `games` is the number that the user asked for, if any. `reach` cuts them short, as in `Playouts`.
    `scale` is set where the game has its own, in place of `scale_of`.
    """

    bot: ReadyBot
    unit: Unit
    direction: int
    seed: int
    games: int | None
    batch: int
    reach: int | None = None
    scale: float = 0

    def further(self) -> "Method":
        """The same, but with more play before a forecast is taken. That averages the errors of many forecasts."""
        return self._replace(reach=_FAR, batch=FAR_GAMES_A_BATCH)


class Sample:
    """Each seat's payoff in each game, from several starting points, or lines. Some may be played more than others."""

    def __init__(self, method: Method, starts: Sequence[StartingPoint], spread: Spread | None = None) -> None:
        self.method, self.starts, self.players = method, starts, starts[0].position.rules.players
        self._spread = spread
        self._columns = [[Column() for _ in self.players] for _ in starts]

    def games(self, line: int = 0) -> int:
        return len(self._columns[line][0])

    def undecided(self, line: int) -> int:
        """The games for the win that nobody has lost, as when they were cut short at a forecast."""
        return sum(map(all, zip(*self._columns[line], strict=True)))

    def work(self) -> float:
        """The batches that have been played."""
        return sum(map(self.games, range(len(self.starts)))) / self.method.batch

    def play(self, games: int, lines: Iterable[int] | None = None) -> "Sample":
        """Bring these lines, or all, up to so many games. How they are split into tasks changes no result."""
        method, size = self.method, 3 * self.method.batch if self._spread else games
        bots, seed = [method.bot] * len(self.players), str(method.seed)
        runs = [
            (line, numbers)
            for line in (range(len(self.starts)) if lines is None else lines)
            for numbers in batches(self.games(line), games, size)
        ]
        tasks = [Playouts([self.starts[n]], bots, seed, run, True, method.unit, method.reach) for n, run in runs]
        for (line, _), [columns] in zip(runs, (self._spread or map)(play_out, tasks), strict=True):
            for column, payoffs in zip(self._columns[line], columns, strict=True):
                column += payoffs
        return self

    def enough_games(self, games: int, margin: float, wanted: float) -> int:
        """Guess the games that would narrow a margin to a share of the scale, from those that gave this one."""
        return min(_MOST_GAMES, ceil(1.05 * games * (margin / wanted / self.scale()) ** 2))

    def play_until_good(self, wanted: float, budget: float) -> "Sample":
        """Play the games that were asked for, or else until every worth is this precise, or `budget` is spent."""
        most = max(1, min(_MOST_GAMES, int(budget * self.method.batch / len(self.starts))))
        self.play(self.method.games or min(most, max(100, 4 * self.method.batch)))
        while not self.method.games and self.games() < most:
            widest = max(each.margin for line in range(len(self.starts)) for each in self.worth(line))
            if widest <= wanted * self.scale():
                break
            self.play(min(most, self.enough_games(self.games(), widest, wanted)))
        return self

    def scale(self) -> float:
        return self.method.scale or scale_of(
            self.method.unit, [sum(column) / len(column) for column in self._columns[0]]
        )

    def _with_forecast_error(self, found: Estimate) -> Estimate:
        error = _FORECAST_ERROR * self.scale()
        is_too_sure = self.method.reach == 0 and found.margin < error
        return estimate(found.p, found.p - error, found.p + error) if is_too_sure else found

    def worth(self, line: int = 0) -> list[Estimate]:
        """By seat."""
        if self.method.reach is None:
            return list(map(chance if self.method.unit == "win" else average, self._columns[line]))
        found = (self._with_forecast_error(self._mean(column, [0] * len(column))) for column in self._columns[line])
        return [each.within(0, 1) if self.method.unit == "win" else each for each in found]

    def _mean(self, ours: Sequence[float], theirs: Sequence[float], comparisons: int = 1) -> Estimate:
        """A forecast hardly moves from one game to the next, so a few games that agree do say something."""
        if self.method.reach is not None and len({*ours}) == len({*theirs}) == 1:
            return exactly(ours[0] - theirs[0])
        largest = 1 if self.method.reach is None else 0.1
        return difference(ours, theirs, comparisons, self.method.unit == "win", largest)

    def shift(self, line: int, over: int, seat: int, comparisons: int = 1) -> Estimate:
        """How much more a line is worth to a seat than another, in the games that both have played."""
        games = min(self.games(line), self.games(over))
        ours, theirs = (self._columns[each][seat][:games] for each in (line, over))
        return self._mean(ours, theirs, comparisons)

    def gain(self, line: int, over: int, seat: int, comparisons: int = 1) -> Estimate:
        """Where the lowest score wins, fewer points are a gain."""
        shift = self._with_forecast_error(self.shift(line, over, seat, comparisons))
        return shift if self.method.direction > 0 else -shift


def scale_of(unit: Unit, worths: Iterable[float]) -> float:
    """The amount that thresholds are shares of: one win, or in points half of a usual final score."""
    return 1.0 if unit == "win" else max(1.0, *(abs(worth) / 2 for worth in worths))
