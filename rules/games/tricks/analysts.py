"""The bots of these games, and their shortcut, which plays hands on plain numbers."""

from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar, Generic, TypeVar

from ....events import Chose, Entry
from ... import Table
from ...analysis import Analyst, Guess, Luck, Unit, shares
from .bidding import BiddingGame
from .commentary import TrickCommentary
from .hand import HandGame
from .hearts import FIRST_LEAD, QUEEN, Hearts
from .hearts_bot import HeartsBot
from .oh_hell import OhHell
from .oh_hell_bot import OhHellBot
from .sight import BITS, HEARTS, NO_BID, SPADES, TRUMPS, Sight, Simple, TrickBot, bits
from .spades import Spades
from .spades_bot import SpadesBot

Rules = TypeVar("Rules", bound=HandGame)
_FIRST_LEAD, _QUEEN = BITS[FIRST_LEAD], BITS[QUEEN]
_CARDS = list(BITS.values())


def dealt(luck: Luck, hand: int, seats: Sequence[int], cards: int) -> dict[int, int]:
    """By seat, the cards of a hand that is still to come."""
    deck = [card for _, card in sorted(zip(luck.numbers(f"hand {hand}", len(_CARDS)), _CARDS, strict=True))]
    return {seat: sum(deck[place * cards : (place + 1) * cards]) for place, seat in enumerate(seats)}


class TrickAnalyst(Analyst, Generic[Rules]):
    shortcut_versions = {"hearts": 2, "spades": 2, "oh-hell": 2}
    bot: ClassVar[type[TrickBot]]

    def __init__(self, rules: Rules) -> None:
        self.rules, self.players = rules, {"default": self.bot(rules), "simple": Simple(rules)}
        self.has_bids = isinstance(rules, BiddingGame)
        self.has_hook = isinstance(rules, BiddingGame) and rules.has_hook()
        self.commentary = (
            TrickCommentary(rules, rules.points_in) if isinstance(rules, Hearts) else TrickCommentary(rules)
        )
        super().__init__(**self.players)

    def unbound(self, sight: Sight, hand: int) -> int:
        """The legal cards of a hand that leads, or that cannot follow suit."""
        return hand

    def points(self, sight: Sight, bags: list[int]) -> list[int]:
        """Each seat's score for a hand that is over. It brings `bags` up to date."""
        raise NotImplementedError

    def is_over(self, hand: int, scores: Sequence[int]) -> bool:
        raise NotImplementedError

    def cards(self, hand: int) -> int:
        return 13

    def turned(self, luck: Luck, hand: int) -> int:
        """The trump of a hand for which none has been named."""
        return 0

    def first_to_play(self, sight: Sight, hands: Mapping[int, int]) -> int:
        return sight.winner

    def _bid(self, bot: TrickBot, sight: Sight, hands: Mapping[int, int]) -> None:
        order, bids = sight.orders[sight.winner], sight.bids
        for seat in order:
            if bids[seat] == NO_BID:
                is_hooked = self.has_hook and seat == order[-1]
                barred = sight.left - sum(bids[other] for other in order[:-1]) if is_hooked else None
                bids[seat] = bot.bid(sight, seat, hands[seat], barred)

    def _play(self, bot: TrickBot, sight: Sight, hands: dict[int, int], card: int = 0) -> None:
        """Play a hand to its end, starting with `card` if there is one."""
        queue, choose, lay, unbound = sight.waiting, bot.play, sight.lay, self.unbound
        if not sight.gone:
            if self.has_bids:
                self._bid(bot, sight, hands)
            queue = sight.orders[self.first_to_play(sight, hands)]
        while sight.left:
            for place, seat in enumerate(queue, 1):
                hand = hands[seat]
                card = card or hand & sight.led or unbound(sight, hand)
                if card & card - 1:
                    sight.waiting = queue[place:]
                    card = choose(sight, seat, hand, card)
                hands[seat] = hand ^ card
                lay(seat, card)
                card = 0
            sight.close_trick()
            queue = sight.orders[sight.winner]

    def _winners(
        self, bot: TrickBot, start: Sight, table: Table, scores: list[int], bags: list[int], luck: Luck
    ) -> list[int]:
        """Play the hands that follow the table's."""
        rules, orders, seats, hand = self.rules, start.orders, start.orders[0], table.turns.round
        first = rules.players.index(rules.in_turn(table)[0])
        while not self.is_over(hand, scores):
            hand, first = hand + 1, orders[first][1]
            sight = Sight(orders, first, self.cards(hand), self.turned(luck, hand))
            self._play(bot, sight, dealt(luck, hand, seats, sight.left))
            scores = [score + points for score, points in zip(scores, self.points(sight, bags), strict=True)]
        best = (min if rules.lowest_wins else max)(scores[seat] for seat in seats)
        return [seat for seat in seats if scores[seat] == best]

    def finish_hand(
        self, table: Table, move: Entry | None, guesses: Iterable[Guess], bot: str, unit: Unit
    ) -> list[Sequence[float]] | None:
        rules, player = self.rules, self.players.get(bot)
        if not (player and self.has_shortcut(rules.header) and rules.takes_cards(table)):
            return None
        start, card, seat_of = Sight.at(rules, table), 0, rules.players.index
        if isinstance(move, Chose) and move.verb == "bid":
            start.bids[seat_of(move.actor)] = int(move.words[0])
        elif isinstance(move, Chose) and move.verb == "play":
            card = BITS[move.words[0]]
        elif move:
            return None
        scores = [table.scores.whole(who) for who in rules.players]
        carried = [table.counters["bags", who] for who in rules.players]
        needs_trump, results = not rules.trump(table), list[Sequence[float]]()
        for hands, luck in guesses:
            sight, bags = start.copy(), carried.copy()
            if needs_trump:
                sight.trump = self.turned(luck, table.turns.round)
            self._play(player, sight, {seat_of(who): bits(cards) for who, cards in hands.items()}, card)
            points = self.points(sight, bags)
            if unit == "points":
                results.append(list(map(float, points)))
            else:
                totals = [score + more for score, more in zip(scores, points, strict=True)]
                results.append(shares(self._winners(player, start, table, totals, bags, luck), len(scores)))
        return results


