"""What Farkle, Yahtzee and Yatzy add to the reasons for their verdicts."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache

from ....events import Chose, Entry, Rolled, Scored
from ...analysis import Commentary, Decision
from ...offers import Chance, Roll, Take
from ...referee import Referee
from ...wording import how_often
from .. import yahtzee, yatzy
from ..yahtzee import UPPER, UPPER_GOAL, Card, Dice, Yahtzee, upper_sum
from ..yatzy import Yatzy
from .farkle_rolls import Rolls

_NEVER_COUNT = (2, 2, 3, 3, 4, 6)


class FarkleCommentary(Commentary):
    def __init__(self, rolls: Callable[[], Rolls]) -> None:
        super().__init__(
            {"farkle": "loses the {value} points", "kept": "puts {value} at stake", "banked": "keeps {points}"}
        )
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

    def name(self, move: Decision) -> str:
        if not isinstance(move, Chose):
            return super().name(move)
        return f"{move.verb.capitalize()}ing {' '.join(move.words).replace('-', ' ')}"

    def reason(self, referee: Referee, move: Decision) -> str:
        if not isinstance(move, Chose):
            return ""
        card = self.rules.card(referee.table, move.actor)
        return self._of_a_keep(move, card) if move.verb == "keep" else self._of_a_box(referee, move, card)

    def _of_a_box(self, referee: Referee, move: Chose, card: Card) -> str:
        """Three of each face make the upper bonus, so that is par while the bonus is still to be won."""
        box = move.words[0]
        scored = {event.rule: event.points for event in referee.take_up(move) if isinstance(event, Scored)}
        if box not in scored:
            return ""
        said, upper = f"{self.name(move)} scores {scored[box]}", upper_sum(card)
        most = upper + sum(5 * face for face, each in enumerate(UPPER, 1) if each not in card)
        if "upper-bonus" in scored:
            return f"{said}, and wins the upper bonus of {scored['upper-bonus']}."
        if box not in UPPER or not upper < UPPER_GOAL <= most:
            return f"{said}."
        over = scored[box] - 3 * (UPPER.index(box) + 1)
        par = f"{abs(over)} {'over' if over > 0 else 'under'} par" if over else "par"
        return f"{said}, which is {par} for the upper bonus."

    def _of_a_keep(self, move: Chose, card: Card) -> str:
        """It is told by the open box that its next roll is likely to bring most in."""
        kept = tuple(Take.chosen(move, ()))
        prospects = _prospects(isinstance(self.rules, Yahtzee), kept)
        keeping = self.name(move)
        if len(set(kept)) == 1 and len(kept) < 4 and UPPER[max(kept) - 1] not in card:
            return f"{keeping} gets another {max(kept)} from the next roll {how_often(1 - (5 / 6) ** (5 - len(kept)))}."
        if box := max((box for box in prospects if box not in card), key=prospects.__getitem__, default=None):
            name = ("" if box.endswith(("kind", "pairs")) else "a ") + box.replace("-", " ")
            return f"{keeping} makes {name} with the next roll {how_often(prospects[box][1])}."
        return ""
