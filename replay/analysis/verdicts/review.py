"""A whole game's worth turn by turn, its turning points, what each choice cost, and each player's luck.

What cannot be solved is sampled coarsely. The largest swings and costs are then measured again with
fresh luck, so that none is reported only for having been lucky in the first pass.
"""

from collections.abc import Sequence
from math import fsum
from typing import Literal, TypeVar, Unpack

from attrs import frozen

from ....events import Noted
from ....rules.referee import Referee
from ....rules.search.node import Unit
from ...job import checkpoint
from ...logbook import Logbook, store_of
from ...notation.canonical import entry_text
from ...report import Report
from ...store.store import Location
from ...views.story import turn_starts
from ..bots.strength import Strength
from ..intervals import Estimate
from ..playout import StartingPoint
from ..study import Settings, Study
from .choices import ChoicePoint, is_a_choice, starting_point
from .exact import SolvedChoice
from .judge import Judge, natural_unit
from .mistakes import Disagreement, ReviewedChoice, costliest, disagreement_at, measure_twice, reviewed, solved_rival
from .paired_playouts import Sample, play_all
from .whatif import referee_at

T = TypeVar("T")

_Line = tuple[Sample, int]

_MOST_POINTS = 60
_TURNING_POINTS, _A_SWING = 5, 0.02


@frozen
class Point(Report):
    """What a position is worth to each player, in the review's `unit`."""

    at: int
    round: int
    worth: dict[str, Estimate]
    exact: bool


@frozen
class TurningPoint(Report):
    """Entries `first` to `last` moved the chances of `who` most. `by_choice` is the part that choices made."""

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


@frozen
class Account(Report):
    """start + luck - cost = result. Luck is all that was not the player's own choice: dice, rulings and rivals.

    Where the lowest score is best, mistakes add to it, so `cost` is below 0.
    """

    start: float
    luck: float
    cost: float
    result: float


@frozen
class Review(Report):
    ref: str
    bot: str
    games: int
    seed: int
    points: tuple[Point, ...]
    turning_points: tuple[TurningPoint, ...]
    costliest: tuple[ReviewedChoice, ...]
    unit: Unit
    choices: tuple[ReviewedChoice, ...]
    players: dict[str, Account]
    exact: bool
    basis: str
    strength: Strength | None
    lowest_wins: bool


