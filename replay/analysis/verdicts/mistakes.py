"""What each choice at the table cost, and which had a clearly better one."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from attrs import frozen

from ...report import Report
from ..intervals import Estimate, exactly
from .choices import ChoicePoint, choice_of, moves_to_weigh, text_of
from .paired_playouts import Method
from .reasons import reason_between
from .remarks import advice_on, declined
from .weighing import BLUNDER, Line, Weighing, best_of, is_best, solved_lines

_MOST_NAMED = 8
_WORTH_NAMING, _SLIP = 0.01, 0.02  # Of a sample's scale.

ChoiceVerdict = Literal["best", "too close to call", "slightly worse", "slip", "blunder", "not judged", "hand unknown"]


@frozen
class ReviewedChoice(Report):
    """A choice at the table, beside the `best` one that was found.

    `gain` is what `best` would have added for `who`, as a what-if gives it, and `cost` is its middle.
    Only where that is clear of its interval is `best` also called `better`, and only then can there be a `grade`.
    `margin` is None where the choice was not judged. `advice` names `best` in a sentence. Where that was `better`,
    `reason` says what each of the two does, and `paid_off` whether luck made up for it.
    """

    at: int
    who: str
    played: str
    best: str
    better: str | None = None
    gain: Estimate | None = None
    cost: float = 0.0
    margin: float | None = None
    exact: bool = False
    grade: Literal["slip", "blunder"] | None = None
    verdict: ChoiceVerdict = "not judged"
    advice: str | None = None
    reason: str | None = None
    paid_off: bool = False


@frozen
class Judged:
    """The best other choice, by its number in `moves_to_weigh`, with its `gain` and `shift` as in a `Line`.

    `worth` is what the choice that was made is worth to its player.
    """

    rival: int
    gain: Estimate
    shift: tuple[float, ...]
    is_best: bool
    is_exact: bool
    worth: Estimate


def _judged(lines: Sequence[Line], is_exact: bool, worth: Estimate) -> Judged:
    rival = 1 + best_of(lines[1:])
    shift = tuple(each.p for each in lines[rival].shift)
    return Judged(rival, lines[rival].gain, shift, is_best(lines), is_exact, worth)


def solved(moment: ChoicePoint, worths: Sequence[Sequence[float]], direction: int) -> Judged:
    seat = moment.position.rules.players.index(moment.entry.actor)
    return _judged(solved_lines(worths, seat, direction), True, exactly(worths[0][seat]))


class ChoiceToWeigh(NamedTuple):
    """A task for a worker."""

    method: Method
    moment: ChoicePoint


def weigh(task: ChoiceToWeigh) -> Judged:
    referee, entry = task.moment.referee(), task.moment.entry
    starts = [choice_of(referee, move).start for move in moves_to_weigh(referee, entry)]
    weighing = Weighing(task.method, starts, seat := referee.rules.players.index(entry.actor))
    return _judged(weighing.judged(), False, weighing.sample.worth()[seat])


def kindest(judged: Sequence[Judged]) -> int:
    """Where a player may have held one of several hands, the choice is judged by the one that suits it best."""
    return min(range(len(judged)), key=lambda n: (judged[n].gain.low > 0, judged[n].gain.p))


def reviewed(moment: ChoicePoint, judged: Judged | None, scale: float) -> ReviewedChoice:
    referee, at, who = moment.referee(), moment.at, moment.entry.actor
    moves = moves_to_weigh(referee, moment.entry)
    played = text_of(moves[0], referee.rules)
    if judged is None:
        is_unknown = referee.rules.secret_stock and not moment.hands
        return ReviewedChoice(at, who, played, played, verdict="hand unknown" if is_unknown else "not judged")
    best, gain, margin = text_of(moves[judged.rival], referee.rules), judged.gain, round(judged.gain.margin, 6)
    if gain.p <= 0:
        verdict = "best" if judged.is_best else "too close to call"
        return ReviewedChoice(at, who, played, played, margin=margin, exact=judged.is_exact, verdict=verdict)
    sides = [moves[0], moves[judged.rival]]
    advice = advice_on(referee, sides[0], sides[1], gain.is_clear, judged.is_exact)
    if not gain.is_clear:
        verdict = "too close to call"
        return ReviewedChoice(at, who, played, best, None, gain, gain.p, margin, verdict=verdict, advice=advice)
    grade = "blunder" if gain.p >= BLUNDER * scale else "slip" if gain.p >= _SLIP * scale else None
    reason = reason_between(moment, sides[:1] if declined(referee, *sides) else sides)
    figures = (gain, gain.p, margin, judged.is_exact)
    return ReviewedChoice(at, who, played, best, best, *figures, grade, grade or "slightly worse", advice, reason)


def costliest(choices: Iterable[ReviewedChoice], scale: float) -> tuple[ReviewedChoice, ...]:
    clear = [choice for choice in choices if choice.better and choice.cost >= _WORTH_NAMING * scale]
    return tuple(sorted(clear, key=lambda choice: -choice.cost)[:_MOST_NAMED])
