"""A hand of tricks, recorded card by card, by its result, or by some cards and then its result."""

from collections.abc import Sequence
from functools import partial
from typing import Any, ClassVar

from ....events import Chose, Header
from ... import CARDS, Card, Figures, Line, Panel, Play, Table
from ...offers import Offer
from .dealer import DealtGame
from .result import Result, Stakes
from .trick import SUITS, Progress, Trick, beats, plays_at, progress_of, trick_of

WORDING = {
    "hand": "The hand",
    "round": "Hand {number} begins.",
    "deals": "{who} deals.",
    "dealt": "",
    "written": "",
    "trick": "{who} takes the trick.",
}
PLAY = {"Ann: play QS": "A card, in turn. The name and the verb may be left out."}
OUT_OF_TURN = "A card that is played out of turn stands when it is recorded with a `!`."


def written(table: Table, what: str, hand: int | None = None) -> dict[str, int]:
    """Each player's bid, tricks or points in a hand, which by default is this one."""
    return {who: int(value) for who, value in table.marks[f"{what} {hand or table.turns.round}"].items()}


def write(play: Play, what: str, figures: dict[str, Any]) -> None:
    for who, figure in figures.items():
        play.mark(who, f"{what} {play.table.turns.round}", figure, "written")


def in_a_line(figures: dict[str, int]) -> str:
    return ", ".join(f"{who} {figure}" for who, figure in figures.items())


