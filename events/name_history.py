"""The history of each game's name. It is outside the hash, so a merge settles names by their times."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from .log import Log


class Naming(NamedTuple):
    name: str
    archived: bool
    time: str


class Names(NamedTuple):
    """One game's rows in the table `names`, in the order that they were written."""

    rows: Sequence[Naming]

    @property
    def name(self) -> str:
        return self.rows[-1].name

    @property
    def archived(self) -> bool:
        return self.rows[-1].archived

    @property
    def began(self) -> str:
        """When the game first came into this log, or into any that has been merged with it."""
        return min(row.time for row in self.rows)

    @property
    def renamed_at(self) -> str:
        """When the game was last renamed, or empty.

        A row with the first row's time is no rename: a merge wrote it to avoid a clash.
        """
        times = [row.time for before, row in pairwise(self.rows) if row.name != before.name]
        return times[-1] if times and times[-1] != self.rows[0].time else ""

    @property
    def archived_at(self) -> str:
        """When it was last archived or brought back. Empty if it never was."""
        rows = pairwise([Naming("", False, ""), *self.rows])
        return ["", *(row.time for before, row in rows if row.archived != before.archived)][-1]


def names_by_game(log: Log) -> dict[int, Names]:
    found: dict[int, list[Naming]] = {}
    for game, name, archived, time in log.select("SELECT game, name, archived, time FROM names ORDER BY game, id"):
        found.setdefault(game, []).append(Naming(str(name), bool(archived), str(time)))
    return {game: Names(rows) for game, rows in found.items()}


def in_use(copies: Sequence[int], names: dict[int, Names]) -> int:
    """Pick one of a game's copies: the oldest that is not archived, or else the last to be archived."""
    shown = [game for game in copies if not names[game].archived]
    return min(shown) if shown else max(copies, key=lambda game: names[game].archived_at)
