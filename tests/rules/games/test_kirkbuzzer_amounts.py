"""Each number of the four Kirkbuzzer rule sets, changed."""

import pytest
from helpers import Game

THIEVES = ["kirkbuzzer", "kirkbuzzer-runs", "kirkbuzzer-simple"]


@pytest.mark.parametrize("rules", THIEVES)
@pytest.mark.parametrize(("most", "dice", "score"), [(1, "4", 4), (2, "4 5", 9), (6, "1 2 3 4 5 6", 21)])
def test_a_search_banks_itself_at_search_dice(rules, most, dice, score):
    game = Game(rules, **{"search-dice": most}).play(dice)
    assert (game.scores[0], game.next) == (score, "Bob")


@pytest.mark.parametrize("rules", THIEVES)
def test_a_head_start_is_given_for_each_later_seat(rules):
    assert Game(rules, **{"head-start": 2}).scores == [4, 2, 0]


@pytest.mark.parametrize("rules", ["kirkbuzzer", "kirkbuzzer-simple"])
def test_the_priest_rolls_priest_dice(rules):
    game = Game(rules, **{"priest-dice": 2}).play("3 3")
    game.refuses("priest: roll 1 2 3", "2 dice")
    assert game.play("priest: roll 1 2", "4").next == "Bob"


@pytest.mark.parametrize(("most", "dice"), [(2, "1 2"), (5, "1 2 3 4 5")])
def test_a_thief_is_caught_at_hide_dice(most, dice):
    assert Game("kirkbuzzer", **{"hide-dice": most}).play("3 3", "priest: 6 6 6", dice).summary["out"] == ["Ann"]


def test_a_thief_falls_short_at_escape_dice():
    game = Game("kirkbuzzer-simple", **{"escape-dice": 2}).play("3 3", "priest: 6 6 6", "1 2")
    assert (game.scores[0], game.summary["catches"]["Ann"], game.next) == (0, 0, "Bob")


def test_the_faces_decide_what_a_hiding_double_does():
    def hide(options, dice):
        return Game("kirkbuzzer", debt=True, **options).play("3 3", "priest: 6 6 6", dice)

    assert hide({"lie-low-face": 3}, "3 3").summary["skips"] == ["Ann"]
    assert hide({"lie-low-face": 0}, "1 1").scores[0] == -2
    assert hide({"drop-face": 5}, "5 5").scores[0] == -10
    assert hide({"drop-face": 2}, "3 3").next == "priest"


@pytest.mark.parametrize(("missed", "says"), [(0, "lies low."), (2, "will miss {by} turns")])
def test_lying_low_costs_missed_turns(missed, says):
    game = Game("kirkbuzzer", **{"missed-turns": missed}).play("3 3", "priest: 6 6 6", "1 1")
    assert says in game.referee.rules.template("lies-low")
    while game.next != "Ann":
        game.play("1 stop")
    assert game.table.turns.round == 2 + missed


@pytest.mark.parametrize(
    ("options", "dice", "score", "catches"),
    [
        ({"run-length": 2}, "4 5", 6, 0),
        ({"run-length": 4}, "1 2 3 4", 6, 0),
        ({"run-length": 4, "wrap": True}, "5 6 1 2", 6, 0),
        ({"catch-alike": 2}, "1 1", 0, 1),
        ({"catch-alike": 4}, "1 1 1 1", 0, 1),
        ({"catch-pairs": 2, "three-doubles": True}, "1 1 4 4", 0, 1),
        ({"catch-pairs": 2, "three-doubles": True, "catch-alike": 4}, "1 1 1 4 4", 0, 1),
    ],
)
def test_what_makes_a_run_and_a_catch(options, dice, score, catches):
    game = Game("kirkbuzzer-runs", **options).play("3 3", dice)
    assert (game.scores[0], game.summary["catches"]["Ann"], game.entries[-1][:3]) == (score, catches, "Ann")


@pytest.mark.parametrize(("shared", "left"), [(False, 1), (True, 5)])
def test_each_player_has_dice_each(shared, left):
    game = Game("kirkbuzzer-alternating", **{"dice-each": 2, "shared-pool": shared}).play("4")
    assert game.summary["unrolled"]["Ann"] == left


def test_the_alarm_goes_off_at_alarm_values_and_says_so():
    game = Game("kirkbuzzer-alternating", **{"alarm-values": 3}).play("1 2")
    assert "any 1 of 3 4 5 6" in str(game.referee.rules.panels(game.table))
    assert set(game.play("5").summary["catches"].values()) == {1}
    assert "3 different values" in game.referee.rules.template("alarm")
