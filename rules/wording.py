"""Counts and lists, as they are written in a sentence."""

from collections.abc import Iterable


def dice(count: int) -> str:
    return "1 die" if count == 1 else f"{count} dice"


def listed(words: Iterable[str], last: str = "and") -> str:
    *first, final = [*words] or [""]
    return f"{', '.join(first)} {last} {final}" if first else final
