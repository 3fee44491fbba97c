"""A Spades player that counts likely tricks, plays for the contract and then avoids bags. It minds any nil."""

from .sight import DECK, RANK_AT, SPADES, SUITS, Sight, TrickBot, bottom_ranked, highest, lowest, top_ranked

_SIDE_SUITS = SUITS[:3]
_KING = (0, 0.2, 0.65, 0.65, 0.55, 0.35)
_QUEEN = (0, 0, 0.1, 0.3, 0.2)
_RUFFS = (1.3, 0.75, 0.25)
"""The tricks that each brings, by the length of its side suit."""
_SAFE_RANKS = (6, 9, 11)
"""For nil, a suit's three lowest cards may be this high."""


def _likely_tricks(hand: int) -> float:
    spades = hand >> 39
    length = spades.bit_count()
    honours = [bool(spades >> 12 - place & 1) and length > place for place in range(3)]
    tricks = honours[0] + 0.95 * honours[1] + 0.75 * honours[2] + 0.9 * max(0, length - 3)
    ruffs = 0.0
    for place in range(3):
        own = hand >> 13 * place & 0x1FFF
        count = own.bit_count()
        tricks += (own >> 12) * (0.95 if count < 6 else 0.7)
        tricks += _KING[count] + 0.15 * (own >> 12) if own >> 11 & 1 and count < len(_KING) else 0
        tricks += _QUEEN[count] if own >> 10 & 1 and count < len(_QUEEN) else 0
        ruffs += _RUFFS[count] if count < len(_RUFFS) else 0
    return tricks + min(ruffs, 0.7 * (min(length, 3) - sum(honours)) + 0.1 * (length > 3))


def _suits_nil(hand: int) -> bool:
    if (hand & SPADES).bit_count() > 3 or RANK_AT[(hand & SPADES).bit_length()] > 10:
        return False
    excess = 0
    for suit in _SIDE_SUITS:
        own = hand & suit
        for safe in _SAFE_RANKS:
            excess += max(0, RANK_AT[lowest(own).bit_length()] - safe)
            own &= own - 1
    return excess <= 2


def _needs(sight: Sight, seat: int) -> int:
    """The tricks that a seat's side is short of its contract."""
    bids, taken, partner = sight.bids, sight.taken, seat ^ 2
    return (bids[seat] and bids[seat] - taken[seat]) + (bids[partner] and bids[partner] - taken[partner])


def _duck(sight: Sight, legal: int, is_nil: bool) -> int:
    if not sight.led:
        return bottom_ranked(legal & ~SPADES or legal)
    if losing := legal & ~sight.beating:
        return highest(losing & SPADES) or top_ranked(losing)
    return lowest(legal) if sight.waiting and (is_nil or legal & sight.led) else highest(legal)


def _cheapest(legal: int) -> int:
    return bottom_ranked(legal & ~SPADES or legal)


class SpadesBot(TrickBot):
    def bid(self, sight: Sight, seat: int, hand: int, barred: int | None) -> int:
        if sight.bids[seat ^ 2] and self.rules.option("nil") and _suits_nil(hand):
            return 0
        return max(1, min(int(_likely_tricks(hand) + 0.45), 13 - max(0, sight.bids[seat ^ 2])))

    def play(self, sight: Sight, seat: int, hand: int, legal: int) -> int:
        bids, taken, partner = sight.bids, sight.taken, seat ^ 2
        if not (bids[seat] or taken[seat]):
            return _duck(sight, legal, True)
        unseen = DECK ^ (sight.gone | hand)
        if not (bids[partner] or taken[partner]):
            if not sight.led:
                return top_ranked(legal)
            if (winning := legal & sight.beating) and (sight.winner == partner or partner in sight.waiting):
                return highest(winning) if partner in sight.waiting and winning & sight.led else lowest(winning)
        ours, theirs = _needs(sight, seat), _needs(sight, seat ^ 1)
        if sight.led and sight.winner != partner and not (bids[sight.winner] or taken[sight.winner]):
            return _duck(sight, legal, False)
        if ours <= 0 and not 0 < theirs >= sight.left - 1:
            return _duck(sight, legal, False)
        if not sight.led:
            return self._lead(sight, seat, hand, legal, unseen)
        return self._follow(sight, seat, legal, unseen)

    def _lead(self, sight: Sight, seat: int, hand: int, legal: int, unseen: int) -> int:
        voids, ruffed = sight.voids, 0
        if unseen & SPADES:
            for rival in (seat ^ 1, seat ^ 3):
                ruffed |= 0 if voids[rival] & SPADES else voids[rival]
        best, most = 0, -99.0
        for suit in SUITS:
            if not (own := legal & suit):
                continue
            rivals, card = unseen & suit, lowest(own)
            if suit == SPADES:
                card, worth = (highest(own), 4.0 if own.bit_count() > 2 else 0.5) if own > rivals else (card, -2.0)
            elif suit & ruffed or (unseen & SPADES and rivals.bit_count() < 2):
                worth = -1.0
            elif own > rivals:
                card, worth = highest(own), 6.0 + rivals.bit_count() / 10
            elif voids[seat ^ 2] & suit and not voids[seat ^ 2] & SPADES:
                worth = 5.0
            else:
                guards_a_king = (rivals & -highest(own)).bit_count() == 1
                worth = 3.0 - 1.5 * guards_a_king - (0.4 * own.bit_count() if hand & SPADES else 0)
            if worth > most:
                best, most = card, worth
        return best

    def _follow(self, sight: Sight, seat: int, legal: int, unseen: int) -> int:
        winning, threats = legal & sight.beating, unseen & sight.beating & sight.led
        if not winning or (sight.winner == seat ^ 2 and not (sight.waiting and threats)):
            return _cheapest(legal)
        if not (sight.waiting and winning & sight.led):
            return lowest(winning)
        if sure := winning & -highest(unseen & sight.led or 1):
            return lowest(sure)
        return highest(winning) if len(sight.waiting) == 1 else lowest(legal)
