"""What a rule set supplies if its lines are not read against its offers."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from ..events import Chose, Entry, Refusal, fold, quoted
from .cursor import Pick
from .referee import Bookmark, Referee
from .registry import DETAIL_KEYS, HEADER_KEYS
from .wording import listed


class Reader(ABC):
    """Turns the words of one line into entries. The notation finds the line's actor, note, comment and ruling."""

    ruling_mark = re.compile("!")
    """What starts a ruling's reason."""
    allows_colons = False
    """Whether an entry's own words may have a colon in them."""

    def __init__(self, referee: Referee, pick: Pick, enter: Callable[[Entry], None]) -> None:
        self.referee = referee
        self.pick = pick
        self.enter = enter
        self.start: Bookmark | None = None
        """Where a refused line goes back to. A reader sets it before the first of several entries."""
        self.implied: Sequence[Entry] = ()
        """The entries that the line made without spelling them out."""

    @abstractmethod
    def read(self, actors: Sequence[str], text: str, ruling: str | None) -> None:
        """Enter each entry in the text. `actors` are those whom the line named, if any."""

    def several_actors(self, names: str, text: str) -> list[str]:
        """The actors in `Ann, Bob: text`, if a line may have more than one."""
        return []

    def could_be_an_entry(self, line: str) -> bool:
        """Whether a line that starts with a name could also be an entry with no name."""
        return False

    @staticmethod
    def spell(entry: Chose) -> list[str]:
        """Return the words of a choice, written so that they read back."""
        return [entry.verb, *entry.words, "=" if entry.words and entry.players else "", ", ".join(entry.players)]


def unknown_actor(name: str, everyone: Sequence[str]) -> Refusal:
    if fold(name) in (*HEADER_KEYS, *DETAIL_KEYS):
        return Refusal("unreadable", f'"{name}:" belongs in the header, above the first entry.')
    return Refusal("unreadable", f"Nobody here is called {quoted(name)}.", f"Expected {listed(everyone, 'or')}.")
