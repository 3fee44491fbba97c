"""Every position of a game's branches, for a viewer that has no log to ask."""

from collections.abc import Iterable

from attrs import frozen

from ...events import MAIN
from ...projections import Table
from ..logbook import Logbook, store_of
from ..notation.sentences import sentences
from ..store import refs
from ..store.finding import Spot
from ..views.diff import Difference, differences
from ..views.frames import Reel, Still
from ..views.state import State, state_of


@frozen
class FilmedBranch:
    """`last` is the index of its last still. That and `unlike_main` are enough to compare it with any other."""

    name: str
    state: State
    scored: bool
    opening: tuple[str, ...]
    last: int
    unlike_main: tuple[Difference, ...]


@frozen
class Film:
    branches: tuple[FilmedBranch, ...]
    stills: tuple[Still, ...]


def film(log: Logbook, game: str, branches: Iterable[str]) -> Film:
    reel, folds, filmed = Reel(), dict[int, Table](), list[FilmedBranch]()

    def end_of(branch: str) -> Spot:
        spot = store_of(log).spot(refs.compose(game, branch))
        return spot._replace(timeline=spot.timeline.sharing(folds))

    main = end_of(MAIN)
    on_main = state_of(main, brief=True)
    for branch in branches:
        spot = end_of(branch)
        state, rules = state_of(spot, brief=True), spot.timeline.rules
        unlike_main = tuple(differences(on_main, state, (main.timeline.rules, rules)))
        opening = tuple(sentences(spot.timeline.start.consequences, rules))
        filmed.append(FilmedBranch(branch, state, rules.scored, opening, reel.add(spot), unlike_main))
    return Film(tuple(filmed), tuple(reel.stills))
