"""A live table: what it shows, and the taps that are made on it."""

from attrs import frozen

from ...events import Refusal
from ...replay import Logbook
from ...replay.edits.fields import Filled
from ...replay.edits.recording import record_form
from ...replay.logbook import store_of
from ...replay.store.refs import Ref
from ...replay.views.keypad import keys_at
from ...replay.views.secrets import seat_named
from ...replay.views.state import state_of
from .requests import AtPosition, OnBranch, SeenFrom, Write
from .table import operation


@operation("GET /games/{game}/state", lambda asked: "taps" if asked.at is None else "games")
def state(log: Logbook, asked: SeenFrom) -> object:
    """A branch's end is at hand, but any other position has to be worked out."""
    location = store_of(log).locate(asked.position, head=asked.head)
    return state_of(location, seat=seat_named(location, asked.seat))


@operation("GET /games/{game}/seal", "taps")
def seal(log: Logbook, asked: OnBranch) -> object:
    """The seal changes with every write to the game. Archiving is no write, so it is told beside the seal."""
    journal = store_of(log).journal(Ref.parse(asked.ref()).game)
    return {"seal": journal.seal, "archived": journal.archived}


@operation("GET /games/{game}/keys")
def keys(log: Logbook, asked: AtPosition) -> object:
    return keys_at(store_of(log).locate(asked.position))


@frozen(kw_only=True)
class Entries(Write):
    line: str | None = None
    form: Filled | None = None


@operation("POST /games/{game}/entries", "taps")
def record(log: Logbook, asked: Entries) -> object:
    if asked.line is not None and asked.form is None:
        return log.record(asked.ref(), asked.line, head=asked.head, key=asked.key)
    if asked.line is None and asked.form is not None:
        return record_form(store_of(log), asked.ref(), asked.form, asked.head, asked.key)
    raise Refusal("bad-request", "Expected a JSON object with either line or form.")


@frozen(kw_only=True)
class Undo(OnBranch):
    """It must name the head that it undoes, so that two phones cannot take back two entries by mistake.

    With `line`, it takes back all that the last write of entries added.
    """

    head: str
    line: bool = False
    key: str | None = None


@operation("POST /games/{game}/undo", "taps")
def undo(log: Logbook, asked: Undo) -> object:
    return log.undo(asked.ref(), line=asked.line, head=asked.head, key=asked.key)
