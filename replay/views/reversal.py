"""What it would take to undo one earlier correction, and to leave all that was written since.

An entry is known by the row in which it was first written, and never by its text alone.
"""

from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import groupby, islice, pairwise
from typing import Literal, NamedTuple

from attrs import evolve, fields_dict

from ...events import Entry, Header
from ..store.journal import Journal
from ..store.timeline import Timeline

Effect = Literal["stands", "reverted", "overwritten"]
"""A correction still stands, or it has been undone since, or what it wrote has been corrected again."""
CORRECTIONS = ("undo", "amend", "carry", "edit", "restore", "revert", "rename-player")
_Key = tuple[int, str | None]
_HEADER_FIELDS = tuple(fields_dict(Header))


class Reversal(NamedTuple):
    """`old` is the line before the correction, and `header` is the one that the branch would have without it."""

    effect: Effect
    old: Timeline
    header: Header
    dropped: list[int]
    """The positions of the present entries that would go."""
    restored: list[tuple[int, int]]
    """For each entry that would come back, the present position that it would follow, and its own in `old`."""
    renamed: tuple[str, str] | None = None
    """A player's name before and after, if the correction was a rename."""


class _Removal(NamedTuple):
    """The write that last took an entry out, and whether it put another in its place."""

    seq: int
    replaced: bool


def _key(line: Timeline, at: int) -> _Key:
    """An entry that has become a ruling is no longer the same entry. One whose player was renamed is."""
    return line.identity(at), line.steps[at - 1].entry.ruling


def _positions(line: Timeline, after: int = 0) -> dict[_Key, int]:
    return {_key(line, at): at for at in range(after + 1, line.end + 1)}


def _changed_runs(old: Timeline, new: Timeline) -> Iterator[tuple[range, range]]:
    """The positions of the entries that were taken out, and of those that were put in their place."""
    done_old = done_new = old.shared_rows(new)
    in_new = _positions(new, done_new)
    in_both = [(at, in_new[key]) for key, at in _positions(old, done_old).items() if key in in_new]
    for next_old, next_new in [*in_both, (old.end + 1, new.end + 1)]:
        if next_new > done_new:
            removed, added = range(done_old + 1, next_old), range(done_new + 1, next_new)
            if removed or added:
                yield removed, added
            done_old, done_new = next_old, next_new


class Present:
    """A branch as it is now. It works out what reverting each of its earlier corrections would do."""

    def __init__(self, journal: Journal, heads: Sequence[int]) -> None:
        self._journal = journal
        self._line = journal.timeline(heads[-1])
        self._positions = _positions(self._line)
        self._removals: dict[_Key, _Removal] = {}
        self._order = {key: place for place, key in enumerate(self._every_entry(heads))}

    def _every_entry(self, heads: Sequence[int]) -> list[_Key]:
        """All that the branch ever held, in order, so that an entry which is put back finds its own place."""
        journal = self._journal
        corrections = [pair for pair in pairwise(heads) if journal.head(pair[1]).why in CORRECTIONS]
        moments = [*(seq for pair in corrections for seq in pair), heads[-1]]
        order = list(_positions(journal.timeline(moments[0])))
        known = set(order)
        for before, seq in pairwise(moments):
            old, new = journal.timeline(before), journal.timeline(seq)
            for removed, added in _changed_runs(old, new):
                self._removals |= {_key(old, at): _Removal(seq, bool(added)) for at in removed}
                if removed:
                    place = order.index(_key(old, removed[-1])) + 1
                else:
                    place = order.index(_key(old, removed.start)) if removed.start <= old.end else len(order)
                order[place:place] = unknown = [key for at in added if (key := _key(new, at)) not in known]
                known.update(unknown)
        return order

    def reversal(self, seq: int) -> Reversal | None:
        """How to revert the write that ended in this head. None if it changed neither an entry nor the header."""
        journal = self._journal
        old, new = journal.timeline(journal.before[seq]), journal.timeline(seq)
        if journal.head(seq).why == "rename-player":
            return self._rename_reversal(old, new)
        header, effects = self._header_reverted(old.header, new.header)
        dropped, restored = list[int](), list[tuple[int, int]]()
        for removed, added in _changed_runs(old, new):
            keys = [_key(new, at) for at in added]
            standing = [self._positions[key] for key in keys if key in self._positions]
            missing = self._missing(old, removed, seq)
            if len(standing) == len(added):
                effects.add("stands" if standing or missing else "reverted")
            elif removed:
                effects.add("overwritten" if standing or missing else "reverted")
            else:
                replaced = any(self._removals[key].replaced for key in keys if key not in self._positions)
                effects.add("stands" if standing else "overwritten" if replaced else "reverted")
            dropped += standing
            restored += missing
        if not effects:
            return None
        effect = "overwritten" if "overwritten" in effects else "stands" if "stands" in effects else "reverted"
        return Reversal(effect, old, header, dropped, restored)

    def _rename_reversal(self, old: Timeline, new: Timeline) -> Reversal | None:
        now = self._line.seated
        for was, became in zip(old.seated, new.seated, strict=True):
            if was != became:
                effect = "stands" if became in now else "reverted" if was in now else "overwritten"
                return Reversal(effect, old, self._line.header, [], [], (was, became))
        return None

    def _header_reverted(self, old: Header, new: Header) -> tuple[Header, set[Effect]]:
        """Only the fields that the correction changed go back."""
        header, effects = self._line.header, set[Effect]()
        for name in _HEADER_FIELDS:
            was, became, now = (getattr(each, name) for each in (old, new, self._line.header))
            if was != became:
                effects.add("stands" if now == became else "reverted" if now == was else "overwritten")
                header = evolve(header, **{name: was})
        return header, effects

    def _missing(self, old: Timeline, removed: range, seq: int) -> list[tuple[int, int]]:
        """The entries that this write removed and that are still missing, each with the position before it."""
        keys = {at: _key(old, at) for at in removed}
        gone = [at for at, key in keys.items() if key not in self._positions and self._removals[key].seq == seq]
        places = {at: bisect(range(1, self._line.end + 1), self._order[keys[at]], key=self._order_at) for at in gone}
        missing, searched = list[tuple[int, int]](), 0
        for _, group in groupby(gone, lambda at: old.steps[at - 1].entry.actor):
            turn = list(group)
            searched = max(places[turn[0]], searched)
            again = self._recorded_again([old.steps[at - 1].entry for at in turn], searched, seq)
            searched = max([searched, *again])
            missing += [(places[at] if missing else max(places[at], searched), at) for at in turn[len(again) :]]
        return missing

    def _order_at(self, at: int) -> int:
        return self._order[_key(self._line, at)]

    def _recorded_again(self, turn: Sequence[Entry], place: int, seq: int) -> list[int]:
        """The positions of a player's next entries, if they are newer and repeat `turn` as far as they go.

        One die that happens to be the same is not enough.
        """
        line = self._line
        theirs = (at for at in range(place + 1, line.end + 1) if line.steps[at - 1].entry.actor == turn[0].actor)
        found = list(islice(theirs, len(turn)))
        pairs = zip(found, turn, strict=False)
        return (
            found if all(line.steps[at - 1].entry == entry and line.identity(at) > seq for at, entry in pairs) else []
        )
