"""Version 2 of the free-form rules, which adds a score sheet to all that version 1 has."""

from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from typing import Any

from attrs import evolve

from ....events import TABLE, Chose, Entry, Header, Moved, Step
from ....projections import Table
from ... import Option, Play
from ...dice import dice_kind
from ...forms import ANY_VERB, Form, Slot, Values
from ...offers import Foul
from ...ruleset import Workings
from ...sums import read_sum
from . import hints, scoring, seating, things
from .finishing import PLACE, EndForm, ordinal
from .game import FirstFreeform, first_forms
from .scoring import BLANK, RowForm, ScoreForm
from .sheet_reader import SheetReader
from .typos import is_one_typo

_WINS = ("highest", "lowest", "together", "named")
_POINTS = (Slot("points", "points"), Slot("label", "text", optional=True))
_ROW = (Slot("points", "text"), Slot("label", "text", optional=True))


class SecondFreeform(FirstFreeform):
    about = "No referee: a score sheet, with dice, pools, decks and tracks, as the table reports them."
    version = 2
    line_reader = SheetReader
    options = (
        Option("wins", "named", "Who wins at a bare `end`: highest, lowest, together or named.", choices=_WINS),
        Option("dice", "none", "The usual dice, such as 2d6. A lone number is then their total.", example="2d6"),
        Option("counts", True, "Whether the play counts in the standings.", tacit=True),
    )
    entries = {
        **FirstFreeform.entries,
        "Ann: roll 2d6=8": "Only the total was noted.",
        "Ann: roll d20 17 d6 3 4": "Mixed dice.",
        "Ann: roll 4dF + - 0 +": "Fudge dice.",
        "Ann: roll 6 ?": "A die that nobody saw. The roll stays out of the statistics.",
    }
    wording = {
        **FirstFreeform.wording,
        "nobody-named": "The game is over, and nobody wins. For a winner, name one, as in "
        '"table: end NAME", or set the option wins to highest or lowest.',
        "finished": "",
        "near-player": '"{value}" is a new pool. Did you mean {who}?',
        "near-score": '"{value}" is kept as a choice, and scores nothing. Did you mean "score"?',
        "not-the-table": 'This is kept as a choice. Only "table: {value}" changes who plays.',
        "number-in-label": 'Everyone has a score, so "{value}" is the label.',
    }

    def __init__(self, header: Header) -> None:
        super().__init__(header)
        self.wins = str(header.options["wins"])
        self.counts = bool(header.options.get("counts", True))
        self.usual_dice = dice_kind(str(header.options["dice"]))

    @property
    def forms(self) -> Sequence[Form]:  # pyright: ignore[reportIncompatibleVariableOverride]
        return self.forms_at(Table())

    def forms_at(self, table: Table) -> Sequence[Form]:
        return sheet_forms(self, tuple(self.sides(table)), tuple(self.playing(table)))

    def badges(self, table: Table, actor: str) -> list[str]:
        teams = [team for team, players in self.teams(table).items() if actor in players]
        return [*teams, ordinal(int(place))] if (place := table.marks[PLACE].get(actor)) else teams

    def named_places(self, table: Table) -> Mapping[str, int]:
        return {player: int(place) for player, place in table.marks[PLACE].items()}

    def summary(self, table: Table) -> dict[str, Any]:
        return {"places": places} if (places := self.named_places(table)) else {}

    def hint(self, entry: Entry, before: Sequence[Step]) -> str:
        return hints.hint(self, entry, before)

    def workings(self, entry: Entry) -> Workings | None:
        if not _is_a_row(entry):
            return super().workings(entry)
        assert isinstance(entry, Chose)
        cells = tuple(cell for cell in entry.words[0].split() if cell != BLANK)
        return Workings(cells, " ".join(entry.words[1:]), is_a_row=True)

    def with_points(self, table: Table, entry: Entry, who: str, points: str) -> Chose | None:
        if not _is_a_row(entry):
            return super().with_points(table, entry, who, points)
        assert isinstance(entry, Chose)
        present, cells = self.playing(table), entry.words[0].split()
        if who not in present:
            raise Foul(f"That row has no place for {who}.")
        cells[present.index(who)] = read_sum(points).unspaced() if points not in ("", BLANK) else BLANK
        if all(cell == BLANK for cell in cells):
            return None
        return evolve(entry, words=(" ".join(cells), *entry.words[1:]))


def _is_a_row(entry: Entry) -> bool:
    return isinstance(entry, Chose) and (entry.actor, entry.verb) == (TABLE, "scores") and bool(entry.words)


def _give(sides: tuple[str, ...], play: Play, entry: Chose, values: Values) -> None:
    """A new pool whose name is nearly a player's is pointed out."""
    pools = len(play.table.pools.held)
    things.give(play, entry, values)
    moved = play.caused[-1]
    owner = values["target"].partition("/")[0]
    if isinstance(moved, Moved) and len(play.table.pools.held) > pools and not {owner, values["target"]} & {*sides}:
        for side in [side for side in sides if is_one_typo(owner, side)][:1]:
            play.call(side, "near-player", moved.target)


@lru_cache(maxsize=64)
def sheet_forms(rules: SecondFreeform, sides: tuple[str, ...], present: tuple[str, ...]) -> Sequence[Form]:
    name = (Slot("name"),)
    result = (Slot("result", optional=True, among=seating.RESULTS, closed=True),) if rules.wins == "together" else ()
    forms = {form.verb: form for form in first_forms(sides)}
    any_verb = evolve(forms.pop(ANY_VERB), act=partial(scoring.choose, rules))
    forms["give"] = evolve(forms["give"], act=partial(_give, sides))
    meaning = "25 or 87+77 adds, -5 subtracts, =40 sets. A team may score too."
    forms["score"] = ScoreForm("score", partial(scoring.score, rules), meaning, _POINTS, "player", present=present)
    meaning = "The game is over. Named players or teams win, or else the option `wins` decides. Ann > Cy is an order."
    forms["end"] = EndForm("end", partial(seating.end, rules), meaning, result, "table", lists_players=True)
    row = "A score for each player still there, in seat order. `-` is a blank."
    team = "Makes a team. Its total is its own points and its players'."
    return [
        *forms.values(),
        RowForm("scores", partial(scoring.score_row, rules), row, _ROW, "table", in_full=True, present=present),
        Form("join", partial(seating.join, rules), "A late player takes the last seat.", name, "table", in_full=True),
        Form("leave", partial(seating.leave, rules), "The score stays, and cannot win.", by="player", in_full=True),
        Form("team", partial(seating.team, rules), team, name, "table", lists_players=True, in_full=True),
        any_verb,
    ]
