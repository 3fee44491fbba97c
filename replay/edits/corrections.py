"""Undo, amend, edit and restore. Each only appends: what it replaces stays in the journal."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from attrs import evolve, frozen

from ...events import Entry, Head, Intent, Refusal
from ...rules.referee import Referee
from ...rules.registry import read_options
from ..report import Report
from ..rulebooks.lookup import book_for
from ..store.intents import up_to
from ..store.journal import Journal
from ..store.refs import Ref
from ..store.store import Location, Store, location_at
from ..store.timeline import Timeline
from ..views.diff import Difference, differences
from ..views.history import Change, Run, changes_between, differing_runs
from ..views.state import State, state_of
from ..views.story import Told, told
from .branch_writes import Plan, at_the_end, branch_end, move_branch
from .draft import Draft
from .fields import NewPoints, rescore
from .recording import draft_of, type_entries
from .refitting import Later, Preview, Refit, later_than, read_decisions
from .rename_and_archive import rename_player


@frozen
class Corrected(Report):
    """What a correction replaced, how the outcome changed, and the rulings that come after it.

    `kept` are the entries that no longer fitted, and became rulings. `left_out` has the comments after entries.
    """

    changes: tuple[Change, ...]
    outcome: tuple[Difference, ...]
    later_rulings: tuple[Told, ...]
    kept: tuple[Told, ...]
    state: State
    left_out: tuple[str, ...] = ()

    def json(self) -> dict[str, Any]:
        fields = Report.json(self)
        return fields.pop("state") | fields


def _correct(store: Store, ref: Ref, why: str, plan: Plan, head: str | None, key: str | None) -> Corrected:
    journal = store.journal(ref.game)
    left_out: list[str] = []

    def plan_and_note(location: Location) -> Draft | Head | None:
        made = plan(location)
        left_out[:] = made.left_out if isinstance(made, Draft) else []
        return made

    return corrected(*move_branch(journal, ref.branch, why, plan_and_note, head, key), left_out)


def corrected(before: Head, after: Location, left_out: Sequence[str] = ()) -> Corrected:
    journal = after.journal
    changes, state = tuple(changes_between(journal, before, after.head)), state_of(after, brief=True)
    if not changes:
        return Corrected((), (), (), (), state, tuple(left_out))
    was = location_at(journal, journal.before[after.head_seq])
    outcome = differences(state_of(was, brief=True), state)
    first = changes[0].at + len(changes[0].added) if changes[0].at else 1
    ruled = [at for at, step in enumerate(after.timeline.steps, 1) if step.entry.ruling is not None]
    later = tuple(told(after, at) for at in ruled if at >= first)
    kept = tuple(told(after, at) for at in _newly_ruled(was.timeline, after.timeline, ruled))
    return Corrected(changes, outcome, later, kept, state, tuple(left_out))


def _newly_ruled(old: Timeline, new: Timeline, ruled: Sequence[int]) -> Iterator[int]:
    """The entries that became rulings. They are read from the rows, so a repeated request gets the same answer."""
    before = {old.identity(at): step.entry.ruling for at, step in enumerate(old.steps, 1)} if ruled else {}
    for at in ruled:
        ruling = new.steps[at - 1].entry.ruling or ""
        was = before.get(new.identity(at), ruling)
        if was is None or (ruling != was and ruling.startswith(f"{was}; " if was else "")):  # It gained a reason.
            yield at


def _start_of_last_line(journal: Journal, location: Location) -> int:
    """Where the branch ended before the write that recorded its last entry."""
    for seq in reversed(journal.heads(location.head.branch)):
        if (head := journal.head(seq)).why in ("record", "play") and head.tip == location.head.tip:
            return journal.head(journal.before[seq]).at
    return location.at - 1


def undo(store: Store, text: str, line: bool, head: str | None, key: str | None) -> Corrected:
    ref = Ref.parse(text)

    def plan(location: Location) -> Head:
        at_the_end(ref, location, "undo")
        intents = location.head.intents
        if intents and intents[-1].at == location.at:
            return evolve(location.head, intents=intents[:-1])
        if not location.at:
            raise Refusal("invalid", f"{location.label} has no entry to take back.")
        at = _start_of_last_line(location.journal, location) if line else location.at - 1
        return evolve(location.head, tip=location.timeline.seqs[at], at=at, intents=up_to(intents, at))

    return _correct(store, ref, "undo", plan, head, key)


def _only_the_present(ref: Ref, verb: str) -> None:
    if ref.ago:
        raise Refusal("invalid", f"{verb} works on a branch as it is now.", f"Restore ~{ref.ago} first.")


class Rework(NamedTuple):
    """A correction that has later entries to put back. It can be looked at before it is written."""

    ref: Ref
    why: str
    refit: Callable[[Location], Refit]

    def preview(self, store: Store, head: str | None) -> Preview:
        return self.refit(branch_end(store.journal(self.ref.game), self.ref.branch, head)).preview()

    def write(self, store: Store, anyway: bool, head: str | None, key: str | None) -> Corrected:
        return _correct(store, self.ref, self.why, lambda location: self.refit(location).finished(anyway), head, key)


def amendment(text: str, line: str | None, insert: bool, delete: bool, later: Iterable[Mapping[str, Any]]) -> Rework:
    if delete != (line is None) or (insert and delete):
        raise Refusal("invalid", "A correction takes a line, a line to insert, or delete.", "Expected just one.")
    ref, decisions = Ref.parse(text), read_decisions(later)
    _only_the_present(ref, "amend")

    def refit(location: Location) -> Refit:
        timeline = location.timeline
        at = timeline.seek(ref.position, entry=not insert)
        draft = Draft.free_after(timeline, at if insert else at - 1)
        if line is not None:
            type_entries(draft, line)
            if not insert and draft.end == at:
                typed = draft.added[-1].entry
                if (kept := timeline.rules.replacement(timeline.steps[at - 1].entry, typed)) != typed:
                    draft = Draft.free_after(timeline, at - 1)
                    draft.enter(kept, "table")
        else:
            deleted, *rest = (step.entry for step in timeline.steps[at - 1 :])
            if blank := timeline.rules.in_place_of(draft.referee.table, deleted, rest):
                draft.enter(blank, "table")
        # An inserted line comes after a choice that was made at its position, and a replacement before it.
        places = {} if insert else {at: draft.end}
        return Refit(timeline, draft, later_than(timeline, at), decisions, places)

    return Rework(ref, "amend", refit)


def cell_amendment(text: str, cell: NewPoints, later: Iterable[Mapping[str, Any]]) -> Rework:
    """An amend that replaces only what one side scored in an entry."""
    ref, decisions = Ref.parse(text), read_decisions(later)
    _only_the_present(ref, "amend")

    def refit(location: Location) -> Refit:
        timeline = location.timeline
        at = timeline.seek(ref.position, entry=True)
        draft = Draft.free_after(timeline, at - 1)
        rescore(draft, timeline.steps[at - 1].entry, cell)
        return Refit(timeline, draft, later_than(timeline, at), decisions, {at: draft.end})

    return Rework(ref, "amend", refit)


class _UnderNewOptions(Later):
    def entry(self, referee: Referee) -> Entry:
        return referee.rules.carried_over(super().entry(referee), self.timeline.rules)


def options_amendment(text: str, options: Mapping[str, object], later: Iterable[Mapping[str, Any]]) -> Rework:
    """An edit that changes only some of the header's options, and referees every entry again."""
    ref, decisions = Ref.parse(text), read_decisions(later)
    _only_the_present(ref, "A change of options")

    def refit(location: Location) -> Refit:
        at_the_end(ref, location, "A change of options")
        timeline, header = location.timeline, location.timeline.header
        chosen = read_options(book_for(header), {**header.options, **options}, header.version)
        draft = Draft.fresh(evolve(header, options=chosen))
        entries = [_UnderNewOptions(*each) for each in later_than(timeline, 0)]
        return Refit(timeline, draft, entries, decisions, {})

    return Rework(ref, "edit", refit)


