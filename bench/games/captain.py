from tablelog.rules import Option, RuleSet, Take


class Captain(RuleSet):
    """Ship, Captain and Crew: set aside a 6, a 5 and a 4 in that order, and score the other two dice."""

    seats = range(2, 7)
    options = (Option("rounds", 6, "Rounds in a game.", least=1),)

    async def turn(self, play):
        player, wanted, cargo = play.player, (6, 5, 4), ()
        for rolls_left in (2, 1, 0):
            dice = [*await play.roll(player, len(wanted) + 2 - len(cargo), key=(rolls_left, len(wanted), cargo))]
            while wanted and wanted[0] in dice:
                dice.remove(wanted[0])
                wanted = wanted[1:]
            if not wanted:
                cargo = tuple(sorted((*cargo, *dice)))
                if rolls_left:
                    cargo = (await play.offer(Take(player, "keep", cargo), key=(rolls_left, 0, cargo))).faces
                if len(cargo) == 2:
                    return play.score(player, sum(cargo))
        return None

    def is_over(self, table):
        return self.rounds_played(table) >= self.option("rounds")
