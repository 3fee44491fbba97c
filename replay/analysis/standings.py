"""How each player has done over many games."""

from collections.abc import Iterable, Sequence
from itertools import permutations, product
from math import fsum
from typing import NamedTuple

from attrs import Factory, define, frozen

from ...events import fold
from ...events.name_history import names_by_game
from ..edits.saving_results import all_results
from ..exchange.results_csv import results_text
from ..logbook import Logbook, store_of
from ..report import Report
from ..views.listing import Wanted, glance
from ..views.results import Place, Result
from .ratings import Ratings, sides_of

_MOST_POINTS = 60


@frozen
class Scores(Report):
    """A player's scores in one kind of game, since different games' points do not add up.

    Where the lowest score wins, `best` is the lowest.
    """

    rules: str
    playing: str
    games: int
    total: int | float
    mean: float
    best: int | float


@frozen
class Rated(Report):
    """A player's rating after the season's `game`th game."""

    game: int
    date: str
    rating: float


@frozen
class Standing(Report):
    """A player's record over finished games. A shared win is a whole one in `wins`, and its share in `win_share`.

    `against` says how often they finished ahead of, behind and level with each opponent.
    """

    player: str
    games: int
    wins: int
    win_share: float
    scores: tuple[Scores, ...]
    rating: float | None
    ratings: tuple[Rated, ...]
    against: dict[str, dict[str, int]]


@frozen
class Standings(Report):
    """`games` were counted. Those `left_out` are finished, but were never played or are marked not to count."""

    unfinished: int
    standings: tuple[Standing, ...]
    games: int
    left_out: int


class Season(NamedTuple):
    """The games that count, by name, in the order that they were played."""

    results: list[tuple[str, Result]]
    unfinished: int
    left_out: int


def _season(log: Logbook, wanted: Wanted, rebuild: bool = False) -> Season:
    file, counted, unfinished, left_out = store_of(log).log, list[tuple[str, Result]](), 0, 0
    results, names = all_results(file, rebuild), names_by_game(file)
    for game in sorted(results, key=lambda game: names[game.game].began):  # Logs that have met agree on this order.
        result = results[game]
        if game.archived or not wanted.takes(result or glance(file, game)):
            continue
        if result is None:
            unfinished += 1
        elif result.counts:
            counted.append((game.name, result))
        elif not glance(file, game).simulated:
            left_out += 1
    return Season(sorted(counted, key=lambda named: named[1].date), unfinished, left_out)


def _whole(number: float) -> int | float:
    """Rounded, so that 0.1 and 0.2 make 0.3."""
    return round(number) if round(number, 9) == round(number) else round(number, 9)


@define
class _Record:
    """One player's season so far."""

    player: str
    shares: list[float] = Factory(list[float])
    points: dict[tuple[str, str], list[tuple[Result, float]]] = Factory(
        dict[tuple[str, str], list[tuple[Result, float]]]
    )
    ratings: list[tuple[int, str, float]] = Factory(list[tuple[int, str, float]])
    against: dict[str, dict[str, int]] = Factory(dict[str, dict[str, int]])
    is_a_person: bool = False

    def add(self, result: Result, place: Place, share: float) -> None:
        self.is_a_person = self.is_a_person or not place.automaton
        self.shares.append(share if place.won else 0.0)
        if place.score is not None:
            self.points.setdefault((result.rules, fold(result.playing)), []).append((result, place.score))

    def meet(self, opponent: str, own_rank: int, their_rank: int) -> None:
        if (counts := self.against.get(opponent)) is None:
            counts = self.against[opponent] = {"ahead": 0, "behind": 0, "level": 0}
        counts["level" if own_rank == their_rank else "ahead" if own_rank < their_rank else "behind"] += 1

    def standing(self, rating: float | None) -> Standing:
        scores = tuple(_scores(played) for played in self.points.values())
        ratings = tuple(Rated(*point) for point in _thinned(self.ratings))
        wins = sum(share > 0 for share in self.shares)
        return Standing(self.player, len(self.shares), wins, fsum(self.shares), scores, rating, ratings, self.against)


def _scores(played: Sequence[tuple[Result, float]]) -> Scores:
    latest, points = played[-1][0], [score for _, score in played]
    total, best = fsum(points), min(points) if latest.wins == "lowest" else max(points)
    return Scores(latest.rules, played[0][0].playing, len(points), _whole(total), total / len(points), best)


def _thinned(points: Sequence[tuple[int, str, float]]) -> Iterable[tuple[int, str, float]]:
    """Cut a long list down to evenly spaced items, keeping the first and the last."""
    count = min(_MOST_POINTS, len(points))
    return (points[n * (len(points) - 1) // max(1, count - 1)] for n in range(count))


def _share_of_a_win(result: Result) -> float:
    """A team's win is a whole one for each of its players, and so is a win together."""
    sides = {place.team or place.player for place in result.places if place.won}
    return 1.0 if result.wins == "together" else 1 / max(1, len(sides))


def standings(
    log: Logbook,
    *,
    rules: str | None = None,
    game: str | None = None,
    since: str | None = None,
    until: str | None = None,
    rebuild: bool = False,
) -> Standings:
    """Games, wins, scores and ratings by player, most wins first. Archived games do not count.

    `game` is what was played, and both dates are included. `rebuild` first makes the table of results again.
    """
    season = _season(log, Wanted.read(store_of(log).log, rules, game, since, until), rebuild)
    records, ratings = dict[str, _Record](), Ratings()
    for number, (_, result) in enumerate(season.results, 1):
        seated, share, sides = dict[str, _Record](), _share_of_a_win(result), sides_of(result)
        for place in result.places:
            if (key := fold(place.player)) not in records:
                records[key] = _Record(place.player)
            seated[place.player] = records[key]
            records[key].add(result, place, share)
        for ours, theirs in permutations(sides, 2):
            for own, other in product(ours, theirs):
                seated[own.player].meet(seated[other.player].player, own.rank, other.rank)
        for player in ratings.rate(sides):
            seated[player].ratings.append((number, result.date, ratings.of(player) or 0.0))
    rows = [record.standing(ratings.of(record.player) if record.is_a_person else None) for record in records.values()]
    rows.sort(key=lambda row: (-row.win_share, row.games, fold(row.player)))
    return Standings(season.unfinished, tuple(rows), len(season.results), season.left_out)


def results_csv(
    log: Logbook,
    *,
    rules: str | None = None,
    game: str | None = None,
    since: str | None = None,
    until: str | None = None,
) -> str:
    """The games behind the standings, with one row for each player in each."""
    return results_text(_season(log, Wanted.read(store_of(log).log, rules, game, since, until)).results)