def _moved(intent: Intent, runs: Sequence[Run]) -> Intent:
    """Where an intent stands once the runs of entries before it have changed."""
    for i, j, _, m in reversed(runs):
        if i < intent.at:
            return evolve(intent, at=m + max(0, intent.at - j))
    return intent


def keep_provenance(draft: Draft, old: Timeline, runs: Sequence[Run]) -> None:
    """Entries outside the runs that changed are copies, and keep their time and source."""
    old_start = new_start = 0
    for old_stop, old_resume, _, new_resume in [*runs, (old.end, 0, 0, 0)]:
        for offset, step in enumerate(old.steps[old_start:old_stop]):
            original, added = old.identity(old_start + offset + 1), draft.added[new_start + offset]
            draft.added[new_start + offset] = added._replace(
                source=step.source, seed=step.seed, original=original, implied=step.implied
            )
        old_start, new_start = old_resume, new_resume


def share_rows(draft: Draft, old: Timeline) -> None:
    """Go on from the old rows for as long as nothing differs, so that only the rest is written."""
    if (draft.header, draft.referee.opening) != (old.header, old.start.consequences):
        return
    shared = 0
    for step, added in zip(old.steps, draft.added, strict=False):
        if (step.entry, step.consequences) != (added.entry, added.consequences):
            break
        shared += 1
    draft.base, draft.kept = old, shared
    del draft.added[:shared]


