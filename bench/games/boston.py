from tablelog.rules import Option, RuleSet, Take


class Boston(RuleSet):
    """The tutorial's game, which gives the search no keys."""

    seats = range(2, 7)
    options = (Option("rounds", 3, "Rounds in a game.", least=1),)

    async def turn(self, play):
        player, kept = play.player, ()
        while len(kept) < 3:
            dice = await play.roll(player, 3 - len(kept))
            if len(dice) > 1:
                answer = await play.offer(Take(player, "keep", dice, lambda some: len(some) >= 1))
                dice = answer.faces
            kept += dice
        play.score(player, sum(kept))

    def is_over(self, table):
        return self.rounds_played(table) >= self.option("rounds")
