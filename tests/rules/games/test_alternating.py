import pytest
from helpers import NAMES, Game

ALARM = "1 2 3 4 5 6"


def alternating(players=3, **options):
    return Game("kirkbuzzer-alternating", NAMES[:players], **options)


def test_play_goes_round_one_entry_a_turn_and_passes_over_those_who_withdrew():
    game = alternating().play("Ann: 4 / Bob: loot none / Cy: 2 / Ann: 4")
    assert game.next == "Cy"
    game.refuses("Bob: roll 3", 'Bob cannot enter "roll" now')


def test_the_published_example_of_tied_fives():
    game = alternating().play("5 5 5 5 5 5 5 5 / Cy: loot 5 5 / Ann: loot all / Bob: loot 5 5 5")
    assert game.scores == [2, 2, 0]


def test_each_value_scores_once_for_whoever_has_most():
    game = alternating(2).play("6 6 6 4 1 4 / loot all / loot all")
    assert game.scores == [7, 4]


def test_looted_dice_leave_the_area_and_the_rest_go_to_the_centre():
    game = alternating(2).play("6 1 4 2 / Ann: loot 6")
    assert {key: game.summary[key] for key in ("area", "centre", "loot", "missing")} == {
        "area": {"Bob": [1, 2]},
        "centre": [4],
        "loot": {"Ann": [6]},
        "missing": [3, 5, 6],
    }


def test_six_values_catch_all_who_are_still_in_and_the_others_still_score():
    game = alternating().play("1 2 3 4 5 5 / Ann: loot 4 / Bob: 4 / Cy: 6")
    assert (game.summary["catches"], game.scores) == ({"Ann": 0, "Bob": 1, "Cy": 1}, [4, 0, 0])
    assert (game.table.turns.round, game.summary["centre"], game.next) == (2, [], "Ann")


def test_a_player_loots_only_their_own_dice():
    alternating(2).play("6 1").refuses("Ann: loot 1", "any of 6")
    alternating(2).play("6 6").refuses("Ann: loot 6 6", "Ann cannot loot those dice")


def test_a_player_with_no_die_left_must_withdraw():
    alternating(2).play("1 1 1 1 1 1 1 1 1 1").refuses("Ann: roll 1", "Expected: Ann loots")


def test_a_shared_pool_lets_one_player_roll_more_than_five_until_it_is_empty():
    game = alternating(2, shared_pool=True).play("Ann: 2 / Bob: 2 / Ann: 2 / Bob: loot all / Ann: 2 2 2 2 2 2 2")
    game.refuses("Ann: roll 2", 'Ann cannot enter "roll" now')


def test_the_shared_pool_has_no_dice_for_a_player_who_is_out():
    game = alternating(3, shared_pool=True, forgiven=0).play("loot none / loot none / " + ALARM)
    assert game.summary["unrolled"] == {"Ann": 10, "Bob": 10}


@pytest.mark.parametrize(("option", "score"), [(False, 1), (True, 7)])
def test_the_centre_can_be_looted_only_with_loot_centre(option, score):
    assert alternating(2, loot_centre=option).play("6 1 / Ann: loot none / Bob: loot all").scores == [0, score]


@pytest.mark.parametrize(("rotate", "starters"), [(False, ["Ann"] * 4), (True, ["Ann", "Bob", "Cy", "Ann"])])
def test_who_starts_each_round(rotate, starters):
    game, seen = alternating(rotate=rotate), []
    for _ in starters:
        seen.append(game.next)
        game.play("loot none / loot none / loot none")
    assert seen == starters


def test_rotation_counts_the_seat_of_a_player_who_is_out():
    game = alternating(4, rotate=True, forgiven=0)
    game.play("Ann: 1 / Bob: 2 / Cy: loot none / Dee: loot none / Ann: loot none / Bob: 3 4 5 6")
    assert (game.summary["out"], game.next) == (["Bob"], "Cy")
    assert game.play("loot none / loot none / loot none").next == "Cy"


def test_a_player_who_is_out_keeps_the_score_but_cannot_win():
    game = alternating(2, forgiven=0).play("6 / loot none / loot all")
    game.play("Ann: 2 / Bob: 1 / Ann: 3 / Bob: loot none / Ann: 4 5 6")
    assert (game.scores, game.winners) == ([6, 0], ["Bob"])


def test_nobody_wins_if_the_last_players_go_out_together():
    assert alternating(forgiven=0).play(ALARM).winners == []


def test_by_default_the_third_catch_is_fatal_and_there_are_ten_rounds():
    game = alternating().play(ALARM, ALARM)
    assert (game.summary["out"], game.draft.header.options["rounds"]) == ([], 10)
    assert game.play(ALARM).summary["out"] == ["Ann", "Bob", "Cy"]


def test_the_last_round_is_scored_and_ties_share_the_win():
    game = alternating(rounds=1).play("4 4 1 / loot all / loot all / loot all")
    assert (game.scores, game.winners) == ([2, 2, 1], ["Ann", "Bob"])
