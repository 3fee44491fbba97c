"""Reading the scores of a pad, where any may be a blank, a row may be the teams', and money has its signs."""

from attrs import evolve, frozen

from ....events import Refusal, fold
from ...forms import Slot, Values
from ...sums import starts_with_a_number
from .money import without_currency
from .scoring import BLANK, RowForm, ScoreForm


@frozen
class CellForm(ScoreForm):
    is_money: bool = False

    def read(self, text: str) -> Values:
        text = without_currency(text) if self.is_money else text
        first, _, label = " ".join(text.split()).partition(" ")
        if fold(first) != BLANK or starts_with_a_number(label):  # `- 5` is minus five.
            return ScoreForm.read(self, text)
        return {"points": BLANK, "label": label} if label else {"points": BLANK}

    def read_field(self, slot: Slot, text: str) -> str:
        if slot.name != "points":
            return text
        text = without_currency(text) if self.is_money else text
        return BLANK if fold(text) == BLANK else ScoreForm.read_field(self, slot, text)


@frozen
class CellsForm(RowForm):
    """`teams` are those that still play, if everyone is in one."""

    teams: tuple[str, ...] = ()
    is_money: bool = False

    def read(self, text: str) -> Values:
        text = without_currency(text) if self.is_money else text
        try:
            return RowForm.read(self, text)
        except Refusal as refusal:
            if not self.teams or len(self.teams) == len(self.present):
                raise
            try:
                return RowForm.read(evolve(self, present=self.teams), text)
            except Refusal:
                refusal.advice.append(f"Or give one for each team: {', '.join(self.teams)}.")
                raise refusal from None
