"""Where a branch was made, and what its origin has corrected since in the entries that it inherited."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ...events import Head, Step, fold
from ..store.journal import Journal
from ..store.overlap import Overlap
from ..store.timeline import Timeline
from ..store.tree import Steps
from .reversal import CORRECTIONS

Heads = list[int]
"""A branch: the seq of each of its writes' heads, oldest first."""


def origins(journal: Journal) -> dict[int, Heads | None]:
    """Each branch's origin, keyed by the branch's first head.

    An origin may have been renamed since, so renames are followed.
    """
    owners: dict[str, Heads] = {}
    found: dict[int, Heads | None] = {}
    by_seq = {seq: heads for heads in journal.branches.values() for seq in heads}
    for seq, heads in sorted(by_seq.items()):
        found.setdefault(heads[0], owners.get(fold(journal.head(seq).origin)))
        owners[fold(journal.head(seq).branch)] = heads
    return found


class Held(NamedTuple):
    """An entry, its position in some line, and the row in which it was first written."""

    at: int
    identity: int
    step: Step


Slot = list[Held]
"""What a line has in place of one inherited entry: that entry, others, or none."""


def _line(journal: Journal, head_seq: int) -> list[Held]:
    seqs = journal.rows.path(journal.head(head_seq).tip)[1:]
    pairs = zip(seqs, Steps(journal.rows, seqs), strict=True)
    return [Held(at, step.original or seq, step) for at, (seq, step) in enumerate(pairs, 1)]


def _slots(base: Sequence[Held], line: Sequence[Held]) -> list[Slot]:
    """One slot for each entry of `base`, matched by its original row. An inserted entry joins the next entry's slot."""
    places = {held.identity: index for index, held in enumerate(base)}
    slots: list[Slot] = []
    others: Slot = []
    for held in line:
        if (index := places.get(held.identity, -1)) < len(slots):
            others.append(held)
            continue
        if replaced := index - len(slots):
            slots += [others[n : n + 1] for n in range(replaced)]
            slots[-1] += others[replaced:]
            others = []
        slots.append([*others, held])
        others = []
    return slots + [others[n : n + 1] for n in range(len(base) - len(slots))]


def _alike(ours: Slot, theirs: Slot) -> bool:
    """A copy is like its original even under a player's new name, but not once it has become a ruling."""
    return len(ours) == len(theirs) and all(
        a.step.entry == b.step.entry or (a.identity, a.step.entry.ruling) == (b.identity, b.step.entry.ruling)
        for a, b in zip(ours, theirs, strict=True)
    )


class Mend(NamedTuple):
    """The branch has `size` entries from @`at`, where its origin now has those at the positions `theirs`."""

    at: int
    size: int
    theirs: list[int]


class Ancestry:
    """`made_at` is the position that the branch's REF named.

    `inherited` is one less if the branch replaced that entry.
    """

    def __init__(self, journal: Journal, heads: Heads, origin: Heads) -> None:
        self._journal = journal
        self._heads = heads
        self._origin = origin
        self._since = bisect(origin, heads[0]) - 1
        """Which of the origin's heads the branch was made from."""
        first = journal.head(heads[0])
        typed = self._typed()
        has_chosen = not set(first.intents) <= set(journal.head(origin[self._since]).intents)
        if first.why == "import":
            steps = [held.step for held in _line(journal, heads[0])]
            self.made_at = self.inherited = next((n for n, s in enumerate(steps) if s.source == "simulated"), first.at)
        else:
            self.inherited = first.at - typed
            self.made_at = self.inherited + 1 if typed or has_chosen else self.inherited

    def _typed(self) -> int:
        """How many entries the write that made the branch added, besides copies."""
        seq, count = self._heads[0] - 1, 0
        while self._journal.rows.parents.get(seq):
            row = self._journal.rows[seq]
            if isinstance(row, Step) and row.original is None:
                count += 1
            seq -= 1
        return count

    def _could_touch(self, head: Head) -> bool:
        return head.why in CORRECTIONS and not (head.why == "undo" and head.at >= self.inherited)

    def _earlier_versions(self) -> Iterator[int]:
        """The origin as it stood before each correction that could have touched an inherited entry."""
        for before, seq in pairwise(self._origin[self._since :]):
            if self._could_touch(self._journal.head(seq)):
                yield before

    def corrected_at(self, origin: Timeline, overlap: Overlap) -> int | None:
        """The first entry that the origin has since corrected. The overlap usually gives it with no search."""
        heads, kept, ours = [self._journal.head(seq) for seq in self._heads], overlap.kept, overlap.unkept
        if not any(self._could_touch(head) and head.why != "rename-player" for head in heads):
            if ours is None or kept >= self.inherited:
                return None
            was_inherited = heads[0].why != "import"
            if was_inherited and (kept == origin.end or ours.entry != origin.steps[kept].entry):
                return kept + 1
        return next((mend.at for mend in self.mends()), None)

    def mends(self) -> list[Mend]:
        """The entries that the origin has corrected and the branch has not. The branch's own changes are left alone."""
        if not (versions := list(self._earlier_versions())):
            return []
        journal, made_from = self._journal, self._origin[self._since]
        base = _line(journal, made_from)
        now, *past = (_slots(base, _line(journal, seq)) for seq in (self._origin[-1], made_from, *versions))
        mends, at = list[Mend](), 1
        for index, ours in enumerate(_slots(base[: self.inherited], _line(journal, self._heads[-1]))):
            was_theirs = any(_alike(ours, version[index]) for version in past)
            if was_theirs and not _alike(ours, now[index]):
                mends.append(Mend(at, len(ours), [held.at for held in now[index]]))
            at += len(ours)
        return mends
