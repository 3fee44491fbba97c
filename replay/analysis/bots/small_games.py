"""A game that is small enough to solve whole. It is solved once, and what each turn's start is worth is kept.

Any other position then needs only the graph of its own turn.
"""

from ast import literal_eval
from collections.abc import Hashable, Iterator, Sequence
from functools import partial
from hashlib import blake2b
from itertools import islice
from random import Random
from typing import Any, cast

from ....projections import Table
from ....rules import RuleSet
from ....rules.analysis import Arrays, Progress
from ....rules.referee import Position, Referee
from ....rules.search.attempts import TurnAttempts
from ....rules.search.effort import MOST_POSITIONS, SECOND, Effort, GivenUp
from ....rules.search.node import Node, Unit, payoffs
from ....rules.search.sizing import survey
from ....rules.search.solving import Solver
from ....rules.search.watching import Read, signature
from ...rulebooks.sampling import is_for_points, random_entry
from ..luck import KeyedLuck

VERSION = 1
"""Raise it with any change to which games are solved, or to how their values are kept."""
_WORK = 48 * SECOND
_ENTRIES_TO_COMPARE = 8_000

sizing_luck = partial(KeyedLuck, "size")


def unit_of(rules: RuleSet) -> Unit:
    return "points" if is_for_points(rules) else "win"


def _by_seat(value: Any, seats: dict[str, bytes]) -> object:
    """A value as a literal that is the same in any process, and that has each player's seat for their name."""
    if isinstance(value, str):
        return seats.get(value) or str.__str__(value)
    if isinstance(value, tuple | frozenset):
        items = [_by_seat(item, seats) for item in cast("tuple[Any, ...]", value)]
        return tuple(items) if isinstance(value, tuple) else sorted(items, key=ascii)
    return value if value is None or type(value) in (int, bool) else ascii(value)


def _by_name(value: Any, players: Sequence[str]) -> Any:
    if isinstance(value, tuple | list):
        return tuple(_by_name(item, players) for item in cast("Sequence[Any]", value))
    return players[int(value)] if isinstance(value, bytes) else value


def _seats(rules: RuleSet) -> dict[str, bytes]:
    return {player: b"%d" % seat for seat, player in enumerate(rules.players)}


def _digest(found: Hashable, seats: dict[str, bytes]) -> int:
    return int.from_bytes(blake2b(ascii(_by_seat(found, seats)).encode(), digest_size=8).digest(), signed=True)


def solve_whole(rules: RuleSet, progress: Progress, start: Position | None = None) -> Arrays:
    """Solve a game from its start, or from a position. There are no arrays if it is too large."""
    import numpy as np

    referee, effort = Referee(start or Position(rules)), Effort(_WORK)
    if not referee.offers:
        return {}
    start = start or referee.position()
    try:
        outlook = survey(start, effort, sizing_luck, partial(progress, 0, MOST_POSITIONS))
    except GivenUp:
        return {}
    if not (solved := Solver(rules, unit_of(rules), Random).solve(start, progress, effort, None, outlook)):
        return {}
    seats = _seats(rules)
    rows = sorted((_digest(found, seats), worth) for found, worth in solved.turn_starts())
    return {
        "reads": np.frombuffer(ascii(_by_seat(solved.reads, seats)).encode(), np.uint8),
        "tables": np.array([digest for digest, _ in rows], np.int64),
        "worths": np.array([worth for _, worth in rows]),
        "turn_work": np.array(solved.most_work_in_a_turn()),
        "has_a_loser": np.array(solved.has_a_loser),
    }


class TurnStarts:
    """The `Solution` for the start of each turn, from the arrays that `solve_whole` made."""

    def __init__(self, rules: RuleSet, arrays: Arrays) -> None:
        self.rules, self._arrays, self._seats = rules, arrays, _seats(rules)
        self.unit: Unit = unit_of(rules)
        self.reads = [Read(*read) for read in _by_name(literal_eval(arrays["reads"].tobytes().decode()), rules.players)]
        self.has_a_loser = bool(arrays["has_a_loser"])

    def digest(self, table: Table) -> int:
        return _digest(signature(table, self.reads), self._seats)

    def at(self, table: Table) -> Sequence[float] | None:
        """It is None for a table that only a ruling can lead to."""
        digest, tables = self.digest(table), self._arrays["tables"]
        row = int(tables.searchsorted(digest))
        return self._arrays["worths"][row].tolist() if row < len(tables) and tables[row] == digest else None

    def worth(self, node: Node) -> Sequence[float] | None:
        position = node.referee.position()
        return self.at(position.boundary) if position.boundary and not (position.entries or node.passed) else None

    def attempts(self, solver: Solver, boundary: Table, budget: float) -> TurnAttempts:
        """The budget is given room for the game's largest turn, whatever that took."""
        budget += 2 * int(self._arrays["turn_work"])
        return TurnAttempts(solver, boundary, sizing_luck, budget, self.at, self.reads)

    def _random_play(self) -> Iterator[object]:
        luck = Random(0)
        while True:
            referee = Referee(Position(self.rules))
            while referee.offers:
                yield len(referee.offers), self.digest(referee.table) if referee.turn_is_fresh else None
                referee.take_up(random_entry(referee.offers, luck))
            yield payoffs(referee.table, self.rules, self.unit)

    def serves(self, other: RuleSet) -> bool:
        """Whether random games go the same way under other names. They do not if a tie goes by the alphabet, say."""
        games = zip(self._random_play(), TurnStarts(other, self._arrays)._random_play(), strict=True)
        return all(ours == theirs for ours, theirs in islice(games, _ENTRIES_TO_COMPARE))
