"""The plays of a table that has a column for each player. A row is a whole play, or one round of a play."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations, groupby

from ....events import Refusal, fold, limits, quoted
from ..limits import SHEET_ROWS, SHEET_SCORES
from ..plays.play import Participant, Play, Row
from .grid import Line
from .headings import is_numbered, player_in
from .numbers import is_a_figure, is_blank
from .running import differences
from .table import Table, added_up, check_total
from .winners import is_mark

_TOTALS = ("total", "subtotal")
_NOT_SCORES = ("aside", "note", "winner", "place")


class Across:
    def __init__(self, table: Table) -> None:
        self._table, self._columns = table, table.reading.columns("scores")
        self._so_far: dict[str, Fraction] = {}
        limits.within(len(self._columns), limits.PLAYERS * 2, "players a table")
        heads = [table.head[column] for column in self._columns]
        for column, head in zip(self._columns, heads, strict=True):
            if head.fault:
                raise head.refusal(head.fault)
            if not head.text and (cell := next((line[column] for line in table.body if line[column].text), None)):
                raise cell.refusal(
                    f"{quoted(cell.text)} has no player's name.", "Name the player, or ignore the column."
                )
        names = [fold(head.text) for head in heads]
        if len(names) - len(set(names)) > 1:
            twice = next(head for index, head in enumerate(heads) if names[index] in names[:index])
            why = f"{quoted(twice.text)} and others each head two columns, so there may be two tables side by side."
            raise twice.refusal(why, "Put one below the other, or each on a sheet of its own.", ambiguous=True)
        if all(map(is_a_figure, heads)):
            raise heads[0].refusal("The sheet does not name its players.", "Expected names above or beside the scores.")

    def plays(self) -> Iterator[Play | Refusal]:
        table = self._table
        of_play = [line for line in table.body if table.label_kind(line) not in _TOTALS]
        numbers = [[line[n].text for n in table.reading.columns("date", "game", "play")] for line in of_play]
        is_numbered_twice = table.has("play") and any(len(list(same)) > 1 for _, same in groupby(numbers))
        kinds = [table.label_kind(line) == "total" for line in table.body]
        has_parts = is_numbered_twice or (
            kinds.count(True) > 1 and kinds[-1] and not kinds[-2]
        )  # A total for each play.
        has_rounds = table.reading.cells != "places" and (table.has("round") or has_parts or not table.is_keyed)
        is_whole = True
        for lines in self._sheets() if has_rounds else ([line] for line in of_play):
            try:
                if play := self._sheet(lines) if has_rounds else self._one_row(lines[0]):
                    yield play
            except Refusal as refusal:
                is_whole = False
                yield refusal
        if is_whole and not has_rounds and table.reading.cells != "places":
            try:
                self._check_season_totals(of_play)
            except Refusal as refusal:
                yield refusal

    def _sheets(self) -> Iterator[list[Line]]:
        """A new play starts with another date, game or number, or where the rounds start again at 1."""
        table, lines, last = self._table, list[Line](), None
        first_label, is_totalled = "", False
        for line in table.body:
            label = fold(table.cell(line, "round").text)
            if table.label_kind(line) not in (*_TOTALS, *_NOT_SCORES):
                key = [line[column].text for column in table.reading.columns("date", "game", "play")]
                starts_again = label == first_label and (
                    is_numbered(label) or (table.is_keyed and bool(label or is_totalled))
                )
                if last is not None and (key != last or starts_again) and self._seated([line]):
                    yield lines
                    lines, first_label = [], ""
                if self._seated([line]):
                    last, first_label = key, first_label or label
            is_totalled = table.label_kind(line) == "total"
            lines.append(line)
        yield lines

    def _seated(self, lines: Sequence[Line]) -> list[int]:
        return [column for column in self._columns if not all(is_blank(line[column]) for line in lines)]

    def _seats(self, columns: Sequence[int]) -> list[Participant]:
        limits.within(len(columns), limits.PLAYERS, "players")
        return [Participant(player_in(self._table.head[column].text)) for column in columns]

    def _is_a_remark(self, line: Line) -> bool:
        """Words alone in their row, such as "dinner break"."""
        cells = [cell for cell in line if cell.text and cell is not self._table.cell(line, "date")]
        return (
            len(cells) == 1 and " " in cells[0].text and not cells[0].fault and not any(map(str.isdigit, cells[0].text))
        )

    def _one_row(self, line: Line) -> Play | None:
        table, columns = self._table, self._seated([line])
        said = table.cell(line, "winner")
        if not columns or self._is_a_remark(line) or table.label_kind(line) == "aside":
            if said.text and not columns:
                raise said.refusal("The row has a winner and no scores.", "Expected a score for each who played.")
            table.adapted.append(f"There are no scores in {line[0].row_place}, so it is left out.")
            return None
        play, cells = table.begin(line, self._seats(columns)), [line[column] for column in columns]
        if table.reading.cells == "places":
            play = table.with_result(play, [said], cells, one_each=False)
        else:
            rows = (
                Row("", tuple(None if said.text and is_mark(cell) else table.numbers.read(cell) for cell in cells)),
            )
            if table.reading.cells == "running":
                rows = differences(rows, [seat.name for seat in play.seats], self._so_far)
            play = table.with_result(play._replace(rows=rows), [said], [], one_each=False)
        table.check_decided(play, cells)
        return play._replace(notes=table.notes([line]))

    def _check_season_totals(self, of_play: Sequence[Line]) -> None:
        table = self._table
        for line in (line for line in table.body if table.label_kind(line) == "total"):
            table.has_total = True
            for column in self._columns:
                name = player_in(table.head[column].text)
                scores = (table.numbers.read(other[column]) for other in of_play if not is_mark(other[column]))
                added = self._so_far.get(name) or sum((score.value for score in scores if score), Fraction(0))
                check_total(line[column], table.numbers.read(line[column]), name, added)

    def _sheet(self, lines: Sequence[Line]) -> Play | None:
        table, remarks = self._table, [line for line in lines if self._is_a_remark(line)]
        kinds = {id(line): table.label_kind(line) for line in lines if not self._is_a_remark(line)}
        scored = [line for line in lines if kinds.get(id(line), "note") not in _NOT_SCORES]
        if not (columns := self._seated(scored)):
            return None
        limits.within(len(scored), SHEET_ROWS, "rows a score sheet")
        limits.within(len(scored) * len(columns), SHEET_SCORES, "scores a sheet")
        play = table.begin(scored[0], self._seats(columns))
        play = play._replace(rows=self._rows(scored, columns, [seat.name for seat in play.seats]))
        by_kind = {kinds[id(line)]: [line[column] for column in columns] for line in lines if id(line) in kinds}
        for line in (line for line in lines if kinds.get(id(line)) in ("aside", "note")):
            table.adapted.append(f"{quoted(table.cell(line, 'round').text)} holds no scores, and is left out.")
        named = {cell.text: cell for line in scored if (cell := table.cell(line, "winner")).text}
        said = by_kind.get("winner") or (list(named.values()) if len(named) == 1 < len(scored) else [])
        play = table.with_result(play, said, by_kind.get("place", []), one_each="winner" in by_kind)
        return play._replace(
            notes=(
                *table.notes(lines),
                *(
                    cell.text
                    for line in remarks
                    for cell in line
                    if " " in cell.text and table.reading.roles[line.index(cell)] != "note"
                ),
            )
        )

    def _rows(self, lines: Sequence[Line], columns: Sequence[int], names: Sequence[str]) -> tuple[Row, ...]:
        """The rows of scores, once every total among them has been checked."""
        table, rows, totals = self._table, list[Row](), list[tuple[int, Line]]()
        last = next(line for line in reversed(lines) if not all(is_blank(line[column]) for column in columns))
        for line in lines:
            label = table.cell(line, "round").text
            is_final = bool(rows) and (
                fold(label).rstrip(":") == "final score" or (line is last and table.reading.last_row == "total")
            )
            if is_final or table.label_kind(line) in _TOTALS:
                totals.append((len(rows), line))
            else:
                rows.append(Row(label, tuple(table.numbers.read(line[column]) for column in columns)))
        while rows and not any(rows[-1].scores):
            rows.pop()
        if not rows:
            return (Row("", tuple(table.numbers.read(last[column]) for column in columns)),)
        scored = differences(rows, names, {}) if table.reading.cells == "running" else tuple(rows)
        breaks = [0]
        for above, line in totals:
            breaks.append(above)
            is_whole = not above or (line is last and table.label_kind(line) != "subtotal")
            spans = [*combinations(breaks[-12:], 2), *((start, above) for start in range(max(0, above - 30), above))]
            runs = [scored] if is_whole else [scored[:above], *(scored[a:b] for a, b in spans)]
            for seat, column in enumerate(columns):
                total = table.numbers.read(line[column])
                check_total(line[column], total, names[seat], *(added_up(run, seat) for run in runs))
                table.has_total = table.has_total or bool(total)
        return scored


def ends_in_its_sums(play: Play) -> bool:
    """Whether a sheet's last row, which has no round's number, equals the sums of those above it."""
    if len(play.rows) < 3 or is_numbered(play.rows[-1].label):
        return False
    *above, last = play.rows
    is_the_sum = all(score and score.value == added_up(above, seat) for seat, score in enumerate(last.scores))
    return is_the_sum and any(score and score.value for score in last.scores)
