"""The game's terms, and how a roll is read."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from ....events import Rolled

TRIBE, INVADERS = "tribe", "invaders"
YOU, TARGET = ":you", ":target"  # No player's name has a colon.

RESULTS = ("1-3", "4-5", "6", "crit")
FAILURE = RESULTS[0]
SLEAZY_CRIT = "crit+"
ABILITIES = ("trap-expert", "sleazy", "preacher", "secret-stash", "connected", "back-scratcher")


class Transfer(NamedTuple):
    source: str
    target: str
    dice: int = 1
    how: Literal["own", "loan", "litter"] = "own"


def counted(roll: Rolled, held: int, empty_dice: int) -> Sequence[int]:
    """The faces that count. An empty pool rolls `empty_dice` and keeps the lowest."""
    faces = roll.faces
    if held or len(faces) > empty_dice:
        return faces
    return () if roll.short and len(faces) < empty_dice else (min(faces),)


def result_of(faces: Sequence[int], crit_sixes: int) -> str:
    if sixes := faces.count(6):
        return "crit" if sixes >= crit_sixes else "6"
    return "4-5" if 4 in faces or 5 in faces else "1-3"


def hits(invaders: Sequence[int], tribe: Sequence[int]) -> int:
    """The invaders' 6s that the tribe does not match."""
    return max(0, invaders.count(6) - tribe.count(6))


def overflows(harm: int, tribe: int, overflow: bool) -> bool:
    """Whether damage to a tribe of this size costs the factions dice too."""
    return harm > tribe and (overflow or not tribe)


def claim(faces: Sequence[int]) -> tuple[int, int]:
    """A faction's claim to be chief: its 6s, then its 4s and 5s. Pool size settles what these do not."""
    return faces.count(6), faces.count(4) + faces.count(5)
