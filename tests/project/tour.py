"""A visit to every route, with enough played that each field of an answer holds something at least once."""

import sqlite3
import time
from contextlib import closing
from typing import Any, NamedTuple

from helpers import ROOT, rules_file
from starlette.testclient import TestClient

from tablelog.replay import add_rules
from tablelog.service.http.api import ROUTES
from tablelog.service.http.app import make_app

G = "/api/games/g"
_ADD_BEFORE = {"at": 2, "how": "insert", "line": "B: 4"}
DAMAGE = """
DROP TRIGGER journal_no_update;
DROP TRIGGER journal_no_delete;
UPDATE journal SET hash = '' WHERE seq = 2;
DELETE FROM journal WHERE seq = 1 AND game = (SELECT game FROM games WHERE name = 'short');
"""


class Visit(NamedTuple):
    """`route` is as in `GET /api/games/{game}/state`, and `body` is JSON, or the text of a file."""

    route: str
    status: int
    body: Any


def route_of(method, path):
    matching = [route.path for route in ROUTES if method in route.methods and route.path_regex.match(path)]
    return f"{method} {matching[0]}"


def tour(db, with_drawings=False):
    """The lab's `drawing` is only for the page and is not promised, so it is left out unless asked for."""
    visits = []
    with TestClient(make_app(db), base_url="http://localhost") as api:

        def ask(method, path, status, **sent):
            response = api.request(method, path, **sent)
            assert response.status_code == status, (path, response.text)
            body = response.json() if response.headers["content-type"] == "application/json" else response.text
            if not with_drawings and path.startswith("/api/lab") and isinstance(body, dict):
                (body.get("run") or body).pop("drawing", None)
            visits.append(Visit(route_of(method, path.partition("?")[0]), status, body))
            return body

        def get(path, status=200):
            return ask("GET", path, status)

        def post(path, status=201, **body):
            return ask("POST", path, status, json=body)

        def upload(query, text):
            return ask("POST", f"/api/import?{query}", 201, content=text)

        _samples(get, upload)
        _verdicts(get)
        _an_evening(get, post)
        _corrections(get, post)
        _a_seat(get, post)
        _a_revoke(get, post)
        _files(get, post, upload)
        _a_season(get, post, upload, ask)
        _rules_from_a_file(get, post, db)
        _preparing(get, post, db)
        _the_lab(get, post)
        with closing(sqlite3.connect(db)) as file:
            file.executescript(DAMAGE)
    with TestClient(make_app(db), base_url="http://localhost") as api:
        for path in ("/api/games", "/api/games/h/state", "/api/games/h/audit", "/api/games/h/export?format=html"):
            get(path)
    assert {visit.route for visit in visits} == {f"{min(route.methods)} {route.path}" for route in ROUTES}
    return visits


def _samples(get, upload):
    get("/api/session")
    get("/api/lab")
    add_rules("kirkbuzzer", name="brief", options={"rounds": 2})
    get("/api/rules")
    for path in sorted((ROOT / "samples").glob("*.tlog")):
        game = f"/api/games/{path.stem}"
        length = upload(f"name={path.stem}", path.read_bytes())["entries"]
        for at in range(length + 1):
            get(f"{game}/state?at={at}")
        for part in ("keys?at=3", "story", "audit", "export?format=html&no_review=true"):
            get(f"{game}/{part}")


def _verdicts(get):
    for part in ("export?format=html", "whatif?at=13&wins=true&games=2", "chances?at=69&games=5"):
        get(f"/api/games/yahtzee/{part}")
    get("/api/games/farkle/whatif?at=6&games=2")
    get("/api/games/hearts/whatif?at=5&games=2&rough=1")


def _an_evening(get, post):
    post("/api/games", name="g", rules="kirkbuzzer", players=["A", "B", "C"], options={"rounds": 1}, date="2026-03-06")
    post(f"{G}/entries", 422, line="B: 3")
    state = post(f"{G}/entries", line="3 5 stop 2 4 stop 6 1 stop # all of it")
    post(f"{G}/undo", head=state["head"])
    post(f"{G}/restore", ago=1)
    post(f"{G}/branches", name="bold", at=9, instead="C: roll")
    post(f"{G}/play", branch="bold", seed=1)
    post(f"{G}/branches", name="greedy", at=9, instead="C: 4")
    for part in ("seal", "diff?left=main&right=greedy", "chances?at=3&games=5&bot=simple", "review?games=200"):
        get(f"{G}/{part}")
    get(f"{G}/whatif?at=8&games=5")


