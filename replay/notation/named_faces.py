"""A run of typed dice with named faces, as in `green brain, red shot`. A kind may be left out where it is plain."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple

from ...events import Refusal, RolledNamed, limits, quoted
from ...rules.cursor import Cursor, spellings
from ...rules.offers import DieKinds, Foul, Take, Throw, face_of
from ...rules.wording import listed

_MOST_READINGS = 200


class _Typed(NamedTuple):
    """`could_be` has one die if its kind was typed, and otherwise that face of every kind that has it."""

    face: str
    could_be: Sequence[str]


def _all_faces(kinds: DieKinds) -> list[str]:
    return list(dict.fromkeys(map(face_of, kinds.kind_of)))


def names_of(kinds: DieKinds) -> list[str]:
    """The words that dice are typed with."""
    return [*(kinds.sides if kinds.are_several else ()), *_all_faces(kinds)]


def begins(word: str, names: Iterable[str]) -> bool:
    return bool(word) and any(key.startswith(word) for name in names for key in spellings(name))


def _is_among(word: str, names: Iterable[str]) -> bool:
    return any(word in spellings(name) for name in names)


def sees_named_dice(cursor: Cursor, kinds: DieKinds, verbs: Collection[str]) -> bool:
    """Whether dice come next with no verb before them. `r` may begin both "red" and "roll", so both are tried."""
    word, names = cursor.peek(), names_of(kinds)
    if _is_among(word, verbs) or not begins(word, names):
        return False
    return _is_among(word, names) or not begins(word, verbs) or cursor.either()


def _not_a_face(cursor: Cursor, die: str, faces: Iterable[str]) -> Refusal:
    why = f"{quoted(cursor.peek())} is not a face of {die}." if cursor.peek() else f"The face of {die} is missing."
    return Refusal("unreadable", why, f"Expected {listed(faces, 'or')}.")


def _read_name(cursor: Cursor, names: Sequence[str]) -> str | None:
    """People also type a face in the plural, as in "green brains"."""
    plurals = {f"{name}s": name for name in names}
    return cursor.name(names) or plurals.get(cursor.whole(plurals) or "")


def _read_run(cursor: Cursor, kinds: DieKinds, verbs: Collection[str], most: int) -> list[_Typed]:
    """Read on to the next verb. A face that is named like a verb is a face, until there are `most` dice."""
    names, run = names_of(kinds), list[_Typed]()
    while not _is_among(word := cursor.peek(), verbs) or (len(run) < most and _is_among(word, names)):
        if not (name := _read_name(cursor, names)):
            break
        if kinds.are_several and name in kinds.sides:
            if not (face := _read_name(cursor, kinds.faces(name))):
                raise _not_a_face(cursor, f"the {name} die", kinds.faces(name))
            run.append(_Typed(face, [f"{name} {face}"]))
        else:
            run.append(_Typed(name, [die for die in kinds.kind_of if face_of(die) == name]))
        limits.within(len(run), limits.DICE, "dice a roll")
    return run


def _ambiguous(readings: Collection[tuple[str, ...]]) -> Refusal:
    one, other, *_ = map(Counter, sorted(readings))
    example = next(iter(one - other))
    why = f'More than one kind of die could show "{face_of(example)}" here.'
    return Refusal("ambiguous", why, f'Put its kind before each face, as in "{example}".')


def _settled(run: Sequence[_Typed], is_possible: Callable[[Sequence[str]], bool]) -> tuple[str, ...] | None:
    """The dice in the order of typing, if they can be only one set of dice. None if they can be no set."""
    if all(len(typed.could_be) == 1 for typed in run):
        return tuple(typed.could_be[0] for typed in run)
    said = [typed.could_be[0] for typed in run if len(typed.could_be) == 1]
    readings = {tuple[str, ...]()}
    for typed in (typed for typed in run if len(typed.could_be) > 1):
        longer = {tuple(sorted((*dice, die))) for dice in readings for die in typed.could_be}
        readings = {dice for dice in longer if is_possible([*said, *dice])}
        if len(readings) > _MOST_READINGS:
            break
    if len(readings) > 1:
        raise _ambiguous(readings)
    if not readings:
        return None
    left = list(readings.pop())

    def die_of(typed: _Typed) -> str:
        return left.pop(next(at for at, die in enumerate(left) if die in typed.could_be))

    return tuple(typed.could_be[0] if len(typed.could_be) == 1 else die_of(typed) for typed in run)


def read_throw(cursor: Cursor, offer: Throw, verbs: Collection[str]) -> RolledNamed:
    run = _read_run(cursor, offer.kinds, verbs, offer.count)
    if len(run) < offer.count and not (cursor.done or begins(cursor.peek(), verbs)):
        raise _not_a_face(cursor, "these dice", _all_faces(offer.kinds))
    if len(run) != offer.count:
        raise offer.miscount(len(run))
    if (dice := _settled(run, offer.has_room_for)) is None:
        raise Foul("These dice cannot show those faces.", f"Expected: {offer.actor} rolls {offer.wanted()}.")
    return RolledNamed(offer.actor, dice)


def read_taken(cursor: Cursor, offer: Take, kinds: DieKinds, verbs: Collection[str]) -> tuple[str, ...]:
    """The words of the entry. If they are not dice that the offer has, it will refuse them."""
    if word := cursor.whole(("all", "none")):
        return (word,)
    run, there = _read_run(cursor, kinds, verbs, len(offer.faces)), Counter(offer.faces)
    dice = _settled(run, lambda some: Counter(some) <= there)
    return dice or tuple(typed.face for typed in run) or (cursor.name(("all", "none")) or "",)


def next_words(offer: Throw | Take, kinds: DieKinds, typed: Sequence[str]) -> list[str]:
    """What can follow the words of a run so far: the faces of a kind that was just named, or else another die."""
    dice = [
        die for die in kinds.kind_of if (offer.has_room_for([die]) if isinstance(offer, Throw) else die in offer.faces)
    ]
    named = [kind for kind in kinds.sides if kinds.are_several and typed and begins(typed[-1], [kind])]
    if len(named) == 1:
        return [face_of(die) for die in dice if kinds.kind_of[die] == named[0]]
    if len({kinds.kind_of[die] for die in dice}) == 1:
        return [*map(face_of, dice), *([kinds.kind_of[dice[0]]] if kinds.are_several else [])]
    return list(dict.fromkeys(kinds.kind_of[die] for die in dice))
