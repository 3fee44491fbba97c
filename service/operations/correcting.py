"""Corrections, their previews, and the history that they leave."""

from typing import Literal

from ...replay import Logbook
from ...replay.desk import forms, previews
from ...replay.desk.previews import Decisions
from ...replay.edits.corrections import Corrected
from ...replay.edits.fields import NewPoints
from ...replay.views.diff import with_words
from ..lanes import on_games_lane

Amending = Literal["replace", "insert", "delete"]


def _worded(done: Corrected) -> object:
    return done.json() | {"outcome": with_words(done.outcome)}


@on_games_lane
def amend(
    log: Logbook,
    ref: str,
    how: Amending,
    line: str | None,
    *,
    anyway: bool,
    later: Decisions,
    head: str | None,
    key: str | None,
) -> object:
    insert, delete = how == "insert", how == "delete"
    return _worded(log.amend(ref, line, insert=insert, delete=delete, anyway=anyway, later=later, head=head, key=key))


@on_games_lane
def preview_amend(
    log: Logbook, ref: str, how: Amending, line: str | None, *, later: Decisions, head: str | None
) -> object:
    return previews.amend(log, ref, line, insert=how == "insert", delete=how == "delete", later=later, head=head)


@on_games_lane
def amend_cell(
    log: Logbook, ref: str, cell: NewPoints, *, anyway: bool, later: Decisions, head: str | None, key: str | None
) -> object:
    return _worded(forms.amend_cell(log, ref, cell, anyway=anyway, later=later, head=head, key=key))


@on_games_lane
def preview_cell(log: Logbook, ref: str, cell: NewPoints, *, later: Decisions, head: str | None) -> object:
    return forms.preview_cell(log, ref, cell, later=later, head=head)


@on_games_lane
def carry(log: Logbook, ref: str, *, anyway: bool, later: Decisions, head: str | None, key: str | None) -> object:
    return _worded(log.carry(ref, anyway=anyway, later=later, head=head, key=key))


@on_games_lane
def preview_carry(log: Logbook, ref: str, *, later: Decisions, head: str | None) -> object:
    return previews.carry(log, ref, later=later, head=head)


@on_games_lane
def restore(log: Logbook, ref: str, *, head: str | None, key: str | None) -> object:
    return _worded(log.restore(ref, head=head, key=key))


@on_games_lane
def history(log: Logbook, ref: str) -> object:
    return log.history(ref)
