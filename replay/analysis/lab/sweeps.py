"""Reading the values of a sweep."""

import re
from collections.abc import Iterable, Mapping
from itertools import product
from math import prod

from ....events import Options, Refusal, limits, quoted
from ....rules.options import hyphenated, read_value
from ....rules.registry import Rulebook, check_seats, read_options

Values = str | Iterable[int | bool | str]
"""A list, or its text: `1,2,5` or `1..5`."""

PLAYERS = "players"
MOST_RUNS = 200
_EXPECTED = "Expected such as rounds=4,8,12 or rounds=4..12."


def split_sweeps(texts: Iterable[str]) -> dict[str, str]:
    sweeps: dict[str, str] = {}
    for text in texts:
        name, equals, values = text.partition("=")
        if not equals or "=" in values:
            raise Refusal("unreadable", f"The sweep {quoted(text)} is not one name and its values.", _EXPECTED)
        if hyphenated(name) in sweeps:
            raise Refusal("ambiguous", f"{quoted(name)} is swept twice.")
        sweeps[hyphenated(name)] = values
    return sweeps


def _pieces(text: str) -> Iterable[int | str]:
    for piece in filter(None, map(str.strip, text.split(","))):
        if span := re.fullmatch(r"(-?[0-9]{1,9})\s*(?:\.\.\.?|…)\s*(-?[0-9]{1,9})", piece):
            first, last = int(span[1]), int(span[2])
            limits.within(abs(last - first) + 1, MOST_RUNS, "runs a sweep")
            yield from range(first, last + 1) if first <= last else range(first, last - 1, -1)
        elif re.fullmatch(r"[0-9]+(\s*(-|–|:|;|to|\s)\s*[0-9]+)+", piece):
            raise Refusal("unreadable", f"{quoted(piece)} is neither a list nor a range.", _EXPECTED)
        else:
            yield piece


def _read(book: Rulebook, name: str, typed: object) -> tuple[str, int | bool | str]:
    if hyphenated(name) == PLAYERS:
        if not re.fullmatch("[0-9]{1,9}", str(typed)):
            raise Refusal("invalid", f"There cannot be {quoted(str(typed))} players.", "Expected a whole number.")
        check_seats(book, int(str(typed)))
        return PLAYERS, int(str(typed))
    read_options(book, {name: typed})
    option = next(option for option in book.rules.options if hyphenated(option.name) == hyphenated(name))
    return option.name, read_value(option, typed)


def runs_of(book: Rulebook, sweeps: Mapping[str, Values]) -> list[Options]:
    """Each run's values."""
    if not 1 <= len(sweeps) <= 2:
        raise Refusal("invalid", f"A sweep is of one thing, or of two for a grid, and not of {len(sweeps)}.")
    axes: list[list[tuple[str, int | bool | str]]] = []
    for name, values in sweeps.items():
        typed = values if isinstance(values, Iterable) and not isinstance(values, str) else _pieces(str(values))  # pyright: ignore[reportUnnecessaryIsInstance]
        axes.append(list(dict.fromkeys(_read(book, name, value) for value in typed)))
        if not axes[-1]:
            raise Refusal("invalid", f"The sweep of {quoted(name)} has no values.", _EXPECTED)
    limits.within(prod(map(len, axes)), MOST_RUNS, "runs a sweep")
    return [dict(values) for values in product(*axes)]
