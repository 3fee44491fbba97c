"""standings."""

import click

from ... import replay
from ..charts import bar, progress
from ..drawing import draw, grid
from ..options import complete_rules, json_option, open_log
from ..output import count, print_json, say


@click.command()
@click.option("--rules", shell_complete=complete_rules, help="Only games of this rule set.")
@json_option
def standings(rules: str | None, as_json: bool) -> None:
    """List games, wins and scores by player.

    \b
    Example:
      tablelog standings --rules kirkbuzzer
    """
    with progress("Counting") as report:
        found = replay.standings(open_log(), rules=rules, progress=report)
    if as_json:
        return print_json(found)
    rows: list[tuple[object, ...]] = []
    for row in found.standings:
        scores = [(each.rules, each.total, f"{each.mean:.1f}", each.best) for each in row.scores] or [()]
        rows.append((row.player, row.games, row.wins, bar(row.win_share / row.games, 10), *scores[0]))
        rows += [("", "", "", "", *more) for more in scores[1:]]
    if rows:
        draw(grid(["player", ">games", ">wins", "share won", "scores in", ">total", ">mean", ">best"], rows))
    else:
        say("No game has been finished yet.")
    return say(f"Left out: {count(found.unfinished, 'unfinished game')}.", dim=True) if found.unfinished else None
