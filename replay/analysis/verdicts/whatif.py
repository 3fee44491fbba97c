"""Win chances at a position, and beside what could have been entered there."""

from collections.abc import Sequence
from typing import NamedTuple, Unpack

from attrs import frozen

from ....rules.referee import Position, Referee
from ....rules.search.node import Unit
from ...logbook import Logbook, store_of
from ...report import Report
from ...store.store import Location
from ..bots.seating import check_for_bots
from ..bots.strength import Strength
from ..intervals import Estimate, estimate, exactly
from ..playout import StartingPoint
from ..study import Settings, Study
from .choices import ChoicePoint, as_the_player_saw, is_a_choice, starting_point
from .exact import TurnPoints, Worth, worth_from
from .gambles import end_of_turn, paid_off
from .judge import Judge, natural_unit
from .lines import Lines
from .mistakes import ChoiceToWeigh, kindest, weigh
from .paired_playouts import Sample
from .reasons import without_repeats
from .remarks import advice_on, luck_in_words
from .weighing import Line, Verdict, Weighing, best_of, solved_lines, verdict_of

_GOOD_TO, _PLAYED_GOOD_TO = 0.02, 0.012
"""As shares of the scale. The worths of a what-if's other lines are measured from the played one's."""
_CHANCES_BUDGET, _PLAYED_BUDGET, _OTHERS_BUDGET, _ROUGH_BUDGET = 100, 35, 20, 3  # Batches.
_A_SMALL_SHARE = 0.5
"""Of the budgets, for lines other than the player's own choices."""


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
    method: str
    rough: bool


@frozen
class Alternative(Report):
    """`worth` is what this line is worth to each player, and `gain` is what it adds for `who`. Both are in the `unit`.

    A roll that was played also has its worth `before_dice`. Other choices are compared with that,
    so that a lucky roll does not make a choice look wise. A line with other faces is compared with the roll.
    `win_chances` are there only if they were asked for, in a game that is judged in points.

    `label` is the entry, or words for letting an offer go by. `luck` tells a played roll before and after its dice.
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
    label: str
    reason: str | None
    luck: str | None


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
    method: str
    rough: bool
    hand: str | None
    """In a game of secret hands, a sentence on what the chooser is known to have held."""
    advice: str | None
    """The verdict on the choice that was made, in a sentence."""
    paid_off: bool


def referee_at(location: Location, at: int) -> Referee:
    """Return a referee at a position. It offers every choice there, even if the branch owes a roll."""
    check_for_bots(location.timeline.rules)
    return location.timeline.free_referee(at)


class _Measured(NamedTuple):
    """What a judge found a position worth by seat, and from how many games, which are 0 if it was solved."""

    judge: Judge
    worth: Sequence[Estimate]
    games: int
    is_partly_exact: bool = False


def _measured(judge: Judge, start: StartingPoint, solved: Worth, good_to: float, budget: float) -> _Measured:
    if solved is not None:
        return _Measured(judge, list(map(exactly, solved)), 0)
    sample = Sample(judge.far_method, [start], judge.study.map)
    sample.play_until_good(good_to, _ROUGH_BUDGET if judge.study.is_rough else budget)
    return _Measured(judge, sample.worth(), sample.games())


def _basis(found: Sequence[_Measured]) -> tuple[str, Strength | None, str, bool]:
    """Return a result's `basis`, `strength`, `method` and `rough`. The last three are of the first bot that played."""
    words: list[str] = []
    for each in found:
        if len(found) > 1:
            words.append("Win chances:" if each.judge.unit == "win" else "Points:")
        words.append(each.judge.basis(each.games, "", each.is_partly_exact))
    judge, _, games, is_partly_exact = next((each for each in found if each.games), found[0])
    method = judge.method_in_words(games, "", is_partly_exact or not all(each.games for each in found))
    return " ".join(words), judge.strength if games else None, method, judge.study.is_rough and games > 0


def _by_player(position: Position, worth: Sequence[Estimate]) -> dict[str, Estimate]:
    return dict(zip(position.rules.players, worth, strict=True))


def chances_at(location: Location, study: Study) -> Chances:
    position = referee_at(location, location.at).position()
    units: list[Unit] = ["win", "points"] if natural_unit(position.rules) == "points" else ["win"]
    start, found = starting_point(position, location.timeline.owed(location.at)), list[_Measured]()
    for judge in (Judge(position.rules, study, unit) for unit in units):
        [solved] = judge.solve_choices(position, [start])
        found.append(_measured(judge, start, solved, _GOOD_TO, _CHANCES_BUDGET))
    wins, *scores = found
    points = {who: score.p for who, score in _by_player(position, scores[0].worth).items()} if scores else None
    games, basis = max(each.games for each in found), _basis(scores or found if len(wins.worth) == 1 else found)
    win = _by_player(position, wins.worth)
    return Chances(location.ref, location.at, str(wins.judge.bot), games, study.seed, win, not games, points, *basis)


