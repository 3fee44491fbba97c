"""The published game: when the priest wakes he rolls, and the thief hides."""

from collections.abc import Sequence

from ... import Option
from ...options import amount
from .church import HEAD_START, PRIEST_DICE, SEARCH_DICE, Church, Outcome, doubled, forgiven_option, rounds_option


class Original(Church):
    title = "Kirkbuzzer"
    about = "Thieves push their luck in a church, and hide when the priest wakes."
    options = (
        rounds_option(12),
        forgiven_option(0),
        Option("debt", False, "Dropped loot may take a score below 0."),
        Option("strict-hide", False, "A last hiding die that does not beat the priest is a catch, double or not."),
        SEARCH_DICE,
        PRIEST_DICE,
        amount("hide-dice", 4, "Hiding dice at which a thief who has not beaten the priest is caught.", 1, 8),
        amount("lie-low-face", 2, "The highest double that makes a hiding thief lie low.", 0, 6),
        amount("drop-face", 4, "The highest double that drops loot. Higher than both, the thief is spotted.", 0, 6),
        amount("missed-turns", 1, "Turns that a thief who lies low misses.", 0, 4),
        HEAD_START,
    )
    entries = {
        "Ann: roll 3": "One die of the search, or of hiding.",
        "Ann: stop": "Banks the search.",
        "priest: roll 3 4 6": "The priest's dice, once he wakes.",
    }
    settled = (
        *Church.settled,
        "A thief who is hiding cannot stop.",
        "The hiding dice must beat the priest's sum; equalling it is not enough.",
        "A double counts before the sum does, on the last die too.",
        "Dropped loot takes a score no lower than 0.",
        "A skipped turn is the player's turn of the next round, and takes no entry.",
    )

    def _double(self, face: int) -> Outcome:
        if face <= self.numbers["lie-low-face"]:
            return Outcome.LIES_LOW
        return Outcome.DROPS_LOOT if face <= self.numbers["drop-face"] else Outcome.SPOTTED

    def judge(self, dice: Sequence[int], priest: int) -> Outcome | None:
        cornered = len(dice) == self.numbers["hide-dice"] and sum(dice) <= priest
        if doubled(dice) and not (cornered and self.numbers["strict-hide"]):
            return self._double(dice[-1])
        if sum(dice) > priest:
            return Outcome.ESCAPES
        return Outcome.CAUGHT if cornered else None
