"""The routes under /api. Each reads a request, makes one call to the library, and answers in JSON."""

import asyncio
import io
from collections.abc import Awaitable, Callable
from typing import Any
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from .. import replay
from ..events import MAIN, limits
from ..replay import Logbook
from ..replay.analysis.review import review_of
from ..replay.analysis.runner import Runner, Settings
from ..replay.analysis.whatif import chances_at, whatif_at
from ..replay.edits import corrections
from ..replay.edits.carrying import carrying
from ..replay.logbook import store_of
from ..replay.report import Report, plain
from ..replay.store import refs
from ..replay.store.finding import Spot
from ..replay.views.diff import with_words
from ..replay.views.keypad import keys_at
from . import bodies
from .bodies import body_of, flag, number, raw_body
from .errors import Rejected
from .exports import FORMATS, export
from .lanes import Lanes

Handler = Callable[[Request], Awaitable[Any]]
ROUTES: list[Route] = []


def route(method: str, path: str, status: int = 200) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        async def endpoint(request: Request) -> Response:
            result = await handler(request)
            return result if isinstance(result, Response) else JSONResponse(plain(result), status)

        ROUTES.append(Route(f"/api{path}", endpoint, methods=[method], name=handler.__name__))
        return handler

    return register


def _lanes(request: Request) -> Lanes:
    return request.app.state.lanes


def _ref(request: Request, branch: str | None = None, at: int | str | None = None, ago: int = 0) -> str:
    return refs.compose(request.path_params["game"], MAIN if branch is None else branch, ago, at)


def _asked(request: Request) -> str:
    """The REF that a query's `branch` and `at` name."""
    return _ref(request, request.query_params.get("branch"), request.query_params.get("at"))


@route("GET", "/session")
async def session(request: Request) -> Any:
    return {"may_record": request.state.may_record}


@route("GET", "/rules")
async def rules(_: Request) -> Any:
    return replay.rule_sets()


@route("GET", "/games")
async def games(request: Request) -> Any:
    player, rules = request.query_params.get("player"), request.query_params.get("rules")
    archived = flag(request, "archived")
    return {
        "games": await _lanes(request).games.run(lambda log: log.games(player=player, rules=rules, archived=archived))
    }


@route("POST", "/games", 201)
async def new_game(request: Request) -> Any:
    body = await body_of(request, bodies.NewGame)
    about: dict[str, Any] = {"title": body.title, "date": body.date, "playing": body.game, "key": body.key}
    return await _lanes(request).table.run(
        lambda log: log.new(body.name, rules=body.rules, players=body.players, options=body.options, **about)
    )


@route("POST", "/games/{game}/rematch", 201)
async def rematch(request: Request) -> Any:
    body, ref = await body_of(request, bodies.Rematch), _ref(request)
    return await _lanes(request).table.run(lambda log: log.rematch(ref, date=body.date))


def _game_or_branch(request: Request, branch: str | None) -> str:
    ref = refs.Ref.parse(_ref(request, branch))
    return ref.game if branch is None else f"{ref.game}/{ref.branch}"


@route("POST", "/games/{game}/rename", 201)
async def rename(request: Request) -> Any:
    body = await body_of(request, bodies.Rename)
    ref = _game_or_branch(request, body.branch)
    await _lanes(request).games.run(lambda log: log.rename(ref, body.name, player=body.player))
    return {"renamed": body.player or ref, "to": body.name}


@route("POST", "/games/{game}/archive", 201)
async def archive(request: Request) -> Any:
    body = await body_of(request, bodies.Archive)
    ref = _game_or_branch(request, body.branch)
    await _lanes(request).games.run(lambda log: log.archive(ref, undo=body.undo))
    return {"ref": ref, "archived": not body.undo}


@route("GET", "/games/{game}/history")
async def history(request: Request) -> Any:
    ref = _ref(request, request.query_params.get("branch"))
    return await _lanes(request).games.run(lambda log: log.history(ref))


@route("POST", "/import", 201)
async def import_game(request: Request) -> Any:
    file, query = io.BytesIO(await raw_body(request, limits.FILE_BYTES)), request.query_params
    name, partial = query.get("name", ""), flag(request, "partial")
    return await _lanes(request).games.run(lambda log: log.import_file(file, name=name, partial=partial))


@route("GET", "/games/{game}/state")
async def state(request: Request) -> Any:
    ref, lanes = _asked(request), _lanes(request)
    return await (lanes.games if "at" in request.query_params else lanes.table).run(lambda log: log.show(ref))


@route("GET", "/games/{game}/seal")
async def seal(request: Request) -> Any:
    game = refs.Ref.parse(_ref(request)).game
    return {"seal": await _lanes(request).table.run(lambda log: store_of(log).journal(game).seal)}


@route("GET", "/games/{game}/keys")
async def keys(request: Request) -> Any:
    ref = _asked(request)
    return await _lanes(request).games.run(lambda log: keys_at(store_of(log).spot(ref)))


@route("POST", "/games/{game}/entries", 201)
async def entries(request: Request) -> Any:
    body = await body_of(request, bodies.Entries)
    ref = _ref(request, body.branch)
    return await _lanes(request).table.run(lambda log: log.record(ref, body.line, head=body.head, key=body.key))


