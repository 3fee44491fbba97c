"""One game as text that fits in a link: its name and its `.jsonl` export, compressed."""

import io
import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode

from ...events import Refusal
from ..store.store import Store
from .jsonl import import_jsonl, jsonl_lines
from .limits import LINK_CHARACTERS, LINKED_BYTES
from .merging.matching import Side, match

_VERSION = "1"
_ASK_AGAIN = "Ask for it again, or for the game as a file."


def _too_large() -> Refusal:
    why = f"The game is too large for a link, which holds {LINK_CHARACTERS:,} characters, or 1 MB when unpacked."
    return Refusal("limit", why, "It can be sent as a file.")


def pack(store: Store, game: str) -> str:
    lines = (store.named(game).name, *jsonl_lines(store, game))
    raw = "\n".join(lines).encode(errors="surrogateescape")
    if len(raw) > LINKED_BYTES:
        raise _too_large()
    # The zero makes the text end in a letter. Some apps leave a last "-" or "_" out of a link.
    packed = _VERSION + urlsafe_b64encode(zlib.compress(raw, 9) + b"\0").decode().rstrip("=")
    if len(packed) > LINK_CHARACTERS:
        raise _too_large()
    return packed


def _inflate(packed: str) -> bytes:
    if len(packed) > LINK_CHARACTERS:
        raise _too_large()
    damaged = Refusal("unreadable", "The link was changed on its way here, so its game cannot be read.", _ASK_AGAIN)
    if not re.fullmatch("([1-9][A-Za-z0-9_-]*)?", packed):
        raise damaged
    if packed[:1] > _VERSION:
        raise Refusal("upgrade", "The link was made by a newer tablelog.", "Update this one, and open it again.")
    inflating, digits = zlib.decompressobj(), packed[1:]
    try:
        # One digit after the last group of four is less than a byte.
        whole = digits[:-1] if len(digits) % 4 == 1 else digits
        raw = inflating.decompress(urlsafe_b64decode(f"{whole}=="), LINKED_BYTES + 1)
    except zlib.error as error:
        raise damaged from error
    if len(raw) > LINKED_BYTES:
        raise _too_large()
    if not inflating.eof:
        raise Refusal("unreadable", "The link is cut short. Some apps cut or split a long message.", _ASK_AGAIN)
    return raw


def unpack(packed: str, empty: Store) -> str:
    """Put a link's game in a log of its own, and return its name."""
    name, _, rows = _inflate(packed).partition(b"\n")
    text = io.TextIOWrapper(io.BytesIO(rows), "utf-8")
    try:
        return import_jsonl(empty, text, name.decode(errors="replace"), preview=False).game
    except Refusal as refusal:
        if refusal.code == "storage":
            raise
        raise Refusal(refusal.code, f"The link's game cannot be read. {refusal.why}", _ASK_AGAIN) from refusal


def name_here(store: Store, linked: Store) -> str:
    """The name that a link's game has in a log that holds it. Another game may have had its own."""
    ours = Side(store.log)
    (copies,) = match(ours, Side(linked.log))
    return ours.names[ours.counting(copies.ours)[0]].name
