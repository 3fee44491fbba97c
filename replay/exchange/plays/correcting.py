"""A play that has changed in its file, as a correction of the game that it became."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate

from attrs import evolve

from ....events import MAIN, Chose, fold
from ...edits.corrections import keep_provenance, share_rows
from ...edits.draft import Draft
from ...store.journal import Batch, Journal
from ...store.timeline import Timeline
from ...views.history import differing_runs
from .marks import is_a_mark
from .names import header_text
from .play import Play

_ENOUGH_TO_TELL = 4
_SCORING = ("score", "scores")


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


def is_from_a_file(journal: Journal) -> bool:
    return is_a_mark(journal.head(journal.heads(MAIN)[0]).key)


def _as_imported(journal: Journal) -> int:
    """The head of the last import that made the game read as its file did."""
    heads = ((seq, journal.head(seq)) for seq in journal.heads(MAIN))
    imports = [seq for seq, head in heads if is_a_mark(head.key) and head.why == "edit"]
    return imports[-1] if imports else journal.heads(MAIN)[0]


def was_changed_here(journal: Journal) -> bool:
    """Since it was imported, and by more than a new name."""
    imported: set[int] = set()
    for seq in journal.heads(MAIN):
        head, before = journal.head(seq), journal.head(journal.before[seq])
        is_rewritten = is_a_mark(head.key) and head.why == "edit"
        if not imported or is_rewritten or (head.why == "rename-player" and before.tip in imported):
            imported.add(head.tip)
    return journal.head(journal.head_seq(MAIN)).tip not in imported


def imported_scores(journal: Journal) -> list[Fraction]:
    """In order of size, the players' totals as they were imported."""
    timeline = journal.timeline(_as_imported(journal))
    scores = timeline.table(timeline.end).scores
    return sorted(Fraction(scores.get(player, 0)) for player in timeline.header.players)


def is_another_sheet(old: Timeline, draft: Draft, play: Play) -> bool:
    """Next week's sheet may have the same name and players. A correction leaves most of the scores standing."""
    was, now = (
        Counter((entry.actor, entry.words) for entry in entries if isinstance(entry, Chose) and entry.verb in _SCORING)
        for entries in ([step.entry for step in old.steps], [added.entry for added in draft.added])
    )
    return was.total() >= _ENOUGH_TO_TELL and (was & now).total() * 2 < was.total() and not _is_read_anew(old, play)


def _is_read_anew(old: Timeline, play: Play) -> bool:
    """Whether the same figures were added up and are now running totals, or the other way round."""
    scores = old.table(old.end).scores
    columns = [[score.value for row in play.rows if (score := row.scores[seat])] for seat in range(len(play.seats))]
    added_up, lasts = (sum(accumulate(each)) for each in columns), (sum(each[-1:]) for each in columns)
    return sorted(scores.get(player, 0) for player in old.header.players) in (sorted(added_up), sorted(lasts))


def retitled(old: Timeline, playing: str) -> Draft:
    draft = Draft.fresh(evolve(old.header, game=header_text(playing)))
    draft.copy_all(old, range(1, old.end + 1))
    return draft


def marking(journal: Journal, key: str) -> Batch:
    """A write that only says which play the game is."""
    batch, head = Batch(journal.last, journal.last_hash), journal.head(journal.head_seq(MAIN))
    batch.add(evolve(head, time=batch.time, why="import", origin="", key=key))
    return batch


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
