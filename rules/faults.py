"""A mistake in a game's rule code. It is its author's, and no sign of a damaged log."""

from ..events import Chose, Drew, Entry, Refusal, Rolled, RolledNamed


def _words(entry: Rolled | RolledNamed | Drew | Chose) -> str:
    if isinstance(entry, Rolled | RolledNamed):
        return " ".join(["roll", *map(str, entry.faces)])
    return f"draw {entry.card}" if isinstance(entry, Drew) else " ".join([entry.verb, *entry.words])


class RuleFault(Refusal):
    """`place` is the file, with the line if one is to blame."""

    def __init__(self, place: str, what: str, *advice: str) -> None:
        super().__init__("rules", f"The rules in {place} {what}", *advice)
        self.args = (place, what, *advice)
        self.line = 0
        self._is_met = False

    def met_by(self, entry: Entry) -> None:
        if not self._is_met and isinstance(entry, Rolled | RolledNamed | Drew | Chose):
            self.why += f' That was at the entry "{entry.actor}: {_words(entry)}".'
            self._is_met = True
