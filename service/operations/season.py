"""What many games say together."""

from typing import Any

from ... import replay
from ...replay import Logbook
from ..lanes import Lanes, on_games_lane


@on_games_lane
def standings(log: Logbook, **filters: Any) -> object:
    return replay.standings(log, **filters)


async def results_csv(lanes: Lanes, *, bom: bool, **filters: Any) -> bytes:
    text = await lanes.games.run(lambda log: replay.results_csv(log, **filters))
    return text.encode("utf-8-sig" if bom else "utf-8")
