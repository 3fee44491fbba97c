"""Telling a `.tlog` file from a JSON Lines one, by what is in it."""

import io
from collections.abc import Mapping
from pathlib import Path
from typing import BinaryIO

from ...events import Refusal
from ...events.faults import storage_refusal
from ...events.names import ref_name, visible
from ..notation.text import read_text, sniff
from ..store.finding import Store
from .jsonl import import_jsonl
from .tlog import Imported, NameWanted, import_tlog


def import_file(
    store: Store,
    file: Path | BinaryIO,
    name: str | None,
    partial: bool,
    playing: str,
    options: Mapping[str, int | bool | str],
) -> Imported:
    path = file if isinstance(file, Path) else Path()
    try:
        name = ref_name(visible(path.stem if name is None else name), "game")
    except Refusal as refusal:
        raise NameWanted(refusal.code, refusal.why, *refusal.advice, "Give the game a name of its own.") from refusal
    try:
        if not isinstance(file, Path):
            return _import(store, file, name, partial)
        with file.open("rb") as stream:
            return _import(store, stream, name, partial)
    except OSError as error:
        raise storage_refusal(path, error) from error


def _import(store: Store, source: BinaryIO, name: str, partial: bool) -> Imported:
    stream, encoding, start = sniff(source)
    if start.lstrip().startswith('{"'):
        return import_jsonl(store, io.TextIOWrapper(stream, encoding), name)
    return import_tlog(store, read_text(stream), name, partial)
