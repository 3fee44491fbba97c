"""Corrections, their previews, and the history that they leave. A preview writes nothing, so it gets 200."""

from starlette.requests import Request
from starlette.responses import JSONResponse

from ...operations import correcting
from .. import bodies
from ..bodies import body_of
from ..errors import Rejected
from ..routing import Routes, lanes, ref_of

routes = Routes()


@routes.post("/games/{game}/amend")
async def amend(request: Request) -> object:
    body = await body_of(request, bodies.Amend)
    ref, later = ref_of(request, body.branch, body.at), body.decisions()
    if body.cell is not None:
        if body.line is not None or body.how != "replace":
            raise Rejected(400, "bad-request", "A cell is replaced where it stands. Expected no line or how with it.")
        if body.preview:
            preview = await correcting.preview_cell(lanes(request), ref, body.cell, later=later, head=body.head)
            return JSONResponse(preview)
        return await correcting.amend_cell(
            lanes(request), ref, body.cell, anyway=body.anyway, later=later, head=body.head, key=body.key
        )
    if body.preview:
        preview = await correcting.preview_amend(lanes(request), ref, body.how, body.line, later=later, head=body.head)
        return JSONResponse(preview)
    return await correcting.amend(
        lanes(request), ref, body.how, body.line, anyway=body.anyway, later=later, head=body.head, key=body.key
    )


@routes.post("/games/{game}/carry")
async def carry(request: Request) -> object:
    body = await body_of(request, bodies.Rework)
    ref, later = ref_of(request, body.branch), body.decisions()
    if body.preview:
        return JSONResponse(await correcting.preview_carry(lanes(request), ref, later=later, head=body.head))
    return await correcting.carry(lanes(request), ref, anyway=body.anyway, later=later, head=body.head, key=body.key)


@routes.post("/games/{game}/revert")
async def revert(request: Request) -> object:
    body = await body_of(request, bodies.Revert)
    ref, later = ref_of(request, body.branch, ago=body.ago), body.decisions()
    if body.preview:
        return JSONResponse(await correcting.preview_revert(lanes(request), ref, later=later, head=body.head))
    return await correcting.revert(lanes(request), ref, anyway=body.anyway, later=later, head=body.head, key=body.key)


@routes.post("/games/{game}/restore")
async def restore(request: Request) -> object:
    body = await body_of(request, bodies.Restore)
    ref = ref_of(request, body.branch, ago=body.ago)
    if body.preview:
        return JSONResponse(await correcting.preview_restore(lanes(request), ref, head=body.head))
    return await correcting.restore(lanes(request), ref, head=body.head, key=body.key)


@routes.get("/games/{game}/history")
async def history(request: Request) -> object:
    return await correcting.history(lanes(request), ref_of(request, request.query_params.get("branch")))
