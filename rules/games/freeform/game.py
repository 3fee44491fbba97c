"""Version 1 of the free-form rules. Every entry but a roll is a form, so any of them may come at any time."""

from collections.abc import Sequence
from functools import cached_property, partial

from ....events import SUPPLY, Chose, Header, Rolled, Threw, fold, limits
from ....events.points import Points
from ....projections import Table
from ... import Line, Panel, Play, Roll, RuleSet
from ...dice import throw_text
from ...forms import ANY_VERB, Form, Slot, Values
from ...offers import ANY_NUMBER, ANYONE, Possible
from ...panels import track_panels
from ...rulings import change_score, end_game
from . import things
from .word_reader import WordReader

_ROLLS_SHOWN = 6


def _round(play: Play, _entry: Chose, _: Values) -> None:
    limits.within(play.table.turns.round + 1, limits.ROUNDS, "rounds")
    play.begin_round()


def _turn(play: Play, entry: Chose, _: Values) -> None:
    play.begin_turn(entry.actor)


def _choice(_play: Play, _entry: Chose, _: Values) -> None:
    """Do nothing: a free choice is recorded, but has no consequences."""


def _roll_line(roll: Rolled | Threw) -> Line:
    if isinstance(roll, Threw):
        return Line(roll.actor, throw_text(roll.dice))
    return Line(roll.actor, "" if roll.sides == 6 else f"d{roll.sides}", roll.faces)


def first_forms(owners: Sequence[str]) -> list[Form]:
    """Return the forms of version 1. A pool that is named after one of `owners` keeps that name's spelling."""
    pools = (*owners, SUPPLY)
    ends = (Slot("source", after="from", among=pools), Slot("target", after="to", among=pools))
    points = (Slot("points", "points"), Slot("label", "text", optional=True))
    deck, item = Slot("deck", optional=True), Slot("item")
    return [
        Form("round", _round, "The next round begins. A game starts in round 0.", by="table"),
        Form("turn", _turn, "The player's turn begins.", by="player"),
        Form("score", partial(change_score, "scored"), "+25 or 25 adds, -5 subtracts, =40 sets.", points, "player"),
        Form(
            "give",
            things.give,
            "Moves things between pools. `supply` is unlimited. Ann's wood is the pool `Ann/wood`.",
            (Slot("count", "count"), Slot("kind", optional=True), *ends),
        ),
        Form("draw", things.draw, "A card leaves a deck.", (Slot("card"), Slot("deck", "name", "from", True))),
        Form("deck", things.size_deck, "Says how many cards a deck has.", (deck, Slot("size", "count"))),
        Form("shuffle", things.shuffle, "Puts a deck's drawn cards back.", (deck,)),
        Form(
            "put",
            things.put,
            "Puts an item on an ordered track: last, unless a place is given.",
            (item, Slot("track", after="on"), Slot("place", "count", "at", optional=True)),
        ),
        Form("take", things.take, "Takes an item off a track.", (item, Slot("track", after="from"))),
        Form("end", end_game, "The game is over.", by="table", lists_players=True),
        Form(ANY_VERB, _choice, "Any other verb is kept as a choice.", (Slot("words", "text", optional=True),)),
    ]


class FirstFreeform(RuleSet):
    title = "Any other game"
    about = "No referee: dice, scores, pools, decks and tracks, as the table reports them."
    refereed = False
    line_reader = WordReader
    fixed_prompt = "Anyone may make an entry"
    seating_verbs = ("join", "leave", "team", "round")
    entries = {"Ann: roll 3 5": "Any number of d6.", "Ann: roll d20 17 4": "Dice of another size."}
    wording = {"named": "", "given": "{count} from {source} to {target}."}

    def __init__(self, header: Header) -> None:
        super().__init__(header)
        self.wins = "named"

    @cached_property
    def forms(self) -> Sequence[Form]:
        return first_forms(self.players)

    @cached_property
    def _by_key(self) -> dict[str, str]:
        return {fold(player): player for player in self.players}

    def split_pool(self, pool: str) -> tuple[str | None, str]:
        """Split `Ann/wood` into Ann and wood. A player's name may have a slash too, so the longest match counts."""
        for end in range(len(pool), 0, -1):
            if pool[end : end + 1] in ("", "/") and (owner := self._by_key.get(fold(pool[:end]))):
                return owner, pool[end:]
        return None, pool

    def has_as_its_own(self, entry: Chose) -> bool:
        return entry.verb in self.verbs()

    def every_offer(self) -> Sequence[Possible]:
        return ()

    def pool_size_text(self, size: int) -> str:
        """Give a pool's size with no unit, since a pool may hold anything."""
        return str(size)

    def result_score(self, table: Table, player: str, team: str | None) -> Points | None:
        return super().result_score(table, player, team) if table.scores else None

    def first_entry_of_turn(self, begun_at: int) -> int:
        """The entry that announces a turn belongs to it."""
        return begun_at

    def may_cut_in(self, table: Table, player: str) -> bool:
        """Nobody is ever out of turn."""
        return False

    def next_turn(self, play: Play) -> None:
        """The table says when a turn begins."""

    async def turn(self, play: Play) -> None:
        offers = (Roll(ANYONE, ANY_NUMBER, any_kind=self.header.version > 1),)
        await play.ask(lambda: offers)

    def panels(self, table: Table) -> list[Panel]:
        skipped = max(0, len(table.turns.rolls) - _ROLLS_SHOWN)
        rolls: list[Rolled | Threw] = [*table.turns.rolls[skipped:]]
        for before, throw in reversed(table.turns.throws):
            rolls.insert(max(0, before - skipped), throw)
        lines = tuple(map(_roll_line, rolls[-_ROLLS_SHOWN:]))
        showing = [Panel("Dice showing", lines)] if lines else []
        return showing + track_panels(table)
