"""Games played at random through every kind of offer, to see what a rule set does."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from random import Random

from ...events import Entry, Refusal
from ...projections import Table
from ...rules import RuleSet
from ...rules.offers import Offer, Possible, Throw
from ...rules.referee import Position, Referee
from ...rules.registry import ANALYSTS

_ENTRIES, _GAMES = 1_200, 20
_NAMES = ("Ann", "Bob", "Cy", "Dee", "Eli", "Flo", "Gus", "Hal", "Ida", "Jo")


def example_players(count: int) -> Sequence[str]:
    return _NAMES[:count] if count <= len(_NAMES) else [f"P{seat}" for seat in range(1, count + 1)]


def random_entry(offers: Sequence[Offer], luck: Random) -> Entry:
    return luck.choice(offers).random_entry(luck)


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
    """Play at random, and return the offers at each moment with the entry that was made.

    A mistake in the rules ends the sample early.
    """
    found: list[tuple[Sequence[Offer], Entry]] = []
    with suppress(Refusal):
        found.extend(islice(_moments(rules), _ENTRIES))
    return found


@lru_cache(maxsize=16)
def verbs_seen(rules: RuleSet) -> tuple[str, ...]:
    return tuple(dict.fromkeys(offer.verb for offers, _ in sample(rules) for offer in offers))


@lru_cache(maxsize=64)
def has_bots(rules: RuleSet) -> bool:
    """Whether bots can play a game. They need a referee, and a game that never waits for the table to report a fact."""
    if not rules.refereed or (rules.header.rules in ANALYSTS and not rules.header.source):
        return rules.refereed and not rules.why_no_bots
    with suppress(Refusal):
        return not any(all(offer.optional for offer in offers) for offers, _ in islice(_moments(rules), _ENTRIES))
    return True


def endings(rules: RuleSet) -> Iterator[tuple[Entry | None, Table]]:
    """Return the last entry and the last table of a few random games. A game that runs long is abandoned."""
    luck = Random(0)
    for _ in range(_GAMES):
        referee, entry = Referee(Position(rules), rewinds=False), None
        for _ in range(_ENTRIES):
            if not referee.offers:
                yield entry, referee.table
                break
            referee.take_up(entry := random_entry(referee.offers, luck))


@lru_cache(maxsize=16)
def is_for_points(rules: RuleSet) -> bool:
    """A game for one that cannot be lost is played for its score."""
    if len(rules.players) > 1 or not rules.scored:
        return False
    return all(table.turns.winners for _, table in endings(rules))


def usual_length(rules: RuleSet) -> int:
    """Estimate how many entries a random game has, from a few games."""
    luck, entries, games = Random(0), 0, 0
    while games < 5 and entries < _ENTRIES:
        referee, games = Referee(Position(rules), rewinds=False), games + 1
        while referee.offers and entries < 10 * _ENTRIES:
            referee.take_up(random_entry(referee.offers, luck))
            entries += 1
    return max(1, entries // games)


def every_offer(rules: RuleSet) -> Sequence[Possible]:
    """Return the offers that the rule set declares, or else those that come up in random play."""
    if (declared := rules.every_offer()) is not None:
        return declared
    by_verb: dict[tuple[str, bool], list[Offer]] = {}  # Named dice and numbered ones share a verb, but no keys.
    shared: dict[str, set[str]] = {}
    for offers, _ in sample(rules):
        for offer in offers:
            by_verb.setdefault((offer.verb, isinstance(offer, Throw)), []).append(offer)
            if sum(other.verb == offer.verb for other in offers) > 1:
                shared.setdefault(offer.verb, set()).add(offer.actor)
    possible: list[Possible] = []
    for (verb, _), offers in by_verb.items():
        first = next((offer for offer in offers if offer.is_play), offers[0])  # A real choice outranks a `Fact`.
        alike = [offer for offer in offers if type(offer) is type(first)]
        actors = tuple(actor for actor in rules.everyone if actor in shared.get(verb, ()))
        possible.append(Possible(first.widest(alike, rules.decks), actors))
    return possible
