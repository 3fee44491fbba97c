"""One game's rows in memory: reading them from the log, and adding to them safely."""

from collections.abc import Callable, Iterable, Sequence

from ...events import MAIN, Head, Refusal, Row, Start, Step, chain, codec, fold, quoted
from ...events.log import Log, Stored, now
from ...events.storage_errors import Replaced
from ...rules import RuleSet
from ...rules.wording import listed
from ..rulebooks.lookup import rules_or_none
from .timeline import Timeline
from .tree import Steps, Tree

_HOPEFUL_TRIES = 3


class Batch:
    """The rows of one write, numbered and chained after those that the journal has seen."""

    def __init__(self, seq: int, last_hash: str) -> None:
        self.time = now()
        self.rows: list[Row] = []
        self.stored: list[Stored] = []
        self._seq, self._hash = seq, last_hash

    def add(self, row: Row, text: str | None = None) -> int:
        text = codec.encode(row) if text is None else text
        self._seq, self._hash = self._seq + 1, chain.link(self._hash, text)
        self.rows.append(row)
        self.stored.append((self._seq, text, self._hash))
        return self._seq


class Journal:
    """Damage is noted and not raised, so that a game which fails its audit still opens."""

    def __init__(self, log: Log, game: int, name: str) -> None:
        self.log = log
        self.game = game
        self.name = name
        self.archived = False
        self.rows = Tree()
        self.last, self.last_hash = 0, ""
        self.branches: dict[str, list[int]] = {}
        """By folded name, the seq of each write's head, oldest first."""
        self.before: dict[int, int] = {}
        """For each head, the one that its branch had before it."""
        self.seals: dict[int, str] = {}
        self.keys: dict[str, int] = {}
        self.damage: dict[int, str] = {}
        self.is_whole = True
        self.opening = log.openings
        self._timelines: dict[str, Timeline] = {}

    @property
    def seal(self) -> str:
        return chain.seal(self.last, self.last_hash)

    def refresh(self, decode_all: bool = False) -> "Journal":
        """Read and verify the rows that have been added since the last time."""
        link, defer, damage = chain.link, self.rows.defer, self.damage
        for seq, text, stored_hash in self._new_rows():
            if seq != self.last + 1:
                self._lose(self.last + 1, "It is missing.")
            elif link(self.last_hash, text) != stored_hash:
                damage[seq] = "Its hash does not match: it was changed or moved."
            if decode_all or damage or not defer(seq, text):
                self._decode(seq, text, stored_hash)
            self.last, self.last_hash = seq, stored_hash
        if not self.is_whole and MAIN not in self.branches:
            self._salvage_main()
        return self

    def _new_rows(self) -> Sequence[Stored]:
        """Refused if the log no longer has the last row that was read, as when a backup has taken its place."""
        if not self.last:
            return self.log.rows(self.game)
        rows = self.log.rows(self.game, self.last - 1)
        if not rows or (rows[0][0], rows[0][2]) != (self.last, self.last_hash):
            raise Replaced(self.log.path)
        return rows[1:]

    def _decode(self, seq: int, text: str, row_hash: str) -> None:
        try:
            row = codec.decode(text)
            self.rows.check_links(row)
            self._keep(seq, row, row_hash)
        except Refusal as refusal:
            if refusal.code == "upgrade" and seq not in self.damage:
                refusal.where = f"{self.name}, row {seq}"
                raise
            self._lose(seq, refusal.why)

    def _lose(self, seq: int, why: str) -> None:
        if self.is_whole or seq in self.damage:  # A row that follows a lost row is not itself counted as damaged.
            self.damage.setdefault(seq, why)
        self.is_whole = False

    def _keep(self, seq: int, row: Row, row_hash: str) -> None:
        self.rows.add(seq, row)
        if isinstance(row, Head):
            heads = self.branches.pop(fold(row.origin), []) if row.why == "rename" else []
            heads = self.branches.setdefault(fold(row.branch), heads)
            self.before[seq] = heads[-1] if heads else seq
            heads.append(seq)
            self.seals[seq] = chain.seal(seq, row_hash)
            if row.key is not None:
                self.keys[row.key] = seq

    def absorb(self, rows: Iterable[Row], stored: Iterable[Stored]) -> None:
        for row, (seq, _, row_hash) in zip(rows, stored, strict=True):
            self._keep(seq, row, row_hash)
            self.last, self.last_hash = seq, row_hash

    def head(self, seq: int) -> Head:
        head = self.rows[seq]
        assert isinstance(head, Head)
        return head

    def heads(self, branch: str) -> list[int]:
        if heads := self.branches.get(fold(branch)):
            return heads
        if not self.is_whole:
            why = f"Row {min(self.damage)} of {self.name} is damaged, and no branch {quoted(branch)} can be read."
            raise Refusal("not-found", why, "A backup may have it.").suggest("audit", self.name)
        names = [self.head(heads[-1]).branch for heads in self.branches.values()]
        why = f"{self.name} has no branch {quoted(branch)}."
        if not names:
            raise Refusal("not-found", why, "It is damaged.").suggest("audit", self.name)
        raise Refusal("not-found", why, f"It has {listed(names)}.")

    def _salvage_main(self) -> None:
        """With no head of main left, stand in for one after as much of the game's first write as can be read.

        That write is always to main. Later rows may be another branch's.
        """
        if not isinstance(self.rows.get(1), Start):
            return
        tip = 1
        while self.rows.parents.get(tip + 1) == tip and self._is_real(tip + 1):
            tip += 1
        self._keep(0, Head("", MAIN, 1, tip, tip - 1, "salvage", "", False, None), "")

    def _is_real(self, seq: int) -> bool:
        try:
            step = self.rows[seq]
        except Refusal:
            return False
        return isinstance(step, Step) and step.source != "simulated"

    def head_seq(self, branch: str, ago: int = 0) -> int:
        heads = self.heads(branch)
        if ago >= len(heads):
            raise Refusal("not-found", f"There is no ~{ago}.", f"Expected ~0 to ~{len(heads) - 1}: see history.")
        return heads[-1 - ago]

    def timeline(self, head_seq: int) -> Timeline:
        head = self.head(head_seq)
        known = self._timelines.get(head.branch)
        if known and type(known.rules) is RuleSet and known.header.source:
            known.rules = rules_or_none(known.header)  # They may have been trusted since.
        if known and known.seqs[-1] == head.tip and known.intents == head.intents:
            return known
        first, *later = self.rows.path(head.tip, known.seqs[-1] if known else 0)
        seqs = (*known.seqs, *later) if known and first == known.seqs[-1] else (first, *later)
        start = self.rows[seqs[0]]
        assert isinstance(start, Start)
        rules = known.rules if known and known.start is start else rules_or_none(start.header)
        steps = Steps(self.rows, seqs[1:])
        timeline = self._timelines[head.branch] = Timeline(rules, start, seqs, steps, head.intents)
        return timeline

    def time_of(self, step: Step) -> str:
        """A copy shows its original's time."""
        return self.rows[step.original].time if step.original else step.time

    def write(self, plan: Callable[[Batch], None]) -> None:
        """Add the rows that `plan` makes, all or none, planning again if another writer got in first.

        Rules run outside the transaction. Only a writer that keeps losing plans under the lock.
        """
        for _ in range(_HOPEFUL_TRIES):
            batch = self._planned(plan)
            if not batch.rows:
                return
            with self.log.writing():
                if unchanged := self.log.last_row(self.game) == (self.last, self.last_hash):
                    self.log.append(self.game, batch.stored)
            if unchanged:
                break
            self.refresh()
        else:
            with self.log.writing():
                batch = self.refresh()._planned(plan)
                self.log.append(self.game, batch.stored)
        self.absorb(batch.rows, batch.stored)

    def _planned(self, plan: Callable[[Batch], None]) -> Batch:
        if not self.is_whole:
            way = "Export what can be read and import it under a new name, or use a backup."
            raise Refusal("storage", f"Row {min(self.damage)} of {self.name} is damaged.", way)
        batch = Batch(self.last, self.last_hash)
        plan(batch)
        return batch