def _a_seat(get, post):
    post("/api/games", name="solo", rules="kirkbuzzer", players=["A", "B", "C"], practice=True, seat="A")
    post("/api/games/solo/play", seat="A", seed=1)
    get("/api/games/solo/hint?seat=A")
    post("/api/games/solo/play", seat="A", line="stop", seed=1)
    get("/api/games/solo/dilemma?at=2")
    post("/api/games", name="lend", rules="goblin-tribe", players=["A", "B", "C", "D"], practice=True)
    post("/api/games/lend/entries", line="abi sleazy abi back abi trap abi preach\norder A B C D\nbrag")
    post("/api/games/lend/play", seat="B")


def _a_revoke(get, post):
    post("/api/games", name="revoke", rules="oh-hell", players=["A", "B", "C"], options={"hands": "2"})
    post(
        "/api/games/revoke/entries",
        line="table: trump H\ntable: bids 1 1 1\nA: holds AS 5S\nplay AS\nplay 2D\nplay 3S\nB: holds 4S",
    )
    for part in ("state?seat=B", "story?seat=B", "audit", "whatif?at=4&games=2"):
        get(f"/api/games/revoke/{part}")


def _corrections(get, post):
    post(f"{G}/entries", branch="greedy", line="B: score 1 ! miscounted")
    post(f"{G}/amend", at=4, line="B: 1 # misread")
    get(f"{G}/branches")
    get(f"{G}/export?format=html&no_review=true")
    post(f"{G}/carry", 200, branch="greedy", preview=True)
    post(f"{G}/carry", branch="greedy")
    post(f"{G}/amend", 200, at=2, line="A: 3", preview=True)
    post(f"{G}/amend", 200, at=2, line="A: 3", preview=True, later=[{"at": 3, "how": "replace", "line": "111 6"}])
    post("/api/games", name="slip", rules="kirkbuzzer", players=["A", "B", "C"])
    post("/api/games/slip/entries", line="3 stop 2 stop 4")
    post("/api/games/slip/amend", 200, at=2, how="insert", line="B: 5 stop", preview=True)
    post("/api/games/slip/amend", at=2, how="insert", line="B: 5 stop", anyway=True)
    post("/api/games/slip/revert", 200, ago=0, preview=True)
    post("/api/games/slip/revert", ago=0)
    post("/api/games/slip/restore", 200, ago=1, preview=True)
    post("/api/games/slip/restore", ago=1)
    post("/api/games/slip/amend", 200, at=1, line="A: 3 stop", preview=True, later=[_ADD_BEFORE])
    get(f"{G}/history")
    get(f"{G}/audit")


def _files(get, post, upload):
    upload("name=copy", get(f"{G}/export?branch=bold"))
    upload("name=part&partial=true", "rules: kirkbuzzer\nplayers: A, B, C\nA: 3 # lucky\nnonsense\n")
    post("/api/games", name="short", rules="kirkbuzzer", players=["A", "B", "C", "D"])
    post("/api/games/short/entries", line="D: leave ! went home")
    post(f"{G}/rematch")
    get(f"{G}/rules")
    post("/api/games/copy/archive")
    post(f"{G}/rename", name="h")
    get(f"{G}/state", 404)
    get("/api/games/h/chances?games=many", 400)
    get("/api/games?archived=true")


def _a_question(post, ask):
    sheet = "Round,A,B\n1,50,20\n2,120,90\n3,110,120\n4,200,260\n"
    two_sheets = (ROOT / "tests/project/two-sheets.xlsx").read_bytes()
    ask("POST", "/api/import?name=rummy", 422, content=sheet)
    ask("POST", "/api/import?name=rummy&preview=true", 200, content=sheet)
    ask("POST", "/api/import?preview=true", 200, content=two_sheets)
    ask("POST", '/api/import?name=rummy&choices={"cells":"running"}', 201, content=sheet)
    post("/api/import/undo")
    season = "Date,Game,A,B\n2025-05-02,Go,10,7\n2025-05-09,Go,3,8\n"
    ask("POST", "/api/import", 201, content=season)
    ask("POST", "/api/import?preview=true", 200, content="Date,Game,A,C\n2025-05-02,Go,10,7\n")
    ask("POST", "/api/import", 201, content=season.replace("10,7", "10,9").replace("3,8", "3,5"))
    post("/api/games/Go 2025-05-02/amend", at=1, line="A: score 11")
    post("/api/import/undo")
    post("/api/import/undo")
    post("/api/games/Go 2025-05-02/archive")
    post("/api/samples")


