"""What an import of plays answers."""

from collections.abc import Generator
from contextlib import contextmanager
from typing import Literal

from attrs import frozen

from ...events import Refusal
from ...events.remedy import Remedy
from ..report import Report
from .choices import Answer
from .tables.reading import TableShown
from .tlog import Imported


@frozen
class Problem(Report):
    """A play that a partial import left out."""

    where: str
    why: str


class Problems:
    """Stops an import at its first bad play, or in a partial one or a preview keeps a list of them."""

    def __init__(self, partial: bool, preview: bool) -> None:
        self._partial, self._preview = partial or preview, preview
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
        if none_is_good and self._first and not self._preview:
            raise self._first


@frozen
class PlayerShown(Report):
    player: str
    team: str | None
    score: int | float | None
    place: int


@frozen
class PlayShown(Report):
    """A play as its game reads after the import. `name` is the game's, and `players` are in finishing order."""

    where: str
    name: str
    date: str
    playing: str
    players: tuple[PlayerShown, ...]
    winners: tuple[str, ...]
    outcome: Literal["new", "updated", "unchanged"]


@frozen
class GameShown(Report):
    """How a title is won, and who says so. `playing` is empty for the plays that have no title."""

    playing: str
    wins: str
    source: Literal["chosen", "file", "log", "default"]


@frozen
class QuestionShown(Report):
    why: str
    where: str
    answers: tuple[Answer, ...]


@frozen
class ImportedMany(Report):
    """Counts of games. `read_as` says how the file was read, and `adapted` what was changed to fit.

    Only a preview has a `question`. The rest is then of the likeliest answer.
    """

    new: int
    updated: int
    unchanged: int
    problems: tuple[Problem, ...]
    read_as: str
    adapted: tuple[str, ...]
    preview: bool = False
    tables: tuple[TableShown, ...] = ()
    plays: tuple[PlayShown, ...] = ()
    games: tuple[GameShown, ...] = ()
    sheets: tuple[str, ...] = ()
    question: QuestionShown | None = None


@frozen(kw_only=True)
class ImportedSheet(Imported):
    """One score sheet: a game like any other, with the fields of `ImportedMany` as well."""

    new: int
    updated: int
    unchanged: int
    problems: tuple[Problem, ...]
    read_as: str
    adapted: tuple[str, ...]
    tables: tuple[TableShown, ...] = ()
    plays: tuple[PlayShown, ...] = ()
    games: tuple[GameShown, ...] = ()
    sheets: tuple[str, ...] = ()
    question: QuestionShown | None = None
