"""A live table: what it shows, and the taps that are made on it."""

from ...replay import Logbook
from ...replay.desk import forms, live
from ...replay.edits.fields import Filled
from ...replay.store.refs import Ref
from ..lanes import Lanes, on_games_lane, on_table_lane


async def state(lanes: Lanes, ref: str, *, head: str | None) -> object:
    """A branch's end is at hand, but any other position has to be folded."""
    lane = lanes.table if Ref.parse(ref).position is None else lanes.games
    return await lane.json(live.state, ref, head)


@on_table_lane
def seal(log: Logbook, ref: str) -> object:
    return live.seal(log, ref)


@on_games_lane
def keypad(log: Logbook, ref: str) -> object:
    return live.keypad(log, ref)


@on_table_lane
def record(log: Logbook, ref: str, line: str, *, head: str | None, key: str | None) -> object:
    return log.record(ref, line, head=head, key=key)


@on_table_lane
def record_form(log: Logbook, ref: str, filled: Filled, *, head: str | None, key: str | None) -> object:
    return forms.record(log, ref, filled, head=head, key=key)


@on_table_lane
def undo(log: Logbook, ref: str, *, head: str, key: str | None) -> object:
    return log.undo(ref, head=head, key=key)
