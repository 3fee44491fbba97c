"""A whole game's worth turn by turn, its turning points, what each choice cost, and each player's luck."""

from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise
from math import fsum
from typing import Literal, Unpack

from attrs import evolve, frozen

from ....events import Noted, Refusal, fold, quoted
from ....rules.referee import Referee
from ....rules.search.node import Unit, direction
from ....rules.wording import listed
from ...job import checkpoint
from ...logbook import Logbook, store_of
from ...notation.canonical import entry_text
from ...report import Report
from ...store.store import Location
from ...views.story import turn_starts
from ..bots.seating import check_for_bots
from ..bots.strength import Strength
from ..intervals import Estimate, exactly
from ..playout import StartingPoint
from ..study import Settings, Study
from .choices import ChoicePoint, as_the_player_saw, is_a_choice, moves_to_weigh, starting_point
from .gambles import end_of_turn, paid_off
from .judge import Judge, natural_unit
from .mistakes import Judged, ReviewedChoice, costliest, kindest, reviewed
from .paired_playouts import scale_of
from .remarks import mistakes_in_words
from .valuing import value_and_judge
from .whatif import referee_at

_MOST_POINTS = 60
_TURNING_POINTS, _A_SWING = 5, 0.02
_A_PART = 0.2
"""A choice is named in a turning point if it made this share of the swing."""
_NO_HAND = "No hand is known, so no choice is judged. That takes a hand's cards, as they were played or held."


@frozen
class Point(Report):
    """What a position is worth to each player, in the review's `unit`."""

    at: int
    round: int
    worth: dict[str, Estimate]
    exact: bool


@frozen
class TurningPoint(Report):
    """Entries `first` to `last` moved the chances of `who`.

    `choices` are the positions of that player's own mistakes that pushed them that way, and `by_choice` is the part
    that those made. A swing that a mistake made is told of the player who made it. `reason` is the cause in a sentence.
    """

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
    choices: tuple[int, ...]
    reason: str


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
    by_hand: bool
    """Whether a cost is in the points of its own hand. The `points` are then the scores so far."""
    method: str
    rough: bool


def _stops(location: Location) -> set[int]:
    """Every turn boundary, or every second or fourth, so that a game that goes on keeps those that it had."""
    stops = sorted({0, *(first - 1 for first in turn_starts(location))})
    while len(stops) >= _MOST_POINTS:
        stops = stops[::2]
    return {*stops, location.at}


def _walk(location: Location) -> tuple[dict[int, StartingPoint], list[ChoicePoint]]:
    """The positions between turns, and the choices, in one pass through the game."""
    stops = _stops(location)
    referee, moments = referee_at(location, 0), list[ChoicePoint]()
    positions = {0: referee.position()}
    for at, step in enumerate(location.timeline.steps[: location.at], 1):
        checkpoint()
        if is_a_choice(referee, step.entry):
            moments.append(ChoicePoint(at, referee.position(), step.entry))
        referee.enter(step.entry)
        if at in stops:
            positions[at] = referee.position()
    # An earlier choice to roll counts in the turn that follows it.
    owed = {location.at: location.timeline.owed(location.at)}
    return {at: starting_point(position, owed.get(at)) for at, position in positions.items()}, moments


def _as_seen(location: Location, moments: Sequence[ChoicePoint]) -> tuple[list[ChoicePoint], list[ChoicePoint]]:
    """The moments as their players may have seen them, and those where too little is known of that.

    A card that proves to have been the only legal one was no choice.
    """
    seen, unknown = list[ChoicePoint](), list[ChoicePoint]()
    for moment in moments:
        checkpoint()
        if not (views := as_the_player_saw(location, moment)):
            unknown.append(moment)
        elif all(not view.hands or is_a_choice(view.referee(), view.entry) for view in views):
            seen += views
    return seen, unknown


def _one_each(
    moments: Sequence[ChoicePoint], judged: Sequence[Judged | None]
) -> dict[int, tuple[ChoicePoint, Judged | None]]:
    found: dict[int, tuple[ChoicePoint, Judged | None]] = {}
    for at, group in groupby(zip(moments, judged, strict=True), lambda pair: pair[0].at):
        views = list(group)
        verdicts = [each for _, each in views if each]
        found[at] = views[kindest(verdicts) if verdicts else 0]
    return found


