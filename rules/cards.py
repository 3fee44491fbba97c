"""A pack of cards, and the ways that people write its cards."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from ..events import fold
from ..projections.decks import UNSEEN


class Pack(NamedTuple):
    """The cards of a game, and how to recognise them in text.

    `pattern` matches a card in folded text, and `spell` gives the name of the card that it matched. Cards that
    `stand_alone` look like nothing else, so they need no `draw` before them.
    """

    suited: tuple[str, ...]
    others: tuple[str, ...]
    pattern: re.Pattern[str]
    spell: Callable[[re.Match[str]], str]
    expected: str
    stand_alone: bool = True

    def card(self, text: str) -> str | None:
        """The card that a whole folded text names, if it names one."""
        match = self.pattern.fullmatch(text)
        return self.spell(match) if match else None


JOKER = "joker"
RANKS = ("A", "K", "Q", "J", "10", "9", "8", "7", "6", "5", "4", "3", "2")
CARDS = tuple(rank + suit for rank in RANKS for suit in "SHDC")
"""Best first: aces are high, then spades, hearts, diamonds and clubs."""

_RANK_WORDS = "ace king queen jack ten nine eight seven six five four three two".split()  # noqa: SIM905
_RANKS = dict(zip(_RANK_WORDS, RANKS, strict=True)) | {rank.lower(): rank for rank in RANKS} | {"t": "10"}
_SYMBOLS = dict(zip("♠♤♥♡♦♢♣♧", "SSHHDDCC", strict=True))
_RANK = "|".join(_RANKS)
_CARD = re.compile(
    rf"(?:(?P<rank>{_RANK})(?P<suit>[shdc]| ?[♠-♧]| (?:of )?(?:spade|heart|diamond|club)s?)|joker|\?)(?!\w)"
)


def _card_of(match: re.Match[str]) -> str:
    if match["rank"] is None:
        return JOKER if match[0] == JOKER else UNSEEN
    suit = match["suit"].split()[-1][0]
    return _RANKS[match["rank"]] + _SYMBOLS.get(suit, suit.upper())


PLAYING_CARDS = Pack(CARDS, (JOKER,), _CARD, _card_of, "a rank and a suit, such as 10S or AH, or joker")


def pack_of(cards: Iterable[str]) -> Pack:
    """Return the standard pack of playing cards, unless some of these cards have other names."""
    names = tuple(dict.fromkeys(cards))
    if {*names} <= {*CARDS, JOKER}:
        return PLAYING_CARDS
    spelt = {fold(name).replace("-", gap): name for gap in ("", " ", "-") for name in names}
    pattern = re.compile(f"(?:{'|'.join(map(re.escape, sorted(spelt, key=len, reverse=True)))})(?![^ ,])")

    def spell(match: re.Match[str]) -> str:
        return spelt[match[0]]

    return Pack((), names, pattern, spell, f"one of {', '.join(names)}", stand_alone=False)
