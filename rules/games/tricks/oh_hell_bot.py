"""An Oh Hell player that gives each card a chance of taking a trick, and plays to keep its bid in reach."""

from math import exp

from .hand import HandGame
from .sight import DECK, NO_BID, SUITS, Sight, TrickBot

_SPREAD, _SPREAD_A_TRICK = 0.45, 0.9
"""Twice the variance of the tricks to come: with none expected, and for each that is."""
_KEEN, _SHY = 0.85, 0.3
"""How likely a rival is to beat a card when they can, if they need a trick and if they do not."""
_CLASH, _SIDE_CLASH, _RUFFING = 0.1, 0.75, 0.7
_HEED = 0.2
"""How far the earlier bids are taken to say what is left."""


def _prospects(sight: Sight, hand: int, unseen: int) -> dict[int, float]:
    """Each card's chance of taking a trick, if it is kept for one."""
    cards, trump, rivals = sight.left, sight.trump, len(sight.orders[0]) - 1
    share = min(0.99, cards / (unseen.bit_count() or 1))
    held = min(0.99, rivals * share)
    has_trumps = _RUFFING * (1 - (1 - share) ** (unseen & trump).bit_count()) if cards > 1 else 0
    reached = 1 - 0.72**cards
    found: dict[int, float] = {}
    for suit in SUITS:
        if not (own := hand & suit):
            continue
        others = unseen & suit
        if suit == trump:
            survives, safe = 1 - held / cards * (1 + _CLASH * (cards - 1)), 1.0
        else:
            survives, safe = 1 - held * _SIDE_CLASH, reached
        length = others.bit_count()
        while own:
            own ^= (card := 1 << own.bit_length() - 1)
            if suit != trump:
                safe *= (1 - has_trumps * (1 - share) ** length) ** rivals
                length = length // 2 - 1 if length > 2 else 0
            found[card] = safe * survives ** (others & -card).bit_count()
    return found


class OhHellBot(TrickBot):
    def __init__(self, rules: HandGame) -> None:
        super().__init__(rules)
        self.bonus, self.trick = rules.option("bonus"), rules.option("trick")
        self.is_exact = rules.option("scoring") == "exact"

    def bid(self, sight: Sight, seat: int, hand: int, barred: int | None) -> int:
        unseen, order, cards = DECK ^ hand, sight.orders[sight.winner], sight.left
        prospects = _prospects(sight, hand, unseen)
        expected = sum(prospects.values())
        if seat == order[0]:  # Its first card is sure to be in the suit that is led.
            sight.waiting = order[1:]
            expected += (
                max(0, *(chance - prospects[card] for card, chance in self._chances(sight, hand, unseen))) / cards
            )
        earlier = [sight.bids[other] for other in order if sight.bids[other] != NO_BID]
        expected += _HEED * (len(earlier) * (cards - expected) / (len(order) - 1) - sum(earlier)) * min(1, expected)
        return min((bid for bid in range(cards + 1) if bid != barred), key=lambda bid: abs(bid - expected))

    def _chances(self, sight: Sight, legal: int, unseen: int) -> list[tuple[int, float]]:
        """Each legal card's chance of taking this trick."""
        trump, share = sight.trump, min(0.99, sight.left / (unseen.bit_count() or 1))
        has_trumps = 1 - (1 - share) ** (unseen & trump).bit_count()
        wills = [
            (sight.voids[other], _SHY if sight.bids[other] == sight.taken[other] and sight.left > 1 else _KEEN)
            for other in sight.waiting
        ]
        found: list[tuple[int, float]] = []
        for suit in SUITS:
            if not (own := legal & suit):
                continue
            led, others = sight.led or suit, unseen & suit
            lacks, beaten, safe = (1 - share) ** (unseen & led).bit_count(), 0.0, 1.0
            for voids, will in wills:
                cannot_follow = 1 if voids & led else lacks
                if not voids & suit:
                    beaten += will * share * (1 if suit == led else cannot_follow)
                if suit != trump and not voids & trump:
                    safe *= 1 - will * cannot_follow * has_trumps
            winning, survives = sight.beating if sight.led else suit, max(0.05, 1 - beaten)
            while own:
                own ^= (card := own & -own)
                found.append((card, safe * survives ** (others & -card).bit_count() if card & winning else 0.0))
        return found

    def play(self, sight: Sight, seat: int, hand: int, legal: int) -> int:
        unseen, later = DECK ^ (sight.gone | hand), sight.left - 1
        prospects = _prospects(sight, hand, unseen)
        total, need = sum(prospects.values()), sight.bids[seat] - sight.taken[seat]
        prize, a_trick = (
            (self.bonus + self.trick * sight.bids[seat], 0.01) if self.is_exact else (self.bonus, self.trick)
        )
        best, most = 0, -1.0
        for card, chance in self._chances(sight, legal, unseen):
            rest = total - prospects[card]
            spread, worth = _SPREAD + _SPREAD_A_TRICK * rest, a_trick * (chance + rest)
            if chance and 0 < need <= later + 1:
                worth += prize * chance * exp(-((need - 1 - rest) ** 2) / spread)
            if 0 <= need <= later:
                worth += prize * (1 - chance) * exp(-((need - rest) ** 2) / spread)
            if worth > most:
                best, most = card, worth
        return best
