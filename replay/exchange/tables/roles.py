"""Proposing roles for the columns that say when, what and who, with the doubts about them."""

from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple, cast

from ....events import fold, quoted
from ..choices import Role
from .columns import Column
from .date_column import is_a_date
from .grid import letters_of
from .headings import is_a_seat, is_numbered, meaning, names_a_play, place_in, player_in
from .winners import is_a_tick

_CATEGORY_WORDS = {"bonus", "bonuses", "cards", "coins", "gold", "goals", "military", "penalty", "points", "tokens"}
_MEANS: dict[Role, str] = {
    "scores": "is a player",
    "ignore": "is left out",
    "note": "is a note",
    "game": "names the game",
    "play": "numbers separate plays",
    "round": "is the rounds of one play",
    "player": "names the players",
    "score": "is the score",
    "place": "is the finishing place",
    "winner": "names the winner",
}


class Doubt(NamedTuple):
    """Each answer is what it means, and the `Choices` that pick it. The likeliest comes first.

    A doubt that `is_about_a_fault` is never asked: its later answers count only if they mend that fault.
    """

    why: str
    answers: Sequence[tuple[str, Mapping[str, Any]]]
    is_about_a_fault: bool = False


class Known(NamedTuple):
    """The folded names of the log's players, and the folded titles of games."""

    players: Collection[str]
    titles: Collection[str]


