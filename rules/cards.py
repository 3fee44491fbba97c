"""The 52 playing cards and the joker, and the ways that people write them."""

import re

from ..projections.decks import UNSEEN

JOKER = "joker"
RANKS = ("A", "K", "Q", "J", "10", "9", "8", "7", "6", "5", "4", "3", "2")
CARDS = tuple(rank + suit for rank in RANKS for suit in "SHDC")
"""Best first: aces are high, then spades, hearts, diamonds and clubs."""

_RANK_WORDS = "ace king queen jack ten nine eight seven six five four three two".split()  # noqa: SIM905
_RANKS = dict(zip(_RANK_WORDS, RANKS, strict=True)) | {rank.lower(): rank for rank in RANKS} | {"t": "10"}
_SYMBOLS = dict(zip("♠♤♥♡♦♢♣♧", "SSHHDDCC", strict=True))
_RANK = "|".join(_RANKS)
CARD = re.compile(
    rf"(?:(?P<rank>{_RANK})(?P<suit>[shdc]| ?[♠-♧]| (?:of )?(?:spade|heart|diamond|club)s?)|joker|\?)(?!\w)"
)
"""Matches folded text."""


def card_of(match: re.Match[str]) -> str:
    if match["rank"] is None:
        return JOKER if match[0] == JOKER else UNSEEN
    suit = match["suit"].split()[-1][0]
    return _RANKS[match["rank"]] + _SYMBOLS.get(suit, suit.upper())
