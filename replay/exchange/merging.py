"""Merging another log into this one. Only a copy of the other is ever opened as a log."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ...events import MAIN, Head, Refusal, codec, fold, quoted
from ...events.importing import game_ends
from ...events.log import Log, Named, Stored
from ...events.names import ref_name
from ..store.journal import Batch, Journal
from .jsonl import check_row
from .plays.marks import marks_by_game
from .plays.names import unused
from .results import ImportedMany, Problems


class _Match(NamedTuple):
    """A game here that is a copy of one there, and how many of that one's rows it has."""

    game: int
    held: int


def _checked_rows(source: Log, game: Named) -> Sequence[Stored]:
    """A game's rows, if they are whole and this version could have written them."""
    ref_name(game.name, "game")
    rows, batch, journal = source.rows(game.game), Batch(0, ""), Journal(source, 0, "")
    depths: dict[int, tuple[int, int]] = {}
    for stored in rows:
        try:
            row = codec.decode(stored[1] or "")
            check_row(journal, row, depths)
            batch.add(row, stored[1])
            if batch.stored[-1] != tuple(stored):
                raise Refusal("unreadable", "It was changed, or a row before it was lost.", "Use a backup of that log.")
        except Refusal as refusal:
            refusal.where = f"game {quoted(game.name)}, row {stored[0]}"
            raise
        journal.absorb([row], [stored])
    if MAIN not in journal.branches or not isinstance(batch.rows[-1], Head):
        raise Refusal("unreadable", "It is not a whole game.", "Use a backup of that log.")
    return rows


def _hash_at(log: Log, game: int, seq: int) -> str:
    return next((row_hash for found, _, row_hash in log.rows_back(game, seq, 1) if found == seq), "")


class _Merge:
    """Games are matched by their hashes, so a game that has another name here is still found."""

    def __init__(self, log: Log, source: Log) -> None:
        self.log, self.source = log, source
        self.ours = {game.game: game for game in log.games()}
        self.our_ends, self.their_ends = game_ends(log), game_ends(source)
        self.kin: dict[str, list[int]] = {}
        for game, (first, _) in self.our_ends.items():
            if game in self.ours:
                self.kin.setdefault(first, []).append(game)
        self.our_plays = {mark[:2] for mark in marks_by_game(log).values()}
        self.our_identities = {identity for identity, _ in self.our_plays}
        self.their_marks = marks_by_game(source)
        self.taken = {fold(game.name) for game in self.ours.values()}
        self.counts, self.adapted = Counter[str](), list[str]()

    def _matches(self, games: Sequence[Named]) -> dict[int, _Match]:
        """Each game here stands for at most one there. Those of the same name are paired first."""
        matches: dict[int, _Match] = {}
        claimed: set[int] = set()
        for by_name in (True, False):
            for game in games:
                first, last = self.their_ends.get(game.game, ("", 0))
                for ours in self.kin.get(first, ()):
                    is_free = game.game not in matches and ours not in claimed
                    if not is_free or (by_name and fold(self.ours[ours].name) != fold(game.name)):
                        continue
                    held = min(last, self.our_ends[ours][1])
                    if _hash_at(self.log, ours, held) == _hash_at(self.source, game.game, held):
                        matches[game.game] = _Match(ours, held)
                        claimed.add(ours)
        return matches

    def _is_the_same_play(self, game: Named) -> bool:
        """Both logs imported it from the same file, and the other has not touched it since."""
        mark = self.their_marks.get(game.game)
        if mark is None or mark[:2] not in self.our_plays:
            return False
        last = codec.decode(self.source.rows_back(game.game, 2**62, 1)[0][1])
        return isinstance(last, Head) and last.key == mark.key

    def _add(self, game: Named, rows: Sequence[Stored], number: int, reserved: set[str]) -> None:
        name = game.name
        if fold(name) in self.taken:
            name = unused(name, lambda other: fold(other) in self.taken or fold(other) in reserved)
            self.adapted.append(f"Another game is named {quoted(game.name)}, so this one came in as {quoted(name)}.")
        mark = self.their_marks.get(game.game)
        if self.their_ends[game.game][0] in self.kin or (mark and mark.identity in self.our_identities):
            self.adapted.append(
                f"{quoted(name)} began as a game that is already here, and the two now differ. "
                "Both count until you archive one."
            )
        self.log.append(number, rows)
        self.log.name(number, name, game.archived)
        self.taken.add(fold(name))

    def run(self, games: Sequence[Named], problems: Problems) -> None:
        matches, number = self._matches(games), self.log.unused_id()
        reserved = {fold(game.name) for game in games}
        for game in games:
            outcome, rows, match = "", list[Stored](), matches.get(game.game)
            with problems.noting(f"game {quoted(game.name)}"):
                if match.held == self.their_ends[game.game][1] if match else self._is_the_same_play(game):
                    outcome = "unchanged"
                else:
                    rows = _checked_rows(self.source, game)
                    outcome = "updated" if match else "new"
            if outcome == "new":
                self._add(game, rows, number, reserved)
                number += 1
            elif match and outcome == "updated":
                self.log.append(match.game, rows[match.held :])
            self.counts[outcome] += 1
        problems.refuse_if_all(self.counts[""] == len(games))


def merge(log: Log, copy: Path, partial: bool) -> ImportedMany:
    source, problems = Log(copy), Problems(partial)
    try:
        if not (games := source.games()):
            raise Refusal("unreadable", "The file is a database with no games in it.", "Expected a tablelog log.")
        with log.writing():
            merging = _Merge(log, source)
            merging.run(games, problems)
    except Refusal as refusal:
        if str(copy) in refusal.why:
            why = refusal.why.replace(str(copy), "The file")
            code = "upgrade" if refusal.code == "upgrade" else "unreadable"
            raise Refusal(code, why, "Nothing was imported.") from refusal
        raise
    finally:
        source.close()
    new, updated, unchanged = (merging.counts[outcome] for outcome in ("new", "updated", "unchanged"))
    read_as = "Read as another tablelog log, and merged into this one."
    return ImportedMany(new, updated, unchanged, tuple(problems.found), read_as, tuple(merging.adapted))
