"""How each player has done over many games."""

from attrs import frozen

from ...events import fold
from ..logbook import Logbook
from ..report import Report
from .mains import Progress, mains


@frozen
class Scores(Report):
    """Under one rule set, since the points of different games do not add up."""

    rules: str
    games: int
    total: int
    mean: float
    best: int


@frozen
class Standing(Report):
    """Over finished games. A shared win is a whole one in `wins`, and its share in `win_share`."""

    player: str
    games: int
    wins: int
    win_share: float
    scores: tuple[Scores, ...]


@frozen
class Standings(Report):
    unfinished: int
    standings: tuple[Standing, ...]


def standings(log: Logbook, *, rules: str | None = None, progress: Progress = None) -> Standings:
    """Games, wins and scores by player, most wins first. Archived games do not count."""
    games = [game for game in log.games(rules=rules) if not game.problem]
    results: dict[str, tuple[str, list[float], dict[str, list[int]]]] = {}
    for spot in mains(log, [game.name for game in games if game.over], progress):
        table, ruleset = spot.timeline.table(spot.at), spot.timeline.rules
        for player in ruleset.players:
            _, wins, scores = results.setdefault(fold(player), (player, [], {}))
            wins.append(1 / len(table.turns.winners) if player in table.turns.winners else 0.0)
            if ruleset.scored:
                scores.setdefault(ruleset.header.rules, []).append(table.scores[player])
    rows = [
        Standing(player, len(wins), sum(map(bool, wins)), sum(wins), _scores(scores))
        for player, wins, scores in results.values()
    ]
    rows.sort(key=lambda row: (-row.win_share, row.games, fold(row.player)))
    return Standings(sum(not game.over for game in games), tuple(rows))


def _scores(by_rules: dict[str, list[int]]) -> tuple[Scores, ...]:
    return tuple(Scores(name, len(got), sum(got), sum(got) / len(got), max(got)) for name, got in by_rules.items())