def chances(log: Logbook, ref: str, **settings: Unpack[Settings]) -> Chances:
    """Each player's chance of winning from a position: exact, or with a 95% interval."""
    with Study(settings) as study:
        return chances_at(store_of(log).locate(ref), study)


class _Comparison:
    """The lines of a what-if in one unit. The legal choices are solved only if all of them can be."""

    def __init__(self, lines: Lines, judge: Judge) -> None:
        self.lines, self.judge = lines, judge
        starts = [choice.start for choice in lines.choices]
        self.solved = judge.solve_choices(lines.origin, starts, len(starts) > lines.legal or len(starts) == 1)
        good_to = _PLAYED_GOOD_TO if lines.others else _GOOD_TO
        budget = _PLAYED_BUDGET if lines.others else _CHANCES_BUDGET / (2 if lines.played else 1)
        first = _measured(judge, starts[0], self.solved[0], good_to, budget)
        self._games = first.games
        self.worths, self.weighed = {0: first.worth}, dict[int, Line]()
        if any(line < lines.legal for line in lines.others):
            self._weigh(0, range(1, lines.legal))
        if lines.played:  # Its dice differ from those of line 0, so playing the two side by side would gain nothing.
            rolled = _measured(judge, starts[lines.played], self.solved[lines.played], _GOOD_TO, budget)
            self.worths[lines.played], self._games = rolled.worth, max(self._games, rolled.games)
        by_seat: dict[tuple[int, int], list[int]] = {}
        for line in (line for line in lines.others if line not in self.worths):
            by_seat.setdefault((lines.baseline(line), lines.seat(line)), []).append(line)
        for (baseline, _), group in by_seat.items():
            self._weigh(baseline, group, _A_SMALL_SHARE if lines.legal > 1 or len(by_seat) > 1 else 1)
        is_partly_exact = any(self.solved[line] is not None for line in self.worths)
        self.measured = first._replace(games=self._games, is_partly_exact=is_partly_exact)

    def _weigh(self, baseline: int, others: Sequence[int], share: float = 1) -> None:
        judge, numbers, seat = self.judge, [baseline, *others], self.lines.seat(others[0])
        solved = [worth for line in numbers if (worth := self.solved[line]) is not None]
        if len(solved) == len(numbers):
            weighed = solved_lines(solved, seat, judge.direction)
        else:
            weighing = Weighing(
                judge.method, [self.lines.choices[n].start for n in numbers], seat, judge.study.map, share
            )
            weighed = weighing.first_look() if judge.study.is_rough else weighing.sharpened(share * _OTHERS_BUDGET)
            self._games = max(self._games, weighing.sample.games())
        for number, line in zip(others, weighed[1:], strict=True):
            self.weighed[number], self.worths[number] = line, self._worth(number, self.worths[baseline], line)

    def _worth(self, number: int, baseline: Sequence[Estimate], line: Line) -> list[Estimate]:
        if (solved := self.solved[number]) is not None:
            return list(map(exactly, solved))
        sums = [worth + shift for worth, shift in zip(baseline, line.shift, strict=True)]
        if self.judge.unit == "points":
            return sums
        return [estimate(*(min(1.0, max(0.0, part)) for part in (each.p, each.low, each.high))) for each in sums]

    def gain(self, line: int) -> Estimate:
        return self.weighed[line].gain

    def verdict(self, line: int) -> Verdict | None:
        if not self.weighed[line].gain.margin and self.judge.bot != "random":
            return verdict_of(self.gain(line))
        if self.judge.study.is_rough:
            return None
        return verdict_of(self.gain(line)) if self.judge.is_proved else "too close to call"

    def best_first(self) -> list[int]:
        left, ordered = list(self.lines.others), list[int]()
        while left:
            ordered.append(left.pop(best_of([self.weighed[line] for line in left])))
        return ordered


def _luck(moment: ChoicePoint, found: _Comparison) -> str:
    lines = found.lines
    before, after = (found.worths[line][lines.seat(lines.played)].p for line in (0, lines.played))
    return luck_in_words(moment.entry, lines.legal > 1, before, after, found.judge.unit)


