"""Where work runs, so that nothing slow stands in front of a tap.

A connection belongs to one thread, so each lane is one thread with a Logbook of its own. Values go in, and
a result comes out that shares nothing with that Logbook.
"""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from ..replay import Logbook
from ..replay.report import plain

P = ParamSpec("P")
T = TypeVar("T")


class Lane:
    def __init__(self, path: Path) -> None:
        self._log = Logbook(path)
        self._thread = ThreadPoolExecutor(1)

    async def run(self, work: Callable[Concatenate[Logbook, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await asyncio.wrap_future(self._thread.submit(work, self._log, *args, **kwargs))

    async def json(self, work: Callable[Concatenate[Logbook, P], object], *args: P.args, **kwargs: P.kwargs) -> Any:
        """As `run`, with the result copied into the lists and dicts of JSON before it leaves the lane."""
        return await self.run(lambda log: plain(work(log, *args, **kwargs)))

    def close(self) -> None:
        self._thread.submit(self._log.close)
        self._thread.shutdown()


class Lanes:
    def __init__(self, path: Path) -> None:
        self.table = Lane(path)
        """Taps, and the table that they are made on."""
        self.games = Lane(path)
        """Whole games: lists, stories, audits, imports and exports."""

    def close(self) -> None:
        self.table.close()
        self.games.close()


def on_table_lane(work: Callable[Concatenate[Logbook, P], object]) -> Callable[Concatenate[Lanes, P], Awaitable[Any]]:
    """Make an operation of quick work. It takes the Lanes in place of the Logbook, and answers in JSON."""

    async def operation(lanes: Lanes, /, *args: P.args, **kwargs: P.kwargs) -> Any:
        return await lanes.table.json(work, *args, **kwargs)

    return operation


def on_games_lane(work: Callable[Concatenate[Logbook, P], object]) -> Callable[Concatenate[Lanes, P], Awaitable[Any]]:
    """As `on_table_lane`, for work that grows with a game or with the log."""

    async def operation(lanes: Lanes, /, *args: P.args, **kwargs: P.kwargs) -> Any:
        return await lanes.games.json(work, *args, **kwargs)

    return operation
