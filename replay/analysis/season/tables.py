"""The season as tables of text, which the terminal and the HTML file both show."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from ....events import fold
from ....events.points import points_text
from .player import OwnGame, PlayerSeason
from .records import Record
from .standings import GamePlayed, Month, Standing, Standings
from .wording import money_text, names_text

T = TypeVar("T")
RATING_SCALE = "A rating starts at 1000. Between regulars, 100 points more means finishing ahead about 3 times in 5."
_MOST_COMPARED = 10


class Figures(NamedTuple):
    """A heading that starts with ">" is that of a column of numbers."""

    title: str
    headings: list[str]
    rows: list[list[str]]


def figures(title: str, items: Sequence[T], columns: dict[str, Callable[[T], object]]) -> Figures:
    """A table with a row for each item. A column in which every cell is None is left out."""
    cells = {heading: [cell(item) for item in items] for heading, cell in columns.items()}
    kept = {heading: column for heading, column in cells.items() if any(cell is not None for cell in column)}
    rows = [["" if cell is None else str(cell) for cell in row] for row in zip(*kept.values(), strict=True)]
    return Figures(title, list(kept), rows)


def _money(row: Standing | OwnGame) -> str | None:
    return None if row.money is None else money_text(row.money)


def _record(record: Record | None) -> str | None:
    return record and f"{points_text(record.score)}{' (lowest)' if record.is_lowest else ''}"


def ranking(found: Standings, **more: Callable[[Standing], object]) -> Figures:
    columns: dict[str, Callable[[Standing], object]] = {
        "player": lambda row: row.player,
        ">games": lambda row: row.games,
        ">wins": lambda row: row.wins,
        ">rating": lambda row: row.rating_points,
        ">share won": lambda row: f"{row.win_share / row.games:.0%}",
        ">best run": lambda row: row.streak.longest,
        ">money": _money,
    }
    return figures("Standings", found.standings, columns | more)


def _games(games: Sequence[GamePlayed]) -> Figures:
    return figures(
        "Games and records",
        games,
        {
            "game": lambda each: each.playing,
            ">plays": lambda each: each.games,
            ">record": lambda each: _record(each.record),
            "by": lambda each: each.record and names_text(each.record.players),
            "on": lambda each: each.record and each.record.date,
        },
    )


def _scores(found: Standings) -> Figures:
    scores = [(each, row.player) for row in found.standings for each in row.scores]
    rows = [
        [each.playing, player, str(each.games), points_text(each.total), f"{each.mean:.1f}", points_text(each.best)]
        for each, player in sorted(scores, key=lambda pair: fold(pair[0].playing))
    ]
    return Figures("Scores", ["game", "player", ">games", ">total", ">mean", ">best"], rows)


def _head_to_head(found: Standings) -> Figures:
    regulars = sorted((row for row in found.standings if row.against), key=lambda row: -row.games)[:_MOST_COMPARED]
    rows = [
        [row.player, *("-".join(map(str, row.against.get(other.player, {}).values())) for other in regulars)]
        for row in regulars
    ]
    title = "Head to head: times ahead, behind and level"
    return Figures(title, ["player", *(f">{row.player}" for row in regulars)], rows)


def plays_by_month(months: Sequence[Month]) -> Figures:
    return figures("Plays by month", months, {"month": lambda each: each.month, ">plays": lambda each: each.games})


def season_tables(found: Standings, with_scores: bool = True) -> Iterator[Figures]:
    """The tables that follow the ranking."""
    tables = (_games(found.by_game), _scores(found) if with_scores else None, _head_to_head(found))
    yield from (table for table in tables if table and table.rows)


def player_tables(found: PlayerSeason) -> Iterator[Figures]:
    by_game = figures(
        "By game",
        found.by_game,
        {
            "game": lambda each: each.playing,
            ">plays": lambda each: each.games,
            ">wins": lambda each: each.wins,
            ">money": _money,
            ">mean": lambda each: None if each.mean is None else f"{each.mean:.1f}",
            ">best": lambda each: _record(each.record),
            "on": lambda each: each.record and each.record.date,
        },
    )
    rivals = [[each.player, str(each.ahead), str(each.behind), str(each.level)] for each in found.rivals]
    partners = [[each.player, str(each.games), str(each.wins)] for each in found.partners]
    tables = (
        by_game,
        Figures("Head to head", ["rival", ">ahead", ">behind", ">level"], rivals),
        Figures("Partners", ["partner", ">games", ">wins"], partners),
        plays_by_month(found.by_month),
    )
    yield from (table for table in tables if table.rows)
