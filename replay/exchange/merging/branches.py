"""Bringing one copy of a game the writes of another, branch by branch. Rows are only added.

A branch takes the other's writes if the other has had its last one. If neither has had the other's last, both
changed it. If one then only goes on from the other, the longer is kept. Otherwise the branch stays, and the other's
writes become a new branch. Either way they become writes that this copy has had, so a merge the other way takes
what is here, and the two copies then agree.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from attrs import evolve

from ....events import MAIN, Head, Row, Step, fold, quoted
from ...store.journal import Batch, Journal
from ...store.refs import label
from ..plays.names import unused
from .versions import MERGE, Version, Versions, seen_by

Branch = list[Version]


def _name(branch: Branch) -> str:
    return branch[-1].head.branch


def _is_from_a_conflict(branch: Branch) -> bool:
    return branch[0].head.why == MERGE and len(branch) > 1


def _by_first_write(branches: Sequence[Branch]) -> Iterator[tuple[object, Branch]]:
    """A branch is known by its first write, since names change and clash."""
    alike = Counter[object]()
    for branch in branches:
        first = MAIN if _name(branch) == MAIN else branch[_is_from_a_conflict(branch)].id
        alike[first] += 1
        yield (first, alike[first]), branch


class GameMerge:
    """`batch` has the rows to append. The journal in memory takes them as they are made."""

    def __init__(self, journal: Journal, other: Journal) -> None:
        self._journal, self._ours, self._theirs = journal, Versions(journal), Versions(other)
        self.batch = Batch(journal.last, journal.last_hash)
        self.said: list[str] = []
        ours, theirs = self._ours.branches(), self._theirs.branches()
        self._we_had, self._they_had = seen_by(ours, theirs), seen_by(theirs, ours)
        self._names_here: dict[str, str] = {}
        known = dict(_by_first_write(ours))
        pairs = [(known.get(first), branch) for first, branch in _by_first_write(theirs)]
        conflicts: list[tuple[str, Branch]] = []
        for here, there in pairs:
            if here is None:
                name = self._add(there)
            elif here[-1].state == there[-1].state or self._either_had(here[-1], there[-1]):
                name = self._take(_name(here), there) if self._gives_way(here[-1], there[-1]) else _name(here)
            elif self._theirs.goes_on_from(there, self._ours, here):
                name = self._take(_name(here), there)
            elif self._ours.goes_on_from(here, self._theirs, there):
                self._come_back_to(here[-1], name := self._take(_name(here), there))
            else:
                conflicts.append((name := _name(here), there))
            self._names_here[fold(_name(there))] = name
        for name, there in conflicts:
            self._keep_beside(name, there)
        self.has_changed = self._shown(ours) != self._shown(self._ours.branches())

    @staticmethod
    def _shown(branches: Sequence[Branch]) -> dict[str, str]:
        return {_name(branch): branch[-1].state for branch in branches}

    def _either_had(self, ours: Version, theirs: Version) -> bool:
        return ours.id in self._they_had or theirs.id in self._we_had

    def _gives_way(self, ours: Version, theirs: Version) -> bool:
        if theirs.id not in self._we_had:
            return True
        if ours.id not in self._they_had or ours.state == theirs.state or ours.id > theirs.id:
            return False
        # Each has had the other's and kept its own, as when two logs swap files. The later write settles it.
        where = label(self._journal.name, ours.head.branch)
        self.said.append(f"{quoted(where)} was changed in both logs. It now has the later change.")
        return True

    def _free(self, name: str) -> str:
        return unused(name, lambda other: fold(other) in self._journal.branches)

    def _add(self, branch: Branch) -> str:
        name, origin = self._free(_name(branch)), branch[0].head.origin
        origin = self._names_here.get(fold(origin), origin)
        for version in branch:
            self._write(version, name, origin=origin if version is branch[0] else "")
        if _is_from_a_conflict(branch):
            self._tell(origin, name, "One version")
        elif name != _name(branch):
            where = quoted(label(self._journal.name, _name(branch)))
            self.said.append(f"Another branch is named {where}, so this one came in as {quoted(name)}.")
        return name

    def _take(self, name: str, branch: Branch) -> str:
        """Repeat the writes that are missing here, each from where it started. Returns the branch's name after them."""
        here = self._ours.of(name)
        held, last = {version.id for version in here}, here[-1]
        for before, version in zip([None, *branch], branch, strict=False):
            if version.id in held:
                continue
            if before and (before.state, before.mark) != (last.state, last.mark):
                self._go_to(before, name)
            old = name
            if version.head.why == "rename" and fold(version.head.branch) not in self._journal.branches:
                name = version.head.branch
            self._write(last := version, name, origin=old if name != old else "")
        if last.id != branch[-1].id:
            self._go_to(branch[-1], name)
        return name

    def _keep_beside(self, name: str, branch: Branch) -> None:
        """On the branch that an earlier merge made for it, if that ends where these writes begin."""
        base = max((index for index, version in enumerate(branch) if version.id in self._we_had), default=-1)
        start = branch[max(0, base)]
        earlier = (b for b in self._ours.branches() if _is_from_a_conflict(b) and b[-1].id == start.id)
        beside = next(map(_name, earlier), "")
        if not beside:
            self._go_to(start, beside := self._free("merged"), origin=name)
        for version in branch[base + 1 :]:
            self._write(version, beside)
        self._tell(name, beside, "The other log's version")

    def _tell(self, name: str, beside: str, whose: str) -> None:
        changed, kept = (quoted(label(self._journal.name, branch)) for branch in (name, beside))
        self.said.append(f"{changed} was changed in both logs. {whose} is kept as the branch {kept}.")

    def _go_to(self, version: Version, name: str, origin: str = "") -> None:
        self._write(version._replace(head=evolve(version.head, why=MERGE, key=version.mark)), name, origin)

    def _come_back_to(self, ours: Version, name: str) -> None:
        self._append(evolve(ours.head, branch=name, why=MERGE, origin="", key=ours.mark))

    def _write(self, version: Version, name: str, origin: str = "") -> None:
        head = version.head
        origin = origin or (name if head.why == "rename" else "")
        tip = self._row_for(head.tip)
        self._append(evolve(head, branch=name, start=self._ours.starts[tip], tip=tip, origin=origin))

    def _row_for(self, wanted: int) -> int:
        """The row here that ends the same line as that one of theirs. Whatever is missing of it is copied."""

        def here(seq: int) -> int | None:
            return self._ours.seqs.get(self._theirs.lines[seq])

        waiting = [wanted]
        while waiting:
            row = self._theirs.journal.rows[waiting[-1]]
            needs = (row.parent, row.original or row.parent) if isinstance(row, Step) else ()
            if here(waiting[-1]):
                waiting.pop()
            elif missing := [seq for seq in needs if not here(seq)]:
                waiting.append(missing[0])
            elif isinstance(row, Step):
                self._append(evolve(row, parent=here(row.parent), original=row.original and here(row.original)))
            else:
                self._append(row)
        return self._ours.seqs[self._theirs.lines[wanted]]

    def _append(self, row: Row) -> None:
        self.batch.add(row)
        self._journal.absorb([row], self.batch.stored[-1:])
        if not isinstance(row, Head):
            self._ours.catch_up()
