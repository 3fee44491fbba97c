"""What the Kirkbuzzer rule sets share: the search, being caught, and the end."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any, ClassVar

from ....events import Header, Rolled, TurnBegun, limits
from ....projections import Table
from ... import Choose, Line, Option, Panel, Play, Roll, RuleSet
from ...offers import Offer
from ...options import amount
from ...play import OUT

PRIEST = "priest"

SEARCH_DICE = amount("search-dice", 4, "Dice at which a search banks itself.", 1, 8)
PRIEST_DICE = amount("priest-dice", 3, "Dice that the priest rolls.", 1, 6)
HEAD_START = amount("head-start", 0, "Points that each seat starts with, for every seat that comes after it.", 0, 20)


class Outcome(StrEnum):
    """How a turn can end, or start over. Each value is a rule id."""

    BANKED = "banked"
    LIES_LOW = "lies-low"
    DROPS_LOOT = "drops-loot"
    SPOTTED = "spotted"
    ESCAPES = "escapes"
    GETS_AWAY = "gets-away"
    GIVES_UP = "gives-up"
    FALLS_SHORT = "falls-short"
    CAUGHT = "caught"


def doubled(dice: Sequence[int]) -> bool:
    return len(set(dice)) < len(dice)


def search_is_over(dice: Sequence[int], most: int) -> bool:
    return len(dice) == most or doubled(dice)


def points_for(outcome: Outcome, loot: int, escape: Sequence[int]) -> int:
    if outcome in (Outcome.BANKED, Outcome.GETS_AWAY):
        return loot
    return -sum(escape) if outcome is Outcome.DROPS_LOOT else 0


def rounds_option(default: int) -> Option:
    return Option("rounds", default, "Rounds in a game.", least=1)


def forgiven_option(default: int) -> Option:
    return Option("forgiven", default, "Catches that a player survives.")


def catch(play: Play, player: str, forgiven: int) -> bool:
    """Add a catch, and say whether it puts the player out."""
    play.count(player, "catches", 1, Outcome.CAUGHT.value)
    if out := play.table.counters["catches", player] > forgiven:
        play.mark(player, OUT, "yes", "out")
    return out


def catches_summary(table: Table, players: Sequence[str]) -> dict[str, Any]:
    return {
        "catches": {player: table.counters["catches", player] for player in players},
        "out": [player for player in players if player in table.marks[OUT]],
    }


def catches_badge(table: Table, player: str) -> list[str]:
    catches = table.counters["catches", player]
    if not catches:
        return []
    return ["1 catch" if catches == 1 else f"{catches} catches"]


class Church(RuleSet):
    """The base of the Kirkbuzzer rule sets.

    A subclass says how the escape is judged, whether the priest rolls, and whether a thief may give up.
    """

    priest_rolls: ClassVar[bool] = True
    may_give_up: ClassVar[bool] = False
    seats = range(3, limits.PLAYERS + 1)
    actors = (PRIEST,)
    settled = ("The first die of a search must be rolled.", "Players who tie for the highest score share the win.")
    deeds = {"drop": "drop the loot"}
    wording = {
        "head-start": "{who} has a head start of {points}.",
        "banked": "{who} banks {points}.",
        "priest-wakes": "A double! The priest wakes, with {value} in {who}'s sack.",
        "lies-low": "{who} lies low, and will miss a turn.",
        "drops-loot": "{who} drops loot: {points:+} points.",
        "nothing-to-drop": "{who} drops loot, but has no points to lose.",
        "spotted": "{who} is spotted, and must hide again.",
        "escapes": "{who} escapes with nothing.",
        "gets-away": "{who} gets away with {points}.",
        "gives-up": "{who} gives the loot up.",
        "falls-short": "{who} falls short, and scores nothing.",
        "caught": "{who} is caught.",
        "out": "{who} is out.",
        "forfeit": "{who} forfeits the score: {points:+} points.",
        "skip": "{who} misses this turn.",
        "skipped": "",
        "played-anyway": "{who} takes the turn that should have been missed.",
        "last-round": "That was the last round. {what}",
        "last-thief": "Nobody else is left. {what}",
    }

    def __init__(self, header: Header) -> None:
        super().__init__(header)
        self.rounds, self.forgiven = self.numbers["rounds"], self.numbers["forgiven"]
        self.debt = bool(self.numbers.get("debt"))
        self.search_dice, self.missed_turns = self.numbers["search-dice"], self.numbers.get("missed-turns", 1)
        self.priest_dice = self.numbers["priest-dice"] if self.priest_rolls else 0
        self._waking = (Roll(PRIEST, self.priest_dice, loose=True),) if self.priest_rolls else ()
        self._rolling = {player: (Roll(player),) for player in self.players}
        self._searching = {p: (Roll(p), Choose(p, "stop", implied=True)) for p in self.players}

    def template(self, rule: str) -> str:
        if rule != Outcome.LIES_LOW or self.missed_turns == 1:
            return super().template(rule)
        return "{who} lies low, and will miss {by} turns." if self.missed_turns else "{who} lies low."

    def judge(self, dice: Sequence[int], priest: int) -> Outcome | None:
        """Judge the escape dice so far against the priest's sum. None means that another die is needed."""
        return Outcome.CAUGHT

    def payable(self, score: int, points: int) -> int:
        """Return how much of a penalty can be paid. A score stops at 0, unless the options allow debt."""
        return points if self.debt else max(points, min(0, -score))

    def set_up(self, play: Play) -> None:
        play.begin_round()
        for seat, player in enumerate(self.players, 1):
            if points := self.numbers["head-start"] * (len(self.players) - seat):
                play.score(player, points, "head-start")

    def next_turn(self, play: Play) -> None:
        table = play.table
        playing = self.playing(table)
        while len(playing) > 1:
            thief = play.next_in(playing)
            if thief is None and table.turns.round >= self.rounds:
                return play.end(self.leaders(table), "last-round")
            if thief is None:
                play.begin_round()
            elif table.counters.get(("skips", thief)):
                play.begin_turn(thief, "skipped")
                play.count(thief, "skips", -1, "skip")
                play.mark(thief, "skipped-in", str(table.turns.round), "skipped")
            else:
                return play.begin_turn(thief)
        return play.end(playing, "last-thief")

    async def turn(self, play: Play) -> None:
        thief = play.table.turns.actor
        search: list[int] = []

        def offers() -> Sequence[Offer]:
            return self._searching[thief] if search else self._rolling[thief]

        while not search_is_over(search, self.search_dice):
            entry = await play.ask(offers, key=sorted(search))
            if not isinstance(entry, Rolled):
                break
            search += entry.faces
        outcome, escape = Outcome.BANKED, []
        if doubled(search):
            play.call(thief, "priest-wakes", sum(search))
            outcome, escape = await self._escape(play, thief, sum(search))
            while outcome is Outcome.SPOTTED:
                play.call(thief, outcome.value)
                outcome, escape = await self._escape(play, thief, sum(search))
        self._settle(play, thief, outcome, points_for(outcome, sum(search), escape))

    async def _escape(self, play: Play, thief: str, loot: int) -> tuple[Outcome, list[int]]:
        priest, at_stake = 0, loot if self.may_give_up else 0
        if self.priest_rolls and isinstance(woken := await play.ask(lambda: self._waking, key=at_stake), Rolled):
            priest = sum(woken.faces)
        roll = Roll(thief, remark=f"to beat {priest}" if priest else "to escape")
        offers = (roll, Choose(thief, "drop")) if self.may_give_up else (roll,)
        dice: list[int] = []
        while isinstance(entry := await play.ask(lambda: offers, key=(at_stake, priest, sorted(dice))), Rolled):
            dice += entry.faces
            if outcome := self.judge(dice, priest):
                return outcome, dice
        return Outcome.GIVES_UP, dice

    def _settle(self, play: Play, thief: str, outcome: Outcome, points: int) -> None:
        score = play.table.scores.whole(thief)
        if paid := self.payable(score, points):
            play.score(thief, paid, outcome.value)
        elif points:
            play.call(thief, "nothing-to-drop")
        elif outcome is Outcome.LIES_LOW and self.missed_turns:
            play.count(thief, "skips", self.missed_turns, outcome.value)
        elif outcome is not Outcome.CAUGHT:
            play.call(thief, outcome.value)
        elif catch(play, thief, self.forgiven) and score:
            play.score(thief, -score, "forfeit")

    def after_leaving(self, play: Play, player: str) -> None:
        if len(playing := self.playing(play.table)) <= 1:
            play.end(playing, "last-thief")

    def cut_in(self, play: Play, player: str) -> None:
        """Playing a turn that should be skipped uses the skip up, even if a new round has just begun."""
        table = play.table
        turns, playing = table.turns, list(self.playing(table))
        last_seats = playing[playing.index(player) :]
        last_round = str(turns.round - 1)
        if sum(turns.taken.values()) == 1 and all(table.marks["skipped-in"].get(p) == last_round for p in last_seats):
            return play.cause(TurnBegun(player, "out-of-turn", turns.actor, extra=True))
        if table.counters["skips", player] and not turns.taken.get(player):
            play.count(player, "skips", -1, "played-anyway")
        return super().cut_in(play, player)

    def showing(self, table: Table) -> tuple[list[int], tuple[int, ...], list[int]]:
        """This turn's search dice, the priest's latest dice, and the escape dice since."""
        search: list[int] = []
        priest: tuple[int, ...] = ()
        escape: list[int] = []
        for roll in table.turns.rolls:
            if roll.actor == PRIEST:
                priest, escape = roll.faces, []
            else:
                (escape if doubled(search) else search).extend(roll.faces)
        return search, priest, escape

    def summary(self, table: Table) -> dict[str, Any]:
        search, priest, escape = self.showing(table)
        return catches_summary(table, self.players) | {
            "skips": [player for player in self.players if table.counters["skips", player]],
            "dice": {"search": search, "priest": list(priest), "escape": escape},
        }

    def badges(self, table: Table, actor: str) -> list[str]:
        badges = catches_badge(table, actor)
        if skips := table.counters["skips", actor]:
            badges.append("misses a turn" if skips == 1 else f"misses {skips} turns")
        return badges

    def panels(self, table: Table) -> list[Panel]:
        series = zip(("Search", "Priest", "Escape"), self.showing(table), strict=True)
        lines = tuple(Line(label, f"= {sum(dice)}", tuple(dice)) for label, dice in series if dice)
        return [Panel("Dice showing", lines)] if lines else []
