"""What secret hands are dealt from, and which cards a hand could still hold."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple, NoReturn

from ...projections import Table
from ...projections.hands import Hands
from ..cards import CARDS
from ..offers.base import Foul

HOLDS = "holds"
"""The verb that tells the log of cards in a hand. The table does not see them."""
PEEK = "peek"
"""The rule id of one player's look at a whole hand."""
_SUIT_PLACES = {card: "SHDC".index(card[-1]) for card in CARDS}


class SecretStock(NamedTuple):
    """A deck's `cards`, with repeats. With no `deck` they are the faces of a die, which never run out."""

    deck: str
    cards: tuple[str, ...]

    def json(self) -> dict[str, object]:
        return {"deck": self.deck or None, "cards": list(self.cards)}

    def drawn(self, table: Table) -> Sequence[str]:
        return table.drawn(self.deck) if self.deck else ()

    def unplaced(self, hands: Hands, drawn: Iterable[str]) -> list[str]:
        """The cards that are neither face up nor known to be in a hand, in the deck's order."""
        if not self.deck:
            return list(self.cards)
        left = Counter(self.cards)
        left.subtract([*drawn, *(slot.card for hand in hands.held.values() for slot in hand if slot.card)])
        return list(left.elements())

    def in_order(self, cards: Iterable[str]) -> tuple[str, ...]:
        """In the deck's order, except that playing cards go suit by suit, as people hold them."""
        return tuple(sorted(cards, key=lambda card: (_SUIT_PLACES.get(card, 0), self.cards.index(card))))

    def could_hold(self, table: Table, who: str) -> tuple[str, ...]:
        """Each different card that may be in a hand, if its holder's claims are not trusted."""
        hands = table.hands
        others = self.unplaced(hands, self.drawn(table)) if hands.unknown(who) else ()
        return tuple(dict.fromkeys(filter({*hands.cards(who), *others}.__contains__, self.cards)))

    def check(self, table: Table, who: str, cards: Sequence[str]) -> None:
        """Refuse cards that cannot all be in a hand."""
        hands = table.hands
        for card in cards:
            if card not in self.cards:
                raise Foul(f"There is no {card} in the {self.deck}." if self.deck else f"A die here has no {card}.")
        if len(cards) > hands.count(who):
            raise Foul(f"The hand of {who} has only {hands.count(who)}, and this entry names {len(cards)}.")
        new = Counter(cards) - Counter(hands.cards(who))
        for card in new - Counter(self.unplaced(hands, self.drawn(table))) if self.deck else ():
            raise Foul(self._whereabouts(table, who, card))
        if new.total() > len(hands.unknown(who)):
            why = f"{who} cannot hold {' '.join(new)} as well as {' '.join(self.in_order(hands.cards(who)))}."
            raise Foul(why, f'Correct the entry that said what {who} "{HOLDS}", if it was wrong.')

    def _whereabouts(self, table: Table, who: str, card: str) -> str:
        holder = next((other for other in table.hands.held if other != who and card in table.hands.cards(other)), None)
        if self.cards.count(card) > 1:
            return f"Every {card} is accounted for."
        if holder:
            return f"{card} is in the hand of {holder}."
        return f"{card} has already been played." if card in self.drawn(table) else f"There is only one {card}."


class Secret:
    """A card that rules may count, but not read."""

    __slots__ = ()

    def _refuse(self, *_: object) -> NoReturn:
        raise ValueError("a secret card was read before it was revealed: await it, with a Card offer or play.reveal")

    __eq__ = __lt__ = __le__ = __gt__ = __ge__ = __hash__ = __int__ = __index__ = __str__ = __format__ = _refuse
    __add__ = __radd__ = __getitem__ = __contains__ = __len__ = __iter__ = _refuse

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("__"):
            raise AttributeError(name)
        self._refuse()

    def __repr__(self) -> str:
        return "a secret card"


SECRET = Secret()
