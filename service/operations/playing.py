"""Playing on: bots finish a branch, or a person takes a seat among them."""

from attrs import frozen

from ... import replay
from ...replay import Logbook
from .requests import AtPosition, Write
from .table import operation


@frozen(kw_only=True)
class Play(Write):
    """`line` is the choice of the person in `seat`."""

    seat: str | None = None
    line: str | None = None
    follow: str | None = None
    seed: int | None = None


@operation("POST /games/{game}/play", "job")
def play(log: Logbook, asked: Play) -> object:
    given = {"seat": asked.seat, "follow": asked.follow, "head": asked.head, "key": asked.key}
    return replay.play(log, asked.ref(), asked.line, seed=asked.seed, **given)


@frozen(kw_only=True)
class InASeat(AtPosition):
    seat: str


@operation("GET /games/{game}/hint", "job")
def hint(log: Logbook, asked: InASeat) -> object:
    return replay.hint(log, asked.position, seat=asked.seat, head=asked.head)


@operation("GET /games/{game}/dilemma")
def dilemma(log: Logbook, asked: AtPosition) -> object:
    return replay.dilemma(log, asked.position, head=asked.head)
