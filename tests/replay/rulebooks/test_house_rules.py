import io
import json

import pytest
from helpers import rules_file, run

from tablelog.cli.options import complete_rules
from tablelog.replay import Refusal, add_rules, balance, odds, remove_rules, rule_sets
from tablelog.replay.home import Home

PLAYERS = "Ann, Bob, Cy"
USUAL = {"rounds": 12, "forgiven": 0, "debt": False, "strict-hide": False}
OURS = USUAL | {"rounds": 2, "search-dice": 5}


@pytest.fixture(autouse=True)
def ours(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    add_rules("kirkbuzzer", name="ours", options={"rounds": "2", "Search_Dice": 5})


def test_a_game_stores_the_base_rules_and_the_options_and_outlives_the_name(log):
    log.new("g", rules="Ours", players=PLAYERS)
    remove_rules("ours")
    state = log.record("g", "1 2 3 4 5").state
    assert (state.rules, state.options) == ("kirkbuzzer", OURS)
    assert "ours" not in log.export("g") + log.export("g", "jsonl")
    with pytest.raises(Refusal, match="no rule set"):
        log.new("h", rules="ours", players=PLAYERS)


def test_a_typed_option_overrides_a_saved_one_even_back_to_its_default(log):
    assert log.new("g", rules="ours", players=PLAYERS, options={"search dice": 4}).options == USUAL | {"rounds": 2}


def test_the_name_works_in_a_header_in_odds_and_in_a_playtest(log):
    log.import_file(io.BytesIO(f"rules: ours\nplayers: {PLAYERS}\noptions: debt=yes\n".encode()), name="g")
    assert log.show("g").options == OURS | {"debt": True}
    assert odds("ours") == odds("kirkbuzzer", options=OURS)
    assert balance("ours", players=3, games=20) == balance("kirkbuzzer", players=3, games=20, options=OURS)


def test_in_a_branch_saved_options_come_before_the_tables_own(log):
    log.new("g", rules="kirkbuzzer", players=PLAYERS, options={"rounds": 7, "forgiven": 2})
    assert log.branch("g", "b", rules="ours").state.options == OURS | {"forgiven": 2}


def test_the_name_is_listed_and_completed_with_its_options_as_defaults():
    info = rule_sets()[-1]
    assert (info.name, info.based_on, info.house_rules) == ("ours", "kirkbuzzer", {"rounds": 2, "search-dice": 5})
    assert info.options[0].default == 2
    assert complete_rules(None, None, "ou") == ["ours"]


def test_house_rules_built_on_others_are_a_copy():
    add_rules("ours", name="theirs", options={"rounds": 3})
    remove_rules("ours")
    assert odds("theirs").options == OURS | {"rounds": 3}


def test_house_rules_for_a_file_keep_its_text_and_a_name_stands_for_one_thing(log, tmp_path):
    path = rules_file(tmp_path / "mine.py", "await play.roll(player)", 'options = (Option("goal", 5, "Goal."),)')
    add_rules(path, name="ours", options={"goal": 9})
    add_rules(path, name="plain")
    add_rules("plain", name="long", options={"goal": 20})
    path.unlink()
    state = log.new("g", rules="ours", players=PLAYERS)
    assert (state.rules, state.options) == ("mine", {"goal": 9})
    assert log.new("h", rules="long", players=PLAYERS).options == {"goal": 20}
    add_rules("plain", name="ours")
    add_rules("pig", name="plain")
    assert log.new("i", rules="ours", players=PLAYERS).options == {"goal": 5}
    assert log.new("j", rules="plain", players=PLAYERS).rules == "pig"


@pytest.mark.parametrize(
    ("name", "options", "why"),
    [
        ("ours", {"search-dice": 99}, "cannot be"),
        ("ours", {"wrap": True}, "has no option"),
        ("pig", {}, "tablelog's own"),
        (None, {"rounds": 3}, "another name"),
        ("../up", {}, "cannot name"),
    ],
)
def test_a_wrong_name_or_option_saves_nothing(name, options, why):
    with pytest.raises(Refusal, match=why):
        add_rules("kirkbuzzer", name=name, options=options)
    assert [info.name for info in rule_sets() if info.based_on] == ["ours"]
    assert odds("ours").options == OURS


@pytest.mark.parametrize(
    "text",
    [
        b"",
        b"\xff{",
        b"[]",
        b'{"rules": "kirkbuzzer", "options": 3}',
        b'{"rules": "chess", "options": {}}',
        b'{"rules": "mine", "sha256": "00", "options": {}}',
        b'{"rules": "kirkbuzzer", "options": {"rounds": [1]}}',
    ],
)
def test_a_damaged_file_is_named_and_can_be_removed(text):
    (path := Home.find().house_rules / "ours.json").write_bytes(text)
    with pytest.raises(Refusal, match=r"ours\.json cannot be used"):
        odds("ours")
    assert "ours" not in [info.name for info in rule_sets()]
    remove_rules("ours")
    assert not path.exists()


def test_the_command_saves_house_rules_and_lists_the_amounts_apart(db):
    added = run(db, "rules", "add", "goblin-tribe", "--name", "smack", "--option", "smack-fail=0")
    assert "goblin-tribe with smack-fail=0" in added.stdout
    usual, _, more = run(db, "rules", "smack").stdout.partition("More options")
    assert ("overflow=yes" in usual, "tribe-dice" in usual, "smack-fail=0" in more) == (True, False, True)
    assert json.loads(run(db, "rules", "remove", "smack", "--json").stdout) == {"name": "smack", "sha256": ""}
