"""Reading one typed line: its actor, its comment and its `!`, and which of its readings is meant."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ...events import TABLE, Consequence, Entry, Noted, Refusal, fold, limits, quoted
from ...events.names import as_typed
from ...rules.offers import Foul, listed
from ...rules.referee import Referee
from ...rules.registry import HEADER_KEYS
from .canonical import SIMULATED, entry_text
from .cursor import Cursor
from .entries import Entries
from .free import free_entry
from .sentences import sentences
from .sheet_lines import actors_named, sheet_entries, stranger_among
from .text import clean

Entered = tuple[Entry, tuple[Consequence, ...]]

_NOTE = re.compile(r"note:?(?:\s+|$)", re.IGNORECASE)
_NAMED = re.compile(r"([^:：#!]*)[:：]\s*")
_AFTER_NAME = re.compile(r"\s+[-–—]\s+|(?<=\S)[-–—](?=[0-9])|,?\s+|$")
_RULING = re.compile("!")
_LONE_RULING = re.compile(r"(?<!\S)!")  # With no referee, "Go to jail!" is a card.
_COMMENT = re.compile(r"(?<!\\)#.*", re.DOTALL)
_MOST_READINGS = 64


class Read(NamedTuple):
    """The `comment` starts with its `#`. `implied` are those of the entries that the line did not spell out."""

    entered: list[Entered]
    comment: str | None = None
    implied: Sequence[Entry] = ()


class _Fork(Exception):
    def __init__(self, ways: int) -> None:
        self.ways = ways


def read_line(referee: Referee, line: str) -> Read:
    """Enter a line with the referee: all of it, or none."""
    text = clean(line)
    if not text or text.startswith("#"):
        return Read([], text or None)
    reading = _Reading(referee, text, ())
    start = referee.bookmark() if referee.rules.refereed else None
    try:
        return reading.follow()
    except (Refusal, _Fork) as stop:
        if start and reading.entered:
            referee.rewind(start)
        if isinstance(stop, Refusal):
            raise
    return _only_reading(referee, text)


def _only_reading(referee: Referee, text: str) -> Read:
    """Try each way to read a line, the likeliest last, and follow the only legal one."""
    start, waiting = referee.bookmark(), [tuple[int, ...]()]
    legal: dict[str, tuple[int, ...]] = {}
    refusals: list[Refusal] = []
    for _ in range(_MOST_READINGS):
        reading = _Reading(referee, text, picks := waiting.pop())
        try:
            read = reading.follow()
            if not (waiting or legal):
                return read
            legal.setdefault(" / ".join(entry_text(entry, referee.rules) for entry, _ in read.entered), picks)
        except _Fork as fork:
            waiting += [(*picks, way) for way in range(fork.ways)]
        except Refusal as refusal:
            refusals.append(refusal)
        if reading.entered:
            referee.rewind(start)
        if not waiting:
            break
    if waiting or len(legal) > 1:
        readings = [f"  {reading}" for reading in legal]
        advice = "Put a colon after the actor's name, and one entry on a line."
        raise Refusal("ambiguous", f"{quoted(text)} can be read in more than one way:", *readings, advice)
    if not legal:
        raise refusals[-1]
    return _Reading(referee, text, *legal.values()).follow()


@lru_cache(maxsize=32)
def _actors(everyone: tuple[str, ...]) -> dict[str, str]:
    return {key_of(actor): actor for key_of in (as_typed, fold) for actor in everyone if key_of(actor)}


def _actor_named(name: str, everyone: tuple[str, ...]) -> str | None:
    actors = _actors(everyone)
    return actors.get(fold(name)) or actors.get(as_typed(name))


class _Reading:
    """One way through a line. Where there are several ways on and no pick is left, it forks."""

    def __init__(self, referee: Referee, text: str, picks: tuple[int, ...]) -> None:
        self.referee = referee
        self.text = text
        self.entered: list[Entered] = []
        self._implied: list[Entry] = []
        self._picks = list(picks)

    def _pick(self, ways: int) -> int:
        if ways > 1 and not self._picks:
            raise _Fork(ways)
        return self._picks.pop(0) if ways > 1 else 0

    def follow(self) -> Read:
        try:
            return Read(self.entered, self._read(), self._implied)
        except Refusal as refusal:
            self._explain(refusal)
            raise

    def _read(self) -> str | None:
        """Enter the line's entries, and return its comment."""
        several, rest = self._several_actors()
        actor, rest = (several[0], rest) if several else self._actor()
        if not several and (note := _NOTE.match(rest)):
            if not rest[note.end() :]:
                raise Refusal("unreadable", "The note is empty.", "Expected: table: note TEXT")
            return self._enter(Noted(actor or TABLE, rest[note.end() :]))
        comment = _COMMENT.search(rest)
        rest = _COMMENT.sub("", rest).replace("\\#", "#")
        is_refereed = self.referee.rules.refereed
        rest, *reason = (_RULING if is_refereed else _LONE_RULING).split(rest, 1)
        ruling = reason[0].strip() if reason else None
        if not rest.strip(", \t"):
            raise Refusal("unreadable", f"{quoted(self.text)} has no entry in it.", self.referee.expected())
        if is_refereed:
            entries = Entries(
                self.referee, Cursor(rest, self.referee.rules.pack, self._pick), actor, ruling, self._enter
            )
            entries.read()
            self._implied = entries.implied
        elif actor and self.referee.rules.keeps_a_sheet:
            self._enter_all(sheet_entries(self.referee, several or [actor], rest.strip(), ruling, self._pick))
        else:
            self._enter(free_entry(self.referee, actor, rest.strip(), ruling, self._pick))
        return comment[0] if comment else None

    def _explain(self, refusal: Refusal) -> None:
        rules, typed = self.referee.rules, _COMMENT.sub("", self.text).strip()
        if isinstance(refusal, Foul) and refusal.excuse:
            refusal.suggest("ruling", f"{typed} ! {refusal.excuse}")
        elif isinstance(refusal, Foul) and self.referee.table.turns.over and not self.entered:
            refusal.suggest("insert")
        if "\x1b[" in self.text:
            refusal.advice.append("The line has terminal colour codes in it. Copy it as plain text.")
        for entry, caused in self.entered[-1:]:
            if said := " ".join(sentences(caused, rules)):
                refusal.advice.insert(0, f'It would come after "{entry_text(entry, rules)}": {said}')

    def _enter(self, entry: Entry) -> None:
        exported = entry_text(entry, self.referee.rules)  # It must read back too.
        if mark := SIMULATED.search(self.text):
            exported += f"  # simulated, seed {mark[1]}"
        limits.within(len(exported), limits.LINE_CHARACTERS, "characters a line")
        self.entered.append((entry, self.referee.enter(entry)))

    def _enter_all(self, entries: list[Entry]) -> None:
        """With no referee a bookmark copies the table, so only a line of several entries takes one."""
        start = self.referee.bookmark() if len(entries) > 1 else None
        try:
            for entry in entries:
                self._enter(entry)
        except Refusal:
            if start:
                self.referee.rewind(start)
                self.entered.clear()
            raise

    def _several_actors(self) -> tuple[list[str], str]:
        """Those of a sheet's line that starts `Ann, Bob:`, and the rest of it."""
        named, everyone = _NAMED.match(self.text), self.referee.everyone
        if not (named and self.referee.rules.keeps_a_sheet) or _actor_named(named[1], everyone):
            return [], self.text
        actors, rest = actors_named(named[1], everyone), self.text[named.end() :]
        if not actors and (stranger := stranger_among(named[1], rest, self.referee)):
            raise self._stranger(stranger)
        return actors if len(actors) > 1 else [], rest

    def _actor(self) -> tuple[str | None, str]:
        """The actor that the line names, if any, and the rest of it."""
        text, rules, everyone = self.text, self.referee.rules, self.referee.everyone
        named = _NAMED.match(text)
        if named and (actor := _actor_named(named[1], everyone)):
            return actor, text[named.end() :]
        ways: list[tuple[str | None, str]] = [
            (actor, text[gap.end() :])
            for gap in _AFTER_NAME.finditer(text, 0, 4 * limits.NAME_CHARACTERS)
            if (actor := _actor_named(text[: gap.start()], everyone))
        ]
        ways.reverse()  # The longest name first.
        if named and rules.refereed:
            ways = [way for way in ways if _NOTE.match(way[1])]
        if _NOTE.match(text) or not (named or ways) or (ways and self._could_be_an_entry()):
            ways.append((None, text))
        if not ways:
            raise self._stranger(named[1].strip() if named else text)
        return ways[self._pick(len(ways))]

    def _could_be_an_entry(self) -> bool:
        """Whether a line that starts with a name could also start with a verb, a card or dice."""
        rules = self.referee.rules
        return rules.refereed and Entries.could_start(self.referee, Cursor(self.text, rules.pack, lambda _: 0))

    def _stranger(self, name: str) -> Refusal:
        if fold(name) in HEADER_KEYS:
            return Refusal("unreadable", f'"{name}:" belongs in the header, above the first entry.')
        who = listed(self.referee.everyone, "or")
        return Refusal("unreadable", f"Nobody here is called {quoted(name)}.", f"Expected {who}.")
