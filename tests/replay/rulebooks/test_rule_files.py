"""Rules from a file: starting one, naming it, and what a game keeps of it."""

import json

import pytest
from helpers import ROOT, rules_file

from tablelog import replay
from tablelog.replay import Logbook, Refusal
from tablelog.replay.logbook import store_of
from tablelog.rules.analysis import Analyst
from tablelog.rules.registry import analyst_for

TURN = "play.score(player, {} * sum(await play.roll(player)))"


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_game_keeps_its_rules_when_the_file_changes_or_goes(log, tmp_path):
    file = rules_file(tmp_path / "mine.py", TURN.format(1))
    log.new("old", rules=file, players="A, B")
    log.new("new", rules=rules_file(file, TURN.format(10)), players="A, B")
    file.unlink()
    with Logbook(log.path) as again:
        assert [again.record(game, "3").state.scores["A"] for game in ("old", "new")] == [3, 30]
        assert again.record(again.rematch("old").game, "2").state.scores["A"] == 2
        again.rename("old", "Al", player="A")
        assert again.audit_all().ok


def test_a_branch_referees_the_same_dice_under_an_edited_copy(log, tmp_path):
    log.new("g", rules="pig", players="Ann, Bob", options={"goal": 50})
    log.record("g", "4 3 stop 6 stop")
    replay.new_rules("pig.py", like="pig")
    (tmp_path / "pig.py").write_text((tmp_path / "pig.py").read_text().replace("+= sum(", "+= 2 * sum("))
    state = log.branch("g", "double", rules="pig.py").state
    assert (state.scores, state.options, log.show("g").scores["Ann"]) == ({"Ann": 14, "Bob": 12}, {"goal": 50}, 7)
    assert log.audit("g").ok


def test_a_branch_takes_the_defaults_of_its_new_rules_where_the_table_set_no_house_rule(log, tmp_path):
    log.new("g", rules="pig", players="Ann, Bob")
    replay.new_rules("short.py", like="pig")
    (tmp_path / "short.py").write_text((tmp_path / "short.py").read_text().replace("100", "20"))
    assert log.branch("g", "short", rules="short.py").state.options == {"goal": 20}


def test_a_file_never_gets_the_analyst_of_the_game_that_it_is_named_after(log, tmp_path):
    log.new("g", rules=rules_file(tmp_path / "kirkbuzzer.py", TURN.format(1)), players="A, B")
    assert type(analyst_for(store_of(log).locate("g").timeline.rules)) is Analyst


def test_an_added_name_works_until_it_is_removed_and_its_games_go_on(cli, tmp_path):
    rules_file(tmp_path / "My Game.py", TURN.format(1))
    cli("rules", "add", "My Game.py")
    assert "Ann: roll" in next(iter(json.loads(cli("rules", "my-game", "--json").stdout)["entries"]))
    assert "my-game" in cli("rules").stdout
    cli("new", "g", "--rules", "my-game", "--players", "A,B")
    cli("rules", "remove", "my-game")
    assert 'no rule set "my-game"' in cli("new", "h", "--rules", "my-game", "--players", "A,B", status=1).stderr
    assert "A scores +4" in cli("record", "g", "4").stdout
    assert len(json.loads(cli("games", "--rules", "my-game", "--json").stdout)["games"]) == 1


@pytest.mark.parametrize(
    ("words", "saying"),
    [
        ("new mine.py", "There is already a file"),
        ("new mine.txt", "ends in .py"),
        ("new k.py --from kirkbuzzer", "more than one file"),
        ("add mine.py --name pig", "tablelog's own"),
        ("add mine.py --name ../up", "cannot name a rule set"),
        ("add missing.py", "cannot be read"),
        ("remove pig", "built in"),
    ],
)
def test_a_refused_command_says_why_and_changes_nothing(words, saying, cli, tmp_path):
    text = rules_file(tmp_path / "mine.py", TURN.format(1)).read_text()
    assert saying in cli("rules", *words.split(), status=1).stderr
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"mine.py": text}


@pytest.mark.parametrize("saved", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_has_the_same_digest_however_it_was_saved(saved, tmp_path):
    text = rules_file(tmp_path / "mine.py", TURN.format(1), top="# Café").read_text("utf-8")
    (tmp_path / "other.py").write_bytes(text.replace("\n", "\r\n").encode(saved))
    assert replay.add_rules("other.py").sha256 == replay.add_rules("mine.py").sha256


def test_a_game_whose_rules_are_not_here_is_not_told_to_upgrade():
    from tablelog.events import Header
    from tablelog.replay.rulebooks.lookup import rules_of

    with pytest.raises(Refusal, match="not built in, and the game does not hold their source") as caught:
        rules_of(Header("yacht", 1, ("A",), {}))
    assert "upgrade" not in str(caught.value)


def test_every_player_has_a_score_from_the_start(log, tmp_path):
    turn = "await play.roll(player)\nplay.score(player, 1 + max(play.table.scores.values()) + len(play.table.scores))"
    log.new("g", rules=rules_file(tmp_path / "mine.py", turn), players="Ann, Bob")
    state = log.record("g", "3 3").state
    assert (state.scores, [row.label for row in log.show("g").sheet.rows]) == ({"Ann": 3, "Bob": 6}, ["Round 1"])
    (path := tmp_path / "again.tlog").write_text(log.export("g", "tlog"))
    log.import_file(path)
    assert (log.show("again").scores, log.audit("g").ok) == (state.scores, True)


def test_a_game_whose_rules_relied_on_empty_scores_keeps_its_meaning(log, tmp_path):
    log.import_file(ROOT / "tests/fixtures/empty-scores/first.jsonl")
    log.trust("first", log.rule_sources("first")[0].sha256)
    (path := tmp_path / "again.tlog").write_text(log.export("first", "tlog"))
    log.import_file(path)
    assert log.show("again").scores == log.show("first").scores == {"Ann": 13, "Bob": 4}
