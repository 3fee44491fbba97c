"""Corrections that later entries no longer fit."""

import json

import pytest
from helpers import ROOT, entries
from starlette.testclient import TestClient

from tablelog.replay import Refusal
from tablelog.service.http.app import make_app

SLIP = {"at": 15, "line": "Grub: 5 4"}
DOUBLE = {"at": 2, "line": "Ann: 3"}


@pytest.fixture
def amend(log):
    with TestClient(make_app(log.path), base_url="http://localhost") as client:
        yield lambda game, **body: client.post(f"/api/games/{game}/amend", json=body)


@pytest.fixture
def goblins(log):
    log.import_file(ROOT / "samples/goblin-tribe.tlog", name="g")
    return log


def test_a_refused_amendment_points_to_anyway_and_only_the_terminal_to_edit(goblins, amend, cli):
    printed, sent = cli("amend", "g@15", "5 4", status=1).stderr, amend("g", **SLIP).json()["message"]
    assert ("--anyway" in printed, "tablelog edit g" in printed, "tablelog edit" in sent) == (True, True, False)


def test_anyway_keeps_misfits_as_rulings_and_lists_them(goblins, cli):
    printed = cli("amend", "g@15", "5 4", "--anyway").stdout
    goblins.restore("g~1")
    kept = json.loads(cli("amend", "g@15", "5 4", "--anyway", "--json").stdout)["kept"]
    assert [told["at"] for told in kept] == [ruling.at for ruling in goblins.audit("g").rulings] != []
    assert f"kept as rulings:\n  @{kept[0]['at']} {kept[0]['entry']}" in printed
    assert goblins.audit("g").ok


def test_an_entry_that_no_ruling_can_keep_refuses_the_whole(friday):
    seal = friday.audit("friday").seal
    with pytest.raises(Refusal, match=r"Entry @3.*No ruling can keep it") as caught:
        friday.amend("friday@2", "Ann: 3", anyway=True)
    assert (friday.audit("friday").seal, "--anyway" in str(caught.value)) == (seal, False)


def test_a_preview_writes_nothing_and_goes_on_past_what_a_ruling_can_keep(goblins, amend):
    seal, seen = goblins.audit("g").seal, amend("g", **SLIP, preview=True).json()
    assert (seen["fits"], seen["unchecked"], goblins.audit("g").seal) == (True, 0, seal)
    kept = amend("g", **SLIP, anyway=True).json()["kept"]
    assert [(each["at"], each["ruling"]) for each in seen["misfits"]] == [(told["at"], told["entry"]) for told in kept]


def test_a_preview_stops_at_what_no_ruling_can_keep(friday, amend):
    seen = amend("friday", **DOUBLE, preview=True).json()
    (misfit,) = seen["misfits"]
    assert (seen["fits"], seen["unchecked"], misfit["offers"][0]["actor"]) == (False, 6, "priest")
    assert [misfit[key] for key in ("at", "entry", "ruling", "how", "line")] == [3, "Ann: stop", None, None, None]


@pytest.mark.parametrize(
    ("later", "why"),
    [
        ({"how": "replace", "line": "priest: 9 9 9"}, "A d6 has no 9"),
        ({"how": "insert", "line": "priest: 1 1 1"}, 'Ann cannot enter "stop"'),
        ({"how": "ruling"}, "No ruling can keep it"),
    ],
)
def test_a_decision_that_does_not_work_is_undecided_again_and_says_why(friday, amend, later, why):
    seen = amend("friday", **DOUBLE, later=[{"at": 3, **later}], preview=True).json()
    assert (seen["fits"], seen["misfits"][0]["how"], why in seen["misfits"][0]["why"]) == (False, None, True)
    assert why in amend("friday", **DOUBLE, later=[{"at": 3, **later}]).json()["message"]


