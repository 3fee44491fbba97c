"""What each entry does on a pad. With these, the pad is the `freeform` rule set."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from attrs import evolve

from ....events import TABLE, Chose, fold, quoted
from ....events.points import Points, points_text, scoring
from ....projections import Table
from ... import Play, RuleSet
from ...forms import ANY_VERB, Form, Values
from ...offers import Foul
from ...play import LEFT, OUT
from ...sums import is_only_numbers, read_sum
from ...wording import listed
from . import money, seating
from .cells import row_named
from .finishing import PLACE
from .game import FirstFreeform
from .pad import BLANK_ROW, DEALER, WRONG_SUM, Pad
from .pad_forms import CellForm, CellsForm
from .scoring import BLANK, check_label, choose, points_scored
from .sheet import SecondFreeform, sheet_forms

Act = Callable[[Play, Chose, Values], None]


def _fill(rules: Pad, play: Play, entry: Chose, changes: dict[str, Points | None], label: str) -> None:
    """Put an entry's points in their cells. None is a blank."""
    cells, scorers, is_a_row = rules.cells(play.table), list(changes), entry.actor == TABLE
    scored = {who: points for who, points in changes.items() if points is not None}
    if entry.verb in money.SIGNS:  # Its label names no row, and its row has no sum to reach.
        row, sums = cells.row_for(scorers, "", False), ()
    else:
        row, sums = cells.row_for(scorers, label, is_a_row), rules.row_sums
    cells.check_free(row, list(scored), max(len(rules.row_names), rules.rounds))
    if is_a_row and not scored and row > len(rules.row_names) and entry.ruling is None:
        raise Foul("The row is all blanks.", "Expected at least one score.", excuse=BLANK_ROW)
    wrong = ""
    points = cells.points(row) | scored
    if sums and points and (total := sum(points.values())) not in sums and cells.is_whole_with(row, scorers):
        expected = listed(map(str, sums), "or")
        wrong = f"The scores in {cells.title(row)} add up to {points_text(total)}, not {expected}."
    if wrong and entry.ruling is None:
        raise Foul(wrong, "Check the row's scores.", excuse=WRONG_SUM)
    for who, change in changes.items():
        cells.write(play, who, row, change)
        if change is not None:
            play.cause(scoring(who, change, "scored"))
        elif not is_a_row:
            play.call(who, "blank", cells.title(row))
    if is_a_row and row_named(label, rules.row_names) is None:
        cells.move_all_down(play, row)
    for who in scorers:
        cells.move_down(play, who)
    if wrong:
        play.say(wrong)


def _change(play: Play, who: str, terms: str) -> Points | None:
    return None if terms == BLANK else points_scored(play, who, terms)


def _label(rules: Pad, play: Play, values: Values) -> str:
    label = values.get("label", "")
    if label and row_named(label, rules.row_names) is None:
        check_label(label, rules.sides(play.table))
    return label


def _score(rules: Pad, play: Play, entry: Chose, values: Values) -> None:
    who, label = entry.actor, _label(rules, play, values)
    fills_a_gap = (row := row_named(label, rules.row_names)) and row <= rules.cells(play.table).lowest()
    for mark, state in ((LEFT, "has left"), (OUT, "is out")):
        if who in play.table.marks[mark] and not (fills_a_gap or rules.is_money):
            raise Foul(f"{who} {state}, and scores no more.").suggest("insert")
    _fill(rules, play, entry, {who: _change(play, who, values["points"])}, label)


def _score_row(rules: Pad, play: Play, entry: Chose, values: Values) -> None:
    label, terms = _label(rules, play, values), values["points"].split()
    cells = zip(rules.scorers(play.table, len(terms)), terms, strict=True)
    _fill(rules, play, entry, {who: _change(play, who, each) for who, each in cells}, label)
    if label and label.split()[0].isdigit() and row_named(label, rules.row_names) is None:
        play.call(entry.actor, "number-in-label", label)