def edit(store: Store, text: str, tlog: str, head: str | None) -> Corrected:
    """Make a branch read as `tlog` does."""
    ref = Ref.parse(text)
    _only_the_present(ref, "edit")

    def plan(location: Location) -> Draft | None:
        at_the_end(ref, location, "edit")
        old = location.timeline
        draft, _ = draft_of(tlog, "table")
        runs = differing_runs([step.entry for step in old.steps], [added.entry for added in draft.added])
        keep_provenance(draft, old, runs)
        share_rows(draft, old)
        draft.hold(_moved(intent, runs) for intent in old.intents)
        is_unchanged = draft.base is old and draft.kept == old.end == draft.end
        return None if is_unchanged else draft

    return _correct(store, ref, "edit", plan, head, None)


def _restored(location: Location, ref: Ref) -> Head:
    if not ref.ago and ref.position is None:
        example = f"For example, {location.label}~1 is the write before the last."
        raise Refusal("invalid", "Say how far back to go.", example).suggest("history", location.label)
    then = location_at(location.journal, location.journal.head_seq(ref.branch, ref.ago), ref.position)
    seqs, intents = then.timeline.seqs, up_to(then.head.intents, then.at)
    return evolve(location.head, start=seqs[0], tip=seqs[then.at], at=then.at, intents=intents)


def restore(store: Store, text: str, head: str | None, key: str | None) -> Corrected:
    ref = Ref.parse(text)
    journal = store.journal(ref.game)
    is_a_repeat, before = key in journal.keys, journal.head_seq(ref.branch)
    done = _correct(store, ref, "restore", lambda location: _restored(location, ref), head, key)
    if not is_a_repeat and any(journal.head(seq).why == "rename-player" for seq in journal.heads(ref.branch)):
        _rename_on_other_branches(store, journal.name, journal.timeline(before).seated, done.state.players)
    return done


def _rename_on_other_branches(store: Store, game: str, before: Sequence[str], after: Sequence[str]) -> None:
    """A rename was made on every branch, so to go back past it takes it back on every branch."""
    for old, new in zip(before, after, strict=False):
        if old not in after and new not in before:
            with suppress(Refusal):  # No other branch has the player, or one has both names.
                rename_player(store, game, old, new)


def preview_restore(store: Store, text: str, head: str | None) -> tuple[Change, ...]:
    """What going back would take out and put in."""
    ref = Ref.parse(text)
    location = branch_end(store.journal(ref.game), ref.branch, head)
    return tuple(changes_between(location.journal, location.head, _restored(location, ref)))
