"""What a correction would meet, with nothing written."""

from collections.abc import Iterable, Mapping
from typing import Any

from ..edits.carrying import carrying
from ..edits.corrections import amendment, preview_restore
from ..edits.refitting import Preview
from ..edits.reverting import Reverting
from ..logbook import Logbook, store_of
from ..views.history import Change

Decisions = Iterable[Mapping[str, Any]]


def amend(
    log: Logbook, ref: str, line: str | None, *, insert: bool, delete: bool, later: Decisions, head: str | None
) -> Preview:
    return amendment(ref, line, insert, delete, later).preview(store_of(log), head)


def carry(log: Logbook, ref: str, *, later: Decisions, head: str | None) -> Preview:
    return carrying(ref, later).preview(store_of(log), head)


def revert(log: Logbook, ref: str, *, later: Decisions, head: str | None) -> Preview:
    return Reverting(ref, later).preview(store_of(log), head)


def restore(log: Logbook, ref: str, *, head: str | None) -> tuple[Change, ...]:
    return preview_restore(store_of(log), ref, head)
