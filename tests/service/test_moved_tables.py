"""Requests that were made on a game which has since been changed, renamed or archived."""

import pytest
from helpers import entries, rules_file
from starlette.testclient import TestClient

from tablelog.replay import Refusal, add_rules
from tablelog.service.http.app import make_app

GAME = "/api/games/friday"


@pytest.fixture
def client(friday):
    with TestClient(make_app(friday.path), base_url="http://localhost") as client:
        yield client


@pytest.mark.parametrize("at", [3, 9])
def test_a_position_with_a_stale_head_is_refused_even_if_it_is_gone(friday, client, at):
    seen = {"at": at, "head": friday.show("friday").head}
    friday.undo("friday")
    answers = [client.get(f"{GAME}/{part}", params=seen) for part in ("state", "chances", "whatif", "review")]
    answers.append(client.post(f"{GAME}/branches", json={"name": "b", **seen}))
    answers += [client.post(f"{GAME}/{part}", json={"head": seen["head"]}) for part in ("rematch", "play")]
    assert [(answer.status_code, answer.json().get("code")) for answer in answers] == [(409, "conflict")] * 7
    assert (len(friday.branches("friday")), len(friday.games())) == (1, 1)


def test_a_branch_that_is_asked_for_again_gets_its_first_answer_though_the_head_has_moved(friday):
    asked = {"instead": "Ann: 4", "head": friday.show("friday").head, "key": "k"}
    first = friday.branch("friday@3", "b", **asked)
    friday.record("friday", "note later")
    assert friday.branch("friday@3", "b", **asked).state.head == first.state.head


def test_an_archived_game_says_so_and_takes_nothing_until_it_is_brought_back(friday, client, cli):
    before = entries(friday, "friday")
    friday.archive("friday")
    for write in (friday.undo, lambda ref: friday.record(ref, "note x"), lambda ref: friday.branch(ref, "b")):
        with pytest.raises(Refusal, match="bring it back first"):
            write("friday")
    refused = client.post(f"{GAME}/entries", json={"line": "note x"})
    assert (refused.status_code, refused.json()["code"], entries(friday, "friday")) == (409, "archived", before)
    assert "friday is archived" in cli("show", "friday").stderr
    friday.archive("friday", undo=True)
    assert not friday.record("friday", "note x").state.archived


@pytest.mark.parametrize("lines", [[], ["table: team Red = Ann, Bob"]])
def test_a_rematch_in_play_is_found_whatever_it_and_its_game_are_called(log, lines):
    log.new("whist", rules="freeform", players="Ann, Bob, Cy")
    log.record("whist", *lines, "table: end")
    log.rename(log.rematch("whist").game, "late")
    log.rename("whist", "early")
    assert (log.rematch("early").game, len(log.games())) == ("late", 2)


def test_a_game_and_its_rematch_list_their_own_options_after_a_newer_file_is_added(friday, client, tmp_path):
    def add(option):
        members = f'options = (Option("{option}", 3, "How many."),)'
        path = tmp_path / "mine.py"
        rules_file(path, "await play.roll(play.player)", members)
        add_rules(path)

    add("old")
    friday.new("g", rules="mine", players="Ann, Bob")
    add("new")
    for game in ("g", friday.rematch("g").game):
        assert [option["name"] for option in client.get(f"/api/games/{game}/rules").json()["options"]] == ["old"]


def test_the_audit_counts_the_rulings_in_its_verdict(friday, cli):
    friday.amend("friday@0", "Cy: score 1 ! a bet", insert=True)
    assert "every entry passes the rules except for 1 ruling." in cli("audit", "friday").stdout
