"""Win chances at a position, and beside what could have been entered there."""

from typing import Literal, Unpack

from attrs import frozen

from ...events import Entry
from ...rules import Draw, Roll
from ...rules.referee import Referee
from ..logbook import Logbook, store_of
from ..notation.canonical import entry_text
from ..report import Report
from ..store.finding import Spot
from .bots.seating import analyst_of
from .choices import Choice, after, choice_of, decision_behind, decisions, outset_from, typed_choice
from .intervals import Estimate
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
    sample = Sample(runner, [outset_from(referee_at(spot, spot.at).position(), spot.timeline.owed(spot.at))])
    sample.play_until_good(sample.widest)
    return Chances(spot.ref, spot.at, sample.bot, sample.games, runner.seed, sample.win(0))


def chances(log: Logbook, ref: str, **settings: Unpack[Settings]) -> Chances:
    """Each player's chance of winning from a position, with a 95% interval."""
    with Runner(settings) as runner:
        return chances_at(store_of(log).spot(ref), runner)


def _player_concerned(choice: Choice, played: Choice, referee: Referee) -> str:
    """Whose chances a choice is judged by: one who volunteers it, or else the player whose decision it was."""
    names = [played.actor, choice.actor, referee.table.turns.actor]
    if all(offer.optional for offer in referee.offers if offer.actor == choice.actor):
        names.insert(0, choice.actor)
    return next((name for name in names if name in referee.rules.players), referee.rules.players[0])


def _other_choices(referee: Referee, entry: Entry, line: str | None) -> list[Choice]:
    if line is not None:
        return [typed_choice(referee.position(), line)]
    if (chosen := decision_behind(referee, entry)) is None:  # A note or a ruling was no choice.
        return []
    return [choice_of(referee, other) for other in decisions(referee, entry.actor, True) if other != chosen]


def whatif_at(spot: Spot, line: str | None, runner: Runner) -> WhatIf:
    referee, entry = referee_at(spot, spot.at - 1), spot.timeline.steps[spot.at - 1].entry
    outset = outset_from(after(referee.position(), entry), spot.timeline.owed(spot.at))
    played = Choice(entry_text(entry, referee.rules), entry.actor, outset)
    chosen = decision_behind(referee, entry)
    before_dice = choice_of(referee, chosen) if isinstance(chosen, Roll | Draw) else None
    others = _other_choices(referee, entry, line)

    # The sample has what was played, then the same before its dice if it had any, then the others.
    baselines = [played, before_dice] if before_dice else [played]
    sample = Sample(runner, [choice.outset for choice in (*baselines, *others)])
    numbered = list(enumerate(others, len(baselines)))

    def gain(number: int, other: Choice) -> Estimate:
        is_another_choice = before_dice is not None and not other.text.startswith(before_dice.text)
        return sample.gain(number, 1 if is_another_choice else 0, _player_concerned(other, played, referee))

    def alternative(number: int, other: Choice) -> Alternative:
        who, gained = _player_concerned(other, played, referee), gain(number, other)
        return Alternative(other.text, False, sample.win(number), who, gained, verdict_of(gained), None)

    sample.play_until_good(lambda: max([sample.widest(), *(gain(*each).margin for each in numbered)]))
    best_first = sorted(numbered, key=lambda each: -gain(*each).p)
    prospect = Prospect(before_dice.text, sample.win(1)) if before_dice else None
    who = _player_concerned(played, played, referee)
    as_played = Alternative(played.text, True, sample.win(0), who, None, None, prospect)
    lines = (as_played, *(alternative(*each) for each in best_first))
    return WhatIf(spot.ref, spot.at, sample.bot, sample.games, runner.seed, lines)


def whatif(log: Logbook, ref: str, line: str | None = None, **settings: Unpack[Settings]) -> WhatIf:
    """Win chances after an entry, beside those after `line` or after every other legal choice."""
    with Runner(settings) as runner:
        return whatif_at(store_of(log).spot(ref, entry=True), line, runner)
