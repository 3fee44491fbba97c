"""The steps that every write to a branch goes through, and what it reports."""

from collections.abc import Callable, Iterable
from typing import Any, cast

from attrs import evolve, frozen

from ...events import MAIN, Head, Refusal, limits
from ..report import Report, plain
from ..store.journal import Batch, Journal
from ..store.refs import Ref
from ..store.store import Location, check_head, location_at
from ..views.state import State, state_of
from ..views.story import Told, told
from .draft import Draft

Plan = Callable[[Location], Draft | Head | None]
"""Given a branch's end, makes its new line, or a head that points at an old one, or changes nothing."""

_TIDYING = ("rename", "archive", "unarchive")


@frozen
class Recorded(Report):
    """The entries that a write added, and the table after them. `left_out` has the comments that were typed."""

    entries: tuple[Told, ...]
    state: State
    left_out: tuple[str, ...] = ()

    def json(self) -> dict[str, Any]:
        return self.state.json() | {"entries": plain(self.entries), "left_out": list(self.left_out)}


def recorded(location: Location, since: int, left_out: Iterable[str] = ()) -> Recorded:
    """A write's answer, which costs no more in a long game than in a short one."""
    entries = tuple(told(location, at) for at in range(since + 1, location.at + 1))
    return Recorded(entries, state_of(location, brief=True), tuple(left_out))


def check_key(key: str | None) -> None:
    if key is not None:
        limits.within(len(key), 200, "characters a key")
        if not key.isprintable():
            raise Refusal("invalid", "The key has a character that cannot be printed.")


def branch_end(journal: Journal, branch: str, head: str | None) -> Location:
    """Refused if the branch has moved on from `head`."""
    check_head(journal, branch, head)
    return location_at(journal, journal.head_seq(branch))


def check_not_archived(journal: Journal) -> None:
    if journal.archived:
        why = f"{journal.name} is archived, so its entries cannot be changed or added to."
        raise Refusal("archived", why).suggest("unarchive", journal.name)


def move_branch(
    journal: Journal, branch: str, why: str, plan: Plan, head: str | None = None, key: str | None = None
) -> tuple[Head, Location]:
    """Write to a branch, and return its head before the write and its end after.

    The write is refused if the branch has moved on from `head`. A repeated `key` writes nothing,
    and returns what the first write with that key did.
    """
    check_key(key)
    made = cast("Draft | Head | None", None)

    def write(batch: Batch) -> None:
        nonlocal made
        made = None
        if key in journal.keys:
            return
        if why not in _TIDYING:
            check_not_archived(journal)
        location = branch_end(journal, branch, head)
        made = plan(location)
        if isinstance(made, Draft):
            made.write(batch, location.head.branch, why, archived=location.head.archived, key=key)
        elif made:
            origin = made.origin if why == "rename" else ""
            batch.add(evolve(made, time=batch.time, why=why, key=key, origin=origin))

    journal.write(write)
    seq = journal.keys[key] if key in journal.keys else journal.last if made else journal.head_seq(branch)
    after = location_at(journal, seq)
    if isinstance(made, Draft):
        after.timeline.live = made.referee
    may_be_over = why != "record" or (isinstance(made, Draft) and made.referee.table.turns.over)
    if made and may_be_over and after.head.branch == MAIN:
        from .saving_results import keep_result

        keep_result(journal)
    return journal.head(journal.before[seq] if made or key in journal.keys else seq), after


def at_the_end(ref: Ref, location: Location, verb: str) -> None:
    if ref.ago or location.timeline.seek(ref.position) != location.at:
        instead = "At an earlier position, you can make a branch or correct an entry."
        raise Refusal(
            "invalid", f"{verb} works at the end of a branch, and {location.label} ends at @{location.at}.", instead
        )
