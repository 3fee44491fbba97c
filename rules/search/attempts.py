"""Which positions of a turn are solved. That depends only on the table at the turn's start, and the entries since.

A turn has one budget. Its start is tried first, and then each later position that is still unsolved, with what is
left. So a position costs one budget at most, and so do all of a turn's positions together.

The game's last turn is the exception, since exact verdicts matter most there. Each of its positions has all that the
start left over.
"""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from ...events import Entry
from ...projections import Table
from ..analysis import Progress
from ..referee import Position
from .effort import MOST_POSITIONS, SECOND, Effort, GivenUp
from .sizing import FarFromTheEnd, Lucks, glance
from .solving import Beyond, Outlook, SolvedPositions, Solver
from .watching import Read

BUDGET = 0.85 * SECOND
_SHARE = 0.85
"""The first try may use this much of the budget. The last few entries of a turn need little."""
_LEAST = 2_000


class _Try(NamedTuple):
    solved: SolvedPositions | None
    left: float
    is_in_the_last_turn: bool = False


def past_rulings(entries: Sequence[Entry]) -> int:
    """Count the entries up to the last ruling. Nothing that was solved before it holds after it."""
    return max((number for number, entry in enumerate(entries, 1) if entry.ruling is not None), default=0)


class TurnAttempts:
    def __init__(
        self,
        solver: Solver,
        boundary: Table,
        luck: Lucks,
        budget: float = BUDGET,
        beyond: Beyond | None = None,
        reads: Sequence[Read] = (),
    ) -> None:
        """`reads` are those that `beyond` goes by."""
        self._solver, self._boundary, self._luck = solver, boundary, luck
        self._budget, self._beyond, self._reads = budget, beyond, reads
        self._tried: dict[tuple[Entry, ...], _Try] = {}

    def _try(self, entries: tuple[Entry, ...], left: float, progress: Progress) -> _Try:
        start, effort = Position(self._solver.rules, self._boundary, entries), Effort(min(left, _SHARE * self._budget))
        try:
            check = partial(progress, 0, MOST_POSITIONS)
            outlook = Outlook(self._reads) if self._beyond else glance(start, effort, self._luck, check)
        except GivenUp as why:
            return _Try(None, 0 if isinstance(why, FarFromTheEnd) else left - effort.spent)
        solved = self._solver.solve(start, progress, effort, self._beyond, outlook)
        return _Try(solved, left - effort.spent, outlook.turns == 1)

    def solutions(self, entries: tuple[Entry, ...], progress: Progress) -> tuple[list[SolvedPositions], float]:
        """What gets solved on the way to a position, latest first, and the budget that is left."""
        found, length, left = list[SolvedPositions](), past_rulings(entries), self._budget
        while length <= len(entries) and left > _LEAST:
            if (prefix := entries[:length]) not in self._tried:
                self._tried[prefix] = self._try(prefix, left, progress)
            solved, left, is_last = self._tried[prefix]
            found[:0] = [solved] if solved else []
            length = max(length + 1, solved.first_gap(entries) if solved else 0, len(entries) if is_last else 0)
        return found, left
