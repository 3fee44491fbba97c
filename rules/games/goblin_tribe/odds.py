"""Exact odds, counted by putting dice to the same functions that the referee uses."""

from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache, lru_cache
from itertools import accumulate, product
from math import prod

from ....events import Rolled
from ...analysis import Odd
from .amounts import Amounts
from .terms import RESULTS, claim, counted, hits, result_of

FACES = range(1, 7)
Faces = tuple[int, ...]


@cache
def tally(held: int, empty_dice: int, keep: Callable[[Faces], Faces]) -> Counter[Faces]:
    """Count a pool's equally likely rolls, a die at a time. `keep` drops what cannot affect the result."""
    if held <= 1:
        rolls = product(FACES, repeat=held or empty_dice)
        return Counter(keep(tuple(counted(Rolled("", faces), held, empty_dice))) for faces in rolls)
    ways = Counter[Faces]()
    for faces, count in tally(held - 1, empty_dice, keep).items():
        for face in FACES:
            ways[keep((*faces, face))] += count
    return ways


def _best(faces: Faces) -> Faces:
    return (6,) * faces.count(6) or (max(faces),)


def _sixes(faces: Faces) -> Faces:
    return (6,) * faces.count(6)


def _high(faces: Faces) -> Faces:
    sixes, highs = claim(faces)
    return (6,) * sixes + (5,) * highs


@cache
def results(held: int, empty_dice: int, crit_sixes: int) -> dict[str, Fraction]:
    ways = Counter[str]()
    for faces, count in tally(held, empty_dice, _best).items():
        ways[result_of(faces, crit_sixes)] += count
    return {result: Fraction(ways[result], ways.total()) for result in RESULTS}


@cache
def claims(held: int, empty_dice: int) -> Counter[tuple[int, int]]:
    return Counter({claim(faces): ways for faces, ways in tally(held, empty_dice, _high).items()})


@lru_cache(maxsize=1024)
def _ways_below(held: int, empty_dice: int, most: int) -> list[int]:
    """For each claim that `most` dice could make, in order, the rolls of this pool that fall below it."""
    ladder = [(sixes, highs) for sixes in range(most + 1) for highs in range(most + 1 - sixes)]
    return [0, *accumulate(claims(held, empty_dice)[rung] for rung in ladder)]


def succession(sizes: tuple[int, ...], empty_dice: int) -> dict[int, Fraction]:
    """By pool size, the chance that one faction of that size becomes chief.

    A tied claim goes to the larger pool. Equal pools roll again, which favours none of them.
    """
    pools = Counter(sizes)
    below = {size: _ways_below(size, empty_dice, max(1, *sizes)) for size in pools}
    everything = prod(below[size][-1] ** count for size, count in pools.items())
    chances: dict[int, Fraction] = {}
    for size, count in pools.items():
        own, wins = below[size], 0
        others = [(below[other], int(other < size), number) for other, number in pools.items() if other != size]
        for rung in range(len(own) - 1):
            if best := own[rung + 1] ** count - own[rung] ** count:
                wins += best * prod([ways[rung + ties] ** number for ways, ties, number in others])
        chances[size] = Fraction(wins, everything * count)
    return chances


def attack(invaders: int, tribe: int, empty_dice: int) -> dict[int, Fraction]:
    """The chance of each number of hits."""
    found = Counter[int]()
    for theirs, ways in tally(invaders, empty_dice, _sixes).items():
        for ours, other_ways in tally(tribe, empty_dice, _sixes).items():
            found[hits(theirs, ours)] += ways * other_ways
    total = found.total()
    return {number: Fraction(ways, total) for number, ways in found.items()}


def _pool(held: int) -> str:
    return "an empty pool" if not held else "1 die" if held == 1 else f"{held} dice"


def odds(amounts: Amounts) -> Iterator[Odd]:
    empty_dice, damage = amounts.empty_dice, amounts.attack_damage
    for held in range(9):
        for result, chance in results(held, empty_dice, amounts.crit_sixes).items():
            yield Odd(f"A Move with {_pool(held)}", result, chance)
    for invaders in amounts.invaders:
        for tribe in (0, 4, 8, 12, 16):
            chances, section = attack(invaders, tribe, empty_dice), f"An attack by {_pool(invaders)}"
            mean = Fraction(sum(damage * number * chance for number, chance in chances.items()))
            yield Odd(section, f"Any damage to {_pool(tribe)}", 1 - chances[0] if damage else Fraction(0))
            yield Odd(section, f"Mean damage to {_pool(tribe)}", mean, "number")
    for larger in range(1, 7):
        for smaller in range(larger):
            question = f"{_pool(larger).capitalize()} against {_pool(smaller)}"
            wins = succession((smaller, larger), empty_dice)[larger]
            yield Odd("Opposed rolls for chief: the larger pool wins", question, wins)
    alive = Fraction(1)
    for drawn in range(amounts.rounds):
        yield Odd("The chief dies", f"In round {drawn + 1}", alive * amounts.joker_chance(drawn))
        alive *= 1 - amounts.joker_chance(drawn)
