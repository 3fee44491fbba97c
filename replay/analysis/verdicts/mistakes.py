"""What each choice at the table cost, and which had a clearly better one."""

from collections.abc import Iterable, Sequence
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
from .choices import Choice, ChoicePoint, choice_of, decisions
from .exact import SolvedChoice
from .judge import Judge
from .paired_playouts import Sample, play_all

_COSTLIEST, _MOST_NAMED = 4, 8
_ENOUGH_GAMES = 150
_FULLY_SCREENED = 60  # More disagreements than this share the same number of games.
_WORTH_NAMING, _SLIP, _BLUNDER = 0.01, 0.02, 0.08  # Of a sample's scale.


@frozen
class ReviewedChoice(Report):
    """A choice at the table, beside the `best` one that was found.

    `gain` is what `best` would have added for `who`, as a what-if gives it, and `cost` is its middle.
    Only where that is clear of its interval is `best` also called `better`, and only then can there be a `grade`.
    `margin` is None where the bot agreed with the choice, or could not judge it.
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


class Rival(NamedTuple):
    """The best of the choices that were not made, and what it gains over the one that was."""

    text: str
    gain: Estimate


class Disagreement(NamedTuple):
    """A choice at the table that the bot would not have made."""

    at: int
    position: Position
    played: Choice
    preferred: Choice


def disagreement_at(moment: ChoicePoint, judge: Judge) -> Disagreement | None:
    referee, who = Referee(moment.position), moment.entry.actor
    bots, luck = seated(judge.rules, [judge.ready_bot] * len(judge.rules.players)), KeyedLuck(0, moment.at)
    own = [offer for offer in referee.offers if offer.actor == who and not offer.optional]
    has_a_choice = not all(isinstance(offer, Chance) for offer in own)
    liked = bots[who].decide(referee, own, luck) if has_a_choice else decide(referee, bots, luck)
    chosen, preferred = move_behind(moment.entry, referee.offers), move_behind(filled(liked, 0, luck), referee.offers)
    if chosen is None or preferred is None or preferred == chosen or (own and liked.actor != who):
        return None
    return Disagreement(moment.at, moment.position, choice_of(referee, chosen), choice_of(referee, preferred))


def _best_rival(judge: Judge, disagreement: Disagreement, games: int) -> Rival:
    """Play out every other choice, or only the bot's if there are too many for the games.

    The interval is widened, because the rival is the best of several.
    """
    referee, who = Referee(disagreement.position), disagreement.played.actor
    others = [choice_of(referee, other) for other in decisions(referee, who)]
    choices = [disagreement.played, *(other for other in others if other.text != disagreement.played.text)]
    is_spread_thin = len(choices) > 4 and games * 4 // len(choices) < _ENOUGH_GAMES
    choices = [disagreement.played, disagreement.preferred] if is_spread_thin else choices
    sample = Sample(judge, [choice.start for choice in choices], purpose="/choices")
    sample.play(2 * games if is_spread_thin else games * 4 // max(4, len(choices)))
    rivals = (Rival(choices[n].text, sample.gain(n, 0, who, len(choices) - 1)) for n in range(1, len(choices)))
    return max(rivals, key=lambda rival: rival.gain.p)


def measure_twice(
    judge: Judge, disagreements: Sequence[Disagreement], favoured: set[int], games: int
) -> tuple[dict[int, Rival], dict[int, Rival]]:
    """Measure every disagreement roughly. Then measure the worst again, and the worst of those at `favoured` positions.

    It returns the rivals from the first pass and from the second, by position.
    """
    screens = [
        Sample(judge, [disagreement.played.start, disagreement.preferred.start], purpose="/screen")
        for disagreement in disagreements
    ]
    play_all(screens, max(1, games // 2 * _FULLY_SCREENED // max(_FULLY_SCREENED, len(disagreements))))
    rough = {
        disagreement.at: Rival(disagreement.preferred.text, screen.gain(1, 0, disagreement.played.actor))
        for disagreement, screen in zip(disagreements, screens, strict=True)
    }
    worst = sorted(disagreements, key=lambda disagreement: -rough[disagreement.at].gain.p)
    more = [
        disagreement
        for disagreement in worst[_COSTLIEST:]
        if rough[disagreement.at].gain.p > 0 and disagreement.at in favoured
    ]
    return rough, {
        disagreement.at: _best_rival(judge, disagreement, 3 * games)
        for disagreement in worst[:_COSTLIEST] + more[:_COSTLIEST]
    }


def solved_rival(moment: ChoicePoint, solved: SolvedChoice) -> Rival:
    return Rival(solved.best, exactly(-solved.effect[moment.position.rules.players.index(moment.entry.actor)]))


def reviewed(moment: ChoicePoint, rival: Rival | None, is_exact: bool, scale: float) -> ReviewedChoice:
    referee, at, who = Referee(moment.position), moment.at, moment.entry.actor
    chosen = move_behind(moment.entry, referee.offers)
    assert chosen is not None
    played = choice_of(referee, chosen).text
    if rival is None:
        return ReviewedChoice(at, who, played, played)
    best, gain, margin = rival.text, rival.gain, round(rival.gain.margin, 6)
    if gain.p <= 0:
        return ReviewedChoice(at, who, played, played, margin=margin, exact=is_exact)
    grade = "blunder" if gain.p >= _BLUNDER * scale else "slip" if gain.p >= _SLIP * scale else None
    better, grade = (best, grade) if gain.is_clear else (None, None)
    return ReviewedChoice(at, who, played, best, better, gain, gain.p, margin, is_exact, grade)


def costliest(choices: Iterable[ReviewedChoice], scale: float) -> tuple[ReviewedChoice, ...]:
    clear = [choice for choice in choices if choice.better and choice.cost >= _WORTH_NAMING * scale]
    return tuple(sorted(clear, key=lambda choice: -choice.cost)[:_MOST_NAMED])
