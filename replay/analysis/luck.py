"""Randomness keyed by seed, game number, round, actor and purpose: never by worker, or by order of asking."""

from collections.abc import Sequence
from functools import cache
from hashlib import blake2b, shake_128
from struct import unpack
from typing import NoReturn

from ..job import checkpoint


@cache
def _fair_faces(sides: int) -> tuple[bytes, bytes]:
    """A table from bytes to faces, and the highest bytes, which would favour low faces and are thrown away."""
    return bytes(byte % sides + 1 for byte in range(256)), bytes(range(256 - 256 % sides, 256))


class KeyedLuck:
    """Every playout and shortcut asks for luck as it goes, so this is also where a cancelled job stops."""

    __slots__ = ("_blocks", "_faces", "key")

    def __init__(self, seed: int | str, game: int) -> None:
        self.key = f"{seed}/{game}/".encode()
        self._blocks: dict[tuple[int, str, object], int] = {}
        self._faces: dict[tuple[int, str, object], bytes] = {}

    def _block(self, stream: tuple[int, str, object]) -> bytes:
        checkpoint()
        number = self._blocks[stream] = self._blocks.get(stream, 0) + 1
        return blake2b(self.key + f"{stream[0]}/{stream[1]}/{stream[2]}/{number}".encode()).digest()

    def dice(self, round_number: int, actor: str, count: int, sides: int = 6) -> tuple[int, ...]:
        if sides > 255:
            return tuple(1 + int(sides * self.chance(round_number, actor, "die")) for _ in range(count))
        stream = (round_number, actor, sides)
        faces = self._faces.get(stream, b"")
        while len(faces) < count:
            faces += self._block(stream).translate(*_fair_faces(sides))
        self._faces[stream] = faces[count:]
        return tuple(faces[:count])

    def chance(self, round_number: int, actor: str, purpose: str) -> float:
        stream = (round_number, actor, purpose)
        unused = self._faces.get(stream) or self._block(stream)
        self._faces[stream] = unused[4:]
        return int.from_bytes(unused[:4]) / 2**32

    def numbers(self, purpose: str, count: int) -> Sequence[int]:
        checkpoint()
        return unpack(f"<{count}I", shake_128(self.key + purpose.encode()).digest(4 * count))


class NeedsLuck(Exception):
    pass


class NoLuck:
    """This stops whatever asks for luck. What needs none comes out the same in every game."""

    key = b""

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise NeedsLuck

    dice = chance = numbers = _refuse
