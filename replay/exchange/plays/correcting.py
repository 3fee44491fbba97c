"""A play that has changed in its file, as a correction of the game that it became."""

from collections import Counter
from collections.abc import Sequence

from ....events import MAIN, Chose, fold
from ...edits.corrections import keep_provenance, share_rows
from ...edits.draft import Draft
from ...store.journal import Batch, Journal
from ...store.timeline import Timeline
from ...views.history import differing_runs

_ENOUGH_TO_TELL = 4


def present_names(journal: Journal, names: Sequence[str]) -> list[str]:
    """The file's names, as they have since been changed here."""
    by_start: dict[int, list[str]] = {}
    for seq, before in journal.before.items():
        head = journal.head(seq)
        present = by_start.get(journal.head(before).start, list(names))
        if head.why == "rename-player":
            was, now = (journal.timeline(each).header.players for each in (before, seq))
            renamed = {fold(old): new for old, new in zip(was, now, strict=False) if old != new}
            by_start[head.start] = [renamed.get(fold(name), name) for name in present]
        else:
            by_start.setdefault(head.start, present)
    present = by_start[journal.head(journal.head_seq(MAIN)).start]
    seated = journal.timeline(journal.head_seq(MAIN)).header.players
    present = [now if now in seated else name for name, now in zip(names, present, strict=True)]
    return present if len(set(map(fold, present))) == len(names) else list(names)


def was_changed_here(journal: Journal, key: str) -> bool:
    """Since the write with this key, and by more than a new name."""
    heads = [journal.head(seq) for seq in journal.heads(MAIN)]
    since = max((index for index, head in enumerate(heads) if head.key == key and head.why != "merge"), default=-1)
    return any(head.why != "rename-player" for head in heads[since + 1 :])


def is_another_sheet(old: Timeline, draft: Draft) -> bool:
    """Next week's sheet may have the same name and players. A correction leaves most of the scores standing."""
    was, now = (
        Counter((entry.actor, entry.words) for entry in entries if isinstance(entry, Chose) and entry.verb == "score")
        for entries in ([step.entry for step in old.steps], [added.entry for added in draft.added])
    )
    return was.total() >= _ENOUGH_TO_TELL and (was & now).total() * 2 < was.total()


def only_adds(old: Timeline, draft: Draft) -> bool:
    """Whether the draft has all the old entries, but for their end, and then more."""
    before = [step.entry for step in old.steps][:-1]
    is_longer = draft.header == old.header and draft.end > old.end
    return is_longer and before == [added.entry for added in draft.added[: len(before)]]


def correction(journal: Journal, old: Timeline, draft: Draft, key: str) -> tuple[Batch, bool]:
    """The rows that make main read as the draft does, and whether that changes anything."""
    runs = differing_runs([step.entry for step in old.steps], [added.entry for added in draft.added])
    keep_provenance(draft, old, runs)
    share_rows(draft, old)
    differs = bool(runs) or draft.header != old.header
    batch = Batch(journal.last, journal.last_hash)
    draft.write(batch, MAIN, "edit" if differs else "import", key=key)
    return batch, differs
