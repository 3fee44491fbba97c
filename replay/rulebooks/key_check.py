"""Looking for a search key that leaves something out, in turns from all through a game."""

from collections.abc import Hashable, Iterator
from contextlib import suppress
from itertools import cycle, islice
from random import Random
from typing import NamedTuple

from ...events import Entry
from ...projections import Table
from ...rules import RuleSet
from ...rules.offers import Chance
from ...rules.referee import Position, Referee
from ...rules.search.effort import MOVE, POSITION, SECOND, Effort, GivenUp, lead_work
from ...rules.search.node import Unit, outcomes, payoffs
from ...rules.search.paths import Detail, KeyTest, Parting, Path, Paths
from ...rules.search.solving import reads_always
from ...rules.search.watching import Watch, signature, unwatched
from .sampling import is_for_points, random_entry

_MOST_SEARCHES, _MOST_GAMES, _SOME_OUTCOMES = 24, 20, 50
_WORK_AN_ENTRY = 500
"""The games that find turns to search get one entry for this much of the budget."""
_TRIES_FOR_A_SHORTER = 6


class Turn(NamedTuple):
    """The table at the start of a turn, and the entries of a game that led to it."""

    table: Table
    before: tuple[Entry, ...]


class WrongKey(NamedTuple):
    turn: Turn
    parting: Parting


class _Search:
    def __init__(self, rules: RuleSet) -> None:
        self.rules, self.watch, self.luck = rules, Watch(), Random(0)
        self.unit: Unit = "points" if is_for_points(rules) else "win"
        self.watch.note(reads_always(self.unit))

    def turns_with_keys(self, entries_left: float) -> list[Turn]:
        """Play at random, and note what the rules read. The first such turn comes first, and the rest in any order."""
        first, found = Referee(Position(self.rules)).position().boundary, list[Turn]()
        for _ in range(_MOST_GAMES if first else 0):
            referee, entries = Referee(Position(self.rules, first and self.watch.over(first))), list[Entry]()
            last = None
            while referee.offers and (entries_left := entries_left - 1) > 0:
                position = referee.position()
                if referee.key is not None and position.boundary and position.boundary is not last:
                    last = position.boundary
                    found.append(Turn(unwatched(last), tuple(entries[: len(entries) - len(position.entries)])))
                entries.append(random_entry(referee.offers, self.luck))
                referee.take_up(entries[-1])
        return found[:1] + self.luck.sample(found[1:], len(found[1:]))

    def _entries(self, referee: Referee) -> Iterator[Entry]:
        for move in (move for offer in referee.offers if offer.is_play for move in offer.moves()):
            if (listed := outcomes(move)) is not None:
                yield from (entry for entry, _ in listed)
            elif isinstance(move, Chance):
                yield from (move.random_entry(self.luck) for _ in range(_SOME_OUTCOMES))

    def _matters(self, table: Table, parting: Parting) -> bool:
        """Effects that differ matter only if they change the result, or something that the rules read."""
        if parting.differ != "effects":
            return True
        ends = [table.copy().apply_all(path.events) for path in (parting.one, parting.other)]
        for end in (end for end in ends if not end.turns.over):
            self.rules.next_turn(self.rules.play_on(self.watch.over(end)))
        reads = self.watch.reads
        one, other = (payoffs(end, self.rules, self.unit) if end.turns.over else signature(end, reads) for end in ends)
        return one != other

    def _partings(self, paths: Paths, seed: int, is_shortest_first: bool) -> Iterator[Parting]:
        test, firsts = KeyTest(paths, Random(seed), is_thorough=True), dict[Hashable, tuple[int, Path]]()
        (path, referee), waiting, done = paths.root(), list[tuple[Path, Entry]](), 0
        while True:
            place, first = 0, path
            if referee.offers and referee.key is not None:
                place, first = firsts.setdefault(paths.identity(path, referee), (len(firsts), path))
            if first is path:
                edges = [(path, entry) for entry in self._entries(referee)]
                paths.effort.spend(POSITION + MOVE * len(edges))
                waiting += edges
            elif parting := test.parting(place, first, path, referee):
                yield parting
            if done == len(waiting):
                return
            pick = done if is_shortest_first else self.luck.randrange(done, len(waiting))
            waiting[done], waiting[pick] = waiting[pick], waiting[done]
            (path, referee), done = paths.after(*waiting[done]), done + 1

    def parting_in(self, table: Table, effort: Effort, seed: int, is_shortest_first: bool) -> Parting | None:
        """Try each entry from each position of a turn. A turn that is too large is tried better in any order."""
        paths = Paths(Position(self.rules, table), Detail.of(self.watch.reads), effort)
        with suppress(GivenUp):
            for parting in self._partings(paths, seed, is_shortest_first):
                self.watch.note(paths.watch.reads)
                effort.spend(2 * lead_work(self.rules))
                if self._matters(table, parting):
                    # If the rules read more of the table than was thought, the paths may not have been alike.
                    return parting if Detail.of(self.watch.reads) == paths.detail else None
        return None


def wrong_key(rules: RuleSet, work: float = SECOND) -> WrongKey | None:
    """Find two short paths through a turn that have one key, and yet do not go on alike.

    A game with secret hands is never solved, so its keys are only hints.
    """
    if rules.secret_stock:
        return None
    search, left = _Search(rules), work
    for seed, turn in enumerate(islice(cycle(search.turns_with_keys(work / _WORK_AN_ENTRY)), _MOST_SEARCHES)):
        effort = Effort(min(left, work / 3))
        if parting := search.parting_in(turn.table, effort, seed, seed % 2 == 0):
            others = (search.parting_in(turn.table, Effort(work / 10), -n, True) for n in range(_TRIES_FOR_A_SHORTER))
            return WrongKey(turn, min(filter(None, (parting, *others)), key=lambda each: len(each.other.entries)))
        if (left := left - effort.spent) < work / 20:
            break
    return None
