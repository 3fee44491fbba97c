"""Bots that choose a move from a `Node`."""

from collections.abc import Sequence

from ..analysis import Bot, Decision, Luck
from ..offers import Offer
from ..referee import Referee
from .node import Move, Node, Pass, Solution, optional_offers, worth_of


class Searcher(Bot):
    def pick(self, node: Node, luck: Luck) -> Move:
        """Choose one of the node's moves for the player who is to decide."""
        raise NotImplementedError

    def decide(self, referee: Referee, offers: Sequence[Offer], luck: Luck) -> Decision:
        move = self.pick(Node(referee, len(optional_offers(referee.offers)), offers), luck)
        assert not isinstance(move, Pass)
        return move

    def volunteer(self, referee: Referee, offer: Offer, luck: Luck) -> Decision | None:
        move = self.pick(Node(referee, optional_offers(referee.offers).index(offer), [offer]), luck)
        return None if isinstance(move, Pass) else move


class Perfect(Searcher):
    """This bot plays the best move by a solution, and picks at random among equally good ones."""

    looks_ahead = True
    direction = 1

    def solution(self, node: Node) -> Solution:
        raise NotImplementedError

    def pick(self, node: Node, luck: Luck) -> Move:
        moves, solution, seat = node.moves(), self.solution(node), node.referee.rules.players.index(node.who)
        worths = [worth_of(move, node, solution) for move in moves] if len(moves) > 1 else [None]
        own = [self.direction * worth[seat] if worth else 0.0 for worth in worths]
        best = [move for move, worth in zip(moves, own, strict=True) if worth >= max(own) - 1e-9]
        return best[int(luck.chance(node.referee.table.turns.round, node.who, "decide") * len(best))]
