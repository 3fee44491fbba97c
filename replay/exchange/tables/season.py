"""A season: one row a play with a column for each player, or one row a player a play."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction

from ....events import Refusal, fold, limits, quoted
from ....events.points import points_text
from ....rules.wording import listed
from ..limits import PLAYS
from ..plays.play import Participant, Play, Reading, Row
from .date_column import Dates
from .grid import Cell, Line
from .headings import is_numbered, meaning
from .layout import Layout
from .numbers import Numbers, is_blank
from .winners import check_teams, is_mark, mixed_ways, named_winners, shared_result

_SINGLE = ("date", "game", "playing", "player", "score", "winner", "team")


def is_season(layout: Layout) -> bool:
    kinds = [meaning(cell.text) for cell in layout.lines[0]]
    if "date" in kinds:
        return "round" not in kinds or "game" in kinds
    if "game" not in kinds:
        return False
    games = [line[kinds.index("game")].text for line in layout.lines[1:]]
    return "player" in kinds or not all(is_numbered(game) or meaning(game) or not game for game in games)


class _Season:
    def __init__(self, layout: Layout, playing: str, seen: Counter[str]) -> None:
        self.head, self._seen = layout.lines[0], seen
        self._playing, self._date = playing or layout.playing, layout.date
        self.adapted: list[str] = []
        self._grouping: dict[int, bool] = {}
        self.kinds = [meaning(cell.text) for cell in self.head]
        headings = [cell.text for cell in self.head]
        lines = [line for line in layout.lines[1:] if [cell.text for cell in line] != headings]
        self._settle_columns(lines)
        self.is_long = "player" in self.kinds and ("score" in self.kinds or "winner" in self.kinds)
        self._rank = next((n for n, text in enumerate(headings) if self.is_long and fold(text) == "rank"), None)
        self.columns = self._having("score") if self.is_long else [n for n in self._having("") if headings[n]]
        self.totals = [line for line in lines if self._is_total(line)]
        self.body = [line for line in lines if not self._is_total(line)]
        self.dates = Dates(line[column] for line in self.body for column in self._having("date"))
        self.numbers = Numbers((line[column] for line in lines for column in self.columns), layout.separator)

    def _settle_columns(self, lines: Sequence[Line]) -> None:
        """A column headed Game may number the plays, and one headed Total may be the score."""
        for column in self._having("game"):
            texts = [line[column].text for line in lines if line[column].text and not meaning(line[column].text)]
            counts_plays = len(set(texts)) > 1 and all(map(is_numbered, texts))
            if "playing" in self.kinds or counts_plays:
                self.kinds[column] = "play"
        self.kinds = ["game" if kind == "playing" else kind for kind in self.kinds]
        if "player" in self.kinds and "score" not in self.kinds and len(totals := self._having("total")) == 1:
            self.kinds[totals[0]] = "score"
        for column in self._having("round"):
            occasions = {(self._cell(line, "date").text, self._cell(line, "game").text) for line in lines}
            rounds = {
                (self._cell(line, "date").text, self._cell(line, "game").text, line[column].text) for line in lines
            }
            if len(rounds) > len(occasions) and not fold(self.head[column].text).endswith("s"):
                why = f"Each {quoted(self.head[column].text)} could be a whole play, or a part of one."
                advice = 'If it is a whole play, call the column "Play". If not, give each play a score sheet.'
                raise self.head[column].refusal(why, advice, ambiguous=True)
        for kind in _SINGLE:
            if len(columns := self._having(kind)) > 1:
                first, second = (self.head[column] for column in columns[:2])
                why = f"Both {quoted(first.text)} and {quoted(second.text)} could give the {kind}."
                raise second.refusal(why, "Remove one of the columns.", ambiguous=True)

    def _having(self, kind: str) -> list[int]:
        return [column for column, other in enumerate(self.kinds) if other == kind]

    def _cell(self, line: Line, kind: str) -> Cell:
        return line[self.kinds.index(kind)] if kind in self.kinds else line[0]._replace(text="")

    def _is_total(self, line: Line) -> bool:
        return meaning(next(cell.text for cell in line if cell.text)) == "total"

    def unused(self) -> list[str]:
        used = ("date", "game", "winner", "note", "play", *(("player", "score", "team") if self.is_long else ("",)))
        columns = (column for column, kind in enumerate(self.kinds) if kind not in used and column != self._rank)
        return [self.head[column].text for column in columns if self.head[column].text]

    def _ranked_first(self, lines: Sequence[Line]) -> tuple[int, ...] | None:
        if self._rank is None:
            return None
        return tuple(seat for seat, line in enumerate(lines) if fold(line[self._rank].text) in ("1", "1st")) or None

    def _occasion(self, line: Line) -> tuple[str, str]:
        """The date and the game of a row."""
        for head, cell in zip(self.head, line, strict=True):
            if cell.text and not head.text and cell is not line[0]:
                raise cell.refusal(f"{quoted(cell.text)} is in a column with no heading.", "Name it, or clear it.")
        date = self.dates.read(self._cell(line, "date")) if "date" in self.kinds else self._date
        game = self._cell(line, "game")
        if "game" in self.kinds and not (game.text or self._playing):
            raise game.refusal("The game is missing.", "Expected the name of what was played.")
        return date, game.text or self._playing

    def _play(self, lines: Sequence[Line], seats: Sequence[Participant], cells: Sequence[Cell]) -> Play:
        date, playing = self._occasion(lines[0])
        alike = repr((date, fold(playing), sorted(fold(seat.name) for seat in seats)))
        self._seen[alike] += 1  # Before any refusal, so that the plays after it keep their places once it is mended.
        said = [self._cell(line, "winner") for line in lines]
        scores = tuple(None if said[0].text and is_mark(cell) else self.numbers.read(cell) for cell in cells)
        shared = shared_result(said[0], seats)
        winners = named_winners(said, seats, self.is_long) if shared is None else shared
        if not any(cell.text for cell in said):
            winners = self._ranked_first(lines)
        if winners is None and not all(scores):
            cell = cells[scores.index(None)]
            raise cell.refusal("The score is missing, so the winner is not known.", "Give a score, or name the winner.")
        if winners is None:
            check_teams(seats, scores, cells)
        notes = dict.fromkeys(
            f"{self.head[n].text}: {line[n].text}" for line in lines for n in self._having("note") if line[n].text
        )
        play = Play(lines[0][0].row_place, f"season {alike}", playing, date, tuple(seats), (Row("", scores),), winners)
        options = {} if shared is None else {"wins": "together"}
        return play._replace(options=options, notes=tuple(notes), place=self._seen[alike])

    def _across(self, line: Line) -> Play | None:
        columns = [column for column in self.columns if not is_blank(line[column])]
        if columns:
            return self._play([line], [Participant(self.head[n].text) for n in columns], [line[n] for n in columns])
        if self._cell(line, "winner").text:
            raise line[0].refusal("The row has a winner and no scores.", "Expected a score for each who played.")
        self.adapted.append(f"There are no scores in {line[0].row_place}, so it is left out.")
        return None

    def _down(self, lines: Sequence[Line]) -> Play:
        for line in lines:
            if not self._cell(line, "player").text:
                raise self._cell(line, "player").refusal("The player is missing.", "Expected a name.")
        seats = [Participant(self._cell(line, "player").text, team=self._cell(line, "team").text) for line in lines]
        return self._play(lines, seats, [self._cell(line, "score") for line in lines])

    def _sittings(self, lines: list[Line]) -> list[list[Line]]:
        """The plays among rows of one date and game. A player's second row starts the second play."""
        names = [fold(self._cell(line, "player").text) for line in lines]
        counts = Counter(names)
        if len(set(counts.values())) == 1:  # All played every time, so the rows' order does not matter.
            turns, plays = Counter[str](), [list[Line]() for _ in range(counts[names[0]])]
            for name, line in zip(names, lines, strict=True):
                plays[turns[name]].append(line)
                turns[name] += 1
            return plays
        plays, seated = [list[Line]()], set[str]()
        for name, line in zip(names, lines, strict=True):
            if name in seated:
                if name != names[0] or len(seated) == 1:
                    cell = self._cell(line, "player")
                    why = f"{cell.text} is here again, and it is not clear where one play ends and the next begins."
                    raise cell.refusal(why, 'Add a column "Play" that numbers them.', ambiguous=True)
                plays.append([])
                seated.clear()
            plays[-1].append(line)
            seated.add(name)
        return plays

    def _plays_down(self) -> Iterator[Play | Refusal]:
        groups: dict[tuple[str, ...], list[Line]] = {}
        spoiled: set[str] = set()
        for index, line in enumerate(self.body):
            try:
                date, playing = self._occasion(line)
            except Refusal as refusal:
                spoiled.update(other[0].row_place for other in self._neighbours(index))
                yield refusal
                continue
            numbers = (line[column].text for column in self._having("play") if self._groups_rows(column))
            groups.setdefault((date, fold(playing), *numbers), []).append(line)
        for group in groups.values():
            try:
                sittings = self._sittings(group)
            except Refusal as refusal:
                yield refusal
                continue
            for lines in sittings:
                try:
                    play = self._down(lines)
                    if any(line[0].row_place in spoiled for line in lines):
                        raise lines[0][0].refusal("A row beside this play cannot be read, and may belong to it.")
                    yield play
                except Refusal as refusal:
                    yield refusal

    def _neighbours(self, index: int) -> Iterator[Line]:
        """The rows beside a bad one that may be of the same play."""
        line = self.body[index]
        for other in self.body[max(0, index - 1) : index + 2]:
            if any(self._cell(line, kind).text in ("", self._cell(other, kind).text) for kind in ("date", "game")):
                yield other

    def _groups_rows(self, column: int) -> bool:
        """A column that has another number in every row counts rows, and not plays."""
        if column not in self._grouping:
            self._grouping[column] = len({line[column].text for line in self.body}) < len(self.body)
        return self._grouping[column]

    def _plays_across(self) -> Iterator[Play | Refusal]:
        for line in self.body:
            try:
                if play := self._across(line):
                    yield play
            except Refusal as refusal:
                yield refusal

    def _check_total(self, line: Line) -> None:
        for column in self.columns:
            scores = (self.numbers.read(other[column]) for other in self.body if not is_mark(other[column]))
            added = sum((score.value for score in scores if score), Fraction(0))
            if (total := self.numbers.read(line[column])) and total.value != added:
                why = f"The total is {line[column].text}, but the column adds up to {points_text(added)}."
                raise line[column].refusal(why, "Mend the score or the total.")

    def plays(self) -> list[Play | Refusal]:
        if not self.is_long:
            limits.within(len(self.body), PLAYS, "plays a file")
            if not self.columns:
                expected = 'Expected a column for each player, or the columns "Player" and "Score".'
                raise self.head[0].refusal("No column has the players' scores.", expected)
        plays = list(self._plays_down() if self.is_long else self._plays_across())
        if not any(isinstance(play, Refusal) for play in plays):
            try:
                for line in self.totals:
                    self._check_total(line)
            except Refusal as refusal:
                plays.append(refusal)
        return plays


def read_season(layout: Layout, playing: str, seen: Counter[str]) -> tuple[Reading, Numbers]:
    """`seen` counts the plays of each date, game and players, through all of a file's sheets."""
    season = _Season(layout, playing, seen)
    plays = season.plays()
    if season.is_long:
        how = "a season with one row a player a play"
    else:
        how = f"a season with one row a play ({listed(season.head[column].text for column in season.columns)})"
    if season.dates.order:
        how += f", with the {season.dates.order} first in its dates"
    unused = [f"The column {quoted(text)} is left out." for text in season.unused()]
    mixed = mixed_ways([play for play in plays if isinstance(play, Play)])
    return Reading(how, plays, [*unused, *season.adapted, *mixed]), season.numbers
