"""What the user says about a file, and the question that an import asks where it cannot know."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, get_args

from attrs import Factory, evolve, frozen

from ...events import Refusal, quoted
from ...rules.wording import listed
from ..report import Report

Role = Literal[
    "scores", "date", "game", "play", "round", "player", "team", "score", "stake", "total", "place", "winner", "note",
    "ignore",
]  # fmt: skip
"""`scores` is one player's column, or beside a `player` column one play's. A `stake` is taken off the `score`, and a
`total` is checked against it.
"""

ALLOWED: dict[str, Sequence[str]] = {
    "cells": ("each", "running", "places"),
    "dates": ("day-first", "month-first", "year-first"),
    "decimal": ("point", "comma"),
    "last_row": ("total", "scores"),
    "team_scores": ("each", "shared"),
    "alike": ("same", "different"),
}
_WAYS = ("highest", "lowest", "together", "named")


def _check(what: str, value: object, allowed: Sequence[str]) -> None:
    if value not in allowed:
        raise Refusal("invalid", f"{quoted(str(value))} is not {what}.", f"Expected {listed(allowed, 'or')}.")


@frozen(kw_only=True)
class Choices:
    """The import proposes whatever is left out.

    `columns` has roles by heading, or by letter. `wins` says, by title, how each game is won. `heading_row` is the
    number of the row that has the headings. `alike` says whether a play that resembles one in the log is that play.
    """

    playing: str = ""
    options: Mapping[str, int | bool | str] = Factory(dict[str, int | bool | str])
    wins: Mapping[str, str] = Factory(dict[str, str])
    columns: Mapping[str, str] = Factory(dict[str, str])
    sheets: Sequence[str] = ()
    heading_row: int = 0
    cells: str = ""
    dates: str = ""
    decimal: str = ""
    last_row: str = ""
    team_scores: str = ""
    alike: str = ""

    def __attrs_post_init__(self) -> None:
        for role in self.columns.values():
            _check("a column's role", role, get_args(Role))
        for way in self.wins.values():
            _check("a way of winning", way, _WAYS)
        for name, allowed in ALLOWED.items():
            if value := getattr(self, name):
                _check(f"a choice for {name.replace('_', ' ')}", value, allowed)

    def plus(self, more: Mapping[str, Any]) -> "Choices":
        return evolve(self, **{**more, "columns": {**self.columns, **more.get("columns", {})}})


@frozen
class Answer(Report):
    """One way to read a file: what it means, what would come of it, and the `Choices` that pick it."""

    meaning: str
    result: str
    choices: Mapping[str, Any]


class Question(Refusal):
    """A file can be read in more than one way, with different results."""

    def __init__(self, why: str, answers: Sequence[Answer]) -> None:
        super().__init__("ambiguous", why, *(f"{answer.meaning}: {answer.result}." for answer in answers))
        self.answers = tuple(answers)
