"""The routes under /api: one for each operation that is not the app's alone, and those about the server's own jobs."""

import asyncio
import threading
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from ...replay import Logbook
from ...replay.job import Cancelled
from ..lab import LAB_OPERATIONS, LabOperation
from ..operations import OPERATIONS, Operation
from ..operations.lab import Trial, check_trial
from ..wire import Rejected, answer_to, check_size, request_of
from .responses import response_of

T = TypeVar("T")


def _cut_short() -> Rejected:
    return Rejected(400, "bad-request", "The request was cut short.")


async def _body(request: Request, kind: type[Any]) -> bytes:
    check_size(kind, int(request.headers.get("content-length", 0)))
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            check_size(kind, len(body))
    except ClientDisconnect as error:
        raise _cut_short() from error
    return bytes(body)


async def _read(request: Request, kind: type[T]) -> T:
    body = await _body(request, kind) if request.method == "POST" else None
    return request_of(kind, request.path_params, request.scope["query_string"].decode("latin-1"), body)


async def _as_a_job(request: Request, work: Callable[[Logbook], T]) -> T:
    """It goes on only while its client is there to read the answer."""
    has_left = threading.Event()

    async def watch() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass
        has_left.set()

    watching = asyncio.create_task(watch())
    try:
        return await request.app.state.jobs.study(work, has_left.is_set)
    except Cancelled as error:
        raise _cut_short() from error
    finally:
        has_left.set()
        watching.cancel()


async def _operate(operation: Operation, request: Request) -> Response:
    asked: Any = await _read(request, operation.request)
    lane, work = operation.lane_for(asked), partial(operation.answer, request=asked)
    result = await (_as_a_job(request, work) if lane == "job" else request.app.state.lanes[lane].run(work))
    return response_of(answer_to(request.method, asked, result))


async def _operate_lab(operation: LabOperation, request: Request) -> Response:
    asked: Any = await _read(request, operation.request)
    if isinstance(asked, Trial):  # Checking one may load rules, which would hold up the event loop.
        await asyncio.to_thread(check_trial, asked)
    return response_of(answer_to(request.method, asked, operation.work(request.app.state.lab, asked)))


async def _session(request: Request) -> Response:
    return JSONResponse({"may_record": request.state.may_record})


async def _preparation(request: Request) -> Response:
    return JSONResponse({"jobs": request.app.state.jobs.preparing()})


_ENDPOINTS = {
    **{name: partial(_operate, operation) for name, operation in OPERATIONS.items() if not operation.app_only},
    **{name: partial(_operate_lab, operation) for name, operation in LAB_OPERATIONS.items()},
    "GET /session": _session,
    "GET /preparation": _preparation,
}
ROUTES = [
    Route(f"/api{name.split()[1]}", each, methods=name.split()[:1], name=name) for name, each in _ENDPOINTS.items()
]
