"""Scores are exact. These turn one into a number for JSON, or into text for people."""

from fractions import Fraction

from .kinds import Scored, ScoredFraction

Points = int | Fraction
_PLACES = 6


def exact(points: Points) -> Points:
    """A whole score is always an int."""
    return points.numerator if points.denominator == 1 else points


def scoring(who: str, points: Points, rule: str) -> Scored | ScoredFraction:
    if points.denominator == 1:
        return Scored(who, points.numerator, rule)
    return ScoredFraction(who, points.numerator, points.denominator, rule)


def points_number(points: Points) -> int | float:
    return points.numerator if points.denominator == 1 else float(points)


def points_text(points: Points | float, signed: bool = False) -> str:
    """As `13`, `13.5` or `2 1/3`. A float, which is no longer exact, is rounded to six places."""
    sign = "-" if points < 0 else "+" if signed else ""
    size = abs(round(Fraction(points), _PLACES) if isinstance(points, float) else points)
    whole, part = divmod(size, 1)
    if not part:
        return f"{sign}{whole}"
    if (digits := part * 10**_PLACES).denominator == 1:
        return f"{sign}{whole}.{digits.numerator:0{_PLACES}}".rstrip("0")
    return f"{sign}{whole} {part}" if whole else f"{sign}{part}"
