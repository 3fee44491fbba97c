"""A reading: all that has to be decided about a table before its plays can be read, as plain data."""

from attrs import frozen

from ...report import Report
from ..choices import Role


@frozen
class Reading:
    """There is one role for each column. The other fields take the values that `Choices` does.

    `dates` and `decimal` are empty where no cell depends on them.
    """

    roles: tuple[Role, ...]
    cells: str = "each"
    dates: str = ""
    decimal: str = ""
    last_row: str = "scores"
    team_scores: str = "each"

    def columns(self, *roles: Role) -> list[int]:
        return [column for column, role in enumerate(self.roles) if role in roles]


@frozen
class ColumnShown(Report):
    """`key` names the column in `Choices.columns`. It is the heading, unless that is missing or is there twice."""

    letter: str
    heading: str
    key: str
    role: Role


@frozen
class TableShown(Report):
    """A table's reading, above its first rows."""

    sheet: str
    heading_row: int
    columns: tuple[ColumnShown, ...]
    rows: tuple[tuple[str, ...], ...]
    cells: str
    dates: str
    decimal: str
    last_row: str
    team_scores: str
