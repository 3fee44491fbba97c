from tablelog.rules import Choose, NamedDice, Option, RuleSet, Throw


class ZombieDice(RuleSet):
    """Steve Jackson's Zombie Dice: eat brains, and stop before the third shotgun."""

    title = "Zombie Dice"
    seats = range(2, 9)
    options = (Option("goal", 13, "The brains that make a round the last.", least=1),)
    named_dice = {
        "green": "brain brain brain feet feet shotgun",
        "yellow": "brain brain feet feet shotgun shotgun",
        "red": "brain feet feet shotgun shotgun shotgun",
    }

    async def turn(self, play):
        me, cup = play.player, NamedDice({"green": 6, "yellow": 4, "red": 3})
        brains, shots, feet, eaten = 0, 0, NamedDice(), NamedDice()
        while shots < 3:
            if len(cup + feet) < 3:  # The brains still count, and their dice go back in the cup.
                cup, eaten = cup + eaten.kinds(), NamedDice()
            throw = Throw(me, feet, draw=3 - len(feet), cup=cup)
            stop = bool(brains or shots or feet) and Choose(me, "stop")
            answer = await play.offer(throw, stop, key=(brains, shots, feet, eaten, cup))
            if answer.verb == "stop":
                return play.score(me, brains)
            dice = answer.faces
            cup -= dice.kinds() - feet.kinds()
            brains, shots = brains + dice.count("brain"), shots + dice.count("shotgun")
            feet, eaten = dice.only("feet"), eaten + dice.only("brain")
            play.show("So far", f"brains {brains}, shotguns {shots}")
        return play.say(f"{me} is shot, and scores nothing.")

    def next_turn(self, play):
        """Once someone has reached the goal, the round is finished. If the lead is shared, the leaders play another."""
        table = play.table
        playing, leaders = self.playing(table), self.leaders(table)
        if not play.next_in(playing) and table.scores[leaders[0]] >= self.option("goal"):
            if len(leaders) == 1:
                return play.end(leaders)
            for player in (player for player in playing if player not in leaders):
                play.knock_out(player)
        return play.next_player(self.playing(table))
