"""What everyone has seen of a hand, in plain numbers, and the bot that plays from that and its own cards.

A card is one bit, and a set of cards is the sum of their bits. Within a suit, a higher card is a larger number.
"""

from collections.abc import Iterable, Sequence
from typing import Self

from ....events import Chose
from ... import Table
from ...analysis import Bot, Decision, Luck
from ...offers import Offer
from ...referee import Referee
from . import trick
from .bid import Bid
from .hand import HandGame, written

NAMES = [card for suit in "CDHS" for card in reversed(trick.SUITS[suit])]
BITS = {card: 1 << place for place, card in enumerate(NAMES)}
SUITS = CLUBS, DIAMONDS, HEARTS, SPADES = tuple(0x1FFF << 13 * suit for suit in range(4))
DECK = sum(SUITS)
TRUMPS = dict(zip("CDHS", SUITS, strict=True))
SUIT_AT = [0, *(suit for suit in SUITS for _ in range(13))]
RANK_AT = [0, *range(2, 15)] + [*range(2, 15)] * 3
"""Both go by a card's `bit_length`. An ace's rank is 14."""
NO_BID = -1


def bits(cards: Iterable[str]) -> int:
    return sum(map(BITS.__getitem__, cards))


def highest(cards: int) -> int:
    """Of some cards in one suit. It is 0 if there are none."""
    return 1 << cards.bit_length() >> 1


def lowest(cards: int) -> int:
    return cards & -cards


def top_ranked(cards: int) -> int:
    """Of cards in any suits."""
    best = best_rank = 0
    for suit in SUITS:
        if (rank := RANK_AT[length := (cards & suit).bit_length()]) > best_rank:
            best, best_rank = 1 << length - 1, rank
    return best


def bottom_ranked(cards: int) -> int:
    best, best_rank = 0, 15
    for suit in SUITS:
        if (own := cards & suit) and (rank := RANK_AT[(own & -own).bit_length()]) < best_rank:
            best, best_rank = own & -own, rank
    return best


class Sight:
    """Lists go by seat. `orders` has the seats that play to a trick, in order, for each seat that may lead it."""

    __slots__ = ("beating", "bids", "gone", "led", "left", "orders", "pot", "taken", "trump", "voids", "waiting",
                 "winner", "won")  # fmt: skip

    def __init__(self, orders: Sequence[Sequence[int]], first: int, cards: int, trump: int) -> None:
        seats = len(orders)
        self.orders, self.trump, self.left = orders, trump, cards
        """`left` counts the tricks that are not over."""
        self.bids, self.taken = [NO_BID] * seats, [0] * seats
        self.won, self.voids = [0] * seats, [0] * seats
        """The cards in each seat's tricks, and the suits that it has failed to follow."""
        self.gone = self.pot = self.led = self.beating = 0
        """The cards played, those on the table, the suit led, and the cards that beat all those on the table."""
        self.winner = first
        self.waiting: Sequence[int] = ()
        """The seats that play to this trick after the one that is choosing."""

    @classmethod
    def at(cls, rules: HandGame, table: Table) -> Self:
        """It reads nothing of anyone's hand. The first seat that is `waiting` is the one to play."""
        seat_of, progress, playing = rules.players.index, rules.progress(table), rules.playing(table)
        seats = [seat_of(who) for who in playing]
        orders = [
            [s for s in seats if s >= first] + [s for s in seats if s < first] for first in range(len(rules.players))
        ]
        sight = cls(orders, seat_of(rules.in_turn(table)[0]), rules.cards(table), TRUMPS.get(rules.trump(table), 0))
        for who, bid in written(table, "bid").items():
            sight.bids[seat_of(who)] = bid
        for each in (*progress.done, progress.trick):
            for who, card in each.plays:
                sight.lay(seat_of(who), BITS[card])
            if each is not progress.trick:
                sight.close_trick()
        sight.waiting = list(map(seat_of, progress.waiting))
        return sight

    def copy(self) -> Self:
        other = type(self)(self.orders, self.winner, self.left, self.trump)
        other.bids, other.taken, other.won, other.voids = self.bids[:], self.taken[:], self.won[:], self.voids[:]
        other.gone, other.pot, other.led, other.beating = self.gone, self.pot, self.led, self.beating
        other.waiting = self.waiting
        return other

    def lay(self, seat: int, card: int) -> None:
        self.gone |= card
        self.pot |= card
        if not self.led:
            self.led = SUIT_AT[card.bit_length()]
        else:
            if not card & self.led:
                self.voids[seat] |= self.led
            if not card & self.beating:
                return
        self.winner = seat
        self.beating = self.trump & -2 * card if card & self.trump else self.led & -2 * card | self.trump

    def close_trick(self) -> None:
        self.taken[self.winner] += 1
        self.won[self.winner] |= self.pot
        self.left -= 1
        self.pot = self.led = self.beating = 0


class TrickBot(Bot):
    """`bid` and `play` get only what all have seen and the seat's own hand. The shortcut calls them too."""

    def __init__(self, rules: HandGame) -> None:
        self.rules = rules

    def bid(self, sight: Sight, seat: int, hand: int, barred: int | None) -> int:
        raise NotImplementedError

    def play(self, sight: Sight, seat: int, hand: int, legal: int) -> int:
        """It is asked only where several cards are legal."""
        raise NotImplementedError

    def decide(self, referee: Referee, offers: Sequence[Offer], luck: Luck) -> Decision:
        offer, table = offers[0], referee.table
        if len(picks := offer.picks()) == 1:
            return offer.move(picks[0])
        sight, seat = Sight.at(self.rules, table), self.rules.players.index(offer.actor)
        hand, sight.waiting = bits(table.hands.cards(offer.actor)), sight.waiting[1:]
        if isinstance(offer, Bid):
            return Chose(offer.actor, offer.verb, (str(self.bid(sight, seat, hand, offer.barred)),))
        card = self.play(sight, seat, hand, bits(card for (card,) in picks))
        return Chose(offer.actor, offer.verb, (NAMES[card.bit_length() - 1],))


class Simple(TrickBot):
    """It bids an even share. It plays its highest card while it needs tricks, and otherwise its lowest."""

    def bid(self, sight: Sight, seat: int, hand: int, barred: int | None) -> int:
        share = sight.left // len(sight.orders[0])
        return share + (share == barred)

    def play(self, sight: Sight, seat: int, hand: int, legal: int) -> int:
        return top_ranked(legal) if sight.taken[seat] < sight.bids[seat] else bottom_ranked(legal)
