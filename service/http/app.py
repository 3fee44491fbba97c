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
from ...replay.desk.lab import report_style
from ..busy import Busy, Crowded
from ..lab import Lab
from ..lanes import Lanes
from ..studies import Studies
from .errors import Rejected, error_response
from .guard import Guard
from .routes import ROUTES
from .tokens import Tokens


def _answer_error(_: Request, error: Exception) -> Response:
    if isinstance(error, Refusal | Rejected):
        return error_response(error)
    if isinstance(error, Busy):
        return error_response(Rejected(429 if isinstance(error, Crowded) else 503, "busy", str(error)))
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
        app.state.lanes = lanes = Lanes(log)
        app.state.studies = studies = Studies(log, lanes.games)
        app.state.lab = lab = Lab(log, lanes.games, studies.preparation)
        try:
            yield
        finally:
            lab.close()
            studies.close()
            lanes.close()

    page = Mount("/", StaticFiles(directory=Path(__file__).parents[1] / "page", html=True))
    return Starlette(
        routes=[*ROUTES, Route("/styles/report.css", _report_style), page],
        middleware=[Middleware(Guard, hosts, tokens)],
        exception_handlers=dict.fromkeys((Refusal, Rejected, Busy, HTTPException, 500), _answer_error),
        lifespan=lifespan,
    )
