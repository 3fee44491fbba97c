"""What the journal remembers of an imported play. It is the `key` of the write that brought the play in."""

from collections.abc import Mapping
from hashlib import sha256
from typing import NamedTuple

from ....events.import_queries import keys_starting
from ....events.log import Log
from ....events.name_history import in_use, names_by_game
from .play import Play

_PREFIX = "imported-play "


def _digest(*values: object) -> str:
    return sha256(ascii(values).encode()).hexdigest()[:24]


class Mark(NamedTuple):
    """Digests of which play it is, of what the file said, and of what was said beside the file, if anything."""

    identity: str
    content: str
    settings: str

    @property
    def key(self) -> str:
        return _PREFIX + " ".join(self)


def is_a_mark(key: str | None) -> bool:
    return key is not None and key.startswith(_PREFIX)


def identity_of(play: Play) -> str:
    return _digest(f"{play.identity} {play.place}" if play.place else play.identity)


def mark_of(play: Play, playing: str, options: Mapping[str, object]) -> Mark:
    """Only plain values go in, so that a digest outlasts changes to the classes that hold them."""
    seats = [(seat.name, seat.team, seat.anonymous) for seat in play.seats]
    rows = [(row.label, [score and score.terms for score in row.scores]) for row in play.rows]
    said = (play.playing, play.date, play.title, play.winners, sorted(play.options.items()), play.notes)
    settings = _digest(playing, sorted(options.items())) if playing or options else "-"
    return Mark(identity_of(play), _digest(seats, rows, said), settings)


def marks_by_game(log: Log) -> dict[int, Mark]:
    """Each imported game's latest mark."""
    keys = ((game, key.removeprefix(_PREFIX).split()) for game, key in keys_starting(log, _PREFIX))
    return {game: Mark(*parts) for game, parts in keys if len(parts) == len(Mark._fields)}


def known_plays(log: Log) -> dict[str, tuple[int, Mark]]:
    """By identity, a play's game and mark. Of several copies, it is the one in use."""
    marks, names, copies = marks_by_game(log), names_by_game(log), dict[str, list[int]]()
    for game in marks.keys() & names.keys():
        copies.setdefault(marks[game].identity, []).append(game)
    return {identity: (game := in_use(games, names), marks[game]) for identity, games in copies.items()}
