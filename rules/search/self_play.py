"""Games of a policy against itself. They advance in step, so that one call of the net serves them all."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...events import Entry
from ..analysis import Luck, filled
from ..offers import Chance
from ..referee import Position, Referee
from ..ruleset import RuleSet
from .features import Places, tally
from .menus import MOVE_BYTES, move_at
from .node import Move, Node, Pass, outcomes
from .policy import Policy, SampledMove

LONGEST_GAME = 2_500
"""A game is given up after this many moves."""
_MOST_BRANCHES = 14
_PROBES_FOR_DOUBT = 1.5
_LEAST_PROBING = 0.01


class Observation(NamedTuple):
    """A position where a player decided, or where a turn began."""

    position: bytes
    places: list[int]
    """Each seat's place. `tallies` is by seat too."""
    tallies: list[float]
    is_whole: bool
    """Whether all that matters can be seen: at the start of a turn, or with a key."""
    menu: bytes
    """The encoded moves, which are empty if nothing was decided."""


class Branch(NamedTuple):
    """One outcome of one move, played on to the next observation or to the end."""

    decision: int
    move: int
    weight: float
    """The outcome's probability, divided by the probability that the decision was probed."""
    game: "Game"


class Game:
    """One game of self-play.

    Where a decision is a gamble with few outcomes, one throw says little about it. Such a decision is judged only by
    probes, which try every outcome of every move. Probes are slow, so most go where the policy is in doubt.
    """

    def __init__(self, referee: Referee, luck: Luck, policy: Policy, viewer: str) -> None:
        self.referee = referee
        self._viewer = viewer
        """The player who decided last. Seeing a whole turn from one seat makes the critic's errors cancel."""
        self.observations: list[Observation] = []
        self.picks: list[SampledMove] = []
        """There is one for each observation that has a menu."""
        self.gambles: list[int] = []
        """The numbers of the decisions that only probes judge."""
        self.branches: list[Branch] = []
        self.moves = self.events = 0
        self._node, self._luck, self._policy = Node(referee), luck, policy

    def _enter(self, entry: Entry) -> None:
        self.events += len(self.referee.take_up(entry))
        self._node = Node(self.referee)

    def _play(self, move: Move) -> None:
        self.moves += move.cost() if isinstance(move, Chance) else 1
        if isinstance(move, Pass):
            self._node = self._node.after(move)
        else:
            self._enter(filled(move, self.referee.table.turns.round, self._luck))

    def take(self, pick: SampledMove, probes: bool) -> None:
        if probes and self._is_a_gamble():
            self.gambles.append(len(self.picks))
            chance = min(1.0, _LEAST_PROBING + _PROBES_FOR_DOUBT * pick.doubt)
            if self._policy.generator.random() < chance:
                self._probe(1 / chance)
        self.picks.append(pick)
        self._play(move_at(self._node.offers, pick.move))

    def _is_a_gamble(self) -> bool:
        observation = self.observations[-1]
        rolls = [offer.outcome_count() for offer in self._node.offers if isinstance(offer, Chance)]
        return (
            observation.is_whole and bool(rolls) and sum(rolls) + len(observation.menu) // MOVE_BYTES <= _MOST_BRANCHES
        )

    def _probe(self, weight: float) -> None:
        position = self.referee.position()
        for index in range(len(self.observations[-1].menu) // MOVE_BYTES):
            move = move_at(self._node.offers, index)
            assert not isinstance(move, Pass)
            for entry, chance in outcomes(move) or ():
                game = Game(Referee(position, rewinds=False), self._luck, self._policy, self._viewer)
                game.moves = 3 + len(position.entries) // 2
                game._enter(entry)
                game.reaches_a_decision(or_a_turn=True)
                self.branches.append(Branch(len(self.picks), index, weight * chance, game))

    def reaches_a_decision(self, or_a_turn: bool = False) -> bool:
        """Play on until a player has to decide. Those who are not players choose at random."""
        referee, players, policy = self.referee, self.referee.rules.players, self._policy
        while (offers := self._node.offers) and self.moves < LONGEST_GAME:
            if look := referee.next_look():
                self._play(look)
                continue
            first, who = offers[0], offers[0].actor
            is_luck = len(offers) == 1 and isinstance(first, Chance)
            count = 1
            if referee.turn_is_fresh or not is_luck:
                if who in players and not is_luck:
                    self._viewer = who
                places = policy.features.places(referee.table, self._viewer)
                menu = b"" if is_luck else policy.menus.of(offers, places)
                count = max(1, len(menu) // MOVE_BYTES)
                if count > 1 and who in players:
                    self._note(places, menu)
                    return True
                if referee.turn_is_fresh:
                    self._note(places, b"")
                    if or_a_turn:
                        return True
            self._play(move_at(offers, int(policy.generator.integers(count)) if count > 1 else 0))
        return False

    def _note(self, places: Places, menu: bytes) -> None:
        referee, players = self.referee, self.referee.rules.players
        position = self._policy.features.of(self._node, places)
        tallies = [tally(referee.table, player) for player in players]
        is_whole = referee.turn_is_fresh or referee.key is not None
        self.observations.append(Observation(position, [places[player] for player in players], tallies, is_whole, menu))


def play_games(
    rules: RuleSet, lucks: Sequence[Luck], policy: Policy, probes: bool, pulse: Callable[[], None]
) -> list[Game]:
    games = waiting = [Game(Referee(Position(rules), probes), luck, policy, rules.players[0]) for luck in lucks]
    while waiting := [game for game in waiting if game.reaches_a_decision()]:
        observations = [game.observations[-1] for game in waiting]
        picks = policy.sample(
            [observation.position for observation in observations], [observation.menu for observation in observations]
        )
        for game, pick in zip(waiting, picks, strict=True):
            game.take(pick, probes)
        pulse()
    return games
