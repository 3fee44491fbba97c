"""How names are compared, and which ones can be stored."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from . import limits
from .refusal import Refusal, quoted

TABLE = "table"
SUPPLY = "supply"
MAIN = "main"

_ALIKE = str.maketrans("’‘ʼ‐‑‒–—−ı", "'''------i", "\ufe0e\ufe0f\u0307")
# Control codes, line separators, lone surrogates, and the marks that reverse the direction of text.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_INVISIBLE = re.compile(
    "[\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180e\u200b\u200e\u200f\u2060-\u2064\u206a-\u206f\u2800\u3164\ufeff"
    "\uffa0\ufff9-\ufffb\U0001d173-\U0001d17a]"
)
# Joiners, selectors and tags shape an emoji or a script's letters. After ASCII, or after nothing, they do not show.
_SHAPING = re.compile("[\u180b-\u180d\u200c\u200d\ufe00-\ufe0d\U000e0000-\U000e01ef]+")
_SHAPING_NOTHING = re.compile(f"(?<![^\x00-\x7f]){_SHAPING.pattern}")


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """The form in which text is matched: case, spacing and Unicode form make no difference."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).casefold()).translate(_ALIKE)
    return " ".join(text.lower().split())


def visible(name: str) -> str:
    """A new name, without the characters that make no difference to how it looks."""
    return unicodedata.normalize("NFC", _SHAPING_NOTHING.sub("", _INVISIBLE.sub("", name)))


def as_typed(text: str) -> str:
    """Like `fold`, but it also drops invisible characters. `fold` itself cannot, since stored events hold its keys."""
    return fold(text if text.isascii() else _SHAPING.sub("", _INVISIBLE.sub("", text)))


def find_typed(name: str, among: Sequence[str]) -> str | None:
    """As `find`, or else the name that differs only in what cannot be seen."""
    key = as_typed(name)
    return find(name, among) or next((other for other in among if key and as_typed(other) == key), None)


def find(name: str, among: Iterable[str]) -> str | None:
    """The spelling that `among` has for this name."""
    key = fold(name)
    return next((other for other in among if fold(other) == key), None)


def tidy(name: str, what: str, forbidden: str) -> str:
    """A name as it is stored, or a refusal if it could not be read back."""
    limits.within(len(name.strip()), limits.NAME_CHARACTERS, "characters a name")
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if UNPRINTABLE.search(name):
        raise Refusal("invalid", f"The {what} name {name!a} has a character that cannot be printed.")
    if not fold(name):
        raise Refusal("invalid", f"A {what} needs a name.")
    for mark in forbidden:
        if mark in fold(name):
            allowed = f"Expected a name without any of: {' '.join(forbidden)}"
            raise Refusal("invalid", f'The {what} name {quoted(name)} has "{mark}" in it.', allowed)
    return name


def ref_name(name: str, what: str) -> str:
    """A game's or a branch's name, which must fit inside a REF and a URL."""
    name = tidy(name, what, "/@~")
    if not name.strip("."):
        raise Refusal("invalid", f"A {what} name needs more than dots.")
    return name
