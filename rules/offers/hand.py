"""Offers that depend on a secret hand.

The table may enter whatever the log cannot rule out. The legal moves, which bots choose among, are fewer where the log
knows the hand, as it does in any simulated game.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, cast

from attrs import evolve, field, frozen

from ...events import Chose, Entry, limits
from ...projections import Table
from ...projections.decks import UNSEEN
from ..cards import CARDS
from ..hands.stock import HOLDS, SecretStock
from ..hands.worlds import Uniform, uniform_from, whole_hands
from ..luck import Luck, Rng
from ..wording import listed
from .base import ANYONE, Chance, Decks, Foul, Offer, Pick

REVOKE, BARRED = "revoke", "barred"
"""The rule id of laying a card that the hand does not allow: one of the playing cards, and any other."""
Barring = Callable[[str], Iterable[object] | Mapping[str, Iterable[object]] | None]


def as_cards(cards: Iterable[object]) -> tuple[str, ...]:
    """One card may stand alone, and the face of a die may be a number."""
    return (str(cards),) if isinstance(cards, str | int) else tuple(map(str, limits.as_tuple(cards)))


def _as_cards_or_none(cards: Iterable[object] | None) -> tuple[str, ...] | None:
    return None if cards is None else as_cards(cards)


def _words(entry: Entry) -> tuple[str, ...]:
    return entry.words if type(entry) is Chose and not entry.players else ()


@frozen
class OfHand(Offer):
    """`table` and `stock` are filled in when the offer is awaited."""

    table: Table = field(default=cast(Table, None), kw_only=True, eq=False, repr=False)
    stock: SecretStock = field(default=SecretStock("", ()), kw_only=True, eq=False, repr=False)

    def is_open(self) -> bool:
        """Whether the table could enter anything for it."""
        return True

    def _cards_json(self, choices: Iterable[str]) -> dict[str, Any]:
        known = self.stock.in_order(self.table.hands.cards(self.actor)) if self.actor else ()
        about = {"from_hand": True, "stock": self.stock.json(), "known": list(known)}
        return {"kind": "choose", "choices": list(choices)} | about


@frozen
class Card(OfHand):
    """A card from the actor's hand, and `among` these if any are given. It is laid face up.

    With `to`, it goes face down to that holder or to "deck". With `show`, it stays in the hand, and is shown to all or
    only `to` that player. `barred_by(card)` lists the cards whose holder may not lay that one, or maps rule ids to such
    lists. By a ruling, those who are `early` may lay a card ahead of the actor.
    """

    actor: str
    verb: str = "play"
    among: tuple[str, ...] | None = field(default=None, converter=_as_cards_or_none)
    barred_by: Barring | None = field(default=None, eq=False)
    to: str | None = None
    show: bool = False
    remark: str = ""
    early: tuple[str, ...] = field(default=(), kw_only=True)

    def out_of_turn(self, actor: str) -> "Card | None":
        return evolve(self, actor=actor, early=()) if actor in self.early else None

    @property
    def only_card(self) -> str:
        """The card to lay, if it must be one that the deck has only once."""
        among = () if self.show or self.to else self.among or ()
        return among[0] if len(among) == 1 and self.stock.deck and self.stock.cards.count(among[0]) == 1 else ""

    def claims(self, card: str) -> Mapping[str, tuple[str, ...]]:
        """By rule id, the cards that the hand must lack for this one to be legal."""
        found = self.barred_by(card) if self.barred_by else None
        if not found:
            return {}
        usual = REVOKE if card in CARDS else BARRED
        by_rule = cast("Mapping[str, Iterable[object]]", found if isinstance(found, Mapping) else {usual: found})
        return {rule: barring for rule, cards in by_rule.items() if cards and (barring := as_cards(cards))}

    def cards(self) -> list[str]:
        """Those that the table could enter."""
        could_hold = self.stock.could_hold(self.table, self.actor) if self.actor else dict.fromkeys(self.stock.cards)
        return [card for card in could_hold if self.among is None or card in self.among]

    def is_open(self) -> bool:
        return bool(self.cards() if self.among is not None or not self.actor else self.table.hands.count(self.actor))

    def picks(self) -> Sequence[Pick]:
        cards, hand = self.cards(), set(self.table.hands.cards(self.actor) if self.barred_by else ())
        legal = [card for card in cards if all(map(hand.isdisjoint, self.claims(card).values()))] if hand else cards
        return [(card,) for card in legal or cards]

    def check(self, entry: Entry) -> None:
        """A card that is barred stands, since only the hand could show that."""
        words = _words(entry)
        if words == (UNSEEN,) and self.to:
            return
        if len(words) != 1 or words == (UNSEEN,):
            raise Foul(
                f'"{self.verb}" needs one card.', f"Expected such as: {self.actor}: {self.verb} {self.cards()[0]}"
            )
        self.stock.check(self.table, self.actor, words)
        if self.among is not None and words[0] not in self.among and entry.ruling is None:
            why = f'{self.actor} cannot enter "{self.verb} {words[0]}" now.'
            raise Foul(why, f"Expected {listed(self.cards(), 'or')}.", excuse="allowed")

    def completions(self) -> Iterable[str]:
        return (f"{self.verb} {card}" for card in self.cards())

    def json(self) -> dict[str, Any]:
        choices = [*self.cards(), *([UNSEEN] if self.to else [])]
        legal = [card for (card,) in self.picks()]
        claiming = [card for card in self.cards() if self.claims(card)]
        return super().json() | self._cards_json(choices) | {"legal": legal, "claiming": claiming}

    def widest(self, seen: Sequence[Any], decks: Decks) -> Offer:
        return Card(ANYONE, self.verb, to=self.to, stock=self.stock)


def for_its_holder(offers: Iterable[Offer]) -> list[Card]:
    """The offers of one card to several players, of whom only one can have it."""
    found = [offer for offer in offers if isinstance(offer, Card) and offer.only_card]
    return found if found[1:] and len({(offer.verb, offer.only_card) for offer in found}) == 1 else []


@frozen
class Lack(OfHand):
    """A verb that only a player who has none of these cards may choose."""

    actor: str
    verb: str
    cards: tuple[str, ...] = field(converter=as_cards)
    remark: str = ""

    @property
    def is_play(self) -> bool:  # pyright: ignore[reportIncompatibleVariableOverride]
        return not (self.actor and any(card in self.cards for card in self.table.hands.cards(self.actor)))

    @property
    def optional(self) -> bool:  # pyright: ignore[reportIncompatibleVariableOverride]
        """Where the log knows better, it is no move. The table may still enter it, and is told."""
        return not self.is_play

    def check(self, entry: Entry) -> None:
        if _words(entry):
            raise Foul(f'Nothing can follow "{self.verb}".')

    def json(self) -> dict[str, Any]:
        return super().json() | {"kind": "choose", "choices": []}


def is_a_question(offers: Sequence[Offer]) -> bool:
    """Whether the offers only ask if a hand has one card. Whatever it holds, there is then one legal answer."""
    match offers:
        case [Card() as has, Lack() as lacks]:
            return has.actor == lacks.actor and has.among == lacks.cards and len(lacks.cards) == 1
        case _:
            return False


@frozen
class _Truth(OfHand, Chance):
    """An entry that the hands decide, and no player."""

    def words(self, hands: Mapping[str, Sequence[str]]) -> tuple[str, ...]:
        raise NotImplementedError

    def _entry(self, uniform: Uniform) -> Entry:
        hands = whole_hands(self.table.hands, self.stock, self.stock.drawn(self.table), uniform)
        return Chose(self.actor, self.verb, self.words(hands))

    def sample(self, round_number: int, luck: Luck) -> Entry:
        return self._entry(uniform_from(luck, round_number))

    def random_entry(self, rng: Rng) -> Entry:
        return self._entry(rng.random)

    def outcome_count(self) -> int:
        return 1

    def outcomes(self) -> Sequence[tuple[Entry, float]]:
        """It is asked only where every hand is known."""
        return [(self._entry(float), 1.0)]


@frozen
class Reveal(_Truth):
    """A whole hand, face up."""

    verb: ClassVar[str] = "reveal"  # pyright: ignore[reportIncompatibleVariableOverride]
    actor: str

    def words(self, hands: Mapping[str, Sequence[str]]) -> tuple[str, ...]:
        return self.stock.in_order(hands[self.actor])

    def check(self, entry: Entry) -> None:
        words, count = _words(entry), self.table.hands.count(self.actor)
        if len(words) != count:
            raise Foul(f"{self.actor} reveals {self._amount()} here, not {len(words)}.")
        self.stock.check(self.table, self.actor, words)

    def _amount(self) -> str:
        count = self.table.hands.count(self.actor)
        return f"{count} " + (("card", "cards") if self.stock.deck else ("die", "dice"))[count > 1]

    def deed(self) -> str:
        return f"reveal {self._amount()}"

    def json(self) -> dict[str, Any]:
        cards = self.stock.could_hold(self.table, self.actor) if self.actor else dict.fromkeys(self.stock.cards)
        count = self.table.hands.count(self.actor) if self.actor else None
        return super().json() | self._cards_json(cards) | {"count": count}


@frozen
class Look(Reveal):
    """A player's look at cards that were dealt unseen. A simulation makes it as soon as it can."""

    verb: ClassVar[str] = HOLDS


@frozen
class Outcome(_Truth):
    """One of `choices`, which the table reports without seeing why. `truth` works it out from the hands."""

    actor: str
    verb: str
    choices: tuple[str, ...] = field(converter=as_cards)
    truth: Callable[[Mapping[str, Sequence[str]]], object] = field(eq=False)

    def picks(self) -> Sequence[Pick]:
        return [(choice,) for choice in self.choices]

    def moves(self) -> Sequence[Chance]:
        return [self]

    def picks_to_learn(self) -> Sequence[Pick]:
        return [()]

    def words(self, hands: Mapping[str, Sequence[str]]) -> tuple[str, ...]:
        return (str(self.truth(hands)),)

    def check(self, entry: Entry) -> None:
        if _words(entry) not in self.picks():
            raise Foul(f'{self.actor} cannot enter that for "{self.verb}".', f"Expected {listed(self.choices, 'or')}.")

    def json(self) -> dict[str, Any]:
        return super().json() | {"kind": "choose", "choices": list(self.choices)}

    def widest(self, seen: Sequence[Any], decks: Decks) -> Offer:
        return evolve(self, actor=ANYONE, choices=dict.fromkeys(each for offer in seen for each in offer.choices))
