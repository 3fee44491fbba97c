from tablelog.rules import Choose, RuleSet


class Cups(RuleSet):
    """An invented game: each has two dice under a cup, and one guesses how many of all the dice are high."""

    seats = range(2, 4)
    secret_dice = 6

    async def turn(self, play):
        for who in self.playing(play.table):
            play.deal(who, 2)
        guess = await play.offer(Choose(play.player, "guess", range(2 * len(self.players) + 1)))
        dice = [face for cup in (await play.reveal_all(self.playing(play.table))).values() for face in cup]
        play.score(play.player, int(guess.number == sum(face > 3 for face in dice)))
        play.gather()

    def is_over(self, table):
        return self.rounds_played(table) >= 1
