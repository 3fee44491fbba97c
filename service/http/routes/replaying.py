"""Looking back at a game, and branching from it."""

from starlette.requests import Request

from ...operations import replaying
from .. import bodies
from ..bodies import body_of
from ..routing import Routes, flag, lanes, queried_ref, ref_of, studies

routes = Routes()


@routes.get("/games/{game}/story")
async def story(request: Request) -> object:
    return await replaying.story(lanes(request), queried_ref(request))


@routes.get("/games/{game}/audit")
async def audit(request: Request) -> object:
    return await replaying.audit(lanes(request), ref_of(request), seal=request.query_params.get("seal"))


@routes.get("/games/{game}/branches")
async def branches(request: Request) -> object:
    return await replaying.branches(lanes(request), ref_of(request), archived=flag(request, "archived"))


@routes.post("/games/{game}/branches")
async def new_branch(request: Request) -> object:
    body = await body_of(request, bodies.NewBranch)
    ref = ref_of(request, body.branch, body.at)
    return await replaying.new_branch(
        lanes(request), ref, body.name, instead=body.instead, options=body.options, head=body.head, key=body.key
    )


@routes.post("/games/{game}/play")
async def play(request: Request) -> object:
    body = await body_of(request, bodies.Play)
    ref = ref_of(request, body.branch)
    return await studies(request).preparation.when_ready(
        lambda: replaying.play(lanes(request), ref, follow=body.follow, seed=body.seed, head=body.head, key=body.key)
    )


@routes.get("/games/{game}/diff")
async def diff(request: Request) -> object:
    left = ref_of(request, request.query_params.get("left"))
    right = ref_of(request, request.query_params.get("right"))
    return await replaying.diff(lanes(request), left, right)