class WordRoles:
    """The roles of the columns that say when, what and who. `given` are those that the user has set."""

    def __init__(self, columns: Sequence[Column], given: Mapping[int, Role], known: Known, has_a_total: bool) -> None:
        self._columns, self._roles, self._known = columns, dict(given), known
        self._has_a_total = has_a_total
        self.doubts: list[Doubt] = []
        self._leave_out_a_side_table()
        self._find_the_date()
        self._find_the_players()
        self._find_the_plays()
        if not self._having("player", "scores"):
            self._weigh_the_first_words()
        self._find_the_results()

    def _open(self, *meanings: str) -> list[Column]:
        """The columns that have no role yet, or those of them whose headings have these meanings."""
        found = (column for column in self._columns if column.index not in self._roles)
        return [column for column in found if not meanings or column.meaning in meanings]

    def _having(self, *roles: Role) -> list[Column]:
        return [column for column in self._columns if self._roles.get(column.index) in roles]

    def _set(self, column: Column, role: Role, *others: Role) -> None:
        """With `others`, the role is in doubt."""
        self._roles[column.index] = role
        if others:
            name = quoted(column.head.text) if column.head.text else f"Column {column.key}"
            answers = [(f"{name} {_MEANS[each]}", {"columns": {column.key: each}}) for each in (role, *others)]
            self.doubts.append(Doubt(f"It is not clear what the column {name.removeprefix('Column ')} holds.", answers))

    def _one_of(self, columns: Sequence[Column], role: Role) -> None:
        """Only one column can have this role."""
        for column in columns:
            self._set(column, role if column is columns[0] else "ignore")
        if len(columns) > 1:
            none = {column.key: "ignore" for column in columns}
            answers = [(f"{quoted(each.key)} {_MEANS[role]}", {"columns": none | {each.key: role}}) for each in columns]
            self.doubts.append(Doubt(f"More than one column could give the {role}.", answers[:4]))

    def _keys(self, *roles: Role) -> list[tuple[str, ...]]:
        """For each row, its cells in the columns with these roles."""
        columns = self._having(*roles)
        return [tuple(column.cells[row].text for column in columns) for row in range(len(self._columns[0].cells))]

    def _repeats(self, *roles: Role, beside: Column | None = None) -> bool:
        keys = self._keys(*roles)
        if beside:
            keys = [(*key, cell.text) for key, cell in zip(keys, beside.cells, strict=True)]
        return len(set(keys)) < len(keys)

    def _leave_out_a_side_table(self) -> None:
        """A summary may stand beside the table, past an empty column."""
        for before, first in pairwise(self._columns[1:]):
            table, beside = self._columns[: first.index], self._columns[first.index :]
            is_apart = first.head.column > before.head.column + 1 and len(beside) > 1
            names_the_players = first.has_words and first.names <= {fold(each.head.text) for each in table}
            is_shorter = 2 * max(len(each.filled) for each in beside) <= min(len(each.filled) for each in table)
            for column in beside if is_apart and (names_the_players or is_shorter) else ():
                self._roles.setdefault(column.index, "ignore")

    def _find_the_date(self) -> None:
        """A column that is headed as a date is one, even if it must then be refused."""
        dated = [column for column in self._open("date", "") if column.has_dates]
        named = [column for column in self._open("date") if "dat" in fold(column.head.text) and column.filled]
        found = sorted(dated, key=lambda column: column.meaning != "date") or named
        if found and not self._having("date"):
            self._set(found[0], "date")

    def _find_the_players(self) -> None:
        if (given := self._having("scores")) and not all(
            names_a_play(each.key) or is_a_date(each.head) for each in given
        ):
            return
        for column in self._seats():
            self._set(column, "player")
        if self._having("player"):
            return
        has_a_score = any(meaning(column.head.text) in ("score", "place") for column in self._columns)
        named = [column for column in self._open("player") if column.has_words]
        numbered = [column for column in self._open("player") if has_a_score and column.filled]
        ordered = [column for column in self._open() if column.filled and all(">" in text for text in column.texts)]
        if len(named) == 1 and named[0].index == 0 and all(map(is_numbered, named[0].texts)):
            self._set(named[0], "round")  # The corner says "Player" of the names beside it.
        else:
            self._one_of(ordered[:1] or named or (self._open("player id") or numbered)[:1], "player")

    def _seats(self) -> list[Column]:
        """Several columns of names, side by side."""
        words = [column for column in self._open() if column.has_words]
        named = [column for column in words if column.meaning == "player"]
        if len(named) > 1 and any(is_a_seat(each.head.text) or each.key != each.head.text for each in named):
            return named
        placed = [each for each in words if place_in(each.head.text) and not is_numbered(each.head.text)]
        if len(placed) > 1 and not named and all(len(each.head.text) > 1 for each in placed):
            return placed
        headings = {fold(player_in(column.head.text)) for column in self._columns}
        full = [each for each in words if each.meaning in ("", "team") and len(each.filled) == len(each.cells)]
        full = [each for each in full if not each.names & headings and not all(map(is_a_tick, each.filled))]
        sharing = [each for each in full if any(each.names & other.names for other in full if other is not each)]
        teams = [each for each in full if each.meaning == "team" or fold(each.head.text).startswith("team")]
        return [] if self._open("player") else teams if len(teams) > 1 else sharing

    def _find_the_plays(self) -> None:
        titles = [column for column in self._open("playing", "game") if column.has_words]
        titles = [column for column in titles if not all(map(is_numbered, column.texts))]
        for column in sorted(titles, key=lambda column: column.meaning != "playing"):
            self._set(column, "play" if self._having("game") else "game")
        for column in self._open("play", "game", "number"):
            self._weigh_a_number(column)
        for column in self._open("round"):
            self._weigh_the_rounds(column)

    def _weigh_a_number(self, column: Column) -> None:
        """A column that is headed such as `Game` or `No` may number the plays, the rounds or only the rows."""
        is_long, is_keyed = bool(self._having("player")), bool(self._having("date", "game", "play"))
        if fold(column.head.text) in ("week", "night") and (is_keyed or self._open("game")):
            return
        if column.meaning == "play":
            self._set(column, "play")
        elif column.meaning == "game" and (column.counts_up or column.has_words or len(column.cells) == 1 or is_long):
            if is_long or is_keyed or self._open("round"):
                self._set(column, "play")
            else:
                self._rounds_or_plays(column)
        elif column.meaning == "number" and not (is_keyed or is_long):
            self._set(column, "play" if self._open("round") else "round")
        elif column.meaning == "number" and is_long:
            has_groups = len(set(column.texts)) < len(column.cells)
            if has_groups and not self._repeats("date", "game", "player", beside=column):
                self._set(column, "play")

    def _rounds_or_plays(self, column: Column) -> None:
        """Numbered games that are added up in a total are one sheet."""
        self._set(column, "round", *(() if self._has_a_total else ("play",)))

    def _weigh_the_rounds(self, column: Column) -> None:
        """A league's rounds are separate plays, and a column headed `Rounds` may only say how many there were."""
        heading, is_keyed = fold(column.head.text), bool(self._having("date", "game", "play"))
        is_a_count = heading.endswith("s") and not column.has_words and not column.counts_up and is_keyed
        pairings, plays = set(self._keys("player")), set(self._keys("date", "game", "play"))
        has_other_pairings = len(self._having("player")) > 1 and len(pairings) > len(plays)
        if self._having("round") or not column.filled or is_a_count or has_other_pairings:
            self._set(column, "ignore")
        elif not self._having("date", "game") or self._having("play") or (column.has_words and not column.counts_up):
            self._set(column, "round")
        elif not self._repeats("date", "game", "player"):
            self._set(column, "ignore")
        else:
            self._set(column, "round", *(("play",) if self._having("game") and heading.startswith("r") else ()))

    def _weigh_the_first_words(self) -> None:
        """A column of words before the figures, with an unknown heading, may hold labels, players or games."""
        figures = [column for column in self._open() if (column.has_figures or column.has_results) and column.head.text]
        headings = {fold(player_in(column.head.text)) for column in figures}
        before = [each for each in self._open("") if each.has_words and figures and each.index < figures[0].index]
        if not (before := [column for column in before if not set(column.texts) <= headings]):
            return
        column, is_keyed = before[0], bool(self._having("date", "game", "play", "round"))
        titles = sum(text in self._known.titles for text in column.texts)
        if titles and not self._having("game") and (is_keyed or not self._has_a_total):
            is_sure = 2 * titles > len(column.texts)
            self._set(column, "game", *(() if is_sure else ("note" if is_keyed else "round",)))
        elif is_keyed:
            self._weigh_words_beside_a_key(before, figures)
        elif all(map(names_a_play, column.texts)):
            self._rounds_or_plays(column)
        elif all(map(is_numbered, column.texts)):
            self._set(column, "round")
        elif self._are_players_down(column, figures):
            self._set(column, "player")
        else:
            self._set(column, *(("player", "round") if len(figures) == 1 else ("round",)))

    def _weigh_words_beside_a_key(self, before: Sequence[Column], figures: Sequence[Column]) -> None:
        column = before[0]
        has_a_score = any(meaning(each.head.text) in ("score", "total", "place") for each in figures)
        is_one_score = len(figures) == 1 and (has_a_score or self._repeats("date", "game", "play", "round"))
        if len(before) == 1 and (is_one_score or set(column.texts) <= set(self._known.players)):
            self._set(column, "player")
        else:
            others: list[Role] = ["note", *(["game"] if not self._having("game") else []), "player"]
            self._set(column, *(others[::-1] if has_a_score or len(figures) == 1 else others))

    def _are_players_down(self, first: Column, across: Sequence[Column]) -> bool:
        headings = [fold(column.head.text) for column in across]
        if any(meaning(heading) in ("score", "total", "place") for heading in headings):
            return True
        if sum(is_numbered(each.head.text) or is_a_date(each.head) for each in across) > min(1, len(across) - 1):
            return True

        def like_names(texts: Sequence[str]) -> int:
            return sum((text in self._known.players) - bool(_CATEGORY_WORDS & set(text.split())) for text in set(texts))

        return like_names(first.texts) > like_names(headings)

    def _find_the_results(self) -> None:
        is_long = bool(self._having("player"))
        winners = [
            each for each in self._open("winner") if each.has_words or (is_long and all(map(is_a_tick, each.filled)))
        ]
        if not self._having("winner"):
            self._one_of([column for column in winners if column.filled], "winner")
        if is_long:
            for column in self._open("team")[: len(self._having("player"))]:
                self._set(column, "team")
            places = [each for each in self._open("place") if each.filled and place_in(each.texts[0])]
            if len(places) == len(self._having("player")) > 1:
                for column in places:
                    self._set(column, "place")
            elif not self._having("place"):
                self._one_of(places, "place")


def given_roles(columns: Sequence[Column], said: Mapping[str, str]) -> dict[str, tuple[int, Role]]:
    """For each heading or letter that names one of these columns, that column and its role."""
    by_name = {fold(letters_of(column.head.column)): column.index for column in columns}
    by_name |= {fold(column.key): column.index for column in columns if column.key == column.head.text}
    return {name: (by_name[fold(name)], cast(Role, role)) for name, role in said.items() if fold(name) in by_name}
