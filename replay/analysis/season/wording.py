"""Scores, money and names, as the season's texts write them."""

from collections.abc import Sequence

from ....events.points import points_text
from ...views.results import Result
from .counting import is_for_money


def money_text(amount: float) -> str:
    """As `+42.50`, `-20` or `0`."""
    return f"{amount:+.2f}".removesuffix(".00") if amount else "0"


def score_text(result: Result, score: float) -> str:
    return money_text(score) if is_for_money(result) else points_text(score)


def names_text(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
