"""Score sheets on which each row is the total so far."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from ....events.points import points_text
from ..plays.play import Row, Score


def _columns(rows: Sequence[Row]) -> list[list[Fraction]]:
    return [[score.value for score in column if score] for column in zip(*(row.scores for row in rows), strict=True)]


def may_be_running(rows: Sequence[Row]) -> bool:
    """Whether nobody's figures ever fall, in enough rows to make that unlikely for scores."""
    columns = _columns(rows)
    rising = all(len(column) > 2 and all(a <= b for a, b in pairwise(column)) for column in columns)
    return len(columns) > 1 and rising and any(column[0] < column[-1] for column in columns)


def ends_on(rows: Sequence[Row], totals: Sequence[Score | None]) -> bool:
    """Whether the totals are everyone's last figures, and not the sums."""
    pairs = list(zip(_columns(rows), totals, strict=True))
    if not all(column and total and total.value == column[-1] for column, total in pairs):
        return False
    return sum(sum(column) != column[-1] for column, _ in pairs) > 1


def differences(rows: Sequence[Row]) -> list[Row]:
    """What was scored in each row."""
    so_far, scored = [Fraction(0)] * len(rows[0].scores), list[Row]()
    for row in rows:
        gains = [score and score.value - before for score, before in zip(row.scores, so_far, strict=True)]
        so_far = [before + (gain or 0) for before, gain in zip(so_far, gains, strict=True)]
        scored.append(Row(row.label, tuple(None if gain is None else Score(points_text(gain), gain) for gain in gains)))
    return scored
