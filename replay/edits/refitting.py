"""Putting a line's later entries back after a correction, and deciding about those that no longer fit."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, get_args

from attrs import evolve, frozen

from ...events import Entry, Intent, Refusal
from ...rules.offers import Foul
from ...rules.referee import Referee
from ...rules.renaming import Renaming
from ...rules.wording import listed
from ..notation.canonical import entry_text
from ..notation.pending_roll import PendingRoll
from ..report import Report
from ..store.intents import intent_text, up_to
from ..store.timeline import Timeline
from .draft import Draft, Unfit
from .recording import type_entries

How = Literal["ruling", "replace", "insert", "delete", "cut"]
Offers = tuple[dict[str, Any], ...]


class Decision(NamedTuple):
    """What to do with a later entry if it no longer fits."""

    how: How
    line: str | None = None


def read_decisions(later: Iterable[Mapping[str, Any]]) -> dict[int, Decision]:
    """The decisions, keyed by position. If two are about one entry, the last counts."""
    decisions: dict[int, Decision] = {}
    for fields in later:
        at, how, line = fields.get("at"), fields.get("how"), fields.get("line")
        if type(at) is not int or how is None or how not in get_args(How):
            expected = f'Expected "at", a position, and "how": {listed(get_args(How), "or")}.'
            raise Refusal("invalid", "A decision about a later entry is not whole.", expected)
        if how in ("replace", "insert") and not isinstance(line, str):
            raise Refusal("invalid", f'The decision to {how} at @{at} needs a "line".')
        decisions[at] = Decision(how, line)
    return decisions


class Later(NamedTuple):
    """Entry `number` of `timeline`, which goes where the corrected line had its entry `at`."""

    at: int
    timeline: Timeline
    number: int
    renamings: tuple[Renaming, ...] = ()

    def entry(self, referee: Referee) -> Entry:
        """The entry, with the names that its players have now."""
        entry = self.timeline.steps[self.number - 1].entry
        for renaming in self.renamings:
            entry = renaming.entry(entry, referee)
        return entry


def later_than(timeline: Timeline, at: int) -> list[Later]:
    return [Later(number, timeline, number) for number in range(at + 1, timeline.end + 1)]


@frozen
class Misfit(Report):
    """`ruling` is the line that would keep the entry. `how` is the decision about it, if that worked.

    `offers` are those in the entry's place, and `offers_after` those after a `line` that was put before it.
    """

    at: int
    entry: str
    why: str
    ruling: str | None
    how: How | None
    line: str | None
    offers: Offers
    offers_after: Offers | None


@frozen
class Preview(Report):
    """`fits` counts undecided misfits as rulings. The entries after one that blocks the way are `unchecked`."""

    fits: bool
    unchecked: int
    misfits: tuple[Misfit, ...]


class Refit:
    """Goes past an undecided misfit by keeping it as a ruling, and stops where nothing works.

    `places` maps a position in the `old` line to the same moment in the new one, where the two may differ.
    A roll that the old line still owes comes last, as if it were the next entry.
    """

    def __init__(
        self,
        old: Timeline,
        draft: Draft,
        later: Sequence[Later],
        decisions: Mapping[int, Decision],
        places: Mapping[int, int],
    ) -> None:
        self._draft = draft
        self._decisions = decisions
        self._places = dict(places)
        self._misfits: list[Misfit] = []
        self._unchecked = 0
        self._undecided: Unfit | None = None
        self._blocked: Unfit | None = None
        if cut := self._put_back(later):
            self._hold(up_to(old.intents, cut - 1))
        else:
            self._hold(old.intents)
            if owed := old.owed(old.end):
                self._settle_owed(old.end + 1, owed)

    def _put_back(self, later: Sequence[Later]) -> int | None:
        """Return the position at which it stopped short, if it did."""
        for done, each in enumerate(later, 1):
            try:
                self._copy(each)
            except Unfit as unfit:
                misfit = self._settle(each, unfit)
                self._misfits.append(misfit)
                if self._blocked:
                    self._unchecked = len(later) - done
                if self._blocked or misfit.how == "cut":
                    return each.at
            self._places[each.at] = self._draft.end
        return None

    def _copy(self, later: Later) -> None:
        self._draft.copy(later.timeline, later.number, later.entry(self._draft.referee))

    def _offers(self) -> Offers:
        return tuple(offer.json() for offer in self._draft.referee.offers)

    def _moved(self, intent: Intent) -> Intent:
        before = [at for at in self._places if at <= intent.at]
        return evolve(intent, at=self._places[max(before)]) if before else intent

    def _hold(self, intents: Iterable[Intent]) -> None:
        self._draft.hold(map(self._moved, intents))

    def _settle_owed(self, at: int, owed: Intent) -> None:
        draft, text = self._draft, intent_text(owed)
        if self._moved(owed) in draft.intents:
            return
        cause, offers, offers_after = draft.referee.not_now(owed.actor, owed.verb), self._offers(), None
        how, line = self._decisions.get(at) or (None, None)
        try:
            if how in (None, "ruling"):
                raise Refusal("illegal", cause.why, *cause.advice, "It is this branch's choice, which can be undone.")
            offers_after = self._type_line(how, line)
            if how == "insert":
                draft.intend(PendingRoll("", owed.actor, owed.verb))
        except Refusal as refusal:
            cause, how, self._blocked = refusal, None, Unfit(at, text, refusal)
        self._misfits.append(Misfit(at, text, cause.why, None, how, line, offers, offers_after))

    def _type_line(self, how: How | None, line: str | None) -> Offers | None:
        """Enter a decision's line. If it goes before the misfit, return what is then on offer."""
        if how in ("replace", "insert"):
            type_entries(self._draft, line or "")
        return self._offers() if how == "insert" else None

    def preview(self) -> Preview:
        return Preview(self._blocked is None, self._unchecked, tuple(self._misfits))

    def finished(self, anyway: bool) -> Draft:
        """The corrected line. Without `anyway`, it is refused if any misfit is undecided."""
        if self._undecided and not anyway:
            first = next(misfit for misfit in self._misfits if misfit.how is None)
            if self._blocked:
                self._undecided.advice.append(f"Even if it were kept, @{self._misfits[-1].at} would not fit.")
            raise self._undecided.suggest("keep-as-ruling", first.ruling or "")
        if self._blocked:
            raise self._blocked
        return self._draft

    def _settle(self, later: Later, unfit: Unfit) -> Misfit:
        referee, decision = self._draft.referee, self._decisions.get(later.at)
        entry, offers, offers_after = later.entry(referee), self._offers(), None
        ruled = self._as_a_ruling(entry, unfit.cause)
        text, ruling = entry_text(entry, referee.rules), ruled and entry_text(ruled, referee.rules)
        (how, line), cause = decision or (None, None), unfit.cause
        try:
            offers_after = self._type_line(how, line)
            if how == "insert":
                self._copy(later)
            elif how in (None, "ruling"):
                self._keep_as_a_ruling(later, ruled, unfit)
        except Refusal as refusal:
            how, cause = None, refusal.cause if isinstance(refusal, Unfit) else refusal
            self._blocked = Unfit(later.at, text, cause)
        if not (decision or self._blocked or self._undecided):
            self._undecided = unfit
        return Misfit(later.at, text, cause.why, ruling, how, line, offers, offers_after)

    def _as_a_ruling(self, entry: Entry, cause: Refusal) -> Entry | None:
        if not (isinstance(cause, Foul) and cause.excuse):
            return None
        ruled = evolve(entry, ruling=f"{entry.ruling}; {cause.excuse}" if entry.ruling else cause.excuse)
        return ruled if self._draft.referee.would_take(ruled) else None

    def _keep_as_a_ruling(self, later: Later, ruled: Entry | None, unfit: Unfit) -> None:
        if ruled is None:
            raise Refusal(unfit.code, f"{unfit.cause.why} No ruling can keep it.", *unfit.cause.advice)
        self._draft.copy(later.timeline, later.number, ruled)
