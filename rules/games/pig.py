from .. import Choose, Option, Play, Roll, RuleSet, Table


class Pig(RuleSet):
    """Roll as long as you dare, but a 1 loses the turn's points."""

    seats = range(2, 11)
    options = (Option("goal", 100, "The score that wins.", least=1),)
    entries = {"Ann: roll 4": "One die.", "Ann: stop": "Banks the turn's points."}
    settled = ("The first die of a turn must be rolled.",)
    wording = {"banked": "{who} banks {points}.", "pig": "A 1: {who} loses {value}.", "goal": "{what}!"}
    ending = "goal"

    async def turn(self, play: Play) -> None:
        player, points = play.player, 0
        answer = await play.offer(Roll(player))
        while answer.verb == "roll":
            if answer.faces == (1,):
                return play.call(player, "pig", points)
            points += sum(answer.faces)
            key = min(points, self.option("goal"))  # For a search: all that the rest of the turn depends on.
            answer = await play.offer(Roll(player), Choose(player, "stop", implied=True), key=key)
        return play.score(player, points, "banked")

    def is_over(self, table: Table) -> bool:
        return any(table.scores[player] >= self.option("goal") for player in self.playing(table))
