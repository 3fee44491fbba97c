"""What a live table asks between its writes. As in Logbook, a function imports its module when it is called."""

from collections.abc import Iterable
from typing import Any

from ..edits.heads import Recorded, recorded
from ..logbook import Logbook, store_of
from ..report import plain
from ..rulebooks.finding import title_of
from ..store.refs import Ref
from ..views.state import State, state_of


def check_usable(log: Logbook) -> None:
    """Refuse a file that is no usable log."""
    store_of(log).log.unused_id()


def seal(log: Logbook, ref: str) -> dict[str, Any]:
    """The seal changes with every write to the game. Archiving is none, so it is told beside the seal."""
    journal = store_of(log).journal(Ref.parse(ref).game)
    return {"seal": journal.seal, "archived": journal.archived}


def state(log: Logbook, ref: str, head: str | None) -> State:
    return state_of(store_of(log).spot(ref, head=head))


def own_rules(log: Logbook, ref: str) -> dict[str, Any]:
    """The title and options of the rules that a game holds, which may be older than those that have their name now."""
    rules = store_of(log).spot(ref).timeline.rules
    return {"title": title_of(rules), "options": plain(rules.options)}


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
