import time

import httpx2
import pytest
from helpers import Served

from tablelog.replay import sweep

LONG = {"rules": "goblin-tribe", "players": 6, "games": 400_000}


@pytest.fixture
def api(friday):
    with (
        Served(friday.path) as served,
        httpx2.Client(base_url=f"{served.url}/api", trust_env=False, timeout=120) as client,
    ):
        yield client


def run_when(api, is_ready):
    for _ in range(2400):
        if is_ready(run := api.get("/lab").json()["run"]):
            return run
        time.sleep(0.05)
    pytest.fail(str(run))


def has_ended(run):
    return run["state"] != "running"


def test_a_playtest_gives_the_commands_answer_and_its_report(api):
    api.post("/lab", json={"rules": "kirkbuzzer", "players": 3, "sweeps": {"rounds": "1..2"}, "games": 60})
    run = run_when(api, has_ended)
    assert run["result"] == sweep("kirkbuzzer", 3, {"rounds": [1, 2]}, games=60).json()
    assert (run["done"], run["drawing"][0]) == (run["total"], "article")
    assert "<polyline" in api.get("/lab/report").text


def test_a_long_playtest_has_progress_leaves_the_table_free_and_can_be_cancelled(api):
    assert [api.post("/lab", json=LONG).json()["run"]["number"] for _ in range(2)] == [1, 1]
    run_when(api, lambda run: 0 < run["done"] < run["total"])
    assert api.post("/games/friday/entries", json={"line": "note still here"}).status_code == 201
    assert api.post("/lab", json=LONG | {"seed": 1}).json()["code"] == "conflict"
    assert api.post("/lab/cancel", json={"number": 7}).json()["run"]["state"] == "running"
    assert api.post("/lab/cancel", json={"number": 1}).json()["run"]["state"] == "cancelled"
    api.post("/lab", json=LONG | {"games": 5, "keep": 1})
    assert run_when(api, has_ended)["result"]["kept"][0]["name"] in [
        g["name"] for g in api.get("/games").json()["games"]
    ]


def test_a_playtest_that_cannot_be_played_says_why(api):
    api.post("/lab", json={"rules": "goblin-tribe", "players": 2})
    run = run_when(api, has_ended)
    assert (run["state"], "4 to 6 players" in run["problem"]) == ("failed", True)
    assert api.post("/lab", json=LONG | {"games": 10**6}).json()["code"] == "limit"


def test_no_request_runs_a_file(api, tmp_path):
    code, ran = tmp_path / "code.py", tmp_path / "ran"
    code.write_text(f"open({str(ran)!r}, 'w')")
    for asked in ({"rules": str(code)}, {"against": str(code)}, {"bot": str(code)}, {"bots": [str(code)] * 6}):
        assert api.post("/lab", json=LONG | asked).json()["code"] == "untrusted"
    assert api.get("/games/friday/chances", params={"at": 1, "bot": str(code)}).json()["code"] == "untrusted"
    assert not ran.exists()
