"""What many games say together: how fair the real dice look, and how each player has done."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from math import erfc, exp, lgamma, log, sqrt
from typing import Literal

from attrs import frozen

from ..events import MAIN, Refusal, Rolled, fold
from .logbook import Logbook, shelf_of
from .report import Report
from .shelf import Spot

Progress = Callable[[int, int], None] | None

_LEVEL = 0.05
_POWER = 0.83  # For 80%: the noncentral chi-square overstates it by up to 3 points, as simulation shows.
_BIAS = 0.26  # One face comes up this much more often than it should: 21% of the time, on a d6.
_LEAST_A_FACE = 5  # With fewer expected, the chi-square distribution is no guide.
_MOST_SIDES = 100
_ALL = "all"


@frozen
class DiceTest(Report):
    """`p_adjusted` allows for all the tests made at once, by Holm's method. The verdict goes by it."""

    who: str
    sides: int
    rolls: int
    counts: tuple[int, ...]
    chi_square: float
    p: float
    p_adjusted: float
    verdict: Literal["looks fair", "looks biased", "too few rolls to tell"]


@frozen
class Dice(Report):
    games: int
    dice: tuple[DiceTest, ...]


@frozen
class Scores(Report):
    """Under one rule set, since the points of different games do not add up."""

    rules: str
    games: int
    total: int
    mean: float
    best: int


@frozen
class Standing(Report):
    """Over finished games. A shared win is a whole one in `wins`, and its share in `win_share`."""

    player: str
    games: int
    wins: int
    win_share: float
    scores: tuple[Scores, ...]


@frozen
class Standings(Report):
    unfinished: int
    standings: tuple[Standing, ...]


def chi_square_tail(value: float, freedom: int) -> float:
    """The chance of a chi-square this large from a fair die."""
    half = value / 2
    if half <= 0:
        return 1.0
    powers = [step + freedom % 2 / 2 for step in range(freedom // 2)]
    series = sum(exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return min(1.0, series + freedom % 2 * erfc(sqrt(half)))


def _power(critical: float, freedom: int, shift: float) -> float:
    """The chance of a chi-square over `critical` from a biased die: a Poisson mixture of fair ones."""
    half = shift / 2
    weights = (exp(step * log(half) - half - lgamma(step + 1)) for step in range(round(2 * half) + 30))
    return sum(weight * chi_square_tail(critical, freedom + 2 * step) for step, weight in enumerate(weights))


@cache
def enough_rolls(sides: int, tests: int) -> int:
    """How many rolls, to the next 50, catch a biased die four times in five when it is one of so many tests.

    Holm's method holds the smallest p to the level divided by the number of tests. No die needs fewer than a d6.
    """
    freedom = max(6, sides) - 1
    hundredths = range(100_000)
    critical = bisect_left(hundredths, True, key=lambda n: chi_square_tail(n / 100, freedom) < _LEVEL / tests) / 100
    choices = range(50, 3000 * freedom, 50)
    first = bisect_left(choices, _POWER, key=lambda rolls: _power(critical, freedom, rolls * _BIAS**2 / freedom))
    return choices[first]


ENOUGH_ROLLS = enough_rolls(6, 1)
"""For a d6 that is tested by itself."""


def holm(values: Sequence[float]) -> list[float]:
    adjusted, floor = [0.0] * len(values), 0.0
    for rank, index in enumerate(sorted(range(len(values)), key=values.__getitem__)):
        adjusted[index] = floor = max(floor, min(1.0, values[index] * (len(values) - rank)))
    return adjusted


def _mains(log: Logbook, names: Sequence[str], progress: Progress) -> Iterator[Spot]:
    for done, name in enumerate(names, 1):
        spot = shelf_of(log).spot(name)
        if spot.head.branch != MAIN:
            raise Refusal("invalid", f"Only main has the real dice, and {spot.label} is a what-if.")
        yield spot
        if progress:
            progress(done, len(names))


def dice(log: Logbook, *games: str, progress: Progress = None) -> Dice:
    """Test the dice on main, overall and by roller: in these games, or in all that are not archived."""
    names = list({fold(name): name for name in games}.values()) or [g.name for g in log.games() if not g.problem]
    overall: dict[int, Counter[int]] = {}
    by_roller: dict[tuple[int, str], tuple[str, Counter[int]]] = {}
    for spot in _mains(log, names, progress):
        for roll in (step.entry for step in spot.timeline.steps[: spot.at] if step.source != "simulated"):
            if isinstance(roll, Rolled) and not roll.short and 1 < roll.sides <= _MOST_SIDES:
                overall.setdefault(roll.sides, Counter()).update(roll.faces)
                by_roller.setdefault((roll.sides, fold(roll.actor)), (roll.actor, Counter()))[1].update(roll.faces)
    groups = [(_ALL, sides, faces) for sides, faces in overall.items()]
    groups += [(who, sides, faces) for (sides, _), (who, faces) in by_roller.items()]
    groups.sort(key=lambda group: (group[1] != 6, group[1]))
    counts = [tuple(faces[face] for face in range(1, sides + 1)) for _, sides, faces in groups]
    values = [sum((len(seen) * n - sum(seen)) ** 2 for n in seen) / max(1, len(seen) * sum(seen)) for seen in counts]
    tails = [chi_square_tail(value, len(seen) - 1) for value, seen in zip(values, counts, strict=True)]
    tests: list[DiceTest] = []
    for (who, sides, _), seen, value, p, adjusted in zip(groups, counts, values, tails, holm(tails), strict=True):
        rolls = sum(seen)
        is_biased = adjusted < _LEVEL and rolls >= _LEAST_A_FACE * sides
        is_enough = rolls >= enough_rolls(sides, len(groups))
        verdict = "looks biased" if is_biased else "looks fair" if is_enough else "too few rolls to tell"
        tests.append(DiceTest(who, sides, rolls, seen, value, p, adjusted, verdict))
    return Dice(len(names), tuple(tests))


def standings(log: Logbook, *, rules: str | None = None, progress: Progress = None) -> Standings:
    """Games, wins and scores by player, most wins first. Archived games do not count."""
    games = [game for game in log.games(rules=rules) if not game.problem]
    results: dict[str, tuple[str, list[float], dict[str, list[int]]]] = {}
    for spot in _mains(log, [game.name for game in games if game.over], progress):
        table, ruleset = spot.timeline.table(spot.at), spot.timeline.rules
        for player in ruleset.players:
            _, wins, scores = results.setdefault(fold(player), (player, [], {}))
            wins.append(1 / len(table.turns.winners) if player in table.turns.winners else 0.0)
            if ruleset.scored:
                scores.setdefault(ruleset.header.rules, []).append(table.scores[player])
    rows = [
        Standing(player, len(wins), sum(map(bool, wins)), sum(wins), _scores(scores))
        for player, wins, scores in results.values()
    ]
    rows.sort(key=lambda row: (-row.win_share, row.games, fold(row.player)))
    return Standings(sum(not game.over for game in games), tuple(rows))


def _scores(by_rules: dict[str, list[int]]) -> tuple[Scores, ...]:
    return tuple(Scores(name, len(got), sum(got), sum(got) / len(got), max(got)) for name, got in by_rules.items())
