"""The budget of a search. Work is counted and never timed, so that an answer is the same on any machine.

A unit of work is about a microsecond on an ordinary core.
"""

from math import inf

from ...events import Entry, Rolled, RolledNamed
from ..ruleset import RuleSet

SECOND = 1_000_000
MOST_POSITIONS = 100_000

OPENING = 25
"""The work of starting a referee at a turn, and of seeing where its entries led."""
POSITION, MOVE = 25, 4
"""The work of listing a position's moves, and of each move."""
_STEP, _STEP_FROM_A_FILE, _DIE = 3, 10, 7


class GivenUp(Exception):
    """The search would take more than its budget, or it met a key that cannot be trusted."""


class Effort:
    def __init__(self, work: float = inf) -> None:
        self.work, self.spent = work, 0

    @property
    def left(self) -> float:
        return self.work - self.spent

    def expect(self, work: float) -> None:
        """Give up now, if this much is still to come."""
        if self.spent + work > self.work:
            raise GivenUp

    def spend(self, work: int) -> None:
        self.expect(work)
        self.spent += work


def step_work(rules: RuleSet) -> int:
    """The least work of one entry. Rules from a file are slower, since all that they do is vetted."""
    return _STEP_FROM_A_FILE if rules.header.source else _STEP


def dice_work(entry: Entry) -> int:
    """What an entry's dice add to its work."""
    return _DIE * max(0, len(entry.faces) - 1) if isinstance(entry, Rolled | RolledNamed) else 0


def lead_work(rules: RuleSet) -> int:
    """The work of finding the turn that follows one way for a turn to end."""
    return 30 + 5 * step_work(rules)
