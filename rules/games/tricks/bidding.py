"""The games in which a hand starts with bids."""

from ....events import Chose
from ... import Figures, Line, Play, Table
from ...offers import Offer
from .bid import Bid
from .hand import HandGame, in_a_line, write, written
from .trick import Progress


class BiddingGame(HandGame):
    deeds = {**HandGame.deeds, "bids": "enter all the bids", "tricks": "enter the tricks", "trump": "name trump"}

    def has_hook(self) -> bool:
        return False

    def to_bid(self, table: Table) -> list[str]:
        bids = table.marks[f"bid {table.turns.round}"]
        return [who for who in self.in_turn(table) if who not in bids]

    def barred_bid(self, table: Table) -> int | None:
        """The bid that the dealer may not make, once the others have bid."""
        if not self.has_hook() or table.turns.over or self.to_bid(table) != [self.dealer(table)]:
            return None
        left = self.cards(table) - sum(bid for who, bid in written(table, "bid").items() if who in self.playing(table))
        return left if left >= 0 else None

    def on_offer(self, table: Table) -> list[Offer]:
        if not (to_bid := self.to_bid(table)):
            return super().on_offer(table)
        cards, playing = self.cards(table), self.playing(table)
        bid = Bid(to_bid[0], cards, self.barred_bid(table))
        if len(to_bid) < len(playing):
            return [bid]
        return [bid, Figures("table", "bids", playing, range(cards + 1), not_total=cards if self.has_hook() else None)]

    def take_in(self, play: Play, entry: Chose) -> None:
        if entry.verb == "bid":
            write(play, "bid", {entry.actor: int(entry.words[0])})
        elif entry.verb == "bids":
            write(play, "bid", self.figures(play.table, entry))
        else:
            super().take_in(play, entry)

    def sheet_note(self, table: Table, players: tuple[str, ...]) -> str:
        parts = [] if written(table, "tricks") else self.dealer_note(table, players)
        for word, figures in (("bid", written(table, "bid")), ("took", written(table, "tricks"))):
            if any(who in figures for who in players):
                parts.append(f"{word} {'+'.join(str(figures.get(who, '?')) for who in players)}")
        return ", ".join(parts)

    def hand_lines(self, table: Table, progress: Progress) -> list[Line]:
        lines = [Line("Cards", str(self.cards(table)))]
        lines += [Line("Trump", trump) for trump in table.marks[f"trump {table.turns.round}"].values()]
        if bids := written(table, "bid"):
            lines.append(Line("Bids", in_a_line(bids)))
        if (barred := self.barred_bid(table)) is not None:
            lines.append(Line("Dealer", f"{self.dealer(table)} may not bid {barred}"))
        return lines + super().hand_lines(table, progress)
