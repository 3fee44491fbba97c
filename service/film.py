"""Every position of a game's branches, for a viewer that has no log to ask."""

from collections.abc import Sequence
from itertools import combinations, starmap
from typing import NamedTuple

from attrs import frozen

from ..events import MAIN
from ..projections import Table
from ..replay.logbook import Logbook, store_of
from ..replay.notation.sentences import sentences
from ..replay.store import refs
from ..replay.store.store import Location
from ..replay.views.diff import differences, in_words, parting
from ..replay.views.frames import Reel, Still
from ..replay.views.listing import BranchInfo
from ..replay.views.state import State, state_of

_MOST_ON_A_SHEET = 2_000  # A longer branch gets no score sheet, since making one walks through all its entries.
_MOST_PAIRED = 60  # With more branches than this, each is compared only with main and with its origin.


@frozen
class FilmedBranch:
    """`last` is the index of its last still."""

    name: str
    state: State
    scored: bool
    opening: tuple[str, ...]
    last: int


class Comparison(NamedTuple):
    left: str
    right: str
    parts_at: int | None
    words: list[tuple[str, str, str]]


@frozen
class Film:
    branches: tuple[FilmedBranch, ...]
    stills: tuple[Still, ...]
    comparisons: tuple[Comparison, ...]


def film(log: Logbook, game: str, branches: Sequence[BranchInfo]) -> Film:
    reel, checkpoints, filmed, ends = Reel(), dict[int, Table](), dict[str, FilmedBranch](), dict[str, Location]()
    for branch in branches:
        location = store_of(log).locate(refs.compose(game, branch.name))
        ends[branch.name] = location = location._replace(timeline=location.timeline.sharing(checkpoints))
        rules = location.timeline.rules
        opening = tuple(sentences(location.timeline.start.consequences, rules))
        state = state_of(location, brief=location.at > _MOST_ON_A_SHEET)
        filmed[branch.name] = FilmedBranch(branch.name, state, rules.scored, opening, reel.add(location))

    def compare(left: str, right: str) -> Comparison:
        words = in_words(differences(filmed[left].state, filmed[right].state))
        return Comparison(left, right, parting(ends[left], ends[right]), words)

    pairs = [
        (left.name, right.name)
        for left, right in combinations(branches, 2)
        if len(branches) <= _MOST_PAIRED or left.name in (MAIN, right.origin)
    ]
    return Film(tuple(filmed.values()), tuple(reel.stills), tuple(starmap(compare, pairs)))
