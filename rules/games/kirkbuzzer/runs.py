"""Runs against triples: the priest never rolls, and the thief rolls for three values in a row."""

from collections.abc import Sequence

from ... import Option
from .church import Church, Outcome, forgiven_option, rounds_option

RUNS = ({1, 2, 3}, {2, 3, 4}, {3, 4, 5}, {4, 5, 6})
WRAPPED_RUNS = (*RUNS, {5, 6, 1}, {6, 1, 2})


class Runs(Church):
    title = "Kirkbuzzer: runs against triples"
    about = "When the priest wakes, the thief rolls for a run of three, and a triple is a catch."
    priest_rolls = False
    may_give_up = True
    options = (
        rounds_option(12),
        forgiven_option(1),
        Option("wrap", False, "5-6-1 and 6-1-2 are runs too."),
        Option("three-doubles", False, "Three different pairs in the escape are a catch too."),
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

    def judge(self, dice: Sequence[int], priest: int) -> Outcome | None:
        options, values = self.numbers, set(dice)
        if any(run <= values for run in (WRAPPED_RUNS if options["wrap"] else RUNS)):
            return Outcome.GETS_AWAY
        counts = [dice.count(value) for value in values]
        if 3 in counts or (options["three-doubles"] and counts.count(2) == 3):
            return Outcome.CAUGHT
        return None
