from functools import cache
from itertools import combinations

from .. import Choose, Option, Play, Roll, RuleSet, Table, Take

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
        Option("four-and-pair", 0, "Four of a kind with a pair.", most=100_000),
        Option(
            "doubling", False, "Four, five and six of a kind are 2, 4 and 8 times the triple, whatever is set above."
        ),
        Option("least-bank", 0, "The fewest points that any bank may be.", most=100_000),
        Option("three-farkles", 0, "The points that a third farkle in a row costs.", most=100_000),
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
        "The count of farkles starts again after a bank or a penalty. A penalty can take a score below 0.",
        "Players who tie for the highest score share the win.",
    )
    deeds = {"keep": "keep dice that count"}
    wording = {
        "kept": "{who} has {value} at stake.",
        "farkle": "Farkle: {who} loses {value}.",
        "banked": "{who} banks {points}.",
        "goal": "{who} has reached the goal, so everyone else has one more turn.",
        "three-farkles": "That is three farkles in a row: {points} for {who}.",
        **dict.fromkeys(("last-turn", "farkles", "opened"), ""),
    }

    def combination(self, dice: Dice) -> int:
        """What these dice score as one whole. They are sorted."""
        shape = sorted(dice.count(face) for face in set(dice))
        if dice in ((1,), (5,)):
            return 100 if dice == (1,) else 50
        if shape == [3] or (shape in ([4], [5], [6]) and self.option("doubling")):
            return (self.option("three-ones") if dice[0] == 1 else 100 * dice[0]) * 2 ** (len(dice) - 3)
        shapes = {"four": [4], "five": [5], "six": [6], "straight": [1] * 6, "three-pairs": [2, 2, 2]}
        shapes |= {"two-triples": [3, 3], "four-and-pair": [2, 4]}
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

    def has_opened(self, table: Table, player: str) -> bool:
        """Whether the player has ever banked. The score shows that, unless a penalty has taken it away."""
        return table.scores[player] > 0 or (self.option("three-farkles") > 0 and player in table.marks["opened"])

    def needed(self, has_opened: bool) -> int:
        """The fewest points that may be banked."""
        return max(self.option("least-bank"), 0 if has_opened else self.option("opening"))

    def bar_to_stopping(self, play: Play, points: int) -> str:
        """Return the reason why these points cannot be banked, if there is one."""
        needed = self.needed(self.has_opened(play.table, play.player))
        why = "the least bank" if needed == self.option("least-bank") else "the opening score"
        return f"no stop below {needed}, {why}" if points < needed else ""

    async def turn(self, play: Play) -> None:
        player, points = play.player, 0
        answer = await play.offer(Roll(player, DICE, loose=True))
        while answer.verb == "roll":
            dice = answer.faces[:DICE]
            best = max(handfuls(tuple(sorted(dice))), key=self.worth)
            if not self.worth(best):
                play.call(player, "farkle", points)
                return self.count_farkles(play, play.table.counters["farkles", player] + 1)
            play.show("Dice", faces=dice)
            bar = self.bar_to_stopping(play, points + self.worth(best))
            keep = Take(player, "keep", dice, self.worth, implied=None if bar else ("stop", best), remark=bar)
            kept = await play.offer(keep, key=points)
            points += self.worth(kept.faces)
            play.call(player, "kept", points)
            play.show("Dice")
            play.show("At stake", points)
            bar = self.bar_to_stopping(play, points)
            roll = Roll(player, len(dice) - len(kept.faces) or DICE, remark=bar, loose=True)
            answer = await play.offer(roll, not bar and Choose(player, "stop", implied=True), key=points)
        play.score(player, points, "banked")
        if self.option("three-farkles") and player not in play.table.marks["opened"]:
            play.mark(player, "opened", rule="opened")
        return self.count_farkles(play, 0)

    def count_farkles(self, play: Play, in_a_row: int) -> None:
        player, penalty = play.player, self.option("three-farkles")
        if penalty and (change := in_a_row % 3 - play.table.counters["farkles", player]):
            play.count(player, "farkles", change, "farkles")
        if penalty and in_a_row == 3:
            play.score(player, -penalty, "three-farkles")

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
