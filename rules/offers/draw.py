"""The offer of a card, and the stocks that cards are drawn from."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Protocol

from attrs import evolve, frozen

from ...events import Drew, Entry
from ...projections.decks import UNSEEN
from ..cards import PLAYING_CARDS, Pack
from ..luck import Luck, Rng
from .base import ANYONE, Chance, Decks, Foul, Offer


class Stock(Protocol):
    """The cards that a deck can give just now."""

    def fault(self, card: str) -> Foul | None: ...

    def pick(self, chance: float) -> str:
        """The card that a uniform number in [0, 1) draws."""
        ...

    def chances(self) -> Mapping[str, float]: ...


class AnyCard:
    """The stock of a deck about which nothing is known."""

    def fault(self, card: str) -> Foul | None:
        return None

    def pick(self, chance: float) -> str:
        return UNSEEN

    def chances(self) -> Mapping[str, float]:
        return {UNSEEN: 1.0}


@frozen
class Pile:
    """The stock of a deck whose cards are all known: those that are `left` are equally likely."""

    deck: str
    left: tuple[str, ...]

    def fault(self, card: str) -> Foul | None:
        if card in self.left:
            return None
        return Foul(f"{card} is not left in the {self.deck}.", excuse="" if card == UNSEEN else "reshuffled")

    def pick(self, chance: float) -> str:
        return self.left[int(chance * len(self.left))]

    def chances(self) -> Mapping[str, float]:
        return {card: count / len(self.left) for card, count in Counter(self.left).items()}


ANY_CARD = AnyCard()


@frozen
class Draw(Chance):
    """A card from a deck. For one of a rule set's `decks`, the stock and the pack are filled in."""

    verb = "draw"
    actor: str
    deck: str = "deck"
    stock: Stock = ANY_CARD
    optional: bool = False
    pack: Pack = PLAYING_CARDS

    def cards(self) -> list[str]:
        """Those that could come up, with `?` last if the card may go unnoted."""
        return [card for card in (*self.pack.suited, *self.pack.others, UNSEEN) if self.stock.fault(card) is None]

    def check(self, entry: Entry) -> None:
        if type(entry) is not Drew or entry.deck != self.deck:
            raise Foul(f"{entry.actor} draws from the {self.deck} deck here.")
        foul = self.stock.fault(entry.card)
        if foul and not (foul.excuse and entry.ruling is not None):
            raise foul

    def outcome_count(self) -> int:
        return len(self.stock.chances())

    def outcomes(self) -> Sequence[tuple[Entry, float]]:
        return [(Drew(self.actor, self.deck, card), chance) for card, chance in self.stock.chances().items()]

    def sample(self, round_number: int, luck: Luck) -> Entry:
        return Drew(self.actor, self.deck, self.stock.pick(luck.chance(round_number, self.actor, "card")))

    def random_entry(self, rng: Rng) -> Entry:
        return Drew(self.actor, self.deck, self.stock.pick(rng.random()))

    def completions(self) -> Iterable[str]:
        return (f"draw {card}" for card in (*self.pack.others, *self.pack.suited) if self.stock.fault(card) is None)

    def deed(self) -> str:
        return "draw a card"

    def json(self) -> dict[str, Any]:
        return super().json() | {"kind": "draw", "deck": self.deck, "cards": self.cards()}

    def widest(self, seen: Sequence[Any], decks: Decks) -> Offer:
        cards = tuple(card for deck in decks.values() for card in deck)
        return evolve(self, actor=ANYONE, stock=Pile(self.deck, cards) if cards else ANY_CARD)
