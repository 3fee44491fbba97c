"""The commands `chances` and `whatif`."""

from collections.abc import Iterator
from typing import Any

import click

from ... import replay
from ...replay import Refusal
from ...replay.analysis.intervals import Estimate
from ...replay.analysis.verdicts.whatif import Alternative, WhatIf
from ..charts import bar, change, percent, progress
from ..drawing import draw, grid, text
from ..options import json_option, open_log, ref_argument, study_options, wins_option
from ..output import print_json, say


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
    with progress("Playing on"):
        found = replay.chances(open_log(), ref, **settings)
    if as_json:
        return print_json(found)
    if found.points and len(found.points) == 1:
        [(player, score)] = found.points.items()
        say(f"At {found.ref}, {player} expects {score:.2f} points.", bold=True)
        return draw(text(found.basis, "dim"))
    say(f"Win chances at {found.ref}", bold=True)
    scores = {player: f"expects {score:.2f} points" for player, score in (found.points or {}).items()}
    draw(grid([""] * 4, [(who, bar(win.p, 30), percent(win), scores.get(who, "")) for who, win in found.win.items()]))
    return draw(text(found.basis, "dim"))


@click.command()
@ref_argument()
@click.argument("line", required=False)
@wins_option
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
    if line and line.startswith("@"):
        raise Refusal("unreadable", f"A position is part of the REF, with no space: {ref}{line.split()[0]}.")
    with progress("Playing on"):
        found = replay.whatif(open_log(), ref, line, **settings)
    if as_json:
        return print_json(found)
    say(f"What if, at {found.ref}?", bold=True)
    draw(*_whatif_tables(found))
    if found.hand or len(found.lines) == 1:
        say(found.hand or "There was no other choice here.")
    return draw(text(found.basis, "dim"))


def _rounded(win: Estimate) -> str:
    return f"{win.p:.0%}" if win.low == win.high else f"{win.p:.0%} ({100 * win.low:.0f}-{100 * win.high:.0f})"


def _row(line: Alternative, found: WhatIf) -> list[str]:
    worth, is_in_points = line.worth[line.who], found.unit == "points"
    cells = [line.entry, line.who, f"{worth.p:.2f}" if is_in_points else percent(worth) + " exact" * line.exact]
    if found.lines[0].turn_points is not None:
        cells.append("" if line.turn_points is None else f"{line.turn_points:.1f}")
    if line.gain:
        return [*cells, f"{change(line.gain, 1 if is_in_points else 100)}: {line.verdict}"]
    return [*cells, "played" if line is found.lines[0] else "played, before the dice"]


def _whatif_tables(found: WhatIf) -> Iterator[Any]:
    played, *others = found.lines
    lines = [played, *([played.before_dice] if played.before_dice else []), *others]
    rows = [_row(line, found) for line in lines]
    headings = [">points"] if found.unit == "points" else ["wins"]
    table = grid(["entry", "for", *headings, *([] if played.turn_points is None else [">this turn"]), ""], rows)
    table.columns[0].no_wrap = max(len(row[0]) for row in rows) < 40  # Cut short, two choices would look the same.
    yield table
    if played.turn_points is not None:
        yield text('"this turn" is exact: the points that best play for points would bank in it, on average.', "dim")
    if played.win_chances or (found.unit == "win" and len(played.worth) > 2):
        everyone = [(line.entry, *map(_rounded, (line.win_chances or line.worth).values())) for line in lines]
        yield text("")
        yield grid(["everyone's chances", *(f">{player}" for player in played.worth)], everyone)
