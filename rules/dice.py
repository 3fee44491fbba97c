"""Dice by their usual names, such as `2d6` and `4dF`, and what each can show."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ..events import Handful

FUDGE = "dF"
NAME = re.compile(r"([0-9]{0,4})d([0-9]{1,6}|%|f)(?![^\s,=])", re.IGNORECASE)
FUDGE_FACES = {"-": -1, "0": 0, "+": 1}


class DiceKind(NamedTuple):
    """`die` is `d6`, say, or `dF`."""

    number: int
    die: str

    def __str__(self) -> str:
        return f"{self.number}{self.die}"

    @property
    def faces(self) -> range:
        return range(-1, 2) if self.die == FUDGE else range(1, int(self.die[1:]) + 1)

    @property
    def totals(self) -> range:
        return range(self.number * self.faces.start, self.number * (self.faces.stop - 1) + 1)


def dice_kind(name: str) -> DiceKind | None:
    if not (found := NAME.fullmatch(name)):
        return None
    size = found[2].lower()
    return DiceKind(int(found[1] or 1), FUDGE if size == "f" else "d100" if size == "%" else f"d{int(size)}")


def kind_of(handful: Handful) -> DiceKind:
    return DiceKind(handful.count, handful.die)


def _handful_text(handful: Handful) -> str:
    if handful.total is not None:
        return f"{kind_of(handful)}={handful.total}"
    signs = {face: sign for sign, face in FUDGE_FACES.items()} if handful.die == FUDGE else {}
    faces = ("?" if face is None else signs.get(face, str(face)) for face in handful.faces)
    return " ".join([str(kind_of(handful)), *faces])


def throw_text(dice: Iterable[Handful]) -> str:
    return " ".join(map(_handful_text, dice))
