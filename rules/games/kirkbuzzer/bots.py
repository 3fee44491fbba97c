"""Kirkbuzzer's bots, and a shortcut that samples whole turns of the default bot.

The default bot models its chance of winning as a normal distribution over its lead on the best rival. The spread
narrows as turns run out, until on the last turn only being ahead counts. The bot then plays the best turn for that
model.
"""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import accumulate
from math import erf, inf, log2, sqrt
from typing import NamedTuple

from ....events import Chose, Event, Scored
from ....projections import Table
from ... import Roll
from ...analysis import Analyst, Bot, Commentary, Decision, Luck, Measure, Odd, shares
from ...offers import Offer
from ...referee import Referee
from .church import Church, Outcome, points_for
from .turns import ALL, Dice, Escapes, best_search, odds, search_ends

TURN_POINTS, TURN_SPREAD = 6, 4.5  # A turn's usual score, and its standard deviation.
LAST_WARNING = 0.93  # The share of a chance of winning that is left once the next catch would put the player out.
MOST_LOOT = 28  # More than any search can hold: every face, and then a second 6.
SAFE, WARNED, FATAL = range(3)

Stance = tuple[int, int, int, bool]
"""All that a turn's plan depends on: doubt and lead in rough steps, peril, and whether more turns follow."""


def _spread(doubt: int) -> float:
    return TURN_SPREAD * sqrt(0.75 * 2**doubt)


_HALF_SPREADS = [_spread(doubt) / 2 for doubt in range(16)]


class Race:
    """The standings at the start of a turn, by seat. `left` counts turns that are still to begin."""

    __slots__ = ("catches", "left", "playing", "rules", "scores", "skips")

    def __init__(self, rules: Church, table: Table) -> None:
        players, turns, playing = rules.players, table.turns, rules.playing(table)
        self.rules = rules
        self.scores = [table.scores.whole(player) for player in players]
        self.catches = [table.counters["catches", player] for player in players]
        self.skips = [table.counters["skips", player] for player in players]
        self.playing = [seat for seat, player in enumerate(players) if player in playing]
        later = rules.rounds - turns.round
        self.left = [max(0, later + (not turns.taken.get(p)) - s) for p, s in zip(players, self.skips, strict=True)]

    def stance(self, me: int) -> Stance:
        scores, left = self.scores, self.left
        best, theirs = -inf, 0
        for seat in self.playing:
            if seat != me and (outlook := scores[seat] + TURN_POINTS * left[seat]) > best:
                best, theirs = outlook, left[seat]
        mine = left[me]
        lead, doubt = scores[me] + TURN_POINTS * mine - best, (mine + theirs).bit_length()
        reach, steps = (5, round(lead / _HALF_SPREADS[doubt])) if doubt else (MOST_LOOT, int(lead))
        spare = self.rules.forgiven - self.catches[me]
        peril = FATAL if spare <= 0 else WARNED if spare == 1 and mine else SAFE
        return doubt, -reach if steps < -reach else reach if steps > reach else steps, peril, mine > 0


class Plan(NamedTuple):
    """A turn's choices, and its outcomes with the running total of their chances out of 2**32."""

    rolls: set[Dice]
    nerves: list[float]
    outcomes: list[tuple[Outcome, int]]
    totals: list[float]


def _plan(escapes: Escapes, stance: Stance) -> Plan:
    (doubt, steps, peril, goes_on), rules = stance, escapes.rules
    lead = steps * _HALF_SPREADS[doubt] if doubt else steps

    @cache
    def winning(points: int) -> float:
        margin = lead + points
        if doubt:
            return (1 + erf(margin / _spread(doubt) / sqrt(2))) / 2
        if margin == 0:
            return 0.5
        return 1.0 if margin > 0 else 0.0

    def worth(outcome: Outcome, points: int) -> float:
        if outcome is Outcome.CAUGHT:
            return winning(0) * (1, LAST_WARNING, 0)[peril]
        if outcome is Outcome.LIES_LOW:
            return winning(-TURN_POINTS * rules.missed_turns if goes_on else 0)
        return winning(points)

    def nerve(loot: int) -> float:
        """Return what escaping gains over what a catch costs, rounded to a power of two so that few escapes need
        solving.
        """
        gain, loss = winning(loot) - winning(0), winning(0) - worth(Outcome.CAUGHT, 0)
        if not rules.may_give_up or (loss <= 0 and (gain > 0 or lead <= 0)):
            return inf
        return 2.0 ** max(-3, min(4, round(log2(gain / loss)))) if gain > 0 else 0.0

    nerves = [nerve(loot) for loot in range(MOST_LOOT)]

    def woken(loot: int) -> Iterator[tuple[Outcome, int, float]]:
        for (outcome, cost), chance in _rough_endings(escapes, nerves[loot]):
            yield outcome, cost or points_for(outcome, loot, ()), chance

    @cache
    def waking(loot: int) -> float:
        return sum(worth(outcome, points) * chance for outcome, points, chance in woken(loot))

    _, rolls = best_search(rules.search_dice, winning, waking, bold=lambda banked: lead + banked < 0)
    outcomes = defaultdict[tuple[Outcome, int], float](float)
    for (loot, double), weight in search_ends(rules.search_dice, rolls).items():
        for outcome, points, chance in woken(loot) if double else [(Outcome.BANKED, loot, 1.0)]:
            outcomes[outcome, points] += weight * chance
    # The outcomes are sorted by points, so the same random number gives a good turn, or a bad one, under every plan.
    ordered = sorted(outcomes, key=lambda outcome: (outcome[0] is not Outcome.CAUGHT, outcome[1], outcome[0]))
    totals = list(accumulate(outcomes[outcome] / ALL * 2**32 for outcome in ordered))
    return Plan(rolls, nerves, ordered, totals[:-1])


