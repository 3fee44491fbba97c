"""Whole sets of hands, drawn at random from those that fit what is known."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count

from attrs import evolve

from ...events import Passed, Seen
from ...projections.hands import HandEvent, Hands, Slot
from ..luck import Luck
from .stock import HOLDS, PEEK, SecretStock

Uniform = Callable[[], float]
"""Each call gives a number from 0 up to 1."""

_SWAPS_A_CARD = 4
_AT_ONCE = 128


def uniform_from(luck: Luck, round_number: int) -> Uniform:
    def numbers() -> Iterator[float]:
        start = luck.chance(round_number, "", "deal")
        for block in count():
            yield from (number / 2**32 for number in luck.numbers(f"deal {start} {block}", _AT_ONCE))

    return numbers().__next__


def _mend(barred: Sequence[frozenset[str]], cards: list[str], place: int, tried: set[int]) -> bool:
    """Give a slot a card that it may have, by a chain of swaps that spoils no other slot."""
    tried.add(place)
    for other, card in enumerate(cards):
        if (
            other not in tried
            and card not in barred[place]
            and (other >= len(barred) or cards[place] not in barred[other])
        ):
            cards[place], cards[other] = card, cards[place]
            return True
    for other in range(len(barred)):
        if other not in tried and cards[other] not in barred[place]:
            cards[place], cards[other] = cards[other], cards[place]
            if _mend(barred, cards, other, tried):
                return True
            cards[place], cards[other] = cards[other], cards[place]
    return False


def _barred(slots: Sequence[Slot]) -> list[frozenset[str]]:
    every = {slot.claims for slot in slots}
    sets = {claims: frozenset(card for claim in claims for card in claim.event.cards) for claims in every}
    return [sets[slot.claims] for slot in slots]


def _drawn_for(barred: Sequence[frozenset[str]], cards: list[str], is_a_deck: bool, uniform: Uniform) -> list[str]:
    """A card for each slot, given those that each is `barred` from. Claims that cannot all be true are passed over."""
    if not is_a_deck:
        allowed = ([face for face in cards if face not in each] or cards for each in barred)
        return [faces[int(uniform() * len(faces))] for faces in allowed]
    slots, size = len(barred), len(cards)
    for place in range(min(slots, size)):
        other = place + int(uniform() * (size - place))
        cards[place], cards[other] = cards[other], cards[place]
    if any(barred) and slots <= size:
        for place in range(slots):
            if cards[place] in barred[place]:
                _mend(barred, cards, place, set())
        barred = [*barred, *[frozenset[str]()] * (size - slots)]
        for _ in range(_SWAPS_A_CARD * slots):  # Mending favours some deals, and these swaps even that out.
            one, other = int(uniform() * slots), int(uniform() * size)
            if cards[other] not in barred[one] and cards[one] not in barred[other]:
                cards[one], cards[other] = cards[other], cards[one]
    return cards[:slots]


class Guesser:
    """It works out once what is the same for every guess at some hands."""

    def __init__(self, hands: Hands, stock: SecretStock, drawn: Sequence[str]) -> None:
        slots = [slot for who in hands.held for slot in hands.unknown(who)]
        self._held, self._numbers, self._barred = hands.held.copy(), [slot.number for slot in slots], _barred(slots)
        self._cards, self._is_a_deck = stock.unplaced(hands, drawn), bool(stock.deck)

    def by_slot(self, uniform: Uniform) -> dict[int, str]:
        cards = _drawn_for(self._barred, self._cards.copy(), self._is_a_deck, uniform)
        return dict(zip(self._numbers, cards, strict=False))

    def whole(self, uniform: Uniform) -> dict[str, list[str]]:
        guessed = self.by_slot(uniform)
        return {who: [card or guessed[number] for number, card, _ in hand] for who, hand in self._held.items()}


def whole_hands(hands: Hands, stock: SecretStock, drawn: Sequence[str], uniform: Uniform) -> dict[str, list[str]]:
    """Every holder's cards: those that are known, and a guess at the others."""
    return Guesser(hands, stock, drawn).whole(uniform)


def world_from(known: Hands, whole: Mapping[str, Sequence[str]]) -> Hands:
    """The same hands, once each holder has looked at theirs and found these cards."""
    world = known.copy()
    for who, cards in whole.items():
        if cards:
            world.apply(Seen(who, who, tuple(cards), HOLDS))
    return world


class _Retracing(Hands):
    """It guesses which card of a hand each later one was, and remembers that."""

    def __init__(self, uniform: Uniform) -> None:
        super().__init__()
        self.uniform, self.found = uniform, dict[int, str]()

    def _likeliest(self, places: Sequence[int]) -> int:
        return places[int(self.uniform() * len(places))]

    def _any(self, who: str, count: int) -> Sequence[int]:
        return sorted(range(self.count(who)), key=lambda _: self.uniform())[:count]

    def _take(self, who: str, places: Sequence[int]) -> tuple[Slot, ...]:
        taken = super()._take(who, places)
        self.found |= {slot.number: slot.card for slot in taken if slot.card}
        return taken


def in_hindsight(
    hands: Hands, later: Sequence[HandEvent], stock: SecretStock, drawn: Sequence[str], uniform: Uniform
) -> tuple[Hands, int]:
    """Guess the hands as they were, from `later` events too. `drawn` are the cards that were face up after those.

    In the guess, each holder has looked at every card on getting it. It comes with the number of claims that it breaks.
    """
    retraced, held = _Retracing(uniform), list[dict[str, tuple[Slot, ...]]]()
    for event in (*hands.history, *later):
        retraced.apply(event)
        held.append(retraced.held.copy())
    known = {slot.number: slot.card for hand in retraced.held.values() for slot in hand if slot.card}
    cards = retraced.found | known | Guesser(retraced, stock, drawn).by_slot(uniform)
    world = Hands()
    world.deals = hands.deals
    for event, after in zip(hands.history, held, strict=False):
        world.apply(evolve(event, cards=()) if isinstance(event, Seen) and event.rule == PEEK else event)
        for who in (event.source, event.target) if isinstance(event, Passed) else ():
            if own := tuple(cards[slot.number] for slot in after.get(who, ()) if slot.number in cards):
                world.apply(Seen(who, who, own, HOLDS))
    return world, len(retraced.broken)
