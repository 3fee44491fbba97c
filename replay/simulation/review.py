"""Win chances over a whole game, its turning points, and its costliest choices.

Turn boundaries and doubtful choices are sampled coarsely. The largest are then measured again with
fresh luck, so that none is reported only for having been lucky in the first pass.
"""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, TypeVar, Unpack

from attrs import frozen

from ...events import Noted
from ...rules import Position, Referee
from ...rules.analysis import Decision
from ..logbook import Logbook, shelf_of
from ..notation.canonical import entry_text
from ..report import Report
from ..shelf import Spot
from ..story import turn_starts
from .choices import Choice, choice_of, decision_behind, decisions
from .intervals import Estimate
from .luck import KeyedLuck
from .playout import Line, analyst_of, bot_name, decide, filled, seated
from .runner import Runner, Settings
from .sampling import Sample, play_all
from .whatif import referee_at

T = TypeVar("T")

_MOST_POINTS, _MOST_DOUBTS = 60, 60
_TURNING_POINTS, _COSTLIEST = 5, 4
_WORTH_NAMING = 0.01


@frozen
class Point(Report):
    at: int
    round: int
    win: dict[str, Estimate]


@frozen
class Mistake(Report):
    """`cost` is what `better` would have added to the chance that `who` wins."""

    at: int
    who: str
    played: str
    better: str
    cost: Estimate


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


class Doubt(NamedTuple):
    """A choice at the table that the bot would not have made."""

    at: int
    position: Position
    played: Choice
    preferred: Choice


