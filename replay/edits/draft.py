"""A line of play that is being written: a kept past, and new entries that the referee has passed."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...events import (
    MAIN,
    Consequence,
    Entry,
    Head,
    Header,
    Intent,
    Moved,
    Refusal,
    Rolled,
    Source,
    Start,
    Step,
    limits,
)
from ...rules.offers import Foul, Roll, Take, verb_of
from ...rules.referee import Position, Referee
from ..notation.canonical import SIMULATED, entry_text
from ..notation.faces import counted_for
from ..notation.line import read_line
from ..notation.pending_roll import PendingRoll
from ..notation.sentences import sentence
from ..rulebooks.lookup import rules_of
from ..store.intents import cuts_in, honours, is_an_aside, up_to
from ..store.journal import Batch
from ..store.timeline import Timeline

_CHANGES_SHOWN = 5


class Added(NamedTuple):
    entry: Entry
    consequences: tuple[Consequence, ...]
    source: Source
    seed: int | None = None
    original: int | None = None
    where: str = ""
    implied: bool = False

    def step(self, time: str, parent: int) -> Step:
        return Step(time, parent, self.entry, self.consequences, self.source, self.seed, self.original, self.implied)


class Unfit(Refusal):
    """A stored entry that the line before it no longer allows."""

    def __init__(self, at: int, entry: str, cause: Refusal) -> None:
        super().__init__(cause.code, f'Entry @{at}, "{entry}", no longer fits. {cause.why}', *cause.advice)
        self.cause = cause


class Draft:
    def __init__(self, referee: Referee, header: Header, base: Timeline | None, kept: int) -> None:
        self.referee = referee
        self.header = header
        self.base = base
        self.kept = kept
        self.added: list[Added] = []
        self.intents: tuple[Intent, ...] = ()
        self.comments = 0
        self.left_out: list[str] = []
        self._opening = base.start.consequences if base else referee.opening

    @classmethod
    def fresh(cls, header: Header) -> "Draft":
        return cls(Referee(Position(rules_of(header))), header, None, 0)

    @classmethod
    def after(cls, base: Timeline, at: int) -> "Draft":
        """Goes on from a position, with what is owed there."""
        referee = None
        if at == base.end:
            referee, base.live = base.live, None
        draft = cls(referee or base.referee(at), base.header, base, at)
        draft.intents = up_to(base.intents, at)
        return draft

    @classmethod
    def free_after(cls, base: Timeline, at: int) -> "Draft":
        """A draft for rewriting. It owes no roll or draw until `hold` gives it some."""
        return cls(base.free_referee(at), base.header, base, at)

    @property
    def end(self) -> int:
        return self.kept + len(self.added)

    def type(self, line: str, source: Source = "table", where: str = "") -> None:
        """Add a typed line's entries."""
        try:
            entered, comment, implied = read_line(self.referee, line)
            limits.within(self.end + len(entered), limits.ENTRIES, "entries a branch")
        except Refusal as refusal:
            refusal.where = where
            self._explain(refusal)
            raise
        mark = SIMULATED.fullmatch(comment) if comment and entered else None
        if comment and not mark:
            self.comments += 1
            if entered:  # A line that is all comment was meant as one.
                self.left_out.append(comment)
        for entry, caused in entered:
            is_implied, seed = any(entry is other for other in implied), mark and int(mark[1])
            self.added.append(Added(entry, caused, "simulated" if mark else source, seed, None, where, is_implied))

    def enter(
        self, entry: Entry, source: Source, seed: int | None = None, original: int | None = None, implied: bool = False
    ) -> None:
        limits.within(self.end + 1, limits.ENTRIES, "entries a branch")
        if entry.ruling:  # A correction can lengthen a reason.
            limits.within(len(entry_text(entry, self.referee.rules)), limits.LINE_CHARACTERS, "characters a line")
        self.added.append(Added(entry, self.referee.enter(entry), source, seed, original, implied=implied))

    def copy(self, timeline: Timeline, at: int, entry: Entry | None = None) -> None:
        """Referee entry @at of another line here, or `entry` in its place. If it does not fit, nothing changes."""
        step = timeline.steps[at - 1]
        entry = entry or step.entry
        if step.implied:
            entry = self._implied_now(entry)
        elif isinstance(entry, Rolled) and entry.ruling is not None:
            entry = self._counted_now(entry)
        try:
            if entry.ruling == step.entry.ruling and not cuts_in(step.consequences) and self._would_cut_in(entry):
                raise Foul('It would be out of turn, which is not what its "!" was for.', excuse="out of turn")
            self.enter(entry, step.source, step.seed, timeline.identity(at), step.implied)
        except Refusal as refusal:
            self._explain(refusal)
            raise Unfit(at, entry_text(step.entry, timeline.rules), refusal) from refusal

    def _implied_now(self, entry: Entry) -> Entry:
        """The dice that a plain `stop` keeps here.

        A correction may have changed them from those that it kept before.
        """
        for offer in self.referee.offers:
            if isinstance(offer, Take) and offer.implied and (offer.actor, offer.verb) == (entry.actor, verb_of(entry)):
                return offer.move(offer.implied[1])
        return entry

    def _counted_now(self, roll: Rolled) -> Rolled:
        """A ruled roll, for which a correction may have left room for more dice or for fewer."""
        for offer in (*self.referee.offers, *self.referee.offers_out_of_turn(roll.actor)):
            if isinstance(offer, Roll) and offer.actor == roll.actor:
                return counted_for(offer, roll)
        return roll

    def _would_cut_in(self, entry: Entry) -> bool:
        if entry.ruling is None or not self.referee.offers_out_of_turn(entry.actor):
            return False
        return cuts_in(Referee(self.referee.position(), rewinds=False).enter(entry))

    def copy_all(self, timeline: Timeline, positions: Iterable[int]) -> None:
        for at in positions:
            self.copy(timeline, at)

    def intend(self, choice: PendingRoll) -> None:
        """End with the choice to roll or draw."""
        offer = choice.offer(self.referee)
        self.referee.owe(offer.actor, offer.verb)
        self.intents = (*self.intents, Intent(self.end, offer.actor, choice.verb))

    def hold(self, intents: Iterable[Intent]) -> None:
        """Keep the choices to roll or draw that the entries followed, or that can still be followed."""
        self.intents = tuple(intent for intent in intents if self._bears_out(intent))

    def _bears_out(self, intent: Intent) -> bool:
        past = self.base.steps[intent.at : self.kept] if self.base else ()
        for step in (*past, *self.added[max(0, intent.at - self.kept) :]):
            if not is_an_aside(step.entry, step.consequences, self.referee.rules):
                return honours(step.entry, step.consequences, intent)
        return self.referee.owe(intent.actor, intent.verb)

    def _explain(self, refusal: Refusal) -> None:
        """A wrong number of dice usually comes from a slip in an earlier entry, so list the suspects."""
        if isinstance(refusal, Foul) and refusal.pool and (changes := list(self._changes(refusal.pool))):
            refusal.advice += [f"The last changes to the pool of {refusal.pool}:", *changes[-_CHANGES_SHOWN:]]

    def _changes(self, pool: str) -> Iterator[str]:
        rules = self.referee.rules
        past = [Added(s.entry, s.consequences, s.source) for s in self.base.steps[: self.kept]] if self.base else []
        causes = [("the set-up", self._opening)]
        for added in past + self.added:
            text = entry_text(added.entry, rules)
            causes.append((f"{text} ({added.where})" if added.where else text, added.consequences))
        held = 0
        for at, (cause, caused) in enumerate(causes):
            for event in caused:
                if isinstance(event, Moved) and pool in (event.source, event.target):
                    held += event.count if event.target == pool else -event.count
                    yield f"  @{at} {cause} -> {sentence(event, rules)} Then {rules.pool_size_text(held)}."

    def write_entries(self, batch: Batch) -> list[int]:
        """Add the rows, and return the seq of the start and of each new tip."""
        if self.base:
            seqs = [self.base.seqs[0], self.base.seqs[self.kept]]
        else:
            seqs = [batch.add(Start(batch.time, self.header, self._opening))] * 2
        for added in self.added:
            seqs.append(batch.add(added.step(batch.time, seqs[-1])))
        return seqs

    def write(
        self, batch: Batch, branch: str, why: str, origin: str = "", archived: bool = False, key: str | None = None
    ) -> int:
        """Add the rows and the head that ends them, and return the head's seq."""
        if branch == MAIN and not self.header.simulated and any(added.source == "simulated" for added in self.added):
            raise Refusal("invalid", "Simulated entries cannot go on main.", "Make a branch for them.")
        start, *_, tip = self.write_entries(batch)
        return batch.add(Head(batch.time, branch, start, tip, self.end, why, origin, archived, key, self.intents))
