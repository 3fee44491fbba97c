"""Win chances at a position, and beside what could have been entered there."""

from collections.abc import Sequence
from typing import Literal, Unpack

from attrs import frozen

from ....events import Entry
from ....rules.offers import Chance, move_behind
from ....rules.referee import Position, Referee
from ....rules.search.node import Unit
from ...logbook import Logbook, store_of
from ...notation.canonical import entry_text
from ...report import Report
from ...store.store import Location
from ..bots.seating import check_for_bots
from ..bots.strength import Strength
from ..intervals import Estimate
from ..playout import StartingPoint
from ..study import Settings, Study
from .choices import Choice, after, choice_of, decisions, starting_point, typed_choice
from .exact import TurnPoints, worth_from
from .judge import Judge, natural_unit
from .paired_playouts import Sample

Verdict = Literal["better", "worse", "too close to call"]


@frozen
class Chances(Report):
    """A shared win counts as its share. A game that is played for points also has each expected final score."""

    ref: str
    at: int
    bot: str
    games: int
    seed: int
    win: dict[str, Estimate]
    exact: bool
    points: dict[str, float] | None
    basis: str
    strength: Strength | None


@frozen
class Alternative(Report):
    """`worth` is what this line is worth to each player, and `gain` is what it adds for `who`. Both are in the `unit`.

    A roll that was played also has its worth `before_dice`. Other choices are compared with that,
    so that a lucky roll does not make a choice look wise. A line with other faces is compared with the roll.
    `win_chances` are there only if they were asked for, in a game that is judged in points.
    """

    entry: str
    played: bool
    who: str
    worth: dict[str, Estimate]
    exact: bool
    gain: Estimate | None
    verdict: Verdict | None
    win_chances: dict[str, Estimate] | None
    turn_points: float | None
    before_dice: "Alternative | None"


@frozen
class WhatIf(Report):
    ref: str
    at: int
    bot: str
    games: int
    seed: int
    lines: tuple[Alternative, ...]
    unit: Unit
    exact: bool
    basis: str
    strength: Strength | None


def verdict_of(gain: Estimate) -> Verdict:
    return "too close to call" if not gain.is_clear else "better" if gain.p > 0 else "worse"


def referee_at(location: Location, at: int) -> Referee:
    """Return a referee at a position. It offers every choice there, even if the branch owes a roll."""
    check_for_bots(location.timeline.rules)
    return location.timeline.free_referee(at)


def _sample(study: Study, unit: Unit, origin: Position, starts: Sequence[StartingPoint]) -> Sample:
    judge = Judge(origin.rules, study, unit)
    return Sample(judge, starts, judge.solve_choices(origin, starts))


def _basis(samples: Sequence[Sample], each: str = "") -> tuple[str, Strength | None]:
    """Return what each sample rests on, in words, and the strength of the first bot that had to play."""
    words: list[str] = []
    for sample in samples:
        if len(samples) > 1:
            words.append("Win chances:" if sample.judge.unit == "win" else "Points:")
        words.append(sample.judge.basis(sample.games, each, any(worth is not None for worth in sample.worths)))
    return " ".join(words), next((sample.judge.strength for sample in samples if not sample.is_exact), None)


def chances_at(location: Location, study: Study) -> Chances:
    position = referee_at(location, location.at).position()
    units: list[Unit] = ["win", "points"] if natural_unit(position.rules) == "points" else ["win"]
    samples = [
        _sample(study, unit, position, [starting_point(position, location.timeline.owed(location.at))])
        for unit in units
    ]
    for sample in samples:
        sample.play_until_good(sample.widest)
    wins, *scores = samples
    points = {player: score.p for player, score in scores[0].worth(0).items()} if scores else None
    games, is_exact = max(sample.games for sample in samples), all(sample.is_exact for sample in samples)
    basis = _basis(scores or samples if len(wins.players) == 1 else samples)
    return Chances(
        location.ref, location.at, str(wins.judge.bot), games, study.seed, wins.worth(0), is_exact, points, *basis
    )


def chances(log: Logbook, ref: str, **settings: Unpack[Settings]) -> Chances:
    """Each player's chance of winning from a position: exact, or with a 95% interval."""
    with Study(settings) as study:
        return chances_at(store_of(log).locate(ref), study)


