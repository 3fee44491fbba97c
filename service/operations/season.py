"""What many games say together, and the ways to share it."""

from typing import Literal

from attrs import asdict, frozen

from ... import replay
from ...replay import Logbook
from .requests import Filters
from .table import File, operation


@frozen(kw_only=True)
class Standings(Filters):
    player: str | None = None


@operation("GET /standings")
def standings(log: Logbook, asked: Standings) -> object:
    filters = asdict(asked)
    player = filters.pop("player")
    return replay.standings(log, **filters) if player is None else replay.player_season(log, player, **filters)


@frozen(kw_only=True)
class Results(Filters):
    format: Literal["csv", "html"] = "csv"
    bom: bool = False


@operation("GET /results")
def results(log: Logbook, asked: Results) -> File:
    filters = asdict(asked)
    encoding = "utf-8-sig" if filters.pop("bom") else "utf-8"
    if filters.pop("format") == "html":
        return File("season.html", "text/html", replay.season_html(log, **filters).encode(encoding))
    return File("results.csv", "text/csv", replay.results_csv(log, **filters).encode(encoding))


@frozen
class Night:
    date: str | None = None


@operation("GET /recap")
def recap(log: Logbook, asked: Night) -> object:
    return replay.recap(log, asked.date)


@frozen
class OfGame:
    game: str


@operation("GET /games/{game}/outcome")
def outcome(log: Logbook, asked: OfGame) -> object:
    return replay.outcome(log, asked.game)


@frozen
class RenamePlayer:
    player: str
    name: str


@operation("POST /players/rename")
def rename_everywhere(log: Logbook, asked: RenamePlayer) -> object:
    return {"renamed": asked.player, "to": asked.name, "games": log.rename_everywhere(asked.player, asked.name)}
