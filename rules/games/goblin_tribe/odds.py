"""Exact odds, counted by putting dice to the same functions that the referee uses."""

from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache, lru_cache
from itertools import accumulate, product
from math import prod

from ....events import Rolled
from ...analysis import Odd
from .decks import SIZES, joker_chance
from .results import EMPTY_POOL_DICE, INVADERS, RESULTS, claim, counted, damage, invader_dice, result_of

FACES = range(1, 7)
Faces = tuple[int, ...]


@cache
def tally(held: int, keep: Callable[[Faces], Faces]) -> Counter[Faces]:
    """A pool's equally likely rolls, built up a die at a time. `keep` forgets what cannot matter."""
    if held <= 1:
        rolls = product(FACES, repeat=held or EMPTY_POOL_DICE)
        return Counter(keep(tuple(counted(Rolled("", faces), held))) for faces in rolls)
    ways = Counter[Faces]()
    for faces, count in tally(held - 1, keep).items():
        for face in FACES:
            ways[keep((*faces, face))] += count
    return ways


def _best_two(faces: Faces) -> Faces:
    return tuple(sorted(faces)[-2:])


def _sixes(faces: Faces) -> Faces:
    return (6,) * faces.count(6)


def _high(faces: Faces) -> Faces:
    sixes, highs = claim(faces)
    return (6,) * sixes + (5,) * highs


@cache
def results(held: int) -> dict[str, Fraction]:
    ways = tally(held, _best_two)
    return {r: Fraction(sum(n for faces, n in ways.items() if result_of(faces) == r), ways.total()) for r in RESULTS}


@cache
def claims(held: int) -> Counter[tuple[int, int]]:
    return Counter({claim(faces): ways for faces, ways in tally(held, _high).items()})


@lru_cache(maxsize=1024)
def _ways_below(held: int, most: int) -> list[int]:
    """For each claim that `most` dice could make, in order, the rolls of this pool that fall below it."""
    ladder = [(sixes, highs) for sixes in range(most + 1) for highs in range(most + 1 - sixes)]
    return [0, *accumulate(claims(held)[rung] for rung in ladder)]


def succession(sizes: tuple[int, ...]) -> dict[int, Fraction]:
    """By pool size, the chance that one faction of that size becomes chief.

    A tied claim goes to the larger pool. Equal pools roll again, which favours none of them.
    """
    pools = Counter(sizes)
    below = {size: _ways_below(size, max(1, *sizes)) for size in pools}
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


def attack(invaders: int, tribe: int) -> dict[int, Fraction]:
    """The chance of each amount of damage."""
    harm = Counter[int]()
    for (theirs, ways), (ours, other_ways) in product(tally(invaders, _sixes).items(), tally(tribe, _sixes).items()):
        harm[damage(theirs, ours)] += ways * other_ways
    return {amount: Fraction(ways, harm.total()) for amount, ways in harm.items()}


def _pool(held: int) -> str:
    return "an empty pool" if not held else "1 die" if held == 1 else f"{held} dice"


def odds() -> Iterator[Odd]:
    for held in range(9):
        for result, chance in results(held).items():
            yield Odd(f"A Move with {_pool(held)}", result, chance)
    for invaders in map(invader_dice, (1, 2, 3)):
        for tribe in (0, 4, 8, 12, 16):
            harm, section = attack(invaders, tribe), f"An attack by {invaders} dice"
            yield Odd(section, f"Any damage to {_pool(tribe)}", 1 - harm[0])
            yield Odd(
                section, f"Mean damage to {_pool(tribe)}", Fraction(sum(n * p for n, p in harm.items())), "number"
            )
    for larger in range(1, 7):
        for smaller in range(larger):
            question = f"{_pool(larger).capitalize()} against {_pool(smaller)}"
            yield Odd("Opposed rolls for chief: the larger pool wins", question, succession((smaller, larger))[larger])
    alive = Fraction(1)
    for drawn in range(SIZES[INVADERS]):
        yield Odd("The chief dies", f"In round {drawn + 1}", alive * joker_chance(drawn))
        alive *= 1 - joker_chance(drawn)
