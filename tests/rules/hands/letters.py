from tablelog.rules import Card, Choose, Option, RuleSet

RANKS = {"guard": 1, "priest": 2, "baron": 3, "prince": 4, "king": 5, "countess": 6}


class Letters(RuleSet):
    """An invented game that uses every kind of secret: hold one card, draw another, and play one of the two."""

    seats = range(2, 5)
    options = (Option("goal", 1, "Deals to win.", least=1),)
    decks = {"deck": ["guard"] * 4 + ["priest", "baron", "prince"] * 2 + ["king", "countess"]}
    secret_deck = "deck"

    def next_turn(self, play):
        table = play.table
        if max(table.scores.values()) >= self.option("goal") or not self.playing(table):
            return play.end(self.leaders(table))
        if not play.hand("table"):
            for who in ("table", *self.playing(table)):
                play.deal(who)
        return play.next_player(self.holders(play) or self.playing(table))

    def holders(self, play):
        return [who for who in self.playing(play.table) if play.hand(who)]

    async def turn(self, play):
        me, rivals = play.player, [who for who in self.holders(play) if who != play.player]
        if rivals and play.cards_left():
            play.deal(me)
            card = (await play.offer(Card(me, barred_by=lambda card: card == "king" and ["countess"]))).word
            if card != "countess":
                await self.aim(play, me, card, (await play.offer(Choose(me, "at", rivals))).word)
        if len(holders := self.holders(play)) < 2 or not play.cards_left():
            ranks = {who: RANKS[(await play.reveal(who))[0]] if len(holders) > 1 else 0 for who in holders}
            for who in holders:
                play.score(who, int(ranks[who] == max(ranks.values())))
            play.gather()

    async def aim(self, play, me, card, rival):
        if card == "guard":
            if await play.has(rival, (await play.offer(Choose(me, "guess", list(RANKS)[1:]))).word):
                await play.reveal(rival, discard=True)
        elif card == "priest":
            play.peek(rival, by=me)
        elif card == "baron":
            lower = await play.outcome(
                me, "lower", [me, rival], lambda hands: min((me, rival), key=lambda who: RANKS[hands[who][0]])
            )
            await play.reveal(lower, discard=True)
        elif card == "prince":
            await play.offer(Card(rival, "return", to="deck"))
            play.deal(rival)
        else:
            play.swap_hands(me, rival)
