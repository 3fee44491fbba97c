"""Playing games out with bots. Their entries go through the referee, as typed ones do."""

from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from math import fsum
from typing import NamedTuple

from ...events import Entry, Refusal, Rolled, RolledNamed, limits
from ...projections import Table
from ...projections.hands import Hands
from ...rules.analysis import Bot, Decision, Luck, filled
from ...rules.hands.worlds import world_from
from ...rules.offers import Chance
from ...rules.referee import Position, Referee
from ...rules.search.node import (
    Node,
    Unit,
    as_an_outcome,
    first_needed,
    optional_offers,
    outcome_count,
    outcomes,
    payoffs,
)
from ..job import checkpoint
from .bots.seating import ReadyBot, analyst_of, seated
from .guessing import guesses, referee_to_read
from .luck import KeyedLuck, NeedsLuck, NoLuck
from .turn_search import search_of

Column = list[float]

_BREADTH, _A_CHOICE = 60, 1.5
"""How many outcomes a forecast averages over, and how many of them a choice on the way uses up."""


def decide(referee: Referee, bots: Mapping[str, Bot], luck: Luck) -> Decision:
    """Ask the bots for the next move. Optional offers come first, as they would be too late afterwards."""
    if look := referee.next_look():
        return look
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
    """Where playouts start. `first` is the index of an offer of dice or a card that they must take up first.

    Where hands are secret, `hands` is all that may be used of them. Each game guesses the rest, and then makes `entry`.
    """

    position: Position
    first: int | None = None
    hands: Hands | None = None
    entry: Entry | None = None


class Playouts(NamedTuple):
    """A task for a worker: play the same numbered games from each start. There is a bot for each seat.

    With a `reach`, a game is cut short after that many entries, as soon as the bot can forecast how it would end.
    """

    starts: Sequence[StartingPoint]
    bots: Sequence[ReadyBot]
    seed: str
    games: range
    shortcut: bool = True
    unit: Unit = "win"
    reach: int | None = None


class _Step:
    """A position that many games pass through, so that what the bots do there is worked out once."""

    def __init__(self, referee: Referee, bots: Mapping[str, Bot], owed: Chance | None = None) -> None:
        self.referee, self.bots, self.owed = referee, bots, owed
        self._later: dict[Entry, _Step | None] = {}

    @cached_property
    def move(self) -> Decision | None:
        """It is None where the bots choose at random."""
        try:
            return self.owed or decide(self.referee, self.bots, NoLuck())
        except NeedsLuck:
            return None

    def after(self, entry: Entry) -> "_Step":
        if (later := self._later.get(entry)) is None:
            referee = Referee(self.referee.position())
            referee.take_up(entry)
            later = self._later[entry] = _Step(referee, self.bots)
        return later

    def has_met(self, entry: Entry) -> bool:
        """Most throws of many dice never come again, and are not worth a step of their own."""
        is_known = entry in self._later
        self._later.setdefault(entry, None)
        return is_known


