"""The score sheet: who scored what in each round, or under each label."""

from collections import Counter
from typing import NamedTuple

from attrs import Factory, define, frozen

from ...events import Joined, Marked, RoundBegun, Scored, ScoredFraction, Teamed, fold, limits
from ...events.points import Points, points_number, points_text
from ...projections import Table
from ...rules import RuleSet
from ...rules.play import LEFT
from ...rules.ruleset import CELL, SEATED, Layout, Workings
from ..report import Report
from ..store.timeline import Timeline


@frozen
class Cell(Report):
    """`at` is the last of the `entries` that scored here, and `text` is what that one scored, as it was typed.

    On a pad, a cell has one entry, with its own `label`. A blank has the text "-", and is not among the row's scores.
    """

    at: int
    text: str
    entries: int
    label: str = ""


@frozen
class SheetRow(Report):
    """`label` is for people. `round` is 0 outside any round, and `name` is the label that was typed, if any."""

    label: str
    round: int
    name: str
    scores: dict[str, int | float]
    cells: dict[str, Cell]


@frozen
class Sheet(Report):
    """`totals` has players and teams. `leaders` are the players who would win if the game ended here.

    On a pad, `next_rows` has the row that each side's next score goes in, counted from 1.
    """

    rows: tuple[SheetRow, ...]
    totals: dict[str, int | float]
    leaders: tuple[str, ...]
    next_rows: dict[str, int] = Factory(dict[str, int])


class _Last(NamedTuple):
    """The last entry that scored in a cell. It has no `terms` if a referee worked the points out."""

    at: int
    points: Points
    terms: str
    entries: int


@define
class _Row:
    round: int
    name: str
    number: int
    points: dict[str, Points] = Factory(dict[str, Points])
    cells: dict[str, _Last] = Factory(dict[str, _Last])

    def add(self, who: str, points: Points, at: int, terms: str) -> None:
        self.points[who] = self.points.get(who, 0) + points
        last = self.cells.get(who)
        if last and last.at == at:
            self.cells[who] = last._replace(points=last.points + points)
        else:
            self.cells[who] = _Last(at, points, terms, last.entries + 1 if last else 1)

    def finished(self) -> SheetRow:
        parts = [f"Round {self.round}" if self.round else "", self.name]
        label = ": ".join(filter(None, parts)) or f"Row {self.number}"
        scores = {who: points_number(points) for who, points in self.points.items()}
        cells = {
            who: Cell(last.at, last.terms or points_text(last.points), last.entries) for who, last in self.cells.items()
        }
        return SheetRow(label, self.round, self.name, scores, cells)


class _Rows:
    """With neither a round nor a label, a score goes below its scorer's last, and a whole row below everyone's."""

    def __init__(self, players: tuple[str, ...]) -> None:
        self.found: dict[tuple[int, str, int], _Row] = {}
        self.round = 0
        self.players = list(players)
        self.teams: dict[str, tuple[str, ...]] = {}
        self.left: set[str] = set()
        self._depths = Counter[str]()

    def join(self, who: str) -> None:
        """A late player starts in the row being played: the lowest, or the next once the last column has reached it."""
        away = self.left.union(*self.teams.values())
        columns = [side for side in (*self.teams, *self.players) if side not in away]
        lowest = max(self._depths.values(), default=0)
        self._depths[who] = max(lowest - 1, self._depths[columns[-1]]) if columns else lowest
        self.players.append(who)

    def row_for(self, who: str, workings: Workings | None) -> _Row:
        name, number = workings.label if workings else "", 0
        if not (self.round or name):
            scorers = self.players if workings and workings.is_a_row else [who]
            number = 1 + max(self._depths[scorer] for scorer in scorers)
            for scorer in scorers:
                self._depths[scorer] = number
        key = (self.round, fold(name), number)
        if key not in self.found:
            self.found[key] = _Row(self.round, name, number)
        return self.found[key]


@define
class _PadRow:
    round: int = 0
    scores: dict[str, int | float] = Factory(dict[str, int | float])
    cells: dict[str, Cell] = Factory(dict[str, Cell])

    def finished(self, number: int, title: str) -> SheetRow:
        """A label that all of the row's scores have is the row's too."""
        labels = {fold(self.cells[who].label): self.cells[who].label for who in self.scores}
        shared = "".join(labels.values()) if len(labels) == 1 else ""
        heading = title or (f"Round {self.round}" if self.round else f"Row {number}")
        return SheetRow(
            ": ".join(filter(None, [heading, shared])), self.round, title or shared, self.scores, self.cells
        )


def _pad_rows(timeline: Timeline, end: int, rules: RuleSet, layout: Layout) -> tuple[SheetRow, ...]:
    """The rules have said which row each score is in. The named rows are there before anyone scores in them."""
    rows, round_ = [_PadRow() for _ in layout.names], 0
    for at, step in enumerate(timeline.steps[:end], 1):
        workings, row = rules.workings(step.entry), _PadRow()
        terms, label = (iter(workings.terms), workings.label) if workings else (iter(()), "")
        for event in step.consequences:
            if type(event) is Marked and event.rule == CELL:
                number, text = int(event.mark.removeprefix("row ")), next(terms, "")
                rows += [_PadRow() for _ in range(len(rows), min(number, len(layout.names) + limits.ROUNDS + at))]
                row = rows[number - 1]
                row.round = row.round if row.cells else round_
                if event.who not in row.scores:
                    row.cells[event.who] = Cell(at, text, 1, label)
            elif (type(event) is Scored or type(event) is ScoredFraction) and event.who in row.cells:
                row.scores[event.who] = points_number(event.points)
            elif type(event) is RoundBegun:
                round_ = event.number
    titles = dict(enumerate(layout.names, 1))
    return tuple(row.finished(number, titles.get(number, "")) for number, row in enumerate(rows, 1))


def sheet_of(timeline: Timeline, end: int, table: Table, rules: RuleSet) -> Sheet:
    """`table` is that at the position `end`."""
    totals = {side: points_number(rules.total(table, side)) for side in rules.sides(table)}
    if layout := rules.layout(table):
        return Sheet(_pad_rows(timeline, end, rules, layout), totals, tuple(rules.ahead(table)), dict(layout.next_rows))
    rows = _Rows(rules.players)
    steps = [(None, timeline.start.consequences), *((step.entry, step.consequences) for step in timeline.steps[:end])]
    for at, (entry, caused) in enumerate(steps):
        row, scored = None, 0
        for event in caused:
            if (type(event) is Scored and (at or event.rule != SEATED)) or type(event) is ScoredFraction:
                workings = rules.workings(entry) if entry else None
                if not (row and workings):
                    row = rows.row_for(event.who, workings)
                terms = workings.terms[scored] if workings and scored < len(workings.terms) else ""
                row.add(event.who, event.points, at, terms)
                scored += 1
            elif type(event) is RoundBegun:
                rows.round = event.number
            elif type(event) is Joined:
                rows.join(event.who)
            elif type(event) is Teamed:
                rows.teams[event.team] = event.players
            elif type(event) is Marked and event.mark == LEFT:
                rows.left.add(event.who)
    return Sheet(tuple(row.finished() for row in rows.found.values()), totals, tuple(rules.ahead(table)))
