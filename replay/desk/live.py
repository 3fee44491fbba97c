"""What a live table asks between its writes. As in Logbook, a function imports its module when it is called."""

from collections.abc import Iterable
from typing import Any

from ..edits.heads import Recorded, recorded
from ..logbook import Logbook, store_of
from ..store.refs import Ref


def check_usable(log: Logbook) -> None:
    """Refuse a file that is no usable log."""
    store_of(log).log.unused_id()


def seal(log: Logbook, ref: str) -> str:
    """It changes with every write to the game."""
    return store_of(log).journal(Ref.parse(ref).game).seal


def keypad(log: Logbook, ref: str) -> dict[str, Any]:
    """What a keypad needs besides the offers."""
    from ..views.keypad import keys_at

    return keys_at(store_of(log).spot(ref))


def completions(log: Logbook, ref: str, typed: str) -> tuple[str, list[str]]:
    """The end of a line that is being typed, and what it could become."""
    from ..views import completion

    return completion.completions(store_of(log).spot(ref), typed)


def recorded_since(log: Logbook, ref: str, at: int, left_out: Iterable[str]) -> Recorded:
    """The entries after a position, as if one write had added them."""
    return recorded(store_of(log).spot(ref), at, left_out)
