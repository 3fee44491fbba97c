"""Playing games out with bots. Their entries go through the referee, as typed ones do."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...events import Refusal, limits
from ...rules.analysis import Analyst, Bot, Decision, Luck, filled
from ...rules.offers import Chance
from ...rules.referee import Position, Referee
from ...rules.search.node import Unit, first_needed, optional_offers, payoffs
from .bots.seating import ReadyBot, analyst_of, seated
from .luck import KeyedLuck

Column = list[float]


def decide(referee: Referee, bots: Mapping[str, Bot], luck: Luck) -> Decision:
    """Ask the bots for the next move. Optional offers come first, as they would be too late afterwards."""
    offers = referee.offers
    first = offers[0]
    if len(offers) == 1 and isinstance(first, Chance):
        return first
    for offer in optional_offers(offers):
        if choice := bots[offer.actor].volunteer(referee, offer, luck):
            return choice
    if first.optional:
        first = first_needed(referee)
    own = [offer for offer in offers if offer.actor == first.actor and not offer.optional]
    if len(own) == 1 and isinstance(first, Chance):
        return first
    return bots[first.actor].decide(referee, own, luck)


def referee_for(position: Position, bots: Mapping[str, Bot]) -> Referee:
    return Referee(position, rewinds=any(bot.looks_ahead for bot in bots.values()))


def endless(referee: Referee) -> Refusal:
    why = f"A game of {referee.rules.title} between bots went on for {limits.ENTRIES:,} entries without ending."
    return Refusal("limit", why, "Expected rules that end however they are played, as a limit on rounds makes them.")


class StartingPoint(NamedTuple):
    """Where playouts start. `first` is the index of an offer of dice or a card that they must take up first."""

    position: Position
    first: int | None = None


class Playouts(NamedTuple):
    """A task for a worker: play the same numbered games from each start. There is a bot for each seat."""

    starts: Sequence[StartingPoint]
    bots: Sequence[ReadyBot]
    seed: str
    games: range
    shortcut: bool = True
    unit: Unit = "win"


def _play_out(
    referee: Referee, bots: Mapping[str, Bot], analyst: Analyst | None, luck: Luck, unit: Unit
) -> Sequence[float]:
    table = referee.table
    for _ in range(limits.ENTRIES):
        if not referee.offers:
            return payoffs(table, referee.rules, unit)
        if analyst and referee.turn_is_fresh and (result := analyst.finish(table, luck)):
            return result
        referee.take_up(filled(decide(referee, bots, luck), table.turns.round, luck))
    raise endless(referee)


def play_out(task: Playouts) -> list[list[Column]]:
    """For each start and each seat, return its payoff in each game."""
    rules = task.starts[0].position.rules
    bots = seated(rules, task.bots)
    is_quick = task.shortcut and task.unit == "win" and set(task.bots) == {"default"}
    analyst = analyst_of(rules) if is_quick else None
    referees = [Referee(start.position, rewinds=False) for start in task.starts]
    results: list[list[Sequence[float]]] = [[] for _ in referees]
    for game in task.games:
        for start, at_start, found in zip(task.starts, referees, results, strict=True):
            luck = KeyedLuck(task.seed, game)
            is_ready = start.first is None and at_start.offers and at_start.turn_is_fresh
            if analyst and is_ready and (result := analyst.finish(at_start.table, luck)):
                found.append(result)
                continue
            referee = referee_for(start.position, bots)
            if start.first is not None:
                offer = referee.offers[start.first]
                assert isinstance(offer, Chance)
                referee.take_up(filled(offer, referee.table.turns.round, luck))
            found.append(_play_out(referee, bots, analyst, luck, task.unit))
    return [[list(column) for column in zip(*found, strict=True)] for found in results]
