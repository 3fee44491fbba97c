"""A menu is the list of moves that a learned bot chooses among, each encoded as a few terms."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from math import copysign, log1p
from typing import Any, TypeVar

from ..offers import Offer
from .columns import TERM, Columns, Memo, Terms, whole_number
from .features import Places
from .node import Move, Pass

TERMS_A_MOVE = 10
MOVE_BYTES = TERMS_A_MOVE * TERM.itemsize
_MOST_CHOICES = 64

Item = TypeVar("Item")
Dice = tuple[Any, ...]


def _thinned(items: Sequence[Item]) -> Sequence[Item]:
    """Cut a long list down to evenly spaced items, keeping the first and the last."""
    if len(items) <= _MOST_CHOICES:
        return items
    return [items[step * (len(items) - 1) // (_MOST_CHOICES - 1)] for step in range(_MOST_CHOICES)]


def _squeezed(number: float) -> float:
    """Scale a number so that it is near 1 in most games, and never very large."""
    return copysign(log1p(abs(number) / 8), number)


def _choice_terms(verb: str, words: Sequence[str | int], note: str) -> Terms:
    """In `words`, a player's name has been replaced with that player's place, as an int."""
    yield verb, 1
    if (noted := whole_number(note)) is not None:
        yield f"{verb} note", 2 * _squeezed(noted)
        yield f"{verb} nothing", noted == 0
        yield f"{verb} note of={words}", _squeezed(noted)
    for index, word in enumerate(words):
        if isinstance(word, int):
            yield f"{verb} {index} player", 1
            yield f"{verb} {index} player={word}", 1
            yield f"player={word}", 1
            continue
        if (number := whole_number(word)) is not None:
            yield f"{verb} {index} number", _squeezed(number)
            yield f"{verb} {index} square", _squeezed(number) ** 2 / 4
        yield f"{verb} {index}={word}", 1


def _handful_terms(verb: str, handful: Dice, faces: Dice) -> Terms:
    counts = Counter(handful)
    yield f"{verb} shape={sorted(counts.values())}", 1
    yield verb, 1
    yield f"{verb} sum", 2 * _squeezed(sum(face for face in handful if not isinstance(face, str)))
    yield f"{verb} faces left", len(set(faces)) - len(counts)
    yield f"{verb} dice left", min(6, len(faces) - len(handful)) / 2
    for face, count in counts.items():
        yield f"{verb} {min(count, 4)} of={face}", 1


class Menus:
    def __init__(self, columns: Columns) -> None:
        self.columns = columns
        self._choices = Memo(lambda choice: self._packed(_choice_terms(*choice)))
        self._takes = Memo(self._packed_handfuls)

    def _packed(self, terms: Terms) -> bytes:
        some = islice((term for term in terms if term[1]), TERMS_A_MOVE)
        return self.columns.packed(some).ljust(MOVE_BYTES, b"\0")

    def _packed_handfuls(self, take: tuple[str, Dice, Sequence[Dice]]) -> bytes:
        verb, faces, handfuls = take
        return b"".join(self._packed(_handful_terms(verb, handful, faces)) for handful in handfuls)

    def of(self, offers: Sequence[Offer], places: Places) -> bytes:
        """Encode each move as `MOVE_BYTES` bytes, in the order in which `move_at` counts them."""
        parts: list[bytes] = []
        for offer in offers:
            picks = offer.picks_to_learn()
            if offer.faces is not None:
                parts.append(self._takes[offer.verb, tuple(sorted(offer.faces)), tuple(_thinned(picks))])
                continue
            for index in _thinned(range(len(picks))):
                words, note = picks[index], offer.notes[index] if offer.notes else ""
                parts.append(self._choices[offer.verb, tuple(map(places.get, words, words)), note])
        if offers[0].optional:
            parts.append(self._choices[f"no {offers[0].verb}", (), ""])
        return b"".join(parts)


def move_at(offers: Sequence[Offer], index: int) -> Move:
    for offer in offers:
        if index < len(picks := _thinned(offer.picks_to_learn())):
            return offer.move(picks[index])
        index -= len(picks)
    return Pass(offers[0].actor)