def _move_money(rules: Pad, play: Play, entry: Chose, values: Values) -> None:
    if entry.verb == "buy-in" and entry.actor in play.table.marks[LEFT]:
        raise Foul(f"{entry.actor} has left, and can only cash out.").suggest("insert")
    if entry.verb == "buy-in" and entry.actor in play.table.marks[OUT]:
        play.mark(entry.actor, OUT, "", "back-in")
    change = money.SIGNS[entry.verb] * read_sum(values["points"]).value
    points_scored(play, entry.actor, values["points"])  # It holds the amount to the limits.
    _fill(rules, play, entry, {entry.actor: change}, _label(rules, play, values))


def _out(rules: Pad, play: Play, entry: Chose, _: Values) -> None:
    playing = rules.playing(play.table)
    going = [player for player in rules.teams(play.table).get(entry.actor, [entry.actor]) if player in playing]
    if not going:
        raise Foul(f"{entry.actor} is already out of the game.")
    if len(going) == len(playing) and len(rules.seated(play.table)) > len(going) and rules.wins != "together":
        raise Foul(f"{entry.actor} is the last one in, and wins.", "Expected: table: end")
    for player in going:
        play.knock_out(player)


def _round(rules: Pad, begin: Act, play: Play, entry: Chose, values: Values) -> None:
    begin(play, entry, values)
    cells = rules.cells(play.table)
    cells.move_all_down(play, max(map(cells.passed, rules.sides(play.table))))


def _join(rules: Pad, play: Play, entry: Chose, values: Values) -> None:
    """A late player starts in the row being played: the lowest, or the next once the last column has reached it."""
    cells = rules.cells(play.table)
    passed = [cells.passed(side) for side in cells.columns()] or [cells.lowest()]
    seating.join(rules, play, entry, values)
    cells.move_down(play, rules.seated(play.table)[-1], max(max(passed) - 1, passed[-1]))


def _team(rules: Pad, play: Play, entry: Chose, values: Values) -> None:
    """A player who is taken off a team goes on from the team's row."""
    cells = rules.cells(play.table)
    rows = {player: cells.passed(team) for team, players in rules.teams(play.table).items() for player in players}
    seating.team(rules, play, entry, values)
    for side in cells.columns():
        cells.move_down(play, side, rows.get(side, 0))


def _choose(rules: Pad, play: Play, entry: Chose, values: Values) -> None:
    said = " ".join([entry.verb, *entry.words])
    if entry.verb in money.SIGNS and not rules.is_money:
        raise Foul(f'"{entry.verb}" is for a game with the option money=yes.', "Expected, say: score -20")
    if entry.verb in (*money.SIGNS, "out"):
        raise Foul(f'Only a player or a team can enter "{entry.verb}".')
    if rules.is_money and (near := money.MISSPELT.match(fold(said))):
        meant = "buy-in" if near["buy"] else "cash-out"
        raise Foul(f"{quoted(said)} would be kept as a choice, and move no money.", f"Expected, say: {meant} 20")
    name, _, points = said.rpartition(" ")
    if is_only_numbers(points) and row_named(name, rules.row_names):
        raise Foul(f"{quoted(said)} would be kept as a choice, and score nothing.", f"Expected: score {points} {name}")
    choose(rules, play, entry, values)


def _end(rules: Pad, play: Play, entry: Chose, values: Values) -> None:
    table = play.table
    if rules.is_money and money.excess(table) and entry.ruling is None:
        why = f"The money does not add up to 0: {money.excess_text(table)}"
        raise Foul(why, "Check the buy-ins and cash-outs.", excuse="the money does not add up")
    for side in entry.players[: entry.words.count("1") or None]:
        if side in table.marks[OUT] and not rules.still_there(table, side):
            raise Foul(f"{side} is out, and cannot win.")
    if not (entry.players or values) and rules.last_one_in(table):
        play.end(rules.ahead(table), "ended")
    else:
        seating.end(rules, play, entry, values)
    if rules.wins != "together" and (table.marks[OUT] or (rules.is_money and table.marks[LEFT])):
        _place_everyone(rules, play)
    if rules.is_money:
        for payer, payee, amount in money.payments(rules, table):
            play.say(f"{payer} pays {payee} {points_text(amount)}.")