def _with_its_luck(
    choice: ReviewedChoice, moment: ChoicePoint, location: Location, judged: Judged, points: Sequence[Point]
) -> ReviewedChoice:
    if (end := end_of_turn(location, choice.at)) is None or end > location.at:
        return choice
    seat = moment.position.rules.players.index(choice.who)
    shift, ahead = judged.shift[seat], None
    for point in (point for point in points if point.at == end):
        lead = point.worth[choice.who] + -(judged.worth + exactly(shift))
        ahead = lead if shift > 0 else -lead  # The better move shifts the worth the way that the player wants.
    better = moves_to_weigh(moment.referee(), moment.entry)[judged.rival]
    return evolve(choice, paid_off=paid_off(location, moment, better, end, ahead))


def _turning_point(
    location: Location,
    unit: Unit,
    before: Point,
    after: Point,
    judged: Mapping[int, Judged],
    made: Mapping[int, ReviewedChoice | None],
) -> TurningPoint:
    """`made` has every choice of the game, with None for one that was left out of the review."""
    rules, span = location.timeline.rules, range(before.at + 1, after.at + 1)
    swings = {player: after.worth[player] + -before.worth[player] for player in rules.players}
    mistakes = [choice for at in span if (choice := made.get(at)) and choice.better]

    def parts(player: str) -> dict[ReviewedChoice, float]:
        """The mistakes that had a part in a player's swing, each with its share of it."""
        seat, size = rules.players.index(player), swings[player].p
        shares = {choice: -judged[choice.at].shift[seat] / size for choice in mistakes if size}
        return {choice: share for choice, share in shares.items() if share > _A_PART}

    def own_part(player: str) -> float:
        return fsum(share for choice, share in parts(player).items() if choice.who == player)

    largest = max(abs(swing.p) for swing in swings.values())
    near = [player for player, swing in swings.items() if swing.is_clear and abs(swing.p) >= largest / 2]
    at_fault = [player for player in near if own_part(player) > 1 / 2]
    who = max(at_fault or swings, key=lambda player: (round(abs(swings[player].p), 5), swings[player].p))
    steps = location.timeline.steps[before.at : after.at]
    entries = [step.entry for step in steps if not isinstance(step.entry, Noted)]
    is_ruled = any(entry.ruling is not None for entry in entries)
    cause = "choice" if own_part(who) > 1 / 2 else "ruling" if is_ruled else "luck"
    helped = swings[who].p * direction(rules, unit) > 0
    gambles = [choice for choice in mistakes if choice.who == who and choice.paid_off and helped]
    is_all_judged = all(at in judged for at in span if at in made)
    return TurningPoint(
        first=span[0],
        last=span[-1],
        round=before.round,
        entries=tuple(entry_text(entry, rules) for entry in entries),
        who=who,
        before=before.worth[who].p,
        after=after.worth[who].p,
        swing=swings[who],
        by_choice=round(own_part(who) * swings[who].p, 6) + 0.0,
        cause=cause,
        choices=tuple(choice.at for choice in parts(who) if choice.who == who),
        reason=_cause_in_words(who, cause, parts(who), gambles, is_all_judged),
    )


def _cause_in_words(
    who: str, cause: str, parts: Mapping[ReviewedChoice, float], gambles: Sequence[ReviewedChoice], is_all_judged: bool
) -> str:
    own = mistakes_in_words([(who, each.grade or "choice") for each in parts if each.who == who], own=True)
    rivals = [choice for choice in parts if choice.who != who]
    theirs = mistakes_in_words([(each.who, f"{each.grade or 'choice'} at @{each.at}") for each in rivals])
    main = "a turn with a ruling" if cause == "ruling" else "luck"
    if cause == "choice":
        return f"It was {own}."
    if fsum(parts[choice] for choice in rivals) > 1 / 2:
        return f"It was mostly {theirs}."
    if parts:
        return f"It was partly {main}, and partly {listed(filter(None, [own, theirs]))}."
    if gambles:
        return f"It was luck: a bad gamble at @{gambles[-1].at} paid off."
    return f"It was {main}." if is_all_judged or cause == "ruling" else "It was luck, or a choice that was not judged."


