"""What each choice at the table cost, and which had a clearly better one."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from attrs import frozen

from ....rules.analysis import filled
from ....rules.offers import Chance, move_behind
from ....rules.referee import Position, Referee
from ...report import Report
from ..bots.seating import seated
from ..intervals import Estimate, exactly
from ..luck import KeyedLuck
from ..playout import decide
from .choices import Choice, Moment, choice_of, decisions
from .exact import Weighed
from .judge import Judge
from .sampling import Sample, play_all

_COSTLIEST, _MOST_NAMED = 4, 8
_ENOUGH_GAMES = 150
_FULLY_SCREENED = 60  # More doubts than this share the same number of games.
_WORTH_NAMING, _SLIP, _BLUNDER = 0.01, 0.02, 0.08  # Of a sample's scale.


@frozen
class Mistake(Report):
    """`cost` is what `better` would have added for `who`: to the chance of winning, or in the review's `unit`."""

    at: int
    who: str
    played: str
    better: str
    cost: Estimate


@frozen
class Costed(Report):
    """A choice, and what `best` would have added. `margin` is None where the bot agreed, or could not judge."""

    at: int
    who: str
    played: str
    best: str
    cost: float
    margin: float | None
    exact: bool
    grade: Literal["slip", "blunder"] | None


class Doubt(NamedTuple):
    """A choice at the table that the bot would not have made."""

    at: int
    position: Position
    played: Choice
    preferred: Choice


def doubt_about(moment: Moment, judge: Judge) -> Doubt | None:
    referee, who = Referee(moment.position), moment.entry.actor
    bots, luck = seated(judge.rules, [judge.seat] * len(judge.rules.players)), KeyedLuck(0, moment.at)
    own = [offer for offer in referee.offers if offer.actor == who and not offer.optional]
    has_a_choice = not all(isinstance(offer, Chance) for offer in own)
    liked = bots[who].decide(referee, own, luck) if has_a_choice else decide(referee, bots, luck)
    chosen, preferred = move_behind(moment.entry, referee.offers), move_behind(filled(liked, 0, luck), referee.offers)
    if chosen is None or preferred is None or preferred == chosen or (own and liked.actor != who):
        return None
    return Doubt(moment.at, moment.position, choice_of(referee, chosen), choice_of(referee, preferred))


def _against_all(judge: Judge, doubts: Sequence[Doubt], games: int) -> Iterator[Mistake]:
    """Each doubt's best other choice, whose interval allows for its having been picked from them all.

    Where they are too many for the games, only the bot's own choice is tried.
    """
    for doubt in doubts:
        referee, who = Referee(doubt.position), doubt.played.actor
        others = [choice_of(referee, other) for other in decisions(referee, who)]
        choices = [doubt.played, *(other for other in others if other.text != doubt.played.text)]
        is_spread_thin = len(choices) > 4 and games * 4 // len(choices) < _ENOUGH_GAMES
        choices = [doubt.played, doubt.preferred] if is_spread_thin else choices
        sample = Sample(judge, [choice.outset for choice in choices], purpose="/choices")
        sample.play(2 * games if is_spread_thin else games * 4 // max(4, len(choices)))
        gains = {choices[n].text: sample.gain(n, 0, who, len(choices) - 1) for n in range(1, len(choices))}
        better = max(gains, key=lambda text: gains[text].p)
        yield Mistake(doubt.at, who, doubt.played.text, better, gains[better])


def measured(judge: Judge, doubts: Sequence[Doubt], favoured: set[int], games: int) -> tuple[list[Mistake], set[int]]:
    """Screen every doubt, then weigh again the worst, and the worst of those at `favoured` positions.

    It gives every doubt's last measure, and the positions of those that were weighed again.
    """
    screens = [Sample(judge, [doubt.played.outset, doubt.preferred.outset], purpose="/screen") for doubt in doubts]
    play_all(screens, max(1, games // 2 * _FULLY_SCREENED // max(_FULLY_SCREENED, len(doubts))))
    found = {
        at: Mistake(at, played.actor, played.text, preferred.text, screen.gain(1, 0, played.actor))
        for (at, _, played, preferred), screen in zip(doubts, screens, strict=True)
    }
    worst = sorted(doubts, key=lambda doubt: -found[doubt.at].cost.p)
    more = [doubt for doubt in worst[_COSTLIEST:] if found[doubt.at].cost.p > 0 and doubt.at in favoured]
    again = {each.at: each for each in _against_all(judge, worst[:_COSTLIEST] + more[:_COSTLIEST], 3 * games)}
    return list((found | again).values()), set(again)


def solved(moment: Moment, weighed: Weighed) -> Mistake:
    who = moment.entry.actor
    cost = -weighed.effect[moment.position.rules.players.index(who)]
    return Mistake(moment.at, who, weighed.played, weighed.best, exactly(cost))


def costliest(measures: Sequence[Mistake], scale: float) -> tuple[Mistake, ...]:
    clear = [each for each in measures if each.cost.low > 0 and each.cost.p >= _WORTH_NAMING * scale]
    return tuple(sorted(clear, key=lambda mistake: -mistake.cost.p)[:_MOST_NAMED])


def costed(moment: Moment, measure: Mistake | None, is_exact: bool, scale: float) -> Costed:
    """Only a cost that is clear of its interval has a grade."""
    if measure is None:
        referee = Referee(moment.position)
        chosen = move_behind(moment.entry, referee.offers)
        assert chosen is not None
        played = choice_of(referee, chosen).text
        return Costed(moment.at, moment.entry.actor, played, played, 0.0, None, False, None)
    cost, is_clear = max(0.0, measure.cost.p), measure.cost.low > 0
    grade = "blunder" if cost >= _BLUNDER * scale else "slip" if cost >= _SLIP * scale else None
    best, margin = measure.better if cost else measure.played, round(measure.cost.margin, 6)
    return Costed(moment.at, measure.who, measure.played, best, cost, margin, is_exact, grade if is_clear else None)