def _place_everyone(rules: Pad, play: Play) -> None:
    """After the winners and any named places come the others by their totals, and then those who went out.

    Money counts for those who went out too, and the order of going out only breaks its ties.
    """
    table, teams = play.table, rules.teams(play.table)
    named, out = rules.named_places(table), list(table.marks[OUT])
    team_of = {player: team for team, players in teams.items() for player in players}
    direction = {"highest": -1, "lowest": 1}.get(rules.wins, 0)

    def standing(player: str) -> tuple[int, Points, int]:
        side = team_of.get(player, player)
        if player in table.turns.winners or player in named:
            return 0, named.get(player, 1), 0
        lasted = max(out.index(each) if each in out else len(out) for each in teams.get(side, [side]))
        if rules.still_there(table, side):
            return 1, direction * rules.total(table, side), -lasted
        return 2, -max(out.index(each) for each in teams.get(side, [side]) if each in out), 0

    standings = {player: standing(player) for player in rules.seated(table) if not rules.has_forfeited(table, player)}
    sides = {team_of.get(player, player): own for player, own in standings.items()}.values()
    for player, own in standings.items():
        if player not in named:
            play.mark(player, PLACE, 1 + sum(other < own for other in sides), "finished")


def _then_tell_the_table(rules: Pad, act: Act, play: Play, entry: Chose, values: Values) -> None:
    """Make an entry that may finish a row. Then move the deal on, and say if the end has come."""
    table, cells = play.table, rules.cells(play.table)
    was_due, dealer = rules.why_end_is_due(table), rules.dealer(table)
    rows = cells.whole_rows() if dealer else 0
    act(play, entry, values)
    if (due := rules.why_end_is_due(table)) and not was_due:
        play.call(TABLE, "end-due", due)
    if dealer and rules.playing(table):
        now = dealer
        for _ in range(max(cells.whole_rows() - rows, dealer not in rules.playing(table))):
            now = rules.next_seat(table, now)
        if now != dealer:
            play.mark(TABLE, DEALER, now, "deal-passes" if due else "deals")


@lru_cache(maxsize=64)
def _forms(rules: Pad, sides: tuple[str, ...], present: tuple[str, ...], teams: tuple[str, ...]) -> Sequence[Form]:
    """`teams` are those that can have a figure each in a row of scores."""
    forms = {form.verb: form for form in sheet_forms(rules, sides, present)}
    any_verb, one, row = forms.pop(ANY_VERB), forms["score"], forms["scores"]
    meaning = "25 or 87+77 adds, -5 subtracts, =40 sets, and `-` is a blank. A team may score too."
    forms["score"] = CellForm("score", one.act, meaning, one.slots, "player", present=present, is_money=rules.is_money)
    meaning = "A score for each player still there, in seat order, or for each team. `-` is a blank."
    row = CellsForm("scores", row.act, meaning, row.slots, "table", in_full=True, present=present, teams=teams)
    forms["scores"] = evolve(row, may_be_blank=True, is_money=rules.is_money)
    meaning = "The player is out. Those who go out later rank higher."
    forms["out"] = Form("out", partial(_out, rules), meaning, by="player", in_full=True)
    if rules.is_money:
        act = partial(_move_money, rules)
        for verb, meaning in (("buy-in", "Money that is put in."), ("cash-out", "Money that is taken out.")):
            forms[verb] = money.AmountForm(verb, act, meaning, one.slots, "player", in_full=True)
    acts: dict[str, Act] = {
        "score": partial(_score, rules),
        "scores": partial(_score_row, rules),
        "round": partial(_round, rules, forms["round"].act),
        "join": partial(_join, rules),
        "team": partial(_team, rules),
        **{verb: forms[verb].act for verb in ("leave", "out")},
    }
    for verb, act in acts.items():
        forms[verb] = evolve(forms[verb], act=partial(_then_tell_the_table, rules, act))
    forms["end"] = evolve(forms["end"], act=partial(_end, rules))
    return [*forms.values(), evolve(any_verb, act=partial(_choose, rules))]


class Freeform(Pad):
    @classmethod
    def at_version(cls, version: int) -> type[RuleSet]:
        return {1: FirstFreeform, 2: SecondFreeform}.get(version, cls)

    def forms_at(self, table: Table) -> Sequence[Form]:
        columns = self.cells(table).columns() if table.roster.teams else []
        teams = tuple(columns) if table.roster.teams.keys() >= set(columns) else ()
        return _forms(self, tuple(self.sides(table)), tuple(self.playing(table)), teams)
