"""What an import of plays answers."""

from collections.abc import Generator
from contextlib import contextmanager

from attrs import frozen

from ...events import Refusal
from ...events.remedy import Remedy
from ..report import Report
from .tlog import Imported


@frozen
class Problem(Report):
    """A play that a partial import left out."""

    where: str
    why: str


class Problems:
    """Stops an import at its first bad play, or in a partial one keeps a list of them."""

    def __init__(self, partial: bool) -> None:
        self._partial = partial
        self._first: Refusal | None = None
        self.found: list[Problem] = []

    @contextmanager
    def noting(self, where: str) -> Generator[None]:
        try:
            yield
        except Refusal as refusal:
            refusal.where = refusal.where or where
            if not self._partial:
                refusal.advice.append("Nothing was imported.")
                refusal.remedy = refusal.remedy or Remedy("partial")
                raise
            self._first = self._first or refusal
            self.found.append(Problem(refusal.where, " ".join([refusal.why, *refusal.advice])))

    def refuse_if_all(self, none_is_good: bool) -> None:
        if none_is_good and self._first:
            raise self._first


@frozen
class ImportedMany(Report):
    """Counts of games. `read_as` says how the file was read, and `adapted` what was changed to fit."""

    new: int
    updated: int
    unchanged: int
    problems: tuple[Problem, ...]
    read_as: str
    adapted: tuple[str, ...]


@frozen(kw_only=True)
class ImportedSheet(Imported):
    """One score sheet: a game like any other, with the fields of `ImportedMany` as well."""

    new: int
    updated: int
    unchanged: int
    problems: tuple[Problem, ...]
    read_as: str
    adapted: tuple[str, ...]
