"""The log's games: listing, starting, renaming, hiding, and files in and out."""

from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import Response

from ....events import limits
from ....replay.store.refs import Ref
from ...operations import keeping
from .. import bodies
from ..bodies import body_of, raw_body
from ..routing import Routes, flag, game_filters, lanes, queried_ref, ref_of, studies

routes = Routes()


def _game_or_branch(request: Request, branch: str | None) -> str:
    ref = Ref.parse(ref_of(request, branch))
    return ref.game if branch is None else f"{ref.game}/{ref.branch}"


@routes.get("/rules")
async def rules(request: Request) -> object:
    return await keeping.rule_sets(lanes(request))


@routes.get("/games/{game}/rules")
async def own_rules(request: Request) -> object:
    return await keeping.own_rules(lanes(request), queried_ref(request))


@routes.get("/games")
async def games(request: Request) -> object:
    player, archived = request.query_params.get("player"), flag(request, "archived")
    return await keeping.games(lanes(request), player=player, archived=archived, **game_filters(request))


@routes.post("/games")
async def new_game(request: Request) -> object:
    body = await body_of(request, bodies.NewGame)
    return await keeping.new_game(
        lanes(request),
        body.name,
        rules=body.rules,
        players=body.players,
        options=body.options,
        title=body.title,
        date=body.date,
        playing=body.game,
        version=body.version,
        key=body.key,
    )


@routes.post("/games/{game}/rematch")
async def rematch(request: Request) -> object:
    body = await body_of(request, bodies.Rematch)
    return await keeping.rematch(lanes(request), ref_of(request), date=body.date, head=body.head)


@routes.post("/games/{game}/rename")
async def rename(request: Request) -> object:
    body = await body_of(request, bodies.Rename)
    return await keeping.rename(lanes(request), _game_or_branch(request, body.branch), body.name, player=body.player)


@routes.post("/games/{game}/archive")
async def archive(request: Request) -> object:
    body = await body_of(request, bodies.Archive)
    return await keeping.archive(lanes(request), _game_or_branch(request, body.branch), undo=body.undo)


@routes.post("/import")
async def import_game(request: Request) -> object:
    file, name = await raw_body(request, limits.FILE_BYTES), request.query_params.get("name", "")
    playing, options = request.query_params.get("game", ""), tuple(request.query_params.getlist("option"))
    partial = flag(request, "partial")
    return await keeping.import_game(lanes(request), file, name=name, partial=partial, playing=playing, options=options)


@routes.get("/games/{game}/export")
async def export_game(request: Request) -> object:
    form = request.query_params.get("format", "tlog")
    reviewer, bom = None if flag(request, "no_review") else studies(request), flag(request, "bom")
    export = await keeping.export_game(lanes(request), queried_ref(request), form, bom=bom, reviewer=reviewer)
    name = quote(f"{request.path_params['game']}.{form}", safe="")
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{name}"}
    if export.fails_audit:
        headers["Tablelog-Warning"] = "This game fails its audit."
    if export.no_review:
        headers["Tablelog-No-Review"] = quote(export.no_review, safe=" ,.")
    return Response(export.data, media_type=export.media_type, headers=headers)
