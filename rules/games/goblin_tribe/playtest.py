"""What a simulated game says about abilities, Moves, dice and traps."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ....events import SUPPLY, Chose, Counted, Event, Moved, Placed, Rolled, Taken, TurnBegun
from ....projections import Table
from ...analysis import Measure
from .amounts import MOVES
from .terms import ABILITIES, INVADERS, TRIBE, counted
from .words import titled

_NOBODYS = (SUPPLY, TRIBE, INVADERS)


def measure(events: Sequence[Event], end: Table) -> Iterator[Measure]:
    holders = {ability: faction for faction, ability in end.marks["ability"].items()}
    for ability in ABILITIES:
        yield Measure("Wins by ability", titled(ability), holders.get(ability) in end.turns.winners, ability in holders)
    yield from _moves(events)
    yield from _dice_and_traps(events)


def margin(events: Sequence[Event], end: Table, empty_dice: int) -> int | None:
    """Return the new chief's 6s, less the best rival's. That is 0 if a tie had to be broken."""
    sixes: dict[str, int] = {}
    for event in events:
        if isinstance(event, TurnBegun):
            sixes.clear()
        elif isinstance(event, Rolled):
            sixes.setdefault(event.actor, counted(event, end.pools.size(event.actor), empty_dice).count(6))
    if len(sixes) < 2:
        return None
    best, second, *_ = sorted(sixes.values(), reverse=True)
    return best - second


def _moves(events: Sequence[Event]) -> Iterator[Measure]:
    used, won, cost = Counter[str](), Counter[str](), Counter[str]()
    mover = ""
    for event in events:
        if isinstance(event, Chose) and event.verb in MOVES:
            mover = event.actor
            used[event.verb] += 1
        elif isinstance(event, Taken):
            mover = event.who
        elif isinstance(event, Counted) and event.by < 0 and event.who != TRIBE:  # A litter that is born.
            won["get-frisky"] -= event.by
        elif isinstance(event, Moved) and event.how == "own" and (move := event.rule.partition(".")[0]) in MOVES:
            for pool, change in ((event.target, event.count), (event.source, -event.count)):
                if pool == mover:
                    won[move] += change
                elif pool not in _NOBODYS:
                    cost[move] -= change
    for move in MOVES:
        yield Measure("Use of each Move", titled(move), used[move], used.total())
    for section, dice in (("Dice that one use wins for good", won), ("Dice that one use costs rivals", cost)):
        yield from (Measure(section, titled(move), dice[move], used[move], "number") for move in MOVES)


def _dice_and_traps(events: Sequence[Event]) -> Iterator[Measure]:
    in_play = most = standing = attacks = unmet = 0
    for event in events:
        if isinstance(event, Moved):
            if event.source == SUPPLY:
                in_play += event.count
            if event.target == SUPPLY:
                in_play -= event.count
            most = max(most, in_play)
        elif isinstance(event, Placed):
            standing += 1
        elif isinstance(event, Taken):
            standing -= 1
        if getattr(event, "deck", "") == getattr(event, "actor", None) == INVADERS:  # The card after an attack.
            attacks += 1
            if standing > 0:
                unmet += 1
    yield Measure("Dice", "Most in play at once", most, kind="number")
    yield Measure("Dice", "Games that need more than 50", most > 50)
    yield Measure("Traps", "Attacks that leave a trap unmet", unmet, attacks)
    yield Measure("Traps", "Games in which that happens", unmet > 0)
