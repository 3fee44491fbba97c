"""The order of play: one entry a turn, until all have withdrawn or the area shows too many values."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from ....events import Chose, Header, Rolled
from ....projections import Table
from ... import Line, Option, Panel, Play, Roll, RuleSet, Take
from ...offers import ANYONE, Offer, Possible
from ...options import amount
from ..kirkbuzzer.church import catch, catches_badge, catches_summary, forgiven_option, rounds_option
from .area import CENTRE, DICE, LOOT, VALUES, Area, points, written


@lru_cache(maxsize=4096)
def _offers(thief: str, lootable: tuple[int, ...], may_roll: bool) -> Sequence[Offer]:
    loot = Take(thief, "loot", lootable)
    return (Roll(thief), loot) if may_roll else (loot,)


class Alternating(RuleSet):
    title = "Kirkbuzzer: the alternating game"
    about = "Everyone rolls into one area, and must loot and leave before it shows all six values."
    seats = range(2, 5)
    options = (
        rounds_option(10),
        forgiven_option(2),
        Option("shared-pool", False, "The unrolled dice are one pool, of the dice of all who are not out."),
        Option("loot-centre", False, "Dice in the centre may be looted too."),
        Option("rotate", False, "Each round starts one seat further round the table."),
        amount("dice-each", 5, "Dice that each player has.", 1, 12),
        amount("alarm-values", 6, "Different values in the play area that catch everyone who is still in.", 2, 6),
    )
    entries = {
        "Ann: roll 4": "Puts one more die in the play area.",
        "Ann: loot 6 6 4": "Withdraws with those dice. `loot all` and `loot none` work too.",
    }
    settled = (
        "A player rolls and loots only their own dice, and may withdraw before rolling any.",
        "A player with no die left stays at risk until their next turn, and must then withdraw.",
        "Every round starts from the first seat.",
        "Players who tie for the highest score share the win.",
        "The game does not go on with one player. If the last players go out together, nobody wins.",
    )
    wording = {
        "area": "",
        "withdrew": "{who} withdraws, and loots {value}.",
        "alarm": "The area shows all six values!",
        "caught": "{who} is caught.",
        "out": "{who} is out.",
        "loot": "{who} scores {points}.",
        "last-round": "That was the last round. {what}",
        "last-thief": "Too few are left to go on. {what}",
    }

    def __init__(self, header: Header) -> None:
        super().__init__(header)
        self._shares_dice, self._loots_centre = self.numbers["shared-pool"], self.numbers["loot-centre"]
        self.dice_each = self.numbers["dice-each"]
        self.leeway = len(VALUES) - self.numbers["alarm-values"]
        """The values that are still missing when the alarm goes off."""

    def template(self, rule: str) -> str:
        if rule == "alarm" and self.leeway:
            return f"The area shows {self.alarm_in_words()}!"
        return super().template(rule)

    def alarm_in_words(self) -> str:
        return f"{len(VALUES) - self.leeway} different values" if self.leeway else "all six values"

    def every_offer(self) -> Sequence[Possible]:
        return [Possible(Roll(ANYONE)), Possible(Take(ANYONE, "loot", ()))]

    def seat_order(self, round_number: int) -> Sequence[str]:
        first = (round_number - 1) % len(self.players) if self.numbers["rotate"] else 0
        return self.players[first:] + self.players[:first]

    def dice_left(self, area: Area, player: str, not_out: int) -> int:
        if self._shares_dice:
            return self.dice_each * not_out - area.rolled()
        return self.dice_each - len(area.dice[player])

    def lootable(self, area: Area, player: str) -> list[int]:
        return area.dice[player] + area.centre if self._loots_centre else area.dice[player]

    def area(self, table: Table) -> Area:
        return Area.on(table, self.playing(table))

    def _still_in(self, table: Table) -> list[str]:
        playing, withdrawn = self.playing(table), table.marks[LOOT]
        return [p for p in self.seat_order(table.turns.round) if p in playing and p not in withdrawn]

    def set_up(self, play: Play) -> None:
        play.begin_round()

    def next_turn(self, play: Play) -> None:
        table = play.table
        if not (still_in := self._still_in(table)):
            self._end_round(play)
            still_in = self._still_in(table)
        if not table.turns.over:
            taken = [table.turns.taken.get(player, 0) for player in still_in]
            play.begin_turn(still_in[taken.index(min(taken))])

    async def turn(self, play: Play) -> None:
        table, thief = play.table, play.table.turns.actor
        area = Area({}, [], {})

        def offers() -> Sequence[Offer]:
            nonlocal area
            area = Area.on(table, playing := self.playing(table))
            return _offers(thief, tuple(self.lootable(area, thief)), self.dice_left(area, thief, len(playing)) > 0)

        entry = await play.ask(offers)
        if isinstance(entry, Chose):
            self._withdraw(play, area, thief, Take.chosen(entry, self.lootable(area, thief)))
        elif isinstance(entry, Rolled):
            area.dice[thief] += entry.faces
            play.mark(thief, DICE, written(area.dice[thief]), "area")
            if len(area.missing()) <= self.leeway:
                play.call("", "alarm")
                for player in area.dice:
                    play.mark(player, LOOT, "caught", "area")
                    catch(play, player, self.numbers["forgiven"])

    def _withdraw(self, play: Play, area: Area, thief: str, taken: Sequence[int]) -> None:
        had_dice, centre = bool(area.dice[thief]), written(area.centre)
        area.withdraw(thief, taken)
        play.mark(thief, LOOT, written(taken) or "none", "withdrew")
        if had_dice:
            play.mark(thief, DICE, "", "area")
        if written(area.centre) != centre:
            play.mark("", CENTRE, written(area.centre), "area")

    def _end_round(self, play: Play) -> None:
        table = play.table
        for player, scored in points(self.area(table).loot).items():
            if scored:
                play.score(player, scored, "loot")
        if len(self.playing(table)) <= 1:
            return play.end(self.leaders(table), "last-thief")
        if table.turns.round >= self.numbers["rounds"]:
            return play.end(self.leaders(table), "last-round")
        for mark in (DICE, CENTRE, LOOT):
            for who in list(table.marks[mark]):
                play.mark(who, mark, "", "area")
        return play.begin_round()

    def after_leaving(self, play: Play, player: str) -> None:
        """The dice of a player who leaves stay in the centre."""
        area = Area.on(play.table, [player])
        if player in area.dice:
            self._withdraw(play, area, player, [])
        if len(self.playing(play.table)) <= 1:
            self._end_round(play)

    def may_cut_in(self, table: Table, player: str) -> bool:
        return player in self._still_in(table)

    def summary(self, table: Table) -> dict[str, Any]:
        area = self.area(table)
        not_out = len(self.playing(table))
        return catches_summary(table, self.players) | {
            "area": area.dice,
            "centre": area.centre,
            "loot": area.loot,
            "missing": self._missing(table),
            "unrolled": {player: max(0, self.dice_left(area, player, not_out)) for player in area.dice},
        }

    def _missing(self, table: Table) -> list[int]:
        return [] if "caught" in table.marks[LOOT].values() else sorted(self.area(table).missing())

    def badges(self, table: Table, actor: str) -> list[str]:
        badges = catches_badge(table, actor)
        if actor in table.marks[LOOT] and not table.turns.over:
            badges.append("withdrawn")
        return badges

    def panels(self, table: Table) -> list[Panel]:
        area, unrolled = self.area(table), self.summary(table)["unrolled"]
        lines = [Line(player, f"{unrolled[player]} to roll", tuple(faces)) for player, faces in area.dice.items()]
        lines.append(Line("Centre", "" if area.centre else "empty", tuple(area.centre)))
        missing = self._missing(table)
        any_of = f"any {len(missing) - self.leeway} of " if missing and self.leeway else ""
        lines.append(Line("Still missing", any_of + written(missing) or "none"))
        loot = [Line(p, "" if faces else table.marks[LOOT][p], tuple(faces)) for p, faces in area.loot.items()]
        panels = [Panel("Play area", tuple(lines))]
        if loot:
            panels.append(Panel("Loot", tuple(loot)))
        return panels
