"""The slow part of a review: what its positions are worth, and what its choices cost."""

from collections.abc import Mapping, Sequence

from ....rules.referee import Referee
from ...store.store import Location
from ...views.secrets import cards_known
from ..intervals import exactly
from ..playout import StartingPoint
from .choices import ChoicePoint
from .exact import Worth
from .judge import Judge
from .mistakes import ChoiceToWeigh, Judged, solved, weigh
from .paired_playouts import Sample
from .remembered import Valued, file_for, keys_of, recall, remember

_BATCHES_A_POINT, _BATCHES_AT_THE_START, _BATCHES_NEAR_THE_END = 2, 12, 8
_TRIAL_GAMES, _MOST_UNFINISHED = 4, 1
"""A position is near the end if no more than this many trial games are cut short at a forecast."""


def _key(keys: Sequence[str], moment: ChoicePoint) -> str:
    """What a player is known to have held can change with later entries."""
    return f"{keys[moment.at]} {cards_known(moment.hands)}" if moment.hands else keys[moment.at]


def _scores(stop: StartingPoint) -> Worth:
    scores = Referee(stop.position, rewinds=False).table.scores
    return [float(scores[player]) for player in stop.position.rules.players]


def _played_from_the_start(judge: Judge, start: StartingPoint) -> Valued:
    """A learned bot forecasts positions that follow a turn. No turn comes before the start, so its forecast is wild."""
    games = judge.far_method.batch * (_BATCHES_A_POINT if judge.study.is_rough else _BATCHES_AT_THE_START)
    return Valued(tuple(Sample(judge.far_method, [start], judge.study.map).play(games).worth()), games)


def _played_near_the_end(judge: Judge, stops: Mapping[str, StartingPoint]) -> dict[str, Valued]:
    """Value those of the stops that are near the end. Chances swing too sharply there for a forecast to follow."""
    if not stops or judge.unit != "win" or judge.study.is_rough:
        return {}
    sample = Sample(judge.far_method, list(stops.values()), judge.study.map).play(_TRIAL_GAMES)
    near = {line: key for line, key in enumerate(stops) if sample.undecided(line) <= _MOST_UNFINISHED}
    sample.play(games := judge.far_method.batch * _BATCHES_NEAR_THE_END, near)
    return {key: Valued(tuple(sample.worth(line)), games) for line, key in near.items()}


def value_and_judge(
    location: Location,
    judge: Judge,
    stops: Mapping[int, StartingPoint],
    moments: Sequence[ChoicePoint],
    is_of_all: bool,
) -> tuple[dict[int, Valued], list[Judged | None]]:
    """Value the stops and judge the choices, apart from those that an earlier review did.

    Where choices are judged hand by hand, a stop is worth the scores so far.
    """
    keys, findings = keys_of(location), recall(file := file_for(location, judge))
    stop_keys = {at: f"{keys[at]} {stop.first}" for at, stop in stops.items()}
    new_stops = {stop_keys[at]: stop for at, stop in stops.items() if stop_keys[at] not in findings.positions}
    new_moments = {key: moment for moment in moments if (key := _key(keys, moment)) not in findings.choices}
    worths, by_move = judge.solve_game(list(new_stops.values()), list(new_moments.values()))
    for key, worth in zip(new_stops, map(_scores, new_stops.values()) if judge.hand_scale else worths, strict=True):
        if worth is not None:
            findings.positions[key] = Valued(tuple(map(exactly, worth)), 0)
    for (key, moment), each in zip(new_moments.items(), by_move, strict=True):
        if None not in each:
            findings.choices[key] = solved(moment, [worth or () for worth in each], judge.direction)
    if any(key not in findings.positions for key in new_stops) and judge.far_method != judge.method:
        if stop_keys[0] not in findings.positions:
            findings.positions[stop_keys[0]] = _played_from_the_start(judge, stops[0])
        left = {key: stop for key, stop in new_stops.items() if key not in findings.positions}
        findings.positions |= _played_near_the_end(judge, left)
    if unsolved := [key for key in new_stops if key not in findings.positions]:
        is_played_out = judge.looks_ahead and judge.rules.secret_stock  # Results vary far more than forecasts do.
        batches = _BATCHES_AT_THE_START if is_played_out else _BATCHES_A_POINT
        games = judge.method.games or judge.method.batch * (1 if judge.study.is_rough else batches)
        curve = Sample(judge.method, [new_stops[key] for key in unsolved], judge.study.map).play(games)
        findings.positions |= {key: Valued(tuple(curve.worth(line)), games) for line, key in enumerate(unsolved)}
    findings.is_whole = False
    try:
        if to_weigh := [key for key in new_moments if key not in findings.choices and judge.is_proved]:
            weighed = judge.study.map(weigh, [ChoiceToWeigh(judge.method, new_moments[key]) for key in to_weigh])
            findings.choices.update(zip(to_weigh, weighed, strict=True))
        findings.is_whole = is_of_all
    finally:  # A review that is stopped goes on from here the next time.
        if new_stops or new_moments:
            remember(file, findings)
    judged = [findings.choices.get(_key(keys, moment)) for moment in moments]
    return {at: findings.positions[key] for at, key in stop_keys.items()}, judged
