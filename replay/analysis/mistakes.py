"""Which choices at the table had a clearly better one."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from attrs import frozen

from ...events import Entry
from ...rules import Draw, Roll
from ...rules.analysis import filled
from ...rules.referee import Position, Referee
from ..report import Report
from .bots.seating import seated
from .choices import Choice, choice_of, decision_behind, decisions
from .intervals import Estimate
from .luck import KeyedLuck
from .playout import decide
from .runner import Runner
from .sampling import Sample, play_all

_COSTLIEST = 4
_WORTH_NAMING = 0.01


@frozen
class Mistake(Report):
    """`cost` is what `better` would have added to the chance that `who` wins."""

    at: int
    who: str
    played: str
    better: str
    cost: Estimate


class Doubt(NamedTuple):
    """A choice at the table that the bot would not have made."""

    at: int
    position: Position
    played: Choice
    preferred: Choice


def doubt_about(referee: Referee, entry: Entry, at: int, bot: str) -> Doubt | None:
    chosen = decision_behind(referee, entry)
    if chosen is None or len(decisions(referee, entry.actor, False)) < 2:
        return None
    bots, luck = seated(referee.rules, [bot] * len(referee.rules.players)), KeyedLuck(0, at)
    own = [offer for offer in referee.offers if offer.actor == entry.actor and not offer.optional]
    has_a_choice = not all(isinstance(offer, Roll | Draw) for offer in own)
    liked = bots[entry.actor].decide(referee, own, luck) if has_a_choice else decide(referee, bots, luck)
    preferred = decision_behind(referee, filled(liked, 0, luck))
    if preferred is None or preferred == chosen or (own and liked.actor != entry.actor):
        return None
    return Doubt(at, referee.position(), choice_of(referee, chosen), choice_of(referee, preferred))


def _weighed(runner: Runner, doubts: Sequence[Doubt], games: int) -> Iterator[Mistake]:
    """Weigh each doubt against every other choice, and keep those that had a clearly better one."""
    options: list[list[Choice]] = []
    for doubt in doubts:
        referee = Referee(doubt.position)
        others = [choice_of(referee, other) for other in decisions(referee, doubt.played.actor, False)]
        options.append([doubt.played, *(other for other in others if other.text != doubt.played.text)])
    samples = [Sample(runner, [choice.outset for choice in choices], "/choices") for choices in options]
    for sample in samples:
        sample.play(games * 4 // max(4, len(sample.outsets)))
    for doubt, choices, sample in zip(doubts, options, samples, strict=True):
        who = doubt.played.actor
        gains = {choices[n].text: sample.gain(n, 0, who, len(choices) - 1) for n in range(1, len(choices))}
        better = max(gains, key=lambda text: gains[text].p)
        if gains[better].low > 0 and gains[better].p >= _WORTH_NAMING:
            yield Mistake(doubt.at, who, doubt.played.text, better, gains[better])


def mistakes_among(runner: Runner, doubts: Sequence[Doubt], favoured: set[int], games: int) -> list[Mistake]:
    """Screen every doubt, then weigh the worst, and the worst of those at `favoured` positions. Costliest first."""
    screens = [Sample(runner, [doubt.played.outset, doubt.preferred.outset], "/screen") for doubt in doubts]
    play_all(screens, max(1, games // 2))
    losses = {doubt.at: screen.gain(1, 0, doubt.played.actor).p for doubt, screen in zip(doubts, screens, strict=True)}
    worst = sorted(doubts, key=lambda doubt: -losses[doubt.at])
    more = [doubt for doubt in worst[_COSTLIEST:] if losses[doubt.at] > 0 and doubt.at in favoured]
    found = _weighed(runner, worst[:_COSTLIEST] + more[:_COSTLIEST], 3 * games)
    return sorted(found, key=lambda mistake: -mistake.cost.p)
