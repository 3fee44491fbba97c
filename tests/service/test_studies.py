"""A study ends with its client or its server, and its answer is kept under the position that it was asked about."""

import select
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import httpx2
import pytest
from helpers import ROOT, Served
from starlette.testclient import TestClient

from tablelog.replay import chances, job
from tablelog.service import lanes
from tablelog.service.http.app import make_app
from tablelog.service.operations import studies

LONG = "/api/games/g/review?games=20000"


@pytest.fixture
def server(log):
    log.import_file(ROOT / "samples/goblin-tribe.tlog", name="g")
    with Served(log.path) as served:
        yield served


def get(server, path):
    return httpx2.get(server.url + path, trust_env=False, timeout=120)


def test_running_and_waiting_studies_stop_when_their_clients_go(server):
    clients = [socket.create_connection(("127.0.0.1", server.port)) for _ in range(9)]
    for seed, client in enumerate(clients):
        client.sendall(f"GET {LONG}&seed={seed} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
    [one_too_many], _, _ = select.select(clients, [], [], 120)
    assert one_too_many.recv(12) == b"HTTP/1.1 503"
    for client in clients:
        client.close()
    for _ in range(100):
        if (status := get(server, "/api/games/g/review?at=2&games=1").status_code) != 503:
            break
        time.sleep(0.2)
    assert status == 200


def test_a_study_that_a_shutdown_ends_says_that_the_server_is_stopping(server):
    with ThreadPoolExecutor(1) as viewer:
        asked = viewer.submit(get, server, LONG)
        time.sleep(1.5)
        server.process.terminate()
        answer = asked.result()
    assert (answer.status_code, answer.json()["code"]) == (503, "busy")
    assert "server is stopping" in answer.json()["message"]


@pytest.fixture
def api(friday):
    with TestClient(make_app(friday.path), base_url="http://localhost") as client:
        yield client


@pytest.fixture
def viewers():
    with ThreadPoolExecutor(2) as threads:
        yield threads


def chances_of(api, game, at=None, games=20):
    return api.get(f"/api/games/{game}/chances", params={"games": games} | ({"at": at} if at else {})).json()


def preparing(api):
    return api.get("/api/preparation").json()["jobs"]


@pytest.fixture
def huge(friday):
    """One task of this game takes minutes."""
    options = {"rounds": 1000, "forgiven": 1000}
    friday.new("huge", rules="kirkbuzzer-runs", players=[f"P{seat}" for seat in range(100)], options=options)


@pytest.mark.usefixtures("huge")
def test_the_budget_holds_inside_a_task_and_frees_the_workers(api, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(lanes, "STUDY_SECONDS", 2)
        assert "after 2 seconds" in chances_of(api, "huge", games=20_000)["message"]
    assert chances_of(api, "friday", 1, 10)["games"] == 10


@pytest.mark.usefixtures("huge")
def test_a_shutdown_ends_a_task_that_is_running(api, viewers):
    asked = viewers.submit(chances_of, api, "huge", games=250)
    with pytest.raises(TimeoutError):
        asked.result(2)
    api.app.state.jobs.stop()
    assert "server is stopping" in asked.result()["message"]


def test_preparing_shows_its_progress_and_uses_no_budget(api, viewers, friday, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "own"))
    friday.new("y", rules="yahtzee", players="Ann", options={"bonus": 77})
    skipped, seen = [0], []
    clock = SimpleNamespace(**vars(time) | {"monotonic": lambda: time.monotonic() + skipped[0]})
    monkeypatch.setattr(job, "time", clock)
    asked = viewers.submit(chances_of, api, "y")
    while not asked.done():
        if jobs := preparing(api):
            skipped[0] = 1000  # As if it took that many seconds.
            seen += jobs
        time.sleep(0.02)
    assert (asked.result()["exact"], {each["doing"] for each in seen}) == (True, {"Solving Yahtzee"})
    assert any(0 < each["done"] < each["total"] for each in seen)
    assert preparing(api) == []


def test_cancelling_a_playtest_stops_its_bots_learning_and_frees_the_worker(api, friday, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "own"))
    api.post("/api/lab", json={"rules": "kirkbuzzer", "players": 3, "bot": "learned"})
    while not any(each["total"] > 1 for each in preparing(api)):
        time.sleep(0.02)
    api.post("/api/lab/cancel", json={})
    friday.new("p", rules="pig", players="Ann, Bob", options={"goal": 10})
    assert chances_of(api, "p")["exact"]  # It is solved by the one worker that was learning.
    assert (preparing(api), len(list((tmp_path / "own").rglob("*.npz")))) == ([], 1)


class Gate:
    """Studies wait at it, with their position found, while it is shut."""

    def __init__(self, monkeypatch):
        self.reached, self.open, self.passed = threading.Event(), threading.Event(), 0
        real = studies.chances_at

        def held(*arguments):
            self.reached.set()
            assert self.open.wait(120)
            self.passed += 1
            return real(*arguments)

        monkeypatch.setattr(studies, "chances_at", held)


def test_a_kept_answer_waits_for_no_study_and_equal_questions_share_one(api, viewers, monkeypatch):
    kept = chances_of(api, "friday", 1)
    gate = Gate(monkeypatch)
    running, same = (viewers.submit(chances_of, api, "friday", 2) for _ in range(2))
    assert gate.reached.wait(120)
    assert chances_of(api, "friday", 1) == kept
    gate.open.set()
    assert running.result() == same.result()
    assert gate.passed == 1


def test_a_study_answers_for_the_position_that_was_asked_about_whatever_is_written_meanwhile(
    api, viewers, friday, monkeypatch
):
    gate, before = Gate(monkeypatch), chances(friday, "friday@3", games=20).json()
    waiting = viewers.submit(chances_of, api, "friday", 3)
    assert gate.reached.wait(120)
    friday.amend("friday@2", "1")
    friday.rename("friday", "late")
    gate.open.set()
    assert waiting.result()["win"] == before["win"]
    after = chances_of(api, "late", 3)
    assert after == chances(friday, "late@3", games=20).json()
    assert after["win"] != before["win"]
