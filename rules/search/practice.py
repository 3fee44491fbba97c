"""Games of a policy against itself. They advance in step, so that one call of the net serves them all."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..analysis import Luck, filled
from ..offers import Draw, Roll
from ..referee import Position, Referee
from ..ruleset import RuleSet
from .features import Places, tally
from .menus import MOVE_BYTES, move_at
from .policy import Policy
from .view import Move, Node, Pass

LONGEST_GAME = 2_500
"""In moves. A game is given up after so many."""


class Moment(NamedTuple):
    """A position where a player decided, or where a turn began."""

    position: bytes
    places: list[int]
    """By seat, as `tallies` is."""
    tallies: list[float]
    is_whole: bool
    """Whether all that matters can be seen: at the start of a turn, or with a key."""
    menu: bytes
    """Empty if nothing was decided."""


class Game:
    def __init__(self, rules: RuleSet, luck: Luck, policy: Policy) -> None:
        self.referee = Referee(Position(rules), rewinds=False)
        self.moments: list[Moment] = []
        self.picks: list[tuple[int, float]] = []
        """For each moment with a menu, the move's index and the logarithm of its chance."""
        self.moves = self.events = 0
        self._node, self._luck, self._policy = Node(self.referee), luck, policy

    def play(self, move: Move) -> None:
        referee = self.referee
        self.moves += 1
        if isinstance(move, Pass):
            self._node = self._node.after(move)
            return
        self.events += len(referee.take_up(filled(move, referee.table.turns.round, self._luck)))
        if isinstance(move, Roll):
            self.events += move.count // 16
        self._node = Node(referee)

    def pick(self, index: int, log_chance: float) -> None:
        self.picks.append((index, log_chance))
        self.play(move_at(self._node.offers, index))

    def reaches_a_decision(self) -> bool:
        """Play on until a player has to decide. Those who are not players choose at random."""
        referee, players, policy = self.referee, self.referee.rules.players, self._policy
        while (offers := self._node.offers) and self.moves < LONGEST_GAME:
            first, who = offers[0], offers[0].actor
            is_luck = len(offers) == 1 and isinstance(first, Roll | Draw)
            count = 1
            if referee.turn_is_fresh or not is_luck:
                places = policy.features.places(referee.table, who if who in players else players[0])
                menu = b"" if is_luck else policy.menus.of(offers, places)
                count = max(1, len(menu) // MOVE_BYTES)
                if count > 1 and who in players:
                    self._note(places, menu)
                    return True
                if referee.turn_is_fresh:
                    self._note(places, b"")
            self.play(move_at(offers, int(policy.generator.integers(count)) if count > 1 else 0))
        return False

    def _note(self, places: Places, menu: bytes) -> None:
        referee, players = self.referee, self.referee.rules.players
        position = self._policy.features.of(self._node, places)
        tallies = [tally(referee.table, player) for player in players]
        is_whole = referee.turn_is_fresh or referee.key is not None
        self.moments.append(Moment(position, [places[player] for player in players], tallies, is_whole, menu))


def practise(rules: RuleSet, lucks: Sequence[Luck], policy: Policy, pulse: Callable[[], None]) -> list[Game]:
    games = waiting = [Game(rules, luck, policy) for luck in lucks]
    while waiting := [game for game in waiting if game.reaches_a_decision()]:
        moments = [game.moments[-1] for game in waiting]
        picks = policy.sample([moment.position for moment in moments], [moment.menu for moment in moments])
        for game, index, log_chance in zip(waiting, *picks, strict=True):
            game.pick(index, log_chance)
        pulse()
    return games
