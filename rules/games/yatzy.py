from itertools import combinations_with_replacement

from .. import Choose, Fact, Panel, Play, RuleSet, Table

UPPER = ("ones", "twos", "threes", "fours", "fives", "sixes")
SETS = ("pair", "two-pairs", "three-of-a-kind", "four-of-a-kind")
BOXES = (*UPPER, *SETS, "small-straight", "large-straight", "full-house", "chance", "yatzy")
UPPER_GOAL, UPPER_BONUS = 63, 50
Dice = tuple[int, ...]
Card = dict[str, int]


def scores(dice: Dice) -> Card:
    """What five dice score in each box."""
    shape = sorted(dice.count(face) for face in set(dice))

    def alike(count: int) -> list[int]:
        return [count * face for face in set(dice) if dice.count(face) >= count]

    return {box: face * dice.count(face) for face, box in enumerate(UPPER, 1)} | {
        "pair": max(alike(2), default=0),
        "two-pairs": sum(alike(2)) if len(alike(2)) == 2 else 0,
        "three-of-a-kind": sum(alike(3)),
        "four-of-a-kind": sum(alike(4)),
        "small-straight": 15 if set(dice) == {1, 2, 3, 4, 5} else 0,
        "large-straight": 20 if set(dice) == {2, 3, 4, 5, 6} else 0,
        "full-house": sum(dice) if shape == [2, 3] else 0,
        "chance": sum(dice),
        "yatzy": 50 if shape == [5] else 0,
    }


EVERY_HAND = [scores(dice) for dice in combinations_with_replacement(range(1, 7), 5)]
POSSIBLE = {box: sorted({hand[box] for hand in EVERY_HAND}) for box in BOXES}


class Yatzy(RuleSet):
    """The Scandinavian game: up to three rolls of five dice, and fifteen boxes to fill."""

    entries = {
        "Ann: roll 1 3 3 5 6": "All five dice, or those that were not kept.",
        "Ann: keep 3 3": "Every die that stays, from all five. `keep none` rolls them all again.",
        "Ann: shows 2 3 4 5 5": "The turn's last five dice, in place of its rolls.",
        "Ann: fill full-house": "Fills an empty box, with 0 if the dice do not fit it.",
        "Ann: fill fours 12": "With no dice, copies a box from a paper card.",
    }
    deeds = {"keep": "keep some dice", "fill": "fill a box"}
    settled = ("Boxes may be filled in any order.", "Players who tie for the highest score share the win.")
    wording = {
        "box": "",
        "upper-bonus": "{who} reaches 63 in the upper boxes, for a bonus of {points}.",
        **{box: f"{{who}} scores {{points}} in {box.replace('-', ' ')}." for box in BOXES},
    }

    def choices(self, card: Card, dice: Dice) -> Card:
        """The boxes that the dice may go in, and what they score there."""
        return {box: points for box, points in scores(dice).items() if box not in card}

    async def turn(self, play: Play) -> None:
        player = play.player
        card = self.card(play.table, player)
        copied = Fact(player, "fill", [(box, points) for box in BOXES if box not in card for points in POSSIBLE[box]])
        dice, filled = await play.roll_and_keep(
            player, 5, 3, lambda dice: Choose(player, "fill", self.choices(card, dice)), instead=copied
        )
        box, points = filled.word, scores(dice)[filled.word] if dice else int(filled.words[1])
        play.mark(player, box, points, "box")
        play.score(player, points, box)
        if upper_sum(card) < UPPER_GOAL <= upper_sum(card | {box: points}):
            play.score(player, UPPER_BONUS, "upper-bonus")

    def card(self, table: Table, player: str) -> Card:
        return {box: int(table.marks[box][player]) for box in BOXES if player in table.marks[box]}

    def next_turn(self, play: Play) -> None:
        table = play.table
        waiting = [player for player in self.playing(table) if self.may_cut_in(table, player)]
        return play.next_player(waiting) if waiting else play.end(self.leaders(table))

    def may_cut_in(self, table: Table, player: str) -> bool:
        return player in self.playing(table) and len(self.card(table, player)) < len(BOXES)

    def summary(self, table: Table) -> dict[str, object]:
        return {"cards": {player: self.card(table, player) for player in self.players}}

    def panels(self, table: Table) -> list[Panel]:
        """Draw the cards. Each open box shows in brackets what the dice would score there."""
        cards = {player: self.card(table, player) for player in self.players}
        cells: dict[str, dict[str, object]] = {player: {**card} for player, card in cards.items()}
        for player, card in cards.items():
            cells[player]["bonus at 63"] = UPPER_BONUS if upper_sum(card) >= UPPER_GOAL else f"{upper_sum(card)}/63"
        if (dice := table.turns.shown.get("Dice")) and len(dice.faces) == 5:
            player, faces = table.turns.actor, tuple(map(int, dice.faces))
            cells[player] |= {box: f"({points})" for box, points in self.choices(cards[player], faces).items()}
        labels = (*UPPER, "bonus at 63", *BOXES[6:])
        rows = {label.replace("-", " "): [cells[player].get(label) for player in self.players] for label in labels}
        if any(rulings := [table.scores.by_rulings(player) or None for player in self.players]):
            rows["rulings"] = [*rulings]
        return [*super().panels(table)[: bool(dice)], Panel.grid("The card", self.players, rows)]


def upper_sum(card: Card) -> int:
    return sum(card.get(box, 0) for box in UPPER)
