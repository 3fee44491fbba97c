"""Running sums over games, and the figures that they come to. Their size does not grow with the games."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate
from math import inf, sqrt
from typing import Literal

from attrs import evolve, frozen

from ....rules.analysis import Measure
from ...report import Report
from ..intervals import Estimate, around, widened, wilson
from .measures import CHOICES, SEATS, SKILL

Key = tuple[str, str, Literal["share", "number"]]
_Game = list[float]
"""One game's part of a figure: its total and its count, and then the same two under the compared rules."""

_MOST_KEPT, _MOST_CHOICES = 400, 40


@frozen
class Spread(Report):
    """How a number varies from game to game. Eight games in ten lie from `low` to `high`."""

    least: float
    low: float
    median: float
    high: float
    sd: float


@frozen
class Figure(Report):
    """`count` is the games or offers behind it, and `even` the share that luck alone would give.

    A number that is counted once a game has its `spread`, and the `most` in any one.
    """

    section: str
    name: str
    kind: Literal["share", "number"]
    value: Estimate | None
    most: float | None
    versus: Estimate | None
    difference: Estimate | None
    count: float
    spread: Spread | None
    even: float | None


class _Sums:
    """Running sums of the four numbers in a `_Game`, and of their products.

    `seen` is None once a game has counted twice.
    """

    def __init__(self) -> None:
        self.sums = [0.0] * 4
        self.products = [[0.0] * 4 for _ in range(4)]
        self.seen: Counter[float] | None = Counter()
        self.least, self.most = [inf, inf], [-inf, -inf]
        """The least and the most that any one game had, on each side."""

    @classmethod
    def of(cls, games: Sequence[_Game], is_a_number: bool) -> "_Sums":
        made, columns = cls(), list(zip(*games, strict=True))
        used = [n for n, column in enumerate(columns) if any(column)]
        for one in used:
            made.sums[one] = sum(columns[one])
            for other in used:
                made.products[one][other] = sum(map(float.__mul__, columns[one], columns[other]))
        for side in (0, 1) if is_a_number else ():
            values = [game[2 * side] / game[2 * side + 1] for game in games if game[2 * side + 1]]
            made.least[side], made.most[side] = min(values, default=inf), max(values, default=-inf)
        is_once = is_a_number and set(columns[1]) <= {0, 1}
        made.seen = Counter(float(f"{game[0]:.4g}") for game in games if game[1]) if is_once else None
        return made

    def add(self, more: "_Sums") -> None:
        for ours, theirs in zip((self.sums, *self.products), (more.sums, *more.products), strict=True):
            ours[:] = map(float.__add__, ours, theirs)
        self.least, self.most = list(map(min, self.least, more.least)), list(map(max, self.most, more.most))
        self.seen = None if self.seen is None or more.seen is None else self.seen + more.seen

    def value(self, side: int) -> float | None:
        total, count = self.sums[2 * side : 2 * side + 2]
        return total / count if count else None

    def variance(self, games: int, *signs: int) -> float:
        """The variance of the sides' values, added with these signs.

        It is taken over games, as turns are not independent.
        """
        weights: list[float] = []
        for side, sign in enumerate(signs):
            pull = sign * games / self.sums[2 * side + 1] if sign else 0.0
            weights += (pull, -pull * (self.value(side) or 0.0))
        squares = sum(a * b * self.products[i][j] for i, a in enumerate(weights) for j, b in enumerate(weights))
        return widened(max(0.0, squares) / games / max(1, games - 1), games)


def _spread(seen: Counter[float]) -> Spread:
    values, count = sorted(seen), seen.total()
    running = list(accumulate(seen[value] for value in values))
    low, median, high = (
        next(v for v, n in zip(values, running, strict=True) if n >= p * count) for p in (0.1, 0.5, 0.9)
    )
    mean = sum(value * times for value, times in seen.items()) / count
    sd = sqrt(sum((value - mean) ** 2 * times for value, times in seen.items()) / max(1, count - 1))
    return Spread(values[0], low, median, high, round(sd, 6))


class Tally:
    def __init__(self, games: Sequence[Sequence[Iterable[Measure]]] = ()) -> None:
        """Each game has the measures of one side, or of two that met the same luck."""
        found: dict[Key, dict[int, _Game]] = {}
        for number, sides in enumerate(games):
            for side, measures in enumerate(sides):
                for section, name, total, count, kind in measures:
                    game = found.setdefault((section, name, kind), {}).setdefault(number, [0.0] * 4)
                    game[2 * side : 2 * side + 2] = float(total), float(count)
        self.games = len(games)
        self._sums = {key: _Sums.of(list(parts.values()), key[2] == "number") for key, parts in found.items()}

    def add(self, more: "Tally") -> None:
        self.games += more.games
        for key, sums in more._sums.items():
            if key in self._sums or key[0] != CHOICES or len(self._sums) < _MOST_KEPT:
                self._sums.setdefault(key, _Sums()).add(sums)

    def _figure(self, key: Key) -> Figure:
        sums, games, is_a_share = self._sums[key], self.games, key[2] == "share"
        values, estimates = [sums.value(side) for side in (0, 1)], list[Estimate | None]()
        for side, value in enumerate(values):
            if value is None:
                estimates.append(None)
                continue
            variance, count = sums.variance(games, 1 - side, side), sums.sums[2 * side + 1]
            if is_a_share:
                estimates.append(wilson(value, variance, count, True))
            else:  # Only the games can say what a number may be, so its interval stops where they did.
                estimates.append(around(value, variance).within(sums.least[side], sums.most[side]))
        (ours, theirs), difference = values, None
        if ours is not None and theirs is not None:
            reach = 1 if is_a_share else max(sums.most) - min(sums.least)
            difference = around(theirs - ours, sums.variance(games, -1, 1) + games**-2).within(-reach, reach)
        most, spread = (max(sums.seen), _spread(sums.seen)) if sums.seen else (None, None)
        return Figure(*key, estimates[0], most, estimates[1], difference, sums.sums[1], spread, None)

    def figures(self) -> list[Figure]:
        """Return the figures section by section, with only the choices that were most often on offer."""
        choices = sorted((key for key in self._sums if key[0] == CHOICES), key=lambda key: -self._sums[key].sums[1])
        rare, sections = set(choices[_MOST_CHOICES:]), list(dict.fromkeys(key[0] for key in self._sums))
        return [
            self._figure(key) for key in sorted(self._sums, key=lambda key: sections.index(key[0])) if key not in rare
        ]


def with_even_shares(figures: Sequence[Figure]) -> tuple[Figure, ...]:
    seats = [figure.value.p for figure in figures if figure.section == SEATS and figure.value]
    even = round(sum(seats) / len(seats), 6) if len(seats) > 1 else None
    return tuple(evolve(f, even=even) if f.section.startswith("Wins by") or f.section == SKILL else f for f in figures)
