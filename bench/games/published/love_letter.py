from tablelog.rules import Card, Choose, RuleSet

COPIES = {"guard": 5, "priest": 2, "baron": 2, "handmaid": 2, "prince": 2, "king": 1, "countess": 1, "princess": 1}
RANK = {card: rank for rank, card in enumerate(COPIES, 1)}


class LoveLetter(RuleSet):
    """One round of Seiji Kanai's Love Letter: be the last one in, or hold the highest card when the deck runs out."""

    title = "Love Letter"
    seats = range(2, 5)
    decks = {"deck": [card for card, copies in COPIES.items() for _ in range(copies)]}
    secret_deck = "deck"
    scored = False
    wording = {"quiet": "", "safe": "{who} is safe until their next turn."}

    def set_up(self, play):
        for holder in ("table", *self.players):
            play.deal(holder)

    async def turn(self, play):
        me, table = play.player, play.table
        while len(self.players) == 2 and len(play.cards_left()) > 10:  # Two players lay three cards face up.
            await play.draw("table")
        if not play.cards_left():
            await self.showdown(play, self.playing(table))
            return
        play.mark(me, "safe", "", "quiet")
        play.deal(me)
        card = (await play.offer(Card(me, barred_by=lambda card: card in ("king", "prince") and ["countess"]))).word
        play.count(me, "discarded", RANK[card], "quiet")
        rivals = [who for who in self.playing(table) if who != me and who not in table.marks["safe"]]
        if card == "guard" and rivals:
            guesses = [(rival, name) for rival in rivals for name in RANK if name != "guard"]
            rival, name = (await play.offer(Choose(me, "guess", guesses))).words
            if await play.has(rival, name):
                await self.discard(play, rival, is_out=True)
        elif card == "priest" and rivals:
            play.peek((await play.offer(Choose(me, "see", rivals))).word, by=me)
        elif card == "baron" and rivals:
            await self.compare(play, me, (await play.offer(Choose(me, "compare", rivals))).word)
        elif card == "handmaid":
            play.mark(me, "safe", rule="safe")
        elif card == "prince":
            target = (await play.offer(Choose(me, "pick", [me, *rivals]))).word
            is_in = await self.discard(play, target) != "princess"
            if is_in and play.cards_left():
                play.deal(target)
            elif is_in:
                play.pass_hand("table", target)
        elif card == "king" and rivals:
            play.swap_hands(me, (await play.offer(Choose(me, "trade", rivals))).word)
        elif card == "princess":
            await self.discard(play, me, is_out=True)

    async def compare(self, play, me, rival):
        def lower(hands):
            mine, theirs = RANK[hands[me][0]], RANK[hands[rival][0]]
            return "nobody" if mine == theirs else me if mine < theirs else rival

        play.peek(rival, by=me)
        play.peek(me, by=rival)
        loser = await play.outcome(me, "lower", [me, rival, "nobody"], lower)
        if loser != "nobody":
            lost = await self.discard(play, loser, is_out=True)
            play.lacks(rival if loser == me else me, [card for card in RANK if RANK[card] <= RANK[lost]])

    async def discard(self, play, player, is_out=False):
        card = (await play.reveal(player, discard=True))[0]
        play.count(player, "discarded", RANK[card], "quiet")
        if is_out or card == "princess":
            play.knock_out(player)
        return card

    async def showdown(self, play, players):
        """The highest card wins, and of equal cards, the one whose holder has discarded more."""
        best = {who: (RANK[(await play.reveal(who))[0]], play.table.counters["discarded", who]) for who in players}
        play.end([who for who in players if best[who] == max(best.values())])
