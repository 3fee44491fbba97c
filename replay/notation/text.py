"""From bytes as people save them to clean lines."""

import codecs
import io
import re
import unicodedata
from collections.abc import Iterator
from itertools import chain
from typing import BinaryIO

from ...events import Refusal, limits
from ...rules.registry import DETAIL_KEYS, HEADER_KEYS

_SIZE = "bytes (8 MB) a .tlog file"
_NOT_TEXT_ADVICE = "Expected a file in UTF-8, UTF-16 or Windows-1252, or typed or piped lines in UTF-8."
_LINE_END = re.compile("\r*\n|[\r\x0b\x0c\x85\u2028\u2029]")
_BROKEN = re.compile("[\x00\ud800-\udfff]")
_SPACES = {ord(space): " " for space in "\xa0\u2007\u2009\u202f\u3000"} | dict.fromkeys(map(ord, "\ufeff\u200b\u2060"))


def encoding_of(raw: bytes) -> str:
    """The Unicode encoding in which these bytes are valid, or else Windows-1252."""
    from charset_normalizer import from_bytes

    # The library judges only one character. Given more, it finds "€5" odd in UTF-8 and prefers Windows-1252.
    encodings = ["utf_8", "utf_16", "utf_32", "cp1252"]
    best = from_bytes(
        raw, steps=1, chunk_size=1, threshold=100, cp_isolation=encodings, preemptive_behaviour=False
    ).best()
    if best is None:
        raise Refusal("unreadable", "The file is not text.", _NOT_TEXT_ADVICE)
    return best.encoding


def decode(raw: bytes) -> str:
    return raw.decode(encoding_of(raw)).removeprefix("\ufeff")


def read_text(stream: BinaryIO) -> str:
    """A whole `.tlog` file. The limit on its size does not count the entries of an export, which have their own."""
    raw = stream.read(limits.FILE_BYTES + 1)
    if len(raw) <= limits.FILE_BYTES or not raw.removeprefix(codecs.BOM_UTF8).startswith(b"rules: "):
        limits.within(len(raw), limits.FILE_BYTES, _SIZE)
        return decode(raw)
    longest = 4 * limits.LINE_CHARACTERS + 3
    whole, named, besides = bytearray(), 0, 0
    for line in chain(io.BytesIO(raw + stream.readline(longest)), iter(lambda: stream.readline(longest), b"")):
        if line.startswith(b"#") or b": " not in line or len(line) >= longest:
            besides += len(line)
        else:
            named += 1
        limits.within(named - len(HEADER_KEYS) - len(DETAIL_KEYS), limits.ENTRIES, "entries a branch")
        limits.within(besides, limits.FILE_BYTES, _SIZE)
        whole += line
    return decode(bytes(whole))


def piped_lines(pipe: BinaryIO) -> Iterator[str]:
    """Lines as they arrive. One that is too long is cut just past the limit, for `clean` to refuse."""
    text = io.TextIOWrapper(pipe, "utf-8-sig", "surrogateescape")
    while line := text.readline(limits.LINE_CHARACTERS + 2):
        yield from split_lines(line.removesuffix("\n"))


def split_lines(text: str) -> list[str]:
    return _LINE_END.split(text.rstrip("\x1a"))


def clean(line: str) -> str:
    """A line with plain spaces, in one Unicode form."""
    limits.within(len(line), limits.LINE_CHARACTERS, "characters a line")
    if not line.isascii():
        line = unicodedata.normalize("NFC", line.translate(_SPACES))
    if _BROKEN.search(line):
        raise Refusal("unreadable", "It holds bytes that are not text.", _NOT_TEXT_ADVICE)
    return line.strip()
