"""The alternating game's simple bot and odds. Its default bot is the learned one."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache

from ....events import Event
from ....projections import Table
from ... import Roll, Take
from ...analysis import Analyst, Bot, Commentary, Decision, Luck, Measure, Odd
from ...offers import Offer
from ...referee import Referee
from .area import VALUES, Area
from .game import Alternating


@cache
def alarm_chance(missing: int, rolls: int, leeway: int) -> Fraction:
    """Return the chance that this many more dice show all but `leeway` of the missing values."""
    if missing <= leeway or not rolls:
        return Fraction(missing <= leeway)
    area = Area({}, sorted(VALUES)[missing:], {})
    afterwards = (len(Area({"": [face]}, area.centre, {}).missing()) for face in VALUES)
    return sum((alarm_chance(left, rolls - 1, leeway) for left in afterwards), Fraction()) / len(VALUES)


class ThreeDice(Bot):
    """Always rolls three dice, and then loots all that it may."""

    def decide(self, referee: Referee, offers: Sequence[Offer], luck: Luck) -> Decision:
        roll, loot = offers[0], offers[-1]
        assert isinstance(loot, Take)
        return roll if isinstance(roll, Roll) and referee.table.turns.taken[roll.actor] <= 3 else loot.move(loot.faces)


class AreaAnalyst(Analyst):
    commentary = Commentary(
        {
            "alarm": "sets off the alarm",
            "out": "puts {who} out",
            "withdrew": "is safe from the alarm",
            "loot": "scores {points}",
        },
        safe="This one roll cannot set off the alarm.",
    )

    def __init__(self, rules: Alternating) -> None:
        self.rules = rules
        super().__init__(simple=ThreeDice())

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
