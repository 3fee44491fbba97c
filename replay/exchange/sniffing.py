"""Telling the kinds of file apart, by what is in them."""

import io
import re
from typing import Any, BinaryIO, Literal

from ...events import Refusal
from ...events.names import visible
from ..notation.text import split_lines
from .event_csv import COLUMNS

Kind = Literal["tlog", "jsonl", "log", "workbook", "delimited", "bgstats", "bgg"]

_HEADER_LINE = re.compile(r"\s*(rules|players)\s*[:：]", re.IGNORECASE)
_JOURNAL_ROW = re.compile(r'\{"format": ?[0-9]')
_OBJECT = re.compile(r'\{\s*["}]')
_MARKUP = re.compile(r"<(?:\?xml|!doctype|html|plays)\b", re.IGNORECASE)
_FIRST_TAG = re.compile(r"<([a-z]+)")
_RULES_IMPORT = re.compile(r"^from tablelog\.rules import ", re.MULTILINE)
_USE_JSONL = "To move a game between logs, export it as .jsonl, and import that."
_SAMPLED = 1_000_000
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_DOCUMENTS = {b"%PDF": "a PDF", b"{\\rtf": "rich text"}


class Rejoined(io.RawIOBase):
    """A stream with what was read from it put back."""

    def __init__(self, start: bytes, rest: BinaryIO) -> None:
        self._start, self._rest = io.BytesIO(start), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._start.read(len(buffer)) or self._rest.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)


def read_up_to(stream: BinaryIO, size: int) -> bytes:
    """A pipe may give less than was asked for."""
    data = bytearray()
    while len(data) < size and (more := stream.read(size - len(data))):
        data += more
    return bytes(data)


def kind_of(start: bytes, suffix: str) -> Kind:
    """`suffix` counts only for text that is no whole game, to choose the reader that will best say what is wrong."""
    if start.startswith(b"SQLite format 3"):
        return "log"
    if start.startswith(b"PK\x03\x04"):
        return "workbook"
    if start.startswith(_OLD_OFFICE):
        why = "The file is an old Excel or Word file, or has a password."
        raise Refusal("unreadable", why, "Save it as .xlsx or .csv, with no password.")
    for signature, kind in _DOCUMENTS.items():
        if start.startswith(signature):
            raise Refusal("unreadable", f"The file is {kind}.", "Expected plain text, or a spreadsheet.")
    # `start` may end in mid-character. The signs are in ASCII, which UTF-16 and UTF-32 only pad with zeros.
    text = start.replace(b"\0", b"").decode("utf-8-sig", "ignore").lstrip()
    if _MARKUP.match(text):
        return _kind_of_markup(text)
    if tuple(re.findall(r"\w+", text[:200].partition("\n")[0])) == COLUMNS:
        raise Refusal("unreadable", "The file is tablelog's CSV of a game's events, which is for reading.", _USE_JSONL)
    if _OBJECT.match(text):
        is_export = '"plays"' in text or '"games"' in text or '"players"' in text or not text.startswith('{"')
        return "bgstats" if is_export and not _is_a_journal(text) else "jsonl"
    lines = [line for line in split_lines(text[:_SAMPLED]) if line]
    keys = {found[1].lower() for line in lines if (found := _HEADER_LINE.match(visible(line[:200])))}
    if len(keys) == 2:
        return "tlog"
    if _RULES_IMPORT.search(text[:_SAMPLED]):
        raise Refusal("untrusted", "This is a file of rules, and has no games in it.").suggest("add-rules")
    if '"playerScores"' in text:
        return "bgstats"
    if suffix in (".csv", ".tsv", ".xlsx", ".ods"):
        return "delimited"
    has_cells = sum(any(mark in line for mark in ",;\t|") for line in lines[:100]) > 1
    return "delimited" if has_cells and not keys and suffix != ".tlog" else "tlog"


def _kind_of_markup(text: str) -> Kind:
    if (first := _FIRST_TAG.search(text)) and first[1] == "plays":
        return "bgg"
    if " - tablelog</title>" in text:
        raise Refusal("unreadable", "The file is tablelog's viewer of a game, which is for a browser.", _USE_JSONL)
    raise Refusal("unreadable", "The file is a web page or XML.", "The only XML that is read is BoardGameGeek's plays.")


def _is_a_journal(text: str) -> bool:
    first = text.partition("\n")[0]
    return bool(_JOURNAL_ROW.match(first)) or ('"kind"' in first and '"consequences"' in first)
