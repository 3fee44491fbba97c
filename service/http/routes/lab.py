"""The designer's lab."""

from starlette.requests import Request
from starlette.responses import Response

from ...lab import Lab
from .. import bodies
from ..bodies import body_of
from ..routing import Routes

routes = Routes()


def _lab(request: Request) -> Lab:
    return request.app.state.lab


@routes.get("/lab")
async def lab(request: Request) -> object:
    return _lab(request).status()


@routes.post("/lab")
async def start_playtest(request: Request) -> object:
    return await _lab(request).start(await body_of(request, bodies.Trial))


@routes.post("/lab/cancel")
async def cancel_playtest(request: Request) -> object:
    body = await body_of(request, bodies.Cancel)
    return _lab(request).cancel(body.number, body.id)


@routes.get("/lab/result")
async def lab_result(request: Request) -> object:
    return _lab(request).finished(request.query_params.get("id"))


@routes.get("/lab/report")
async def lab_report(request: Request) -> object:
    headers = {"Content-Disposition": 'attachment; filename="playtest.html"'}
    return Response(_lab(request).report(request.query_params.get("id")), media_type="text/html", headers=headers)