def _advice(location: Location, moment: ChoicePoint, found: _Comparison) -> tuple[str | None, bool]:
    """The verdict on the choice that was made, and whether it was a bad gamble that paid off."""
    lines, judge = found.lines, found.judge
    if lines.is_barred:
        return "That card was against the rules, so it has no verdict.", False
    own = [line for line in range(1, lines.legal) if line in found.weighed]
    if not own or any(found.verdict(line) is None for line in own):
        return None, False
    best = own[best_of([found.weighed[line] for line in own])]
    played, better = lines.choices[0].move, lines.choices[best].move
    assert played
    assert better
    if found.verdict(best) != "better":
        is_sure = not found.measured.games or judge.is_proved
        is_best = is_sure and all(found.gain(line).high <= 0 for line in own)
        return "No choice was better." if is_best else "No choice was clearly better.", False
    advice = advice_on(lines.referee, played, better, True, all(found.solved[line] is not None for line in (0, *own)))
    end, ahead = end_of_turn(location, moment.at), None
    if end == moment.at and lines.played:
        lead = found.worths[lines.played][lines.seat(0)] + -found.worths[best][lines.seat(0)]
        ahead = lead if judge.direction > 0 else -lead
    return advice, end is not None and paid_off(location, moment, better, end, ahead)


def _kindest_of(views: Sequence[ChoicePoint], judge: Judge) -> ChoicePoint:
    forced = (view for view in views if len(views) == 1 or not is_a_choice(view.referee(), view.entry))
    if (view := next(forced, None)) or judge.study.is_rough:
        return view or views[0]
    return views[kindest(list(judge.study.map(weigh, [ChoiceToWeigh(judge.method, view) for view in views])))]


def _about_the_hand(moment: ChoicePoint, views: int) -> str | None:
    who = moment.entry.actor
    if not views:
        return f"Too little is known of the hand that {who} held, so this choice has no verdict."
    if not (moment.hands and (cards := moment.hands.cards(who))):
        return None
    assert moment.position.rules.secret_stock
    held = " ".join(moment.position.rules.secret_stock.in_order(cards))
    return (
        f"{who} held {held}." if views == 1 else f"Of what {who} may have held and seen, {held} suits this choice best."
    )


def whatif_at(location: Location, line: str | None, study: Study, wins: bool = False) -> WhatIf:
    rules, entry = location.timeline.rules, location.timeline.steps[location.at - 1].entry
    moment = ChoicePoint(location.at, referee_at(location, location.at - 1).position(), entry)
    views = as_the_player_saw(location, moment)
    view = _kindest_of(views, Judge(rules, study, natural_unit(rules))) if views else moment
    lines = Lines(location, view, line)
    units: list[Unit] = [natural_unit(rules)]
    if wins and "win" not in units:
        units.append("win")
    decisive, *by_wins = (_Comparison(lines, Judge(rules, study, unit)) for unit in units)
    turn_points = TurnPoints(lines.referee)

    order = (lines.played, *decisive.best_first())
    numbers = list(dict.fromkeys((0, *order)))
    told = [(lines.choices[number].move, lines.reason(view, number)) for number in numbers]
    reasons = dict(zip(numbers, without_repeats(rules, told), strict=True))

    def alternative(number: int) -> Alternative:
        choice, is_played = lines.choices[number], number not in lines.others
        in_the_turn = worth_from(choice.start, turn_points) if turn_points.is_known else None
        return Alternative(
            entry=choice.text,
            played=is_played,
            who=lines.whose[number],
            worth=_by_player(lines.origin, decisive.worths[number]),
            exact=decisive.solved[number] is not None,
            gain=None if is_played else decisive.gain(number),
            verdict=None if is_played else decisive.verdict(number),
            win_chances=_by_player(lines.origin, by_wins[0].worths[number]) if by_wins else None,
            turn_points=round(in_the_turn[0], 6) if in_the_turn else None,
            before_dice=alternative(0) if number and number == lines.played else None,
            label=lines.label(number),
            reason=reasons[number],
            luck=_luck(view, decisive) if number and number == lines.played else None,
        )

    found, judge = [each.measured for each in (decisive, *by_wins)], decisive.judge
    shown, games = tuple(map(alternative, order)), max(each.games for each in found)
    is_exact = not decisive.measured.games
    return WhatIf(
        location.ref,
        location.at,
        str(judge.bot),
        games,
        study.seed,
        shown,
        judge.unit,
        is_exact,
        *_basis(found),
        _about_the_hand(view, len(views)),
        *_advice(location, view, decisive),
    )


def whatif(
    log: Logbook, ref: str, line: str | None = None, *, wins: bool = False, **settings: Unpack[Settings]
) -> WhatIf:
    """What an entry was worth, beside `line` or every other legal choice. `wins` adds win chances to points."""
    with Study(settings) as study:
        return whatif_at(store_of(log).locate(ref, entry=True), line, study, wins)
