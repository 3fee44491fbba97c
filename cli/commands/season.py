"""The command `standings`."""

import sys
from collections.abc import Iterator
from typing import Any

import click

from ... import replay
from ...replay.analysis.standings import Standing, Standings
from ..charts import bar, graph, progress
from ..drawing import draw, grid, text
from ..options import game_filters, json_option, open_log
from ..output import count, print_json, say

_MOST_COMPARED = 10
_GRAPH_WIDTH = 20


@click.command()
@game_filters
@click.option(
    "--format",
    "form",
    type=click.Choice(["table", "csv"]),
    default="table",
    help="csv has a row for each player in each game.",
)
@click.option("--bom", is_flag=True, help="Start the CSV with a byte-order mark, for Excel.")
@click.option("--rebuild", is_flag=True, help="First make the table of results again, from the games themselves.")
@json_option
def standings(form: str, bom: bool, rebuild: bool, as_json: bool, **filters: Any) -> None:
    """List games, wins, scores and ratings by player.

    \b
    Examples:
      tablelog standings
      tablelog standings --game Hearts --since 2026-01-01
      tablelog standings --format csv
    """
    if form == "csv" and as_json:
        raise click.UsageError("Give just one of --format csv and --json.")
    log = open_log()
    with progress("Counting"):
        found = replay.standings(log, rebuild=rebuild, **filters)
    if as_json:
        return print_json(found)
    if form == "csv":
        rows = replay.results_csv(log, **filters)
        return click.echo(rows if sys.stdout.isatty() else rows.encode("utf-8-sig" if bom else "utf-8"), nl=False)
    if found.standings:
        draw(*_tables(found))
    else:
        say("No finished game matches." if any(filters.values()) else "No game has been finished yet.")
    if found.unfinished:
        say(f"Left out: {count(found.unfinished, 'unfinished game')}.", dim=True)
    if found.left_out:
        say(f"Left out: {count(found.left_out, 'game')} that ended unplayed, or marked not to count.", dim=True)
    return None


def _tables(found: Standings) -> Iterator[Any]:
    rows = [
        (row.player, row.games, row.wins, bar(row.win_share / row.games, 10), _rating(row), _trend(row))
        for row in found.standings
    ]
    yield grid(["player", ">games", ">wins", "share won", ">rating", "over time"], rows)
    scores = [(each, row.player) for row in found.standings for each in row.scores]
    scores.sort(key=lambda pair: pair[0].playing.casefold())
    if scores:
        rows = [
            (each.playing, player, each.games, each.total, f"{each.mean:.1f}", each.best) for each, player in scores
        ]
        yield text("")
        yield grid(["scores in", "player", ">games", ">total", ">mean", ">best"], rows)
    regulars = sorted((row for row in found.standings if row.against), key=lambda row: -row.games)[:_MOST_COMPARED]
    if regulars:
        rows = [(row.player, *(_meetings(row, other.player) for other in regulars)) for row in regulars]
        yield text("")
        yield grid(["ahead-behind-level", *(f">{row.player}" for row in regulars)], rows)


def _rating(row: Standing) -> str:
    return "" if row.rating is None else f"{row.rating:.1f}"


def _trend(row: Standing) -> str:
    points = [point.rating for point in row.ratings]
    points = points[::-1][:: 1 + len(points) // _GRAPH_WIDTH][::-1]
    low, high = min([0, *points]), max([1, *points])
    return graph([(point - low) / (high - low) for point in points], 1)[0] if points else ""


def _meetings(row: Standing, opponent: str) -> str:
    return "-".join(map(str, row.against.get(opponent, {}).values()))
