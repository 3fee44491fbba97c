"""A study ends with its client or its server, and its answer is kept under the position that it was asked about."""

import asyncio
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import httpx2
import pytest
from helpers import ROOT, Served

from tablelog.replay import Refusal, chances
from tablelog.replay.desk.studies import Question
from tablelog.service import studies
from tablelog.service.lanes import Lane

LONG = "/api/games/g/review?games=20000"


@pytest.fixture
def server(log):
    log.import_file(ROOT / "samples/goblin-tribe.tlog", name="g")
    with Served(log.path) as served:
        yield served


def get(server, path):
    return httpx2.get(server.url + path, trust_env=False, timeout=45)


def test_running_and_waiting_studies_stop_when_their_clients_go(server):
    clients = [socket.create_connection(("127.0.0.1", server.port)) for _ in range(8)]
    for seed, client in enumerate(clients):
        client.sendall(f"GET {LONG}&seed={seed} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
    time.sleep(1.5)
    assert get(server, "/api/games/g/review?at=2&games=1").status_code == 429
    for client in clients:
        client.close()
    time.sleep(0.5)
    assert get(server, "/api/games/g/review?at=2&games=1").status_code == 200


def test_a_study_that_a_shutdown_ends_says_that_the_server_is_stopping(server):
    with ThreadPoolExecutor(1) as viewer:
        asked = viewer.submit(get, server, LONG)
        time.sleep(1.5)
        server.process.terminate()
        answer = asked.result()
    assert (answer.status_code, answer.json()["code"]) == (503, "busy")
    assert "server is stopping" in answer.json()["message"]


@pytest.fixture
def served(friday):
    finder = Lane(friday.path)
    made = studies.Studies(friday.path, finder)
    yield made
    made.close()
    finder.close()


def chances_of(served, ref, games=20):
    return served.ask(Question("chances", ref, games=games))


@pytest.fixture
def huge(friday):
    """One job of this game takes minutes."""
    options = {"rounds": 1000, "forgiven": 1000}
    friday.new("huge", rules="kirkbuzzer-runs", players=[f"P{seat}" for seat in range(100)], options=options)


@pytest.mark.usefixtures("huge")
def test_the_cap_holds_inside_a_job_and_frees_the_workers(served, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(studies, "MOST_SECONDS", 3)
        with pytest.raises(Refusal, match="stops a simulation after 3 seconds"):
            asyncio.run(chances_of(served, "huge", 20_000))
    assert asyncio.run(chances_of(served, "friday@1", 10))["games"] == 10


@pytest.mark.usefixtures("huge")
def test_a_shutdown_ends_a_job_that_is_running(served):
    with ThreadPoolExecutor(1) as viewer:
        asked = viewer.submit(asyncio.run, chances_of(served, "huge", 250))
        with pytest.raises(TimeoutError):
            asked.result(3)
        served.stop()
        with pytest.raises(studies.Busy, match="server is stopping"):
            asked.result()


def test_preparing_is_a_job_with_progress_that_the_cap_does_not_count(served, friday, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "own"))
    monkeypatch.setattr(studies, "MOST_SECONDS", 10)
    friday.new("y", rules="yahtzee", players="Ann", options={"bonus": 77})
    skipped, real = [0], time.monotonic
    monkeypatch.setattr(studies, "time", SimpleNamespace(monotonic=lambda: real() + skipped[0]))

    async def watch():
        asked, seen = asyncio.create_task(chances_of(served, "y")), []
        while not asked.done():
            if jobs := served.preparation.progress()["jobs"]:
                skipped[0] = 1000  # As if it took that many seconds.
                seen += jobs
            await asyncio.sleep(0.01)
        return asked.result(), seen

    found, seen = asyncio.run(watch())
    assert (found["exact"], {job["doing"] for job in seen}) == (True, {"Solving Yahtzee"})
    assert any(0 < job["done"] < job["total"] for job in seen)
    assert served.preparation.progress() == {"jobs": []}


class Gate:
    """Studies wait at it, on their lane, while it is shut."""

    def __init__(self, monkeypatch):
        self.reached, self.open, self.passed = threading.Event(), threading.Event(), 0
        real = studies._study

        def held(*arguments):
            self.reached.set()
            assert self.open.wait(30)
            self.passed += 1
            return real(*arguments)

        monkeypatch.setattr(studies, "_study", held)

    async def hold(self, asking):
        task = asyncio.create_task(asking)
        assert await asyncio.to_thread(self.reached.wait, 30)
        return task


def test_a_kept_answer_waits_for_no_study_and_equal_questions_share_one(served, monkeypatch):
    async def evening():
        kept = await chances_of(served, "friday@1")
        gate = Gate(monkeypatch)
        running = await gate.hold(chances_of(served, "friday@2"))
        same = asyncio.create_task(chances_of(served, "friday@2"))
        assert await asyncio.wait_for(chances_of(served, "friday@1"), 10) == kept
        gate.open.set()
        assert await running == await same
        assert gate.passed == 1

    asyncio.run(evening())


def test_a_study_answers_for_the_position_that_was_asked_about_whatever_is_written_meanwhile(
    served, friday, monkeypatch
):
    async def evening():
        gate, before = Gate(monkeypatch), chances(friday, "friday@3", games=20).json()
        waiting = await gate.hold(chances_of(served, "friday@3"))
        friday.amend("friday@2", "1")
        friday.rename("friday", "late")
        gate.open.set()
        assert (await waiting)["win"] == before["win"]
        after = await chances_of(served, "late@3")
        assert after == chances(friday, "late@3", games=20).json()
        assert after["win"] != before["win"]

    asyncio.run(evening())
