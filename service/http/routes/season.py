"""What many games say together."""

from starlette.requests import Request
from starlette.responses import Response

from ...operations import season
from ..routing import Routes, flag, game_filters, lanes

routes = Routes()


@routes.get("/standings")
async def standings(request: Request) -> object:
    return await season.standings(lanes(request), **game_filters(request))


@routes.get("/results")
async def results(request: Request) -> object:
    rows = await season.results_csv(lanes(request), bom=flag(request, "bom"), **game_filters(request))
    return Response(rows, media_type="text/csv", headers={"Content-Disposition": 'attachment; filename="results.csv"'})
