"""The routes under /api: one for each operation that is not the app's alone, and those about the server's own jobs."""

import asyncio
import json
import threading
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar
from urllib.parse import quote

from attrs import fields_dict, frozen
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from ...events import limits
from ...replay import Logbook
from ...replay.job import Cancelled
from ..operations import OPERATIONS, File, Operation
from ..operations.lab import Trial, check_trial
from ..operations.table import fields_from_text, read_request
from .errors import Rejected

T = TypeVar("T")


def _cut_short() -> Rejected:
    return Rejected(400, "bad-request", "The request was cut short.")


async def _body(request: Request, limit: int) -> bytes:
    too_large = Rejected(413, "limit", f"The request is over the limit of {limit:,} bytes.")
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > limit:
                raise too_large
    except ClientDisconnect as error:
        raise _cut_short() from error
    return bytes(body)


async def _read(request: Request, kind: type[T]) -> T:
    """The fields of a POST are its body, unless the body is a file. Those of any other request are its query."""
    named, query = request.path_params, request.query_params
    if "file" in fields_dict(kind):  # pyright: ignore[reportArgumentType]
        named = {"file": await _body(request, limits.FILE_BYTES)}
    elif request.method == "POST":
        try:
            fields = json.loads(await _body(request, limits.REQUEST_BYTES))
        except (ValueError, RecursionError):
            fields = None
        return read_request(kind, fields, **named)
    texts = {name: query.getlist(name) for name in query if name not in named}
    return read_request(kind, fields_from_text(kind, texts), **named)


def _download(file: File) -> Response:
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(file.name, safe='')}"}
    if file.fails_audit:
        headers["Tablelog-Warning"] = "This game fails its audit."
    if file.no_review:
        headers["Tablelog-No-Review"] = quote(file.no_review, safe=" ,.")
    return Response(file.data, media_type=file.media_type, headers=headers)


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
    answer = await (_as_a_job(request, work) if lane == "job" else request.app.state.lanes[lane].run(work))
    if isinstance(answer, File):
        return _download(answer)
    return JSONResponse(answer, 201 if request.method == "POST" and not getattr(asked, "preview", False) else 200)


async def _session(request: Request) -> Response:
    return JSONResponse({"may_record": request.state.may_record})


async def _preparation(request: Request) -> Response:
    return JSONResponse({"jobs": request.app.state.jobs.preparing()})


async def _lab_status(request: Request) -> Response:
    return JSONResponse(request.app.state.lab.status())


async def _start_playtest(request: Request) -> Response:
    trial = await _read(request, Trial)
    await asyncio.to_thread(check_trial, trial)
    request.app.state.lab.start(trial)
    return JSONResponse(request.app.state.lab.status(), 201)


@frozen
class _Cancel:
    number: int | None = None
    id: str | None = None


async def _cancel_playtest(request: Request) -> Response:
    asked = await _read(request, _Cancel)
    request.app.state.lab.cancel(asked.number, asked.id)
    return JSONResponse(request.app.state.lab.status(), 201)


async def _lab_result(request: Request) -> Response:
    return JSONResponse(request.app.state.lab.result(request.query_params.get("id")))


async def _lab_report(request: Request) -> Response:
    report = request.app.state.lab.report(request.query_params.get("id"))
    return _download(File("playtest.html", "text/html", report.encode()))


_ENDPOINTS = {
    **{name: partial(_operate, operation) for name, operation in OPERATIONS.items() if not operation.app_only},
    "GET /session": _session,
    "GET /preparation": _preparation,
    "GET /lab": _lab_status,
    "POST /lab": _start_playtest,
    "POST /lab/cancel": _cancel_playtest,
    "GET /lab/result": _lab_result,
    "GET /lab/report": _lab_report,
}
ROUTES = [
    Route(f"/api{name.split()[1]}", each, methods=name.split()[:1], name=name) for name, each in _ENDPOINTS.items()
]
