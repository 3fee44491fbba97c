"""Merging another log into this one. Only a copy of the other is ever opened as a log."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ....events import MAIN, Head, Refusal, codec, fold, quoted
from ....events.log import Log, Stored
from ....events.name_history import Names, Naming
from ....events.names import ref_name
from ....events.other_log import open_foreign
from ...store.journal import Batch, Journal
from ...store.store import Store
from ..import_summary import ImportedMany, Problems
from ..jsonl import check_row
from ..plays.names import unused
from ..undoing import TakenBack, one_import
from .branches import GameMerge
from .matching import Copies, Side, match


def checked_game(source: Log, game: int, name: str) -> tuple[Journal, Sequence[Stored]]:
    """A game and its rows, if they are whole and this version could have written them."""
    ref_name(name, "game")
    rows, batch, journal = source.rows(game), Batch(0, ""), Journal(source, game, name)
    depths: dict[int, tuple[int, int]] = {}
    for stored in rows:
        try:
            row = codec.decode(stored[1] or "")
            check_row(journal, row, depths)
            batch.add(row, stored[1])
            if batch.stored[-1] != tuple(stored):
                raise Refusal("unreadable", "It was changed, or a row before it was lost.", "Use a backup of that log.")
        except Refusal as refusal:
            refusal.where = f"game {quoted(name)}, row {stored[0]}"
            raise
        journal.absorb([row], [stored])
    if MAIN not in journal.branches or not isinstance(batch.rows[-1], Head):
        raise Refusal("unreadable", "It is not a whole game.", "Use a backup of that log.")
    return journal, rows


def _holds(log: Log, game: int, row: tuple[int, str]) -> bool:
    return any((seq, row_hash) == row for seq, _, row_hash in log.rows_back(game, row[0], 1))


class _Merge:
    def __init__(self, log: Log, source: Log) -> None:
        self.log, self.ours, self.theirs = log, Side(log), Side(source)
        self.outcomes: dict[int, str] = {}
        """By the number of a game here."""
        self.adapted: list[str] = []
        self._taken_back = TakenBack(log)
        self._taken, self._reserved = set[str](), {fold(names.name) for names in self.theirs.names.values()}

    def run(self, problems: Problems) -> None:
        games = match(self.ours, self.theirs)
        self._follow_renames([copies for copies in games if copies.ours])
        self._taken.update(fold(names.name) for names in self.ours.names.values())
        for copies in games:
            with problems.noting(f"game {quoted(self.theirs.names[self.theirs.counting(copies.theirs)[0]].name)}"):
                self._merge(copies)
        problems.refuse_if_all(not self.outcomes)

    def _merge(self, copies: Copies) -> None:
        theirs = self.theirs.counting(copies.theirs)
        names = self.theirs.names[theirs[0]]
        game, *doubles = self.ours.counting(copies.ours) if copies.ours else [self._add(theirs.pop(0))]
        if game in self._taken_back.archived and not names.archived:
            self._name(game, Naming(self.ours.names[game].name, False, ""))
            self.outcomes[game] = "new"
        if self._taken_back.redo(game, self.ours.names[game].name):
            self.outcomes.setdefault(game, "updated")
        for other in theirs:
            self._bring(game, self.theirs, other)
        for double in doubles:
            self._bring(game, self.ours, double)
            self._archive_double(double, game)
        own = self.ours.names[game]
        if (names.archived_at, names.archived) > (own.archived_at, own.archived):
            self._change(game, Naming(own.name, names.archived, names.archived_at), archived=not names.archived)
        if names.began < own.began:  # The standings go through a day's games in this order.
            self._name(game, self.ours.names[game].rows[-1]._replace(time=names.began))
        self.outcomes.setdefault(game, "unchanged")

    def _name(self, game: int, *rows: Naming) -> None:
        for row in rows:
            self.log.name(game, *row)
        self.ours.names[game] = Names([*self.ours.names.get(game, Names([])).rows, *rows])

    def _change(self, game: int, naming: Naming, **before: Any) -> None:
        """Take on the other log's change. If this log agrees already, it is still noted, to outrank earlier ones."""
        if naming[:2] == self.ours.names[game].rows[-1][:2]:
            self._name(game, naming._replace(**before))
        else:
            self.outcomes.setdefault(game, "updated")
        self._name(game, naming)

    def _add(self, other: int) -> int:
        names, game = self.theirs.names[other], self.log.unused_id()
        self.log.append(game, checked_game(self.theirs.log, other, names.name)[1])
        self._name(game, *names.rows)
        if fold(name := names.name) in self._taken:
            name = unused(name, lambda other: fold(other) in self._taken or fold(other) in self._reserved)
            self.adapted.append(f"Another game is named {quoted(names.name)}, so this one came in as {quoted(name)}.")
            self._name(game, Naming(name, names.archived, names.rows[0].time))
        self._taken.add(fold(name))
        self.outcomes[game] = "new"
        return game

    def _bring(self, game: int, side: Side, other: int) -> None:
        """Give a game here what another copy has. A longer copy gives its very rows, and so its seal."""
        our_last, their_last = self.log.last_row(game), side.log.last_row(other)
        is_untouched = other in side.firsts and side.firsts[other].hash == their_last[1]
        theirs, ours = (
            [mark[:3] for mark in marks[-1:]] for marks in (side.marks.get(other, []), self.ours.marks.get(game, []))
        )
        is_same_play = is_untouched and theirs and theirs == ours
        if is_same_play or _holds(self.log, game, their_last):
            return
        copy, rows = checked_game(side.log, other, side.names[other].name)
        if _holds(side.log, other, our_last):
            self.log.append(game, rows[our_last[0] :])
            self.outcomes.setdefault(game, "updated")
            return
        journal = self.ours.journal(game)
        if journal.damage:
            raise Refusal("storage", f"Its copy here, {quoted(journal.name)}, is damaged.", "Use a backup.")
        merged = GameMerge(journal, copy)
        self.log.append(game, merged.batch.stored)
        self.adapted += merged.said
        if merged.has_changed:
            self.outcomes.setdefault(game, "updated")

    def _archive_double(self, double: int, game: int) -> None:
        names, kept = self.ours.names[double], self.ours.names[game].name
        self._name(double, Naming(names.name, True, names.began))  # So that it never outranks the user's own choice.
        self.adapted.append(f"{quoted(names.name)} was a second copy of {quoted(kept)}, and is now archived.")
        self.outcomes.setdefault(game, "updated")

    def _follow_renames(self, games: Sequence[Copies]) -> None:
        """A game takes the name that it was last given in either log, unless another game here keeps that name."""
        wanted: dict[str, tuple[int, Naming]] = {}
        for copies in games:
            game = self.ours.counting(copies.ours)[0]
            own, other = self.ours.names[game], self.theirs.names[self.theirs.counting(copies.theirs)[0]]
            if other.renamed_at and (other.renamed_at, other.name) > (own.renamed_at, own.name):
                wanted[fold(other.name)] = game, Naming(ref_name(other.name, "game"), own.archived, other.renamed_at)
        while True:
            moving = {game for game, _ in wanted.values()}
            kept = {fold(names.name) for game, names in self.ours.names.items() if game not in moving}
            if kept.isdisjoint(wanted):
                break
            wanted = {name: move for name, move in wanted.items() if name not in kept}
        for game, naming in wanted.values():
            if (old := self.ours.names[game].name) != naming.name:
                self.adapted.append(f"{quoted(old)} was renamed {quoted(naming.name)}.")
            self._change(game, naming, name="")


def merge(store: Store, copy: Path, partial: bool, preview: bool) -> ImportedMany:
    problems = Problems(partial, preview)
    try:
        with open_foreign(copy) as source, one_import(store, preview):
            merging = _Merge(store.log, source)
            merging.run(problems)
    except Refusal as refusal:
        if str(copy) in refusal.why:
            why = refusal.why.replace(str(copy), "The file")
            code = "upgrade" if refusal.code == "upgrade" else "unreadable"
            raise Refusal(code, why, "Nothing was imported.") from refusal
        raise
    counts = Counter(merging.outcomes.values())
    new, updated, unchanged = (counts[outcome] for outcome in ("new", "updated", "unchanged"))
    read_as = "Read as another tablelog log, and merged into this one."
    return ImportedMany(new, updated, unchanged, tuple(problems.found), read_as, tuple(merging.adapted))
