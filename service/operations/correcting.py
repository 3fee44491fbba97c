"""Corrections, their previews, and the history that they leave."""

from typing import Any, Literal

from attrs import asdict, frozen

from ...events import Refusal
from ...replay import Logbook
from ...replay.edits.carrying import carrying
from ...replay.edits.corrections import Rework, amendment, cell_amendment, options_amendment, preview_restore
from ...replay.edits.fields import NewPoints
from ...replay.edits.refitting import How
from ...replay.edits.reverting import Reverting
from ...replay.logbook import store_of
from .requests import OnBranch, Write
from .table import operation


@frozen(kw_only=True)
class Decision:
    at: int
    how: How
    line: str | None = None


@frozen(kw_only=True)
class Correction(Write):
    """`later` has the decisions about later entries that no longer fit."""

    anyway: bool = False
    preview: bool = False
    later: tuple[Decision, ...] = ()

    @property
    def decisions(self) -> list[dict[str, Any]]:
        return [asdict(decision) for decision in self.later]


def _preview_or_write(log: Logbook, asked: Correction, change: Rework | Reverting) -> object:
    if asked.preview:
        return change.preview(store_of(log), asked.head)
    return change.write(store_of(log), asked.anyway, asked.head, asked.key)


@frozen(kw_only=True)
class Amend(Correction):
    at: int
    how: Literal["replace", "insert", "delete"] = "replace"
    line: str | None = None
    cell: NewPoints | None = None


@operation("POST /games/{game}/amend")
def amend(log: Logbook, asked: Amend) -> object:
    ref = asked.ref(asked.at)
    if asked.cell is None:
        change = amendment(ref, asked.line, asked.how == "insert", asked.how == "delete", asked.decisions)
    elif asked.line is None and asked.how == "replace":
        change = cell_amendment(ref, asked.cell, asked.decisions)
    else:
        raise Refusal("bad-request", "A cell is replaced where it stands. Expected no line or how with it.")
    return _preview_or_write(log, asked, change)


@frozen(kw_only=True)
class SetOptions(Correction):
    options: dict[str, Any]


@operation("POST /games/{game}/options")
def set_options(log: Logbook, asked: SetOptions) -> object:
    return _preview_or_write(log, asked, options_amendment(asked.ref(), asked.options, asked.decisions))


@operation("POST /games/{game}/carry")
def carry(log: Logbook, asked: Correction) -> object:
    return _preview_or_write(log, asked, carrying(asked.ref(), asked.decisions))


@frozen(kw_only=True)
class Revert(Correction):
    ago: int = 0


@operation("POST /games/{game}/revert")
def revert(log: Logbook, asked: Revert) -> object:
    return _preview_or_write(log, asked, Reverting(asked.ref(ago=asked.ago), asked.decisions))


@frozen(kw_only=True)
class Restore(Write):
    ago: int
    preview: bool = False


@operation("POST /games/{game}/restore")
def restore(log: Logbook, asked: Restore) -> object:
    if asked.preview:
        return {"changes": preview_restore(store_of(log), asked.ref(ago=asked.ago), asked.head)}
    return log.restore(asked.ref(ago=asked.ago), head=asked.head, key=asked.key)


@operation("GET /games/{game}/history")
def history(log: Logbook, asked: OnBranch) -> object:
    return log.history(asked.ref())
