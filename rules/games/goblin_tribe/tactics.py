"""How the default bot weighs a Move: in dice, its own for it and its rivals' against it.

A loan is worth a whole die if the chief dies this round, and little otherwise.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache

from ....events import SUPPLY
from . import odds
from .decks import joker_chance
from .results import FAILURE, INVADERS, MOVES, TARGET, TRIBE, YOU, adjusted

RIVAL = 0.35  # What a rival's die costs, where one's own is worth 1.
ONE_ROLL = 0.25  # What a die is worth for one Move.


@cache
def _chances(held: int) -> dict[str, float]:
    return {result: float(chance) for result, chance in odds.results(min(held, 20)).items()}


def _loan(drawn: int) -> float:
    death = float(joker_chance(drawn))
    return death + (1 - death) * ONE_ROLL


def _worth(move: str, at_tribe: bool, ability: str, held: int, spares: tuple[int, int, int], drawn: int) -> float:
    """`spares` are the dice that can be taken from oneself, the tribe and the best target."""
    own, tribe, rival = spares
    there = {YOU: own, TRIBE: tribe, TARGET: tribe if at_tribe else rival, SUPPLY: 2, INVADERS: 2}
    value = {YOU: 1.0, TARGET: 0.0 if at_tribe else -RIVAL}
    born, loan, total = 1 - float(joker_chance(drawn)), _loan(drawn), 0.0
    if move == "scrap" and ability == "connected" and tribe > 0:
        held += 1
    for result, chance in _chances(held).items():
        for source, target, count, how in MOVES[move][adjusted(result, move, ability)]:
            if how == "loan" and target == TRIBE:  # The tribe's loans go home in this round's attack.
                continue
            lasting = born if how == "litter" else 1.0 if how == "own" else loan
            total += chance * lasting * min(count, there[source]) * (value.get(target, 0) - value.get(source, 0))
    return total


@cache
def _best(ability: str, held: int, spares: tuple[int, int, int], drawn: int) -> tuple[str, bool]:
    moves = [(move, False) for move in reversed(MOVES) if move != "preach" or ability == "preacher"]
    return max([*moves, ("scrap", True)], key=lambda move: _worth(*move, ability, held, spares, drawn))


def best_move(
    faction: str,
    ability: str,
    factions: Sequence[str],
    held: Mapping[str, int],
    spare: Callable[[str], int],
    drawn: int,
) -> tuple[str, str]:
    """A Move and its target, if it has one.

    The best target has dice to take, then the most dice, then the next seat, so that no seat is picked on.
    """
    loot, size, rival, seat = -1, 0, TRIBE, factions.index(faction)
    for other in (*factions[seat + 1 :], *factions[:seat]):
        if held[other] >= loot:
            there = min(2, spare(other))
            if there > loot or (there == loot and held[other] > size):
                loot, size, rival = there, held[other], other
    move, at_tribe = _best(ability, held[faction], (min(1, spare(faction)), min(2, spare(TRIBE)), max(0, loot)), drawn)
    return move, TRIBE if at_tribe else rival if move in ("scrap", "talk-smack") else ""


@cache
def lending_pays(held: int, has_moved: bool, drawn: int) -> bool:
    """Whether the Back Scratcher's reward outweighs the help that a rival with this pool would get."""
    before, after = _chances(held), _chances(held + 1)
    reward = (1 - after[FAILURE]) * (_loan(drawn) * (1 + RIVAL) if has_moved else ONE_ROLL)
    dice_won = [chances["6"] + 2 * chances["crit"] - chances[FAILURE] for chances in (before, after)]
    return reward > RIVAL * (dice_won[1] - dice_won[0])
