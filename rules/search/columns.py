"""Turning facts into a net's inputs. Facts recur, so each is encoded once and cached as bytes."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from math import tanh
from struct import pack
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[Any]
Terms = Iterator[tuple[str, float]]
"""Names of columns, each with what is added to it. The part of a name before `=` is its family."""

TERM = np.dtype([("column", "<i4"), ("value", "<f4")])
LARGEST_FACE = 12
_LARGEST_FAMILY = 32
_LARGEST_NUMBER = 1e9
_MOST_KEPT = 50_000


class Columns:
    """Each name takes the next column when it is first met, while there is room. Other names are ignored."""

    def __init__(self, names: Iterable[str] = (), room: int = 0) -> None:
        self.numbers = {name: number for number, name in enumerate(names)}
        self.room = room
        self._families = Counter[str]()

    def __len__(self) -> int:
        return len(self.numbers)

    def _has(self, name: str) -> bool:
        if name not in self.numbers and len(self.numbers) < self.room:
            family = name.partition("=")[0]
            if self._families[family] < _LARGEST_FAMILY:
                self._families[family] += 1
                self.numbers[name] = len(self.numbers)
        return name in self.numbers

    def packed(self, terms: Iterable[tuple[str, float]]) -> bytes:
        known = [(self.numbers[name], value) for name, value in terms if value and self._has(name)]
        return b"".join(pack("<if", at, max(-_LARGEST_NUMBER, min(_LARGEST_NUMBER, value))) for at, value in known)


class Memo(dict[Any, Any]):
    """A cache of one function's results, which is emptied when it is full."""

    def __init__(self, make: Callable[[Any], Any]) -> None:
        self._make = make

    def __missing__(self, key: Any) -> Any:
        if len(self) > _MOST_KEPT:
            self.clear()
        made = self[key] = self._make(key)
        return made


def dense(rows: Sequence[bytes], width: int) -> Floats:
    terms = np.frombuffer(b"".join(rows), TERM)
    starts = np.repeat(np.arange(len(rows)) * width, [len(row) // TERM.itemsize for row in rows])
    cells = np.bincount(starts + terms["column"], terms["value"], len(rows) * width)
    return cells.astype(np.float32).reshape(len(rows), width)


def whole_number(word: str) -> int | None:
    return int(word) if len(word) < 16 and word.removeprefix("-").isdecimal() else None


def count_terms(name: str, count: float) -> Terms:
    """A small count also gets a column of its own, because the last life or round is unlike the others."""
    yield name, count
    if 0 < count <= 15 and count == int(count):
        yield f"{name}={int(count)}", 1


def lead_terms(name: str, lead: float) -> Terms:
    """A few points matter most when the game is close."""
    yield name, lead
    yield f"{name} near", tanh(lead / 3)
    yield f"{name} far", tanh(lead / 12)


def named_dice_terms(name: str, dice: Sequence[str]) -> Terms:
    """How many dice there are, and how many of each kind, of each face, and of each kind with each face."""
    yield from count_terms(f"{name} size", len(dice))
    for word, count in sorted(Counter(word for die in dice for word in {die, *die.split()}).items()):
        yield from count_terms(f"{name} of {word}", count) if " " not in word else [(f"{name} both={word}", count)]


def dice_terms(name: str, faces: Sequence[Any]) -> Terms:
    """Encode numbers whose order does not matter, such as the faces of dice. Faces may have names instead."""
    if faces and isinstance(faces[0], str):
        yield from named_dice_terms(name, faces)
        return
    counts = Counter(faces)
    yield f"{name} sum", sum(faces)
    yield f"{name} more", max(0, len(faces) - 1)
    yield f"{name} repeats", len(faces) - len(counts)
    yield f"{name} repeated", sum(faces) - sum(counts)
    yield f"{name} alike", max(counts.values(), default=1) - 1
    for face, count in sorted(counts.items()):
        if 0 < face <= 6 or (0 < face <= LARGEST_FACE and len(faces) > 1):
            yield f"{name} has={face}", 1
            yield f"{name} again={face}", count - 1
