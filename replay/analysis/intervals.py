"""Estimates with 95% intervals."""

from collections.abc import Sequence
from math import fsum, hypot, sqrt
from statistics import NormalDist

from attrs import frozen

from ..report import Report

Z = NormalDist().inv_cdf(0.975)


@frozen
class Estimate(Report):
    p: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        return (self.high - self.low) / 2

    @property
    def is_clear(self) -> bool:
        """Whether a difference is outside its own interval."""
        return self.low > 0 or self.high < 0

    def __neg__(self) -> "Estimate":
        return Estimate(0.0 - self.p, 0.0 - self.high, 0.0 - self.low)

    def __add__(self, other: "Estimate") -> "Estimate":
        """The two are taken to err independently."""
        middle = self.p + other.p
        if not (self.margin or other.margin):
            return exactly(middle)
        below, above = hypot(self.p - self.low, other.p - other.low), hypot(self.high - self.p, other.high - other.p)
        return estimate(middle, middle - below, middle + above)

    def within(self, least: float, most: float) -> "Estimate":
        if least <= self.low and self.high <= most:
            return self
        return estimate(self.p, max(self.low, min(self.p, least)), min(self.high, max(self.p, most)))


def estimate(middle: float, low: float, high: float) -> Estimate:
    return Estimate(*(round(value, 6) + 0.0 for value in (middle, low, high)))


def exactly(value: float) -> Estimate:
    value = round(value, 9) + 0.0
    return Estimate(value, value, value)


def _mean_and_variance(values: Sequence[float]) -> tuple[float, float]:
    """Return the mean, and the variance of that mean."""
    count = len(values)
    mean = fsum(values) / count
    return mean, fsum([(value - mean) ** 2 for value in values]) / count / max(1, count - 1)


def wilson(share: float, variance: float, count: float, is_counted: bool = False) -> Estimate:
    """Wilson's interval, for the number of coin flips that would have this variance. It is sound near 0 and 1.

    A share that `is_counted` from yes-or-no trials is never treated as more flips than there were trials.
    """
    flips = share * (1 - share) / variance if variance > 1e-20 and 0 < share < 1 else count
    flips = min(flips, count) if is_counted else flips
    centre = (share + Z * Z / 2 / flips) / (1 + Z * Z / flips)
    margin = Z * sqrt(max(0.0, share * (1 - share)) / flips + (Z / 2 / flips) ** 2) / (1 + Z * Z / flips)
    return estimate(share, max(0.0, min(share, centre - margin)), min(1.0, max(share, centre + margin)))


def chance(shares: Sequence[float]) -> Estimate:
    return wilson(*_mean_and_variance(shares), len(shares))


def average(values: Sequence[float]) -> Estimate:
    mean, variance = _mean_and_variance(values)
    return around(mean, widened(variance, len(values)) + len(values) ** -2)


def z_for(comparisons: int) -> float:
    """How many standard errors make a 95% interval that holds for so many comparisons at once."""
    return NormalDist().inv_cdf(1 - 0.025 / comparisons)


def difference(
    ours: Sequence[float], theirs: Sequence[float], comparisons: int = 1, of_shares: bool = True, largest: float = 1
) -> Estimate:
    """The mean difference between games that met the same luck. The interval widens with the number of comparisons.

    `largest` is the gap that one more game might show.
    """
    gaps = [one - other for one, other in zip(ours, theirs, strict=True)]
    mean, variance = _mean_and_variance(gaps)
    # One game's worth of doubt is added, so that a few games that happen to agree prove nothing.
    doubt = (largest if of_shares else max(largest, *map(abs, gaps))) / len(gaps)
    margin = z_for(comparisons) * sqrt(variance + doubt**2)
    found = estimate(mean, mean - margin, mean + margin)
    return found.within(-1, 1) if of_shares else found


def widened(variance: float, count: int) -> float:
    """Widen a variance for a small number of games, about as Student's t does."""
    freedom = max(1, count - 1)
    return variance * (1 + 1.21 / freedom + 1.44 / freedom**2 + 2.8 / freedom**3) ** 2


def around(value: float, variance: float) -> Estimate:
    return estimate(value, value - Z * sqrt(variance), value + Z * sqrt(variance))
