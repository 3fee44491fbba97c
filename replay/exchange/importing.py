"""Handing a file to the reader for its kind. Each reader loads only when it is needed."""

import io
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial as bound
from pathlib import Path
from typing import BinaryIO

from attrs import evolve

from ...events import Refusal, limits, quoted
from ...events.connection import MEMORY
from ...events.log import Log
from ...events.names import ref_name, visible
from ...events.storage_errors import storage_refusal
from ..edits import saving_results
from ..notation.text import decode, encoding_of, read_text
from ..store.store import Store
from .choices import Choices
from .import_summary import ImportedMany
from .jsonl import import_jsonl
from .limits import EXPORT_BYTES, LOG_BYTES, MB, SPREADSHEET_BYTES
from .plays.play import FilePlays
from .sniffing import Kind, Rejoined, kind_of, read_up_to
from .tlog import Imported, import_tlog


def import_file(
    store: Store, file: Path | BinaryIO, name: str | None, partial: bool, preview: bool, choices: Choices
) -> Imported | ImportedMany:
    path = file if isinstance(file, Path) else None
    with ExitStack() as stack:
        if preview and not store.log.games():  # Even a write that is rolled back would create the log's file.
            store = Store(stack.enter_context(closing(Log(Path(MEMORY)))))
        try:
            stream = stack.enter_context(file.open("rb")) if isinstance(file, Path) else file
            imported = _import(store, stream, path, name, partial, preview, choices)
        except OSError as error:
            raise storage_refusal(path or Path(), error) from error
    if preview:
        return evolve(imported, preview=True)
    if isinstance(imported, Imported):
        saving_results.keep_result(store.journal(imported.game))
    else:
        saving_results.all_results(store.log)
    return imported


def _game_name(path: Path | None, name: str | None) -> str:
    try:
        return ref_name(visible((path or Path()).stem if name is None else name), "game")
    except Refusal as refusal:
        refusal.suggest("give-name")
        raise


def _import(
    store: Store, source: BinaryIO, path: Path | None, name: str | None, partial: bool, preview: bool, choices: Choices
) -> Imported | ImportedMany:
    start = read_up_to(source, SPREADSHEET_BYTES + 1)
    kind, stream = kind_of(start, path.suffix.lower() if path else ""), io.BufferedReader(Rejoined(start, source))
    if (choices.playing or choices.options) and kind not in ("workbook", "delimited"):
        why = "This file says for itself what was played, and with which options."
        raise Refusal("invalid", why, "Only a spreadsheet can be told them. Import it without.")
    if kind == "log":
        return _merge(store, stream, path, partial, preview)
    if kind == "jsonl":
        text = io.TextIOWrapper(stream, encoding_of(start[:4]))  # It may be too large to hold, and starts in ASCII.
        return import_jsonl(store, text, _game_name(path, name), preview)
    if kind == "tlog":
        game = _game_name(path, name)
        return import_tlog(store, read_text(stream), game, partial, preview, path and path.parent)
    from .plays.bringing import bring, with_options_read
    from .plays.knowledge import LogKnowledge

    if kind in ("bgstats", "bgg"):
        return bring(store, _export(kind, stream), LogKnowledge(store.log, choices), partial, preview)
    return _spreadsheet(store, kind, start, bound(_game_name, path, name), with_options_read(choices), partial, preview)


def _within(size: int, limit: int, what: str) -> None:
    limits.within(size, limit, f"bytes ({limit // MB} MB) {what}")


def _export(kind: Kind, stream: BinaryIO) -> FilePlays:
    from .plays.bgg import read_bgg
    from .plays.bgstats import read_bgstats

    raw = read_up_to(stream, EXPORT_BYTES + 1)
    _within(len(raw), EXPORT_BYTES, "a BoardGameGeek file" if kind == "bgg" else "a BG Stats export")
    return (read_bgg if kind == "bgg" else read_bgstats)(decode(raw).rstrip("\x1a"))


def _spreadsheet(
    store: Store, kind: Kind, raw: bytes, name: Callable[[], str], choices: Choices, partial: bool, preview: bool
) -> Imported | ImportedMany:
    from .plays.bringing import bring
    from .plays.knowledge import LogKnowledge
    from .plays.matching import title_given_before
    from .spreadsheets.delimited import read_delimited
    from .spreadsheets.workbook import read_workbook
    from .tables.asking import read_tables

    _within(len(raw), SPREADSHEET_BYTES, "a spreadsheet")
    grids, left_out = read_workbook(raw) if kind == "workbook" else ([read_delimited(decode(raw))], list[str]())
    known = LogKnowledge(store.log, choices)
    found = read_tables(grids, left_out, name, choices, known)
    if title := title_given_before(found, known):
        known.choices = evolve(choices, playing=title)
        found = read_tables(grids, left_out, name, known.choices, known)
        found.adapted.append(f"As last time, the game is {quoted(title)}.")
    return evolve(bring(store, found, known, partial, preview), sheets=tuple(grid.tab for grid in grids if grid.tab))


def _merge(store: Store, stream: BinaryIO, path: Path | None, partial: bool, preview: bool) -> ImportedMany:
    from tempfile import TemporaryDirectory

    from ...events.other_log import snapshot
    from .merging.logs import merge

    with TemporaryDirectory() as folder:
        copy, blamed = Path(folder, "other.db"), Path(folder).parent
        if path and path.is_file():
            _within(path.stat().st_size, LOG_BYTES, "a log")
            snapshot(path, copy, blamed)
        else:
            _spool(stream, copy, blamed)
        return merge(store, copy, partial, preview)


def _spool(stream: BinaryIO, copy: Path, blamed: Path) -> None:
    size = 0
    while chunk := stream.read(MB):
        _within(size := size + len(chunk), LOG_BYTES, "a log")
        try:
            with copy.open("ab") as target:
                target.write(chunk)
        except OSError as error:
            raise storage_refusal(blamed, error) from error
