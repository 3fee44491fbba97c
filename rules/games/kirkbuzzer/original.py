"""The published game: when the priest wakes he rolls, and the thief hides."""

from collections.abc import Sequence

from ... import Option
from .church import MOST_DICE, Church, Outcome, doubled, forgiven_option, rounds_option

DOUBLES = {
    1: Outcome.LIES_LOW,
    2: Outcome.LIES_LOW,
    3: Outcome.DROPS_LOOT,
    4: Outcome.DROPS_LOOT,
    5: Outcome.SPOTTED,
    6: Outcome.SPOTTED,
}


class Original(Church):
    title = "Kirkbuzzer"
    about = "Thieves push their luck in a church, and hide when the priest wakes."
    options = (
        rounds_option(12),
        forgiven_option(0),
        Option("debt", False, "Dropped loot may take a score below 0."),
        Option("strict-hide", False, "A fourth hiding die that does not beat the priest is a catch, double or not."),
    )
    entries = {
        "Ann: roll 3": "One die of the search, or of hiding.",
        "Ann: stop": "Banks the search.",
        "priest: roll 3 4 6": "The priest's three dice, once he wakes.",
    }
    settled = (
        *Church.settled,
        "A thief who is hiding cannot stop.",
        "The hiding dice must beat the priest's sum; equalling it is not enough.",
        "A double counts before the sum does, on the fourth die too.",
        "Dropped loot takes a score no lower than 0.",
        "A skipped turn is the player's turn of the next round, and takes no entry.",
    )

    def judge(self, dice: Sequence[int], priest: int) -> Outcome | None:
        cornered = len(dice) == MOST_DICE and sum(dice) <= priest
        if doubled(dice) and not (cornered and self.numbers["strict-hide"]):
            return DOUBLES[dice[-1]]
        if sum(dice) > priest:
            return Outcome.ESCAPES
        return Outcome.CAUGHT if cornered else None
