"""A play as any reader gives it, with nothing of the notation in it."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from ....events import Refusal
from ..choices import Question
from ..tables.reading import TableShown


class Score(NamedTuple):
    """`terms` spells the value in a way that has one reading, such as `87+77`."""

    terms: str
    value: Fraction


class Participant(NamedTuple):
    """`person` tells two players of one name apart, and is the same in every play."""

    name: str
    person: str = ""
    team: str = ""
    anonymous: bool = False
    automaton: bool = False


class Row(NamedTuple):
    """One score or None for each seat."""

    label: str
    scores: tuple[Score | None, ...]


class Play(NamedTuple):
    """`identity` stays the same when the play is corrected. `winners` are seats, or None to let the scores decide.

    `places` are the seats' finishing places, if the file gives them all. Level seats have the same number.
    `team_scores` are those that belong to a team, and not to one of its players.

    Only a score sheet has a `name` for its game. Plays of a season that share an identity have a `place`, from 1.
    """

    where: str
    identity: str
    playing: str
    date: str
    seats: tuple[Participant, ...]
    rows: tuple[Row, ...]
    winners: tuple[int, ...] | None = None
    options: Mapping[str, str] = {}
    notes: tuple[str, ...] = ()
    title: str = ""
    name: str = ""
    place: int = 0
    places: tuple[int, ...] | None = None
    team_scores: Mapping[str, Score] = {}
    location: str = ""
    minutes: int = 0
    bgg_id: int = 0

    def totals(self) -> list[Fraction]:
        return [
            sum((score.value for row in self.rows if (score := row.scores[seat])), Fraction(0))
            for seat in range(len(self.seats))
        ]

    def side_totals(self) -> dict[str, Fraction]:
        """By team, or by player for those in none."""
        sides = {team: score.value for team, score in self.team_scores.items()}
        for seat, total in zip(self.seats, self.totals(), strict=True):
            sides[seat.team or seat.name] = sides.get(seat.team or seat.name, 0) + total
        return sides


class FilePlays(NamedTuple):
    """A file's plays in order, with a refusal in place of each that cannot be read.

    `people` are those whom the file lists apart from its plays, in an order that lasts from one export to the next.
    """

    read_as: str
    plays: list[Play | Refusal]
    adapted: list[str]
    people: tuple[Participant, ...] = ()
    tables: tuple[TableShown, ...] = ()
    question: Question | None = None
    """If there is one, the plays are only those of the likeliest reading."""
    deleted: tuple[str, ...] = ()
    """The identities of the plays that the file says were deleted."""


SHEET_VERSION = 2
"""The version of the score sheet that an import writes. In it, the scores that have one label share a row."""
