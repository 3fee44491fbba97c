"""A night's games in a few lines, for a group chat. Nothing is simulated."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from attrs import frozen

from ....events import MAIN, Refusal, fold
from ....events.points import points_text
from ...logbook import Logbook, store_of
from ...notation.dates import read_date
from ...report import Report
from ...views.listing import game_key
from ...views.results import Result
from .counting import season_of
from .lead import last_change_of_lead
from .outcome import Side, headline_of, sides_in
from .records import Best, Record
from .standings import streak_of
from .wording import names_text

_STREAK_WORTH_TELLING = 3


@frozen
class Recapped(Report):
    """One game of the night. `record` and `turning_point` are sentences."""

    game: str
    playing: str
    headline: str
    sides: tuple[Side, ...]
    record: str | None
    turning_point: str | None


@frozen
class Recap(Report):
    """`text` says it all. `earlier` and `later` are the nearest other dates with a finished game."""

    date: str
    games: tuple[Recapped, ...]
    text: str
    earlier: str | None
    later: str | None


def _record_text(game: str, result: Result, old: Record) -> str | None:
    best = Best()
    best.add(game, result)
    return best.record and (
        f"New record: {points_text(best.record.score)} by {names_text(best.record.players)}. "
        f"The old one was {points_text(old.score)}, by {names_text(old.players)} on {old.date}."
    )


def _recapped(log: Logbook, game: str, playing: str, result: Result, beaten: Record | None) -> Recapped:
    journal = store_of(log).journal(game)
    timeline = journal.timeline(journal.head_seq(MAIN))
    record, turning_point = beaten and _record_text(game, result, beaten), last_change_of_lead(result, timeline)
    return Recapped(game, playing, headline_of(result), sides_in(result, timeline), record, turning_point)


def _streaks(results: Sequence[Result], date: str) -> Iterator[str]:
    """The runs of wins that the night's players go home with."""
    wins, present = defaultdict[str, list[bool]](list), dict[str, str]()
    for result in results:
        for place in result.places:
            wins[fold(place.player)].append(place.won)
            if result.date == date:
                present[fold(place.player)] = place.player
    for key, player in present.items():
        if (run := streak_of(wins[key]).current) >= _STREAK_WORTH_TELLING:
            yield f"{player} has won {run} games in a row."


def _paragraph(game: Recapped) -> str:
    sides = ", ".join(f"{side.name} {side.score}".strip() for side in game.sides)
    return "\n".join(filter(None, [f"{game.playing}: {game.headline}", sides, game.turning_point, game.record]))


def recap(log: Logbook, date: str | None = None) -> Recap:
    """The games of one date, with winners, records broken and turning points. By default it is the last with any."""
    season = season_of(log)
    if not (dates := [result.date for _, result in season.results]):
        raise Refusal("not-found", "No game has been finished yet.")
    day = read_date(date) if date else dates[-1]
    earlier, later = max((d for d in dates if d < day), default=None), min((d for d in dates if d > day), default=None)
    if day not in dates:
        nearest = " or ".join(filter(None, [earlier, later]))
        raise Refusal("not-found", f"No finished game has the date {day}.", f"Try {nearest}.")
    so_far = [(game, result) for game, result in season.results if result.date <= day]
    bests, games = defaultdict[str, Best](Best), list[Recapped]()
    for game, result in so_far:
        beaten = bests[key := game_key(result.playing)].add(game, result)
        if result.date == day:
            games.append(_recapped(log, game, season.titles[key], result, beaten))
    heading = f"Game night, {day}: {len(games)} game{'' if len(games) == 1 else 's'}"
    streaks = "\n".join(_streaks([result for _, result in so_far], day))
    return Recap(
        day, tuple(games), "\n\n".join(filter(None, [heading, *map(_paragraph, games), streaks])), earlier, later
    )
