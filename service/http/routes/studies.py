"""Simulations. Each goes on only while its client is there to read the answer."""

import asyncio

from starlette.requests import Request

from ....replay.desk.studies import Question, Study
from ..errors import Rejected
from ..routing import Routes, flag, number, queried_ref, studies

routes = Routes()


async def _disconnection(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass


async def _ask(request: Request, study: Study, line: str | None = None) -> object:
    games, seed = number(request, "games"), number(request, "seed")
    bot, wins = request.query_params.get("bot"), study != "chances" and flag(request, "wins")
    question = Question(
        study, queried_ref(request), line, games, seed or 0, bot, wins, request.query_params.get("head")
    )
    asking = asyncio.create_task(studies(request).ask(question))
    gone = asyncio.create_task(_disconnection(request))
    try:
        await asyncio.wait((asking, gone), return_when=asyncio.FIRST_COMPLETED)
        if not asking.done():
            raise Rejected(400, "bad-request", "The request was cut short.")
        return asking.result()
    finally:
        asking.cancel()
        gone.cancel()


@routes.get("/games/{game}/chances")
async def chances(request: Request) -> object:
    return await _ask(request, "chances")


@routes.get("/games/{game}/whatif")
async def whatif(request: Request) -> object:
    return await _ask(request, "whatif", request.query_params.get("line") or None)


@routes.get("/games/{game}/review")
async def review(request: Request) -> object:
    return await _ask(request, "review")


@routes.get("/preparation")
async def preparation(request: Request) -> object:
    return studies(request).preparation.progress()
