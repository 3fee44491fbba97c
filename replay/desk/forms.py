"""The writes that a page makes with fields in place of a line: a form, and a cell of the score sheet."""

from ..edits import recording
from ..edits.corrections import Corrected, cell_amendment
from ..edits.fields import Filled, NewPoints
from ..edits.heads import Recorded
from ..edits.refitting import Preview
from ..logbook import Logbook, store_of
from .previews import Decisions


def record(log: Logbook, ref: str, filled: Filled, *, head: str | None, key: str | None) -> Recorded:
    return recording.record_form(store_of(log), ref, filled, head, key)


def amend_cell(
    log: Logbook, ref: str, cell: NewPoints, *, anyway: bool, later: Decisions, head: str | None, key: str | None
) -> Corrected:
    return cell_amendment(ref, cell, later).write(store_of(log), anyway, head, key)


def preview_cell(log: Logbook, ref: str, cell: NewPoints, *, later: Decisions, head: str | None) -> Preview:
    return cell_amendment(ref, cell, later).preview(store_of(log), head)