@cache
def _rough_endings(escapes: Escapes, nerve: float) -> list[tuple[tuple[Outcome, int], float]]:
    return [(ending, float(chance)) for ending, chance in escapes.endings(nerve).items()]


class Plans(dict[Stance, Plan]):
    def __init__(self, rules: Church) -> None:
        self.escapes = Escapes(rules)

    def __missing__(self, stance: Stance) -> Plan:
        self[stance] = _plan(self.escapes, stance)
        return self[stance]


def _roll_or_else(offers: Sequence[Offer], rolls: bool) -> Decision:
    roll, other = offers
    assert isinstance(roll, Roll)
    return roll if rolls else Chose(other.actor, other.verb)


class Thief(Bot):
    def __init__(self, rules: Church, plans: Plans) -> None:
        self.rules = rules
        self.plans = plans
        self._latest: tuple[object, Plan] | None = None
        """A turn's own list of rolls, and its plan."""

    def decide(self, referee: Referee, offers: Sequence[Offer], luck: Luck) -> Decision:
        table, latest = referee.table, self._latest
        if latest is None or latest[0] is not table.turns.rolls:
            stance = Race(self.rules, table).stance(self.rules.players.index(offers[0].actor))
            latest = self._latest = table.turns.rolls, self.plans[stance]
        plan = latest[1]
        if offers[1].verb == "stop":
            return _roll_or_else(offers, tuple(sorted([roll.faces[0] for roll in table.turns.rolls])) in plan.rolls)
        search, priest, escape = self.rules.showing(table)
        gives_up = self.plans.escapes.gives_up(tuple(sorted(escape)), sum(priest), plan.nerves[sum(search)])
        return _roll_or_else(offers, not gives_up)


class TwoDice(Bot):
    """Always stops at two dice, and never gives up."""

    def decide(self, referee: Referee, offers: Sequence[Offer], luck: Luck) -> Decision:
        return _roll_or_else(offers, offers[1].verb == "drop" or len(referee.table.turns.rolls) < 2)


class ChurchAnalyst(Analyst):
    batch = 250
    shortcut_versions = {"kirkbuzzer": 1, "kirkbuzzer-runs": 1, "kirkbuzzer-simple": 1}
    commentary = Commentary(
        {
            "priest-wakes": "wakes the priest",
            "banked": "keeps {points}",
            "gets-away": "gets away with {points}",
            "gives-up": "gives up the loot",
            "falls-short": "falls short",
            "caught": "gets {who} caught",
            "out": "puts {who} out",
        },
        safe="This one roll is safe.",
    )

    def __init__(self, rules: Church) -> None:
        self.rules = rules
        self.plans = Plans(rules)
        super().__init__(Thief(rules, self.plans), TwoDice())

    def finish(self, table: Table, luck: Luck) -> Sequence[float] | None:
        if not self.has_shortcut(self.rules.header):
            return None
        rules, turns, plans = self.rules, table.turns, self.plans
        race, seats = Race(rules, table), len(rules.players)
        scores, left, skips, playing = race.scores, race.left, race.skips, race.playing
        numbers = luck.numbers("turns", rules.rounds * seats)
        first = rules.players.index(turns.actor)
        left[first] += 1
        order = [first, *(seat for seat in playing if not turns.taken.get(rules.players[seat]))]
        for offset in range((turns.round - 1) * seats, rules.rounds * seats, seats):
            for seat in order:
                if skips[seat] and seat != first:
                    skips[seat] -= 1
                    continue
                left[seat] -= 1
                plan = plans[race.stance(seat)]
                outcome, points = plan.outcomes[bisect(plan.totals, numbers[offset + seat])]
                if points:
                    scores[seat] += points if points > 0 else rules.payable(scores[seat], points)
                elif outcome is Outcome.LIES_LOW:
                    skips[seat], left[seat] = skips[seat] + rules.missed_turns, max(0, left[seat] - rules.missed_turns)
                elif outcome is Outcome.CAUGHT:
                    race.catches[seat] += 1
                    if race.catches[seat] > rules.forgiven:
                        playing.remove(seat)
                        if len(playing) == 1:
                            return shares(playing, seats)
            order, first = playing.copy(), -1
        best = max(scores[seat] for seat in playing)
        return shares([seat for seat in playing if scores[seat] == best], seats)

    def odds(self) -> Iterable[Odd]:
        return odds(self.plans.escapes)

    def measure(self, events: Sequence[Event], end: Table) -> Iterator[Measure]:
        rules = Counter(getattr(event, "rule", "") for event in events)
        scored = (event for event in events if isinstance(event, Scored))
        banked = sum(event.points for event in scored if event.rule not in ("forfeit", "head-start"))
        yield Measure("Turns", "Points a turn", banked, rules["turn"], "number")
        yield Measure("Turns", "The priest wakes", rules["priest-wakes"], rules["turn"])
        yield Measure("Turns", "The thief is caught", rules["caught"], rules["turn"])
