"""What these games share. A round is one hand, which is one turn that belongs to everyone."""

from typing import Any

from ... import Choose, Figures, Line, Panel, Play, RuleSet, Table
from .bid import Bid

WORDING = {"hand": "The hand", "round": "Hand {number} begins.", "deals": "{who} deals.", "dealt": "", "written": ""}


def written(table: Table, what: str, hand: int | None = None) -> dict[str, int]:
    """Each player's bid, tricks or points in a hand, which by default is this one."""
    return {who: int(value) for who, value in table.marks[f"{what} {hand or table.turns.round}"].items()}


def write(play: Play, what: str, figures: dict[str, int]) -> None:
    for who, figure in figures.items():
        play.mark(who, f"{what} {play.table.turns.round}", figure, "written")


class HandGame(RuleSet):
    """The last seat deals first, and the deal moves on one seat each hand."""

    def next_turn(self, play: Play) -> None:
        if self.is_over(play.table):
            return play.end(self.leaders(play.table))
        play.begin_round()
        self.pass_the_deal(play)
        return play.begin_turn("", "hand")

    def after_leaving(self, play: Play, player: str) -> None:
        if len(self.playing(play.table)) < 2:
            play.end(self.playing(play.table))
        elif player == self.dealer(play.table):
            self.pass_the_deal(play)

    def dealer(self, table: Table) -> str:
        return next(iter(table.marks["dealer"]), "")

    def in_turn(self, table: Table) -> list[str]:
        """Those who are playing, from the seat after the dealer round to the dealer."""
        first = self.players.index(self.dealer(table)) + 1
        return [who for who in (*self.players[first:], *self.players[:first]) if who in self.playing(table)]

    def pass_the_deal(self, play: Play) -> None:
        last = self.dealer(play.table)
        dealer = self.in_turn(play.table)[0] if last else self.players[-1]
        if last:
            play.mark(last, "dealer", "", "dealt")
        play.mark(dealer, "dealer", "yes", "deals")

    def figures(self, table: Table, entry: Any) -> dict[str, int]:
        return dict(zip(self.playing(table), map(int, entry.words), strict=True))

    def hand_on_show(self, table: Table) -> int:
        """The hand that is being played, or else the one that has just ended."""
        has_begun = any(table.marks[f"{what} {table.turns.round}"] for what in ("trump", "bid", "points"))
        return table.turns.round if has_begun else max(1, table.turns.round - 1)

    def summary(self, table: Table) -> dict[str, Any]:
        hand = self.hand_on_show(table)
        bids, tricks = written(table, "bid", hand), written(table, "tricks", hand)
        return {"dealer": self.dealer(table), "bids": bids, "tricks": tricks}

    def badges(self, table: Table, actor: str) -> list[str]:
        return ["dealer"] if actor == self.dealer(table) and not table.turns.over else []

    def dealer_note(self, table: Table, players: tuple[str, ...]) -> list[str]:
        if (dealer := self.dealer(table)) not in players or table.turns.over:
            return []
        return [f"{dealer} deals" if len(players) > 1 else "deals"]

    def panels(self, table: Table) -> list[Panel]:
        return []


class BiddingGame(HandGame):
    """Everyone bids, and then the table reports the tricks."""

    deeds = {"bid": "bid", "bids": "give all the bids", "tricks": "give the tricks", "trump": "name trump"}

    def cards(self, table: Table) -> int:
        """The cards that each player has in this hand, which is also the number of tricks."""
        raise NotImplementedError

    def score_hand(self, play: Play, bids: dict[str, int], tricks: dict[str, int]) -> None:
        raise NotImplementedError

    def has_hook(self) -> bool:
        return False

    def to_bid(self, table: Table) -> list[str]:
        return [who for who in self.in_turn(table) if who not in written(table, "bid")]

    def barred_bid(self, table: Table) -> int | None:
        """The bid that the dealer may not make, once the others have bid."""
        if not self.has_hook() or table.turns.over or self.to_bid(table) != [self.dealer(table)]:
            return None
        left = self.cards(table) - sum(bid for who, bid in written(table, "bid").items() if who in self.playing(table))
        return left if left >= 0 else None

    def on_offer(self, table: Table) -> list[Choose]:
        cards, playing = self.cards(table), self.playing(table)
        numbers = range(cards + 1)
        if not (to_bid := self.to_bid(table)):
            return [Figures("table", "tricks", playing, numbers, total=cards)]
        bid = Bid(to_bid[0], cards, self.barred_bid(table))
        if len(to_bid) < len(playing):
            return [bid]
        return [bid, Figures("table", "bids", playing, numbers, not_total=cards if self.has_hook() else None)]

    async def turn(self, play: Play) -> None:
        table = play.table
        while not written(table, "tricks"):
            entry: Any = await play.ask(lambda: self.on_offer(table))
            if entry.verb == "trump":
                play.mark("", f"trump {table.turns.round}", entry.words[0], "written")
            elif entry.verb == "bid":
                write(play, "bid", {entry.actor: int(entry.words[0])})
            else:
                write(play, "bid" if entry.verb == "bids" else "tricks", self.figures(table, entry))
        self.score_hand(play, written(table, "bid"), written(table, "tricks"))

    def sheet_note(self, table: Table, players: tuple[str, ...]) -> str:
        parts = [] if written(table, "tricks") else self.dealer_note(table, players)
        for word, figures in (("bid", written(table, "bid")), ("took", written(table, "tricks"))):
            if any(who in figures for who in players):
                parts.append(f"{word} {'+'.join(str(figures.get(who, '?')) for who in players)}")
        return ", ".join(parts)

    def panels(self, table: Table) -> list[Panel]:
        if table.turns.over:
            return []
        lines = [Line("Cards", str(self.cards(table)))]
        lines += [Line("Trump", trump) for trump in table.marks[f"trump {table.turns.round}"].values()]
        if bids := written(table, "bid"):
            lines.append(Line("Bids", ", ".join(f"{who} {bid}" for who, bid in bids.items())))
        if (barred := self.barred_bid(table)) is not None:
            lines.append(Line("Dealer", f"{self.dealer(table)} may not bid {barred}"))
        return [Panel("This hand", tuple(lines))]
