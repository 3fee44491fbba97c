"""The cells of a score pad: which row a score goes in, and when a row is whole.

A cell is a mark such as `row 3`, whose value is the points or a blank. Another mark holds how many rows each side
has passed, and the table's own how many everyone has. They are not counters, which a CSV export would show as amounts.
"""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import count

from attrs import frozen

from ....events import TABLE, fold
from ....events.points import Points, exact, points_text
from ....projections import Table
from ... import Play, RuleSet
from ...offers import Foul
from ...ruleset import CELL
from .scoring import BLANK

_PASSED = "rows passed"
_LOWEST = "lowest row"
_ROW_NUMBER = re.compile("row ([0-9]{1,9})")


def row_named(label: str, names: Sequence[str]) -> int | None:
    """Return the row that a label points to, if it is `row 3`, a row's name, or a word of only one row's name."""
    if number := _ROW_NUMBER.fullmatch(fold(label)):
        return int(number[1])
    rows, word = {fold(name): row for row, name in reversed([*enumerate(names, 1)]) if name}, fold(label)
    near = [row for name, row in rows.items() if {word, f"{word}s", word.removesuffix("s")} & set(name.split())]
    return rows.get(word) or (near[0] if len(near) == 1 and word.isalpha() else None)


@frozen
class Cells:
    """The pad as it stands on a table. Rows are counted from 1, and `names` are those of the first rows."""

    rules: RuleSet
    table: Table
    names: Sequence[str]

    def columns(self) -> list[str]:
        """The teams that still play, and then the players who are in none."""
        teams, playing = self.rules.teams(self.table), self.rules.playing(self.table)
        in_teams = {player for players in teams.values() for player in players}
        return [
            *(team for team, players in teams.items() if any(player in playing for player in players)),
            *(player for player in playing if player not in in_teams),
        ]

    def _members(self, side: str) -> list[str]:
        members = self.rules.teams(self.table).get(side, ())
        return [player for player in members if player in self.rules.playing(self.table)]

    def written(self, row: int) -> Mapping[str, str]:
        return self.table.marks[f"row {row}"]

    def points(self, row: int) -> dict[str, Points]:
        return {who: exact(Fraction(value)) for who, value in self.written(row).items() if value != BLANK}

    def title(self, row: int) -> str:
        return "".join(self.names[row - 1 : row]) or f"row {row}"

    def lowest(self) -> int:
        """The lowest row that anything is written in."""
        return int(self.table.marks[_LOWEST].get(TABLE, 0))

    def passed(self, side: str) -> int:
        """How many rows lie above a side's next score. A team has passed the rows that all its players have."""
        marks = self.table.marks[_PASSED]
        together = min(map(self.passed, self._members(side)), default=0)
        return max(int(marks.get(side, 0)), int(marks.get(TABLE, 0)), together)

    def whole_rows(self) -> int:
        return min(map(self.passed, self.columns()), default=0)

    def is_whole_with(self, row: int, scorers: Sequence[str]) -> bool:
        """Whether everyone has a score or a blank in a row, once these have."""

        def has_cell(side: str) -> bool:
            if side in scorers or side in self.written(row) or self.passed(side) >= row:
                return True
            return bool(members := self._members(side)) and all(map(has_cell, members))

        return all(map(has_cell, self.columns()))

    def row_for(self, scorers: Sequence[str], label: str, is_a_row: bool) -> int:
        """The row that a label names, or else the next one. A row of scores goes below everyone's last score."""
        if (row := row_named(label, self.names)) is not None:
            return row
        first = 1 + max(map(self.passed, self.rules.sides(self.table) if is_a_row else scorers))
        return next(row for row in count(first) if self.written(row).keys().isdisjoint(scorers))

    def check_free(self, row: int, scorers: Sequence[str], rows_planned: int) -> None:
        last = max(self.lowest() + 1, rows_planned)
        if not 1 <= row <= last:
            raise Foul(f"There is no row {row} yet.", f"Expected a row from 1 to {last}.")
        for who, points in self.points(row).items():
            if who in scorers:
                why = f"{who} already has {points_text(points)} in {self.title(row)}."
                raise Foul(why, "Correct that score, or choose another row.")

    def write(self, play: Play, who: str, row: int, points: Points | None) -> None:
        """Fill a cell, with None for a blank. A blank does not wipe out a score."""
        value = self.written(row).get(who, BLANK) if points is None else points
        play.mark(who, f"row {row}", value, CELL)
        if row > self.lowest():
            play.mark(TABLE, _LOWEST, row, "rows")

    def move_down(self, play: Play, side: str, rows: int = 0) -> None:
        """Have a side pass so many rows at least, and then those that it has filled. `table` stands for everyone."""
        was = self.passed(side)
        rows = max(rows, was)
        while side in self.written(rows + 1):
            rows += 1
        if rows > was:
            play.mark(side, _PASSED, rows, "rows")

    def move_all_down(self, play: Play, rows: int) -> None:
        for side in (TABLE, *self.rules.sides(self.table)):
            self.move_down(play, side, rows)

    def best_total(self) -> Points:
        """The highest total that the whole rows have brought anyone to."""
        teams = self.rules.teams(self.table)
        later = [self.points(row) for row in range(self.whole_rows() + 1, self.lowest() + 1)]

        def total(side: str) -> Points:
            parts = (side, *teams.get(side, ()))
            return self.rules.total(self.table, side) - sum(row.get(who, 0) for row in later for who in parts)

        return max(map(total, self.columns()), default=0)
