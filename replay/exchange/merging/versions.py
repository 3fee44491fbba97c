"""A game's writes in terms that hold in any log, where its rows have other numbers and hashes."""

from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

from attrs import evolve

from ....events import Head, Start, Step, codec, fold
from ...store.journal import Journal
from ..plays.marks import is_a_mark

MERGE = "merge"
"""The `why` of a head that only goes to where another write left off. It has that write's time, so it stands for it."""


def _digest(*values: object) -> str:
    return sha256(ascii(values).encode()).hexdigest()


class Version(NamedTuple):
    """A branch as one write left it. `state` digests all that it held, and `mark` is the key of its last import."""

    head: Head
    state: str
    mark: str | None

    @property
    def id(self) -> tuple[str, str]:
        """A copy of the write has the same. Coming back to an earlier state is another write, at another time."""
        return self.head.time, self.state


class Versions:
    """It follows its journal as that grows."""

    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        self.lines: dict[int, str] = {}
        """For each start and entry, a digest of the line of play that it ends."""
        self.seqs: dict[str, int] = {}
        """By that digest, the first row that ends the line."""
        self.starts: dict[int, int] = {}
        self._read = 0
        self.catch_up()

    def catch_up(self) -> None:
        for seq in range(self._read + 1, self.journal.last + 1):
            row = self.journal.rows[seq]
            if isinstance(row, Start):
                self.lines[seq] = _digest(codec.encode(evolve(row, time="")))
            elif isinstance(row, Step):
                events = [codec.event_fields(event) for event in (row.entry, *row.consequences)]
                self.lines[seq] = _digest(self.lines[row.parent], events, row.source == "simulated")
            else:
                continue
            self.starts[seq] = self.starts[row.parent] if isinstance(row, Step) else seq
            self.seqs.setdefault(self.lines[seq], seq)
        self._read = self.journal.last

    def of(self, branch: str) -> list[Version]:
        """Oldest first."""
        versions, mark = list[Version](), None
        for head in map(self.journal.head, self.journal.heads(fold(branch))):
            mark = head.key if is_a_mark(head.key) else mark
            intents = [(intent.at, intent.actor, intent.verb) for intent in head.intents]
            versions.append(Version(head, _digest(self.lines[head.tip], intents, head.archived), mark))
        return versions

    def goes_on_from(self, branch: list[Version], others: "Versions", shorter: list[Version]) -> bool:
        """Whether a branch here is a branch of the `others` with more play after it, which they never took back."""
        head, other = branch[-1].head, shorter[-1].head
        line = self._line_to(head.tip)
        if head.at <= other.at or line[other.at] != others.lines[other.tip]:
            return False
        longer_tips = {version.head.tip for version in shorter if version.head.at > other.at}
        was_taken_back = any(others._line_to(tip)[other.at + 1] == line[other.at + 1] for tip in longer_tips)
        return not was_taken_back and head.archived == other.archived and set(other.intents) <= set(head.intents)

    def _line_to(self, seq: int) -> list[str]:
        """By position, the digests of the line of play that this row ends."""
        line = [self.lines[seq]]
        while isinstance(row := self.journal.rows[seq], Step):
            line.append(self.lines[seq := row.parent])
        return line[::-1]

    def branches(self) -> list[list[Version]]:
        """Oldest first."""
        branches = self.journal.branches
        return [self.of(name) for name in sorted(branches, key=lambda name: branches[name][0])]


def seen_by(others: Sequence[list[Version]], branches: Sequence[list[Version]]) -> set[tuple[str, str]]:
    """The ids among `branches` that the other copy has had: as the same write, or by importing the same thing."""
    had = [version for branch in others for version in branch]
    ids, marks = {version.id for version in had}, {version.mark for version in had}
    imported = {version.state for version in had if version.head.why == "import"}
    for branch in branches:
        is_renamed = False  # An import keeps the names that players were given, so it then says more than its file.
        for version in branch:
            head = version.head
            is_renamed = is_renamed or head.why in ("rename-player", MERGE)
            is_same_play = is_a_mark(head.key) and head.key in marks and not is_renamed
            if is_same_play or (head.why == "import" and version is branch[0] and version.state in imported):
                ids.add(version.id)
    return ids
