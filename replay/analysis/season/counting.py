"""Which games count for the season, and in what order."""

from collections.abc import Iterable
from math import fsum
from typing import NamedTuple, TypedDict, Unpack

from ....events.name_history import names_by_game
from ....rules.registry import SCORE_SHEET
from ...edits.saving_results import all_results
from ...logbook import Logbook, store_of
from ...views.listing import Wanted, game_key, glance
from ...views.results import Result


class Filters(TypedDict, total=False):
    """`game` is what was played, and both dates are included."""

    rules: str | None
    game: str | None
    since: str | None
    until: str | None


class Season(NamedTuple):
    """The games that count, by name, in the order that they were played. `titles` spells each `game_key`."""

    results: list[tuple[str, Result]]
    unfinished: int
    left_out: int
    titles: dict[str, str]


def season_of(log: Logbook, rebuild: bool = False, **filters: Unpack[Filters]) -> Season:
    if unknown := filters.keys() - Filters.__optional_keys__:
        raise TypeError(f"There is no filter {min(unknown)!r}. Expected rules, game, since or until.")
    file, counted, unfinished, left_out = store_of(log).log, list[tuple[str, Result]](), 0, 0
    wanted = Wanted.read(file, filters.get("rules"), filters.get("game"), filters.get("since"), filters.get("until"))
    results, names = all_results(file, rebuild), names_by_game(file)
    for game in sorted(results, key=lambda game: names[game.game].began):  # Logs that have met agree on this order.
        result = results[game]
        if game.archived or not wanted.takes(result or glance(file, game)):
            continue
        if result and result.counts:
            counted.append((game.name, result))
        elif not glance(file, game).simulated:
            unfinished += result is None
            left_out += result is not None
    counted.sort(key=lambda named: named[1].date)
    return Season(counted, unfinished, left_out, _titles(result.playing for _, result in counted))


def _titles(spellings: Iterable[str]) -> dict[str, str]:
    """A game is spelled as it first was, unless that was all in small letters."""
    titles: dict[str, str] = {}
    for playing in sorted(dict.fromkeys(spellings), key=str.islower):
        titles.setdefault(game_key(playing), playing)
    return titles


def is_for_money(result: Result) -> bool:
    """Whether the scores are amounts of money, which are never added to points or compared with them."""
    return result.rules == SCORE_SHEET and result.options.get("money") is True


def total_of(numbers: Iterable[float]) -> int | float:
    """Rounded, so that 0.1 and 0.2 make 0.3."""
    total = round(fsum(numbers), 9)
    return round(total) if total == round(total) else total