@route("POST", "/games/{game}/undo", 201)
async def undo(request: Request) -> Any:
    body = await body_of(request, bodies.Undo)
    ref = _ref(request, body.branch)
    return await _lanes(request).table.run(lambda log: log.undo(ref, head=body.head, key=body.key))


def _worded(done: corrections.Corrected) -> Any:
    return done.json() | {"outcome": with_words(done.outcome)}


async def _rework(request: Request, body: bodies.Rework, rework: corrections.Rework) -> Any:
    def work(log: Logbook) -> Any:
        if body.preview:
            return JSONResponse(rework.preview(store_of(log), body.head).json())
        return _worded(rework.write(store_of(log), body.anyway, body.head, body.key))

    return await _lanes(request).games.run(work)


@route("POST", "/games/{game}/amend", 201)
async def amend(request: Request) -> Any:
    body = await body_of(request, bodies.Amend)
    ref, insert, delete = _ref(request, body.branch, body.at), body.how == "insert", body.how == "delete"
    return await _rework(request, body, corrections.amendment(ref, body.line, insert, delete, body.decisions()))


@route("POST", "/games/{game}/carry", 201)
async def carry(request: Request) -> Any:
    body = await body_of(request, bodies.Rework)
    return await _rework(request, body, carrying(_ref(request, body.branch), body.decisions()))


@route("POST", "/games/{game}/restore", 201)
async def restore(request: Request) -> Any:
    body = await body_of(request, bodies.Restore)
    ref = _ref(request, body.branch, ago=body.ago)
    return await _lanes(request).games.run(lambda log: _worded(log.restore(ref, head=body.head, key=body.key)))


@route("GET", "/games/{game}/story")
async def story(request: Request) -> Any:
    ref = _asked(request)
    return await _lanes(request).games.run(lambda log: log.replay(ref).json())


@route("GET", "/games/{game}/branches")
async def branches(request: Request) -> Any:
    ref, archived = _ref(request), flag(request, "archived")
    return await _lanes(request).games.run(lambda log: log.branches(ref, archived=archived))


@route("POST", "/games/{game}/branches", 201)
async def new_branch(request: Request) -> Any:
    body = await body_of(request, bodies.NewBranch)
    ref = _ref(request, body.branch, body.at)
    return await _lanes(request).games.run(
        lambda log: log.branch(ref, body.name, instead=body.instead, options=body.options, key=body.key)
    )


@route("POST", "/games/{game}/play", 201)
async def play(request: Request) -> Any:
    body = await body_of(request, bodies.Play)
    ref = _ref(request, body.branch)
    return await _lanes(request).games.run(
        lambda log: replay.play(log, ref, follow=body.follow, seed=body.seed, head=body.head, key=body.key).json()
    )


@route("GET", "/games/{game}/diff")
async def diff(request: Request) -> Any:
    left, right = (_ref(request, request.query_params.get(side)) for side in ("left", "right"))
    found = await _lanes(request).games.run(lambda log: log.diff(left, right))
    return found.json() | {"differences": with_words(found.differences)}


@route("GET", "/games/{game}/audit")
async def audit(request: Request) -> Any:
    ref, seal = _ref(request), request.query_params.get("seal")
    return await _lanes(request).games.run(lambda log: log.audit(ref, seal=seal))


@route("GET", "/games/{game}/export")
async def export_game(request: Request) -> Any:
    ref, form = _asked(request), request.query_params.get("format", "tlog")
    bom = flag(request, "bom")
    data = await _lanes(request).games.run(lambda log: export(log, ref, form, bom))
    name = quote(f"{request.path_params['game']}.{form}", safe="")
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{name}"}
    if await _lanes(request).games.run(lambda log: log.export_warning(ref)):
        headers["Tablelog-Warning"] = "This game fails its audit."
    return Response(data, media_type=FORMATS[form], headers=headers)


async def _disconnection(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass


async def _study(request: Request, question: tuple[str, ...], work: Callable[[Spot, Runner], Report]) -> Any:
    """It goes on only while its client is there to read the answer."""
    games, seed = number(request, "games"), number(request, "seed")
    settings: Settings = {"games": games, "seed": seed or 0, "bot": request.query_params.get("bot")}
    study = asyncio.create_task(_lanes(request).study(_asked(request), question, settings, work))
    gone = asyncio.create_task(_disconnection(request))
    try:
        await asyncio.wait((study, gone), return_when=asyncio.FIRST_COMPLETED)
        if not study.done():
            raise Rejected(400, "bad-request", "The request was cut short.")
        return study.result()
    finally:
        study.cancel()
        gone.cancel()


@route("GET", "/games/{game}/chances")
async def chances(request: Request) -> Any:
    return await _study(request, ("chances",), chances_at)


@route("GET", "/games/{game}/whatif")
async def whatif(request: Request) -> Any:
    line = request.query_params.get("line") or None
    return await _study(request, ("whatif", line or ""), lambda spot, runner: whatif_at(spot, line, runner))


@route("GET", "/games/{game}/review")
async def review(request: Request) -> Any:
    return await _study(request, ("review",), review_of)
