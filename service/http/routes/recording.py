"""A live table: what it shows, and the taps that are made on it."""

from starlette.requests import Request

from ...operations import recording
from .. import bodies
from ..bodies import body_of
from ..errors import Rejected
from ..routing import Routes, lanes, queried_ref, ref_of

routes = Routes()


@routes.get("/session")
async def session(request: Request) -> object:
    return {"may_record": request.state.may_record}


@routes.get("/games/{game}/state")
async def state(request: Request) -> object:
    return await recording.state(lanes(request), queried_ref(request), head=request.query_params.get("head"))


@routes.get("/games/{game}/seal")
async def seal(request: Request) -> object:
    return await recording.seal(lanes(request), ref_of(request))


@routes.get("/games/{game}/keys")
async def keys(request: Request) -> object:
    return await recording.keypad(lanes(request), queried_ref(request))


@routes.post("/games/{game}/entries")
async def entries(request: Request) -> object:
    body = await body_of(request, bodies.Entries)
    ref = ref_of(request, body.branch)
    if body.form is not None and body.line is None:
        return await recording.record_form(lanes(request), ref, body.form, head=body.head, key=body.key)
    if body.form is not None or body.line is None:
        raise Rejected(400, "bad-request", "Expected a JSON object with either line or form.")
    return await recording.record(lanes(request), ref, body.line, head=body.head, key=body.key)


@routes.post("/games/{game}/undo")
async def undo(request: Request) -> object:
    body = await body_of(request, bodies.Undo)
    return await recording.undo(lanes(request), ref_of(request, body.branch), head=body.head, key=body.key)
