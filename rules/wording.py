"""Counts, lists and chances, as they are written in a sentence."""

from collections.abc import Iterable
from fractions import Fraction

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")


def dice(count: int) -> str:
    return "1 die" if count == 1 else f"{count} dice"


def listed(words: Iterable[str], last: str = "and") -> str:
    *first, final = [*words] or [""]
    return f"{', '.join(first)} {last} {final}" if first else final


def in_letters(number: int) -> str:
    return _NUMBERS[number] if 0 <= number < len(_NUMBERS) else f"{number:,}"


def how_often(chance: float) -> str:
    """As in "one time in six", or "44% of the time" where no small fraction is exact."""
    near = Fraction(chance).limit_denominator(len(_NUMBERS) - 1)
    if abs(near - chance) < 1e-12:
        times = f"{in_letters(near.numerator)} {'time' if near.numerator == 1 else 'times'}"
        return {0.0: "never", 1.0: "every time"}.get(float(near)) or f"{times} in {in_letters(near.denominator)}"
    if chance < 0.05:
        return f"about one time in {round(1 / chance):,}"
    return "nearly every time" if chance > 0.99 else f"{chance:.0%} of the time"
