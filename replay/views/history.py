"""What one write did to a branch: the entries that it took out and put in."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache

from attrs import frozen

from ...events import Entry, Head, Intent, Start, Step
from ..notation.canonical import entry_text, header_lines
from ..report import Report
from ..rulebooks.lookup import rules_or_none
from ..store.intents import intent_text
from ..store.journal import Journal
from .reversal import CORRECTIONS, Effect, Present

_MOST_COMPARED = 1_000_000  # difflib takes time in step with the product of the two lengths.

Run = tuple[int, int, int, int]


@frozen
class Change(Report):
    """`at` is the position that the change starts at, in the line as it was. The header is at 0."""

    at: int
    removed: tuple[str, ...]
    added: tuple[str, ...]


@frozen
class Write(Report):
    """`GAME~ago` names the branch as this write left it, with `at` entries.

    A correction has an `effect`, which says whether it can still be taken back.
    """

    ago: int
    branch: str
    seq: int
    time: str
    why: str
    at: int
    changes: tuple[Change, ...]
    effect: Effect | None


def differing_runs(old: Sequence[Entry], new: Sequence[Entry]) -> list[Run]:
    """Each (i, j, k, l) says that old[i:j] became new[k:l]."""
    shortest = min(len(old), len(new))
    first = next((n for n in range(shortest) if old[n] != new[n]), shortest)
    same = next((n for n in range(shortest - first) if old[-1 - n] != new[-1 - n]), shortest - first)
    before, after = old[first : len(old) - same], new[first : len(new) - same]
    if not (before or after):
        return []
    if 1 < len(before) * len(after) <= _MOST_COMPARED:
        from difflib import SequenceMatcher

        codes = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
        return [(first + i, first + j, first + k, first + m) for tag, i, j, k, m in codes if tag != "equal"]
    if len(before) == len(after):
        return [(n, n + 1, n, n + 1) for n in range(first, first + len(before)) if old[n] != new[n]]
    return [(first, first + len(before), first, first + len(after))]


def changes_between(journal: Journal, old: Head, new: Head) -> Iterator[Change]:
    """Walks back only as far as the two lines differ, so that a whole history costs what its rows do."""
    seqs, entries = [old.tip, new.tip], (list[Entry](), list[Entry]())
    while seqs[0] != seqs[1]:
        sides = [side for side in (0, 1) if isinstance(journal.rows[seqs[side]], Step)]
        if not sides:
            break
        side = max(sides, key=seqs.__getitem__)
        step = journal.rows[seqs[side]]
        assert isinstance(step, Step)
        entries[side].append(step.entry)
        seqs[side] = step.parent
    headers = [row.header for head in (old, new) if isinstance(row := journal.rows[head.start], Start)]
    was, now = map(header_lines, headers)
    if was != now:
        yield Change(0, tuple(line for line in was if line not in now), tuple(line for line in now if line not in was))
    before, after, rules = entries[0][::-1], entries[1][::-1], rules_or_none(headers[1])
    for i, j, k, m in differing_runs(before, after):
        removed, added = (tuple(entry_text(entry, rules) for entry in run) for run in (before[i:j], after[k:m]))
        yield Change(old.at - len(before) + i + 1, removed, added)
    yield from (Change(intent.at + 1, (intent_text(intent),), ()) for intent in _lost(old.intents, new.intents))
    yield from (Change(intent.at + 1, (), (intent_text(intent),)) for intent in _lost(new.intents, old.intents))


def _lost(had: Sequence[Intent], has: Sequence[Intent]) -> Iterator[Intent]:
    """The choices to roll or draw that a write removed. One that only moved with its entries does not count."""
    left = Counter(map(intent_text, has))
    for intent in had:
        left[intent_text(intent)] -= 1
        if left[intent_text(intent)] < 0:
            yield intent


def history(journal: Journal, heads: Sequence[int], only: Sequence[str] | None = None) -> list[Write]:
    """Every write among `heads`, oldest first, or `only` those with these reasons."""
    writes, present = list[Write](), cache(lambda: Present(journal, heads))
    for index, seq in enumerate(heads):
        head = journal.head(seq)
        if only is None or head.why in only:
            changes = tuple(changes_between(journal, journal.head(heads[index - 1]), head)) if index else ()
            reversal = present().reversal(seq) if changes and head.why in CORRECTIONS else None
            ago, effect = len(heads) - 1 - index, reversal and reversal.effect
            writes.append(Write(ago, head.branch, seq, head.time, head.why, head.at, changes, effect))
    return writes
