"""The names that players have been given in a log, for a file that still has the old ones."""

import json
from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise

from ....events import fold, import_queries, quoted
from ....events.log import Log


def renames_in(log: Log, in_use: Collection[str]) -> dict[str, str]:
    """By folded name, the new name of each player whom no game has any longer, if all their games agree on it."""
    given: dict[str, set[str]] = {}
    for (game, _, was), (same_game, why, now) in pairwise(import_queries.seatings(log)):
        if game == same_game and why == "rename-player":
            for old, new in zip(json.loads(was or "[]"), json.loads(now or "[]"), strict=False):
                if fold(old) != fold(new) and fold(old) not in in_use:
                    given.setdefault(fold(old), set()).add(new)
    found: dict[str, str] = {}
    for old, names in given.items():
        reached = set(names)
        while more := {new for name in reached for new in given.get(fold(name), ())} - reached:
            reached |= more
        if len(present := [name for name in reached if fold(name) in in_use]) == 1:
            found[old] = present[0]
    return found


def renamed(names: Sequence[str], renames: Mapping[str, str], adapted: list[str]) -> list[str]:
    """A play that has both spellings has two players."""
    present = [renames.get(fold(name), name) for name in names]
    if len(set(map(fold, present))) < len(names):
        return list(names)
    changes = ((old, new) for old, new in zip(names, present, strict=True) if old != new)
    adapted.extend(f"{quoted(old)} is read as {quoted(new)}, as they were renamed here." for old, new in changes)
    return present
