"""Which cards are out of each deck, and which have ever been seen in it."""

from attrs import Factory, define

from ..events import Dealt, DeckSized, Drew, Gathered, Laid, Passed, Shuffled

UNSEEN = "?"


@define
class Deck:
    size: int | None = None
    drawn: list[str] = Factory(list[str])
    seen: set[str] = Factory(set[str])
    held: int = 0
    """The cards that are in secret hands."""

    @property
    def left(self) -> int | None:
        return None if self.size is None else self.size - len(self.drawn) - self.held


class Decks(dict[str, Deck]):
    def copy(self) -> "Decks":
        return Decks({name: Deck(d.size, d.drawn.copy(), d.seen.copy(), d.held) for name, d in self.items()})

    def _deck(self, name: str) -> Deck:
        if name not in self:
            self[name] = Deck()
        return self[name]

    def draw(self, event: Drew | Dealt) -> None:
        deck = self._deck(event.deck)
        deck.drawn.append(event.card)
        if event.card != UNSEEN:
            deck.seen.add(event.card)

    def pass_on(self, event: Passed) -> None:
        if event.deck:
            self._deck(event.deck).held += event.count * (bool(event.target) - bool(event.source))

    def lay(self, event: Laid) -> None:
        if event.deck:
            deck = self._deck(event.deck)
            deck.held -= len(event.cards)
            deck.drawn += event.cards
            deck.seen.update(event.cards)

    def gather(self, _: Gathered) -> None:
        for deck in self.values():
            deck.held = 0

    def size(self, event: DeckSized) -> None:
        self._deck(event.deck).size = event.size

    def shuffle(self, event: Shuffled) -> None:
        self._deck(event.deck).drawn = []
