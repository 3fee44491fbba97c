"""Proposing a role for each column, from its heading and its cells, with the doubts about them."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple, cast

from ....events import fold, quoted
from ..choices import Role
from .columns import Column, is_derived, share_that_adds_up
from .date_column import is_a_date
from .grid import letters_of
from .headings import is_a_seat, is_numbered, meaning, place_in, player_in
from .winners import is_a_tick

_SURELY_ROUNDS = 5  # So many figures that count 1, 2, 3 are no player's scores.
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


class Roles:
    """`given` are the roles that the user has set, and `known` the folded names of the log's players."""

    def __init__(
        self, columns: Sequence[Column], given: Mapping[int, Role], known: Collection[str], has_a_total: bool
    ) -> None:
        self._columns, self._roles, self._known = columns, dict(given), known
        self._has_a_total = has_a_total
        self.doubts: list[Doubt] = []
        self._find_the_date()
        self._find_the_players()
        self._find_the_plays()
        if not self._having("player", "scores"):
            self._weigh_the_first_words()
        self._find_the_results()
        if self._having("player"):
            self._find_the_scores()
        else:
            self._find_each_players_scores()
        for column in self._open():
            is_a_note = column.meaning == "note" or (column.has_words and column.meaning != "aside")
            self._set(column, "note" if is_a_note else "ignore")

    @property
    def roles(self) -> tuple[Role, ...]:
        return tuple(self._roles[column.index] for column in self._columns)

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

    def _find_the_date(self) -> None:
        dated = [column for column in self._open("date", "") if column.has_dates]
        named = [column for column in self._open("date") if fold(column.head.text).startswith(("date", "datum"))]
        found = sorted(dated, key=lambda column: column.meaning != "date") or [each for each in named if each.filled]
        if found and not self._having("date"):
            self._set(found[0], "date")

    def _find_the_players(self) -> None:
        if self._having("scores"):
            return
        named = [column for column in self._open("player") if column.has_words]
        placed = [
            each
            for each in self._open()
            if each.has_words and place_in(each.head.text) and not is_numbered(each.head.text)
        ]
        seats = [column for column in named if is_a_seat(column.head.text) or column.key != column.head.text]
        if len(seats) > 1 or (seats and len(named) > 1):
            several = named
        else:
            several = placed if len(placed) > 1 and not named else []
        for column in several:
            self._set(column, "player")
        if self._having("player"):
            return
        if len(named) == 1 and self._has_players_across(named[0]):
            self._set(named[0], "round")
        else:
            self._one_of(named or self._open("player id")[:1], "player")

    def _has_players_across(self, corner: Column) -> bool:
        """The corner may say `Player` of the names beside it, and not of those below it."""
        return corner.index == 0 and all(map(is_numbered, corner.texts))

    def _find_the_plays(self) -> None:
        titles = [column for column in self._open("playing", "game") if column.has_words]
        titles = [column for column in titles if not all(map(is_numbered, column.texts))]
        for column in sorted(titles, key=lambda column: column.meaning != "playing"):
            self._set(column, "play" if self._having("game") else "game")
        is_long = bool(self._having("player"))
        for column in self._open("play", "game", "number"):
            is_a_count = column.counts_up or column.has_words or len(column.cells) == 1 or is_long
            if column.meaning == "play" or (
                column.meaning == "game" and is_a_count and self._having("date", "player", "round")
            ):
                self._set(column, "play")
            elif column.meaning == "game" and is_a_count:
                either: tuple[Role, ...] = ("round",) if self._has_a_total else ("round", "play")
                self._set(column, *(("play",) if self._open("round") else either))
            elif column.meaning == "number" and not self._having("date", "game", "play", "player"):
                self._set(column, "play" if self._open("round") else "round")
            elif column.meaning == "number" and is_long and self._groups_the_players(column):
                self._set(column, "play")
        for column in self._open("round"):
            self._weigh_the_rounds(column)

    def _groups_the_players(self, column: Column) -> bool:
        """Whether each of its numbers has several rows, and no player twice."""
        has_groups = len(set(column.texts)) < len(column.cells)
        return has_groups and not self._repeats("date", "game", "player", beside=column)

    def _weigh_the_rounds(self, column: Column) -> None:
        """A league's rounds are separate plays, and a column headed `Rounds` may only say how many there were."""
        is_a_count = fold(column.head.text).endswith("s") and not column.has_words and not column.counts_up
        if self._having("round") or not column.filled or (is_a_count and self._having("date", "game", "play")):
            self._set(column, "ignore")
        elif len(self._having("player")) > 1 and len(set(self._keys("player"))) > len(
            set(self._keys("date", "game", "play"))
        ):
            self._set(column, "ignore")  # Each row is another pairing.
        elif not self._having("date", "game") or self._having("play") or (column.has_words and not column.counts_up):
            self._set(column, "round")
        elif not self._repeats("date", "game", "player"):
            self._set(column, "ignore")
        else:
            self._set(
                column, "round", *(("play",) if self._having("game") and fold(column.head.text).startswith("r") else ())
            )

    def _weigh_the_first_words(self) -> None:
        """A column of words before the figures, with an unknown heading, may hold labels, players or games."""
        figures = [column for column in self._open() if column.has_figures and column.head.text]
        headings = {fold(player_in(column.head.text)) for column in figures}
        before = [each for each in self._open("") if each.has_words and figures and each.index < figures[0].index]
        if not (before := [column for column in before if not set(column.texts) <= headings]):
            return
        column, has_a_score = (
            before[0],
            any(each.meaning in ("score", "total", "place") and player_in(each.key) == each.key for each in figures),
        )
        if self._having("date", "game", "play", "round"):
            is_alone = len(figures) == 1 and self._repeats("date", "game", "play", "round")
            if len(before) == 1 and (
                is_alone or (has_a_score and len(figures) == 1) or set(column.texts) <= set(self._known)
            ):
                self._set(column, "player")
            else:
                others: list[Role] = ["note", *(["game"] if not self._having("game") else []), "player"]
                self._set(column, *(others[::-1] if has_a_score or len(figures) == 1 else others))
        elif not all(map(is_numbered, column.texts)) and self._are_players_down(column, figures):
            self._set(column, "player")
        elif len(figures) == 1 and not all(map(is_numbered, column.texts)):
            self._set(column, "player", "round")
        else:
            self._set(column, "round")

    def _are_players_down(self, first: Column, across: Sequence[Column]) -> bool:
        headings = [fold(column.head.text) for column in across]
        if any(meaning(heading) in ("score", "total", "place") for heading in headings):
            return True
        if sum(is_numbered(each.head.text) or is_a_date(each.head) for each in across) > min(1, len(across) - 1):
            return True

        def like_names(texts: Sequence[str]) -> int:
            return sum((text in self._known) - bool(_CATEGORY_WORDS & set(text.split())) for text in set(texts))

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
            places = [each for each in self._open("place") if each.filled and place_in(each.texts[0]) is not None]
            if len(places) == len(self._having("player")) > 1:
                for column in places:
                    self._set(column, "place")
            elif not self._having("place"):
                self._one_of(places, "place")

    def _find_the_scores(self) -> None:
        """Beside a column of players, one column has the score, or several have its parts."""
        if self._having("score"):
            return
        figures = [each for each in self._open("score", "total", "subtotal", "") if each.has_figures and each.head.text]
        if len(self._having("player")) > 1:
            for column in [each for each in figures if each.meaning] or figures:
                self._set(column, "score")
            return
        finals = [each for each in figures if meaning(each.head.text) in ("score", "total")]
        finals = finals or [each for each in figures if each.meaning]
        for final in finals or figures[-1:]:
            parts = [each for each in figures if each is not final and each.meaning in ("", "score")]
            are_rounds = bool(finals and parts) and all(is_numbered(each.head.text) for each in parts)
            if are_rounds or (len(parts) > 1 and share_that_adds_up(parts, final) > (0.5 if finals else 0.99)):
                self._set(final, "total")
                figures, finals = parts, []
                break
        else:
            if finals and self._having("round"):  # The other is then the total so far.
                finals = [each for each in finals if each.meaning == "score"] or finals
            if len(figures) > 1 and not finals and self._having("date", "game", "play"):
                self._doubt_the_parts(figures)
        if (
            finals
            and all(each.meaning == "score" for each in finals)
            and not any(meaning(each.head.text) for each in finals)
        ):
            self._doubt_the_parts(figures := finals)
            finals = []
        self._one_of(finals, "score")
        for column in () if finals else figures:
            self._set(column, "score")

    def _doubt_the_parts(self, parts: Sequence[Column]) -> None:
        if len(parts) > 1 and not all(is_numbered(each.head.text) for each in parts):
            answers = [("They are added up", {"columns": {each.key: "score" for each in parts}})]
            answers += [(f"{quoted(each.key)} is the score", {"columns": {each.key: "score"}}) for each in parts[:4]]
            self.doubts.append(Doubt("Several columns have figures, and none is headed as the score.", answers))

    def _find_each_players_scores(self) -> None:
        figures = [column for column in self._open() if column.has_figures]
        with_names = [
            each for each in figures if player_in(each.head.text) != each.head.text and not meaning(each.head.text)
        ]
        if len(with_names) > 1:  # Beside "Ann score", any other figures are about something else.
            for column in with_names:
                is_second = any(player_in(column.key) == player_in(each.key) for each in self._having("scores"))
                self._set(column, "ignore" if is_second else "scores")
            return
        first = figures[0] if figures else None
        if (
            first
            and not first.meaning
            and not self._having("round")
            and (first.numbers_the_rows or (first.index == 0 and not first.head.text))
        ):
            numbering: Role = "ignore" if self._having("date", "game", "play") else "round"
            if not first.head.text or len(first.cells) >= _SURELY_ROUNDS:
                self._set(first, numbering)
            elif len(first.cells) > 2:
                self._set(first, numbering, "scores")
        named = [each for each in self._open("", "player") if each.has_figures and each.head.text]
        players = [*self._having("scores"), *named]
        for column in reversed(named):
            others = [other for other in players if other is not column]
            if fold(column.head.text) not in self._known and is_derived(column, others):
                self._set(column, "ignore", "scores")
                players.remove(column)
            else:
                self._set(column, "scores")
        for column in self._open("game", "score", "winner", "team", "date"):
            if column.has_figures and players:
                self._set(column, "ignore", "scores")
        for column in self._open(""):
            self._weigh_another_column(column, players)

    def _weigh_another_column(self, column: Column, players: Sequence[Column]) -> None:
        if not column.head.text:
            if column.has_figures and not is_derived(column, players):
                self._set(column, "scores")  # It is then refused, as a player with no name.
            elif column.filled:
                self._set(column, "note")
        elif (
            column.has_words
            and any(any(map(str.isdigit, text)) for text in column.texts)
            and self._is_among(column, players)
        ):
            self._set(column, "scores")  # A player's column with many slips in it.
        elif column.has_words and self._having("date", "game", "play") and not self._having("winner", "round"):
            lowest = [
                min(players, key=lambda each: each.values[row], default=column) for row in range(len(column.cells))
            ]
            named = [(cell, each) for cell, each in zip(column.cells, lowest, strict=True) if cell.text]
            if all(fold(cell.text) == fold(each.head.text) for cell, each in named):
                self._set(column, "note", "winner")

    def _is_among(self, column: Column, players: Sequence[Column]) -> bool:
        indexes = [each.index for each in players] or [0]
        return fold(column.head.text) in self._known or min(indexes) < column.index < max(indexes)


def given_roles(columns: Sequence[Column], said: Mapping[str, str]) -> dict[str, tuple[int, Role]]:
    """For each heading or letter that names one of these columns, that column and its role."""
    by_name = {fold(letters_of(column.head.column)): column.index for column in columns}
    by_name |= {fold(column.key): column.index for column in columns if column.key == column.head.text}
    return {name: (by_name[fold(name)], cast(Role, role)) for name, role in said.items() if fold(name) in by_name}
