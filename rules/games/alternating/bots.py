"""The alternating game's bots and odds, and a shortcut that plays rounds on an `Area` with no events."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache

from ....events import Event
from ....projections import Table
from ... import Roll, Take
from ...analysis import Analyst, Bot, Decision, Luck, Measure, Odd, shares
from ...offers import Offer
from ...referee import Referee
from .area import VALUES, Area, points
from .game import Alternating

# What a catch costs in points: if it puts the player out, if the next catch would, and otherwise.
CATCH_COSTS = (20, 3, 1)
DIE_POINTS = 4  # The most that a rival's unrolled die is feared to add in the last round.


@cache
def alarm_chance(missing: int, rolls: int, leeway: int) -> Fraction:
    """Return the chance that this many more dice show all but `leeway` of the missing values."""
    if missing <= leeway or not rolls:
        return Fraction(missing <= leeway)
    area = Area({}, sorted(VALUES)[missing:], {})
    afterwards = (len(Area({"": [face]}, area.centre, {}).missing()) for face in VALUES)
    return sum((alarm_chance(left, rolls - 1, leeway) for left in afterwards), Fraction()) / len(VALUES)


@cache
def _pays(missing: int, leeway: int, rivals: int, holding: int, spare_catches: int) -> bool:
    """Whether one more die is worth the risk of it and of the rivals' dice, half of whom may flee."""
    risk = alarm_chance(missing, 1 + (rivals + 1) // 2, leeway)
    share = 1 / (1 + rivals / 3)
    gain = share * (sum(VALUES) - holding) / len(VALUES) + 0.5
    return (1 - risk) * gain > risk * (share * holding + CATCH_COSTS[min(spare_catches, len(CATCH_COSTS) - 1)])


class Looter(Bot):
    """Rolls while a die is worth its risk. In the last round it rolls if behind, and loots if safely ahead."""

    def __init__(self, rules: Alternating) -> None:
        self.rules = rules

    def rolls(
        self, area: Area, missing: int, thief: str, spare_catches: int, last_round: Mapping[str, int] | None
    ) -> bool:
        """Whether to roll another die. In the last round, `last_round` has the scores of those who can still win."""
        mine = self.rules.lootable(area, thief)
        if last_round is not None:
            gains = points(area.loot | area.dice | {thief: mine})
            outlook = {player: score + gains.get(player, 0) for player, score in last_round.items()}
            me = outlook.pop(thief)
            if me < max(outlook.values(), default=me):
                return True
            unrolled = {player: max(0, self.rules.dice_each - len(dice)) for player, dice in area.dice.items()}
            if all(me > score + DIE_POINTS * unrolled.get(player, 0) for player, score in outlook.items()):
                return False
        return _pays(missing, self.rules.leeway, len(area.dice) - 1, sum(set(mine)), spare_catches)

    def decide(self, referee: Referee, offers: Sequence[Offer], luck: Luck) -> Decision:
        rules, thief, options = self.rules, offers[0].actor, self.rules.numbers
        is_last = referee.table.turns.round >= options["rounds"]
        scores = (
            {player: referee.table.scores.whole(player) for player in rules.playing(referee.table)} if is_last else None
        )
        spare_catches = options["forgiven"] - referee.table.counters["catches", thief]
        area = rules.area(referee.table)
        return _roll_or_loot(
            offers, len(offers) > 1 and self.rolls(area, len(area.missing()), thief, spare_catches, scores)
        )


def _roll_or_loot(offers: Sequence[Offer], rolls: bool) -> Decision:
    roll, loot = offers[0], offers[-1]
    assert isinstance(loot, Take)
    return roll if rolls and isinstance(roll, Roll) else loot.move(loot.faces)


class ThreeDice(Bot):
    """Always rolls three dice, and then loots all that it may."""

    def decide(self, referee: Referee, offers: Sequence[Offer], luck: Luck) -> Decision:
        return _roll_or_loot(offers, referee.table.turns.taken[offers[0].actor] <= 3)


Round = tuple[dict[str, int], Sequence[str]]
"""The points that a round gave, and who was caught."""


class AreaAnalyst(Analyst):
    batch = 100
    shortcut_versions = {"kirkbuzzer-alternating": 1}

    def __init__(self, rules: Alternating) -> None:
        self.rules = rules
        self.looter = Looter(rules)
        self._recent: tuple[bytes, dict[object, Round]] = (b"", {})
        super().__init__(self.looter, ThreeDice())

    def _play_round(
        self, area: Area, number: int, taken: dict[str, int], spare: dict[str, int], scores: dict[str, int], luck: Luck
    ) -> Round:
        rules, wants_to = self.rules, self.looter.rolls
        last_round = scores if number >= rules.numbers["rounds"] else None
        dice, not_out, missing = area.dice, len(spare), area.missing()
        seats = [player for player in rules.seat_order(number) if player in dice]
        faces = {player: iter(luck.dice(number, player, rules.dice_each * not_out)) for player in seats}
        fewest = min(taken.get(player, 0) for player in seats)
        lap = [player for player in seats if taken.get(player, 0) == fewest]
        while len(missing) > rules.leeway and lap:
            for thief in lap:
                if rules.dice_left(area, thief, not_out) > 0 and wants_to(
                    area, len(missing), thief, spare[thief], last_round
                ):
                    dice[thief].append(face := next(faces[thief]))
                    if face in missing and len(missing := area.missing()) <= rules.leeway:
                        break
                else:
                    area.withdraw(thief, rules.lootable(area, thief))
                    missing = area.missing()
            lap = [player for player in seats if player in dice]
        return points(area.loot), lap

    def finish(self, table: Table, luck: Luck) -> Sequence[float] | None:
        if not self.has_shortcut(self.rules.header):
            return None
        rules, turns, options = self.rules, table.turns, self.rules.numbers
        scores = {player: table.scores.whole(player) for player in rules.playing(table)}
        spare = {player: options["forgiven"] - table.counters["catches", player] for player in scores}
        # Compared playouts share their luck, so a later round that starts the same goes the same way.
        recent = self._recent = self._recent if self._recent[0] == luck.key else (luck.key, {})
        taken = turns.taken | {turns.actor: turns.taken[turns.actor] - 1}
        gains, caught = self._play_round(rules.area(table), turns.round, taken, spare, scores, luck)
        for number in range(turns.round + 1, options["rounds"] + 2):
            scores = {player: score + gains.get(player, 0) for player, score in scores.items()}
            for player in caught:
                spare[player] -= 1
                if spare[player] < 0:
                    del spare[player], scores[player]
            if len(scores) <= 1 or number > options["rounds"]:
                break
            start = (number, *spare.items(), *(scores.values() if number == options["rounds"] else ()))
            if start not in recent[1]:
                recent[1][start] = self._play_round(
                    Area({p: [] for p in spare}, [], {}), number, {}, spare, scores, luck
                )
            gains, caught = recent[1][start]
        best = max(scores.values(), default=0)
        return shares([seat for seat, p in enumerate(rules.players) if scores.get(p) == best], len(rules.players))

    def odds(self) -> Iterator[Odd]:
        rules, leeway = self.rules, self.rules.leeway
        needed, section = len(VALUES) - leeway, f"{rules.alarm_in_words().capitalize()} show, if nobody loots"
        for dice in range(needed, rules.dice_each * rules.seats[-1] + 1, 2):
            yield Odd(section, f"Within {dice} dice", alarm_chance(len(VALUES), dice, leeway))
        for short in range(1, min(3, needed) + 1):
            for rolls in range(short, rules.seats[-1] + 1):
                question = f"{short} missing, within {rolls} more {'dice' if rolls > 1 else 'die'}"
                yield Odd("The last values come up", question, alarm_chance(short + leeway, rolls, leeway))

    def measure(self, events: Sequence[Event], end: Table) -> Iterator[Measure]:
        alarms = sum(getattr(event, "rule", "") == "alarm" for event in events)
        yield Measure("Rounds", f"End with {self.rules.alarm_in_words()} showing", alarms, end.turns.round)
