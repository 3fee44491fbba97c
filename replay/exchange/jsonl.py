"""A whole game as JSON Lines: its stored texts as they are, and then its seal."""

import json
from collections.abc import Iterator
from typing import TextIO

from ...events import MAIN, Head, Refusal, Start, Step, codec, limits
from ...events.chain import seal
from ...events.names import ref_name, tidy
from ..notation.header import located
from ..store.journal import Batch, Journal
from ..store.store import Store, location_at
from ..views.state import state_of
from .limits import BLANK_LINES, LOG_BYTES, MB
from .tlog import Imported, diverged
from .undoing import TakenBack, one_import


def jsonl_lines(store: Store, name: str) -> Iterator[str]:
    """No row is decoded, so even a game from a newer version can be carried out."""
    rows = store.log.rows(store.named(name).game)
    yield from (text for _, text, _ in rows)
    yield json.dumps({"seal": seal(rows[-1][0], rows[-1][2]) if rows else ""})


def _numbered_lines(stream: TextIO) -> Iterator[tuple[int, str]]:
    number = size = blanks = 0
    while True:
        number += 1
        with located(f"line {number}"):
            try:
                line = stream.readline(limits.ROW_BYTES + 3).removeprefix("\ufeff")
                limits.within(len(line.rstrip("\n").encode()), limits.ROW_BYTES, "bytes (1 MB) a line")
                limits.within(size := size + len(line), LOG_BYTES, f"bytes ({LOG_BYTES // MB} MB) a .jsonl file")
                # A file that was saved again may have a blank line after every row.
                blanks += -1 if line.strip() else 1
                limits.within(blanks, BLANK_LINES, "blank lines a .jsonl file")
            except UnicodeError as error:
                raise Refusal("unreadable", "It is not UTF-8 text.", "Expected the file as export wrote it.") from error
        if not line:
            return
        if text := line.rstrip("\n") if line.strip() else "":
            yield number, text


def _seal_in(text: str) -> str | None:
    try:
        fields = json.loads(text) if len(text) < 100 else None
        return str(fields["seal"]) if fields else None
    except (ValueError, LookupError, TypeError):
        return None


def check_row(journal: Journal, row: Start | Step | Head, depths: dict[int, tuple[int, int]]) -> None:
    """A file's rows must make a tree that this version could have written."""
    journal.rows.check_links(row)
    seq = journal.last + 1
    if isinstance(row, Start):
        limits.within(len(row.header.players), limits.PLAYERS, "players")
        for player in row.header.players:
            tidy(player, "player", "")
        depths[seq] = (seq, 0)
    elif isinstance(row, Step):
        start, depth = depths[row.parent]
        limits.within(depth + 1, limits.ENTRIES, "entries a branch")
        limits.within(len(getattr(row.entry, "faces", ())), limits.DICE, "dice a roll")
        depths[seq] = (start, depth + 1)
    elif depths[row.tip] != (row.start, row.at) or ref_name(row.branch, "branch") != row.branch:
        raise Refusal("unreadable", "The head does not match the rows before it.")


def _read(store: Store, stream: TextIO) -> Batch:
    batch, journal, depths = Batch(0, ""), Journal(store.log, 0, ""), dict[int, tuple[int, int]]()
    sealed, number = None, 1
    for number, text in _numbered_lines(stream):
        with located(f"line {number}"):
            if sealed is not None:
                raise Refusal("unreadable", "There is more after the seal.", "Expected one game in a file.")
            if (sealed := _seal_in(text)) is None:
                row = codec.decode(text)
                check_row(journal, row, depths)
                batch.add(row, text)
                journal.absorb([row], batch.stored[-1:])
    with located(f"line {number}"):
        again = "Export the game again, and copy the file without changing it."
        if sealed is None:
            raise Refusal("unreadable", "The file ends without its seal, so it was cut short.", again)
        if sealed != journal.seal:
            raise Refusal("unreadable", "The seal does not match the hash chain: a row was changed or lost.", again)
        if MAIN not in journal.branches or not isinstance(batch.rows[-1], Head):
            raise Refusal("unreadable", "The file does not hold a whole game.", again)
    return batch


def import_jsonl(store: Store, stream: TextIO, name: str, preview: bool) -> Imported:
    read = _read(store, stream)
    with one_import(store, preview):
        return _add(store, read, name)


def _add(store: Store, read: Batch, name: str) -> Imported:
    held, is_redone, taken_back = 0, False, TakenBack(store.log)
    taken_back.free(name)
    if (found := store.log.find(name)) is None:
        journal = store.add(name, read)
    else:
        is_redone = taken_back.redo(found.game, found.name)
        journal = store.journal(name)

        def extend(batch: Batch) -> None:
            nonlocal held
            held = min(journal.last, len(read.rows))
            if not held or store.log.rows_back(journal.game, held, 1)[0][2] != read.stored[held - 1][2]:
                raise diverged(journal.name, "each has writes that the other lacks.")
            for row, (_, text, _) in zip(read.rows[held:], read.stored[held:], strict=True):
                batch.add(row, text)

        journal.write(extend)
    added = read.rows[held:]
    outcome = "new" if not held else "extended" if added or is_redone else "unchanged"
    state = state_of(location_at(journal, journal.head_seq(MAIN)), brief=True)
    return Imported(
        journal.name, outcome, sum(isinstance(row, Step) for row in added), 0, None, None, journal.seal, state
    )
