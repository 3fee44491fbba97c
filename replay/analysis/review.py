"""Win chances over a whole game, its turning points, and its costliest choices.

Turn boundaries and doubtful choices are sampled coarsely. The largest are then measured again with
fresh luck, so that none is reported only for having been lucky in the first pass.
"""

from collections.abc import Sequence
from typing import Literal, TypeVar, Unpack

from attrs import frozen

from ...events import Noted
from ...rules.referee import Position, Referee
from ..logbook import Logbook, store_of
from ..notation.canonical import entry_text
from ..report import Report
from ..store.finding import Spot
from ..views.story import turn_starts
from .bots.seating import analyst_of, bot_name
from .choices import outset_from
from .intervals import Estimate
from .mistakes import Doubt, Mistake, doubt_about, mistakes_among
from .playout import Outset
from .runner import Runner, Settings
from .sampling import Sample, play_all
from .stopping import checkpoint
from .whatif import referee_at

T = TypeVar("T")

_MOST_POINTS, _MOST_DOUBTS = 60, 60
_TURNING_POINTS = 5


@frozen
class Point(Report):
    at: int
    round: int
    win: dict[str, Estimate]


@frozen
class TurningPoint(Report):
    """Entries `first` to `last` moved the chances of `who` most. `by_choice` is the part that dice did not decide."""

    first: int
    last: int
    round: int
    entries: tuple[str, ...]
    who: str
    before: float
    after: float
    swing: Estimate
    by_choice: float
    cause: Literal["luck", "choice", "ruling"]
    mistakes: tuple[Mistake, ...]


@frozen
class Review(Report):
    ref: str
    bot: str
    games: int
    seed: int
    points: tuple[Point, ...]
    turning_points: tuple[TurningPoint, ...]
    costliest: tuple[Mistake, ...]


def _thinned(items: Sequence[T], most: int) -> list[T]:
    """Evenly spread, with the first and the last."""
    count = min(most, len(items))
    return [items[n * (len(items) - 1) // max(1, count - 1)] for n in range(count)]


def _walk(spot: Spot, bot: str) -> tuple[dict[int, Position], list[Doubt]]:
    """The positions between turns, and the doubtful choices, in one pass through the game."""
    stops = set(_thinned(sorted({0, spot.at, *(first - 1 for first in turn_starts(spot))}), _MOST_POINTS))
    referee, doubts = referee_at(spot, 0), list[Doubt]()
    positions = {0: referee.position()}
    for at, step in enumerate(spot.timeline.steps[: spot.at], 1):
        checkpoint()
        doubts += filter(None, [doubt_about(referee, step.entry, at, bot)])
        referee.enter(step.entry)
        if at in stops:
            positions[at] = referee.position()
    return positions, _thinned(doubts, _MOST_DOUBTS)


def _swing(sample: Sample, start: int, end: int) -> tuple[str, Estimate]:
    """The player whose chances moved most, and by how much."""
    gains = {player: sample.gain(end, start, player) for player in sample.rules.players}
    return max(gains.items(), key=lambda gain: (abs(gain[1].p), gain[1].p))


def _turning_point(spot: Spot, span: range, sample: Sample, mistakes: Sequence[Mistake]) -> TurningPoint:
    """The sample's lines are the span's two ends, then the bot's choice and the table's for each doubt in it."""
    who, swing = _swing(sample, 0, 1)
    entries = [step.entry for step in spot.timeline.steps[span[0] - 1 : span[-1]] if not isinstance(step.entry, Noted)]
    by_choice = sum(sample.gain(line + 1, line, who).p for line in range(2, len(sample.outsets), 2))
    is_ruled = any(entry.ruling is not None for entry in entries)
    return TurningPoint(
        first=span[0],
        last=span[-1],
        round=_round_of(sample.outsets[0]),
        entries=tuple(entry_text(entry, sample.rules) for entry in entries),
        who=who,
        before=sample.win(0)[who].p,
        after=sample.win(1)[who].p,
        swing=swing,
        by_choice=round(by_choice, 6),
        cause="choice" if by_choice * swing.p > swing.p**2 / 2 else "ruling" if is_ruled else "luck",
        mistakes=tuple(mistake for mistake in mistakes if mistake.at in span),
    )


def _round_of(line: Outset) -> int:
    return Referee(line.position).table.turns.round


def review_of(spot: Spot, runner: Runner) -> Review:
    rules = spot.timeline.rules
    bot, games = bot_name(rules, runner.bot), runner.games or 6 * analyst_of(rules).batch
    positions, doubts = _walk(spot, bot)
    stops = list(positions)
    owed = {spot.at: spot.timeline.owed(spot.at)}  # An earlier choice to roll counts in the turn that follows it.
    curve = Sample(runner, [outset_from(position, owed.get(at)) for at, position in positions.items()]).play(games)
    points = tuple(Point(at, _round_of(curve.outsets[n]), curve.win(n)) for n, at in enumerate(stops))

    largest = sorted(range(len(stops) - 1), key=lambda n: -abs(_swing(curve, n, n + 1)[1].p))[:_TURNING_POINTS]
    closer: dict[range, Sample] = {}
    for n in sorted(largest):
        span = range(stops[n] + 1, stops[n + 1] + 1)
        choices = [choice.outset for doubt in doubts if doubt.at in span for choice in (doubt.preferred, doubt.played)]
        closer[span] = Sample(runner, [*curve.outsets[n : n + 2], *choices], "/turns")
    play_all(list(closer.values()), 2 * games)

    mistakes = mistakes_among(runner, doubts, {at for span in closer for at in span}, games)
    turning = (_turning_point(spot, span, sample, mistakes) for span, sample in closer.items())
    clear = tuple(point for point in turning if point.swing.is_clear)
    return Review(spot.ref, bot, games, runner.seed, points, clear, tuple(mistakes))


def review(log: Logbook, ref: str, **settings: Unpack[Settings]) -> Review:
    """Win chances over a game, its turning points, and its costliest choices."""
    with Runner(settings) as runner:
        return review_of(store_of(log).spot(ref), runner)
