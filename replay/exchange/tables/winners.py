"""Cells that say who won, and results that the scores leave in doubt."""

import re
from collections.abc import Iterator, Sequence

from ....events import fold, quoted
from ....rules.wording import listed
from ..plays.play import Participant, Play, Score
from .grid import Cell
from .numbers import is_blank

_YES = ("yes", "y", "true", "1", "x", "w", "win", "won", "winner", "*", "✓", "✔")
_NO = ("no", "n", "false", "0", "l", "loss", "lost")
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


def _is_ticked(cell: Cell) -> bool:
    if not (is_blank(cell) or fold(cell.text) in (*_YES, *_NO)):
        raise cell.refusal(f"{quoted(cell.text)} does not say who won.", "Expected yes, no or a player's name.")
    return fold(cell.text) in _YES


def _named(cell: Cell, seats: Sequence[Participant]) -> list[int]:
    keys = [fold(seat.name) for seat in seats]
    whole = fold(cell.text)
    names = [whole] if whole in keys else [name.strip() for name in re.split(r"[,;&+/]| and ", whole) if name.strip()]
    return [keys.index(name) for name in names] if all(keys.count(name) == 1 for name in names) else []


def named_winners(cells: Sequence[Cell], seats: Sequence[Participant], one_each: bool) -> tuple[int, ...] | None:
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


def check_teams(seats: Sequence[Participant], scores: Sequence[Score | None], cells: Sequence[Cell]) -> None:
    """A team's score that is written beside each of its players would favour the larger team, once added up."""
    teams: dict[str, list[int]] = {}
    for index, seat in enumerate(seats):
        teams.setdefault(fold(seat.team or seat.name), []).append(index)
    repeated = all(len({scores[index] for index in team}) == 1 for team in teams.values())
    if repeated and len(set(map(len, teams.values()))) > 1:
        first = max(teams.values(), key=len)[0]
        why = (
            f"Each player of {quoted(seats[first].team)} has {cells[first].text}, which could be theirs or the team's."
        )
        advice = "Name the winner, or write a team's score once, with 0 for its other players."
        raise cells[first].refusal(why, advice, ambiguous=True)


def mixed_ways(plays: Sequence[Play]) -> Iterator[str]:
    """Games that a low score won in one row, and that another row leaves to the scores."""
    low = {fold(play.playing): play for play in plays if play.lowest_won()}
    for play in plays:
        if play.winners is None and (other := low.pop(fold(play.playing), None)):
            yield f"The lowest score wins in {other.where}, but {play.where} of that game names no winner. Check it."
