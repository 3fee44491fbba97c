"""The designer's simplification: beat the priest without a double, and the loot is yours."""

from collections.abc import Sequence

from .church import MOST_DICE, Church, Outcome, doubled, forgiven_option, rounds_option


class Simple(Church):
    title = "Kirkbuzzer: the simple game"
    about = "When the priest wakes, the thief must beat his roll without a double."
    may_give_up = True
    options = (rounds_option(12), forgiven_option(1))
    entries = {
        "Ann: roll 3": "One die of the search, or of the escape.",
        "Ann: stop": "Banks the search.",
        "priest: roll 3 4 6": "The priest's three dice, once he wakes.",
        "Ann: drop": "Gives the loot up, before any die of the escape.",
    }
    settled = (
        *Church.settled,
        "The escape stops at four dice, and falling short then is like giving up.",
        "A double counts before the sum does.",
        "The first catch is forgiven, an idea that the designer welcomes in the same comment.",
    )

    def judge(self, dice: Sequence[int], priest: int) -> Outcome | None:
        if doubled(dice):
            return Outcome.CAUGHT
        if sum(dice) > priest:
            return Outcome.GETS_AWAY
        return Outcome.FALLS_SHORT if len(dice) == MOST_DICE else None
