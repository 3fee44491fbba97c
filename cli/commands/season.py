"""The commands `standings` and `recap`."""

import sys
from collections.abc import Iterable
from typing import Any

import click

from ... import replay
from ...replay.analysis.season.counting import season_of
from ...replay.analysis.season.player import PlayerSeason
from ...replay.analysis.season.standings import Standing, Standings
from ...replay.analysis.season.tables import RATING_SCALE, Figures, player_tables, ranking, season_tables
from ...replay.analysis.season.wording import money_text
from ..charts import graph, progress
from ..drawing import draw, grid, text
from ..options import game_filters, json_option, open_log
from ..output import count, print_json, safe, say

_GRAPH_WIDTH = 12
_MOST_GAMES_WITH_SCORES = 10


@click.command()
@game_filters
@click.option("--player", metavar="NAME", help="One player's record by game, with rivals and partners.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["table", "csv", "html"]),
    default="table",
    help="csv has a row for each player in each game. html is the season as one file.",
)
@click.option("--bom", is_flag=True, help="Start the CSV with a byte-order mark, for Excel.")
@click.option("--rebuild", is_flag=True, help="First make the table of results again, from the games themselves.")
@json_option
def standings(player: str | None, form: str, bom: bool, rebuild: bool, as_json: bool, **filters: Any) -> None:
    """List games, wins, records and ratings by player.

    \b
    Examples:
      tablelog standings
      tablelog standings --game Hearts --since 2026-01-01
      tablelog standings --player Ann
      tablelog standings --format html > season.html
    """
    if form != "table" and (as_json or player is not None):
        raise click.UsageError(f"Give just one of --format {form} and {'--json' if as_json else '--player'}.")
    log = open_log()
    with progress("Counting"):
        if rebuild:
            season_of(log, rebuild, **filters)
        if form != "table":
            found = (replay.results_csv if form == "csv" else replay.season_html)(log, **filters)
        else:
            found = replay.standings(log, **filters) if player is None else replay.player_season(log, player, **filters)
    if isinstance(found, str):
        encoding = "utf-8-sig" if bom else "utf-8"
        click.echo(safe(found) if sys.stdout.isatty() else found.encode(encoding), nl=False)
    elif as_json:
        print_json(found)
    elif isinstance(found, PlayerSeason):
        _show_player(found)
    else:
        _show_season(found, any(filters.values()))


@click.command()
@click.option("--date", metavar="DATE", help="The night to tell of. Default: the last with a finished game.")
@json_option
def recap(date: str | None, as_json: bool) -> None:
    """Tell of a night's games, in plain text for a group chat.

    It has the winners, the records that were broken and each game's last change of lead.

    \b
    Examples:
      tablelog recap
      tablelog recap --date 2026-03-06
    """
    with progress("Counting"):
        found = replay.recap(open_log(), date)
    return print_json(found) if as_json else say(found.text)


def _draw_tables(tables: Iterable[Figures]) -> None:
    for table in tables:
        draw(text(""), text(table.title, "bold"), grid(table.headings, table.rows))


def _show_season(found: Standings, is_filtered: bool) -> None:
    if found.standings:
        table = ranking(found, trend=_trend)
        draw(grid(table.headings, table.rows))
        say(RATING_SCALE, dim=True)
        with_scores = len(found.by_game) <= _MOST_GAMES_WITH_SCORES
        _draw_tables(season_tables(found, with_scores))
        if not with_scores:
            say("For each player's scores in a game, add --game NAME.", dim=True)
    else:
        say("No finished game matches." if is_filtered else "No game has been finished yet.")
    if found.unfinished:
        say(f"Left out: {count(found.unfinished, 'unfinished game')}.", dim=True)
    if found.left_out:
        say(f"Left out: {count(found.left_out, 'game')} that ended unplayed, or marked not to count.", dim=True)


def _show_player(found: PlayerSeason) -> None:
    say(f"{found.player}: {count(found.wins, 'win')} in {count(found.games, 'game')}", bold=True)
    say(f"Wins in a row: {found.streak.current} now, {found.streak.longest} at most.")
    if found.money is not None:
        say(f"Money: {money_text(found.money)}")
    if found.rating_points is not None:
        say(f"Rating: {found.rating_points}")
        say(RATING_SCALE, dim=True)
    _draw_tables(player_tables(found))


def _trend(row: Standing) -> str | None:
    points = [point.rating for point in row.ratings]
    points = points[::-1][:: 1 + len(points) // _GRAPH_WIDTH][::-1]
    low, high = min([0, *points]), max([1, *points])
    return graph([(point - low) / (high - low) for point in points], 1)[0] if points else None
