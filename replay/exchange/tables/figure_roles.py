"""Proposing roles for the columns of figures, once the others are known."""

from collections.abc import Sequence

from ....events import fold, quoted
from ..choices import Role
from .columns import Column, is_derived, share_that_adds_up
from .date_column import is_a_date
from .down import BOTH_SCORES
from .headings import is_numbered, meaning, names_a_play, player_in
from .roles import Doubt, WordRoles

_SURELY_ROUNDS = 5  # So many figures that count 1, 2, 3 are no player's scores.


class Roles(WordRoles):
    def propose(self) -> tuple[Role, ...]:
        if len(self._having("player")) > 1:
            self._find_each_seats_score()
        elif self._having("player"):
            self._find_the_score()
        else:
            self._find_each_players_scores()
        for column in self._open():
            is_a_note = column.meaning == "note" or (column.has_words and column.meaning != "aside")
            self._set(column, "note" if is_a_note else "ignore")
        return tuple(self._roles[column.index] for column in self._columns)

    def _figures(self) -> list[Column]:
        return [each for each in self._open("score", "total", "subtotal", "") if each.has_figures and each.head.text]

    def _find_each_seats_score(self) -> None:
        """One column may have both scores, as in 121-98. A score that only some of the seats have is a note."""
        seats = len(self._having("player"))
        both = [each for each in self._open("score", "") if each.texts and all(map(BOTH_SCORES.fullmatch, each.texts))]
        found = (
            both[:1] if seats == 2 and both else [each for each in self._figures() if each.meaning] or self._figures()
        )
        is_whole = found == both[:1] or (len(found) > 1 and seats % len(found) == 0)
        for column in () if self._having("score") else found:
            self._set(column, "score" if is_whole else "note")

    def _find_the_score(self) -> None:
        """Beside a column of players, one column has the score, or several have its parts, or each is a play."""
        if self._having("score", "scores"):
            return
        figures = self._figures()
        finals = [each for each in figures if meaning(each.head.text) in ("score", "total")]
        finals = finals or [each for each in figures if each.meaning]
        if figures and all(is_a_date(each.head) for each in figures if each not in finals) and figures != finals:
            self._set_all([each for each in figures if each not in finals], "scores")
        elif parts := self._parts_of_a_total(figures, finals):
            self._set_all(parts, "score")
        elif finals and any(meaning(each.head.text) for each in finals):
            in_a_round = [each for each in finals if each.meaning == "score" and self._having("round")]
            self._one_of(in_a_round or finals, "score")  # Beside a round's score, a total is the total so far.
            if fold(finals[0].head.text).startswith("cash"):
                self._set_all(self._open("stake")[:1], "stake")
        elif finals and any(each.meaning != "score" for each in finals):
            self._one_of(finals, "score")
        else:
            self._set_all(finals or figures, "score")
            self._doubt_the_parts(finals or figures, is_plain=not (finals or self._having("date", "game", "play")))

    def _set_all(self, columns: Sequence[Column], role: Role) -> None:
        for column in columns:
            self._set(column, role)

    def _parts_of_a_total(self, figures: Sequence[Column], finals: Sequence[Column]) -> list[Column]:
        """The columns that add up to another, which is then the total."""
        for final in finals or figures[-1:]:
            parts = [each for each in figures if each is not final and each.meaning in ("", "score")]
            are_rounds = bool(finals and parts) and all(is_numbered(each.head.text) for each in parts)
            are_rounds = are_rounds and (final.meaning == "total" or parts[-1].index < final.index)
            if are_rounds or (len(parts) > 1 and share_that_adds_up(parts, final) > (0.5 if finals else 0.99)):
                self._set(final, "total")
                return parts
        return []

    def _doubt_the_parts(self, parts: Sequence[Column], is_plain: bool) -> None:
        def all_as(role: Role) -> dict[str, object]:
            return {"columns": {each.key: role for each in parts}}

        answers = [("They are added up", all_as("score"))]
        if len(parts) > 1 and all(names_a_play(each.head.text) for each in parts):
            answers.append(("Each is a separate play", all_as("scores")))
        elif len(parts) > 1 and not is_plain and not all(is_numbered(each.head.text) for each in parts):
            answers += [(f"{quoted(each.key)} is the score", {"columns": {each.key: "score"}}) for each in parts[:4]]
        if len(answers) > 1:
            self.doubts.append(Doubt("Several columns have figures, and none is headed as the score.", answers))

    def _find_each_players_scores(self) -> None:
        self._set_all(
            [each for each in self._open("player") if fold(each.head.text) == "players"], "ignore"
        )  # A count.
        figures = [column for column in self._open() if column.has_figures]
        with_names = [each for each in figures if player_in(each.key) != each.key and not meaning(each.key)]
        if len(with_names) > 1:  # Beside "Ann score", any other figures are about something else.
            for column in with_names:
                is_second = any(player_in(column.key) == player_in(each.key) for each in self._having("scores"))
                self._set(column, "ignore" if is_second else "scores")
            return
        if figures:
            self._weigh_the_first_figures(figures[0])
        named = [each for each in self._open("", "player") if each.has_figures and each.head.text]
        named = named or [each for each in self._open("") if each.has_results and each.head.text]
        players = [*self._having("scores"), *named]
        for column in reversed(named):
            others = [other for other in players if other is not column]
            if fold(column.head.text) not in self._known.players and is_derived(column, others):
                self._set(column, "ignore", "scores")
                players.remove(column)
            else:
                self._set(column, "scores")
        for column in self._open("game", "score", "winner", "team", "date"):
            if column.has_figures and players:
                self._set(column, "ignore", "scores")
        for column in self._open(""):
            self._weigh_another_column(column, players)

    def _weigh_the_first_figures(self, first: Column) -> None:
        """They may only number the rows."""
        is_a_corner = first.index == 0 and not first.head.text
        if first.meaning or self._having("round") or not (first.numbers_the_rows or is_a_corner):
            return
        numbering: Role = "ignore" if self._having("date", "game", "play") else "round"
        if not first.head.text or len(first.cells) >= _SURELY_ROUNDS:
            self._set(first, numbering)
        elif len(first.cells) > 2:
            self._set(first, numbering, "scores")

    def _weigh_another_column(self, column: Column, players: Sequence[Column]) -> None:
        may_have_a_winner = self._having("date", "game", "play") and not self._having("winner", "round")
        indexes = [each.index for each in players] or [0]
        is_a_player = fold(column.head.text) in self._known.players or min(indexes) < column.index < max(indexes)
        if not column.head.text:
            if column.has_figures and not is_derived(column, players):
                self._set(column, "scores")  # It is then refused, as a player with no name.
            elif column.filled:
                self._set(column, "note")
        elif column.has_words and is_a_player and any(map(str.isdigit, "".join(column.texts))):
            self._set(column, "scores")  # A player's column with many slips in it.
        elif column.has_words and may_have_a_winner and _names_the_lowest(column, players):
            self._set(column, "note", "winner")


def _names_the_lowest(column: Column, players: Sequence[Column]) -> bool:
    """Whether each of its cells names the player with the lowest score in that row."""
    rows = (row for row, cell in enumerate(column.cells) if cell.text)
    lowest = {row: min(players, key=lambda each: each.values[row], default=column) for row in rows}
    return all(fold(column.cells[row].text) == fold(player.head.text) for row, player in lowest.items())
