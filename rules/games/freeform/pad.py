"""Version 3 of the free-form rules: a score pad that knows its rows, its end, its dealer and its money."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from attrs import evolve

from ....events import TABLE, Chose, Entry, Header, limits
from ....events.points import Points, exact, points_number
from ....projections import Table
from ... import Line, Option, Panel, RuleSet
from ...offers import Foul
from ...play import LEFT, OUT
from ...referee import Position, Referee
from ...ruleset import CELL, Layout, Workings
from ...sums import read_sum
from . import money
from .cells import Cells, row_named
from .scoring import BLANK
from .sheet import SecondFreeform

DEALER = "dealer"
WRONG_SUM = "the row does not add up"
BLANK_ROW = "nobody scored"


class Pad(SecondFreeform):
    version = 3
    options = (
        *SecondFreeform.options,
        Option("rows", "", "The names of the rows, in order, such as Birds/Bonus/Eggs.", tacit=True, lists="names"),
        Option("to", 0, "The total that ends the game, once its row is whole. 0 is none.", most=10**9 - 1, tacit=True),
        Option("rounds", 0, "How many rows the game has. 0 is any number.", most=limits.ROUNDS, tacit=True),
        Option("row-sum", "", "What a whole row must add up to, such as 26/78.", tacit=True, lists="numbers"),
        Option("money", False, "Scores are money, with buy-ins, cash-outs and who pays whom.", tacit=True),
        Option("dealer", False, "The last seat deals first, and the deal moves on with each row.", tacit=True),
    )
    wording = {
        **SecondFreeform.wording,
        **dict.fromkeys((CELL, "rows", "deal-passes"), ""),
        "blank": "{who} has a blank in {value}.",
        "back-in": "{who} is back in.",
        "deals": "{value} deals.",
        "end-due": "{value} The game can end.",
    }

    def __init__(self, header: Header) -> None:
        super().__init__(header)
        self.row_names = tuple(self.option("rows").split("/")) if self.option("rows") else ()
        self.row_sums = tuple(int(number) for number in self.option("row-sum").split("/") if number)
        self.rounds: int = self.option("rounds")
        self.is_money: bool = self.option("money")
        if self.is_money and self.wins == "named":
            self.wins = "highest"

    def cells(self, table: Table) -> Cells:
        return Cells(self, table, self.row_names)

    def layout(self, table: Table) -> Layout:
        cells = self.cells(table)
        return Layout(self.row_names, {side: cells.passed(side) + 1 for side in self.sides(table)})

    def scorers(self, table: Table, figures: int) -> Sequence[str]:
        """Whose scores a row of so many figures has: the players', or else the teams'."""
        return playing if len(playing := self.playing(table)) == figures else self.cells(table).columns()

    def has_forfeited(self, table: Table, player: str) -> bool:
        """Someone who leaves cannot win, but money that was won stays won, and so does the place of one who is out."""
        return player in table.marks[LEFT] and player not in table.marks[OUT] and not self.is_money

    def still_there(self, table: Table, side: str) -> list[str]:
        """A player who is out still wins with a team that is not, or with the most money."""
        players = [each for each in self.teams(table).get(side, (side,)) if not self.has_forfeited(table, each)]
        return [] if all(player in table.marks[OUT] for player in players) and not self.is_money else players

    def result_score(self, table: Table, player: str, team: str | None) -> Points | None:
        """Once a team has scored as one, its players have its total. Its money is shared evenly among them."""
        if not (team and team in table.scores):
            return super().result_score(table, player, None if self.is_money else team)
        if self.is_money:
            return exact(table.scores[player] + Fraction(table.scores[team], len(self.teams(table)[team])))
        return self.total(table, team)

    def last_one_in(self, table: Table) -> list[str]:
        """The players of the only side that is left, once its rivals have gone out."""
        if not table.marks[OUT] or self.wins == "together":
            return []
        columns = self.cells(table).columns()
        is_alone = len(columns) == 1 and not table.marks[OUT].keys() <= set(self.still_there(table, columns[0]))
        return self.still_there(table, columns[0]) if is_alone else []

    def ahead(self, table: Table) -> list[str]:
        """The last one in wins, unless someone else has gained more money."""
        last, by_totals = self.last_one_in(table), super().ahead(table)
        is_richest = not (self.is_money and by_totals) or set(last) <= set(by_totals)
        return last if last and is_richest else by_totals

    def why_end_is_due(self, table: Table) -> str:
        cells, target = self.cells(table), self.option("to")
        if table.turns.over:
            return ""
        if self.last_one_in(table):
            return f"Only {cells.columns()[0]} is still in."
        if self.rounds and cells.whole_rows() >= self.rounds:
            return "That was the last row."
        return f"A total has reached {target}." if target and cells.best_total() >= target else ""

    def dealer(self, table: Table) -> str | None:
        return table.marks[DEALER].get(TABLE, self.seated(table)[-1]) if self.option("dealer") else None

    def next_seat(self, table: Table, player: str) -> str:
        seats, playing = self.seated(table), self.playing(table)
        return next(each for each in (*seats[seats.index(player) + 1 :], *seats) if each in playing)

    def summary(self, table: Table) -> dict[str, Any]:
        keys = super().summary(table) | {"end_due": bool(self.why_end_is_due(table))}
        if dealer := self.dealer(table):
            keys["dealer"] = dealer
        if self.is_money:
            payments = money.payments(self, table)
            keys["payments"] = [{"from": by, "to": to, "amount": points_number(amount)} for by, to, amount in payments]
        return keys

    def panels(self, table: Table) -> list[Panel]:
        lines: list[Line] = []
        if due := self.why_end_is_due(table):
            lines.append(Line("End", f"{due} The game can end."))
        elif (dealer := self.dealer(table)) and not table.turns.over:
            lines.append(Line("Dealer", dealer))
        if self.is_money:
            lines += [Line("Money", money.excess_text(table))] if money.excess(table) else []
            lines += [
                Line(by, f"pays {to} {money.amount_text(amount)}") for by, to, amount in money.payments(self, table)
            ]
        return [*([Panel("The pad", tuple(lines))] if lines else []), *super().panels(table)]

    def workings(self, entry: Entry) -> Workings | None:
        """There is a term for each cell, blank or not. A label that only names the row is left out."""
        if not (isinstance(entry, Chose) and entry.words):
            return None
        label, is_a_row = " ".join(entry.words[1:]), (entry.actor, entry.verb) == (TABLE, "scores")
        if entry.verb in money.SIGNS:
            return Workings(entry.words[:1], f"{entry.verb} {label}".strip())
        if entry.verb != "score" and not is_a_row:
            return None
        terms = tuple(entry.words[0].split()) if is_a_row else entry.words[:1]
        return Workings(terms, label if row_named(label, self.row_names) is None else "", is_a_row)

    def with_points(self, table: Table, entry: Entry, who: str, points: str) -> Chose | None:
        """Taking a score away leaves a blank, and taking a lone blank away closes the gap."""
        workings = self.workings(entry)
        if not (isinstance(entry, Chose) and workings) or entry.verb in money.SIGNS:
            return RuleSet.with_points(self, table, entry, who, points)
        scorers = self.scorers(table, len(workings.terms)) if workings.is_a_row else [entry.actor]
        if who not in scorers:
            raise Foul(f"That entry does not give points to {who}.", "Correct the whole entry instead.")
        if not points and set(workings.terms) == {BLANK}:
            return None
        terms = list(workings.terms)
        if points in ("", BLANK):
            terms[scorers.index(who)] = BLANK
        else:
            found = read_sum(money.without_currency(points) if self.is_money else points)
            terms[scorers.index(who)] = found.unspaced() if workings.is_a_row else found.terms
        return self._excused(table, evolve(entry, words=(" ".join(terms), *entry.words[1:])))

    def in_place_of(self, table: Table, entry: Entry, later: Sequence[Entry]) -> Chose | None:
        """A deleted score leaves a blank if its column goes on. A row with no name goes whole, if it stood alone."""
        workings = self.workings(entry)
        if not (isinstance(entry, Chose) and workings) or entry.verb in money.SIGNS or set(workings.terms) == {BLANK}:
            return None
        actors = {other.actor for other in later if self.workings(other)}
        if workings.is_a_row:
            passed = set(map(self.cells(table).passed, self.scorers(table, len(workings.terms))))
            if not actors or (len(passed) == 1 and max(passed) >= len(self.row_names)):
                return None
        elif not actors & {entry.actor, TABLE}:
            return None
        blanks, row = " ".join(BLANK for _ in workings.terms), () if workings.label else entry.words[1:]
        return self._excused(table, Chose(entry.actor, entry.verb, (blanks, *row)))

    def replacement(self, old: Entry, new: Entry) -> Entry:
        """A corrected score stays in the row that it named, unless it is given a label of its own."""
        if not (isinstance(old, Chose) and isinstance(new, Chose) and old.verb == new.verb in ("score", "scores")):
            return new
        names_a_row = row_named(" ".join(old.words[1:]), self.row_names) is not None
        return evolve(new, words=(*new.words, *old.words[1:])) if names_a_row and len(new.words) == 1 else new

    def _excused(self, table: Table, entry: Chose) -> Chose:
        """A row is corrected a cell at a time, so in between it may need a ruling for its sum, or for being blank."""
        if entry.ruling not in (None, WRONG_SUM, BLANK_ROW):
            return entry
        plain = evolve(entry, ruling=None)
        try:
            Referee(Position(self, table)).enter(plain)
        except Foul as foul:
            return evolve(entry, ruling=foul.excuse or None)
        return plain

    def carried_over(self, entry: Entry, before: RuleSet) -> Entry:
        """A score that names its row stays there when the row loses that name."""
        if not (isinstance(entry, Chose) and isinstance(before, Pad) and entry.verb in ("score", "scores")):
            return entry
        label = " ".join(entry.words[1:])
        if (row := row_named(label, before.row_names)) and row_named(label, self.row_names) is None:
            return evolve(entry, words=(entry.words[0], f"row {row}"))
        return entry
