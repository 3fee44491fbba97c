"""Runs against triples: the priest never rolls, and the thief rolls for three values in a row."""

from collections.abc import Sequence

from ....events import Header
from ... import Option
from ...options import amount
from .church import HEAD_START, SEARCH_DICE, Church, Outcome, forgiven_option, rounds_option


def _runs(length: int, wrap: bool) -> list[set[int]]:
    starts = range(6 if wrap else 7 - length)
    return [{(start + step) % 6 + 1 for step in range(length)} for start in starts]


class Runs(Church):
    title = "Kirkbuzzer: runs against triples"
    about = "When the priest wakes, the thief rolls for a run of three, and a triple is a catch."
    priest_rolls = False
    may_give_up = True
    options = (
        rounds_option(12),
        forgiven_option(1),
        Option("wrap", False, "A run may go on from 6 to 1, as in 5-6-1 and 6-1-2."),
        Option("three-doubles", False, "Different pairs in the escape are a catch too: three, or catch-pairs."),
        SEARCH_DICE,
        amount("run-length", 3, "Consecutive values that get the thief away.", 2, 6),
        amount("catch-alike", 3, "Dice of one value that are a catch.", 2, 6),
        amount("catch-pairs", 3, "Different pairs that are a catch, with three-doubles.", 2, 6),
        HEAD_START,
    )
    entries = {
        "Ann: roll 3": "One die of the search, or of the escape.",
        "Ann: stop": "Banks the search.",
        "Ann: drop": "Gives the loot up, before any die of the escape.",
    }
    settled = (
        *Church.settled,
        "Search dice are no part of a run or a triple, and escape dice are no part of the loot.",
        "Giving up is not a catch.",
    )

    def __init__(self, header: Header) -> None:
        super().__init__(header)
        self._runs = _runs(self.numbers["run-length"], bool(self.numbers["wrap"]))

    def judge(self, dice: Sequence[int], priest: int) -> Outcome | None:
        options, values = self.numbers, set(dice)
        if any(run <= values for run in self._runs):
            return Outcome.GETS_AWAY
        counts = [dice.count(value) for value in values]
        pairs = len(counts) - counts.count(1)
        if options["catch-alike"] in counts or (options["three-doubles"] and pairs >= options["catch-pairs"]):
            return Outcome.CAUGHT
        return None
