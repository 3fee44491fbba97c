"""One simulated game, and what it says about its rules."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from ....events import Chose, Event, limits
from ....projections import Table
from ....rules import RuleSet
from ....rules.analysis import Bot, Decision, Luck, Measure, filled
from ....rules.offers import Card, Look, Offer, Presumed
from ....rules.play import OUT
from ....rules.referee import Position
from ....rules.search.node import payoffs
from ..bots.seating import analyst_of
from ..playout import decide, endless, referee_for

SEATS, BOTS, GAME, RACE = "Wins by seat", "Wins by bot", "The game", "The race"
CHOICES, SKILL = "Choices taken, when on offer", "Skill against luck"
ROUNDS, ENTRIES, MARGIN, LEAD_CHANGES = "Rounds", "Entries", "Winning margin", "Lead changes"
HALFWAY, SHARED, NOBODY = "The halfway leader wins", "The win is shared", "Nobody wins"
_MOST_WORDS = 16

Standing = dict[str, int]
"""A number for each player who is still in the game, or one for a partnership. It is higher for those who are ahead."""
_Menu = tuple[tuple[str, bool], ...]
"""The names of some choices, and whether each could be let go by."""


class Played(NamedTuple):
    """A finished game. `standings` has one item for the end of each round."""

    rules: RuleSet
    events: list[Event]
    entries: int
    end: Table
    standings: list[Standing]
    choices: Counter[tuple[_Menu, str]]

    def wins(self) -> list[float]:
        return payoffs(self.end, self.rules, "win")

    def winners(self) -> list[str]:
        return _one_for_each_side(self.rules, self.end.turns.winners)

    def margin(self) -> int | None:
        """The winner's lead over the best rival who is still playing, in whatever decides the game."""
        if not self.rules.scored:
            return analyst_of(self.rules).margin(self.events, self.end)
        winners, last = self.winners(), self.standings[-1]
        if not winners or winners[0] not in last or len(last) < 2 or not any(last.values()):
            return None
        return last[winners[0]] - max(value for player, value in last.items() if player != winners[0])

    def comeback(self) -> int | None:
        """The furthest that a sole winner was behind at the end of a round."""
        if len(winners := self.winners()) != 1 or len(self.rules.players) < 2:
            return None
        gaps = (max(each.values()) - each[winners[0]] for each in self.standings[:-1] if winners[0] in each)
        return max(gaps, default=None)


def score_of(table: Table, rules: RuleSet, player: str) -> int:
    """A game with no scores goes by the dice in a player's pool."""
    return table.scores.whole(player) if rules.scored else table.pools.size(player)


def _one_for_each_side(rules: RuleSet, players: Iterable[str]) -> list[str]:
    """Partners have one score and win together, so the first of them stands for all."""
    first = {player: side[0] for side in rules.scoring_sides() for player in side}
    return list(dict.fromkeys(first.get(player, player) for player in players))


def _standing(table: Table, rules: RuleSet) -> Standing:
    sign = -1 if rules.lowest_wins else 1
    return {who: sign * score_of(table, rules, who) for who in _one_for_each_side(rules, rules.playing(table))}


def _note(choices: Counter[tuple[_Menu, str]], offers: Sequence[Offer], taken: Decision, rules: RuleSet) -> None:
    """Count a choice by its verb. Count it by its words too, if the choices are few and name no player."""
    actor, verb = taken.actor, taken.verb
    if len(offers) > 1:
        menu = [(o.verb, o.optional) for o in offers if (o.optional or o.actor == actor) and o.is_play]
        choices[tuple(menu), verb] += 1
    if type(taken) is Chose and taken.words:
        offer = next(offer for offer in offers if offer.verb == verb and offer.actor == actor)
        has_many_cards = isinstance(offer, Card) and len(set(offer.stock.cards)) > _MOST_WORDS
        words = offer.picks() if offer.faces is None and not has_many_cards else ()
        if 1 < len(words) <= _MOST_WORDS and not any(word in rules.everyone for each in words for word in each):
            choices[tuple((" ".join((verb, *each)), False) for each in words), " ".join((verb, *taken.words))] += 1


