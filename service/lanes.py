"""Where work runs, so that nothing slow stands in front of a tap.

A connection belongs to one thread, so each lane is one thread with a Logbook of its own.
"""

import asyncio
import multiprocessing
import threading
import time
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, CancelledError, ThreadPoolExecutor
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar

from ..replay import Logbook, Refusal
from ..replay.analysis.runner import Runner, Settings
from ..replay.analysis.stopping import watched
from ..replay.analysis.workers import Workers
from ..replay.logbook import store_of
from ..replay.report import Report
from ..replay.store.finding import Spot
from .errors import Rejected

T = TypeVar("T")

MOST_GAMES = 20_000
MOST_SECONDS = 60
_MOST_WAITING = 8
_RESULTS_KEPT = 256
_NICENESS = 5  # Recording comes first, but a busy machine must not starve a study.


class Lane:
    def __init__(self, path: Path) -> None:
        self._log = Logbook(path)
        self._thread = ThreadPoolExecutor(1)

    async def run(self, work: Callable[[Logbook], T]) -> T:
        return await asyncio.wrap_future(self._thread.submit(work, self._log))

    def close(self) -> None:
        self._thread.submit(self._log.close)
        self._thread.shutdown()


def _new_pool() -> Workers:
    """Its workers are spawned, since forking a process that has threads is not safe."""
    return Workers(multiprocessing.get_context("spawn"), _NICENESS)


class Lanes:
    def __init__(self, path: Path) -> None:
        self.table = Lane(path)
        """Taps, and the table that they are made on."""
        self.games = Lane(path)
        """Whole games: lists, stories, audits, imports and exports."""
        self._studies = {is_long: Lane(path) for is_long in (False, True)}
        self._pool = _new_pool()
        self._results: OrderedDict[str, Any] = OrderedDict()
        self._waiting = 0
        self.is_closing = False

    def close(self) -> None:
        self.is_closing = True
        for lane in (self.table, self.games, *self._studies.values()):
            lane.close()
        self._pool.close()

    async def study(
        self, ref: str, question: tuple[str, ...], settings: Settings, work: Callable[[Spot, Runner], Report]
    ) -> Any:
        """A result is kept under its position's content, so no correction can leave a stale one.

        Cancelling this stops the work, whether it is waiting or running.
        """
        if (settings.get("games") or 0) > MOST_GAMES:
            raise Refusal("limit", f"The server plays at most {MOST_GAMES:,} games a line. Use the command for more.")
        spot = await self.games.run(lambda log: store_of(log).spot(ref, entry=question[0] == "whatif"))
        key = await self.games.run(lambda _: _content_key(spot, question, settings))
        if key not in self._results:
            if self._waiting >= _MOST_WAITING:
                raise Rejected(429, "busy", "Too many simulations are waiting. Try again shortly.")
            self._waiting += 1
            unwanted = threading.Event()
            try:
                lane = self._studies[question[0] == "review"]
                self._results[key] = await lane.run(
                    lambda _: self._results.get(key) or self._run(spot, settings, work, unwanted)
                )
            finally:
                unwanted.set()
                self._waiting -= 1
        self._results.move_to_end(key)
        if len(self._results) > _RESULTS_KEPT:
            self._results.popitem(last=False)
        return self._results[key]

    def _run(
        self, spot: Spot, settings: Settings, work: Callable[[Spot, Runner], Report], unwanted: threading.Event
    ) -> Any:
        deadline = time.monotonic() + MOST_SECONDS

        def check() -> None:
            if self.is_closing:
                raise Rejected(503, "busy", "The server is stopping. Try again once it is back.")
            if unwanted.is_set():
                raise CancelledError
            if time.monotonic() > deadline:
                raise Refusal("limit", f"The server stops a simulation after {MOST_SECONDS} seconds. Use the command.")

        check()
        try:
            with watched(check), Runner({**settings, "executor": self._pool}) as runner:
                return work(spot, runner).json()
        except BrokenExecutor as error:
            check()
            self._pool = _new_pool()
            raise Rejected(503, "busy", "A simulation's worker was stopped. Try again.") from error


def _content_key(spot: Spot, question: tuple[str, ...], settings: Settings) -> str:
    entries = [step.entry for step in spot.timeline.steps[: spot.at]]
    content = (spot.label, question, settings, spot.timeline.header, entries, spot.timeline.owed(spot.at))
    return sha256(ascii(content).encode()).hexdigest()
