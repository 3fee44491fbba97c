"""Entries that may be made at any time, such as `give 1 from tribe to Snag`, and how their words are read."""

import re
from collections.abc import Callable, Sequence
from typing import Literal

from attrs import frozen

from ..events import TABLE, Chose, Refusal, fold, limits, quoted
from ..events.names import as_typed, find, find_typed
from .play import Play
from .wording import listed

Values = dict[str, str]
ANY_VERB = ""

_NUMBERS = {"count": re.compile(r"[0-9]{1,9}"), "points": re.compile(r"[-+=]?[0-9]{1,9}|=-[0-9]{1,9}")}


@frozen
class Slot:
    """One blank in a form, which may come `after` a keyword.

    A typed name that matches one in `among` takes that one's spelling. A `closed` slot accepts only those names.
    """

    name: str
    kind: Literal["count", "points", "name", "text"] = "name"
    after: str = ""
    optional: bool = False
    among: tuple[str, ...] = ()
    closed: bool = False

    def shape(self) -> str:
        text = f"{self.after} {self.name.upper()}".strip()
        return f"[{text}]" if self.optional else text

    def fits(self, value: str) -> bool:
        return bool(_NUMBERS[self.kind].fullmatch(fold(value)) if self.kind in _NUMBERS else value)

    def spell(self, value: str) -> str:
        if self.kind != "name":
            return fold(value) if self.kind in _NUMBERS else value
        limits.within(len(value), limits.NAME_CHARACTERS, "characters a name")
        if known := find(value, self.among):
            return known
        return only_start(value, self.among) if self.closed else value


def only_start(start: str, among: Sequence[str]) -> str:
    """Return the name that begins with this text, if only one does."""
    if whole := find_typed(start, among):
        return whole
    found = [name for name in among if as_typed(name).startswith(as_typed(start))]
    if len(found) > 1:
        raise Refusal("ambiguous", f"{quoted(start)} could be {listed(found, 'or')}.", "Type more of it.")
    if not found:
        raise Refusal("unreadable", f"{quoted(start)} is not known here.", f"Expected {listed(among, 'or')}.")
    return found[0]


@frozen
class Form:
    """An entry that may be made at any time.

    `act` must check the entry against the table before it causes anything. A `ruling` needs its `!`. A form that
    `lists_players` takes names, after its slots if it has any. A form that is `in_full` cannot have its verb shortened.
    """

    verb: str
    act: Callable[[Play, Chose, Values], None]
    meaning: str
    slots: tuple[Slot, ...] = ()
    by: Literal["table", "player", "anyone"] = "anyone"
    ruling: bool = False
    lists_players: bool = False
    in_full: bool = False

    def shape(self) -> str:
        blanks = [slot.shape() for slot in self.slots]
        if self.lists_players:
            blanks.append("[WINNERS]" if all(slot.optional for slot in self.slots) else "= PLAYERS")
        return " ".join([self.verb or "VERB", *blanks])

    def is_open_to(self, actor: str, players: Sequence[str]) -> bool:
        return (actor == TABLE and self.by != "player") or (actor in players and self.by != "table")

    def fits(self, entry: Chose) -> bool:
        """Whether an entry reads as this form."""
        if entry.verb != self.verb:
            return False
        try:
            self.read(" ".join(entry.words))
        except Refusal:
            return False
        return True

    def words(self, values: Values) -> tuple[str, ...]:
        filled = [(slot.after, values[slot.name]) for slot in self.slots if slot.name in values]
        return tuple(word for pair in filled for word in pair if word)

    def read_field(self, slot: Slot, text: str) -> str:
        """One slot's value, from a text that is meant for it alone."""
        if slot.kind == "points":
            text = re.sub(r"(?<=[-+=]) ", "", text)
        if not slot.fits(text):
            raise Refusal("unreadable", f"Cannot read {quoted(text)} as a whole number.", "Expected up to 9 digits.")
        return slot.spell(text)

    def read(self, text: str) -> Values:
        """Fill the slots. Keywords are looked for from the right, so a card or an item may contain one."""
        words = text.split()
        values: Values = {}
        for slot in reversed(self.slots):
            if slot.after and (at := _keyword(words, slot)) is not None:
                values[slot.name], words = " ".join(words[at + 1 :]), words[:at]
        leading = [slot for slot in self.slots if not slot.after]
        for index, slot in enumerate(leading):
            size = 1 if slot.kind in _NUMBERS else len(words) - (len(leading) - index - 1)
            if slot.kind == "points" and words and fold(words[0]) in ("+", "-", "="):
                words = ["".join(words[:2]), *words[2:]]
            if slot.fits(value := " ".join(words[:size])):
                values[slot.name], words = value, words[size:]
        if words or any(slot.name not in values and not slot.optional for slot in self.slots):
            said = quoted(f"{self.verb} {text}".strip())
            raise Refusal("unreadable", f"Cannot read {said}.", f"Expected: {self.shape()}")
        return {slot.name: slot.spell(values[slot.name]) for slot in self.slots if slot.name in values}


def _keyword(words: list[str], slot: Slot) -> int | None:
    """Find a slot's keyword among the words.

    If it comes more than once, prefer the one before a known name, and otherwise take the last.
    """
    nearest = range(len(words) - 1, max(-1, len(words) - limits.NAME_CHARACTERS), -1)
    tails = {at: " ".join(words[at + 1 :]) for at in nearest if words[at].lower() == slot.after}
    places = [at for at, tail in tails.items() if slot.fits(tail)]
    known = [at for at in places if len(places) > 1 and find(tails[at], slot.among)]
    return known[-1] if known else next(iter(places), None)