@pytest.mark.parametrize(
    ("change", "later", "after"),
    [
        (DOUBLE, {"at": 3, "how": "replace", "line": "1 1 1 6"}, ["priest: roll 1 1 1", "Ann: roll 6", "Bob: roll 2"]),
        (DOUBLE, {"at": 3, "how": "cut"}, []),
        ({"at": 2, "line": "5 1 2"}, {"at": 3, "how": "delete"}, ["Ann: roll 1", "Ann: roll 2", "Bob: roll 2"]),
        (
            {"at": 3, "line": "1"},
            {"at": 4, "how": "insert", "line": "stop"},
            ["Ann: roll 1", "Ann: stop", "Bob: roll 2"],
        ),
    ],
)
def test_decisions_are_saved_with_the_correction_as_one_write(friday, amend, change, later, after):
    writes = len(friday.history("friday"))
    assert amend("friday", **change, later=[later], preview=True).json()["misfits"][0]["how"] == later["how"]
    assert amend("friday", **change, later=[later]).status_code == 201
    assert (entries(friday, "friday")[2:5], len(friday.history("friday"))) == (after, writes + 1)


def test_a_decision_about_an_entry_that_fits_is_ignored(friday):
    assert friday.amend("friday@2", "1", later=[{"at": 3, "how": "cut"}]).state.at == 9


def test_a_preview_refuses_a_bad_line_a_bad_decision_and_a_stale_head(friday, amend):
    bodies = [{"line": "9"}, {"later": [{"at": 3, "how": "insert"}]}, {"later": [{"at": 3}]}, {"head": "1-0"}]
    codes = [amend("friday", **DOUBLE | body, preview=True).json()["code"] for body in bodies]
    assert codes == ["illegal", "invalid", "bad-request", "conflict"]


def test_a_repeated_key_lists_the_same_kept_entries(goblins, amend):
    body = SLIP | {"anyway": True, "key": "k", "head": goblins.show("g").head}
    first = amend("g", **body).json()
    goblins.undo("g")
    assert amend("g", **body).json() == first


def test_loot_all_follows_the_corrected_dice(log):
    log.new("g", rules="kirkbuzzer-alternating", players="Ann, Bob")
    log.record("g", "6 2 5 4", "loot all")
    assert log.amend("g@3", "3").state.details["loot"] == {"Ann": [6, 3]}


def test_an_entry_with_a_spare_ruling_can_be_kept_as_a_turn_out_of_order(log):
    log.new("g", rules="kirkbuzzer", players="Ann, Bob, Cy")
    log.record("g", "Ann: 1 2 3 ! wow", "Ann: stop")
    (kept,) = log.amend("g@2", "Ann: 4 6", insert=True, anyway=True).kept
    assert (kept.entry, log.audit("g").ok) == ("Ann: roll 3 ! wow; out of turn", True)


def test_a_form_goes_as_fields_and_a_cell_is_amended(log, amend):
    log.new("g", rules="freeform", players="Ann, Bob", options={"wins": "lowest"})
    log.record("g", "table: scores 4 13 hearts")
    with TestClient(make_app(log.path), base_url="http://localhost") as client:
        form = {"actor": "Ann", "verb": "score", "fields": {"points": "1 500", "label": "bonus"}}
        refused = client.post("/api/games/g/entries", json={"form": form})
        assert (refused.status_code, "the field points" in refused.json()["message"]) == (422, True)
        form["fields"]["points"] = "1,500"
        assert client.post("/api/games/g/entries", json={"form": form}).json()["sheet"]["leaders"] == ["Bob"]
        for body in ({}, {"form": form, "line": "Ann: +1"}, {"form": form | {"fields": {"points": 5}}}):
            assert client.post("/api/games/g/entries", json=body).status_code == 400
    cell = {"who": "Bob", "points": "2.5"}
    assert amend("g", at=1, cell=cell, preview=True).json()["fits"]
    assert amend("g", at=1, cell=cell, line="Ann: +1").status_code == 400
    assert amend("g", at=1, cell=cell).json()["scores"] == {"Ann": 1504, "Bob": 2.5}
    assert entries(log) == ["table: scores 4 2.5 hearts", "Ann: score 1,500 bonus"]