def _thinned(items: Sequence[T], most: int) -> list[T]:
    """Evenly spread, with the first and the last."""
    count = min(most, len(items))
    return [items[n * (len(items) - 1) // max(1, count - 1)] for n in range(count)]


def _doubt(referee: Referee, spot: Spot, at: int, bot: str) -> Doubt | None:
    entry, rules = spot.timeline.steps[at - 1].entry, referee.rules
    chosen = decision_behind(referee, entry)
    if chosen is None or len(decisions(referee, entry.actor, False)) < 2:
        return None
    bots, luck = seated(rules, [bot] * len(rules.players)), KeyedLuck(0, at)
    own = [offer for offer in referee.offers if offer.actor == entry.actor and not offer.optional]
    liked: Decision = (
        bots[entry.actor].decide(referee.table, own, luck) if len(own) > 1 else decide(referee, bots, luck)
    )
    if liked.actor != entry.actor and own:
        return None
    preferred = decision_behind(referee, filled(liked, 0, luck))
    if preferred is None or preferred == chosen:
        return None
    return Doubt(at, referee.position(), choice_of(referee, chosen), choice_of(referee, preferred))


def _walk(spot: Spot, bot: str) -> tuple[dict[int, Position], list[Doubt]]:
    """The positions between turns, and the doubtful choices, in one pass through the game."""
    stops = set(_thinned(sorted({0, spot.at, *(first - 1 for first in turn_starts(spot))}), _MOST_POINTS))
    referee, doubts = referee_at(spot, 0), list[Doubt]()
    positions = {0: referee.position()}
    for at, step in enumerate(spot.timeline.steps[: spot.at], 1):
        doubts += filter(None, [_doubt(referee, spot, at, bot)])
        referee.enter(step.entry)
        if at in stops:
            positions[at] = referee.position()
    return positions, _thinned(doubts, _MOST_DOUBTS)


def _mistakes(runner: Runner, doubts: Sequence[Doubt], games: int) -> Iterator[Mistake]:
    """Weigh each doubt against every other choice, and keep those that had a clearly better one."""
    options: list[list[Choice]] = []
    for doubt in doubts:
        referee = Referee(doubt.position)
        others = [choice_of(referee, other) for other in decisions(referee, doubt.played.actor, False)]
        options.append([doubt.played, *(other for other in others if other.text != doubt.played.text)])
    samples = [Sample(runner, [choice.line for choice in choices], "/choices") for choices in options]
    for sample in samples:
        sample.play(games * 4 // max(4, len(sample.lines)))
    for doubt, choices, sample in zip(doubts, options, samples, strict=True):
        who = doubt.played.actor
        gains = {choices[n].text: sample.gain(n, 0, who, len(choices) - 1) for n in range(1, len(choices))}
        better = max(gains, key=lambda text: gains[text].p)
        if gains[better].low > 0 and gains[better].p >= _WORTH_NAMING:
            yield Mistake(doubt.at, who, doubt.played.text, better, gains[better])


def _swing(sample: Sample, start: int, end: int) -> tuple[str, Estimate]:
    """The player whose chances moved most, and by how much."""
    gains = {player: sample.gain(end, start, player) for player in sample.rules.players}
    return max(gains.items(), key=lambda gain: (abs(gain[1].p), gain[1].p))


def review_of(spot: Spot, runner: Runner) -> Review:
    rules, steps = spot.timeline.rules, spot.timeline.steps
    bot, games = bot_name(rules, runner.bot), runner.games or 6 * analyst_of(rules).batch
    positions, doubts = _walk(spot, bot)
    stops = list(positions)
    curve = Sample(runner, [Line(position) for position in positions.values()]).play(games)
    rounds = [Referee(position).table.turns.round for position in positions.values()]

    ranked = sorted(range(len(stops) - 1), key=lambda n: -abs(_swing(curve, n, n + 1)[1].p))
    spans = {n: range(stops[n] + 1, stops[n + 1] + 1) for n in ranked[:_TURNING_POINTS]}
    inside = {n: [doubt for doubt in doubts if doubt.at in span] for n, span in spans.items()}
    closer = {
        n: Sample(
            runner, [*curve.lines[n : n + 2], *(c.line for d in inside[n] for c in (d.preferred, d.played))], "/turns"
        )
        for n in spans
    }
    play_all(list(closer.values()), 2 * games)

    screens = [Sample(runner, [doubt.played.line, doubt.preferred.line], "/screen") for doubt in doubts]
    play_all(screens, max(1, games // 2))
    losses = {doubt.at: screen.gain(1, 0, doubt.played.actor).p for doubt, screen in zip(doubts, screens, strict=True)}
    worst = sorted(doubts, key=lambda doubt: -losses[doubt.at])
    in_spans = [
        doubt for doubt in worst[_COSTLIEST:] if losses[doubt.at] > 0 and any(doubt.at in s for s in spans.values())
    ]
    mistakes = list(_mistakes(runner, worst[:_COSTLIEST] + in_spans[:_COSTLIEST], 3 * games))

    turning: list[TurningPoint] = []
    for n, sample in closer.items():
        (who, swing), span = _swing(sample, 0, 1), spans[n]
        by_choice = sum(sample.gain(line + 1, line, who).p for line in range(2, len(sample.lines), 2))
        is_ruled = any(steps[at - 1].entry.ruling is not None for at in span)
        point = TurningPoint(
            first=span[0],
            last=span[-1],
            round=rounds[n],
            entries=tuple(
                entry_text(s.entry, rules) for s in steps[span[0] - 1 : span[-1]] if not isinstance(s.entry, Noted)
            ),
            who=who,
            before=sample.win(0)[who].p,
            after=sample.win(1)[who].p,
            swing=swing,
            by_choice=round(by_choice, 6),
            cause="choice" if by_choice * swing.p > swing.p**2 / 2 else "ruling" if is_ruled else "luck",
            mistakes=tuple(mistake for mistake in mistakes if mistake.at in span),
        )
        turning += [point] * swing.is_clear
    points = tuple(Point(at, rounds[n], curve.win(n)) for n, at in enumerate(stops))
    turning.sort(key=lambda point: point.first)
    mistakes.sort(key=lambda mistake: -mistake.cost.p)
    return Review(spot.ref, bot, games, runner.seed, points, tuple(turning), tuple(mistakes))


def review(log: Logbook, ref: str, **settings: Unpack[Settings]) -> Review:
    """Win chances over a game, its turning points, and its costliest choices."""
    with Runner(settings) as runner:
        return review_of(shelf_of(log).spot(ref), runner)
