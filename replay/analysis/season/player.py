"""One player's season: by game, against each rival, and with each partner."""

from collections.abc import Sequence
from typing import Unpack

from attrs import asdict, frozen

from ....events import Refusal, fold, quoted
from ....events.names import find_typed
from ....rules.wording import listed
from ...logbook import Logbook
from ...report import Report
from .counting import Filters, season_of
from .records import Best, Record
from .standings import Month, Part, Standing, Tally, money_of, months_of, scores_of, tallies_of


@frozen
class OwnGame(Report):
    """A player's plays of one game. `record` is their own best score."""

    playing: str
    games: int
    wins: int
    mean: float | None
    record: Record | None
    money: int | float | None


@frozen
class Rival(Report):
    """How often the player finished ahead of, behind and level with this opponent."""

    player: str
    ahead: int
    behind: int
    level: int


@frozen
class Partner(Report):
    """The games that the player played and won in a team with this one."""

    player: str
    games: int
    wins: int


@frozen
class PlayerSeason(Standing):
    """The most played game comes first, and so do the rival who was met most and the partner with most wins."""

    by_game: tuple[OwnGame, ...]
    by_month: tuple[Month, ...]
    rivals: tuple[Rival, ...]
    partners: tuple[Partner, ...]


def _own_game(playing: str, parts: Sequence[Part]) -> OwnGame:
    best, scores = Best(), scores_of(playing, parts)
    for part in parts:
        best.add(part.game, part.result, part.place)
    wins = sum(part.place.won for part in parts)
    return OwnGame(playing, len(parts), wins, scores.mean if scores else None, best.record, money_of(parts))


def _partners(own: Tally, tallies: dict[str, Tally]) -> list[Partner]:
    outcomes: dict[str, list[bool]] = {}
    for _, result, place, _ in own.parts:
        for other in result.places:
            if place.team and other.team == place.team and other is not place:
                outcomes.setdefault(fold(other.player), []).append(place.won)
    partners = [Partner(tallies[key].player, len(wins), sum(wins)) for key, wins in outcomes.items()]
    return sorted(partners, key=lambda partner: (-partner.wins, partner.games, fold(partner.player)))


def player_season(log: Logbook, player: str, **filters: Unpack[Filters]) -> PlayerSeason:
    """A player's row of the standings, with their record by game, rivals and partners. The filters are the same."""
    season = season_of(log, **filters)
    tallies, ratings = tallies_of(season)
    names = [tally.player for tally in tallies.values()]
    if (name := find_typed(player, names)) is None:
        why = f"{quoted(player)} has no finished game{' that matches' if any(filters.values()) else ''}."
        raise Refusal("not-found", why, *([f"Expected {listed(names, 'or')}."] if names else []))
    own = tallies[fold(name)]
    games = [_own_game(season.titles[key], parts) for key, parts in own.by_game().items()]
    rivals = [Rival(opponent, **counts) for opponent, counts in own.against.items()]
    return PlayerSeason(
        **asdict(own.standing(season.titles, ratings), recurse=False),
        by_game=tuple(sorted(games, key=lambda each: (-each.games, fold(each.playing)))),
        by_month=months_of(part.result for part in own.parts),
        rivals=tuple(sorted(rivals, key=lambda each: (-each.ahead - each.behind - each.level, fold(each.player)))),
        partners=tuple(_partners(own, tallies)),
    )
