"""The score sheet: who scored what in each round, or under each label."""

from collections import Counter
from typing import NamedTuple

from attrs import Factory, define, frozen

from ...events import Joined, Marked, RoundBegun, Scored, ScoredFraction, Teamed, fold
from ...events.points import Points, points_number, points_text
from ...projections import Table
from ...rules import RuleSet
from ...rules.play import LEFT
from ...rules.ruleset import SEATED, Workings
from ..report import Report
from ..store.timeline import Timeline


@frozen
class Cell(Report):
    """`at` is the last of the `entries` that scored here, and `text` is what that one scored, as it was typed."""

    at: int
    text: str
    entries: int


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
    """`totals` has players and teams. `leaders` are the players who would win if the game ended here."""

    rows: tuple[SheetRow, ...]
    totals: dict[str, int | float]
    leaders: tuple[str, ...]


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


def sheet_of(timeline: Timeline, end: int, table: Table, rules: RuleSet) -> Sheet:
    """`table` is that at the position `end`."""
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
    totals = {side: points_number(rules.total(table, side)) for side in rules.sides(table)}
    return Sheet(tuple(row.finished() for row in rows.found.values()), totals, tuple(rules.ahead(table)))
