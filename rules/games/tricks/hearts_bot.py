"""A Hearts player that ducks, sheds danger when that is safe, and can go for the moon or stop one."""

from .hand import HandGame
from .sight import BITS, DECK, HEARTS, RANK_AT, SPADES, SUITS, Sight, TrickBot, bottom_ranked, highest, lowest

_OVER_THE_QUEEN = BITS["AS"] | BITS["KS"]
_PLENTY = 8
"""With so many of a suit unseen, everyone is likely to follow it."""


class HeartsBot(TrickBot):
    def __init__(self, rules: HandGame) -> None:
        super().__init__(rules)
        self.queen = BITS["QS"] if rules.option("queen") else 0
        self.points = HEARTS | self.queen

    def play(self, sight: Sight, seat: int, hand: int, legal: int) -> int:
        unseen = DECK ^ (sight.gone | hand)
        if taken := (sight.gone ^ sight.pot) & self.points:
            if taken & sight.won[seat] == taken:
                if card := self._shooting(sight, hand, legal, unseen):
                    return card
            elif (
                sight.led and taken & sight.won[sight.winner] == taken and (card := self._stopping(sight, legal, taken))
            ):
                return card
        if not sight.led:
            return self._lead(sight, seat, hand, legal, unseen)
        return self._follow(sight, legal, unseen) if legal & sight.led else self._discard(hand, legal, unseen)

    def _shooting(self, sight: Sight, hand: int, legal: int, unseen: int) -> int:
        """A card that goes for the moon, if the hand has hardly any that could lose."""
        losers = 0
        for suit in SUITS:
            if (rivals := unseen & suit) and (own := hand & suit):
                rounds = (own & -highest(rivals)).bit_count()
                losers += min(own.bit_count() - rounds, max(0, rivals.bit_count() - 2 * rounds))
        if losers > 1:
            return 0
        if not sight.led:
            return next((highest(legal & suit) for suit in SUITS if legal & suit > unseen & suit), 0)
        return highest(legal & sight.beating) if legal & sight.led else bottom_ranked(legal & ~self.points)

    def _stopping(self, sight: Sight, legal: int, taken: int) -> int:
        """A card that keeps points from the rival who is winning this trick, if the moon is in their sight."""
        if taken.bit_count() < (6 if taken & self.queen else 10):
            return 0
        if legal & sight.led:
            return highest(legal & sight.beating) if sight.pot & self.points else 0
        return bottom_ranked(legal & ~self.points)

    def _lead(self, sight: Sight, seat: int, hand: int, legal: int, unseen: int) -> int:
        queen, voids = self.queen, 0
        for other in sight.waiting:
            voids |= sight.voids[other]
        best, least = 0, 99.0
        for suit in SUITS:
            if not (own := legal & suit):
                continue
            card, rivals = lowest(own & ~queen or own), unseen & suit
            risk = min((rivals & card - 1).bit_count(), 4) / 4 if rivals > card else 1.5 if rivals else 2.0
            if suit == SPADES and queen & (hand | unseen):
                if card >= queen:
                    risk = -1 if card == queen and rivals and not rivals & card - 1 else 3
                elif own >= queen:
                    risk += 0.6
                else:  # It can only draw the queen out.
                    card, risk = highest(own), -0.2
            elif suit != HEARTS and rivals.bit_count() >= _PLENTY and not voids & suit:
                risk *= 0.3
                card = card if queen & unseen else highest(own)
            if (risk := risk + 0.06 * own.bit_count()) < least:
                best, least = card, risk
        return best

    def _follow(self, sight: Sight, legal: int, unseen: int) -> int:
        queen, led = self.queen, sight.led
        losing, harmless = legal & ~sight.beating, legal & ~queen
        if losing & queen:
            return queen
        if not sight.pot & self.points:
            if not sight.waiting or sight.left == 13:
                return highest(harmless)
            if led == SPADES and queen & unseen:
                return highest(legal & ~_OVER_THE_QUEEN or legal)
            plenty = _PLENTY + 2 * bool(queen & unseen) - 3 + len(sight.waiting)
            if (unseen & led).bit_count() >= plenty and not any(sight.voids[other] & led for other in sight.waiting):
                return highest(harmless)
        if losing:
            return highest(losing)
        may_be_beaten = sight.waiting and unseen & led > lowest(harmless)
        return lowest(harmless) if may_be_beaten else highest(harmless)

    def _discard(self, hand: int, legal: int, unseen: int) -> int:
        queen = self.queen
        if legal & queen:
            return queen
        if queen & unseen and legal & _OVER_THE_QUEEN:
            return highest(legal & _OVER_THE_QUEEN)
        best, most = 0, -99.0
        for suit in SUITS:
            if own := legal & suit:
                rivals = unseen & suit
                under = (rivals & lowest(own) - 1).bit_count()
                danger = RANK_AT[own.bit_length()] + min(under, 5) * 1.5 - own.bit_count() + 2 * (suit == HEARTS)
                if not rivals or (suit == SPADES and queen & (hand | unseen)):
                    danger -= 15
                if danger > most:
                    best, most = highest(own), danger
        return best
