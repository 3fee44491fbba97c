"""Looking back at a game, and branching from it."""

from attrs import Factory, frozen

from ...events import MAIN
from ...replay import Logbook
from ...replay.store.refs import compose
from .requests import HouseRules, OnBranch, SeenFrom, Write
from .table import operation


@operation("GET /games/{game}/story")
def story(log: Logbook, asked: SeenFrom) -> object:
    return log.replay(asked.position, seat=asked.seat)


@frozen(kw_only=True)
class Audit(OnBranch):
    seal: str | None = None


@operation("GET /games/{game}/audit")
def audit(log: Logbook, asked: Audit) -> object:
    return log.audit(asked.ref(), seal=asked.seal)


@frozen(kw_only=True)
class ListBranches(OnBranch):
    archived: bool = False


@operation("GET /games/{game}/branches")
def list_branches(log: Logbook, asked: ListBranches) -> object:
    return log.branches(asked.ref(), archived=asked.archived)


@frozen(kw_only=True)
class NewBranch(Write):
    name: str
    at: int | None = None
    instead: str | None = None
    options: HouseRules = Factory(HouseRules)


@operation("POST /games/{game}/branches")
def new_branch(log: Logbook, asked: NewBranch) -> object:
    ref = asked.ref(asked.at)
    return log.branch(ref, asked.name, instead=asked.instead, options=asked.options, head=asked.head, key=asked.key)


@frozen
class Diff:
    game: str
    left: str = MAIN
    right: str = MAIN
    seat: str | None = None


@operation("GET /games/{game}/diff")
def diff(log: Logbook, asked: Diff) -> object:
    return log.diff(compose(asked.game, asked.left), compose(asked.game, asked.right), seat=asked.seat)
