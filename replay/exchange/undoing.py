"""Noting what each import changes, and taking the last one back. The journals are only appended to."""

import json
from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from attrs import evolve, frozen

from ...events import MAIN, Head, Refusal, import_queries, limits
from ...events.import_queries import End
from ...events.log import Log
from ...events.name_history import names_by_game
from ..report import Report
from ..store.journal import Batch, Journal
from ..store.store import Store
from .plays.marks import cancelling, is_a_mark
from .plays.names import unused


@frozen
class ImportUndone(Report):
    """The names of the games that the import of `time` had added or changed.

    Those that are `kept` were changed here afterwards, so they stay as they are.
    """

    time: str
    archived: tuple[str, ...]
    restored: tuple[str, ...]
    kept: tuple[str, ...]


class _Undone(NamedTuple):
    """A game that an undo archived at a time, or else put back from its row `imported` with rows up to `seq`."""

    game: int
    archived_at: str
    imported: int
    seq: int


class _Discarded(Exception):
    """Rolls a preview's transaction back."""


@contextmanager
def one_import(store: Store, preview: bool = False, choices: str = "{}") -> Generator[None]:
    """A transaction whose changes `undo_import` can take back. A preview's are never committed."""
    log = store.log
    try:
        with suppress(_Discarded), log.writing():
            before = import_queries.ends(log)
            yield
            if preview:
                store.forget()
                raise _Discarded
            changes = ((game, before.get(game, End()), end) for game, end in import_queries.ends(log).items())
            if (games := [change for change in changes if change[1] != change[2]]) or choices != "{}":
                import_queries.add_import(log, choices, json.dumps(games))
    except BaseException:
        store.forget()  # The games in memory may have rows that the file did not keep.
        raise


def _head_at(journal: Journal, heads: list[int], seq: int) -> Head | None:
    """A branch as it was when `seq` was the game's last row."""
    return next((journal.head(head) for head in reversed(heads) if head <= seq), None)


def _has_moved(journal: Journal, heads: list[int], seq: int) -> bool:
    then = _head_at(journal, heads, seq)
    return then is None or then.tip != journal.head(heads[-1]).tip


def _was_played_on(journal: Journal, seq: int) -> bool:
    """Since the row `seq`, and on any branch. A player's new name is no play."""
    return any(
        _has_moved(journal, heads, seq) and any(journal.head(h).why != "rename-player" for h in heads if h > seq)
        for heads in journal.branches.values()
    )


def _written(journal: Journal, after: int, until: int) -> Iterator[list[int]]:
    """The heads of each branch that has a write between two rows."""
    return (heads for heads in journal.branches.values() if any(after < head <= until for head in heads))


def _go_back(journal: Journal, seq: int, until: int) -> None:
    """Put the branches that were written between two rows as they were at the first. A new one is archived."""

    def plan(batch: Batch) -> None:
        for heads in _written(journal, seq, until):
            now = journal.head(heads[-1])
            then = _head_at(journal, heads, seq) or evolve(now, archived=True)
            marks = sum(is_a_mark(journal.head(head).key) for head in heads if seq < head <= until)
            key = cancelling(marks) if marks and now.branch == MAIN else None
            batch.add(evolve(then, time=batch.time, branch=now.branch, why="restore", origin="", key=key))

    journal.write(plan)


def _take_back(log: Log, journal: Journal, before: End, after: End) -> bool:
    """False if that would discard what was done here since."""
    is_new = before.archived and not after.archived
    if journal.damage or (is_new and _was_played_on(journal, after.seq)):
        return False
    if before.seq and before.seq != after.seq:
        if any(_has_moved(journal, heads, after.seq) for heads in _written(journal, before.seq, after.seq)):
            return False
        _go_back(journal, before.seq, after.seq)
    name = before.name if before.seq and journal.name == after.name and not log.find(before.name) else journal.name
    archived = journal.archived if before.archived == after.archived else before.archived
    if (name, archived) != (journal.name, journal.archived):
        log.name(journal.game, name, archived)
    return True


def undo_import(store: Store) -> ImportUndone:
    log, nothing = store.log, Refusal("not-found", "There is no import to take back.")
    if not import_queries.last_import(log):  # So that a mistaken path leaves no new file behind.
        raise nothing
    with log.writing():
        if not (last := import_queries.last_import(log)):
            raise nothing
        present, archived, restored, kept = import_queries.ends(log), list[Journal](), list[_Undone](), list[str]()
        for game, *ends in reversed(json.loads(last[2])):
            before, after = (End(*end) for end in ends)
            if before.archived and after.archived and before.seq in (0, after.seq):
                continue
            journal = Journal(log, game, present[game].name).refresh()
            journal.archived = present[game].archived
            if not _take_back(log, journal, before, after):
                kept.insert(0, journal.name)
            elif before.archived and not after.archived:
                archived.insert(0, journal)
            else:
                restored.insert(0, _Undone(game, "", after.seq, journal.last))
        names = names_by_game(log)
        hidden = [_Undone(each.game, names[each.game].archived_at, 0, 0) for each in archived if not each.archived]
        import_queries.mark_undone(log, last[0], json.dumps(hidden + restored))
    put_back = tuple(names[each.game].name for each in restored)
    return ImportUndone(last[1], tuple(journal.name for journal in archived), put_back, tuple(kept))


class TakenBack:
    """The games that are still as an undo left them, so that importing their file again brings them back."""

    def __init__(self, log: Log) -> None:
        self._log = log
        undone = [_Undone(*each) for text in import_queries.undone_imports(log) for each in json.loads(text)]
        names = names_by_game(log) if undone else {}
        self.archived = {
            each.game for each in undone if each.archived_at and each.archived_at == names[each.game].archived_at
        }
        self._restored = {(each.game, each.seq): each for each in undone if each.imported}

    def free(self, name: str) -> None:
        """A game that was taken back gives its name up to a new one."""
        if (found := self._log.find(name)) and found.game in self.archived:
            stem = f"{found.name[: limits.NAME_CHARACTERS - 20]} (taken back)"
            other = unused(stem, lambda other: self._log.find(other) is not None)
            self._log.name(found.game, other, archived=True)

    def redo(self, game: int, name: str) -> bool:
        """Put an update back whose rows the game holds already, as it does those of another log."""
        journal, seq = Journal(self._log, game, name), self._log.last_row(game)[0]
        imported = 0
        while undone := self._restored.get((game, seq)):
            imported = seq = undone.imported
        if imported:
            _go_back(journal.refresh(), imported, journal.last)
        return bool(imported)
