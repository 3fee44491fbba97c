"""Playing outsets out side by side, for a set number of games or until the answer is good enough."""

from collections.abc import Callable, Sequence
from math import ceil

from ...rules.referee import Referee
from .bots.seating import analyst_of, bot_name
from .intervals import Estimate, chance, difference
from .luck import KeyedLuck
from .playout import Column, Outset, Playouts, play_out
from .runner import Runner, batches

GOOD_TO = 0.02
_MOST_GAMES = 20_000


class Sample:
    """Each seat's share of the win, game by game, from each of several outsets that meet the same luck."""

    def __init__(self, runner: Runner, outsets: Sequence[Outset], purpose: str = "") -> None:
        self.runner = runner
        self.outsets = outsets
        self.rules = outsets[0].position.rules
        self.bot = bot_name(self.rules, runner.bot)
        self.batch = analyst_of(self.rules).batch
        self.seed = f"{runner.seed}{purpose}"
        self.games = 0
        self.columns: list[list[Column]] = [[[] for _ in self.rules.players] for _ in outsets]
        self.is_exact = [self._is_exact(outset) for outset in outsets]

    def _is_exact(self, outset: Outset) -> bool:
        """Whether the game is over there, or the shortcut settles it without asking for any luck."""
        referee, luck = Referee(outset.position, rewinds=False), KeyedLuck(self.seed, -1)
        if not (self.bot == "default" and outset.first is None and referee.turn_is_fresh and referee.offers):
            return not referee.offers
        return analyst_of(self.rules).finish(referee.table, luck) is not None and not luck.was_used

    def jobs(self, games: int) -> list[Playouts]:
        size, bots = max(5, self.batch // len(self.outsets)), [self.bot] * len(self.rules.players)
        return [Playouts(self.outsets, bots, self.seed, numbers) for numbers in batches(self.games, games, size)]

    def add(self, job: Playouts, result: list[list[Column]]) -> None:
        self.games += len(job.games)
        for columns, more in zip(self.columns, result, strict=True):
            for column, shares in zip(columns, more, strict=True):
                column += shares

    def play(self, games: int) -> "Sample":
        play_all([self], games)
        return self

    def play_until_good(self, margin: Callable[[], float]) -> "Sample":
        """Play the games that were asked for, or else enough to bring `margin` down to 2 points."""
        self.play(self.runner.games or max(100, 4 * self.batch))
        while not self.runner.games and self.games < _MOST_GAMES and (found := margin()) > GOOD_TO:
            needed = self.games * (found / GOOD_TO) ** 2
            self.play(min(_MOST_GAMES, ceil(1.03 * needed / self.batch) * self.batch))
        return self

    def win(self, outset: int) -> dict[str, Estimate]:
        seats = zip(self.rules.players, self.columns[outset], strict=True)
        return {player: chance(column, self.is_exact[outset]) for player, column in seats}

    def widest(self) -> float:
        return max(estimate.margin for outset in range(len(self.outsets)) for estimate in self.win(outset).values())

    def gain(self, outset: int, over: int, player: str, comparisons: int = 1) -> Estimate:
        seat, is_exact = self.rules.players.index(player), self.is_exact[outset] and self.is_exact[over]
        return difference(self.columns[outset][seat], self.columns[over][seat], comparisons, is_exact)


def play_all(samples: Sequence[Sample], games: int) -> None:
    """Bring several samples up to so many games, in one run of jobs."""
    work = [(sample, job) for sample in samples for job in sample.jobs(games)]
    if work:
        results = samples[0].runner.map(play_out, [job for _, job in work])
        for (sample, job), result in zip(work, results, strict=True):
            sample.add(job, result)
