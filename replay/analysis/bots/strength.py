"""How much better than random a bot has proved. Its verdicts count only once it has."""

from functools import partial

from attrs import frozen

from ....rules import RuleSet
from ....rules.analysis import Arrays, Progress
from ....rules.search.node import Unit, direction, start_of
from ...job import progress_of
from ...report import Report
from ..intervals import Estimate, average, chance, difference
from ..playout import Playouts, StartingPoint, play_out
from .cache import keep
from .seating import NamedBot, ReadyBot, analyst_of, cache_key, length_of, nameless, ready, recipe_of

_MOST_GAMES, _FEWEST_GAMES, _ENTRIES = 240, 24, 40_000
_CARDS = 2_000
_LOOKS = (1, 4)  # A match that leaves doubt goes on to four times its length.


@frozen
class Strength(Report):
    """The bot's average result in `games` against random players, taking each seat in turn, and a random player's."""

    unit: Unit
    games: int
    bot: Estimate
    random: float
    proved: bool


def _strength(rules: RuleSet, unit: Unit, own: list[float], random: list[float]) -> Strength:
    mean, lead = average if unit == "points" else chance, difference(own, random, len(_LOOKS), unit == "win")
    return Strength(unit, len(own), mean(own), mean(random).p, lead.is_clear and lead.p * direction(rules, unit) > 0)


def _work(rules: RuleSet) -> int:
    """The games that a match can afford. Where choices are judged hand by hand, each is only the first hand."""
    if analyst_of(rules).hand_scale:
        return _CARDS // start_of(rules).referee.table.hands.dealt
    return _ENTRIES // length_of(rules)


def _match(rules: RuleSet, bot: ReadyBot, unit: Unit, progress: Progress) -> Arrays:
    import numpy as np

    seats, start = len(rules.players), [StartingPoint(start_of(rules).referee.position())]
    games = max(_FEWEST_GAMES, min(_MOST_GAMES, _work(rules)))
    own, random = list[float](), list[float]()

    def ends(game: int, playing: ReadyBot) -> list[float]:
        bots = [playing if seat == game % seats else "random" for seat in range(seats)]
        return [
            column[0] for column in play_out(Playouts(start, bots, "strength", range(game, game + 1), unit=unit))[0]
        ]

    for look in _LOOKS:
        for game in range(len(own), look * games):
            progress(game, look * games)
            payoffs = ends(game, bot)
            own.append(payoffs[game % seats])
            # With rivals, the bot must beat an even share of the win. Alone, it must beat random play on the same dice.
            is_shared = unit == "win" and seats > 1
            random.append(sum(payoffs) / seats if is_shared else ends(game, "random")[game % seats])
        if _strength(rules, unit, own, random).proved:
            break
    return {"own": np.array(own), "random": np.array(random)}


def strength_of(rules: RuleSet, bot: NamedBot, unit: Unit) -> Strength:
    rules, doing = nameless(rules), f"Trying the {bot} bot against random play"
    recipe, play = recipe_of(rules, bot), partial(_match, rules, ready(rules, bot), unit)
    match = (
        keep(f"strength {bot} {unit} {recipe} {cache_key(rules)}", doing, play) if recipe else play(progress_of(doing))
    )
    return _strength(rules, unit, match["own"].tolist(), match["random"].tolist())
