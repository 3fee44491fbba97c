"""What the prompt asks of a log besides a Logbook's methods."""

from collections.abc import Iterable

from .edits.branch_writes import Recorded, recorded
from .logbook import Logbook, store_of
from .views import completion


def completions(log: Logbook, ref: str, typed: str) -> tuple[str, list[str]]:
    """The end of a line that is being typed, and what it could become."""
    return completion.completions(store_of(log).locate(ref), typed)


def recorded_since(log: Logbook, ref: str, at: int, left_out: Iterable[str]) -> Recorded:
    """The entries after a position, as if one write had added them."""
    return recorded(store_of(log).locate(ref), at, left_out)