def play_game(rules: RuleSet, bots: Mapping[str, Bot], luck: Luck) -> Played:
    referee = referee_for(Position(rules), bots)
    table, turns = referee.table, referee.table.turns
    # What a built-in game picks before round 1 is dealt at random, so that it is not tied to a seat.
    setting_up = bots if rules.header.source else dict.fromkeys(bots, Bot())
    events: list[Event] = [*referee.opening]
    standings, choices = list[Standing](), Counter[tuple[_Menu, str]]()
    for entries in range(limits.ENTRIES):
        if not (offers := referee.offers):
            return Played(rules, events, entries, table, [*standings, _standing(table, rules)], choices)
        number = turns.round
        playing = bots if number else setting_up
        decision = decide(referee, playing, luck)
        if (
            playing is bots
            and (len(offers) > 1 or type(decision) is Chose)
            and not isinstance(decision, Look | Presumed)
        ):
            _note(choices, offers, decision, rules)
        events.append(entry := filled(decision, number, luck))
        events += referee.take_up(entry)
        if number and turns.round != number:
            standings.append(_standing(table, rules))
    raise endless(referee)


def _leader(standing: Standing) -> str | None:
    best = max(standing.values(), default=0)
    leaders = [player for player, value in standing.items() if value == best]
    return leaders[0] if len(leaders) == 1 else None


def _race(played: Played) -> Iterator[Measure]:
    """Leads count at the ends of rounds, since within one they only show whose turn it is."""
    leaders, winners = [_leader(standing) for standing in played.standings], played.winners()
    behind = "The winner was behind by" if played.rules.scored else "Dice that the winner was behind by"
    for name, value in ((MARGIN, played.margin()), (behind, played.comeback())):
        yield Measure(RACE, name, value or 0, value is not None, "number")
    yield Measure(
        RACE, LEAD_CHANGES, sum(one != other for one, other in pairwise(filter(None, leaders))), kind="number"
    )
    halfway = leaders[len(leaders) // 2 - 1] if len(leaders) > 1 else None
    yield Measure(RACE, HALFWAY, 1 / len(winners) if halfway in winners else 0, halfway is not None)


def _choices(played: Played) -> Iterator[Measure]:
    offered, taken = Counter[str](), Counter[str]()
    for (menu, chosen), times in played.choices.items():
        required = [name for name, is_optional in menu if not is_optional]
        for name, is_optional in menu:
            if is_optional or (len(required) > 1 and chosen in required):
                offered[name] += times
                taken[name] += times if name == chosen else 0
    return (Measure(CHOICES, name, taken[name], times) for name, times in offered.items())


def measures(played: Played, bots: Sequence[str] = ()) -> Iterator[Measure]:
    """Measure one game. If the seats had different bots, `bots` names them."""
    rules, table, wins = played.rules, played.end, played.wins()
    players, winners = rules.players, played.winners()
    yield from (Measure(SEATS, player, win) for player, win in zip(players, wins, strict=True))
    for name in dict.fromkeys(bots):
        yield Measure(
            BOTS, name, sum(win for bot, win in zip(bots, wins, strict=True) if bot == name), bots.count(name)
        )
    yield Measure(GAME, ROUNDS, table.turns.round, kind="number")
    yield Measure(GAME, ENTRIES, played.entries, kind="number")
    yield Measure(GAME, "Players who go out", len(table.marks[OUT]), len(players))
    yield Measure(GAME, SHARED, len(winners) > 1)
    yield Measure(GAME, NOBODY, not winners)
    if rules.scored:
        best = max(map(table.scores.whole, winners), default=0)
        yield Measure(GAME, "Winning score", best, bool(winners), "number")
    if len(players) > 1 and (rules.scored or rules.pools()):
        yield from _race(played)
    yield from _choices(played)
    yield from analyst_of(rules).measure(played.events, table)


def skill_measures(played: Played, seat: int) -> Iterator[Measure]:
    """Measure a game in which only this seat has the bot.

    A game for one is played at random, to compare with the bot's.
    """
    rules = played.rules
    if len(rules.players) > 1:
        yield Measure(SKILL, "The bot wins, against random players", played.wins()[seat])
    else:
        yield Measure(SKILL, "Wins at random", played.wins()[seat])
        yield Measure(SKILL, "Score at random", score_of(played.end, rules, rules.players[seat]), kind="number")
