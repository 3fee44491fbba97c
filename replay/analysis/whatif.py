"""Win chances at a position, and beside what could have been entered there."""

from typing import Literal, Unpack

from attrs import frozen

from ...events import Chose
from ...rules import Referee
from ..logbook import Logbook, store_of
from ..notation.canonical import entry_text
from ..report import Report
from ..store.finding import Spot
from .choices import Choice, after, choice_of, decision_behind, decisions, line_from, typed_choice
from .intervals import Estimate
from .playout import analyst_of
from .runner import Runner, Settings
from .sampling import Sample

Verdict = Literal["better", "worse", "too close to call"]


@frozen
class Chances(Report):
    """A shared win counts as its share."""

    ref: str
    at: int
    bot: str
    games: int
    seed: int
    win: dict[str, Estimate]


@frozen
class Prospect(Report):
    entry: str
    win: dict[str, Estimate]


@frozen
class Alternative(Report):
    """`gain` is what this line does for `who`, beside the played one.

    A roll that was played also has its chances `before_dice`. Other choices are weighed against those,
    so that a lucky roll does not make a choice look wise. A line with other faces is weighed against the roll.
    """

    entry: str
    played: bool
    win: dict[str, Estimate]
    who: str
    gain: Estimate | None
    verdict: Verdict | None
    before_dice: Prospect | None


@frozen
class WhatIf(Report):
    ref: str
    at: int
    bot: str
    games: int
    seed: int
    lines: tuple[Alternative, ...]


def verdict_of(gain: Estimate) -> Verdict:
    return "too close to call" if not gain.is_clear else "better" if gain.p > 0 else "worse"


def referee_at(spot: Spot, at: int) -> Referee:
    """It sees nothing past its position, and offers every choice there."""
    analyst_of(spot.timeline.rules)
    return spot.timeline.free_referee(at)


def chances_at(spot: Spot, runner: Runner) -> Chances:
    sample = Sample(runner, [line_from(referee_at(spot, spot.at).position(), spot.timeline.owed(spot.at))])
    sample.play_until_good(sample.widest)
    return Chances(spot.ref, spot.at, sample.bot, sample.games, runner.seed, sample.win(0))


def chances(log: Logbook, ref: str, **settings: Unpack[Settings]) -> Chances:
    """Each player's chance of winning from a position, with a 95% interval."""
    with Runner(settings) as runner:
        return chances_at(store_of(log).spot(ref), runner)


def whatif_at(spot: Spot, line: str | None, runner: Runner) -> WhatIf:
    referee, entry = referee_at(spot, spot.at - 1), spot.timeline.steps[spot.at - 1].entry
    rules, position, chosen = referee.rules, referee.position(), decision_behind(referee, entry)
    played = Choice(
        entry_text(entry, rules), entry.actor, line_from(after(position, entry), spot.timeline.owed(spot.at))
    )
    blind = [] if chosen is None or isinstance(chosen, Chose) else [choice_of(referee, chosen)]
    if line is None:
        legal = decisions(referee, entry.actor, True) if chosen else []  # A note or a ruling was no choice.
        others = [choice_of(referee, other) for other in legal if other != chosen]
    else:
        others = [typed_choice(position, line)]
    sample = Sample(runner, [choice.outset for choice in (played, *blind, *others)])
    first = 1 + len(blind)

    def concerns(choice: Choice) -> str:
        is_a_lender = all(offer.optional for offer in referee.offers if offer.actor == choice.actor)
        names = (choice.actor if is_a_lender else "", entry.actor, choice.actor, referee.table.turns.actor)
        return next((name for name in names if name in rules.players), rules.players[0])

    def gains() -> list[Estimate]:
        bases = [int(any(not other.text.startswith(choice.text) for choice in blind)) for other in others]
        return [sample.gain(first + n, bases[n], concerns(other)) for n, other in enumerate(others)]

    sample.play_until_good(lambda: max([sample.widest(), *(gain.margin for gain in gains())]))
    before_dice = Prospect(blind[0].text, sample.win(1)) if blind else None
    lines = [
        Alternative(other.text, False, sample.win(first + n), concerns(other), gain, verdict_of(gain), None)
        for n, (other, gain) in enumerate(zip(others, gains(), strict=True))
    ]
    lines.sort(key=lambda other: -other.gain.p if other.gain else 0)
    lines.insert(0, Alternative(played.text, True, sample.win(0), concerns(played), None, None, before_dice))
    return WhatIf(spot.ref, spot.at, sample.bot, sample.games, runner.seed, tuple(lines))


def whatif(log: Logbook, ref: str, line: str | None = None, **settings: Unpack[Settings]) -> WhatIf:
    """Win chances after an entry, beside those after `line` or after every other legal choice."""
    with Runner(settings) as runner:
        return whatif_at(store_of(log).spot(ref, entry=True), line, runner)
