"""Names from other programs, made fit for the notation."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import count

from ....events import Refusal, fold, limits, quoted
from ....events.names import UNPRINTABLE, as_typed, visible
from ....rules.registry import SCORE_SHEET, read_players
from ...notation.text import clean
from .play import Participant

ANONYMOUS = "Anonymous"
_LIKE_ANONYMOUS = re.compile(r"anonymous( [0-9]+)?")
_ROOM = limits.NAME_CHARACTERS - 20  # For a date and a number after it.


def one_line(text: str) -> str:
    return " ".join(clean(UNPRINTABLE.sub(" ", text[: limits.LINE_CHARACTERS])).split())


def without(marks: str, text: str, instead: str = " ") -> str:
    """Text with none of these marks, in their wide forms either."""
    kept = (instead if any(mark in fold(letter) for mark in marks) else letter for letter in visible(one_line(text)))
    return " ".join("".join(kept).split())


def header_text(text: str) -> str:
    """A title or a game's name. A lone # would start a comment."""
    return " ".join(word for word in one_line(text)[:1000].split() if word != "#")


def game_name(playing: str, date: str) -> str:
    return f"{without('/@~', playing, '-')[:_ROOM].strip('. ') or 'Game'} {date}".strip()


def unused(name: str, is_taken: Callable[[str], bool], pattern: str = "{} {}", after: int = 1) -> str:
    """The name, or else the first that is free with a number above `after`."""
    if not is_taken(name):
        return name
    stem = name[: limits.NAME_CHARACTERS - 8].rstrip()
    return next(other for number in count(max(2, after + 1)) if not is_taken(other := pattern.format(stem, number)))


def _is_allowed(name: str) -> bool:
    try:
        read_players(SCORE_SHEET, [name])
    except Refusal:
        return False
    return True


def fitted(name: str) -> str:
    name = without(":,#!", name)[: limits.NAME_CHARACTERS].strip()
    return name if _is_allowed(name) else f"Player {name[:_ROOM]}".strip()


class Roster:
    """Gives each person one name, the same in all of a file's plays. What it changes, it adds to `adapted`."""

    def __init__(self, people: Iterable[Participant], adapted: list[str]) -> None:
        self._adapted = adapted
        self._names: dict[str, str] = {}
        self._changes: dict[str, str] = {}
        self._taken: set[str] = set()
        firsts: dict[str, Participant] = {}
        for seat in people:
            if not seat.anonymous:
                firsts.setdefault(_person(seat), seat)
        # A name that fits as it is goes first, so that no adapted name takes its place.
        for seat in sorted(firsts.values(), key=lambda seat: fitted(seat.name) != one_line(seat.name)):
            self._enrol(seat)

    def _enrol(self, seat: Participant) -> None:
        fit, why = fitted(seat.name), "the notation cannot hold that name"
        if seat.person and _LIKE_ANONYMOUS.fullmatch(fold(fit)):
            fit, why = f"Player {fit}", "that name is kept for anonymous players"
        name = unused(fit, lambda name: as_typed(name) in self._taken, "{} ({})")
        if name != fit:
            why = "another player has that name"
        self._names[_person(seat)] = name
        self._taken.add(as_typed(name))
        if name != visible(one_line(seat.name)):
            self._changes[name] = f"The player {quoted(one_line(seat.name))} is named {quoted(name)}: {why}."

    def names(self, seats: Sequence[Participant]) -> list[str]:
        names: list[str] = []
        for seat in seats:
            if seat.anonymous:
                names.append(unused(ANONYMOUS, names.__contains__))
                continue
            own = name = self._names[_person(seat)]
            if own in self._changes:
                self._adapted.append(self._changes.pop(own))
            if own in names:
                name = unused(own, lambda name: name in names or as_typed(name) in self._taken, "{} ({})")
                self._adapted.append(f"Where {quoted(own)} has another seat in one play, it is named {quoted(name)}.")
            names.append(name)
        return names


def _person(seat: Participant) -> str:
    return f"person {seat.person}" if seat.person else f"name {as_typed(one_line(seat.name))}"
