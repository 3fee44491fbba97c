"""Reading a table's plays under a reading. Nothing is guessed here."""

from collections import Counter
from typing import NamedTuple

from ....events import Refusal, fold, limits, quoted
from ..limits import PLAYS
from ..plays.play import Play
from .across import Across
from .down import Down
from .layout import Layout
from .reading import Reading
from .table import Table

_ONE_COLUMN = ("date", "game", "round", "winner", "total")


class Applied(NamedTuple):
    """A refusal stands in place of each play that cannot be read. `seen` counts alike plays, these included."""

    found: list[Play | Refusal]
    adapted: list[str]
    has_total: bool
    seen: Counter[str]

    @property
    def plays(self) -> list[Play]:
        return [play for play in self.found if isinstance(play, Play)]


def _check_roles(table: Table) -> None:
    head, columns = table.head, table.reading.columns
    for role in _ONE_COLUMN:
        if len(found := columns(role)) > 1:
            why = f"Both {quoted(head[found[0]].text)} and {quoted(head[found[1]].text)} are to give the {role}."
            raise head[found[1]].refusal(why, "Ignore one of the columns.")
    if table.has("scores") and table.has("player") and (table.has("score") or columns("player")[1:]):
        why = "Some columns are each one player's scores, and another names the players."
        raise head[columns("player")[0]].refusal(why, 'Beside a "player" column, the figures have the role "score".')
    if not table.has("scores", "player"):
        expected = "Expected a column for each player, or a column of players and one of their scores or places."
        raise head[0].refusal("No column has the players' scores.", expected)


def apply(layout: Layout, reading: Reading, playing: str, seen: Counter[str]) -> Applied:
    table = Table(layout, reading, playing, seen := seen.copy())
    found: list[Play | Refusal] = []
    try:
        _check_roles(table)
        for play in (Down(table) if table.has("player") else Across(table)).plays():
            found.append(play)
            limits.within(len(found), PLAYS, "plays a file")
        if not found:
            raise table.head[0].refusal("The sheet has no scores.", "Expected names, and scores below or beside them.")
    except Refusal as refusal:
        found = [refusal]
    return Applied(found, table.adapted, table.has_total, seen)


def is_one_sheet(reading: Reading, applied: Applied) -> bool:
    """Whether the table is a score sheet, which takes the file's name, and not a season."""
    if len(applied.found) != 1 or not applied.plays or reading.columns("game", "play"):
        return False
    return not reading.columns("date") or (len(applied.plays[0].rows) > 1 and not reading.columns("player"))


def as_a_sheet(play: Play, layout: Layout, name: str, identity: str) -> Play:
    players = sorted(fold(seat.name) for seat in play.seats)
    return play._replace(
        where=layout.lines[0][0].row_place,
        identity=f"sheet {identity!r} {layout.date} {players}",
        playing=layout.playing,
        notes=(*layout.notes, *play.notes),
        title=layout.title,
        name=name,
        place=0,
    )