class HeartsAnalyst(TrickAnalyst[Hearts]):
    bot, batch = HeartsBot, 80

    def __init__(self, rules: Hearts) -> None:
        super().__init__(rules)
        self.hand_scale = rules.every_point
        self._harmless = ~(HEARTS | _QUEEN if rules.option("queen") else HEARTS)

    def first_to_play(self, sight: Sight, hands: Mapping[int, int]) -> int:
        return next(seat for seat, hand in hands.items() if hand & _FIRST_LEAD)

    def unbound(self, sight: Sight, hand: int) -> int:
        if sight.left == 13:
            return (hand & self._harmless or hand) if sight.led else _FIRST_LEAD
        return hand if sight.led or sight.gone & (HEARTS | _QUEEN) else hand & ~HEARTS or hand

    def points(self, sight: Sight, bags: list[int]) -> list[int]:
        heart, queen, every = self.rules.option("heart"), self.rules.option("queen"), self.rules.every_point
        points = [heart * (won & HEARTS).bit_count() + queen * bool(won & _QUEEN) for won in sight.won]
        if every not in points:
            return points
        return [-each if self.rules.option("moon") == "subtract" else every - each for each in points]

    def is_over(self, hand: int, scores: Sequence[int]) -> bool:
        return max(scores) >= self.rules.option("goal")


class SpadesAnalyst(TrickAnalyst[Spades]):
    bot, batch = SpadesBot, 100

    def __init__(self, rules: Spades) -> None:
        super().__init__(rules)
        self.hand_scale = 20 * rules.option("trick")

    def turned(self, luck: Luck, hand: int) -> int:
        return SPADES

    def unbound(self, sight: Sight, hand: int) -> int:
        return hand if sight.led or sight.gone & SPADES else hand & ~SPADES or hand

    def points(self, sight: Sight, bags: list[int]) -> list[int]:
        option, points = self.rules.option, [0, 0]
        for side in (0, 1):
            contract = over = spilt = 0
            for bid, taken in zip(sight.bids[side::2], sight.taken[side::2], strict=True):
                if bid:
                    contract, over = contract + bid, over + taken - bid
                else:
                    spilt += taken
                    points[side] += -option("nil") if taken else option("nil")
            new = max(0, over) + spilt
            penalties, bags[side] = divmod(bags[side] + new, option("bag-limit"))
            points[side] += option("trick") * (contract if over >= 0 else -contract)
            points[side] += new * option("bag") - penalties * option("bag-penalty")
        return points * 2

    def is_over(self, hand: int, scores: Sequence[int]) -> bool:
        one, other = scores[:2]
        return (one != other and max(one, other) >= self.rules.option("goal")) or self.rules.is_hopeless(one, other)

    def finish_hand(
        self, table: Table, move: Entry | None, guesses: Iterable[Guess], bot: str, unit: Unit
    ) -> list[Sequence[float]] | None:
        is_conceded = move is None and self.rules.may_concede(table)
        return None if is_conceded else super().finish_hand(table, move, guesses, bot, unit)


class OhHellAnalyst(TrickAnalyst[OhHell]):
    bot = OhHellBot

    def __init__(self, rules: OhHell) -> None:
        super().__init__(rules)
        self.hand_scale = max(1, 2 * rules.option("bonus") + 5 * rules.option("trick"))
        self.batch = min(100, 1_500 // (len(rules.players) * max(rules.hands)))  # Large hands are slow to play.

    def cards(self, hand: int) -> int:
        return self.rules.hands[hand - 1]

    def turned(self, luck: Luck, hand: int) -> int:
        return TRUMPS["SHDC"[int(4 * luck.chance(hand, "table", "trump"))]]

    def points(self, sight: Sight, bags: list[int]) -> list[int]:
        playing, worth = sight.orders[0], self.rules.worth
        return [worth(bid, sight.taken[seat]) if seat in playing else 0 for seat, bid in enumerate(sight.bids)]

    def is_over(self, hand: int, scores: Sequence[int]) -> bool:
        return hand >= len(self.rules.hands)
