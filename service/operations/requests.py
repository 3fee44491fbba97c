"""The parts that many requests have."""

from attrs import frozen

from ...events import MAIN
from ...replay.store.refs import compose

HouseRules = dict[str, int | bool | str]


@frozen
class Nothing:
    pass


@frozen(kw_only=True)
class OnBranch:
    game: str
    branch: str = MAIN

    def ref(self, at: int | str | None = None, ago: int = 0) -> str:
        return compose(self.game, self.branch, ago, at)


@frozen(kw_only=True)
class AtPosition(OnBranch):
    """`head` is that of the branch as the asker saw it."""

    at: str | None = None
    head: str | None = None

    @property
    def position(self) -> str:
        return self.ref(self.at)


@frozen(kw_only=True)
class SeenFrom(AtPosition):
    """With a `seat`, secret hands show only what that player, or "table", knew."""

    seat: str | None = None


@frozen(kw_only=True)
class Write(OnBranch):
    head: str | None = None
    key: str | None = None


@frozen(kw_only=True)
class Filters:
    """`game` is what was played."""

    rules: str | None = None
    game: str | None = None
    since: str | None = None
    until: str | None = None
