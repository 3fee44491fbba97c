"""What an import of plays answers."""

from attrs import frozen

from ..report import Report
from .tlog import Imported


@frozen
class Problem(Report):
    """A play that a partial import left out."""

    where: str
    why: str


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
