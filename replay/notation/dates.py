"""Dates in their common spellings."""

import re
from datetime import datetime

from ...events import Refusal, quoted

_YEAR_FIRST = re.compile(r"\s*\d{4}")
_SHORT_ISO = re.compile(r"\d\d-(0[1-9]|1[0-2])-([0-2]\d|3[01])")


def read_date(text: str) -> str:
    """The date as 2026-03-06. One that could be two dates is refused."""
    from dateutil import parser  # Slow to import, and few commands need it.

    expected = "Expected a whole date, as in 2026-03-06 or 6 March 2026."
    # Two defaults show up a missing day, month or year, which dateutil would fill in unasked.
    defaults = (datetime(2001, 1, 1), datetime(2004, 3, 3))
    try:
        readings = [
            {
                parser.parse(text[:100], default=default, dayfirst=day_first, ignoretz=True).date()
                for default in defaults
            }
            for day_first in ((False,) if _YEAR_FIRST.match(text) else (True, False))
        ]
    except (ValueError, ArithmeticError) as error:
        raise Refusal("unreadable", f"{quoted(text)} is not a date.", expected) from error
    if any(len(found) > 1 for found in readings):
        raise Refusal("unreadable", f"{quoted(text)} is only part of a date.", expected)
    dates = sorted({date.isoformat() for found in readings for date in found})
    if _SHORT_ISO.fullmatch(text):
        dates = sorted({*dates, f"20{text}"})
    if len(dates) > 1:
        raise Refusal("ambiguous", f"{quoted(text)} could be {dates[0]} or {dates[1]}.", "Write the one you mean.")
    return dates[0]
