"""What `Logbook.amend` and `Logbook.carry` would meet, with nothing written."""

from collections.abc import Iterable, Mapping
from typing import Any

from ..edits.carrying import carrying
from ..edits.corrections import amendment
from ..edits.refitting import Preview
from ..logbook import Logbook, store_of

Decisions = Iterable[Mapping[str, Any]]


def amend(
    log: Logbook, ref: str, line: str | None, *, insert: bool, delete: bool, later: Decisions, head: str | None
) -> Preview:
    return amendment(ref, line, insert, delete, later).preview(store_of(log), head)


def carry(log: Logbook, ref: str, *, later: Decisions, head: str | None) -> Preview:
    return carrying(ref, later).preview(store_of(log), head)
