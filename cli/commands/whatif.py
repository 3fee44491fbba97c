"""The commands `chances` and `whatif`."""

from collections.abc import Iterator
from typing import Any

import click
from attrs import evolve
from rich.cells import cell_len

from ... import replay
from ...replay import Refusal
from ...replay.analysis.intervals import Estimate
from ...replay.analysis.verdicts.whatif import Alternative, WhatIf
from ...rules.wording import listed
from ..charts import PAID_OFF, bar, change, method, percent, progress
from ..drawing import draw, grid, text, wrapped
from ..options import basis_option, json_option, open_log, ref_argument, study_options, wins_option
from ..output import print_json, say

_A_FEW = 3


@click.command()
@ref_argument()
@study_options
@basis_option
@json_option
def chances(ref: str, in_detail: bool, as_json: bool, **settings: Any) -> None:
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
        return draw(method(found, in_detail))
    say(f"Win chances at {found.ref}", bold=True)
    scores = {player: f"expects {score:.2f} points" for player, score in (found.points or {}).items()}
    draw(grid([""] * 4, [(who, bar(win.p, 30), percent(win), scores.get(who, "")) for who, win in found.win.items()]))
    return draw(method(found, in_detail))


@click.command()
@ref_argument()
@click.argument("line", required=False)
@wins_option
@study_options
@basis_option
@json_option
def whatif(ref: str, line: str | None, in_detail: bool, as_json: bool, **settings: Any) -> None:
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
    no_choice = "There was no other choice here." if len(found.lines) == 1 and not found.hand else ""
    if verdict := " ".join(filter(None, [found.hand, no_choice, found.advice, PAID_OFF * found.paid_off])):
        draw(wrapped(verdict))
    left_out = [] if in_detail else _poor_moves_of_rivals(found)
    draw(text(""), *_whatif_tables(evolve(found, lines=tuple(each for each in found.lines if each not in left_out))))
    if left_out:
        rivals = listed(dict.fromkeys(each.who for each in left_out))
        draw(wrapped(f"{rivals} had {len(left_out)} choices too, all worse for the chooser. --basis lists them."))
    return draw(method(found, in_detail))


def _poor_moves_of_rivals(found: WhatIf) -> list[Alternative]:
    """What others could have volunteered, to their own loss. Many such lines would bury the player's own."""
    poor = [line for line in found.lines if line.who != found.lines[0].who and line.verdict == "worse"]
    return poor if len(poor) > _A_FEW else []


def _rounded(win: Estimate) -> str:
    return f"{win.p:.0%}" if win.low == win.high else f"{win.p:.0%} ({100 * win.low:.0f}-{100 * win.high:.0f})"


def _cells(line: Alternative, found: WhatIf) -> list[str]:
    """The figures of a line. A roll that was played has one long cell in their place."""
    if line.luck:
        before = line.before_dice or line
        return [line.luck + ("" if before.turn_points is None else f" (this turn: {before.turn_points:.1f})")]
    worth, is_in_points = line.worth[line.who], found.unit == "points"
    cells = [f"{worth.p:.2f}" if is_in_points else percent(worth) + " exact" * line.exact]
    if found.lines[0].turn_points is not None:
        cells.append("" if line.turn_points is None else f"{line.turn_points:.1f}")
    if not line.gain:
        return [*cells, "played"]
    verdict = line.verdict if line.gain.low or line.gain.high else "just as good"
    return [*cells, f"{change(line.gain, 1 if is_in_points else 100)}: {verdict}"]


def _lines_with_reasons(found: WhatIf) -> Iterator[Any]:
    """A reason runs under all the columns of its line, so they are set by hand."""
    played, is_for_one = found.lines[0], len({line.who for line in found.lines}) == 1
    figure = "points" if found.unit == "points" else "chance"
    headings = ["entry", f"{played.who}'s {figure}"] if is_for_one else ["entry", "for", figure]
    rows = [[*headings, *["this turn"] * (played.turn_points is not None), ""]]
    rows += [[line.label, *[line.who] * (not is_for_one), *_cells(line, found)] for line in found.lines]
    widths = [max((cell_len(row[n]) for row in rows if row[n + 1 :]), default=0) for n in range(len(rows[0]) - 1)]
    for row, line in zip(rows, (None, *found.lines), strict=True):
        start = "".join(
            cell + " " * (width + 2 - cell_len(cell)) for cell, width in zip(row[:-1], widths, strict=False)
        )
        yield wrapped(start + row[-1], hanging=min(widths[0] + 2, 24), style="" if line else "bold")
        if line and line.reason:
            yield wrapped(line.reason, 2, style="cyan")


def _whatif_tables(found: WhatIf) -> Iterator[Any]:
    played = found.lines[0]
    yield from _lines_with_reasons(found)
    if played.turn_points is not None:
        yield wrapped('"this turn" is exact: what best play for points would bank in it, on average.', style="dim")
    if played.win_chances or (found.unit == "win" and len(played.worth) > 2):
        lines = [(line.label, line) for line in found.lines]
        lines[:0] = [("before the dice", played.before_dice)] if played.before_dice else []
        everyone = [(label, *map(_rounded, (line.win_chances or line.worth).values())) for label, line in lines]
        yield text("")
        yield grid(["everyone's chances", *(f">{player}" for player in played.worth)], everyone)
