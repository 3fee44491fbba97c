"""The links of `serve --lan`, the address in them, and starting games from several phones."""

import re
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import click
import pytest
from helpers import Served
from starlette.testclient import TestClient

from tablelog.cli.commands import serve
from tablelog.service.http import addresses
from tablelog.service.http.app import make_app
from tablelog.service.http.tokens import Tokens, tokens_for

NOTE = ("/api/games/friday/entries", {"line": "note x"})


@pytest.fixture
def visitor(friday):
    with TestClient(make_app(friday.path, tokens=Tokens("rec", "see")), base_url="http://localhost") as client:
        yield client


def test_links_outlast_a_restart_until_new_ones_are_asked_for(db):
    def links(*flags):
        with Served(db, "--lan", *flags) as served:
            return re.findall(r"token=(\S+)", served.printed)[:2]

    first, again, renewed = links(), links(), links("--new-links")
    assert (again, set(renewed) & set(first), links()) == (first, set(), renewed)


def test_each_log_has_its_own_tokens_which_only_their_owner_can_read(db, tmp_path):
    assert tokens_for(db) != tokens_for(tmp_path / "other.db")
    assert {file.stat().st_mode & 0o777 for file in (tmp_path / "config/tablelog/links").iterdir()} == {0o600}


@pytest.mark.parametrize("later", ["see", "expired"])
def test_a_phone_that_records_goes_on_recording_after_opening_another_link(visitor, later):
    visitor.get("/?token=rec")
    assert visitor.get(f"/?token={later}").status_code == 200
    assert visitor.post(NOTE[0], json=NOTE[1]).status_code == 201


def test_a_watching_phone_records_once_it_opens_the_link_for_that(visitor):
    visitor.get("/?token=see")
    assert visitor.post(NOTE[0], json=NOTE[1]).json()["code"] == "watch-only"
    visitor.get("/?token=rec")
    assert visitor.post(NOTE[0], json=NOTE[1]).status_code == 201


def test_a_browser_with_no_link_gets_words(visitor):
    answer = visitor.get("/", headers={"Accept": "text/html"})
    assert (answer.status_code, answer.text[:9], "Scan the QR code" in answer.text) == (401, "<!doctype", True)


@pytest.mark.parametrize(
    ("default", "first"), [("10.0.0.7", "10.0.0.7"), ("172.20.1.5", "172.20.1.5"), ("100.64.0.2", "10.0.0.7")]
)
def test_the_default_route_comes_first_unless_it_is_virtual(monkeypatch, default, first):
    machine = {
        "lo": "127.0.0.1",
        "virbr0": "192.168.122.1",
        "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
        "utun3": "100.64.0.2",
        "eth0": "172.20.1.5",
        "wlan0": "10.0.0.7",
    }
    adapters = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in machine.items()]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(addresses, "default_route", lambda: default)
    assert (addresses.lan_addresses()[0], len(addresses.lan_addresses())) == (first, 5)


def test_the_qr_code_brings_its_own_colours_and_a_border_of_four(monkeypatch):
    lines = []
    monkeypatch.setattr(serve, "say", lambda line, **style: lines.append(click.style(line, **style)))
    serve._draw_qr_code("http://localhost/")
    bare = [click.unstyle(line) for line in lines]
    assert all(line.startswith("\x1b[38;5;231m\x1b[48;5;16m") for line in lines)
    assert (set(bare[0] + bare[1]), bare[2][:5]) == ({"█"}, "████ ")


def test_a_repeated_start_makes_one_game_and_another_key_is_refused(visitor, friday):
    visitor.get("/?token=rec")
    game = {"name": "g", "rules": "freeform", "players": ["Ann"]}
    statuses = [visitor.post("/api/games", json=game | {"key": key}).status_code for key in "aab"]
    assert (statuses, len(friday.games())) == ([201, 201, 409], 2)


def test_a_rematch_keeps_what_is_played_and_is_one_game_until_it_is_over(log):
    log.new("Dec 24", rules="freeform", players="Ann, Bob", playing="Hearts")
    assert [log.rematch("Dec 24", date="2026-12-24").game for _ in "ab"] == ["Dec 24 2", "Dec 24 2"]
    assert {game.name: (game.title, game.date) for game in log.games()}["Dec 24 2"] == ("Hearts", "2026-12-24")
    log.record("Dec 24 2", "table: end Ann")
    assert log.rematch("Dec 24 2").game == "Dec 24 3"
    assert log.rematch("Dec 24", date="2026-12-24").game == "Dec 24 4"


def test_a_rematch_keeps_the_teams_and_the_late_players(log):
    log.new("whist", rules="freeform", players="Ann, Bob, Cy")
    log.record("whist", "table: join Dee", "table: team Red = Ann, Cy", "table: team Blue = Bob, Dee", "Red: score 5")
    state = log.rematch("whist").json()
    assert state["players"] == ["Ann", "Bob", "Cy", "Dee"]
    assert state["teams"] == {
        "Red": {"players": ["Ann", "Cy"], "score": 0},
        "Blue": {"players": ["Bob", "Dee"], "score": 0},
    }


def test_the_export_of_a_game_that_fails_its_audit_has_a_warning_header(visitor, friday):
    def warning():
        return visitor.get("/api/games/friday/export?format=csv&token=see").headers.get("Tablelog-Warning")

    assert warning() is None
    with closing(sqlite3.connect(friday.path)) as db:
        db.executescript("DROP TRIGGER journal_no_update; UPDATE journal SET hash = '' WHERE seq = 2")
    assert warning() == "This game fails its audit."
