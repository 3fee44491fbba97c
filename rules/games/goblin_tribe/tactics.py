"""How the default bot values a Move, in dice: its own gains count for the Move, and its rivals' against it.

A loan is worth a whole die if the chief dies this round, and little otherwise.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from ....events import SUPPLY
from . import odds
from .amounts import MOVES, Amounts
from .terms import FAILURE, INVADERS, TARGET, TRIBE, YOU

RIVAL = 0.35  # What a rival's die costs, where one's own is worth 1.
ONE_ROLL = 0.25  # What a die is worth for one Move.


Spares = tuple[int, int, int]
"""The dice that can be taken from oneself, the tribe and the best target."""


@lru_cache(maxsize=4096)
def _chances(amounts: Amounts, held: int) -> dict[str, float]:
    exact = odds.results(min(held, 20), amounts.empty_dice, amounts.crit_sixes)
    return {result: float(chance) for result, chance in exact.items()}


def _loan(amounts: Amounts, drawn: int) -> float:
    death = float(amounts.joker_chance(drawn))
    return death + (1 - death) * ONE_ROLL


def _worth(amounts: Amounts, move: str, at_tribe: bool, ability: str, held: int, spares: Spares, drawn: int) -> float:
    own, tribe, rival = spares
    # Other traps may be met first, so a trap expects only half of an average attack.
    invaders = max(1, (amounts.invaders[0] + amounts.invaders[-1]) // 4)
    there = {YOU: own, TRIBE: tribe, TARGET: tribe if at_tribe else rival, INVADERS: invaders}
    value = {YOU: 1.0, TARGET: 0.0 if at_tribe else -RIVAL}
    born, loan, total = 1 - float(amounts.joker_chance(drawn)), _loan(amounts, drawn), 0.0
    if move == "scrap" and ability == "connected":
        held += min(tribe, amounts.connected_dice)
    for result, chance in _chances(amounts, held).items():
        for source, target, count, how in amounts.moves[move][amounts.adjusted(result, move, ability)]:
            if how == "loan" and target == TRIBE:  # The tribe's loans go home in this round's attack.
                continue
            lasting = born if how == "litter" else 1.0 if how == "own" else loan
            moved = count if source == SUPPLY else min(count, there[source])
            total += chance * lasting * moved * (value.get(target, 0) - value.get(source, 0))
    return total


@lru_cache(maxsize=50_000)
def _best(amounts: Amounts, ability: str, held: int, spares: Spares, drawn: int) -> tuple[str, bool]:
    moves = [(move, False) for move in reversed(MOVES) if move != "preach" or ability == "preacher"]
    return max([*moves, ("scrap", True)], key=lambda move: _worth(amounts, *move, ability, held, spares, drawn))


def rivals_of(faction: str, factions: Sequence[str]) -> list[str]:
    """From the next seat on."""
    seat = factions.index(faction)
    return [*factions[seat + 1 :], *factions[:seat]]


def best_move(
    amounts: Amounts,
    faction: str,
    ability: str,
    rivals: Sequence[str],
    held: Mapping[str, int],
    spare: Mapping[str, int],
    drawn: int,
) -> tuple[str, str]:
    """A Move and its target, if it has one. Playouts spend much of their time here, so it avoids calling `min`.

    The best target has dice to take, then the most dice, then the next seat, so that no seat is picked on.
    """
    loot, size, rival, enough, most_lost = -1, 0, TRIBE, amounts.most_taken, amounts.most_lost
    for other in rivals:
        there = enough if spare[other] > enough else spare[other] if spare[other] > 0 else 0
        if there > loot or (there == loot and held[other] > size):
            loot, size, rival = there, held[other], other
    own = most_lost if spare[faction] > most_lost else spare[faction] if spare[faction] > 0 else 0
    spares = (own, enough if spare[TRIBE] > enough else spare[TRIBE], loot if rivals else 0)
    move, at_tribe = _best(amounts, ability, held[faction], spares, drawn)
    return move, TRIBE if at_tribe else rival if move in ("scrap", "talk-smack") else ""


@lru_cache(maxsize=4096)
def lending_gain(amounts: Amounts, held: int, has_moved: bool, drawn: int) -> float:
    """Return what the Back Scratcher gains by lending, less what a rival with this pool gains from the loan."""
    before, after = _chances(amounts, held), _chances(amounts, held + amounts.scratcher_dice)
    a_die = _loan(amounts, drawn) * (1 + RIVAL) if has_moved else ONE_ROLL
    reward = (1 - after[FAILURE]) * a_die * min(amounts.scratcher_reward, max(1, held))
    scrap = {result: sum(t.dice for t in transfers) for result, transfers in amounts.moves["scrap"].items()}
    dice_won = [c["6"] * scrap["6"] + c["crit"] * scrap["crit"] - c[FAILURE] * scrap[FAILURE] for c in (before, after)]
    return reward - RIVAL * (dice_won[1] - dice_won[0])


def ability_worth(amounts: Amounts, ability: str) -> float:
    """The dice that a round brings a faction with this ability, over a few likely pools."""
    pools, total = range(amounts.faction_dice, amounts.faction_dice + 3), 0.0
    for held in pools:
        own = max(0, held - amounts.stash_dice) if ability == "secret-stash" else held
        spares = (own, amounts.most_taken, held + 1)
        total += _worth(amounts, *_best(amounts, ability, held, spares, 0), ability, held, spares, 0)
        if ability == "back-scratcher" and amounts.scratcher_dice:
            total += max(0, lending_gain(amounts, held, True, 0)) + max(0, lending_gain(amounts, held, False, 0))
    return total / len(pools)
