"""Telling a season from a score sheet, in each of a file's grids."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

from ....events import Refusal, fold, limits, quoted
from ..plays.names import without
from ..plays.play import Reading
from .delimited import SEPARATORS
from .grid import Grid
from .layout import layout_of
from .season import is_season, read_season
from .sheet import read_sheet


def _read(grid: Grid, is_first: bool, name: Callable[[], str], playing: str, seen: Counter[str]) -> Reading:
    if grid.too_long:
        raise grid.too_long
    layout = layout_of(grid)
    if is_season(layout):
        reading, numbers = read_season(layout, playing, seen)
    else:
        game = f"{name()} {without('/@~', grid.tab, '-')}"[: limits.NAME_CHARACTERS].strip()
        # The first sheet stays the same play when a second is added to its workbook.
        reading, numbers = read_sheet(layout, game, fold(name() if is_first else game))
    details = [reading.read_as]
    if grid.separator not in ("", ","):
        details.append(f"with {SEPARATORS[grid.separator]} between cells")
    if numbers.mark == ",":
        details.append("with decimal commas")
    return reading._replace(read_as=", ".join(details))


def _may_have_scores(grid: Grid) -> bool:
    """A workbook often has a sheet of instructions or names beside its tables."""
    rows = (line for line in grid.lines if sum(bool(cell.text) for cell in line) > 1)
    return any(re.match(r"[-+−. ]*[0-9]", cell.text) for line in rows for cell in line)


def read_grids(grids: Sequence[Grid], hidden: Sequence[str], name: Callable[[], str], playing: str) -> Reading:
    """`name` is asked for only by a score sheet, since a season names its own games."""
    whole = Reading("", [], [f"The hidden sheet {quoted(tab)} is left out." for tab in hidden])
    hows, seen = list[str](), Counter[str]()
    tables = [grid for grid in grids if _may_have_scores(grid)] or grids[:1] or [Grid([])]
    whole.adapted.extend(
        f"The sheet {quoted(grid.tab)} has no scores, and is left out." for grid in grids if grid not in tables
    )
    for grid in tables:
        try:
            reading = _read(grid, not hows, name, playing, seen)
        except Refusal as refusal:
            if len(tables) < 2:
                raise
            refusal.where = refusal.where or f"sheet {quoted(grid.tab)}"
            reading = Reading("nothing", [refusal], [])
        whole.plays.extend(reading.plays)
        whole.adapted.extend(reading.adapted)
        hows.append(f"{quoted(grid.tab)} as {reading.read_as}" if grid.tab else f"as {reading.read_as}")
    return whole._replace(read_as=f"Read {'; '.join(hows)}.")
