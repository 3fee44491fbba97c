from functools import cache
from itertools import combinations

from .. import Choose, Option, Play, Roll, RuleSet, Take

DICE = 6
Dice = tuple[int, ...]


class Farkle(RuleSet):
    """Keep the dice that count and roll the rest, but a roll with nothing in it loses the turn's points."""

    seats = range(2, 101)
    options = (
        Option("goal", 10_000, "The score that brings the end.", least=1),
        Option("opening", 500, "The fewest points that a player's first bank may be.", most=100_000),
        Option("last-round", True, "When a bank reaches the goal, every other player has one more turn."),
        Option("three-ones", 1000, "Three 1s. With 0, this or any combination below is not played."),
        Option("four", 1000, "Four of a kind."),
        Option("five", 2000, "Five of a kind."),
        Option("six", 3000, "Six of a kind."),
        Option("straight", 1500, "1 2 3 4 5 6."),
        Option("three-pairs", 1500, "Three pairs, of three different faces."),
        Option("two-triples", 2500, "Two triples, of two different faces."),
    )
    entries = {
        "Ann: roll 1 5 5 2 3 6": "The dice that are not kept, or all six.",
        "Ann: keep 1 5": "Sets dice of that roll aside. Each must count.",
        "Ann: stop": "Banks the turn's points. Straight after a roll, it first keeps the dice that score most.",
    }
    settled = (
        "Kept dice score the best way to split them, so four 1s are 1,100 and not 1,000.",
        "A player who keeps all six dice may stop, and need not roll again.",
        "A player with any points has opened, even if a ruling gave them.",
        "Players who tie for the highest score share the win.",
    )
    deeds = {"keep": "keep dice that count"}
    wording = {
        "kept": "{who} has {value} at stake.",
        "farkle": "Farkle: {who} loses {value}.",
        "banked": "{who} banks {points}.",
        "goal": "{who} has reached the goal, so everyone else has one more turn.",
        "last-turn": "",
    }

    def combination(self, dice: Dice) -> int:
        """What these dice score as one whole. They are sorted."""
        shape = sorted(dice.count(face) for face in set(dice))
        if dice in ((1,), (5,)):
            return 100 if dice == (1,) else 50
        if shape == [3]:
            return self.option("three-ones") if dice[0] == 1 else 100 * dice[0]
        shapes = {"four": [4], "five": [5], "six": [6], "straight": [1] * 6, "three-pairs": [2, 2, 2]}
        shapes["two-triples"] = [3, 3]
        return sum(self.option(name) for name in shapes if shapes[name] == shape)

    @cache  # noqa: B019
    def worth(self, dice: Dice) -> int:
        """The best way to split these dice, or 0 if one of them cannot count."""
        best = self.combination(dice)
        for part in handfuls(dice)[:-1]:
            rest = list(dice)
            for face in part:
                rest.remove(face)
            if self.combination(part) and self.worth(tuple(rest)):
                best = max(best, self.combination(part) + self.worth(tuple(rest)))
        return best

    async def turn(self, play: Play) -> None:
        player, points, left = play.player, 0, DICE
        answer = await play.offer(Roll(player, DICE))
        while answer.verb == "roll":
            best = max(handfuls(tuple(sorted(answer.faces))), key=self.worth)
            if not self.worth(best):
                return play.call(player, "farkle", points)
            play.show("Dice", faces=answer.faces)
            keep = Take(player, "keep", answer.faces, self.worth, implied=("stop", best))
            kept = await play.offer(keep, key=points)
            points, left = points + self.worth(kept.faces), left - len(kept.faces) or DICE
            play.call(player, "kept", points)
            play.show("Dice")
            play.show("At stake", points)
            needed = 0 if play.table.scores[player] > 0 else self.option("opening")
            roll = Roll(player, left, remark=f"{needed} needed to open" if points < needed else "")
            answer = await play.offer(roll, points >= needed and Choose(player, "stop", implied=True), key=points)
        return play.score(player, points, "banked")

    def next_turn(self, play: Play) -> None:
        table, last = play.table, play.player
        is_reached = table.scores[last] >= self.option("goal")
        if is_reached and not self.option("last-round"):
            return play.end(self.leaders(table))
        if table.marks["finished"] or is_reached:
            play.mark(last, "finished", rule="last-turn" if table.marks["finished"] else "goal")
        waiting = [player for player in self.playing(table) if player not in table.marks["finished"]]
        return play.next_player(waiting) if waiting else play.end(self.leaders(table))


@cache
def handfuls(dice: Dice) -> list[Dice]:
    """Each different way to take one or more of the dice, fewest first."""
    return list(dict.fromkeys(part for size in range(1, len(dice) + 1) for part in combinations(dice, size)))
