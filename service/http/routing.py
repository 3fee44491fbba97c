"""How a handler becomes a route, and what handlers read from a request's path and query."""

import re
from collections.abc import Awaitable, Callable

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from ...events import MAIN
from ...replay.store import refs
from ..lanes import Lanes
from ..studies import Studies
from .errors import Rejected

Handler = Callable[[Request], Awaitable[object]]


class Routes(list[Route]):
    """Routes under /api. A handler returns JSON, which gets 200 for a GET and 201 for a POST, or a whole Response."""

    def get(self, path: str) -> Callable[[Handler], Handler]:
        return self._route("GET", path, 200)

    def post(self, path: str) -> Callable[[Handler], Handler]:
        return self._route("POST", path, 201)

    def _route(self, method: str, path: str, status: int) -> Callable[[Handler], Handler]:
        def register(handler: Handler) -> Handler:
            async def endpoint(request: Request) -> Response:
                result = await handler(request)
                return result if isinstance(result, Response) else JSONResponse(result, status)

            self.append(Route(f"/api{path}", endpoint, methods=[method], name=handler.__name__))
            return handler

        return register


def lanes(request: Request) -> Lanes:
    return request.app.state.lanes


def studies(request: Request) -> Studies:
    return request.app.state.studies


def ref_of(request: Request, branch: str | None = None, at: int | str | None = None, ago: int = 0) -> str:
    """A REF in the game that the path names."""
    return refs.compose(request.path_params["game"], MAIN if branch is None else branch, ago, at)


def queried_ref(request: Request) -> str:
    """The REF that the query's `branch` and `at` name."""
    return ref_of(request, request.query_params.get("branch"), request.query_params.get("at"))


def flag(request: Request, name: str) -> bool:
    return request.query_params.get(name) in ("1", "true", "yes")


def number(request: Request, name: str) -> int | None:
    """A whole number from the query."""
    text = request.query_params.get(name)
    if text is not None and not re.fullmatch("[0-9]{1,15}", text):
        raise Rejected(400, "bad-request", f"{name} must be a whole number.")
    return None if text is None else int(text)


def game_filters(request: Request) -> dict[str, str | None]:
    return {name: request.query_params.get(name) for name in ("rules", "game", "since", "until")}
