"""What Farkle, Yahtzee and Yatzy add to the reasons for their verdicts."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache

from ....events import Chose, Entry, Rolled
from ...analysis import Commentary, Decision
from ...offers import Chance, Roll, Take
from ...referee import Referee
from ...wording import how_often
from .. import yahtzee, yatzy
from ..yahtzee import UPPER, Card, Dice, Yahtzee
from ..yatzy import Yatzy
from .farkle_rolls import Rolls

_NEVER_COUNT = (2, 2, 3, 3, 4, 6)


class FarkleCommentary(Commentary):
    def __init__(self, rolls: Callable[[], Rolls]) -> None:
        super().__init__({"farkle": "loses the {value}", "kept": "puts {value} at stake", "banked": "keeps {points}"})
        self._rolls = rolls

    def outcomes(self, referee: Referee, offer: Chance) -> Sequence[tuple[Entry, float]]:
        assert isinstance(offer, Roll)
        who, count, chance = offer.actor, offer.count, float(self._rolls().farkles[offer.count])
        return [(Rolled(who, _NEVER_COUNT[:count]), chance), (Rolled(who, (1,) * count), 1 - chance)]


@cache
def _scores(is_yahtzee: bool, dice: Dice) -> Card:
    return (yahtzee if is_yahtzee else yatzy).scores(dice)


@cache
def _prospects(is_yahtzee: bool, kept: Dice) -> dict[str, tuple[float, float]]:
    """By lower box that the kept dice may or may not make in one roll: its average points, and its chance."""
    points, chances = defaultdict[str, float](float), defaultdict[str, float](float)
    for roll, chance in Roll("anyone", 5 - len(kept)).outcomes():
        assert isinstance(roll, Rolled)
        for box, scored in _scores(is_yahtzee, tuple(sorted(kept + roll.faces))).items():
            if scored and box not in UPPER:
                points[box] += chance * scored
                chances[box] += chance
    return {box: (points[box], chance) for box, chance in chances.items() if chance < 1 - 1e-9}


class YahtzeeCommentary(Commentary):
    def __init__(self, rules: Yahtzee | Yatzy) -> None:
        super().__init__()
        self.rules = rules

    def reason(self, referee: Referee, move: Decision) -> str:
        """A keep is told by the open box that its next roll is likely to bring most in."""
        if not (isinstance(move, Chose) and move.verb == "keep"):
            return ""
        kept, card = tuple(Take.chosen(move, ())), self.rules.card(referee.table, move.actor)
        prospects = _prospects(isinstance(self.rules, Yahtzee), kept)
        keeping = f"Keep {' '.join(move.words)}"
        if len(set(kept)) == 1 and len(kept) < 4 and UPPER[kept[0] - 1] not in card:
            return f"{keeping} gets another {kept[0]} from the next roll {how_often(1 - (5 / 6) ** (5 - len(kept)))}."
        if box := max((box for box in prospects if box not in card), key=prospects.__getitem__, default=None):
            name = ("" if box.endswith(("kind", "pairs")) else "a ") + box.replace("-", " ")
            return f"{keeping} makes {name} with the next roll {how_often(prospects[box][1])}."
        return ""