def _largest(turns: Sequence[TurningPoint], scale: float) -> tuple[TurningPoint, ...]:
    clear = [turn for turn in turns if turn.swing.is_clear and abs(turn.swing.p) >= _A_SWING * scale]
    largest = sorted(clear, key=lambda turn: -abs(turn.swing.p))[:_TURNING_POINTS]
    return tuple(sorted(largest, key=lambda turn: turn.first))


def _account(player: str, points: Sequence[Point], choices: Sequence[ReviewedChoice], sign: int) -> Account:
    start, result = points[0].worth[player].p, points[-1].worth[player].p
    cost = round(sign * fsum(choice.cost for choice in choices if choice.who == player), 9) + 0.0
    return Account(start, round(result - start + cost, 9), cost, result)


def _player_named(typed: str, players: Sequence[str]) -> str:
    for player in players:
        if fold(player) == fold(typed.strip()):
            return player
    raise Refusal("invalid", f"{quoted(typed)} is not a player of this game.", f"Expected {listed(players, 'or')}.")


def judge_of(location: Location, study: Study, wins: bool) -> Judge:
    rules = location.timeline.rules
    check_for_bots(rules)
    return Judge(rules, study, "win" if wins else natural_unit(rules))


def review_of(location: Location, study: Study, wins: bool = False, player: str | None = None) -> Review:
    stops, moments = _walk(location)
    rules = location.timeline.rules
    whose = rules.players if player is None else (_player_named(player, rules.players),)
    left_out = dict.fromkeys(moment.at for moment in moments if moment.entry.actor not in whose)
    moments = [moment for moment in moments if moment.at not in left_out]
    judge = judge_of(location, study, wins)
    moments, unknown = _as_seen(location, moments)
    valued, by_view = value_and_judge(location, judge, stops, moments, not left_out)
    chosen = _one_each(moments, by_view) | {moment.at: (moment, None) for moment in unknown}
    judged = {at: each for at, (_, each) in chosen.items() if each}
    rounds = {at: Referee(stop.position, rewinds=False).table.turns.round for at, stop in stops.items()}
    points = tuple(
        Point(at, rounds[at], dict(zip(rules.players, each.worth, strict=True)), not each.games)
        for at, each in valued.items()
    )
    scale = judge.hand_scale or scale_of(judge.unit, (each.p for each in valued[0].worth))
    made = {at: reviewed(*chosen[at], scale) for at in sorted(chosen)}
    for at in (at for at, choice in made.items() if choice.better):
        made[at] = _with_its_luck(made[at], chosen[at][0], location, judged[at], () if judge.hand_scale else points)
    choices = tuple(made.values())
    spans = [
        ends for ends in pairwise(points) if not judge.hand_scale or any(ends[0].at < at <= ends[1].at for at in judged)
    ]
    turns = [_turning_point(location, judge.unit, *ends, judged, made | left_out) for ends in spans]
    is_exact = not rules.secret_stock and all(each.exact for each in (*points, *choices))
    is_blind = judge.hand_scale > 0 and not moments
    games = 0 if is_exact or is_blind else max(each.games for each in valued.values()) or judge.method.batch
    per, is_partly_exact = "" if judge.hand_scale else " a point", any(choice.exact for choice in choices)
    return Review(
        ref=location.ref,
        bot=str(judge.bot),
        games=games,
        seed=study.seed,
        points=points,
        turning_points=_largest(turns, scale),
        costliest=costliest(choices, scale),
        unit=judge.unit,
        choices=choices,
        players={each: _account(each, points, choices, judge.direction) for each in whose},
        exact=is_exact,
        basis=_NO_HAND if is_blind else judge.basis(games, per, is_partly_exact),
        strength=None if is_exact or is_blind else judge.strength,
        lowest_wins=judge.direction < 0,
        by_hand=judge.hand_scale > 0,
        method=_NO_HAND if is_blind else judge.method_in_words(games, " a turn" * bool(per), is_partly_exact),
        rough=study.is_rough and games > 0,
    )


def review(
    log: Logbook, ref: str, *, wins: bool = False, player: str | None = None, **settings: Unpack[Settings]
) -> Review:
    """A game turn by turn, and the cost of every choice, or of one player's.

    `wins` judges a game for points by win chances.
    """
    with Study(settings) as study:
        return review_of(store_of(log).locate(ref), study, wins, player)
