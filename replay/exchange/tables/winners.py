"""Cells that say who won."""

import re
from collections.abc import Sequence

from ....events import fold, quoted
from ....rules.offers import listed
from ..plays.play import Seat
from .grid import Cell
from .numbers import is_blank

_YES = ("yes", "y", "true", "1", "x", "w", "win", "won", "winner", "*", "✓", "✔")
_NO = ("no", "n", "false", "0", "l", "loss", "lost")
_TIE = ("tie", "tied", "draw")


def _is_ticked(cell: Cell) -> bool:
    if not (is_blank(cell) or fold(cell.text) in (*_YES, *_NO)):
        raise cell.refusal(f"{quoted(cell.text)} does not say who won.", "Expected yes, no or a player's name.")
    return fold(cell.text) in _YES


def _named(cell: Cell, seats: Sequence[Seat]) -> list[int]:
    keys = [fold(seat.name) for seat in seats]
    whole = fold(cell.text)
    names = [whole] if whole in keys else [name.strip() for name in re.split(r"[,;&+/]| and ", whole) if name.strip()]
    return [keys.index(name) for name in names] if all(keys.count(name) == 1 for name in names) else []


def named_winners(cells: Sequence[Cell], seats: Sequence[Seat], one_each: bool) -> tuple[int, ...] | None:
    """The seats that won, or None if the cells leave it to the scores. With `one_each`, a cell may be a tick."""
    winners: set[int] = set()
    said = [(seat, cell) for seat, cell in enumerate(cells) if not is_blank(cell)]
    for seat, cell in said:
        if named := _named(cell, seats):
            winners.update(named)
        elif fold(cell.text) in _TIE:
            return None
        elif not one_each:
            expected = f"Expected {listed((seat.name for seat in seats), 'or')}."
            raise cell.refusal(f"The winner {quoted(cell.text)} is not one of its players.", expected)
        elif _is_ticked(cell):
            winners.add(seat)
    return tuple(sorted(winners)) if said else None
