"""A rule set's exact odds."""

from collections.abc import Mapping
from typing import Literal

from attrs import frozen

from ...events import Options, Refusal
from ...rules.registry import make_header
from ..report import Report
from ..rulebooks.lookup import Rules, find_rules, rules_of
from .bots.seating import analyst_of, seat_names

HouseRules = Mapping[str, int | bool | str]


@frozen
class ExactOdd(Report):
    section: str
    question: str
    exact: str | None
    value: float
    kind: Literal["chance", "number"]


@frozen
class Odds(Report):
    rules: str
    options: Options
    odds: tuple[ExactOdd, ...]


def odds(rules: Rules, *, options: HouseRules | None = None) -> Odds:
    """Exact odds, worked out from the rule set's own code."""
    book = find_rules(rules)
    header = make_header(book, seat_names(book.rules.seats[0]), options or {})
    found = analyst_of(rules_of(header)).odds() if book.rules.refereed else ()
    rows = tuple(
        ExactOdd(section, question, None if isinstance(exact, float) else str(exact), float(exact), kind)
        for section, question, exact, kind in found
    )
    if not rows:
        raise Refusal("invalid", f"{header.rules} has no odds to work out.")
    return Odds(header.rules, header.options, rows)
