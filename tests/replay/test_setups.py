"""A game that is started by its title gets its rule set, its last pad, a built-in pad or a plain one."""

import io
import json

import pytest

from tablelog.rules.registry import score_pads


def start(log, title, name="g", **options):
    return log.new(name, playing=title, players="Ann, Bob, Cy", options=options)


@pytest.mark.parametrize("title", score_pads())
def test_every_built_in_pad_starts_under_its_own_title_whatever_the_case(log, title):
    state = start(log, title.upper())
    assert (state.playing, state.options.items() >= score_pads()[title].items()) == (title, True)


@pytest.mark.parametrize(("title", "rules"), [("yahtzee", "yahtzee"), ("Kirkbuzzer runs", "kirkbuzzer-runs")])
def test_a_rule_set_comes_before_any_pad(log, title, rules):
    log.new("old", rules="freeform", playing=title, players="Ann")
    log.archive("old", undo=rules == "yahtzee")
    assert start(log, title).rules == rules


def test_a_game_gets_the_pad_that_it_last_had_and_given_options_win(log):
    start(log, "Wingspan", "one", rows="Birds/Eggs", wins="lowest", counts=False)
    again = start(log, "wingspan", "two", wins="highest")
    assert (again.options["rows"], again.options["wins"], "counts" in again.options) == ("Birds/Eggs", "highest", False)


def test_no_setting_reaches_another_game(log):
    start(log, "Skyjo", "one", counts=False)
    assert (
        start(log, "Whatever").options
        == log.new("p", rules="freeform", players="A", options={"wins": "highest"}).options
    )
    assert "rows" not in log.new("w", rules="freeform", playing="Wingspan", players="Ann").options


def test_an_import_teaches_who_wins_but_replaces_no_built_in_pad(log):
    season = b"Date,Game,Ann,Bob\n2026-01-09,Wingspan,70,81\n2026-01-09,Nimmt,9,30\n"
    log.import_file(io.BytesIO(season), wins={"Nimmt": "lowest"})
    assert (log.setup_for("Wingspan").source, log.setup_for("nimmt").options) == ("built-in", {"wins": "lowest"})


def test_the_command_says_which_it_took(cli):
    said = [cli("new", name, "--game", "Uno", "--players", "Ann, Bob").stdout for name in "ab"]
    assert ("its built-in pad" in said[0], "had last time" in said[1]) == (True, True)
    assert json.loads(cli("new", "c", "--game", "Zap", "--players", "Ann", "--json").stdout)["setup"] == "plain"
    assert "--game" in cli("new", "d", "--players", "Ann", status=2).stderr


def test_a_rematch_leaves_out_those_who_left(log, cli):
    start(log, "Zap")
    log.record("g", "table: team Red = Ann, Cy", "Cy: leave", "table: end Ann")
    state = json.loads(cli("rematch", "g", "--json").stdout)
    assert (state["game"], state["players"], state["teams"]["Red"]["players"]) == ("g 2", ["Ann", "Bob"], ["Ann"])
