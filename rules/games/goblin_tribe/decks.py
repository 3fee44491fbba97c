"""The two decks. Nobody knows which cards went to the invaders, so each deck limits the other."""

from fractions import Fraction
from itertools import filterfalse

from ....projections import Table
from ....projections.decks import UNSEEN
from ...cards import CARDS, JOKER
from ...offers import Foul
from .amounts import Amounts
from .terms import INVADERS

INITIATIVE = "initiative"
RANK = {card: rank for rank, card in enumerate(CARDS)}


def chief_is_dead(table: Table) -> bool:
    return JOKER in table.decks[INVADERS].seen


def _seen_before(table: Table, card: str, deck: str, other: str) -> Foul | None:
    if card in table.decks[deck].drawn:
        return Foul(f"{card} is already out of the {deck} deck.", excuse="reshuffled")
    if card in table.decks[other].seen and card not in table.decks[deck].seen:
        return Foul(f"{card} has been seen in the {other} deck.", excuse="decks mixed")
    return None


class InitiativeStock:
    def __init__(self, table: Table, amounts: Amounts) -> None:
        self.table = table
        self.size = amounts.initiative_cards

    def fault(self, card: str) -> Foul | None:
        if card not in RANK:
            unnoted = "If nobody noted the cards, enter the players instead: table: order A, B, C, D"
            advice = unnoted if card == UNSEEN else "Expected a rank and a suit, such as 10S or AH."
            return Foul(f"The initiative deck cannot give {card}.", advice)
        seen = self.table.decks[INITIATIVE].seen
        if len(seen) >= self.size and card not in seen:
            why = f"All {self.size} initiative cards have been seen, and {card} is not one of them."
            return Foul(why, excuse="decks mixed")
        return _seen_before(self.table, card, INITIATIVE, INVADERS)

    def _known(self) -> tuple[list[str], int]:
        """The cards that have been seen and are back in the deck, and how many others it has."""
        deck = self.table.decks[INITIATIVE]
        unknown = max(0, self.size - len(deck.seen) - deck.drawn.count(UNSEEN))
        return sorted(deck.seen.difference(deck.drawn)), unknown

    def _unseen(self) -> list[str]:
        decks = self.table.decks
        return list(filterfalse((decks[INITIATIVE].seen | decks[INVADERS].seen).__contains__, CARDS))

    def pick(self, chance: float) -> str:
        """A known card that is back in the deck weighs 1. Unseen cards share what is left of the deck."""
        known, unknown = self._known()
        point = chance * (len(known) + unknown)
        if point < len(known):
            return known[int(point)]
        unseen = self._unseen()
        return unseen[int((point - len(known)) / unknown * len(unseen))]

    def chances(self) -> dict[str, float]:
        (known, unknown), unseen = self._known(), self._unseen()
        weights = dict.fromkeys(known, 1.0) | {card: unknown / len(unseen) for card in unseen if unknown}
        return {card: weight / (len(known) + unknown) for card, weight in weights.items()}


class InvadersStock:
    def __init__(self, table: Table, amounts: Amounts) -> None:
        self.table = table
        self.amounts = amounts

    def _joker_chance(self) -> Fraction:
        return self.amounts.joker_chance(len(self.table.decks[INVADERS].drawn))

    def fault(self, card: str) -> Foul | None:
        chance = self._joker_chance()
        if card == JOKER:
            safe = self.amounts.safe_cards
            first = "the first invaders card" if safe == 1 else f"among the first {safe} invaders cards"
            early = f"The joker cannot be {first}."
            return None if chance else Foul(early, "Expected another card, or ? if nobody noted it.")
        if chance.numerator == chance.denominator:
            return Foul("Only the joker is left in the invaders deck.")
        if card not in RANK:
            return None if card == UNSEEN else Foul(f"The invaders deck cannot give {card}.")
        return _seen_before(self.table, card, INVADERS, INITIATIVE)

    def pick(self, chance: float) -> str:
        """Any card but the joker is left unnamed, so that it says nothing about the other deck."""
        return JOKER if chance * (odds := self._joker_chance()).denominator < odds.numerator else UNSEEN

    def chances(self) -> dict[str, float]:
        joker = float(self._joker_chance())
        return {card: chance for card, chance in ((JOKER, joker), (UNSEEN, 1 - joker)) if chance}
