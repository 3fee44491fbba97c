"""From bytes as people save them to clean lines."""

import codecs
import io
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import Any, BinaryIO, cast

from ...events import Refusal, limits
from ...rules.registry import HEADER_KEYS

_SIZE = "bytes (8 MB) a .tlog file"
_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = {
    b"PK\x03\x04": "a zip, Word or Excel file",
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text",
    b"SQLite format 3": "a database",
}
_LINE_END = re.compile("\r*\n|[\r\x0b\x0c\x85\u2028\u2029]")
# A Windows-1252 file may have lines of UTF-8 pasted into it. Some of its own pairs are UTF-8 by chance, so only
# the sequences for Western letters, symbols and emoji count.
_USUAL_UTF8 = re.compile(rb"(?:[\x00-\x7f]|[\xc2\xc3\xc5][\x80-\xbf]|[\xe2\xef][\x80-\xbf]{2}|\xf0[\x80-\xbf]{3})*+")
_UNDECODED = re.compile("[\udc80-\udcff]")
_BROKEN = re.compile("[\x00\ud800-\udfff]")
_SPACES = {ord(space): " " for space in "\xa0\u2007\u2009\u202f\u3000"} | dict.fromkeys(map(ord, "\ufeff\u200b\u2060"))


def encoding_of(start: bytes) -> str:
    """The encoding that a file's first bytes show."""
    for signature, kind in _NOT_TEXT.items():
        if start.startswith(signature):
            raise Refusal("unreadable", f"The file is {kind}.", "Expected plain text: a .tlog or .jsonl file.")
    for bom, encoding in _BOMS:
        if start.startswith(bom):
            return encoding
    even, odd = start[0:200:2].count(0), start[1:200:2].count(0)
    if max(even, odd) * 4 > len(start[:200]):
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8-sig"


def read_text(stream: BinaryIO) -> str:
    """A whole `.tlog` file. The limit on its size does not count the entries of an export, which have their own."""
    raw = stream.read(limits.FILE_BYTES + 1)
    if len(raw) <= limits.FILE_BYTES or not raw.removeprefix(codecs.BOM_UTF8).startswith(b"rules: "):
        return decode(raw)
    longest = 4 * limits.LINE_CHARACTERS + 3
    whole, named, besides = bytearray(), 0, 0
    for line in chain(io.BytesIO(raw + stream.readline(longest)), iter(lambda: stream.readline(longest), b"")):
        if line.startswith(b"#") or b": " not in line or len(line) >= longest:
            besides += len(line)
        else:
            named += 1
        limits.within(named - len(HEADER_KEYS), limits.ENTRIES, "entries a branch")
        limits.within(besides, limits.FILE_BYTES, _SIZE)
        whole += line
    return _decoded(bytes(whole))


def decode(raw: bytes) -> str:
    limits.within(len(raw), limits.FILE_BYTES, _SIZE)
    return _decoded(raw)


def _decoded(raw: bytes) -> str:
    encoding = encoding_of(raw[:200])
    try:
        return raw.decode(encoding)
    except UnicodeError as error:
        if encoding != "utf-8-sig":
            raise Refusal("unreadable", f"The file is cut short, or is not {encoding} text.") from error
    lines = raw.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)
    return "".join(
        line.decode("utf-8" if _USUAL_UTF8.fullmatch(line) else "cp1252", "surrogateescape") for line in lines
    )


def sniff(source: BinaryIO) -> tuple[io.BufferedReader, str, str]:
    """A stream with nothing yet read from it, its encoding, and how it starts."""
    stream = cast("io.BufferedReader", source if hasattr(source, "peek") else io.BufferedReader(cast(Any, source)))
    start = stream.peek(200)[:200]
    encoding = encoding_of(start)
    return stream, encoding, start.decode(encoding, "ignore")


def piped_lines(pipe: BinaryIO) -> Iterator[str]:
    """Lines as they arrive. One that is too long is cut just past the limit, for `clean` to refuse."""
    stream, encoding, _ = sniff(pipe)
    text = io.TextIOWrapper(stream, encoding, "surrogateescape" if encoding == "utf-8-sig" else "replace")
    while line := text.readline(limits.LINE_CHARACTERS + 2):
        yield from split_lines(line.removesuffix("\n"))


def split_lines(text: str) -> list[str]:
    return _LINE_END.split(text.rstrip("\x1a"))


def clean(line: str) -> str:
    """A line with plain spaces, in one Unicode form. One that was not UTF-8 counts as Windows-1252."""
    limits.within(len(line), limits.LINE_CHARACTERS, "characters a line")
    if not line.isascii():
        if _UNDECODED.search(line):
            with suppress(UnicodeError):
                line = line.encode(errors="surrogateescape").decode("cp1252")
        line = unicodedata.normalize("NFC", line.translate(_SPACES))
    if _BROKEN.search(line):
        raise Refusal("unreadable", "It holds bytes that are not text.", "Expected UTF-8, UTF-16 or Windows-1252.")
    return line.strip()
