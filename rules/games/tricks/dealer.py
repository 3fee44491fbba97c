"""The deal, which goes round the table. A round is one hand, which is one turn that belongs to everyone."""

from ... import Play, RuleSet, Table


class DealtGame(RuleSet):
    """The last seat deals first, and the deal moves on one seat each hand."""

    def next_turn(self, play: Play) -> None:
        if self.is_over(play.table):
            return play.end(self.leaders(play.table))
        play.begin_round()
        self.pass_the_deal(play)
        self.deal(play)
        return play.begin_turn("", "hand")

    def deal(self, play: Play) -> None:
        raise NotImplementedError

    def after_leaving(self, play: Play, player: str) -> None:
        if len(self.playing(play.table)) < 2:
            play.end(self.playing(play.table))
        elif player == self.dealer(play.table):
            self.pass_the_deal(play)

    def dealer(self, table: Table) -> str:
        return next(iter(table.marks["dealer"]), "")

    def from_the_dealer(self, table: Table) -> tuple[str, ...]:
        """Every seat, from the one after the dealer round to the dealer."""
        first = self.players.index(self.dealer(table)) + 1
        return self.players[first:] + self.players[:first]

    def in_turn(self, table: Table) -> list[str]:
        playing = self.playing(table)
        return [who for who in self.from_the_dealer(table) if who in playing]

    def pass_the_deal(self, play: Play) -> None:
        last = self.dealer(play.table)
        dealer = self.in_turn(play.table)[0] if last else self.players[-1]
        if last:
            play.mark(last, "dealer", "", "dealt")
        play.mark(dealer, "dealer", "yes", "deals")

    def badges(self, table: Table, actor: str) -> list[str]:
        return ["dealer"] if actor == self.dealer(table) and not table.turns.over else []

    def dealer_note(self, table: Table, players: tuple[str, ...]) -> list[str]:
        if (dealer := self.dealer(table)) not in players or table.turns.over:
            return []
        return [f"{dealer} deals" if len(players) > 1 else "deals"]
