"""Secret hands: how many cards each has, and what is known of each card."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from attrs import evolve

from ..events import Gathered, Lacked, Laid, Passed, Seen
from .decks import UNSEEN

HandEvent = Passed | Laid | Seen | Lacked


class Claim(NamedTuple):
    """`number` is the event's place in the hands' `history`."""

    number: int
    event: Lacked


class Slot(NamedTuple):
    """One card in a hand. Until it is known, the claims that were made while it was held say what it is not."""

    number: int
    card: str = ""
    claims: tuple[Claim, ...] = ()

    def claims_against(self, card: str) -> list[Claim]:
        return [claim for claim in self.claims if card in claim.event.cards]


class Broken(NamedTuple):
    """A claim, and the card that disproved it."""

    claim: Claim
    card: str


class Hands:
    """The table's own has all that the log knows, which no one player may. `seen_by` gives what one does."""

    __slots__ = ("_views", "broken", "deals", "dealt", "held", "history")

    def __init__(self) -> None:
        self.held: dict[str, tuple[Slot, ...]] = {}
        """Each hand's cards, the longest held first."""
        self.history: tuple[HandEvent, ...] = ()
        """Since the hands were last gathered. A card that a player saw is filled in, if the log knew it then."""
        self.broken: tuple[Broken, ...] = ()
        self.dealt = self.deals = 0
        """The cards dealt since the hands were last gathered, and the times that they have been."""
        self._views: dict[str | None, tuple[int, Hands]] = {}
        """By viewer, the last answer of `seen_by`, after the length of the history then. Copies share it."""

    def copy(self) -> Self:
        other = object.__new__(type(self))
        other.held, other.history, other.broken = self.held.copy(), self.history, self.broken
        other.dealt, other.deals, other._views = self.dealt, self.deals, self._views
        return other

    def count(self, who: str) -> int:
        return len(self.held.get(who, ()))

    def cards(self, who: str) -> list[str]:
        """Those that are known."""
        return [slot.card for slot in self.held.get(who, ()) if slot.card]

    def unknown(self, who: str) -> list[Slot]:
        return [slot for slot in self.held.get(who, ()) if not slot.card]

    def seen_by(self, viewer: str | None) -> "Hands":
        """What one player knows, or with None what everyone does."""
        covered, earlier = self._views.get(viewer) or (0, Hands())
        hands = earlier.copy()
        hands.deals = self.deals
        for event in self.history[covered:]:
            if type(event) is Passed and event.cards and viewer not in (event.source, event.target):
                hands.apply(evolve(event, cards=()))
            elif type(event) is not Seen or event.by in ("", viewer) or event.who == viewer:
                hands.apply(event)
        self._views = self._views | {viewer: (len(self.history), hands.copy())}
        return hands

    def gather(self, _: Gathered) -> None:
        self.held, self.history, self.broken, self.dealt, self.deals = {}, (), (), 0, self.deals + 1
        self._views = {}

    def apply(self, event: HandEvent) -> None:
        if isinstance(event, Passed):
            event = self._pass(event)
        elif isinstance(event, Laid):
            self._take(event.who, self._pin(event.who, event.cards))
        elif isinstance(event, Seen):
            self._pin(event.who, event.cards)
            event = event if event.cards else evolve(event, cards=tuple(self.cards(event.who)) or (UNSEEN,))
        else:
            self._claim(Claim(len(self.history), event))
        self.history += (event,)

    def _pass(self, event: Passed) -> Passed:
        source, count = event.source, event.count
        if not source:
            moved = tuple(map(Slot, range(self.dealt, self.dealt + count)))
            self.dealt += count
        else:
            places = self._pin(source, event.cards)
            if count >= self.count(source):
                places = range(self.count(source))
            elif len(places) < count:
                places = self._any(source, count)
            moved = self._take(source, places)
        if event.target:
            self.held[event.target] = self.held.get(event.target, ()) + moved
        return evolve(event, cards=tuple(slot.card for slot in moved if slot.card)) if source else event

    def _any(self, who: str, count: int) -> Sequence[int]:
        """Nobody saw which cards left this hand, so only what was true of them all is still known of any."""
        hand = self.held[who]
        shared = tuple(claim for claim in hand[0].claims if all(claim in slot.claims for slot in hand))
        self.held[who] = tuple(Slot(slot.number, "", shared) for slot in hand)
        return range(count)

    def _take(self, who: str, places: Sequence[int]) -> tuple[Slot, ...]:
        hand, gone = self.held.get(who, ()), set(places)
        self.held[who] = tuple([slot for place, slot in enumerate(hand) if place not in gone])
        return tuple([hand[place] for place in sorted(gone)])

    def _likeliest(self, places: Sequence[int]) -> int:
        """Of the slots that a card could have been, the oldest assumes least about those that are left."""
        return places[0]

    def _pin(self, who: str, cards: Iterable[str]) -> Sequence[int]:
        """Find these cards in a hand, among its unknown ones if need be, and return their places."""
        places: list[int] = []
        for card in (card for card in cards if card != UNSEEN):
            hand = self.held.get(who, ())
            place = next((n for n, slot in enumerate(hand) if slot.card == card and n not in places), None)
            if place is None and (unknown := [n for n, slot in enumerate(hand) if not slot.card]):
                fitting = [n for n in unknown if not hand[n].claims_against(card)]
                place = self._likeliest(fitting) if fitting else unknown[-1]
                self.held[who] = (*hand[:place], hand[place]._replace(card=card), *hand[place + 1 :])
                for claim in hand[place].claims_against(card):
                    self._disprove(claim, card)
            if place is not None:
                places.append(place)
        return places

    def _claim(self, claim: Claim) -> None:
        who, lacked = claim.event.who, claim.event.cards
        if held := next((card for card in self.cards(who) if card in lacked), None):
            self.broken += (Broken(claim, held),)
        else:
            self.held[who] = tuple([Slot(n, card, (*claims, claim)) for n, card, claims in self.held.get(who, ())])

    def _disprove(self, claim: Claim, card: str) -> None:
        self.broken += (Broken(claim, card),)
        for who, hand in self.held.items():
            self.held[who] = tuple(slot._replace(claims=tuple(c for c in slot.claims if c != claim)) for slot in hand)
