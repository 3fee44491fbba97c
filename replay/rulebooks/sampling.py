"""Games played at random through every kind of offer, to see what a rule set does."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from random import Random

from attrs import evolve

from ...events import Chose, Drew, Entry, Refusal, Rolled
from ...rules import Choose, Draw, Fact, Order, Roll, RuleSet, Take
from ...rules.offers import ANY_CARD, ANYONE, Offer, Pile, Possible, Show
from ...rules.referee import Position, Referee

_ENTRIES, _GAMES = 1_200, 20
_NAMES = ("Ann", "Bob", "Cy", "Dee", "Eli", "Flo", "Gus", "Hal", "Ida", "Jo")


def example_players(count: int) -> Sequence[str]:
    return _NAMES[:count] if count <= len(_NAMES) else [f"P{seat}" for seat in range(1, count + 1)]


def random_entry(offers: Sequence[Offer], luck: Random) -> Entry:
    match offer := luck.choice(offers):
        case Roll():
            return Rolled(offer.actor, tuple(luck.choices(range(1, offer.sides + 1), k=offer.count)), offer.sides)
        case Draw():
            return Drew(offer.actor, offer.deck, offer.stock.pick(luck.random()))
        case Choose():
            return Chose(offer.actor, offer.verb, luck.choice(offer.words or [()]))
        case Take() if offer.legal:
            return offer.entry(luck.choice(offer.handfuls()))
        case Take():
            return offer.entry(face for face in offer.faces if luck.random() < 0.5)
        case Show():
            return Chose(offer.actor, offer.verb, tuple(str(luck.randint(1, offer.sides)) for _ in range(offer.count)))
        case Order():
            return Chose(offer.actor, offer.verb, players=tuple(luck.sample(offer.players, len(offer.players))))


def _moments(rules: RuleSet) -> Iterator[tuple[Sequence[Offer], Entry]]:
    luck = Random(0)
    for _ in range(_GAMES):
        referee = Referee(Position(rules), rewinds=False)
        while referee.offers:
            entry = random_entry(referee.offers, luck)
            yield referee.offers, entry
            referee.take_up(entry)


@lru_cache(maxsize=16)
def sample(rules: RuleSet) -> list[tuple[Sequence[Offer], Entry]]:
    """Some offers, each with the entry that took one up. It stops short at a mistake in the rules."""
    found: list[tuple[Sequence[Offer], Entry]] = []
    with suppress(Refusal):
        found.extend(islice(_moments(rules), _ENTRIES))
    return found


def endings(rules: RuleSet) -> Iterator[tuple[str, ...]]:
    """The winners of a few random games, each of which is given up if it is long."""
    luck = Random(0)
    for _ in range(_GAMES):
        referee = Referee(Position(rules), rewinds=False)
        for _ in range(_ENTRIES):
            if not referee.offers:
                yield referee.table.turns.winners
                break
            referee.take_up(random_entry(referee.offers, luck))


def usual_length(rules: RuleSet) -> int:
    """The entries in a random game, from as many of a few games as fit in a short while."""
    luck, entries, games = Random(0), 0, 0
    while games < 5 and entries < _ENTRIES:
        referee, games = Referee(Position(rules), rewinds=False), games + 1
        while referee.offers and entries < 10 * _ENTRIES:
            referee.take_up(random_entry(referee.offers, luck))
            entries += 1
    return max(1, entries // games)


def _widest(offers: Sequence[Offer], rules: RuleSet) -> Offer:
    first = evolve(offers[0], actor=ANYONE) if not isinstance(offers[0], Choose) else offers[0]
    match first:
        case Roll():
            rolls = [offer for offer in offers if isinstance(offer, Roll)]
            count, sides = max(roll.count for roll in rolls), max(roll.sides for roll in rolls)
            return Roll(ANYONE, count, sides, loose=all(roll.loose for roll in rolls))
        case Choose():
            choices = dict.fromkeys(words for offer in offers if isinstance(offer, Choose) for words in offer.words)
            return Choose(ANYONE, first.verb, tuple(choices))
        case Take():
            implied = (offer.implied for offer in offers if isinstance(offer, Take) and offer.implied)
            return Take(ANYONE, first.verb, (), implied=next(implied, None))
        case Draw():
            cards = tuple(card for deck in rules.decks.values() for card in deck)
            return evolve(first, stock=Pile(first.deck, cards) if cards else ANY_CARD)
        case _:
            return first


def every_offer(rules: RuleSet) -> Sequence[Possible]:
    """Those that the rule set declares, or else those that come up."""
    if (declared := rules.every_offer()) is not None:
        return declared
    by_verb: dict[str, list[Offer]] = {}
    facts: dict[str, list[Offer]] = {}  # A verb's keys are those of its real choices, if it has any.
    shared: dict[str, set[str]] = {}
    for offers, _ in sample(rules):
        for offer in offers:
            (facts if isinstance(offer, Fact) else by_verb).setdefault(offer.verb, []).append(offer)
            if sum(other.verb == offer.verb for other in offers) > 1:
                shared.setdefault(offer.verb, set()).add(offer.actor)
    by_verb |= {verb: offers for verb, offers in facts.items() if verb not in by_verb}
    return [
        Possible(_widest(offers, rules), tuple(actor for actor in rules.everyone if actor in shared.get(verb, ())))
        for verb, offers in by_verb.items()
    ]
