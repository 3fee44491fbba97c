"""The plays of a table that names its players in its rows: one to a row, or several side by side."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from ....events import Refusal, fold, limits
from ....events.points import points_text
from ..limits import SHEET_ROWS
from ..plays.play import Participant, Play, Row, Score
from ..plays.scores import negated
from .date_column import date_in, is_a_date
from .grid import Cell, Line
from .headings import meaning, place_in, round_number
from .numbers import is_blank
from .running import differences
from .table import Table, added_up, check_total
from .winners import is_mark, names_in

BOTH_SCORES = re.compile(r"([0-9½./]+) ?[-–:] ?([0-9½./]+)")


class _Part(NamedTuple):
    """What one row says of one player. `scores` are by label."""

    line: Line
    player: Cell
    team: str
    scores: list[tuple[str, Cell]]
    place: Cell | None


class Down:
    def __init__(self, table: Table) -> None:
        self._table, columns = table, table.reading.columns
        self._players, self._scores = columns("player"), columns("score", "stake", "scores")
        self._stakes = {table.head[column].column for column in columns("stake")}
        self._so_far: dict[str, Fraction] = {}
        self._is_side_by_side = len(self._players) > 1
        self._has_hands = table.has("round", "play") or not table.is_keyed
        first = table.head[self._players[0]]
        if self._is_side_by_side and self._scores and len(self._players) % len(self._scores):
            why = f"There are {len(self._players)} columns of players, and {len(self._scores)} of scores."
            raise first.refusal(why, "Expected a score for each player, or for each team.")
        is_in_order = self._is_side_by_side and all(place_in(table.head[column].text) for column in self._players)
        self._places_by_heading = is_in_order and not table.has("place")
        has_orders = any(">" in line[self._players[0]].text for line in table.body)
        if not (self._scores or table.has("place", "winner") or is_in_order or has_orders):
            raise first.refusal("No column says how the players did.", "Expected their scores, places or the winner.")

    def plays(self) -> Iterator[Play | Refusal]:
        table = self._table
        lines = [line for line in table.body if table.label_kind(line) not in ("total", "subtotal", "aside")]
        for parts in self._groups(lines):
            try:
                if isinstance(parts, Refusal):
                    raise parts
                yield from self._column_plays(parts) or [self._play(parts)]
            except Refusal as refusal:
                yield refusal

    def _parts(self, line: Line) -> Iterator[_Part]:
        columns = self._table.reading.columns
        if broken := next((line[n] for n in columns("player", "team", "play") if line[n].fault), None):
            raise broken.refusal(broken.fault)
        return self._side_by_side(line) if self._is_side_by_side else self._in_one_cell(line)

    def _in_one_cell(self, line: Line) -> Iterator[_Part]:
        """With no scores, the cell may list all who played, and `Ann > Bob` gives their order."""
        table, cell = self._table, line[self._players[0]]
        if not cell.text:
            raise cell.refusal("The player is missing.", "Expected a name.")
        label, team = table.cell(line, "round").text, table.cell(line, "team").text
        headings = [table.head[column].text if len(self._scores) > 1 else "" for column in self._scores]
        scores = [(f"{label} {head}".strip(), line[n]) for head, n in zip(headings, self._scores, strict=True)]
        if scores or table.has("place"):
            yield _Part(line, cell, team, scores, table.cell(line, "place") if table.has("place") else None)
            return
        for place, level in enumerate(cell.text.split(">"), 1):
            placed = cell._replace(text=str(place)) if ">" in cell.text else None
            yield from (_Part(line, cell._replace(text=name), team, [], placed) for name in names_in(level))

    def _side_by_side(self, line: Line) -> Iterator[_Part]:
        """Players who share a column of scores, or a cell such as `Ann & Bob`, are a team."""
        table, places, teams = self._table, self._table.reading.columns("place"), self._table.reading.columns("team")
        label, cells = table.cell(line, "round").text, [line[column] for column in self._scores]
        if len(cells) == 1 and not is_blank(cells[0]):
            if not (both := BOTH_SCORES.fullmatch(cells[0].text)):
                raise cells[0].refusal("There is one score for several players.", "Expected both, as in 121-98.")
            cells = [cells[0]._replace(text=text) for text in both.groups()]
        size = len(self._players) // (len(cells) or len(self._players))
        for side in range(len(self._players) // size):
            own = [column for column in self._players[side * size : (side + 1) * size] if not is_blank(line[column])]
            named = [(column, name) for column in own for name in names_in(line[column].text)]
            team = line[teams[side]].text if side < len(teams) else f"Team {side + 1}" if len(named) > 1 else ""
            for member, (column, name) in enumerate(named):
                scores = [(label, cells[side]._replace(is_merged=member > 0))] if cells else []
                place = table.head[column] if self._places_by_heading else line[places[side]] if places[side:] else None
                yield _Part(line, line[column]._replace(text=name), team, scores, place)

    def _groups(self, lines: Sequence[Line]) -> Iterator[list[_Part] | Refusal]:
        """Each play's rows. Those of one date, game and number need not be together."""
        table, groups, spoiled = self._table, dict[tuple[object, ...], list[_Part]](), set[int]()
        for index, line in enumerate(lines):
            try:
                occasion, parts = table.occasion(line), list(self._parts(line))
            except Refusal as refusal:
                spoiled.update(other[0].row for other in self._neighbours(lines, index))
                yield refusal
                continue
            is_whole = len(parts) > 1 and not table.has("round")
            groups.setdefault((*map(fold, occasion), is_whole and index + 1), []).extend(parts)
        for group in filter(None, groups.values()):
            try:
                sittings = self._sittings(group)
            except Refusal as refusal:
                yield refusal
                continue
            for parts in sittings:
                is_spoiled = any(part.line[0].row in spoiled for part in parts)
                why = "A row beside this play cannot be read, and may belong to it."
                yield parts[0].line[0].refusal(why) if is_spoiled else parts

    def _neighbours(self, lines: Sequence[Line], index: int) -> Iterator[Line]:
        """The rows beside a bad one that may be of the same play."""
        cell, line = self._table.cell, lines[index]
        for other in () if self._is_side_by_side else lines[max(0, index - 1) : index + 2]:
            if any(cell(line, role).text in ("", cell(other, role).text) for role in ("date", "game")):
                yield other

    def _sittings(self, parts: list[_Part]) -> list[list[_Part]]:
        """The plays among rows of one date and game. A player's second row for a round starts the second play."""
        table = self._table
        if self._has_hands and not table.has("round") and table.reading.cells != "places":
            return [parts]
        names = [(fold(part.player.text), table.cell(part.line, "round").text) for part in parts]
        if table.reading.cells == "places" and table.has("round"):
            return [
                [part for part, name in zip(parts, names, strict=True) if name[1] == label]
                for label in dict.fromkeys(label for _, label in names)
            ]
        counts = Counter(names)
        if len(set(counts.values())) == 1:  # All played every time, so the rows' order does not matter.
            turns, plays = Counter[tuple[str, str]](), [list[_Part]() for _ in range(counts[names[0]])]
            for name, part in zip(names, parts, strict=True):
                plays[turns[name]].append(part)
                turns[name] += 1
            return plays
        plays, seated = [list[_Part]()], set[tuple[str, str]]()
        for name, part in zip(names, parts, strict=True):
            if name in seated:
                if name != names[0] or len(seated) == 1:
                    why = f"{part.player.text} is here again, and it is not clear where one play ends."
                    raise part.player.refusal(why, 'Add a column "Play" that numbers them.', ambiguous=True)
                plays.append([])
                seated.clear()
            plays[-1].append(part)
            seated.add(name)
        return plays

    def _column_plays(self, parts: Sequence[_Part]) -> list[Play]:
        """Each `scores` column is a play, and its heading may be that play's date."""
        table, plays = self._table, list[Play]()
        for column in table.reading.columns("scores"):
            own = [part._replace(scores=[("", part.line[column])]) for part in parts if not is_blank(part.line[column])]
            if own:
                date = date_in(table.head[column], table.reading.dates) if is_a_date(table.head[column]) else ""
                plays.append(self._play(own, date))
        return plays

    def _play(self, parts: Sequence[_Part], date: str = "") -> Play:
        table, by_player = self._table, dict[str, list[_Part]]()
        for part in parts:
            by_player.setdefault(fold(part.player.text), []).append(part)
        players = list(by_player.values())
        if not table.is_keyed:  # On a score sheet, a name with nothing beside it did not play.
            players = [own for own in players if not self._is_absent(own)] or players
        limits.within(len(players), limits.PLAYERS, "players")
        lasts = [own[-1] for own in players]
        play = table.begin(parts[0].line, [Participant(own[0].player.text, team=own[0].team) for own in players], date)
        said = [table.cell(part.line, "winner") for part in lasts]
        placed = [part.place for part in lasts if part.place]
        if table.reading.cells == "places":
            placed = [part.scores[-1][1] for part in lasts if part.scores] or placed
        else:
            play = self._with_scores(play, players, any(cell.text for cell in said))
        is_one_row = len({id(part.line) for part in parts}) < len(parts)
        play = table.with_result(play, said[:1] if is_one_row else said, placed, one_each=not is_one_row)
        table.check_decided(play, [part.scores[-1][1] if part.scores else part.player for part in lasts])
        return play._replace(notes=table.notes([part.line for part in parts]))

    def _read(self, cell: Cell) -> Score | None:
        score = self._table.numbers.read(cell)
        return negated(score) if score and cell.column in self._stakes else score

    def _is_absent(self, own: Sequence[_Part]) -> bool:
        cells = [cell for part in own for _, cell in part.scores]
        if (
            is_absent := bool(cells)
            and all(map(is_blank, cells))
            and not any(part.place and part.place.text for part in own)
        ):
            self._table.adapted.append(f'"{own[0].player.text}" has no scores, and is left out.')
        return is_absent

    def _with_scores(self, play: Play, players: Sequence[Sequence[_Part]], has_a_winner: bool) -> Play:
        table, by_label = self._table, dict[tuple[str, int], list[Score | None]]()
        for seat, own in enumerate(players):
            times = Counter[str]()
            for label, cell in (score for part in own for score in part.scores):
                times[label] += 1
                scores = by_label.setdefault((label, times[label]), [None] * len(players))
                scores[seat] = None if has_a_winner and is_mark(cell) else self._read(cell)
        limits.within(len(by_label), SHEET_ROWS, "rows a score sheet")
        rows = [
            Row("" if meaning(label) == "score" else label, tuple(scores)) for (label, _), scores in by_label.items()
        ]
        if all(round_number(row.label) is not None for row in rows):
            rows.sort(key=lambda row: round_number(row.label) or 0)
        while rows and not any(rows[-1].scores):
            rows.pop()
        if table.reading.cells == "running":
            is_one_play = len(rows) > 1 or table.has("round")
            rows = differences(rows, [seat.name for seat in play.seats], {} if is_one_play else self._so_far)
        for seat, own in enumerate(players) if table.has("total") and not table.has("scores") else ():
            cells = [table.cell(part.line, "total") for part in own]
            if len(cells) == 1:
                check_total(cells[0], table.numbers.read(cells[0]), play.seats[seat].name, added_up(rows, seat))
                table.has_total = True
        play = play._replace(rows=tuple(rows))
        is_merged = any(cell.is_merged for own in players for part in own for _, cell in part.scores)
        own = {(seat.team, total) for seat, total in zip(play.seats, play.totals(), strict=True) if seat.team and total}
        is_shared = table.reading.team_scores == "shared" and len(own) == len({team for team, _ in own})
        return _with_team_scores(play) if is_merged or is_shared else play


def _with_team_scores(play: Play) -> Play:
    """Each team's score was written once, or beside each of its players."""
    totals, scores = play.totals(), dict[str, Score]()
    for index, seat in enumerate(play.seats):
        if seat.team and seat.team not in scores and any(row.scores[index] for row in play.rows):
            scores[seat.team] = Score(points_text(totals[index]), totals[index])
    rows = (
        Row(row.label, tuple(None if seat.team else score for seat, score in zip(play.seats, row.scores, strict=True)))
        for row in play.rows
    )
    return play._replace(rows=tuple(row for row in rows if any(row.scores)), team_scores=scores)


def repeats_its_teams_scores(play: Play) -> bool:
    """Whether the players of each team all have the same score, which may then be the team's."""
    teams: dict[str, list[Fraction]] = {}
    for seat, total in zip(play.seats, play.totals(), strict=True):
        teams.setdefault(fold(seat.team or seat.name), []).append(total)
    return not play.team_scores and len(teams) < len(play.seats) and all(len(set(own)) == 1 for own in teams.values())
