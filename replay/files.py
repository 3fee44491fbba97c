"""Telling a `.tlog` file from a JSON Lines one, by what is in it."""

import io
from pathlib import Path
from typing import BinaryIO

from ..events import Refusal
from ..events.faults import storage_refusal
from ..events.names import ref_name, visible
from .importing import Imported, NameWanted, import_tlog
from .jsonl import import_jsonl
from .notation.text import read_text, sniff
from .shelf import Shelf


def import_file(shelf: Shelf, file: Path | BinaryIO, name: str | None, partial: bool) -> Imported:
    path = file if isinstance(file, Path) else Path()
    try:
        name = ref_name(visible(path.stem if name is None else name), "game")
    except Refusal as refusal:
        raise NameWanted(refusal.code, refusal.why, *refusal.advice, "Give the game a name of its own.") from refusal
    try:
        if not isinstance(file, Path):
            return _import(shelf, file, name, partial)
        with file.open("rb") as stream:
            return _import(shelf, stream, name, partial)
    except OSError as error:
        raise storage_refusal(path, error) from error


def _import(shelf: Shelf, source: BinaryIO, name: str, partial: bool) -> Imported:
    stream, encoding, start = sniff(source)
    if start.lstrip().startswith('{"'):
        return import_jsonl(shelf, io.TextIOWrapper(stream, encoding), name)
    return import_tlog(shelf, read_text(stream), name, partial)
