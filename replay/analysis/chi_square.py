"""The chi-square test of a die, how many rolls it needs, and Holm's correction for testing several."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from math import erfc, exp, lgamma, log, sqrt
from typing import NamedTuple

LEVEL = 0.05
_POWER = 0.83  # For 80%: the noncentral chi-square overstates it by up to 3 points, as simulation shows.
_BIAS = 0.26  # One face comes up this much more often than it should: 21% of the time, on a d6.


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
    critical = bisect_left(hundredths, True, key=lambda n: chi_square_tail(n / 100, freedom) < LEVEL / tests) / 100
    choices = range(50, 3000 * freedom, 50)
    first = bisect_left(choices, _POWER, key=lambda rolls: _power(critical, freedom, rolls * _BIAS**2 / freedom))
    return choices[first]


def holm(values: Sequence[float]) -> list[float]:
    adjusted, floor = [0.0] * len(values), 0.0
    for rank, index in enumerate(sorted(range(len(values)), key=values.__getitem__)):
        adjusted[index] = floor = max(floor, min(1.0, values[index] * (len(values) - rank)))
    return adjusted


class Fit(NamedTuple):
    chi_square: float
    p: float
    p_adjusted: float


def fits(counts: Sequence[Sequence[int]], expected: Sequence[Sequence[float]]) -> list[Fit]:
    """Test each row of counts against what fair dice would give, allowing for all the tests at once."""
    rows = zip(counts, expected, strict=True)
    values = [sum((n - fair) ** 2 / fair for n, fair in zip(*row, strict=True) if fair) for row in rows]
    tails = [chi_square_tail(value, len(seen) - 1) for value, seen in zip(values, counts, strict=True)]
    return list(map(Fit, values, tails, holm(tails)))
