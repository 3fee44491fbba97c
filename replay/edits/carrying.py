"""Carrying an origin's corrections over to a branch that was made before them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ...events import Refusal
from ..store.refs import Ref
from ..store.store import Location
from ..store.timeline import Timeline
from ..views.ancestry import Ancestry, Mend, origins
from .branch_writes import at_the_end
from .corrections import Rework
from .draft import Draft
from .refitting import Later, Refit, later_than, read_decisions


def _mended(ours: Timeline, theirs: Timeline, mends: Sequence[Mend]) -> list[Later]:
    """The branch's entries from its first mend on, with the origin's in place of those that were corrected."""
    later: list[Later] = []
    own, done = later_than(ours, 0), mends[0].at - 1
    for mend in mends:
        later += own[done : mend.at - 1]
        done = mend.at - 1 + mend.size
        later += [Later(done, theirs, number) for number in mend.theirs]
    return later + own[done:]


def carrying(text: str, later: Iterable[Mapping[str, Any]]) -> Rework:
    ref, decisions = Ref.parse(text), read_decisions(later)

    def refit(location: Location) -> Refit:
        at_the_end(ref, location, "carry")
        journal, ours = location.journal, location.timeline
        heads = journal.heads(ref.branch)
        if (origin := origins(journal)[heads[0]]) is None:
            why = f"{location.head.branch} was not made from another branch, so there is nothing to carry over."
            raise Refusal("invalid", why, f"Name a branch: {journal.name}/BRANCH")
        if not (mends := Ancestry(journal, heads, origin).mends()):
            source = journal.head(origin[-1]).branch
            raise Refusal("invalid", f"{source} has no correction to carry over to {location.label}.")
        kept, theirs = mends[0].at - 1, journal.timeline(origin[-1])
        return Refit(ours, Draft.free_after(ours, kept), _mended(ours, theirs, mends), decisions, {kept: kept})

    return Rework(ref, "carry", refit)
