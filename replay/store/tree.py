"""A game's rows by seq, with the links between them. An entry is decoded only when it is first needed."""

import re
from collections.abc import Iterator, Sequence
from typing import cast, overload

from ...events import Head, Refusal, Row, Start, Step, codec


class Tree(dict[int, Row]):
    """`parents` has every start and entry, decoded or not. A start's parent is 0."""

    def __init__(self) -> None:
        self.parents: dict[int, int] = {}
        self._deferred: dict[int, re.Match[str]] = {}
        self._alike: dict[str, Step] = {}

    def add(self, seq: int, row: Row) -> None:
        self[seq] = row
        if not isinstance(row, Head):
            self.parents[seq] = row.parent if isinstance(row, Step) else 0

    def defer(self, seq: int, text: str) -> bool:
        """Keep a row undecoded, if it is an entry whose parent is here. Return whether it was kept."""
        found = codec.ENTRY_ROW.match(text)
        if found is None or (parent := int(found[2])) not in self.parents:
            return False
        self.parents[seq] = parent
        self._deferred[seq] = found
        return True

    def __missing__(self, seq: int) -> Row:
        if (found := self._deferred.get(seq)) is None:
            raise Refusal("unreadable", f"An entry names row {seq}, which is not there.")
        text, time, rest = found.string, found[1], found.string[found.end() :]
        if like := self._alike.get(rest):  # Most entries recur, such as "Ann: roll 3" with no consequences.
            row = Step(
                time,
                self.parents[seq],
                like.entry,
                like.consequences,
                like.source,
                like.seed,
                like.original,
                like.implied,
            )
        else:
            try:
                row = codec.decode(text)
                if not isinstance(row, Step) or row.parent != self.parents[seq]:
                    raise Refusal("unreadable", "It is not the entry that it starts as.")
            except Refusal as refusal:
                refusal.where = f"row {seq}"
                raise
            self._alike[rest] = row
        self[seq] = row
        del self._deferred[seq]
        return row

    def check_links(self, row: Row) -> None:
        parents = self.parents
        if isinstance(row, Step):
            fits = row.parent in parents and (row.original or row.parent) in parents
        else:
            fits = isinstance(row, Start) or (row.tip in parents and parents.get(row.start) == 0)
        if not fits:
            raise Refusal("unreadable", "It names an earlier row that is not there.")
        if isinstance(row, Head) and not all(0 <= intent.at <= row.at for intent in row.intents):
            raise Refusal("unreadable", "It holds a choice at a position that its branch does not have.")

    def path(self, tip: int, stop: int = 0) -> list[int]:
        """The seqs from the start, or from `stop` if it is on the way, to `tip`."""
        seqs, parents = [tip], self.parents
        while tip != stop and (tip := parents[tip]):
            seqs.append(tip)
        return seqs[::-1]


class Steps(Sequence[Step]):
    """The entries at these seqs."""

    def __init__(self, tree: Tree, seqs: Sequence[int]) -> None:
        self._step = cast("dict[int, Step]", tree).__getitem__
        self._seqs = seqs

    def __len__(self) -> int:
        return len(self._seqs)

    def __iter__(self) -> Iterator[Step]:
        return map(self._step, self._seqs)

    @overload
    def __getitem__(self, index: int) -> Step: ...
    @overload
    def __getitem__(self, index: slice) -> list[Step]: ...
    def __getitem__(self, index: int | slice) -> Step | list[Step]:
        return list(map(self._step, self._seqs[index])) if isinstance(index, slice) else self._step(self._seqs[index])
