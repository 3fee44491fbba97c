"""The application: the API, the page's files, and the guard in front of both."""

import mimetypes
from collections.abc import AsyncGenerator, Collection
from contextlib import asynccontextmanager
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from ...events import Refusal
from ...replay.analysis.lab.report import report_style
from ..lab import Lab
from ..lanes import Jobs, Lane
from ..wire import Rejected
from .api import ROUTES
from .guard import Guard
from .responses import error_response
from .tokens import Tokens


def _answer_error(_: Request, error: Exception) -> Response:
    if isinstance(error, Refusal | Rejected):
        return error_response(error)
    if isinstance(error, HTTPException):
        code = "not-found" if error.status_code == 404 else "bad-request"
        return error_response(Rejected(error.status_code, code, error.detail))
    return error_response(Rejected(500, "fault", "tablelog has a fault here. The server's output says more."))


async def _report_style(_: Request) -> Response:
    return Response(report_style(), media_type="text/css")


def make_app(log: Path, hosts: Collection[str] = (), tokens: Tokens | None = None) -> Starlette:
    """`hosts` are the names that it answers to besides loopback's."""
    # Windows takes these from its registry, where they are often wrong, and a browser then refuses the page.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncGenerator[None]:
        app.state.lanes = lanes = {"taps": Lane(log), "games": Lane(log)}
        app.state.jobs = jobs = Jobs(log)
        app.state.lab = Lab(jobs.playtest)
        try:
            yield
        finally:
            for each in (jobs, *lanes.values()):
                each.close()

    page = Mount("/", StaticFiles(directory=Path(__file__).parents[1] / "page", html=True))
    return Starlette(
        routes=[*ROUTES, Route("/styles/report.css", _report_style), page],
        middleware=[Middleware(Guard, hosts, tokens)],
        exception_handlers=dict.fromkeys((Refusal, Rejected, HTTPException, 500), _answer_error),
        lifespan=lifespan,
    )
