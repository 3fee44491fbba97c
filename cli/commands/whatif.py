"""play, chances, whatif and review."""

from collections.abc import Iterator
from typing import Any

import click

from ... import replay
from ...replay.analysis.mistakes import Mistake
from ...replay.analysis.review import Review
from ...replay.analysis.whatif import WhatIf
from ..charts import bar, graph, percent, points, progress
from ..drawing import draw, grid, text
from ..options import SEED, bot_option, json_option, open_log, ref_argument, study_options
from ..output import count, print_json, say
from ..telling import tell_next, tell_recorded

_GRAPH_WIDTH = 60
_ENTRIES_SHOWN = 8


def _method(study: Any, each: str = "") -> None:
    games = count(study.games, "game")
    say(f"From {games}{each} by the {study.bot} bot, seed {study.seed}. Intervals are 95%.", dim=True)


@click.command()
@ref_argument()
@click.option("--follow", metavar="BRANCH", help="Reuse that branch's later choices and dice where they fit.")
@click.option("--seed", type=SEED, help="The same seed gives the same game. Default: a new one.")
@bot_option
@json_option
def play(ref: str, follow: str | None, seed: int | None, bot: str | None, as_json: bool) -> None:
    """Let bots finish a branch other than main.

    \b
    Example:
      tablelog play friday/greedy --follow main
    """
    played = replay.play(open_log(), ref, follow=follow, seed=seed, bot=bot)
    if as_json:
        return print_json(played)
    tell_recorded(played)
    simulated = sum(told.simulated for told in played.entries)
    say(f"Simulated {count(simulated, 'entry', 'entries')}, and reused {len(played.entries) - simulated}.", dim=True)
    return tell_next(played.state)


@click.command()
@ref_argument()
@study_options
@json_option
def chances(ref: str, as_json: bool, **settings: Any) -> None:
    """Give each player's chance of winning from a position.

    \b
    Example:
      tablelog chances friday@6
    """
    with progress("Playing on") as report:
        found = replay.chances(open_log(), ref, progress=report, **settings)
    if as_json:
        return print_json(found)
    say(f"Win chances at {found.ref}", bold=True)
    draw(grid(["", "", ""], [(player, bar(win.p, 30), percent(win)) for player, win in found.win.items()]))
    return _method(found)


@click.command()
@ref_argument()
@click.argument("line", required=False)
@study_options
@json_option
def whatif(ref: str, line: str | None, as_json: bool, **settings: Any) -> None:
    """Weigh an entry against LINE, or against every other legal choice.

    "Ann: roll", with no faces, is the choice to roll.

    \b
    Examples:
      tablelog whatif friday@9
      tablelog whatif friday@9 "Cy: roll"
    """
    with progress("Playing on") as report:
        found = replay.whatif(open_log(), ref, line, progress=report, **settings)
    if as_json:
        return print_json(found)
    say(f"What if, at {found.ref}?", bold=True)
    draw(*_whatif_tables(found))
    if len(found.lines) == 1:
        say("There was no other choice here.")
    return _method(found, " a line")


def _whatif_tables(found: WhatIf) -> Iterator[Any]:
    played = found.lines[0]
    rows = [(played.entry, played.win, played.who, "played")]
    if played.before_dice:
        rows.append((played.before_dice.entry, played.before_dice.win, played.who, "played, before the dice"))
    for line in found.lines:
        if line.gain:
            rows.append((line.entry, line.win, line.who, f"{points(line.gain)}: {line.verdict}"))
    yield grid(
        ["entry", "for", "", "wins", ""], [(e, who, bar(w[who].p, 10), percent(w[who]), v) for e, w, who, v in rows]
    )
    everyone = [(entry, *(f"{w.p:.0%} ±{100 * w.margin:.0f}" for w in win.values())) for entry, win, _, _ in rows]
    yield text("")
    yield grid(["everyone", *(f">{player}" for player in played.win)], everyone)


@click.command()
@ref_argument()
@study_options
@json_option
def review(ref: str, as_json: bool, **settings: Any) -> None:
    """Graph win chances, and find the turning points and costliest choices.

    \b
    Example:
      tablelog review friday
    """
    with progress("Reviewing") as report:
        found = replay.review(open_log(), ref, progress=report, **settings)
    if as_json:
        return print_json(found)
    say(f"Win chances over {found.ref}, turn by turn, from 0 to 100%", bold=True)
    _draw_graphs(found)
    say("\nTurning points" if found.turning_points else "\nNo turn clearly moved anyone's chances.", bold=True)
    for point in found.turning_points:
        moved = f"{point.who} from {point.before:.0%} to {point.after:.0%}"
        cause = {"luck": "luck", "choice": "a choice", "ruling": "a turn with a ruling"}[point.cause]
        when = f"round {point.round}" if point.round else "before round 1"
        say(f"  @{point.first} to @{point.last}, {when}: {moved}. It was {cause}.")
        say(f"      {' / '.join(point.entries[-_ENTRIES_SHOWN:])}", dim=True)
        for mistake in point.mistakes:
            say(f"      {_in_words(mistake)}")
    say("\nCostliest choices" if found.costliest else "\nNo choice was clearly worse than another.", bold=True)
    for mistake in found.costliest:
        say(f"  {_in_words(mistake)}")
    return _method(found, " a point")


def _in_words(mistake: Mistake) -> str:
    return f'@{mistake.at} "{mistake.played}": "{mistake.better}" was better, by {points(mistake.cost)[1:]} points.'


def _draw_graphs(found: Review) -> None:
    stretched = [point for point in found.points for _ in range(max(1, _GRAPH_WIDTH // len(found.points)))]
    rows: list[tuple[object, ...]] = []
    for player, last in found.points[-1].win.items():
        lines = graph([point.win[player].p for point in stretched])
        rows.append((player, text("\n".join(f"│{line}│" for line in lines), "cyan"), f"{last.p:.0%}"))
    axis = ""
    for column, point in enumerate(stretched):
        if (not column or point.round != stretched[column - 1].round) and len(axis) <= column:
            axis = axis.ljust(column) + f"r{point.round} "
    draw(grid(["", "", ""], [*rows, ("", f" {axis}"[: len(stretched) + 2], "")]))
