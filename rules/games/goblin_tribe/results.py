"""The game's tables, and how a roll is read."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from ....events import SUPPLY, Rolled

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


def _litter(tribe: int, you: int = 0) -> list[Transfer]:
    return [Transfer(SUPPLY, who, dice, "litter") for who, dice in ((TRIBE, tribe), (YOU, you)) if dice]


MOVES: dict[str, dict[str, list[Transfer]]] = {
    "scrap": {
        "1-3": [Transfer(YOU, TARGET)],
        "4-5": [Transfer(TARGET, YOU, how="loan")],
        "6": [Transfer(TARGET, YOU)],
        "crit": [Transfer(TARGET, YOU, 2)],
    },
    "talk-smack": {
        "1-3": [Transfer(YOU, TRIBE)],
        "4-5": [Transfer(TARGET, TRIBE, how="loan")],
        "6": [Transfer(TARGET, TRIBE)],
        "crit": [Transfer(TARGET, TRIBE, 2)],
    },
    "brag": {
        "1-3": [Transfer(YOU, TRIBE)],
        "4-5": [Transfer(TRIBE, YOU, how="loan")],
        "6": [Transfer(TRIBE, YOU)],
        "crit": [Transfer(TRIBE, YOU, 2)],
    },
    "preach": {
        "1-3": [Transfer(YOU, SUPPLY)],
        "4-5": [Transfer(TRIBE, YOU, how="loan")],
        "6": [Transfer(TRIBE, YOU)],
        "crit": [Transfer(SUPPLY, YOU), Transfer(TRIBE, YOU)],
    },
    "get-frisky": {
        "1-3": [Transfer(YOU, TRIBE)],
        "4-5": _litter(tribe=1),
        "6": _litter(tribe=2),
        "crit": _litter(tribe=2, you=1),
        SLEAZY_CRIT: _litter(tribe=2, you=2),
    },
    # These happen when the invaders meet the trap.
    "set-traps": {
        "1-3": [Transfer(INVADERS, SUPPLY)],
        "4-5": [Transfer(INVADERS, TRIBE)],
        "6": [Transfer(INVADERS, YOU)],
        "crit": [Transfer(INVADERS, YOU), Transfer(INVADERS, TRIBE)],
    },
}
EMPTY_POOL_DICE = 2


def counted(roll: Rolled, held: int) -> Sequence[int]:
    """The faces that count. An empty pool rolls two dice and keeps the lower."""
    faces = roll.faces
    if held or len(faces) > EMPTY_POOL_DICE:
        return faces
    if len(faces) == EMPTY_POOL_DICE:
        return (min(faces),)
    return () if roll.short else faces


def result_of(faces: Sequence[int]) -> str:
    if sixes := faces.count(6):
        return "crit" if sixes > 1 else "6"
    return "4-5" if 4 in faces or 5 in faces else "1-3"


def adjusted(result: str, move: str, ability: str | None) -> str:
    """Sleazy's Get Frisky goes up one step."""
    if move == "get-frisky" and ability == "sleazy":
        return (*RESULTS, SLEAZY_CRIT)[RESULTS.index(result) + 1]
    return result


def invader_dice(d3: int) -> int:
    return 2 * (3 + d3)


def damage(invaders: Sequence[int], tribe: Sequence[int]) -> int:
    return max(0, invaders.count(6) - tribe.count(6))


def overflows(harm: int, tribe: int, overflow: bool) -> bool:
    """Whether damage to a tribe of this size costs each faction a die."""
    return harm > tribe and (overflow or not tribe)


def claim(faces: Sequence[int]) -> tuple[int, int]:
    """A faction's claim to be chief: its 6s, then its 4s and 5s. Pool size settles what these do not."""
    return faces.count(6), faces.count(4) + faces.count(5)
