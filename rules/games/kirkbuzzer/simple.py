"""The designer's simplification: beat the priest without a double, and the loot is yours."""

from collections.abc import Sequence

from ...options import amount
from .church import HEAD_START, PRIEST_DICE, SEARCH_DICE, Church, Outcome, doubled, forgiven_option, rounds_option


class Simple(Church):
    title = "Kirkbuzzer: the simple game"
    about = "When the priest wakes, the thief must beat his roll without a double."
    may_give_up = True
    options = (
        rounds_option(12),
        forgiven_option(1),
        SEARCH_DICE,
        PRIEST_DICE,
        amount("escape-dice", 4, "Escape dice at which a thief who has not beaten the priest falls short.", 1, 8),
        HEAD_START,
    )
    entries = {
        "Ann: roll 3": "One die of the search, or of the escape.",
        "Ann: stop": "Banks the search.",
        "priest: roll 3 4 6": "The priest's dice, once he wakes.",
        "Ann: drop": "Gives the loot up, before any die of the escape.",
    }
    settled = (
        *Church.settled,
        "The escape stops at `escape-dice` dice, and falling short then is like giving up.",
        "A double counts before the sum does.",
        "The first catch is forgiven, an idea that the designer welcomes in the same comment.",
    )

    def judge(self, dice: Sequence[int], priest: int) -> Outcome | None:
        if doubled(dice):
            return Outcome.CAUGHT
        if sum(dice) > priest:
            return Outcome.GETS_AWAY
        return Outcome.FALLS_SHORT if len(dice) == self.numbers["escape-dice"] else None
