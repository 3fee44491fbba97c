"""Bringing a game in from a `.tlog` file, or adding to one from a longer copy."""

from pathlib import Path
from typing import Literal

from attrs import evolve, frozen

from ...events import MAIN, Head, Refusal, fold
from ..edits.draft import Draft
from ..edits.recording import draft_of
from ..notation.canonical import entry_text, header_lines
from ..report import Report
from ..store.journal import Batch, Journal
from ..store.store import Store, location_at
from ..views.state import State, state_of
from .undoing import TakenBack, one_import

_SIMULATED_BRANCH = "simulated"


@frozen
class Imported(Report):
    """`stopped` is why a partial import went no further. Simulated entries go to the branch `simulated_on`."""

    game: str
    outcome: Literal["new", "extended", "updated", "unchanged"]
    entries: int
    comments: int
    stopped: str | None
    simulated_on: str | None
    seal: str
    state: State
    left_out: tuple[str, ...] = ()
    preview: bool = False


def diverged(name: str, how: str) -> Refusal:
    why = f'There is already a game "{name}", and this file is not a copy of it: {how}'
    return Refusal("conflict", why, f'If you import it as "{name} 2", you can compare the two.').suggest("give-name")


def _entries_held(journal: Journal, draft: Draft) -> int:
    """How many of a file's entries the stored game has. Refused if it has others in their place."""
    stored = journal.timeline(journal.head_seq(MAIN))
    known, given = header_lines(stored.header), header_lines(draft.header)
    if unlike := [line for line in given if line not in known]:
        raise diverged(journal.name, f'its header says "{unlike[0]}".')
    lacking = [line for line in known if line not in given]
    if lacking and not stored.end:  # With no entry in common, only the header can show that they are one game.
        raise diverged(journal.name, f'its header lacks "{lacking[0]}".')
    for at, (step, added) in enumerate(zip(stored.steps, draft.added, strict=False), 1):
        if step.entry != added.entry and added.source != "simulated":
            theirs, ours = (entry_text(entry, stored.rules) for entry in (added.entry, step.entry))
            if theirs != ours:  # A name that was renamed into two words is stored as one, and read back as two.
                raise diverged(journal.name, f'{added.where} has "{theirs}" where @{at} is "{ours}".')
        if added.source == "simulated":
            return at - 1
    return min(stored.end, len(draft.added))


def _write(batch: Batch, draft: Draft, has_main: bool, branch: str) -> None:
    """Real entries go on main. From the first simulated one on, they go on a branch."""
    real = next((n for n, added in enumerate(draft.added) if added.source == "simulated"), len(draft.added))
    start, *tips = draft.write_entries(batch)
    head = Head(batch.time, MAIN, start, tips[real], draft.kept + real, "import", "", False, None)
    if real or not has_main:
        batch.add(head)
    if real < len(draft.added):
        batch.add(evolve(head, branch=branch, tip=tips[-1], at=draft.end, origin=MAIN))


def import_tlog(store: Store, text: str, name: str, partial: bool, preview: bool, folder: Path | None) -> Imported:
    found, taken_back = store.log.find(name), TakenBack(store.log)
    journal = store.journal(name) if found and found.game not in taken_back.archived else None
    stored = journal.timeline(journal.head_seq(MAIN)).header if journal else None
    draft, stopped = draft_of(text, "import", partial, stored, folder)
    with one_import(store, preview):
        taken_back.free(name)
        return _add(store, journal and journal.refresh(), name, draft, stopped)


def _add(store: Store, journal: Journal | None, name: str, draft: Draft, stopped: Refusal | None) -> Imported:
    every, branch = draft.added, _SIMULATED_BRANCH
    if journal is None:
        batch = Batch(0, "")
        _write(batch, draft, False, branch)
        journal, outcome = store.add(name, batch), "new"
    else:
        names = (f"{branch} {n}" if n > 1 else branch for n in range(1, len(journal.branches) + 2))
        branch = next(name for name in names if fold(name) not in journal.branches)

        def extend(batch: Batch) -> None:
            draft.added = every
            draft.base, draft.kept = journal.timeline(journal.head_seq(MAIN)), _entries_held(journal, draft)
            draft.added = every[draft.kept :]
            _write(batch, draft, True, branch)

        journal.write(extend)
        outcome = "extended" if draft.added else "unchanged"
    simulated_on = branch if any(added.source == "simulated" for added in draft.added) else None
    state = state_of(location_at(journal, journal.head_seq(MAIN)), brief=True)
    why = stopped and str(stopped)
    counts = (len(draft.added), draft.comments)
    return Imported(journal.name, outcome, *counts, why, simulated_on, journal.seal, state, tuple(draft.left_out))
