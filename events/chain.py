"""The hash chain that ties each row to all before it, and the seal that sums it up."""

import re
from hashlib import sha256

from .refusal import Refusal, quoted

_SEAL = re.compile(r"([0-9]{1,12})-([0-9a-f]{20})")


def link(previous: str, text: str) -> str:
    """A row's hash. The first row's previous hash is empty."""
    return sha256(f"{previous}\n{text}".encode("utf-8", "surrogateescape")).hexdigest()


def seal(seq: int, row_hash: str) -> str:
    return f"{seq}-{row_hash[:20]}"


def sealed_seq(text: str) -> int:
    """The seq of the row that a seal names."""
    if match := _SEAL.fullmatch(text):
        return int(match[1])
    expected = "Expected a row number and 20 hex digits, as audit prints them."
    raise Refusal("invalid", f"{quoted(text)} is not a seal.", expected)
