"""One round's dice: the play area, its centre, and what has been looted from it."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain

from attrs import define

from ....projections import Table

VALUES = frozenset(range(1, 7))

# The marks that hold a round on the table. Each lists faces; a loot may also be "none" or "caught".
DICE, CENTRE, LOOT = "dice", "centre", "loot"


def written(faces: Iterable[int]) -> str:
    return " ".join(map(str, faces))


@lru_cache(maxsize=4096)
def _faces(mark: str) -> tuple[int, ...]:
    return tuple(int(face) for face in mark.split() if face.isdigit())


@define
class Area:
    """One round's dice. `dice` has a key for each player who is still in, and `loot` for each who has withdrawn."""

    dice: dict[str, list[int]]
    centre: list[int]
    loot: dict[str, list[int]]

    @classmethod
    def on(cls, table: Table, playing: Sequence[str]) -> "Area":
        marks = table.marks
        loot, rolled = {player: [*_faces(mark)] for player, mark in marks[LOOT].items()}, marks[DICE]
        dice = {player: [*_faces(rolled.get(player, ""))] for player in playing if player not in loot}
        return cls(dice, [*_faces(marks[CENTRE].get("", ""))], loot)

    def missing(self) -> frozenset[int]:
        """The values that the area does not show."""
        return VALUES.difference(self.centre, *self.dice.values())

    def rolled(self) -> int:
        return len(self.centre) + sum(map(len, chain(self.dice.values(), self.loot.values())))

    def withdraw(self, player: str, taken: Sequence[int]) -> None:
        """The dice that the player does not take stay in the centre."""
        self.centre += self.dice.pop(player)
        for face in taken:
            self.centre.remove(face)
        self.loot[player] = list(taken)


def points(loot: dict[str, list[int]]) -> dict[str, int]:
    """Each value scores once, for whoever looted most of it. Tied players divide it, rounding down."""
    scored = dict.fromkeys(loot, 0)
    leaders: dict[int, tuple[int, list[str]]] = {}
    for player, faces in loot.items():
        for value in set(faces):
            count, (most, best) = faces.count(value), leaders.get(value) or (0, [])
            if count > most:
                leaders[value] = count, [player]
            elif count == most:
                best.append(player)
    for value, (_, best) in leaders.items():
        for player in best:
            scored[player] += value // len(best)
    return scored
