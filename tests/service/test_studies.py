"""A study ends with its client, or with its server."""

import socket
import time
from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest
from helpers import ROOT, Served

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
