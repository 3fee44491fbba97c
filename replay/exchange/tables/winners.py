"""Cells that say who won, or who came where."""

import re
from collections.abc import Sequence

from ....events import fold, quoted
from ....rules.wording import listed
from ..plays.play import Participant
from .grid import Cell
from .headings import place_in
from .numbers import is_blank

_YES = ("yes", "y", "true", "1", "1.0", "x", "w", "win", "won", "winner", "*", "✓", "✔")
_NO = ("no", "n", "false", "0", "0.0", "l", "loss", "lost")
_TIE = ("tie", "tied", "draw")
_ALL_WON = ("all", "everyone", "everybody", "all of us", "we won")
_ALL_LOST = ("all lost", "we lost", "the game")


def is_mark(cell: Cell) -> bool:
    """Of a player who took part, in place of a score."""
    return fold(cell.text) in ("x", "✓", "✔")


def shared_result(cell: Cell, seats: Sequence[Participant]) -> tuple[int, ...] | None:
    """The winners of a co-operative play, or None if the cell is not about one."""
    if _named(cell, seats) or fold(cell.text) not in (*_ALL_WON, *_ALL_LOST):
        return None
    return tuple(range(len(seats))) if fold(cell.text) in _ALL_WON else ()


def is_a_tick(cell: Cell) -> bool:
    """Whether it says yes or no."""
    return fold(cell.text) in (*_YES, *_NO)


def _is_ticked(cell: Cell) -> bool:
    if not (is_blank(cell) or is_a_tick(cell)):
        raise cell.refusal(f"{quoted(cell.text)} does not say who won.", "Expected yes, no or a player's name.")
    return fold(cell.text) in _YES


def names_in(text: str) -> list[str]:
    return [name.strip() for name in re.split(r"[,;&+/]| and ", text) if name.strip()]


def _named(cell: Cell, seats: Sequence[Participant]) -> list[int]:
    keys = [fold(seat.name) for seat in seats]
    whole = fold(cell.text)
    if team := [index for index, seat in enumerate(seats) if whole and fold(seat.team) == whole]:
        return team
    names = [whole] if whole in keys else names_in(whole)
    return [keys.index(name) for name in names] if all(keys.count(name) == 1 for name in names) else []


def named_winners(cells: Sequence[Cell], seats: Sequence[Participant], one_each: bool) -> tuple[int, ...] | None:
    """The seats that won, or None if the cells leave it to the scores. With `one_each`, a cell may be a tick."""
    winners: set[int] = set()
    said = [(seat, cell) for seat, cell in enumerate(cells) if not is_blank(cell)]
    for seat, cell in said:
        if cell.fault:
            raise cell.refusal(cell.fault)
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


def places_in(cells: Sequence[Cell]) -> list[int | None]:
    """None for a blank. A player who did not finish comes last."""
    places: list[int | None] = []
    for cell in cells:
        place = 999 if fold(cell.text) in ("dnf", "out", "dq") else place_in(cell.text)
        if place is None and not is_blank(cell):
            raise cell.refusal(
                cell.fault or f"{quoted(cell.text)} is not a finishing place.", "Expected 1, 2, 3 and so on."
            )
        places.append(place)
    return places
