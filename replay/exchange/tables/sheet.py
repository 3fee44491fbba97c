"""A score sheet: one play, with players across and rounds down, or the other way round."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations

from ....events import Refusal, fold, limits, quoted
from ....events.points import points_text
from ....rules.wording import listed
from ..limits import SHEET_ROWS
from ..plays.play import Participant, Play, Reading, Row, Score
from .grid import Cell, Line
from .headings import is_numbered, meaning
from .layout import Layout
from .numbers import Numbers, is_blank
from .running import differences, ends_on, may_be_running
from .winners import named_winners

_TOTALS = ("total", "subtotal")
_NO_PLAYER = (*_TOTALS, "note", "aside", "winner", "round", "date")


def _all_numbered(cells: Sequence[Cell]) -> bool:
    texts = [cell.text for cell in cells if cell.text and meaning(cell.text) not in (*_NO_PLAYER, "score")]
    return bool(texts) and all(map(is_numbered, texts))


def _has_figures_only(cells: Sequence[Cell]) -> bool:
    return not any(letter.isalpha() for cell in cells if not is_blank(cell) for letter in cell.text)


def _players_are_down(lines: Sequence[Line]) -> bool:
    corner, across, down = lines[0][0], lines[0][1:], [line[0] for line in lines[1:]]
    if _has_figures_only(down) or _all_numbered(down) or meaning(corner.text) in ("round", "game"):
        return _all_numbered(across) and not (_has_figures_only(down) or _all_numbered(down))
    if any(meaning(cell.text) == "score" for cell in across) or sum(is_numbered(cell.text) for cell in across) > 1:
        return True
    total_across, total_down = (any(meaning(cell.text) in _TOTALS for cell in cells) for cells in (across, down))
    if meaning(corner.text) == "player" and total_down and not total_across:
        advice = 'Write "Round" here if the players are across. If they are down, remove the total row.'
        raise corner.refusal("The players could be across or down.", advice, ambiguous=True)
    return _all_numbered(across) or meaning(corner.text) == "player" or (total_across and not total_down)


def _with_labels(lines: Sequence[Line]) -> Sequence[Line]:
    """A sheet whose first column is a player's gets a column of empty labels before it."""
    corner, down = lines[0][0], [line[0] for line in lines[1:]]
    if not corner.text or meaning(corner.text) or not _has_figures_only(down):
        return lines
    if len(down) > 2 and [cell.text for cell in down] == [str(number + 1) for number in range(len(down))]:
        advice = 'Write "Round" here, or put a column of rounds before it.'
        raise corner.refusal(f"{quoted(corner.text)} could be a player or the rounds.", advice, ambiguous=True)
    return [[line[0]._replace(text=""), *line] for line in lines]


def _sum(rows: Sequence[Row], seat: int) -> Fraction:
    return sum((score.value for row in rows if (score := row.scores[seat])), Fraction(0))


