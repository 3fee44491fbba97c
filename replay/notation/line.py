"""Reading one typed line: its actor, its comment and its `!`, and which of its readings is meant."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ...events import TABLE, Consequence, Entry, Noted, Refusal, fold, limits, quoted
from ...events.names import as_typed
from ...rules.offers import Foul
from ...rules.reader import unknown_actor
from ...rules.referee import Referee
from .canonical import SIMULATED, entry_text
from .entries import reader_of
from .sentences import sentences
from .text import clean

Entered = tuple[Entry, tuple[Consequence, ...]]

_NOTE = re.compile(r"note:?(?:\s+|$)", re.IGNORECASE)
_NAMED = re.compile(r"([^:：#!]*)[:：]\s*")
_AFTER_NAME = re.compile(r"\s+[-–—]\s+|(?<=\S)[-–—](?=[0-9])|,?\s+|$")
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
    try:
        return reading.follow()
    except (Refusal, _Fork) as stop:
        if reading.reader.start and reading.entered:
            referee.rewind(reading.reader.start)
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
        self.reader = reader_of(referee.rules)(referee, self._pick, self._enter)
        self._picks = list(picks)

    def _pick(self, ways: int) -> int:
        if ways > 1 and not self._picks:
            raise _Fork(ways)
        return self._picks.pop(0) if ways > 1 else 0

    def follow(self) -> Read:
        try:
            return Read(self.entered, self._read(), self.reader.implied)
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
        rest, *reason = self.reader.ruling_mark.split(rest, 1)
        ruling = reason[0].strip() if reason else None
        if not rest.strip(", \t"):
            raise Refusal("unreadable", f"{quoted(self.text)} has no entry in it.", self.referee.expected())
        self.reader.read(several or ([actor] if actor else []), rest, ruling)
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

    def _several_actors(self) -> tuple[list[str], str]:
        """The actors of a line that starts `Ann, Bob:`, and the rest of it."""
        named = _NAMED.match(self.text)
        if not named or _actor_named(named[1], self.referee.everyone):
            return [], self.text
        rest = self.text[named.end() :]
        return self.reader.several_actors(named[1], rest), rest

    def _actor(self) -> tuple[str | None, str]:
        """The actor that the line names, if any, and the rest of it."""
        text, everyone = self.text, self.referee.everyone
        named = _NAMED.match(text)
        if named and (actor := _actor_named(named[1], everyone)):
            return actor, text[named.end() :]
        ways: list[tuple[str | None, str]] = [
            (actor, text[gap.end() :])
            for gap in _AFTER_NAME.finditer(text, 0, 4 * limits.NAME_CHARACTERS)
            if (actor := _actor_named(text[: gap.start()], everyone))
        ]
        ways.reverse()  # The longest name first.
        if named and not self.reader.allows_colons:
            ways = [way for way in ways if _NOTE.match(way[1])]
        if _NOTE.match(text) or not (named or ways) or (ways and self.reader.could_be_an_entry(text)):
            ways.append((None, text))
        if not ways:
            raise unknown_actor(named[1].strip() if named else text, everyone)
        return ways[self._pick(len(ways))]
