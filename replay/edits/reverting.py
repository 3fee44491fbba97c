"""Taking one correction back, by the same walk as amend, so that everything written since stays."""

from collections.abc import Iterable, Mapping
from typing import Any

from attrs import evolve

from ...events import Refusal
from ...rules.renaming import Renaming
from ..rulebooks.lookup import rules_of
from ..store.refs import Ref
from ..store.store import Location, Store, location_at
from ..store.timeline import Timeline
from ..views.reversal import CORRECTIONS, Present, Reversal
from .branch_writes import branch_end
from .corrections import Corrected, Rework, corrected
from .draft import Draft
from .refitting import Later, Preview, Refit, read_decisions
from .rename_and_archive import rename_player

_NOTHING_UPSET = Preview(True, 0, ())


def _reversal(location: Location, ref: Ref) -> Reversal:
    if ref.position is not None:
        raise Refusal("invalid", "Name the write to take back, as in friday~2, and no position.")
    journal = location.journal
    seq = journal.head_seq(ref.branch, ref.ago)
    why = journal.head(seq).why
    found = Present(journal, journal.heads(ref.branch)).reversal(seq) if why in CORRECTIONS else None
    if found is None:
        what = f'{location.label}~{ref.ago} is a "{why}", which corrected no entry.'
        raise Refusal("invalid", what, "Expected one of the corrections that the history lists.")
    if found.effect == "reverted":
        raise Refusal("invalid", f"That {why} has been undone already.")
    if found.effect == "overwritten":
        raise Refusal("invalid", f"What that {why} wrote has been corrected again.", "Take the later correction back.")
    return found


def _renamings(line: Timeline, names: tuple[str, ...]) -> tuple[Renaming, ...]:
    """The renames that turn a timeline's players into these names."""
    found, players = list[Renaming](), line.seated
    for old, new in zip(line.seated, names, strict=False):
        if old not in names and new not in line.seated:
            renamed = tuple(new if player == old else player for player in players)
            before, after = (rules_of(evolve(line.header, players=each)) for each in (players, renamed))
            found.append(Renaming(before, after, old, new))
            players = renamed
    return tuple(found)


def _later(now: Timeline, reversal: Reversal, kept: int) -> list[Later]:
    """The line without the correction, from the position `kept` on."""
    names = now.seated if reversal.header.players == now.header.players else reversal.header.players
    old_renamings, own_renamings = _renamings(reversal.old, names), _renamings(now, names)
    later: list[Later] = []
    for at in range(kept, now.end + 1):
        if at > kept and at not in reversal.dropped:
            later.append(Later(at, now, at, own_renamings))
        back = (number for place, number in reversal.restored if place == at)
        later += [Later(max(1, at), reversal.old, number, old_renamings) for number in back]
    return later


class Reverting:
    """A player's rename goes back on every branch, as it was made. Any other correction is its own branch's."""

    def __init__(self, text: str, later: Iterable[Mapping[str, Any]]) -> None:
        self._ref, self._decisions = Ref.parse(text), read_decisions(later)
        self._rework = Rework(self._ref, "revert", self._refit)

    def _refit(self, location: Location) -> Refit:
        now, reversal = location.timeline, _reversal(location, self._ref)
        if reversal.header == now.header:
            draft = Draft.free_after(now, min([*(at - 1 for at in reversal.dropped), *dict(reversal.restored)]))
        else:
            draft = Draft.fresh(reversal.header)
        return Refit(now, draft, _later(now, reversal, draft.kept), self._decisions, {draft.kept: draft.kept})

    def _is_a_rename(self, store: Store, key: str | None = None) -> bool:
        journal = store.journal(self._ref.game)
        write = journal.head(journal.head_seq(self._ref.branch, self._ref.ago))
        return write.why == "rename-player" and key not in journal.keys

    def preview(self, store: Store, head: str | None) -> Preview:
        if not self._is_a_rename(store):
            return self._rework.preview(store, head)
        _reversal(branch_end(store.journal(self._ref.game), self._ref.branch, head), self._ref)
        return _NOTHING_UPSET

    def write(self, store: Store, anyway: bool, head: str | None, key: str | None) -> Corrected:
        if not self._is_a_rename(store, key):
            return self._rework.write(store, anyway, head, key)
        journal = store.journal(self._ref.game)
        before = branch_end(journal, self._ref.branch, head)
        old, new = _reversal(before, self._ref).renamed or ("", "")
        rename_player(store, journal.name, new, old)
        return corrected(before.head, location_at(journal, journal.head_seq(self._ref.branch)))
