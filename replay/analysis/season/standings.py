"""How each player has done over many games."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby, permutations, product
from math import fsum
from typing import NamedTuple

from attrs import frozen

from ....events import fold
from ...exchange.results_csv import results_text
from ...logbook import Logbook
from ...report import Report
from ...views.listing import game_key
from ...views.results import Place, Result
from .counting import Season, is_for_money, season_of, total_of
from .ratings import Ratings, in_points, sides_of
from .records import Best, Record

_MOST_POINTS = 60


@frozen
class Scores(Report):
    """A player's scores in one game, since different games' points do not add up. `rules` are the latest play's.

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
    rating_points: int


@frozen
class Streak(Report):
    """Wins in a row, among the games that the player was in."""

    longest: int
    current: int


@frozen
class Standing(Report):
    """A player's record over finished games. A shared win is a whole one in `wins`, and its share in `win_share`.

    `against` says how often they finished ahead of, behind and level with each opponent.
    `money` is None for a player who never played for it.
    """

    player: str
    games: int
    wins: int
    win_share: float
    scores: tuple[Scores, ...]
    rating: float | None
    ratings: tuple[Rated, ...]
    against: dict[str, dict[str, int]]
    rating_points: int | None
    streak: Streak
    money: int | float | None


@frozen
class GamePlayed(Report):
    playing: str
    games: int
    last_played: str
    record: Record | None


@frozen
class Month(Report):
    month: str
    games: int


@frozen
class Standings(Report):
    """`games` were counted. Those `left_out` are finished, but were never played or are marked not to count."""

    unfinished: int
    standings: tuple[Standing, ...]
    games: int
    left_out: int
    by_game: tuple[GamePlayed, ...]
    by_month: tuple[Month, ...]


class Part(NamedTuple):
    """One player's part in the game that is named `game`. `share` is their share of the win."""

    game: str
    result: Result
    place: Place
    share: float


class Tally:
    """One player's season so far."""

    def __init__(self, player: str) -> None:
        self.player = player
        self.parts: list[Part] = []
        self.ratings: list[tuple[int, str, float]] = []
        self.against: dict[str, dict[str, int]] = {}

    def meet(self, opponent: str, own_rank: int, their_rank: int) -> None:
        if (counts := self.against.get(opponent)) is None:
            counts = self.against[opponent] = {"ahead": 0, "behind": 0, "level": 0}
        counts["level" if own_rank == their_rank else "ahead" if own_rank < their_rank else "behind"] += 1

    def by_game(self) -> dict[str, list[Part]]:
        found: dict[str, list[Part]] = {}
        for part in self.parts:
            found.setdefault(game_key(part.result.playing), []).append(part)
        return found

    def standing(self, titles: dict[str, str], ratings: Ratings) -> Standing:
        is_a_person = not all(part.place.automaton for part in self.parts)
        rating = ratings.of(self.player) if is_a_person else None
        scores = (scores_of(titles[key], parts) for key, parts in self.by_game().items())
        return Standing(
            player=self.player,
            games=len(self.parts),
            wins=sum(part.place.won for part in self.parts),
            win_share=fsum(part.share for part in self.parts),
            scores=tuple(filter(None, scores)),
            rating=rating,
            ratings=tuple(Rated(*point, in_points(point[2])) for point in _thinned(self.ratings)),
            against=self.against,
            rating_points=None if rating is None else in_points(rating),
            streak=streak_of(part.place.won for part in self.parts),
            money=money_of(self.parts),
        )


def streak_of(wins: Iterable[bool]) -> Streak:
    runs = [sum(run) for _, run in groupby(wins)] or [0]
    return Streak(max(runs), runs[-1])


def money_of(parts: Iterable[Part]) -> int | float | None:
    amounts = [part.place.score or 0 for part in parts if is_for_money(part.result)]
    return total_of(amounts) if amounts else None


def scores_of(playing: str, parts: Sequence[Part]) -> Scores | None:
    scored = [(part, score) for part in parts if (score := part.place.score) is not None]
    if not (scored := [(part, score) for part, score in scored if not is_for_money(part.result)]):
        return None
    latest, points = scored[-1][0].result, [score for _, score in scored]
    whole_games = [score for part, score in scored if part.place.finished] or points
    is_lowest = 2 * sum(part.result.wins == "lowest" for part, _ in scored) >= len(scored)
    best = min(whole_games) if is_lowest else max(whole_games)
    return Scores(latest.rules, playing, len(points), total_of(points), fsum(points) / len(points), best)


def months_of(results: Iterable[Result]) -> tuple[Month, ...]:
    return tuple(Month(*counted) for counted in Counter(result.date[:7] for result in results).items())


def _thinned(points: Sequence[tuple[int, str, float]]) -> Iterable[tuple[int, str, float]]:
    """Cut a long list down to evenly spaced items, keeping the first and the last."""
    count = min(_MOST_POINTS, len(points))
    return (points[n * (len(points) - 1) // max(1, count - 1)] for n in range(count))


def _share_of_a_win(result: Result) -> float:
    """A team's win is a whole one for each of its players, and so is a win together."""
    sides = {place.team or place.player for place in result.places if place.won}
    return 1.0 if result.wins == "together" else 1 / max(1, len(sides))


def tallies_of(season: Season) -> tuple[dict[str, Tally], Ratings]:
    """Go through the season once. The tallies are by folded name."""
    tallies, ratings = dict[str, Tally](), Ratings()
    for number, (game, result) in enumerate(season.results, 1):
        seated, share, sides = dict[str, Tally](), _share_of_a_win(result), sides_of(result)
        for place in result.places:
            if (key := fold(place.player)) not in tallies:
                tallies[key] = Tally(place.player)
            seated[place.player] = tallies[key]
            tallies[key].parts.append(Part(game, result, place, share if place.won else 0.0))
        for ours, theirs in permutations(sides, 2):
            for own, other in product(ours, theirs):
                seated[own.player].meet(seated[other.player].player, own.rank, other.rank)
        for player in ratings.rate(sides):
            seated[player].ratings.append((number, result.date, ratings.of(player) or 0.0))
    return tallies, ratings


def _games_played(season: Season) -> tuple[GamePlayed, ...]:
    """The most played comes first."""
    bests, dates = {key: Best() for key in season.titles}, {key: list[str]() for key in season.titles}
    for game, result in season.results:
        bests[key := game_key(result.playing)].add(game, result)
        dates[key].append(result.date)
    keys = sorted(season.titles, key=lambda key: (-len(dates[key]), key))
    return tuple(GamePlayed(season.titles[key], len(dates[key]), dates[key][-1], bests[key].record) for key in keys)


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
    season = season_of(log, rebuild, rules=rules, game=game, since=since, until=until)
    tallies, ratings = tallies_of(season)
    rows = [tally.standing(season.titles, ratings) for tally in tallies.values()]
    rows.sort(key=lambda row: (-row.win_share, row.games, fold(row.player)))
    months = months_of(result for _, result in season.results)
    return Standings(
        season.unfinished, tuple(rows), len(season.results), season.left_out, _games_played(season), months
    )


def results_csv(
    log: Logbook,
    *,
    rules: str | None = None,
    game: str | None = None,
    since: str | None = None,
    until: str | None = None,
) -> str:
    """The games behind the standings, with one row for each player in each."""
    return results_text(season_of(log, rules=rules, game=game, since=since, until=until).results)
