"""A reading, and what comes of it, in words."""

from collections.abc import Callable, Sequence

from ....events import quoted
from ....events.points import points_text
from ....rules.wording import listed
from ..plays.play import Play
from .applying import Applied, is_one_sheet
from .columns import Column
from .grid import SEPARATORS, letters_of
from .headings import player_in
from .layout import Layout
from .reading import ColumnShown, Reading, TableShown

_ROWS_SHOWN = 5
_PLAYS_TOLD = 2
_SIDES_TOLD = 6


def shown(layout: Layout, columns: Sequence[Column], reading: Reading) -> TableShown:
    corner = layout.lines[0][0]
    roles = zip(columns, reading.roles, strict=True)
    return TableShown(
        corner.tab,
        corner.row,
        tuple(ColumnShown(letters_of(each.head.column), each.head.text, each.key, role) for each, role in roles),
        tuple(tuple(cell.text[:60] for cell in line) for line in layout.lines[1 : 1 + _ROWS_SHOWN]),
        reading.cells,
        reading.dates,
        reading.decimal,
        reading.last_row,
        reading.team_scores,
    )


def described(layout: Layout, columns: Sequence[Column], reading: Reading, applied: Applied) -> tuple[str, list[str]]:
    """How the table was read, and remarks on what was left out or changed."""
    across = [player_in(columns[column].head.text) for column in reading.columns("scores")]
    across = [] if reading.columns("player") else across
    if is_one_sheet(reading, applied):
        names = listed(seat.name for seat in applied.plays[0].seats)
        parts = [f"a score sheet with the players {'across' if across else 'down'} ({names})"]
    else:
        parts = [
            f"a season with a column for each player ({listed(across)})"
            if across
            else "a season with the players in its rows"
        ]
    parts += ["whose totals agree"] if applied.has_total else []
    parts += [f"with the {reading.dates.removesuffix('-first')} first in its dates"] if reading.dates else []
    parts += [f"with {SEPARATORS[layout.separator]} between cells"] if layout.separator not in ("", ",") else []
    parts += ["with decimal commas"] if reading.decimal == "comma" else []
    remarks = {
        "The figures are read as running totals.": reading.cells == "running",
        "The figures are read as finishing places.": reading.cells == "places",
        "The last row is the total, so it is not added.": reading.last_row == "total",
    }
    ignored = [columns[column] for column in reading.columns("ignore") if columns[column].head.text]
    left_out = [f"The column {quoted(column.head.text)} is left out." for column in ignored]
    return ", ".join(parts), [*(text for text, holds in remarks.items() if holds), *left_out, *applied.adapted]


def _result(play: Play, way: str) -> str:
    totals = play.side_totals()
    if play.winners is None:
        best = (min if way == "lowest" else max)(totals.values())
        winners = [side for side, total in totals.items() if total == best]
    else:
        winners = [play.seats[seat].name for seat in play.winners]
    scores = [f"{side} {points_text(total)}" for side, total in totals.items()] if play.rows or play.team_scores else []
    details = ", ".join([*filter(None, [play.playing, play.date]), *scores[:_SIDES_TOLD]])
    return f"{listed(winners) or 'nobody'} {'win' if winners[1:] else 'wins'}" + (f" ({details})" if details else "")


def outcome(plays: Sequence[Play], way_to_win: Callable[[str], str]) -> str:
    """Who wins the first plays, and with what."""
    told = [_result(play, way_to_win(play.playing)) for play in plays[:_PLAYS_TOLD]]
    more = ", and so on" if len(plays) > _PLAYS_TOLD else ""
    return (f"{len(plays):,} plays, in which " if len(plays) > 1 else "") + ", then ".join(told) + more
