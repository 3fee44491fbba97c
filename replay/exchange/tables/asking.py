"""A spreadsheet's plays. Each table is read as proposed, and a doubt that changes the result becomes a question."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from itertools import chain
from typing import NamedTuple, Protocol

from ....events import Refusal, fold, limits, quoted
from ....rules.wording import listed
from ..choices import Answer, Choices, Question
from ..plays.names import without
from ..plays.play import FilePlays, Play
from .applying import Applied, apply, as_a_sheet, is_one_sheet
from .columns import columns_of
from .describing import described, outcome, shown
from .grid import Grid
from .layout import layout_of
from .proposing import doubts_about_the_figures, propose
from .reading import Reading
from .roles import Doubt, Known, given_roles


class Knowledge(Protocol):
    """What the log knows that helps to read a table."""

    @property
    def players(self) -> Collection[str]:
        """Their folded names."""
        ...

    @property
    def titles(self) -> Collection[str]:
        """The folded titles of the games that it has, or has a pad for."""
        ...

    def way_to_win(self, playing: str) -> str: ...

    def last_choices(self, headings: Sequence[str]) -> Choices:
        """What the user chose for the last table with these headings."""
        ...


class _Read(NamedTuple):
    reading: Reading
    applied: Applied
    doubts: list[Doubt]
    question: Question | None = None

    def gist(self) -> object:
        """Two readings with the same gist need no question."""
        return [(play.date, play.playing, play.side_totals(), play.winners, play.places) for play in self.applied.plays]

    def faults(self) -> tuple[bool, int]:
        return not self.applied.plays, len(self.applied.found) - len(self.applied.plays)


class _Reader:
    """Of one table."""

    def __init__(self, grid: Grid, choices: Choices, log: Knowledge, seen: Counter[str]) -> None:
        if grid.too_long:
            raise grid.too_long
        self.layout, self._log, self._seen = layout_of(grid, choices.heading_row), log, seen
        self.columns = columns_of(self.layout)
        self._last = log.last_choices([column.head.text for column in self.columns])
        self.remembered: list[str] = []

    def _read(self, choices: Choices) -> _Read:
        reading, doubts = propose(self.layout, self.columns, choices, Known(self._log.players, self._log.titles))
        return _Read(reading, apply(self.layout, reading, choices.playing, self._seen), doubts)

    def read(self, choices: Choices) -> _Read:
        """The roles that were chosen last time stand. Any other choice of last time only answers the same doubt."""
        said = dict(given_roles(self.columns, choices.columns).values())
        last = {
            key: role
            for key, (column, role) in given_roles(self.columns, self._last.columns).items()
            if column not in said
        }
        self.remembered += [f"{quoted(key)} has the role {role}" for key, role in last.items()]
        return self._settle(choices.plus({"columns": last}))

    def _settle(self, choices: Choices) -> _Read:
        read = self._read(choices)
        doubts = chain(read.doubts, doubts_about_the_figures(self.columns, read.reading, read.applied, choices))
        if not (doubt := next(doubts, None)):
            return read
        ways = [(meaning, more, self._read(choices.plus(more))) for meaning, more in doubt.answers]
        fewest = min(way.faults() for _, _, way in ways)
        ways = [way for way in ways if way[2].faults() == fewest][: 1 if doubt.is_about_a_fault else None]
        ways = [way for n, way in enumerate(ways) if all(way[2].gist() != other[2].gist() for other in ways[:n])]
        for meaning, more, _ in ways:
            if len(ways) == 1 or self._last.plus(more) == self._last:
                self.remembered += [meaning[0].lower() + meaning[1:]] if len(ways) > 1 else []
                return self._settle(choices.plus(more))
        answers = [
            Answer(meaning, outcome(way.applied.plays, self._log.way_to_win), more) for meaning, more, way in ways
        ]
        question = Question(doubt.why, answers)
        question.where = self.layout.lines[0][0].tab and f"sheet {quoted(self.layout.lines[0][0].tab)}"
        return ways[0][2]._replace(question=question)


def _may_have_scores(grid: Grid) -> bool:
    """A workbook often has a sheet of instructions or names beside its tables."""
    rows = (line for line in grid.lines if sum(bool(cell.text) for cell in line) > 1)
    return any(re.match(r"[-+−.( ]*[0-9]", cell.text) for line in rows for cell in line)


def _chosen(grids: Sequence[Grid], sheets: Sequence[str]) -> list[Grid]:
    tabs = [fold(grid.tab) for grid in grids]
    if len(grids) > 1 and (unknown := [sheet for sheet in sheets if fold(sheet) not in tabs]):
        expected = f"Expected {listed((quoted(grid.tab) for grid in grids), 'or')}."
        raise Refusal("invalid", f"There is no sheet {quoted(unknown[0])}.", expected)
    named = [grid for grid in grids if fold(grid.tab) in map(fold, sheets)]
    return named or [grid for grid in grids if _may_have_scores(grid)] or list(grids[:1]) or [Grid([])]


def _title_in(grid: Grid, choices: Choices, log: Knowledge) -> dict[str, str]:
    """A workbook may have a sheet for each game."""
    return {"playing": grid.tab} if not choices.playing and fold(grid.tab) in log.titles else {}


def read_tables(
    grids: Sequence[Grid], left_out: Sequence[str], name: Callable[[], str], choices: Choices, log: Knowledge
) -> FilePlays:
    """`name` is asked for only by a score sheet, since a season names its own games."""
    chosen, seen, unused = _chosen(grids, choices.sheets), Counter[str](), dict(choices.columns)
    whole, hows = FilePlays("", [], list(left_out)), list[str]()
    why = "is left out" if choices.sheets else "has no scores, and is left out"
    whole.adapted.extend(f"The sheet {quoted(grid.tab)} {why}." for grid in grids if grid not in chosen)
    for grid in chosen:
        try:
            reader = _Reader(grid, choices, log, seen)
        except Refusal as refusal:
            if len(chosen) < 2:
                raise
            refusal.where = refusal.where or f"sheet {quoted(grid.tab)}"
            whole.plays.append(refusal.suggest("choose-sheets"))
            continue
        for key in given_roles(reader.columns, choices.columns):
            unused.pop(key, None)
        reading, applied, _, question = reader.read(choices.plus(_title_in(grid, choices, log)))
        for refusal in () if applied.plays else applied.found[:1]:
            assert isinstance(refusal, Refusal)
            refusal.suggest("choose-sheets" if len(chosen) > 1 else "set-columns")
        plays: list[Play | Refusal] = applied.found
        if is_one_sheet(reading, applied):
            game = f"{name()} {without('/@~', grid.tab, '-')}"[: limits.NAME_CHARACTERS].strip()
            # The first sheet stays the same play when a second is added to its workbook.
            sheet = as_a_sheet(applied.plays[0], reader.layout, game, fold(game if hows else name()))
            plays = [sheet._replace(playing=sheet.playing or _title_in(grid, choices, log).get("playing", ""))]
        how, remarks = described(reader.layout, reader.columns, reading, applied)
        hows.append(f"{quoted(grid.tab)} as {how}" if grid.tab else f"as {how}")
        whole.plays.extend(plays)
        whole.adapted.extend([*remarks, *(f"As last time, {each}." for each in reader.remembered)])
        tables = (*whole.tables, shown(reader.layout, reader.columns, reading))
        whole, seen = whole._replace(tables=tables, question=whole.question or question), applied.seen
    if unused:
        headings = listed((quoted(column.key) for table in whole.tables[:1] for column in table.columns), "or")
        raise Refusal(
            "invalid", f"There is no column {quoted(next(iter(unused)))}.", f"Expected {headings}, or a letter."
        )
    return whole._replace(read_as=f"Read {'; '.join(hows)}.")