def _player_concerned(choice: Choice, played: Choice, referee: Referee) -> str:
    """Whose chances a choice is judged by: one who volunteers it, or else the player whose decision it was."""
    names = [played.actor, choice.actor, referee.table.turns.actor]
    if all(offer.optional for offer in referee.offers if offer.actor == choice.actor):
        names.insert(0, choice.actor)
    return next((name for name in names if name in referee.rules.players), referee.rules.players[0])


def _other_choices(referee: Referee, entry: Entry, line: str | None) -> list[Choice]:
    if line is not None:
        return [typed_choice(referee.position(), line)]
    if (chosen := move_behind(entry, referee.offers)) is None:  # A note or a ruling was no choice.
        return []
    return [choice_of(referee, other) for other in decisions(referee, entry.actor, with_others=True) if other != chosen]


class _Comparison:
    """Its lines are what was played, then the same before its dice if it had any, then the others."""

    def __init__(self, location: Location, line: str | None, wins: bool, study: Study) -> None:
        referee, entry = referee_at(location, location.at - 1), location.timeline.steps[location.at - 1].entry
        origin, chosen = referee.position(), move_behind(entry, referee.offers)
        start = starting_point(after(origin, entry), location.timeline.owed(location.at))
        played = Choice(entry_text(entry, referee.rules), entry.actor, start)
        self.baselines = [played, *([choice_of(referee, chosen)] if isinstance(chosen, Chance) else [])]
        self.choices = [*self.baselines, *_other_choices(referee, entry, line)]
        self.others = range(len(self.baselines), len(self.choices))
        self.whose = [_player_concerned(choice, played, referee) for choice in self.choices]
        self.turn_points = TurnPoints(referee)
        units: list[Unit] = [natural_unit(referee.rules)]
        if wins and "win" not in units:
            units.append("win")
        self.samples = [_sample(study, unit, origin, [choice.start for choice in self.choices]) for unit in units]
        self.decisive = self.samples[0]

    def _baseline(self, line: int) -> int:
        return 0 if self.choices[line].text.startswith(self.baselines[-1].text) else len(self.baselines) - 1

    def gain(self, sample: Sample, line: int) -> Estimate:
        return sample.gain(line, self._baseline(line), self.whose[line])

    def play(self, sample: Sample) -> None:
        sample.play_until_good(lambda: max([sample.widest(), *(self.gain(sample, n).margin for n in self.others)]))

    def _verdict(self, line: int) -> Verdict:
        sample, judge = self.decisive, self.decisive.judge
        is_exact = sample.worths[line] is not None and sample.worths[self._baseline(line)] is not None
        is_judged = judge.bot != "random" and (is_exact or judge.is_proved)
        return verdict_of(self.gain(sample, line)) if is_judged else "too close to call"

    def alternative(self, line: int) -> Alternative:
        sample, *wins = self.samples
        is_played = line not in self.others
        in_the_turn = worth_from(self.choices[line].start, self.turn_points) if self.turn_points.is_known else None
        return Alternative(
            entry=self.choices[line].text,
            played=is_played,
            who=self.whose[line],
            worth=sample.worth(line),
            exact=sample.worths[line] is not None,
            gain=None if is_played else self.gain(sample, line),
            verdict=None if is_played else self._verdict(line),
            win_chances=wins[0].worth(line) if wins else None,
            turn_points=round(in_the_turn[0], 6) if in_the_turn else None,
            before_dice=self.alternative(1) if line == 0 and len(self.baselines) > 1 else None,
        )


def whatif_at(location: Location, line: str | None, study: Study, wins: bool = False) -> WhatIf:
    compared = _Comparison(location, line, wins, study)
    samples, decisive = compared.samples, compared.decisive
    for sample in samples:
        compared.play(sample)
    best_first = sorted(compared.others, key=lambda other: -compared.gain(decisive, other).p)
    lines = tuple(map(compared.alternative, (0, *best_first)))
    games, judge, basis = max(sample.games for sample in samples), decisive.judge, _basis(samples, " a line")
    return WhatIf(
        location.ref, location.at, str(judge.bot), games, study.seed, lines, judge.unit, decisive.is_exact, *basis
    )


def whatif(
    log: Logbook, ref: str, line: str | None = None, *, wins: bool = False, **settings: Unpack[Settings]
) -> WhatIf:
    """What an entry was worth, beside `line` or every other legal choice. `wins` adds win chances to points."""
    with Study(settings) as study:
        return whatif_at(store_of(log).locate(ref, entry=True), line, study, wins)
