"""How names are compared, and which ones can be stored."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from . import limits
from .refusal import Refusal, quoted

TABLE = "table"
SUPPLY = "supply"
MAIN = "main"

_ALIKE = str.maketrans("’‘ʼ‐‑‒–—−ı", "'''------i", "\ufe0e\ufe0f\u0307")
# Control codes, line separators, lone surrogates, and the marks that reverse the direction of text.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """The form in which text is matched: case, spacing and Unicode form make no difference."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).casefold()).translate(_ALIKE)
    return " ".join(text.lower().split())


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
