import json
import re
import shlex
import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest
from helpers import ROOT, Served, run
from starlette.testclient import TestClient

from tablelog.service import lanes
from tablelog.service.http.api import ROUTES
from tablelog.service.http.app import make_app
from tablelog.service.operations import studies

GAME = "/api/games/friday"


@pytest.fixture
def api(friday):
    friday.undo("friday", line=True)
    with TestClient(make_app(friday.path), base_url="http://localhost") as client:
        yield client


def error(response):
    return response.status_code, response.json()["code"]


def test_state_is_what_show_prints_and_its_head_changes_with_every_write(api, friday, cli):
    assert api.get(f"{GAME}/state?branch=main&at=3").json() == json.loads(cli("show", "friday@3", "--json").stdout)
    heads = {api.get(f"{GAME}/state").json()["head"]}
    for command in (["record", "friday", "3"], ["undo", "friday"]):
        cli(*command)
        heads.add(api.get(f"{GAME}/state").json()["head"])
    assert len(heads) == 3


def test_an_entry_gets_201_a_stale_head_409_and_a_refusal_422(api):
    head = api.get(f"{GAME}/state").json()["head"]
    made = api.post(f"{GAME}/entries", json={"line": "Cy: 3 5", "branch": "main", "head": head, "key": "a"})
    assert (made.status_code, made.json()["at"]) == (201, 8)
    assert error(api.post(f"{GAME}/entries", json={"line": "stop", "head": head, "key": "b"})) == (409, "conflict")
    assert error(api.post(f"{GAME}/entries", json={"line": "Cy: 9"})) == (422, "illegal")


def test_a_repeated_key_gets_the_first_answer_and_records_nothing_even_when_sent_at_once(api):
    body = {"line": "3", "head": api.get(f"{GAME}/state").json()["head"], "key": "tap"}
    with ThreadPoolExecutor(4) as phones:
        answers = list(phones.map(lambda _: api.post(f"{GAME}/entries", json=body), range(4)))
    api.post(f"{GAME}/entries", json={"line": "5"})
    answers.append(api.post(f"{GAME}/entries", json=body))
    assert {(answer.status_code, answer.text) for answer in answers} == {(201, answers[0].text)}
    assert api.get(f"{GAME}/state").json()["at"] == 8


def test_a_refusal_that_a_ruling_could_cover_carries_the_line(api):
    assert api.post(f"{GAME}/entries", json={"line": "Ann: 3"}).json()["ruling"] == "Ann: 3 ! out of turn"


def test_undo_names_the_head_that_it_undoes(api):
    head = api.get(f"{GAME}/state").json()["head"]
    assert error(api.post(f"{GAME}/undo", json={})) == (400, "bad-request")
    assert [api.post(f"{GAME}/undo", json={"head": head}).status_code for _ in range(2)] == [201, 409]


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"[]",
        b"3",
        b'"line"',
        b"\xff",
        b"{}",
        b'{"line": 3}',
        b'{"line": "3", "lien": 1}',
        b"[" * 50_000,
        b'{"\\ud800": 1}',
    ],
    ids=lambda body: repr(body[:20]),
)
def test_a_body_of_the_wrong_shape_gets_400(api, body):
    assert error(api.post(f"{GAME}/entries", content=body)) == (400, "bad-request")


@pytest.mark.parametrize("field", ["line", "branch", "key", "head"])
def test_text_that_cannot_be_stored_is_refused(api, field):
    body = json.dumps({"line": "note x"} | {field: "note \ud800"})
    assert api.post(f"{GAME}/entries", content=body).status_code in (404, 409, 422)


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("/api/games/nope/state", (404, "not-found")),
        ("/api/games/friday@3/state", (422, "invalid")),
        (f"{GAME}/state?branch=main@3", (422, "invalid")),
        (f"{GAME}/state?at=99", (404, "not-found")),
        (f"{GAME}/state?at=-1", (422, "invalid")),
        (f"{GAME}/export?format=pdf", (422, "invalid")),
        (f"{GAME}/chances?games=many", (400, "bad-request")),
        (f"{GAME}/chances?games=20001", (422, "limit")),
        ("/api/nothing", (404, "not-found")),
        ("/%2e%2e/api.py", (404, "not-found")),
    ],
)
def test_errors_are_json_with_a_stable_code(api, path, expected):
    assert error(api.get(path)) == expected


def test_bodies_are_limited_and_an_upload_by_the_file_limit(api):
    assert error(api.post(f"{GAME}/entries", content=b" " * 65_537)) == (413, "limit")
    assert error(api.post(f"{GAME}/entries", content=iter([b" " * 40_000] * 2))) == (413, "limit")
    game = "rules: freeform\nplayers: A\n" + "note a long evening\n" * 4000
    assert api.post("/api/import?name=long", content=game).json()["entries"] == 4000
    assert error(api.post("/api/import?name=huge", content=b"#" * (8 * 2**20 + 1))) == (413, "limit")


@pytest.mark.parametrize("origin", ["http://example.invalid", "null", "http://localhost:81"])
def test_a_write_from_a_foreign_origin_gets_403(api, origin):
    assert error(api.post(f"{GAME}/entries", json={"line": "3"}, headers={"Origin": origin})) == (403, "foreign-origin")
    assert api.post(f"{GAME}/entries", json={"line": "3"}, headers={"Origin": "http://localhost"}).json()["at"] == 7


