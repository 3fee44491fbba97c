"""Who has sat down since the start, and who is in which team."""

from collections.abc import Mapping

from ..events import Joined, Teamed


class Roster:
    """Each field is replaced and never changed in place, so copies of a table can share it."""

    __slots__ = ("late", "teams")

    def __init__(self, late: tuple[str, ...] = (), teams: Mapping[str, tuple[str, ...]] | None = None) -> None:
        self.late = late
        self.teams: Mapping[str, tuple[str, ...]] = {} if teams is None else teams

    def join(self, event: Joined) -> None:
        self.late = (*self.late, event.who)

    def team(self, event: Teamed) -> None:
        self.teams = {**self.teams, event.team: event.players}
