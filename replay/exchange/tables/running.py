"""Figures that are totals so far, or finishing places, and not points."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import chain, pairwise
from math import log
from statistics import pvariance

from ....events.points import points_text
from ..plays.play import Play, Row, Score
from .headings import is_numbered

_Columns = Sequence[Sequence[float]]

_CLEARLY_EACH = 3.0
_CLEARLY_RUNNING = -3.0
_NEVER_NEGATIVE = 1.5
_A_FALL = 0.7
_A_FALL_TO_NOTHING = 1.5
_A_MATCH = 1.0


def _matches(columns: _Columns) -> int:
    """How often a row has the same amount twice, as when the losers each pay the winner."""
    amounts = ([abs(figure) for figure in row if figure] for row in zip(*columns, strict=False))
    return sum(len(set(row)) < len(row) for row in amounts)


def _evidence_for_each(plays: Sequence[_Columns]) -> float:
    """Roughly the log of how much likelier the figures are as points than as totals so far.

    Points are much alike from row to row. So the true reading is the one under which they vary less: the figures
    themselves, or the steps from each to the next. Totals seldom fall in a game whose figures are never negative.
    """
    stepped = [[[after - before for before, after in pairwise([0, *column])] for column in play] for play in plays]
    columns = [column for play in plays for column in play]
    figures, steps = list(chain(*columns)), [step for play in stepped for step in chain(*play)]
    if len(figures) == len(columns) or not any(figures):
        return _CLEARLY_EACH
    evidence = len(figures) / 2 * log((pvariance(steps) + 1e-9) / (pvariance(figures) + 1e-9))
    if min(figures) < 0:
        return evidence + _A_MATCH * (sum(map(_matches, plays)) - sum(map(_matches, stepped)))
    falls = [after for column in columns for before, after in pairwise(column) if after < before]
    if not falls and any(column[0] < column[-1] for column in columns):
        return min(evidence, 0)
    return evidence + _NEVER_NEGATIVE + _A_FALL * len(falls) + _A_FALL_TO_NOTHING * falls.count(0)


def _by_player(plays: Sequence[Play]) -> list[list[float]]:
    columns: dict[str, list[float]] = {}
    for play in plays:
        for row in play.rows:
            for seat, score in zip(play.seats, row.scores, strict=True):
                if score:
                    columns.setdefault(seat.name, []).append(float(score.value))
    return list(columns.values())


def may_be_running(plays: Sequence[Play]) -> bool:
    """Categories never are. Separate plays seldom are, so it takes clear evidence to suspect that of them."""
    if all(len(play.rows) < 2 for play in plays):
        is_one_game = len({play.playing for play in plays}) == 1 and all(play.winners is None for play in plays)
        return is_one_game and len(plays) > 3 and _evidence_for_each([_by_player(plays)]) < _CLEARLY_RUNNING
    in_rounds = [
        play for play in plays if all(is_numbered(row.label or "1") or row.label[0].isdigit() for row in play.rows)
    ]
    return _evidence_for_each([_by_player([play]) for play in in_rounds]) < _CLEARLY_EACH


def may_be_places(plays: Sequence[Play]) -> bool:
    """Whether every row's figures run 1, 2, 3, with or without ties. A lone 1 and 2 are only a score."""

    def is_a_ranking(row: Row) -> bool:
        values = sorted(score.value for score in row.scores if score)
        is_next = (value in (before, before + 1, n) for n, (before, value) in enumerate(pairwise(values), 2))
        return len(values) > 1 and values[0] == 1 and all(is_next)

    rows = [row for play in plays for row in play.rows if any(row.scores)]
    return sum(map(bool, chain(*(row.scores for row in rows)))) > 2 and all(map(is_a_ranking, rows))


def differences(rows: Sequence[Row], names: Sequence[str], so_far: dict[str, Fraction]) -> tuple[Row, ...]:
    """What was scored in each row. `so_far` has each player's total before them, and is brought up to date."""
    scored: list[Row] = []
    for row in rows:
        gains: list[Score | None] = []
        for name, score in zip(names, row.scores, strict=True):
            gain = score and score.value - so_far.get(name, 0)
            gains.append(None if gain is None else Score(points_text(gain), gain))
            so_far |= {name: score.value} if score else {}
        scored.append(Row(row.label, tuple(gains)))
    return tuple(scored)