def _thinned(items: Sequence[T], most: int) -> list[T]:
    """Cut a long list down to evenly spaced items, keeping the first and the last."""
    count = min(most, len(items))
    return [items[n * (len(items) - 1) // max(1, count - 1)] for n in range(count)]


def _walk(location: Location) -> tuple[dict[int, StartingPoint], list[ChoicePoint]]:
    """The positions between turns, and the choices, in one pass through the game."""
    stops = set(_thinned(sorted({0, location.at, *(first - 1 for first in turn_starts(location))}), _MOST_POINTS))
    referee, moments = referee_at(location, 0), list[ChoicePoint]()
    positions = {0: referee.position()}
    for at, step in enumerate(location.timeline.steps[: location.at], 1):
        checkpoint()
        if is_a_choice(referee, step.entry):
            moments.append(ChoicePoint(at, referee.position(), step.entry))
        referee.enter(step.entry)
        if at in stops:
            positions[at] = referee.position()
    owed = {
        location.at: location.timeline.owed(location.at)
    }  # An earlier choice to roll counts in the turn that follows it.
    return {at: starting_point(position, owed.get(at)) for at, position in positions.items()}, moments


def _round_of(line: StartingPoint) -> int:
    return Referee(line.position).table.turns.round


def _point(at: int, curve: Sample, line: int) -> Point:
    return Point(at, _round_of(curve.starts[line]), curve.worth(line), curve.worths[line] is not None)


def _swing(sample: Sample, start: int, end: int) -> tuple[str, Estimate]:
    """The player whose worth moved most, and by how much."""
    gains = {player: sample.gain(end, start, player) for player in sample.players}
    return max(gains.items(), key=lambda gain: (abs(gain[1].p), gain[1].p))


def _largest_turns(curve: Sample, stops: Sequence[int], disagreements: Sequence[Disagreement]) -> dict[range, Sample]:
    """Set up a second sample for each of the turns that swung most.

    Its starts are the turn's two ends, and then the bot's choice and the player's for each disagreement in the turn.
    """
    largest = sorted(range(len(stops) - 1), key=lambda n: -abs(_swing(curve, n, n + 1)[1].p))[:_TURNING_POINTS]
    closer: dict[range, Sample] = {}
    for n in sorted(largest):
        span = range(stops[n] + 1, stops[n + 1] + 1)
        choices = [
            choice.start
            for disagreement in disagreements
            if disagreement.at in span
            for choice in (disagreement.preferred, disagreement.played)
        ]
        worths = [*curve.worths[n : n + 2], *[None] * len(choices)]
        closer[span] = Sample(curve.judge, [*curve.starts[n : n + 2], *choices], worths, "/turns")
    return closer


def _turning_point(location: Location, span: range, sample: Sample, solved: dict[int, SolvedChoice]) -> TurningPoint:
    who, swing = _swing(sample, 0, 1)
    entries = [
        step.entry for step in location.timeline.steps[span[0] - 1 : span[-1]] if not isinstance(step.entry, Noted)
    ]
    by_choice = sum(sample.gain(line + 1, line, who).p for line in range(2, len(sample.starts), 2))
    by_choice += sum(solved[at].effect[sample.players.index(who)] for at in span if at in solved)
    is_ruled = any(entry.ruling is not None for entry in entries)
    return TurningPoint(
        first=span[0],
        last=span[-1],
        round=_round_of(sample.starts[0]),
        entries=tuple(entry_text(entry, sample.judge.rules) for entry in entries),
        who=who,
        before=sample.worth(0)[who].p,
        after=sample.worth(1)[who].p,
        swing=swing,
        by_choice=round(by_choice, 6),
        cause="choice" if by_choice * swing.p > swing.p**2 / 2 else "ruling" if is_ruled else "luck",
    )


def _account(player: str, first: _Line, last: _Line, choices: Sequence[ReviewedChoice]) -> Account:
    start, result = (sample.worth(line)[player].p for sample, line in (first, last))
    cost = round(first[0].judge.direction * fsum(choice.cost for choice in choices if choice.who == player), 9) + 0.0
    return Account(start, round(result - start + cost, 9), cost, result)


def review_of(location: Location, study: Study, wins: bool = False) -> Review:
    stops, moments = _walk(location)
    rules = location.timeline.rules
    judge = Judge(rules, study, "win" if wins else natural_unit(rules))
    worths, found = judge.solve_game(list(stops.values()), moments)
    solved = {moment.at: each for moment, each in zip(moments, found, strict=True) if each}
    curve = Sample(judge, list(stops.values()), worths)
    is_exact = curve.is_exact and len(solved) == len(moments)
    games = 0 if is_exact else study.games or 6 * judge.batch
    scale = curve.play(games).scale()

    unsolved = [moment for moment in moments if moment.at not in solved and judge.is_proved]
    disagreements = [disagreement for moment in unsolved if (disagreement := disagreement_at(moment, judge))]
    closer = _largest_turns(curve, list(stops), disagreements)
    play_all(list(closer.values()), 2 * games)

    lines: dict[int, _Line] = {at: (curve, line) for line, at in enumerate(stops)}
    for span, sample in closer.items():  # The second measure replaces the first, so a position has one figure.
        lines |= {span[0] - 1: (sample, 0), span[-1]: (sample, 1)}

    rough, confirmed = measure_twice(judge, disagreements, {at for span in closer for at in span}, games)
    confirmed |= {moment.at: solved_rival(moment, solved[moment.at]) for moment in moments if moment.at in solved}
    rivals = rough | confirmed
    choices = tuple(reviewed(moment, rivals.get(moment.at), moment.at in solved, scale) for moment in moments)
    turning = (_turning_point(location, span, sample, solved) for span, sample in closer.items())
    return Review(
        ref=location.ref,
        bot=str(judge.bot),
        games=games,
        seed=study.seed,
        points=tuple(_point(at, *line) for at, line in lines.items()),
        turning_points=tuple(
            point for point in turning if point.swing.is_clear and abs(point.swing.p) >= _A_SWING * scale
        ),
        costliest=costliest((choice for choice in choices if choice.at in confirmed), scale),
        unit=judge.unit,
        choices=choices,
        players={player: _account(player, lines[0], lines[location.at], choices) for player in rules.players},
        exact=is_exact,
        basis=judge.basis(games, " a point", bool(solved)),
        strength=None if is_exact else judge.strength,
        lowest_wins=judge.direction < 0,
    )


def review(log: Logbook, ref: str, *, wins: bool = False, **settings: Unpack[Settings]) -> Review:
    """A game turn by turn, and the cost of every choice. `wins` judges a game for points by win chances."""
    with Study(settings) as study:
        return review_of(store_of(log).locate(ref), study, wins)
