"""One line of play, from its start: its entries, its turns, and the table at any position."""

import re
from bisect import bisect
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from ...events import Consequence, Header, Intent, Refusal, RoundBegun, Start, Step, TurnBegun, quoted
from ...projections import Table
from ...rules import RuleSet
from ...rules.faults import RuleFault
from ...rules.referee import Position, Referee
from ..rulebooks.lookup import rules_of
from .intents import is_an_aside, up_to

_POSITION = re.compile(r"([0-9]{1,12})|r([0-9]{1,9})(?:t([0-9]{1,9}))?", re.IGNORECASE)
_CHECKPOINT_EVERY = 500


class Boundary(NamedTuple):
    """Where a round or a turn begins. `number` counts the round's turns, but not phases that are everyone's."""

    at: int
    round: int
    number: int
    event: RoundBegun | TurnBegun


class Count(NamedTuple):
    """The round, and how many turns players have had in it."""

    round: int = 0
    turns: int = 0


def count_on(count: Count, at: int, caused: Sequence[Consequence], found: list[Boundary]) -> Count:
    """Add an entry's boundaries to `found`, and return the count after it."""
    for event in caused:
        if isinstance(event, RoundBegun):
            count = Count(event.number, 0)
            found.append(Boundary(at, count.round, 0, event))
        elif isinstance(event, TurnBegun) and event.instead_of:
            found.append(Boundary(at - 1, count.round, count.turns, event))
        elif isinstance(event, TurnBegun) and event.who:
            count = Count(count.round, count.turns + 1)
            found.append(Boundary(at, count.round, count.turns, event))
        elif isinstance(event, TurnBegun):
            found.append(Boundary(at, count.round, 0, event))
    return count


class Timeline:
    """`seqs[n]` is the journal row of entry n, and `seqs[0]` that of the start."""

    def __init__(
        self, rules: RuleSet, start: Start, seqs: tuple[int, ...], steps: Sequence[Step], intents: tuple[Intent, ...]
    ) -> None:
        self.rules = rules
        self.start = start
        self.seqs = seqs
        self.steps = steps
        self.intents = intents
        self.live: Referee | None = None
        """The referee that wrote the last entry, kept so that the next write need not start one."""
        self.checkpoints: dict[int, Table] | None = None
        """Tables saved along the way, by seq. Timelines that share this dict replay their common past only once."""

    @property
    def header(self) -> Header:
        return self.start.header

    @property
    def end(self) -> int:
        return len(self.steps)

    def identity(self, at: int) -> int:
        """The row in which an entry was first written. Its copies all share it."""
        return self.steps[at - 1].original or self.seqs[at]

    def shared_rows(self, other: "Timeline") -> int:
        """How many entries the two lines have in the very same rows, before they part."""
        both = range(1, min(self.end, other.end) + 1)
        return bisect(both, False, key=lambda at: self.seqs[at] != other.seqs[at])

    @cached_property
    def seated(self) -> tuple[str, ...]:
        """The players at the line's end, with those who joined late."""
        return self.rules.seated(self.table(self.end))

    def caused(self, at: int) -> tuple[Consequence, ...]:
        return self.steps[at - 1].consequences if at else self.start.consequences

    def table(self, at: int) -> Table:
        """The table at a position, built from the stored events with no rules run."""
        checkpoints = self.checkpoints or {}
        done = next(
            (n for n in range(at - at % _CHECKPOINT_EVERY, 0, -_CHECKPOINT_EVERY) if self.seqs[n] in checkpoints), 0
        )
        table = checkpoints[self.seqs[done]].copy() if done else Table().apply_all(self.start.consequences)
        for number, step in enumerate(self.steps[done:at], done + 1):
            table.apply(step.entry)
            table.apply_all(step.consequences)
            if self.checkpoints is not None and number % _CHECKPOINT_EVERY == 0:
                self.checkpoints[self.seqs[number]] = table.copy()
        return table

    def sharing(self, checkpoints: dict[int, Table]) -> "Timeline":
        twin = Timeline(self.rules, self.start, self.seqs, self.steps, self.intents)
        twin.checkpoints = checkpoints
        return twin

    def owed(self, at: int) -> Intent | None:
        """The choice that is still to be met at a position."""
        for intent in up_to(self.intents, at)[-1:]:
            since = (self.steps[index] for index in range(intent.at, at))
            if all(is_an_aside(step.entry, step.consequences, self.rules) for step in since):
                return intent
        return None

    def referee(self, at: int) -> Referee:
        """A new referee at a position, which holds the table to what is owed there."""
        referee = self.free_referee(at)
        if intent := self.owed(at):
            referee.owe(intent.actor, intent.verb)
        return referee

    def free_referee(self, at: int) -> Referee:
        """A referee that ignores any owed roll. Refused if the stored game no longer passes its rules."""
        if type(self.rules) is RuleSet:
            self.rules = rules_of(self.header)
        steps = self.steps[:at]
        try:
            return Referee(Position.after(self.rules, steps, self.table))
        except RuleFault:
            raise
        except Exception as error:  # Rules may do anything with a table that they did not make.
            why = f"The stored game does not pass its rules by @{at}."
            raise Refusal("illegal", why, "Find the entry at fault, and correct it.").suggest("audit") from error

    @cached_property
    def boundaries(self) -> list[Boundary]:
        count, found = Count(), list[Boundary]()
        for at in range(self.end + 1):
            count = count_on(count, at, self.caused(at), found)
        return found

    def seek(self, position: str | None, entry: bool = False) -> int:
        """A position's number. With `entry`, it must name one: `r3` is then the round's first."""
        at = self.end if position is None else self._find(position.strip(), entry)
        first = 1 if entry else 0
        if not first <= at <= self.end:
            span = f"Expected @{first} to @{self.end}." if self.end or not entry else "It has no entries yet."
            raise Refusal("not-found", f"There is no {'entry' if entry else 'position'} @{at}.", span)
        return at

    def _find(self, position: str, entry: bool) -> int:
        if not (match := _POSITION.fullmatch(position)):
            expected = "Expected a number of entries, r3 for the start of round 3, or r3t2 for its second turn."
            raise Refusal("invalid", f"{quoted(position)} is not a position.", expected)
        if match[1]:
            return int(match[1])
        round_number, number = int(match[2]), int(match[3] or 0)
        found = [boundary for boundary in self.boundaries if boundary.round == round_number]
        if round_number == 0 and not (match[3] or any(e.at == 0 and e.round for e in self.boundaries)):
            return 1 if entry else 0
        for boundary in found:
            if boundary.number == number and (number or not match[3]):
                return boundary.at + 1 if entry else boundary.at
        last = self.boundaries[-1].round if self.boundaries else 0
        turns = max((boundary.number for boundary in found), default=0)
        if found and round_number:
            reach = f"Round {round_number} has {turns} turns."
        else:
            reach = f"The game has reached round {last}." if last else "No round has begun."
        raise Refusal("not-found", f"There is no position @{position}.", reach)