class _Games:
    def __init__(self, task: Playouts) -> None:
        self.task, self.rules = task, task.starts[0].position.rules
        self.bots = seated(self.rules, task.bots)
        is_quick = task.shortcut and task.unit == "win" and set(task.bots) == {"default"}
        self.analyst = analyst_of(self.rules) if is_quick else None

    def results(self, start: StartingPoint) -> list[Sequence[float]]:
        if self.rules.secret_stock:
            return self._with_guessed_hands(start)
        referee, lucks = Referee(start.position), (KeyedLuck(self.task.seed, game) for game in self.task.games)
        owed = None if start.first is None else referee.offers[start.first]
        assert owed is None or isinstance(owed, Chance)
        step = _Step(referee, self.bots, owed)
        if self.task.reach == 0:
            search = search_of(self.rules, self.bots[self.rules.players[0]], self.task.unit)
            if expected := search.worth_from(referee, owed) or self._expected(step, _BREADTH):
                return [expected] * len(self.task.games)
        if self.analyst or self.task.reach is not None:
            return [self._by_steps(step, luck) for luck in lucks]
        return [self._play_on(step, owed and filled(owed, referee.table.turns.round, luck), luck) for luck in lucks]

    def _with_guessed_hands(self, start: StartingPoint) -> list[Sequence[float]]:
        task, at_start, stock = self.task, referee_to_read(start.position), self.rules.secret_stock
        assert stock
        before, bot = at_start.table, task.bots[0]
        known = start.hands or before.hands.seen_by(None)
        guessed = partial(guesses, known, stock, before, task.seed, task.games)
        is_quick = task.shortcut and at_start.offers and start.first is None and set(task.bots) == {bot}
        shortcut = analyst_of(self.rules).finish_hand
        if is_quick and isinstance(bot, str) and (results := shortcut(before, start.entry, guessed(), bot, task.unit)):
            return results
        return [self._in_a_world(start, before, world_from(known, hands), luck) for hands, luck in guessed()]

    def _in_a_world(self, start: StartingPoint, before: Table, world: Hands, luck: Luck) -> Sequence[float]:
        """A game for the points of a hand ends with that hand. Any other is cut short only at a new deal."""
        rules, referee = self.rules, Referee(start.position, rewinds=False)
        is_one_hand = self.task.unit == "points" and analyst_of(rules).hand_scale > 0
        referee.suppose(world)
        table = referee.table
        if start.entry:
            referee.take_up(start.entry)
        if start.first is not None and isinstance(owed := referee.offers[start.first], Chance):
            referee.take_up(filled(owed, table.turns.round, luck))
        for played in range(limits.ENTRIES):
            if is_one_hand and (table.turns.round != before.turns.round or not referee.offers):
                return [float(table.scores[player] - before.scores[player]) for player in rules.players]
            may_stop = self.task.reach is None or not referee.offers or table.hands.deals > before.hands.deals
            if may_stop and (result := self._result(referee, luck, played)):
                return result
            referee.take_up(filled(decide(referee, self.bots, luck), table.turns.round, luck))
        raise endless(referee)

    def _result(self, referee: Referee, luck: Luck, played: int) -> Sequence[float] | None:
        """What a game comes to, if it need not be played any further."""
        if not referee.offers:
            return payoffs(referee.table, self.rules, self.task.unit)
        if self.task.reach is not None and played >= self.task.reach:
            return self.bots[self.rules.players[0]].forecast(Node(referee), self.task.unit)
        return self.analyst.finish(referee.table, luck) if self.analyst and referee.turn_is_fresh else None

    def _expected(self, step: _Step, breadth: float) -> Sequence[float] | None:
        """Average the forecasts at the turns that can follow, as far ahead as `breadth` outcomes reach."""
        checkpoint()
        move = step.move if step.referee.offers and breadth >= 2 else None
        if move and outcome_count(move) <= breadth + 1e-9:
            worths: list[list[float]] = []
            for entry, chance in outcomes(move) or ():
                if (worth := self._expected(step.after(entry), breadth * chance - (chance == 1) * _A_CHOICE)) is None:
                    break
                worths.append([chance * part for part in worth])
            else:
                return [fsum(parts) for parts in zip(*worths, strict=True)]
        is_between_turns = not step.referee.offers or (step.referee.turn_is_fresh and not step.owed)
        return self._result(step.referee, NoLuck(), 0) if is_between_turns else None

    def _by_steps(self, step: _Step, luck: Luck) -> Sequence[float]:
        for played in range(limits.ENTRIES):
            referee = step.referee
            if not step.owed and (result := self._result(referee, luck, played)):
                return result
            entry = filled(step.move or decide(referee, self.bots, luck), referee.table.turns.round, luck)
            if isinstance(entry, Rolled | RolledNamed):
                entry = as_an_outcome(entry, referee.offers)
            if not step.has_met(entry):
                return self._play_on(step, entry, luck, played + 1)
            step = step.after(entry)
        raise endless(step.referee)

    def _play_on(self, step: _Step, entry: Entry | None, luck: Luck, before: int = 0) -> Sequence[float]:
        referee = referee_for(step.referee.position(), self.bots)
        if entry:
            referee.take_up(entry)
        for played in range(before, limits.ENTRIES):
            if result := self._result(referee, luck, played):
                return result
            referee.take_up(filled(decide(referee, self.bots, luck), referee.table.turns.round, luck))
        raise endless(referee)


def play_out(task: Playouts) -> list[list[Column]]:
    """For each start and each seat, return its payoff in each game."""
    games = _Games(task)
    return [[list(column) for column in zip(*games.results(start), strict=True)] for start in task.starts]