@pytest.mark.parametrize("host", ["example.invalid", "localhost.example.invalid", "example.invalid@localhost", "[", ""])
def test_a_foreign_host_is_refused(api, host):
    assert error(api.get("/api/games", headers={"Host": host})) == (403, "foreign-host")


def test_the_page_has_a_strict_content_security_policy_and_names_no_other_site(api):
    page = api.get("/")
    assert "default-src 'none'; script-src 'self'" in page.headers["content-security-policy"]
    assert "unsafe" not in page.headers["content-security-policy"]
    texts = [path.read_text("latin-1") for path in (ROOT / "service/page").rglob("*.*")]
    assert set(re.findall(r"https?://[^\s\"]+", "".join(texts))) == {"http://www.w3.org/2000/svg"}


def test_a_name_stays_text_in_a_header(api):
    api.post("/api/games", json={"name": 'a"; b=ë', "rules": "freeform", "players": ["A"]})
    header = api.get("/api/games/a%22%3B%20b=ë/export").headers["content-disposition"]
    assert header == "attachment; filename*=UTF-8''a%22%3B%20b%3D%C3%AB.tlog"


def test_a_correction_cannot_leave_a_stale_result(api, friday):
    before = api.get(f"{GAME}/chances?games=50").json()
    friday.amend("friday@2", "1")
    assert api.get(f"{GAME}/chances?games=50").json()["win"] != before["win"]
    friday.restore("friday~1")
    assert api.get(f"{GAME}/chances?games=50").json() == before


def test_a_simulation_does_not_hold_up_recording(api, monkeypatch):
    started, recorded, real = threading.Event(), threading.Event(), studies.review_of

    def held(*arguments):
        started.set()
        assert recorded.wait(120)
        return real(*arguments)

    monkeypatch.setattr(studies, "review_of", held)
    with ThreadPoolExecutor(1) as viewer:
        review = viewer.submit(api.get, f"{GAME}/review?games=10")
        assert started.wait(120)
        assert api.post(f"{GAME}/entries", json={"line": "3"}).status_code == 201
        recorded.set()
        assert review.result().json()["points"][-1]["at"] == 6


def test_a_simulation_is_stopped_at_the_time_limit(api, monkeypatch):
    monkeypatch.setattr(lanes, "STUDY_SECONDS", -1)
    assert error(api.get(f"{GAME}/chances")) == (422, "limit")


def test_without_lan_it_listens_on_loopback_and_a_busy_port_gets_a_message(db):
    with Served(db) as served:
        assert f"Open http://127.0.0.1:{served.port}/" in served.printed
        assert httpx2.get(f"{served.url}/api/games", trust_env=False).json() == {"games": []}
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.2", served.port), timeout=5)
        second = run(db, "serve", "--port", str(served.port))
        assert (second.returncode, "another port" in second.stderr) == (1, True)


def test_with_lan_every_request_needs_a_token_and_one_link_can_only_watch(friday):
    with Served(friday.path, "--lan") as served, httpx2.Client(base_url=served.url, trust_env=False) as phone:
        record, watch = re.findall(r"\?token=(\S+)", served.printed)
        assert "█" in served.printed
        for path in ("/", "/main.js", "/api/games", "/api/games?token=wrong", "/api/games?token=é"):
            assert error(phone.get(path)) == (401, "token")
        assert phone.get(f"/?token={watch}").status_code == phone.get(f"{GAME}/state").status_code == 200
        assert error(phone.post(f"{GAME}/entries", json={"line": "note x"})) == (403, "watch-only")
        assert phone.post(
            f"{GAME}/entries", json={"line": "note x"}, headers={"Authorization": f"Bearer {record}"}
        ).is_success


def holds(shown, got):
    """An example shows some of an answer's keys and its first items. Three dots stand for any value."""
    if isinstance(shown, dict):
        return all(holds(value, got[key]) for key, value in shown.items())
    return (
        all(map(holds, shown, got[: len(shown)])) and len(got) >= len(shown)
        if isinstance(shown, list)
        else shown in ("...", got)
    )


def test_the_documented_examples_run_and_cover_every_route(db):
    examples = re.findall(r"```http\n(.*?)```", (ROOT / "docs/http.md").read_text("utf-8"), re.DOTALL)
    used, head = set(), ""
    with TestClient(make_app(db), base_url="http://localhost") as api:
        for request, answer in re.findall(
            r"((?:GET|POST) .*?)\n-> (.*?)(?:\n\n|\n?\Z)", "\n".join(examples), re.DOTALL
        ):
            line, _, body = request.partition("\n")
            (method, path), (status, _, shown) = shlex.split(line), answer.partition(" ")
            response = api.request(method, path, content=body.replace("HEAD", head))
            assert response.status_code == int(status), (line, response.text)
            assert holds(json.loads(shown), response.json()) if shown[:1] in "[{" else shown in response.text, line
            head = response.json().get("head", head) if response.text.startswith("{") else head
            used |= {
                route.name for route in ROUTES if route.path_regex.match(path.split("?")[0]) and method in route.methods
            }
    assert used == {route.name for route in ROUTES}
