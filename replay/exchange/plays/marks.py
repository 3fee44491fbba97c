"""What the journal remembers of an imported play. It is the `key` of the write that brought the play in."""

from collections.abc import Mapping
from hashlib import sha256
from typing import NamedTuple

from ....events.import_queries import keys_starting
from ....events.log import Log
from .play import Play

_PREFIX = "imported-play "
_UNDONE = f"{_PREFIX}undone "


def _digest(*values: object) -> str:
    return sha256(ascii(values).encode()).hexdigest()[:24]


class Mark(NamedTuple):
    """Digests of which play it is, of what the file said, and of what was said beside the file, if anything.

    `source` is the kind of file. A mark in format 1 has none.
    """

    identity: str
    content: str
    settings: str
    source: str = ""

    @property
    def key(self) -> str:
        return _PREFIX + " ".join(self).rstrip()

    def told(self, way: str) -> "Mark":
        """With a way of winning that the log gave."""
        return self._replace(settings=_digest(self.settings, way))

    def says_the_same(self, stored: "Mark") -> bool:
        return self.content == stored.content and self.settings in ("-", stored.settings)


def is_a_mark(key: str | None) -> bool:
    return key is not None and key.startswith(_PREFIX) and not key.startswith(_UNDONE)


def cancelling(marks: int) -> str:
    """The key of a write that takes a game's last marks back."""
    return f"{_UNDONE}{marks}"


def identity_of(identity: str, place: int = 0) -> str:
    return _digest(f"{identity} {place}" if place else identity)


def mark_of(play: Play, playing: str, options: Mapping[str, object]) -> Mark:
    """Only plain values go in, so that a digest outlasts changes to the classes that hold them."""
    seats = [(seat.name, seat.team, seat.anonymous) for seat in play.seats]
    rows = [(row.label, [score and score.terms for score in row.scores]) for row in play.rows]
    said = (play.playing, play.date, play.title, play.winners, sorted(play.options.items()), play.notes)
    settings = _digest(playing, sorted(options.items())) if playing or options else "-"
    later = {
        "places": play.places,
        "team scores": sorted((team, score.terms) for team, score in play.team_scores.items()),
        "automata": [index for index, seat in enumerate(play.seats) if seat.automaton],
        "location": play.location,
        "minutes": play.minutes,
        "bgg id": play.bgg_id,
    }
    # Format 1 had none of these, and its digests must still fit a play without them.
    content = _digest(seats, rows, said, *(item for item in later.items() if item[1]))
    return Mark(identity_of(play.identity, play.place), content, settings, play.identity.partition(" ")[0])


def all_marks(log: Log) -> dict[int, list[Mark]]:
    """Each imported game's marks, oldest first."""
    found: dict[int, list[Mark]] = {}
    for game, key in keys_starting(log, _PREFIX):
        marks, parts = found.setdefault(game, []), key.removeprefix(_PREFIX).split()
        if key.startswith(_UNDONE) and parts[-1].isdecimal():
            del marks[-int(parts[-1][:9]) :]
        elif len(parts) in (3, 4):
            marks.append(Mark(*parts))
    return {game: marks for game, marks in found.items() if marks}
