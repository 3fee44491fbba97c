"""Bots at the referee. A bot picks an offer and luck fills it in, so their entries take the typed ones' path."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from ...events import Chose, Drew, Entry, Refusal, Rolled, quoted
from ...rules import Choose, Draw, Roll, RuleSet
from ...rules.analysis import Analyst, Bot, Decision, Luck, shares
from ...rules.offers import listed
from ...rules.referee import Position, Referee
from ...rules.registry import analyst_for
from ..rulebooks.finding import rules_of
from .luck import KeyedLuck

Column = list[float]


@lru_cache(maxsize=16)
def _analyst(rules: RuleSet) -> Analyst:
    return analyst_for(rules)


def analyst_of(rules: RuleSet) -> Analyst:
    """Kept from one job to the next, since it learns its tables as it goes."""
    if type(rules) is RuleSet:
        rules_of(rules.header)
    if not rules.refereed:
        raise Refusal("invalid", f"{rules.header.rules} has no referee, so bots cannot play it.")
    return _analyst(rules)


def bot_name(rules: RuleSet, asked: str | None) -> str:
    """The bot asked for, or else the rule set's best."""
    bots = analyst_of(rules).bots
    if asked is not None and asked not in bots:
        raise Refusal("invalid", f"There is no bot {quoted(asked)}.", f"Expected {listed(bots, 'or')}.")
    return asked or next(iter(bots))


def decide(referee: Referee, bots: Mapping[str, Bot], luck: Luck) -> Decision:
    """Optional offers come first, as they would be too late afterwards. Then the first actor who must go."""
    offers, table = referee.offers, referee.table
    first = offers[0]
    if len(offers) == 1 and isinstance(first, Roll | Draw):
        return first
    for offer in offers:
        if offer.optional and type(offer) is Choose and (choice := bots[offer.actor].volunteer(table, offer, luck)):
            return choice
    own = [offer for offer in offers if offer.actor == first.actor and not offer.optional]
    if len(own) == 1 and isinstance(first, Roll | Draw):
        return first
    return bots[first.actor].decide(table, own, luck)


def filled(decision: Decision, round_number: int, luck: Luck) -> Entry:
    if type(decision) is Chose:
        return decision
    if type(decision) is Roll:
        return Rolled(
            decision.actor, luck.dice(round_number, decision.actor, decision.count, decision.sides), decision.sides
        )
    assert isinstance(decision, Draw)
    return Drew(decision.actor, decision.deck, decision.stock.pick(luck.chance(round_number, decision.actor, "card")))


class Outset(NamedTuple):
    """Where playouts start. `first` is the index of an offer of dice or a card that they must take up first."""

    position: Position
    first: int | None = None


class Playouts(NamedTuple):
    """A job for a worker: the same games, by number, from each outset. `bots` are by seat."""

    outsets: Sequence[Outset]
    bots: Sequence[str]
    seed: str
    games: range
    shortcut: bool = True


def seated(rules: RuleSet, names: Sequence[str]) -> dict[str, Bot]:
    bots = analyst_of(rules).bots
    return dict.fromkeys(rules.everyone, Bot()) | {p: bots[name] for p, name in zip(rules.players, names, strict=True)}


def _play_out(referee: Referee, bots: Mapping[str, Bot], analyst: Analyst | None, luck: Luck) -> Sequence[float]:
    table, players = referee.table, referee.rules.players
    while referee.offers:
        if analyst and referee.turn_is_fresh and (result := analyst.finish(table, luck)):
            return result
        referee.take_up(filled(decide(referee, bots, luck), table.turns.round, luck))
    return shares([players.index(winner) for winner in table.turns.winners], len(players))


def play_out(job: Playouts) -> list[list[Column]]:
    """For each outset and each seat, its share of the win in each game."""
    rules = job.outsets[0].position.rules
    bots = seated(rules, job.bots)
    analyst = analyst_of(rules) if job.shortcut and set(job.bots) == {"default"} else None
    starts = [Referee(outset.position, rewinds=False) for outset in job.outsets]
    results: list[list[Sequence[float]]] = [[] for _ in starts]
    for game in job.games:
        for outset, start, found in zip(job.outsets, starts, results, strict=True):
            luck = KeyedLuck(job.seed, game)
            is_ready = outset.first is None and start.offers and start.turn_is_fresh
            if analyst and is_ready and (result := analyst.finish(start.table, luck)):
                found.append(result)
                continue
            referee = Referee(outset.position, rewinds=False)
            if outset.first is not None:
                offer = referee.offers[outset.first]
                assert isinstance(offer, Roll | Draw)
                referee.take_up(filled(offer, referee.table.turns.round, luck))
            found.append(_play_out(referee, bots, analyst, luck))
    return [[list(column) for column in zip(*found, strict=True)] for found in results]
