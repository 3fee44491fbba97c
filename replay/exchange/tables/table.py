"""A table under a reading: its rows by role, and what every shape of table does to make a play of them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction

from ....events import Refusal, fold, quoted
from ....events.points import points_text
from ..choices import Role
from ..plays.play import Participant, Play, Row, Score
from .date_column import date_in
from .grid import Cell, Line
from .headings import LOST, meaning
from .layout import Layout
from .numbers import Numbers
from .reading import Reading
from .winners import named_winners, places_in, shared_result

_OCCASION: tuple[Role, ...] = ("date", "game", "play")


class WrongTotal(Refusal):
    """The figures may then be running totals."""


def added_up(rows: Iterable[Row], seat: int) -> Fraction:
    return sum((score.value for row in rows if (score := row.scores[seat])), Fraction(0))


def check_total(cell: Cell, total: Score | None, name: str, *sums: Fraction) -> None:
    """The total must be one of the sums."""
    if total and total.value not in sums:
        why = f"The total of {name} is {cell.text}, but the scores add up to {points_text(sums[0])}."
        refusal = WrongTotal("unreadable", why, "Mend the score or the total.")
        refusal.where = cell.where
        raise refusal


class Table:
    """`playing` is what was played, where no row says. `seen` counts alike plays, through all of a file's sheets."""

    def __init__(self, layout: Layout, reading: Reading, playing: str, seen: Counter[str]) -> None:
        self.layout, self.reading, self._seen = layout, reading, seen
        self.head, self._playing = layout.lines[0], playing or layout.playing
        self.numbers = Numbers(reading.decimal)
        self.adapted: list[str] = []
        self.has_total = False
        self._first = {role: column for column, role in reversed(list(enumerate(reading.roles)))}
        self.is_keyed = self.has(*_OCCASION)
        """Whether its rows say which play they are of. If not, it is one score sheet."""
        headings = [cell.text for cell in self.head]
        self.body = [line for line in layout.lines[1:] if [cell.text for cell in line] != headings]
        self._fill_down()

    def has(self, *roles: Role) -> bool:
        return any(role in self._first for role in roles)

    def cell(self, line: Line, role: Role) -> Cell:
        return line[self._first[role]] if role in self._first else Cell("", line[0].row, line[0].column, line[0].tab)

    def label_kind(self, line: Line) -> str:
        """What a row's first words say that it is, such as a total."""
        label = self.cell(line, "round").text or next((cell.text for cell in line if cell.text), "")
        return meaning(label)

    def _fill_down(self) -> None:
        """People write an evening's date once, and a play's game or number only in its first row."""
        above: dict[int, str] = {}
        has_parts = self.has("round") or len(self.reading.columns("player")) == 1
        columns = self.reading.columns(*(_OCCASION if has_parts else ("date",)))
        for index, line in enumerate(self.body):
            if not columns or self.label_kind(line) in ("total", "subtotal"):
                continue
            filled, dates = list(line), self.reading.columns("date")
            is_a_new_day = any(line[column].text not in ("", above.get(column)) for column in dates)
            for column in columns:
                if line[column].text or is_a_new_day:
                    above[column] = line[column].text
                else:
                    filled[column] = line[column]._replace(text=above.get(column, ""))
            self.body[index] = filled

    def occasion(self, line: Line) -> tuple[str, ...]:
        """The row's date and game, and then the play's numbers."""
        date = date_in(self.cell(line, "date"), self.reading.dates) if self.has("date") else self.layout.date
        game = self.cell(line, "game")
        if game.fault or (self.has("game") and not (game.text or self._playing)):
            raise game.refusal(game.fault or "The game is missing.", "Expected the name of what was played.")
        return date, game.text or self._playing, *(line[column].text for column in self.reading.columns("play"))

    def notes(self, lines: Sequence[Line]) -> tuple[str, ...]:
        """Each starts with its round, or in a table with no rounds with its heading."""
        found: dict[str, None] = {}
        for column in self.reading.columns("note"):
            for line in (line for line in lines if line[column].text and not line[column].fault):
                about = self.cell(line, "round").text or (self.head[column].text if self.is_keyed else "")
                found[f"{about}: {line[column].text}" if about else line[column].text] = None
        return tuple(found)

    def begin(self, line: Line, seats: Sequence[Participant], own_date: str = "") -> Play:
        """A play with no scores yet. It is counted now, so that later plays keep their places if it is refused."""
        date, playing, *numbers = self.occasion(line)
        date = own_date or date
        alike = repr((date, fold(playing), sorted(fold(seat.name) for seat in seats)))
        if numbers and not date and not self.has("game"):
            alike += f" {numbers}"
        self._seen[alike] += 1
        return Play(line[0].row_place, f"season {alike}", playing, date, tuple(seats), (), place=self._seen[alike])

    def with_result(self, play: Play, said: Sequence[Cell], placed: Sequence[Cell], one_each: bool) -> Play:
        """`said` are the cells that name the winner, and `placed` has each seat's finishing place, if there are any."""
        if said and (shared := shared_result(said[0], play.seats)) is not None:
            return play._replace(winners=shared, options={"wins": "together"})
        winners, places = named_winners(said, play.seats, one_each), places_in(placed)
        given = [place for place in places if place is not None]
        if len(given) > 1 and (set(given) == {LOST} or (winners == () and len(set(given)) == 1)):
            return play._replace(winners=(), options={"wins": "together"})
        if given and len(given) == len(places):
            order = [0 if winners and seat in winners else place for seat, place in enumerate(given)]
            firsts = tuple(seat for seat, place in enumerate(order) if place == min(order))
            return play._replace(winners=firsts, places=tuple(1 + sum(other < own for other in order) for own in order))
        firsts = tuple(seat for seat, place in enumerate(places) if place == 1)
        return play._replace(winners=firsts or None if winners is None else winners)

    def check_decided(self, play: Play, cells: Sequence[Cell]) -> None:
        """`cells` has one for each seat."""
        for seat, cell in enumerate(cells):
            has_a_score = any(row.scores[seat] for row in play.rows) or play.seats[seat].team in play.team_scores
            if play.winners is None and not has_a_score:
                why = f"{quoted(play.seats[seat].name)} has no score, so the winner is not known."
                raise cell.refusal(why, "Give a score, or name the winner.")
