"""Finding a game by its name or a REF, with the last few kept in memory."""

from collections import OrderedDict
from typing import NamedTuple

from ...events import Head, Refusal, fold, quoted
from ...events.log import Log, Named
from ...events.names import ref_name, visible
from ...events.storage_errors import Replaced
from .journal import Batch, Journal
from .refs import Ref, label
from .timeline import Timeline

_KEPT = 64


class Location(NamedTuple):
    """The game, the branch and the position that a REF names."""

    journal: Journal
    head_seq: int
    timeline: Timeline
    at: int

    @property
    def head(self) -> Head:
        return self.journal.head(self.head_seq)

    @property
    def label(self) -> str:
        return label(self.journal.name, self.head.branch)

    @property
    def ref(self) -> str:
        return f"{self.label}@{self.at}"


def location_at(journal: Journal, head_seq: int, position: str | None = None, entry: bool = False) -> Location:
    timeline = journal.timeline(head_seq)
    return Location(journal, head_seq, timeline, timeline.seek(position, entry))


def check_head(journal: Journal, branch: str, head: str | None) -> None:
    """Refuse a request that was made on a `head` from which the branch has moved on."""
    if head is not None and head != journal.seals[seq := journal.head_seq(branch)]:
        why = f"{label(journal.name, journal.head(seq).branch)} has changed since you last saw it, so nothing was done."
        raise Refusal("conflict", why, "Look at the table as it is now, and try again.")


class Store:
    def __init__(self, log: Log) -> None:
        self.log = log
        self._journals: OrderedDict[int, Journal] = OrderedDict()

    def named(self, name: str) -> Named:
        if found := self.log.find(name):
            return found
        if not (self.log.in_memory or self.log.path.exists()):
            raise Refusal("not-found", f"There is no log at {self.log.path} yet.", "Start a new game, or import one.")
        if now := self.log.renamed(name):
            why = f"There is no game {quoted(name)}: it was renamed to {quoted(now)}."
            raise Refusal("not-found", why).suggest("use-new-name", now)
        from difflib import get_close_matches

        why = f"There is no game {quoted(name)} in {self.log.path}."
        if near := get_close_matches(name[:200], [game.name for game in self.log.games()], 1):
            raise Refusal("not-found", why, f'Did you mean "{near[0]}"?')
        raise Refusal("not-found", why).suggest("list-games")

    def journal(self, name: str) -> Journal:
        game, name, archived = self.named(name)
        journal = self._kept(game) or Journal(self.log, game, name).refresh()
        journal.name, journal.archived = name, archived
        self._hold(journal)
        return journal

    def _kept(self, game: int) -> Journal | None:
        """The game as it is in memory, brought up to date, unless the file may no longer agree with it."""
        journal = self._journals.pop(game, None)
        if journal is None or (journal.damage and journal.opening != self.log.openings):
            return None
        try:
            return journal.refresh()
        except Replaced:
            return None

    def forget(self) -> None:
        self._journals.clear()

    def _hold(self, journal: Journal) -> None:
        self._journals[journal.game] = journal
        if len(self._journals) > _KEPT:
            self._journals.popitem(last=False)

    def locate(self, text: str, entry: bool = False, head: str | None = None) -> Location:
        """Refused if the branch has moved on from `head`, since the position may then mean another entry."""
        ref = Ref.parse(text)
        journal = self.journal(ref.game)
        check_head(journal, ref.branch, head)
        try:
            location = location_at(journal, journal.head_seq(ref.branch, ref.ago), ref.position, entry)
            if location.timeline.live is None:
                _ = location.timeline.steps[: location.at]
        except Refusal as refusal:
            if refusal.code != "unreadable":
                raise
            # An entry with a good hash would not decode. Reading every row now shows how much can be saved.
            self._hold(Journal(self.log, journal.game, journal.name).refresh(decode_all=True))
            journal = self.journal(ref.game)
            return location_at(journal, journal.head_seq(ref.branch, ref.ago), ref.position, entry)
        return location

    def check_unused(self, name: str, by: int = 0) -> None:
        if (found := self.log.find(name)) and found.game != by:
            hidden = ", which is archived" if found.archived else ""
            raise Refusal("exists", f"There is already a game {quoted(found.name)}{hidden}.", "Choose another name.")

    def add(self, name: str, batch: Batch) -> Journal:
        """Store a new game's rows and its name together."""
        name = ref_name(visible(name), "game")
        with self.log.writing():
            self.check_unused(name)
            game = self.log.unused_id()
            self.log.append(game, batch.stored)
            self.log.name(game, name)
        journal = Journal(self.log, game, name)
        journal.absorb(batch.rows, batch.stored)
        self._hold(journal)
        return journal


def check_unused_branch(journal: Journal, name: str) -> None:
    if fold(name) in journal.branches:
        raise Refusal("exists", f"{journal.name} already has a branch {quoted(name)}.", "Choose another name.")
