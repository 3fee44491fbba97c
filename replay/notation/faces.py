"""A run of typed faces, and where one roll in it ends and the next begins."""

import re
from itertools import accumulate

from attrs import evolve

from ...events import Rolled
from ...rules import Roll
from ...rules.cursor import Cursor

_SURPLUS = re.compile(r" ?\(([0-9]{1,9}(?: [0-9]{1,9})*) not counted\)")


def counted_for(offer: Roll, roll: Rolled) -> Rolled:
    """A ruled roll with as many of its dice as the offer can use. Any others are noted in its ruling."""
    reason, faces = roll.ruling or "", roll.faces
    if noted := _SURPLUS.search(reason):
        reason, faces = reason.replace(noted[0], "", 1).strip(), (*faces, *map(int, noted[1].split()))
    if offer.loose or offer.pool or len(faces) <= offer.count:
        return evolve(roll, faces=faces, ruling=reason)
    surplus = " ".join(map(str, faces[offer.count :]))
    return evolve(roll, faces=faces[: offer.count], ruling=f"{reason} ({surplus} not counted)".strip())


class Faces:
    """`actor` and `ruling` are those that the line names, if any."""

    def __init__(self, cursor: Cursor, first: Roll, actor: str | None, ruling: str | None) -> None:
        self._sides = cursor.sides()
        groups = cursor.faces(run_together=first.sides < 10)
        self.short = cursor.short()
        self.dealt = 0
        self._faces = [face for group in groups for face in group]
        self._gaps = {0, *accumulate(map(len, groups))}
        self._is_named = actor is not None
        self._is_ruled = ruling is not None

    @property
    def left(self) -> int:
        return len(self._faces) - self.dealt

    def all_left(self, offer: Roll) -> Rolled:
        """A size that was typed is that of the first roll only."""
        sides = offer.sides if self.dealt else self._sides or offer.sides
        return Rolled(offer.actor, tuple(self._faces[self.dealt :]), sides, self.short)

    def deal(self, offer: Roll) -> Rolled:
        roll, count = self.all_left(offer), self._share_of(offer)
        self.dealt += count
        return evolve(roll, faces=roll.faces[:count], short=False) if self.left else roll

    def deal_all(self, offer: Roll, reason: str) -> Rolled:
        """One roll of too many dice."""
        roll = self.all_left(offer)
        self.dealt = len(self._faces)
        return counted_for(offer, evolve(roll, ruling=reason))

    def _share_of(self, offer: Roll) -> int:
        count = min(offer.count, self.left)
        if offer.loose and self._is_named and self._is_ruled:
            return self.left  # The ruling is for a wrong number of dice.
        if offer.pool and (self._is_named or not self._is_set_apart(count)):
            return self.left
        return count

    def _is_set_apart(self, count: int) -> bool:
        """Whether a gap follows the next few faces. If the count may be off, they must also be written together."""
        end = self.dealt + count
        if end not in self._gaps:
            return False
        if not (self._is_ruled or self.short):
            return True
        return count > 1 and self._gaps.isdisjoint(range(self.dealt + 1, end))
