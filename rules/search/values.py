"""The worth of every position in a graph, by iteration, since positions can repeat."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .effort import Effort, GivenUp
from .turn_graphs import TurnGraph

_EQUAL = 1e-9
_MOST_SWEEPS, _STEADY_SWEEPS = 20_000, 100
_SWEEP_WORK, _NUMBERS_A_UNIT = 50, 250


def values_of(
    turns: Sequence[tuple[TurnGraph, Sequence[int]]],
    payoffs: Sequence[Sequence[float]],
    direction: int,
    effort: Effort,
    report: Callable[[], None],
) -> tuple[NDArray[np.float64], list[int]]:
    """Each position's worth by seat, and where each turn's positions begin.

    A turn comes with where its ends lead: to another turn, or to ~payoff. Each player plays for their own share,
    and splits evenly between equal choices. An actor who is no player chooses at random.
    """
    size = sum(len(graph.targets) + 3 * len(graph.first_edges) for graph, _ in turns)
    sweep_work = _SWEEP_WORK + size * len(payoffs[0]) // _NUMBERS_A_UNIT
    effort.spend(3 * sweep_work)
    firsts: Any = np.cumsum([0, *(len(graph) for graph, _ in turns)])
    count = int(firsts[-1])
    parts: dict[int, list[Any]] = {}
    columns: list[list[Any]] = [[], [], [], [], []]
    moves = edges = 0
    for first, (graph, leads) in zip(firsts, turns, strict=False):
        if id(graph) not in parts:
            lists = (graph.seats, graph.first_moves, graph.first_edges, graph.targets, graph.chances)
            parts[id(graph)] = [np.array(each) for each in lists]
        seats, first_moves, first_edges, targets, chances = parts[id(graph)]
        ends = [firsts[lead] if lead >= 0 else count + ~lead for lead in leads]
        places: Any = np.concatenate([np.arange(int(first), int(first) + len(graph)), np.array(ends[::-1], np.intp)])
        moved = (seats, first_moves + moves, first_edges + edges, places[targets], chances)
        for column, part in zip(columns, moved, strict=True):
            column.append(part)
        moves, edges = moves + len(first_edges), edges + len(targets)
    seats, first_moves, first_edges, targets = (np.concatenate(column).astype(np.intp) for column in columns[:4])
    weights = np.concatenate(columns[4]).astype(np.float64)
    owners = np.repeat(np.arange(count), np.diff(first_moves, append=moves))
    movers, every = seats[owners], np.arange(moves)
    values = np.hstack([np.zeros((len(payoffs[0]), count)), np.array(payoffs).T])
    steady = 0
    for _ in range(_MOST_SWEEPS):
        report()
        effort.spend(sweep_work)
        worths = np.array([np.add.reduceat(row[targets] * weights, first_edges) for row in values])
        own = np.where(movers >= 0, direction * worths[movers, every], 0.0)
        is_best = (own >= np.maximum.reduceat(own, first_moves)[owners] - _EQUAL).astype(np.float64)
        found = np.add.reduceat(worths * is_best, first_moves, axis=1) / np.add.reduceat(is_best, first_moves)
        change = float(np.abs(found - values[:, :count]).max())
        values[:, :count] = found
        steady = steady + 1 if change < 2 * _EQUAL else 0
        if change < 1e-13 or steady > _STEADY_SWEEPS:
            return values.T, firsts.tolist()
    raise GivenUp  # Players who can go round in circles may never settle.
