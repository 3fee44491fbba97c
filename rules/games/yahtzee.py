from itertools import combinations_with_replacement

from .. import Choose, Fact, Option, Panel, Play, RuleSet, Table

UPPER = ("ones", "twos", "threes", "fours", "fives", "sixes")
LOWER = ("three-of-a-kind", "four-of-a-kind", "full-house", "small-straight", "large-straight", "yahtzee", "chance")
BOXES = UPPER + LOWER
UPPER_GOAL, UPPER_BONUS = 63, 35
Dice = tuple[int, ...]
Card = dict[str, int]


def scores(dice: Dice, is_joker: bool = False) -> Card:
    """What five dice score in each box."""
    shape, faces = sorted(dice.count(face) for face in set(dice)), set(dice)

    def has_run(length: int) -> bool:
        return is_joker or any(faces.issuperset(range(low, low + length)) for low in faces)

    return {box: face * dice.count(face) for face, box in enumerate(UPPER, 1)} | {
        "three-of-a-kind": sum(dice) if shape[-1] >= 3 else 0,
        "four-of-a-kind": sum(dice) if shape[-1] >= 4 else 0,
        "full-house": 25 if shape == [2, 3] or is_joker else 0,
        "small-straight": 30 if has_run(4) else 0,
        "large-straight": 40 if has_run(5) else 0,
        "yahtzee": 50 if shape == [5] else 0,
        "chance": sum(dice),
    }


EVERY_HAND = [scores(dice) for dice in combinations_with_replacement(range(1, 7), 5)]
POSSIBLE = {box: sorted({hand[box] for hand in EVERY_HAND}) for box in BOXES}


class Yahtzee(RuleSet):
    """Up to three rolls of five dice, and thirteen boxes to fill. Yahtzee is Hasbro's trade mark."""

    options = (
        Option("bonus", 100, "For five alike, once the yahtzee box holds 50."),
        Option("joker", "forced", "Where five alike go once that box is filled.", choices=("forced", "free", "none")),
    )
    entries = {
        "Ann: roll 1 3 3 5 6": "All five dice, or those that were not kept.",
        "Ann: keep 3 3": "Every die that stays, from all five. `keep none` rolls them all again.",
        "Ann: shows 2 3 4 5 5": "The turn's last five dice, in place of its rolls.",
        "Ann: fill full-house": "Fills an empty box, with 0 if the dice do not fit it.",
        "Ann: fill fours 12": "With no dice, copies a box from a paper card.",
        "Ann: fill bonus 200": "Copies the bonuses for five alike. It comes before the card's last box.",
    }
    deeds = {"keep": "keep some dice", "fill": "fill a box"}
    settled = ("Players who tie for the highest score share the win.",)
    wording = {
        "box": "",
        "upper-bonus": "{who} reaches 63 in the upper boxes, for a bonus of {points}.",
        "yahtzee-bonus": "Another five alike earn {who} {points} more.",
        **{box: f"{{who}} scores {{points}} in {box.replace('-', ' ')}." for box in BOXES},
    }

    def choices(self, card: Card, dice: Dice) -> Card:
        """The boxes that the dice may go in, and what they score there."""
        empty, own_box = [box for box in BOXES if box not in card], UPPER[dice[0] - 1]
        is_extra = len(set(dice)) == 1 and "yahtzee" in card and self.option("joker") != "none"
        if is_extra and self.option("joker") == "forced":
            empty = [own_box] if own_box in empty else [box for box in empty if box in LOWER] or empty
        points = scores(dice, is_joker=is_extra and own_box in card)
        return {box: points[box] for box in empty}

    def extra(self, card: Card, dice: Dice) -> int:
        return self.option("bonus") if len(set(dice)) == 1 and card.get("yahtzee") else 0

    def bonuses(self, table: Table, player: str) -> int:
        """Return the bonus for extra yahtzees: the part of the score that the rest of the card does not explain."""
        card = self.card(table, player)
        boxes = sum(card.values()) + (UPPER_BONUS if upper_sum(card) >= UPPER_GOAL else 0)
        return int(table.scores[player] - table.scores.by_rulings(player) - boxes)

    def copyable(self, table: Table, player: str) -> list[tuple[str, int]]:
        """List the scores that could be copied from a paper card: those of each empty box, and bonuses.

        There is at most one bonus for each other box. Filling the last box ends the card, so if that is the yahtzee
        box, the bonuses may come before it.
        """
        card, bonus, earned = self.card(table, player), self.option("bonus"), self.bonuses(table, player)
        empty = [box for box in BOXES if box not in card]
        lines = [(box, points) for box in empty for points in POSSIBLE[box]]
        if earned and empty == ["yahtzee"]:
            lines.remove(("yahtzee", 0))
        if bonus and (card.get("yahtzee") or empty == ["yahtzee"]):
            lines += [("bonus", points) for points in range(bonus, 12 * bonus - earned + 1, bonus)]
        return lines

    async def turn(self, play: Play) -> None:
        player = play.player
        card = self.card(play.table, player)
        while True:
            copied = Fact(player, "fill", self.copyable(play.table, player))
            dice, filled = await play.roll_and_keep(
                player, 5, 3, lambda dice: Choose(player, "fill", self.choices(card, dice)), key=(), instead=copied
            )
            box, points = filled.word, self.choices(card, dice)[filled.word] if dice else int(filled.words[1])
            if box != "bonus":
                break
            play.score(player, points, "yahtzee-bonus")  # It is no box, so the turn goes on.
        play.mark(player, box, points, "box")
        play.score(player, points, box)
        if upper_sum(card) < UPPER_GOAL <= upper_sum(card | {box: points}):
            play.score(player, UPPER_BONUS, "upper-bonus")
        if extra := self.extra(card, dice):
            play.score(player, extra, "yahtzee-bonus")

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
            cells[player]["yahtzee bonus"] = self.bonuses(table, player) or None
        if (dice := table.turns.shown.get("Dice")) and len(dice.faces) == 5:
            player, faces = table.turns.actor, tuple(map(int, dice.faces))
            cells[player] |= {box: f"({points})" for box, points in self.choices(cards[player], faces).items()}
        labels = (*UPPER, "bonus at 63", *LOWER, *["yahtzee bonus"] * bool(self.option("bonus")))
        rows = {label.replace("-", " "): [cells[player].get(label) for player in self.players] for label in labels}
        if any(rulings := [table.scores.by_rulings(player) or None for player in self.players]):
            rows["rulings"] = [*rulings]
        return [*super().panels(table)[: bool(dice)], Panel.grid("The card", self.players, rows)]


def upper_sum(card: Card) -> int:
    return sum(card.get(box, 0) for box in UPPER)