class HandGame(DealtGame):
    """Follow suit if you can. The highest trump wins, or else the highest card of the suit led, and leads next."""

    decks = {"deck": CARDS}
    secret_deck = "deck"
    shows_decks = False
    deeds = {"play": "play a card"}
    result: ClassVar[str] = "tricks"
    """The verb that gives a hand's result, and the name that the result is written under."""

    def __init__(self, header: Header) -> None:
        super().__init__(header)
        if why := self.why_no_cards():
            self.decks, self.secret_deck, self.why_no_bots = {}, "", why

    def why_no_cards(self) -> str:
        return "Version 1 of its rules has no cards." if self.header.version == 1 else ""

    def cards(self, table: Table) -> int:
        """The cards that each player has in this hand, which is also the number of tricks."""
        return 13

    def trump(self, table: Table, hand: int | None = None) -> str:
        """A suit's letter, or "none". It is empty until it is known."""
        return "none"

    def barred_by(self, progress: Progress, card: str) -> Sequence[str]:
        """The cards whose holder may not play this one now."""
        plays = progress.trick.plays
        return SUITS[led] if plays and card[-1] != (led := plays[0][1][-1]) else ()

    def score_hand(self, play: Play, figures: dict[str, int]) -> None:
        raise NotImplementedError

    def takes_cards(self, table: Table) -> bool:
        return bool(self.secret_deck)

    def deal(self, play: Play) -> None:
        if play.table.hands.history:
            play.gather()
        for who in self.playing(play.table) if self.takes_cards(play.table) else ():
            play.deal(who, self.cards(play.table))

    def progress(self, table: Table) -> Progress:
        plays = plays_at(table) if self.takes_cards(table) else ()
        return progress_of(plays, self.trump(table), self.from_the_dealer(table), tuple(self.playing(table)))

    def tricks_taken(self, table: Table, progress: Progress) -> dict[str, int]:
        winners = [trick.winner for trick in progress.done]
        return {who: winners.count(who) for who in self.playing(table)}

    def taken(self, table: Table, progress: Progress) -> dict[str, int]:
        """The result so far."""
        return self.tricks_taken(table, progress)

    def takers(self, table: Table, progress: Progress) -> tuple[str, ...]:
        """Those who may yet take the trick on the table. One that a player was winning when they left is nobody's."""
        trick, trump = progress.trick, self.trump(table)
        if trick.winner not in self.playing(table):
            return ()
        can_lose = any(beats(card, trick.best, trump) for card in CARDS if card not in progress.played)
        return (trick.winner, *(progress.waiting if can_lose else ()))

    def stakes(self, table: Table, progress: Progress) -> Stakes:
        takers, to_come = (
            self.takers(table, progress),
            self.cards(table) - len(progress.done) - bool(progress.trick.plays),
        )
        return Stakes(self.taken(table, progress), takers, int(bool(takers)), to_come, to_come)

    def result_offer(self, table: Table, progress: Progress) -> Figures:
        cards, playing = self.cards(table), self.playing(table)
        lost = sum(trick.winner not in playing for trick in (*progress.done, progress.trick) if trick.plays)
        return self.figures_offer(table, progress, cards - lost)

    def figures_offer(self, table: Table, progress: Progress, total: int) -> Figures:
        plain = ("table", self.result, self.playing(table), range(total + 1), total)
        return Result(*plain, partial(self.stakes, table, progress)) if progress.played else Figures(*plain)

    def card_offers(self, table: Table, progress: Progress) -> list[Offer]:
        who, *later = progress.waiting
        return [Card(who, barred_by=partial(self.barred_by, progress), early=tuple(later))]

    def on_offer(self, table: Table) -> list[Offer]:
        progress, may_play = self.progress(table), self.takes_cards(table) and self.trump(table)
        return [*(self.card_offers(table, progress) if may_play else ()), self.result_offer(table, progress)]

    def figures(self, table: Table, entry: Chose) -> dict[str, int]:
        return dict(zip(self.playing(table), map(int, entry.words), strict=True))

    def is_settled(self, table: Table) -> bool:
        return table.turns.over or bool(table.marks[f"{self.result} {table.turns.round}"])

    async def turn(self, play: Play) -> None:
        while not self.is_settled(play.table):
            entry = await play.ask(lambda: self.on_offer(play.table))
            assert isinstance(entry, Chose)
            self.take_in(play, entry)

    def take_in(self, play: Play, entry: Chose) -> None:
        if entry.verb == self.result:
            self.settle(play, self.figures(play.table, entry))
        elif not (progress := self.progress(play.table)).trick.plays:
            self.close_trick(play, progress)

    def close_trick(self, play: Play, progress: Progress) -> None:
        play.call(progress.done[-1].winner, "trick")
        if len(progress.done) == self.cards(play.table):
            if self.result != "tricks":
                write(play, "tricks", self.tricks_taken(play.table, progress))
            self.settle(play, self.taken(play.table, progress))

    def settle(self, play: Play, figures: dict[str, int]) -> None:
        """The last trick is written down too, since its cards are about to be gathered."""
        for trick in self.progress(play.table).done[-1:]:
            write(play, "last trick", dict(trick.plays))
        write(play, self.result, figures)
        self.score_hand(play, figures)

    def after_leaving(self, play: Play, player: str) -> None:
        """A trick that was waiting only for this player is over."""
        super().after_leaving(play, player)
        progress = self.progress(play.table)
        was_awaited = progress.done and not progress.trick.plays and player not in dict(progress.done[-1].plays)
        if was_awaited and not play.table.turns.over:
            self.close_trick(play, progress)
            play.turn_is_cut = self.is_settled(play.table)

    def hand_on_show(self, table: Table) -> int:
        """The hand that is being played, or else the one that has just ended."""
        has_begun = any(table.marks[f"{what} {table.turns.round}"] for what in ("trump", "bid", "points"))
        return table.turns.round if has_begun or plays_at(table) else max(1, table.turns.round - 1)

    def on_show(self, table: Table) -> tuple[Trick, Trick, dict[str, int]]:
        """The trick on the table, the last one and the tricks taken, in the hand that is on show."""
        hand = self.hand_on_show(table)
        if not written(table, self.result, hand) and (progress := self.progress(table)).played:
            return progress.trick, (progress.done or [Trick()])[-1], self.tricks_taken(table, progress)
        last = trick_of(tuple(table.marks[f"last trick {hand}"].items()), self.trump(table, hand))
        return Trick(), last, written(table, "tricks", hand)

    def summary(self, table: Table) -> dict[str, Any]:
        trick, last, tricks = self.on_show(table)
        keys = {"dealer": self.dealer(table), "bids": written(table, "bid", self.hand_on_show(table)), "tricks": tricks}
        last_trick = {"cards": last.json(), "winner": last.winner} if last.plays else None
        return keys | ({"trick": trick.json(), "last_trick": last_trick} if self.secret_deck else {})

    def hand_lines(self, table: Table, progress: Progress) -> list[Line]:
        return [Line(self.result.title(), in_a_line(self.taken(table, progress)))] if progress.done else []

    def panels(self, table: Table) -> list[Panel]:
        trick, last, _ = self.on_show(table)
        made = {
            "This hand": [] if table.turns.over else self.hand_lines(table, self.progress(table)),
            "This trick": [Line(who, cards=[card]) for who, card in trick.plays],
            "Last trick": [Line(who, "takes it" * (who == last.winner), cards=[card]) for who, card in last.plays],
        }
        return [Panel(title, lines) for title, lines in made.items() if lines]
