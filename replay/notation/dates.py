"""Dates in their common spellings. Every date that a person typed is read here."""

import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from datetime import datetime

from ...events import Refusal, quoted

EXPECTED = "Expected a whole date, as in 2026-03-06 or 6 March 2026."
_TIME = r"(?:[ T,]+[0-9]{1,2}:[0-9]{2}.*)?"
_YEAR_FIRST = re.compile(rf"([0-9]{{4}})[-/.]([0-9]{{1,2}})[-/.]([0-9]{{1,2}}){_TIME}")
_ANY_ORDER = re.compile(rf"([0-9]{{1,2}})[-/.] ?([0-9]{{1,2}})[-/.] ?([0-9]{{4}}|[0-9]{{2}}){_TIME}")
_ORDERS = {"day": "%d %m %Y", "month": "%m %d %Y", "year": "%Y %m %d"}


def is_in_figures(text: str) -> bool:
    return bool(_YEAR_FIRST.fullmatch(text) or _ANY_ORDER.fullmatch(text))


def _in_figures(text: str) -> dict[str, str]:
    """The dates that 06/03/26 could be, by what comes first. A short year comes first only with hyphens."""
    dates: dict[str, str] = {}
    if found := _YEAR_FIRST.fullmatch(text) or _ANY_ORDER.fullmatch(text):
        figures = " ".join(found.groups())
        year = "%Y" if len(found[1]) == 4 or len(found[3]) == 4 else "%y"
        for order, pattern in _ORDERS.items():
            if order != "year" or year == "%Y" or "-" in text:
                with suppress(ValueError):
                    dates[order] = datetime.strptime(figures, pattern.replace("%Y", year)).date().isoformat()
    return dates


def _in_words(text: str) -> set[str]:
    from dateutil.parser import parse  # Slow to import, and few commands need it.

    # dateutil fills in a missing day, month or year from its default, so two defaults show that one is missing.
    defaults, dates = (datetime(2001, 1, 1), datetime(2004, 3, 3)), set[str]()
    for day_first in (False,) if re.match(r"\s*\d{4}", text) else (True, False):
        with suppress(ValueError, ArithmeticError):
            one, other = (parse(text[:100], default=day, dayfirst=day_first, ignoretz=True).date() for day in defaults)
            if one != other:
                raise Refusal("unreadable", f"{quoted(text)} is only part of a date.", EXPECTED)
            dates.add(one.isoformat())
    return dates


def orders_of(column: Iterable[str]) -> set[str]:
    """What could come first in all the dates of a column: "day", "month" or "year"."""
    return set(_ORDERS).intersection(*filter(None, map(_in_figures, filter(_ANY_ORDER.fullmatch, column))))


def read_date(text: str, orders: Collection[str] = ()) -> str:
    """The date as 2026-03-06. One that could be two dates is refused, unless its column's `orders` settle it."""
    if is_in_figures(text):
        possible = _in_figures(text)
        dates = {date for order, date in possible.items() if order in orders} or set(possible.values())
    else:
        dates = _in_words(text)
    if not dates:
        raise Refusal("unreadable", f"{quoted(text)} is not a date.", EXPECTED)
    if len(dates) > 1:
        why = f"{quoted(text)} could be {' or '.join(sorted(dates))}."
        raise Refusal("ambiguous", why, "Write it with the year first, as in 2026-03-06.")
    return dates.pop()