class _Sheet:
    """Its players are across."""

    def __init__(self, lines: Sequence[Line], separator: str) -> None:
        self.head, self.body = lines[0], lines[1:]
        self.adapted: list[str] = []
        self.notes: list[str] = []
        self.rows: list[Row] = []
        self.winners: tuple[int, ...] | None = None
        self.has_total = False
        self._breaks = {0}
        self._scored = [line for line in self.body if meaning(line[0].text) not in ("aside", "note", "winner")]
        self.columns = [column for column in range(1, len(self.head)) if self._is_player(column)]
        if not self.columns:
            raise self.head[0].refusal("The sheet has no scores.", "Expected names, and scores below or beside them.")
        limits.within(len(self.columns), limits.PLAYERS, "players")
        limits.within(len(self.body), SHEET_ROWS, "rows a score sheet")
        limits.within(len(self.body) * len(self.columns), limits.ENTRIES, "scores a sheet")
        self.seats, self._last = self._seats(), self._last_with_scores()
        self.numbers = Numbers((line[column] for line in self._scored for column in self.columns), separator)
        for line in self.body:
            self._read(line)
        self._read_other_columns()
        if not self.has_total and all(is_numbered(row.label or "1") for row in self.rows) and may_be_running(self.rows):
            self.adapted.append(
                "Nobody's figures ever fall, and they are added up. "
                'If they are running totals, add a row "Total" that repeats the last.'
            )

    def _is_player(self, column: int) -> bool:
        head = self.head[column]
        first = next((line[column] for line in self._scored if not is_blank(line[column])), None)
        if first and not head.text:
            raise first.refusal(f"{quoted(first.text)} has no player's name.", "Name the player, or clear the cell.")
        if head.text and not first and meaning(head.text) not in _NO_PLAYER:
            self.adapted.append(f"{quoted(head.text)} has no scores, and is left out.")
        return first is not None and meaning(head.text) not in _NO_PLAYER

    def _seats(self) -> tuple[Participant, ...]:
        heads = [self.head[column] for column in self.columns]
        if _has_figures_only(heads) and not any(ord(letter) > 0x2500 for cell in heads for letter in cell.text):
            raise heads[0].refusal("The sheet does not name its players.", "Expected names above or beside the scores.")
        return tuple(Participant(cell.text) for cell in heads)

    def _read(self, line: Line) -> None:
        label, cells = line[0].text, [line[column] for column in self.columns]
        kind = "total" if self.rows and fold(label).rstrip(":") == "final score" else meaning(label)
        if kind in ("aside", "note"):
            self.adapted.append(f"{quoted(label)} holds no scores, and is left out.")
        elif kind == "winner":
            self.winners = named_winners(cells, self.seats, one_each=True)
        elif kind in _TOTALS:
            self._check_total(cells, is_whole=kind == "total" and line is self._last)
        else:
            scores = tuple(map(self.numbers.read, cells))
            if line is not self._last or is_numbered(label) or not self._is_the_sum(scores):
                self.rows.append(Row(label, scores))
            elif not label or kind == "score":
                self.has_total = True
                self.adapted.append(f"The last scores, from {cells[0].where}, are the sums, so they are not added.")
            else:
                why = f"{quoted(label)} equals the sums of the other scores, so it could be a total or more scores."
                raise line[0].refusal(why, 'Call it "Total", or add a total after it.', ambiguous=True)

    def _last_with_scores(self) -> Line:
        return next(line for line in reversed(self._scored) if not all(is_blank(line[n]) for n in self.columns))

    def _is_the_sum(self, scores: Sequence[Score | None]) -> bool:
        if len(self.rows) < 2 or not any(score and score.value for score in scores):
            return False
        return all(score and score.value == _sum(self.rows, seat) for seat, score in enumerate(scores))

    def _check_total(self, cells: Sequence[Cell], is_whole: bool) -> None:
        """A total on the way may be of any run of the sections above it."""
        totals = list(map(self.numbers.read, cells))
        if not self.rows:  # With nothing above it, it is all that the sheet has, or it stands above the rows.
            self._check_total_above(cells, totals)
            return
        if is_whole and not self.has_total and ends_on(self.rows, totals):
            self.rows = differences(self.rows)
            self.adapted.append("The totals repeat the last row, so the rows are read as running totals.")
        self._breaks.add(len(self.rows))
        spans = [(0, len(self.rows))] if is_whole else list(combinations(sorted(self._breaks)[-12:], 2))
        for seat, (cell, total) in enumerate(zip(cells, totals, strict=True)):
            runs = [self.rows, *(self.rows[start:stop] for start, stop in spans)]
            if total and not any(total.value == _sum(run, seat) for run in runs):
                raise _mismatch(cell, self.seats[seat], _sum(self.rows, seat))
        self.has_total = self.has_total or any(totals)

    def _check_total_above(self, cells: Sequence[Cell], totals: Sequence[Score | None]) -> None:
        lines = [line for line in self._scored if meaning(line[0].text) not in _TOTALS]
        rows = [Row("", tuple(self.numbers.read(line[column]) for column in self.columns)) for line in lines]
        if not any(any(row.scores) for row in rows):
            self.rows.append(Row("", tuple(totals)))
            return
        for seat, (cell, total) in enumerate(zip(cells, totals, strict=True)):
            if total and total.value != _sum(rows, seat):
                raise _mismatch(cell, self.seats[seat], _sum(rows, seat))
        self.has_total = True

    def _read_other_columns(self) -> None:
        for column, head in enumerate(self.head[1:], 1):
            if meaning(head.text) == "note":
                pairs = [(line[0].text, line[column].text) for line in self.body if line[column].text]
                self.notes += [f"{label}: {note}" if label else note for label, note in pairs]
            elif meaning(head.text) in _NO_PLAYER:
                self.adapted.append(f"{quoted(head.text)} is no player, and is left out.")


def _mismatch(cell: Cell, seat: Participant, added: Fraction) -> Refusal:
    why = f"The total of {seat.name} is {cell.text}, but the scores add up to {points_text(added)}."
    return cell.refusal(why, "Mend the score or the total.")


def read_sheet(layout: Layout, name: str, identity: str) -> tuple[Reading, Numbers]:
    is_down = _players_are_down(layout.lines)
    lines: Sequence[Line] = list(zip(*layout.lines, strict=True)) if is_down else _with_labels(layout.lines)
    sheet = _Sheet(lines, layout.separator)
    while sheet.rows and not any(sheet.rows[-1].scores):
        sheet.rows.pop()
    rows = [Row("", sheet.rows[0].scores)] if [meaning(row.label) for row in sheet.rows] == ["score"] else sheet.rows
    players = sorted(fold(seat.name) for seat in sheet.seats)
    play = Play(
        layout.lines[0][0].row_place,
        f"sheet {identity!r} {layout.date} {players}",
        layout.playing,
        layout.date,
        sheet.seats,
        tuple(rows),
        sheet.winners,
        notes=(*layout.notes, *sheet.notes),
        title=layout.title,
        name=name,
    )
    names = listed(seat.name for seat in sheet.seats)
    checked = ", whose totals agree" if sheet.has_total else ""
    how = f"a score sheet with the players {'down' if is_down else 'across'} ({names}){checked}"
    return Reading(how, [play], sheet.adapted), sheet.numbers
