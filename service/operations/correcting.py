"""Corrections, their previews, and the history that they leave."""

from typing import Literal

from ...replay import Logbook
from ...replay.desk import forms, previews
from ...replay.desk.previews import Decisions
from ...replay.edits.fields import NewPoints
from ..lanes import on_games_lane

Amending = Literal["replace", "insert", "delete"]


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
    return log.amend(ref, line, insert=insert, delete=delete, anyway=anyway, later=later, head=head, key=key)


@on_games_lane
def preview_amend(
    log: Logbook, ref: str, how: Amending, line: str | None, *, later: Decisions, head: str | None
) -> object:
    return previews.amend(log, ref, line, insert=how == "insert", delete=how == "delete", later=later, head=head)


@on_games_lane
def amend_cell(
    log: Logbook, ref: str, cell: NewPoints, *, anyway: bool, later: Decisions, head: str | None, key: str | None
) -> object:
    return forms.amend_cell(log, ref, cell, anyway=anyway, later=later, head=head, key=key)


@on_games_lane
def preview_cell(log: Logbook, ref: str, cell: NewPoints, *, later: Decisions, head: str | None) -> object:
    return forms.preview_cell(log, ref, cell, later=later, head=head)


@on_games_lane
def carry(log: Logbook, ref: str, *, anyway: bool, later: Decisions, head: str | None, key: str | None) -> object:
    return log.carry(ref, anyway=anyway, later=later, head=head, key=key)


@on_games_lane
def preview_carry(log: Logbook, ref: str, *, later: Decisions, head: str | None) -> object:
    return previews.carry(log, ref, later=later, head=head)


@on_games_lane
def restore(log: Logbook, ref: str, *, head: str | None, key: str | None) -> object:
    return log.restore(ref, head=head, key=key)


@on_games_lane
def history(log: Logbook, ref: str) -> object:
    return log.history(ref)


@on_games_lane
def preview_restore(log: Logbook, ref: str, *, head: str | None) -> object:
    return {"changes": previews.restore(log, ref, head=head)}


@on_games_lane
def revert(log: Logbook, ref: str, *, anyway: bool, later: Decisions, head: str | None, key: str | None) -> object:
    return log.revert(ref, anyway=anyway, later=later, head=head, key=key)


@on_games_lane
def preview_revert(log: Logbook, ref: str, *, later: Decisions, head: str | None) -> object:
    return previews.revert(log, ref, later=later, head=head)