def _a_season(get, post, upload, ask):
    players = ["A", "B", "C", "D"]
    post("/api/games", name="whist", rules="freeform", game="Whist", players=players, options={"wins": "highest"})
    post("/api/games/whist/entries", line="table: team Red = A, C")
    post("/api/games/whist/entries", form={"actor": "B", "verb": "score", "fields": {"points": "3", "label": "tricks"}})
    post("/api/games/whist/amend", at=2, cell={"who": "B", "points": "4"})
    post("/api/games/whist/options", options={"rows": "First", "dealer": True, "money": True})
    post("/api/games/whist/entries", line="D: buy-in 4")
    post("/api/games/whist/entries", line="table: end B > D")
    get("/api/games/whist/state")
    get("/api/setups")
    get("/api/games/whist/export?format=html")
    post("/api/games", name="pairs", rules="spades", players=players)
    post("/api/games/pairs/entries", line="table: bids 3 4 2 3")
    get("/api/games/pairs/keys")
    upload("name=sheet&game=Hearts&option=wins%3Dlowest", "Round,A,B,Dealer\n1,4,22,A\n2,0,26,B\n")
    upload("", (ROOT / "samples/bgstats.json").read_bytes())
    upload("partial=true", "Date,Game,A,B\n2026-01-09,Catan,10,7\n2026-01-10,Catan,ten,7\n2026-01-11,Catan,9,10\n")
    _a_question(post, ask)
    get("/api/standings?rules=freeform&since=2000-01-01&until=2999-01-01")
    get("/api/results?game=Whist&bom=true")
    post("/api/games", name="stakes", rules="freeform", players=["A", "E"], options={"wins": "highest", "money": True})
    post("/api/games/stakes/entries", line="table: scores 5 -5")
    post("/api/games/stakes/entries", line="table: end")
    for part in ("standings", "standings?player=A", "results?format=html", "recap", "recap?date=2026-01-11"):
        get(f"/api/{part}")
    get("/api/games/whist/outcome")
    post("/api/players/rename", player="E", name="Eli")


def _rules_from_a_file(get, post, db):
    add_rules(rules_file(db.parent / "moves.py", "await play.offer(Choose(player, 'move', [(1, 'up'), (2, 'down')]))"))
    post("/api/games", name="moves", rules="moves", players=["A", "B"])
    get("/api/games/moves/keys")
    turn = "await play.offer(Take(player, 'keep', await play.throw(player, ['a'], 1, ['b'])))"
    add_rules(rules_file(db.parent / "coins.py", turn, "named_dice = {'a': 'up down', 'b': 'up down'}"))
    post("/api/games", name="coins", rules="coins", players=["A", "B"])
    get("/api/games/coins/keys")
    add_rules("kirkbuzzer", name="ours", options={"rounds": 8})
    get("/api/rules")


def _preparing(get, post, db):
    """A small game is solved, since a bot takes a minute to learn in the service's own processes.

    The rules name their own folder, so that nothing that an earlier tour solved will do.
    """
    pig = (ROOT / "rules/games/pig.py").read_text("utf-8").replace("from .. import", "from tablelog.rules import")
    (db.parent / "unsolved.py").write_text(f"{pig}FOLDER = {str(db.parent)!r}\n", "utf-8")
    add_rules(db.parent / "unsolved.py")
    post("/api/lab", rules="unsolved", players=2, options={"goal": 10}, games=2)
    while get("/api/lab")["run"]["state"] == "running":
        get("/api/preparation")
        time.sleep(0.01)


def _the_lab(get, post):
    def playtest(ending, **asked):
        post("/api/lab", **short | asked)
        while (run := get("/api/lab")["run"])["state"] == "running":
            time.sleep(0.05)
        assert run["state"] == ending, run["problem"]

    short = {"rules": "kirkbuzzer", "players": 3, "options": {"rounds": 2}, "games": 50}
    playtest("done", bot="simple", versus={"rounds": 4}, against="kirkbuzzer", keep=1)
    playtest("done", bots=["simple", "random", "random"], sweeps={"rounds": "1,4"}, keep=1)
    get("/api/lab/report")
    playtest("failed", bots=["random"])
    running = post("/api/lab", **short | {"bot": "random", "games": 100_000})
    post("/api/lab/cancel", number=running["run"]["number"])
    get("/api/lab/result")
    get("/api/lab/report?id=none", 404)
