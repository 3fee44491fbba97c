import pytest
from helpers import NAMES, Game

from tablelog.events import Refusal

FARKLE = "roll 2 2 3 3 4 6"
THOUSAND = "roll 1 1 1 2 3 4 / keep 1 1 1 / stop"


def farkle(players=2, **options):
    return Game("farkle", NAMES[:players], **{name.replace("_", "-"): value for name, value in options.items()})


def banked(roll, kept, **options):
    return farkle(opening=0, **options).play(f"roll {roll} / keep {kept} / stop").scores[0]


def test_the_rest_are_rolled_and_stop_banks_the_turns_points():
    game = farkle().play("Ann: roll 1 5 5 2 3 6 / Ann: keep 1")
    game.refuses("Ann: roll 4 4 4 2 6 6", "Ann rolls 5 dice")
    game.play("Ann: roll 4 4 4 2 6 / Ann: keep 4 4 4 / Ann: stop")
    assert (game.scores, game.next) == ([500, 0], "Bob")


def test_a_turn_starts_with_six_dice():
    farkle().refuses("Ann: roll 1 2 3 4 5", "Ann rolls 6 dice here, not 5")
    farkle(opening=0).refuses("Ann: stop", 'Ann cannot enter "stop" now')


@pytest.mark.parametrize("kept", ["none", "2", "1 2", "2 2", "all", "1 1"])
def test_one_or_more_of_the_rolled_dice_are_kept_and_each_must_count(kept):
    farkle().play("roll 1 5 2 2 2 6").refuses(f"Ann: keep {kept}", "Ann cannot keep those dice")


def test_dice_are_kept_before_the_next_roll():
    farkle().play("roll 1 5 2 2 3 6").refuses("Ann: roll 1 2 3 4 5", 'Ann cannot enter "roll" now')


def test_once_all_six_are_kept_the_next_roll_is_six_again():
    game = farkle().play("roll 2 2 2 3 4 6 / keep 2 2 2 / roll 1 5 5 / keep all")
    assert game.play("roll 1 2 2 3 3 4 / keep 1 / stop").scores == [500, 0]


def test_a_farkle_ends_the_turn_with_nothing_and_leaves_the_bank():
    game = farkle().play(THOUSAND, FARKLE, "roll 6 6 6 2 3 4 / keep 6 6 6 / roll 2 3 4")
    assert (game.scores, game.next) == ([1000, 0], "Bob")


def test_combinations_never_span_two_rolls():
    assert farkle(opening=0).play("roll 1 1 2 3 4 6 / keep 1 1 / roll 1 2 3 4 / keep 1 / stop").scores == [300, 0]
    assert farkle().play("roll 4 4 4 2 3 6 / keep 4 4 4 / roll 4 2 3").next == "Bob"


def test_a_1_is_100_and_a_5_is_50():
    assert [banked("1 5 5 2 3 6", kept) for kept in ("1", "5", "1 5 5")] == [100, 50, 200]


@pytest.mark.parametrize("face", range(2, 7))
def test_three_alike_are_100_times_their_face(face):
    assert banked(f"{face} {face} {face} 1 1 {2 + face % 2 if face > 3 else 6}", f"{face} {face} {face}") == 100 * face


COMBINATIONS = [
    ("three-ones", "1 1 1 2 3 4", "1 1 1", 1000),
    ("four", "2 2 2 2 3 4", "2 2 2 2", 1000),
    ("five", "2 2 2 2 2 4", "2 2 2 2 2", 2000),
    ("six", "2 2 2 2 2 2", "all", 3000),
    ("straight", "6 5 4 3 2 1", "all", 1500),
    ("three-pairs", "2 2 3 3 4 4", "all", 1500),
    ("two-triples", "2 2 2 3 3 3", "all", 2500),
]


@pytest.mark.parametrize(("option", "roll", "kept", "points"), COMBINATIONS)
def test_each_combination_scores_its_option(option, roll, kept, points):
    assert banked(roll, kept) == points
    assert banked(roll, kept, **{option: 4321}) == 4321


@pytest.mark.parametrize(("option", "roll", "kept", "_"), COMBINATIONS)
def test_a_combination_of_0_is_not_played(option, roll, kept, _):
    game = farkle(opening=0, **{option: 0}).play(f"roll {roll}")
    if option == "three-pairs":
        assert game.next == "Bob"
    elif in_parts := {"three-ones": 300, "six": 400, "two-triples": 500}.get(option):
        assert game.play(f"keep {kept} / stop").scores[0] == in_parts
    else:
        game.refuses(f"keep {kept}", "Ann cannot keep those dice")


def test_kept_dice_score_the_best_way_to_split_them():
    assert banked("1 1 1 1 2 3", "1 1 1 1") == 1100
    assert banked("1 1 5 5 5 2", "1 1 5 5 5") == 700
    assert banked("1 1 1 5 5 5", "all", two_triples=1200) == 1500


def test_three_pairs_are_of_three_different_faces():
    farkle().play("roll 2 2 2 2 3 3").refuses("keep all", "Ann cannot keep those dice")


def test_two_triples_are_of_two_different_faces():
    assert banked("2 2 2 2 2 2", "all", six=0) == 400


def test_a_first_bank_needs_500():
    game = farkle().play("roll 4 4 4 5 2 3 / keep 4 4 4 5")
    game.refuses("Ann: stop", "no stop below 500, the opening score")
    assert game.play("roll 5 2 / keep 5 / stop").scores == [500, 0]


def test_the_opening_is_an_option():
    farkle(opening=1050).play("roll 1 1 1 2 3 4 / keep 1 1 1").refuses("Ann: stop", "no stop below 1050")


def test_a_player_who_has_opened_may_bank_anything():
    assert farkle().play(THOUSAND, FARKLE, "roll 5 2 2 3 3 4 / keep 5 / stop").scores == [1050, 0]


def test_stop_straight_after_a_roll_keeps_the_dice_that_score_most():
    game = farkle().play("roll 4 1 4 5 4 2 / stop")
    assert (game.entries[1:], game.scores) == (["Ann: keep 1 4 4 4 5", "Ann: stop"], [550, 0])


def test_stop_straight_after_a_roll_does_not_get_round_the_opening():
    farkle().play("roll 1 2 2 3 3 4").refuses("Ann: stop", "no stop below 500, the opening score")


def test_the_goal_is_10000():
    six = "roll 2 2 2 2 2 2 / keep all"
    game = farkle(last_round=False).play(six, six, six, "stop", FARKLE)
    assert game.winners is None
    assert game.play(THOUSAND).winners == ["Ann"]


def test_after_the_goal_every_other_player_has_one_more_turn():
    game = farkle(3, goal=1000).play(FARKLE, THOUSAND, FARKLE)
    assert (game.winners, game.next) == (None, "Ann")
    assert game.play(FARKLE).winners == ["Bob"]


def test_the_highest_score_wins_and_passing_the_goal_again_brings_no_more_turns():
    assert farkle(goal=1000).play(THOUSAND, "roll 1 2 3 4 5 6 / stop").winners == ["Bob"]


def test_tied_players_share_the_win():
    assert farkle(goal=1000).play(THOUSAND, THOUSAND).winners == ["Ann", "Bob"]


def test_with_no_last_round_the_game_ends_at_once():
    assert farkle(goal=1000, last_round=False).play(THOUSAND).winners == ["Ann"]


def test_it_is_for_two_or_more():
    with pytest.raises(Refusal, match="2 or more"):
        farkle(1)


@pytest.mark.parametrize(
    ("roll", "kept", "options", "points"),
    [
        ("4 4 4 4 2 2", "all", {"four_and_pair": 1500}, 1500),
        ("4 4 4 4 1 1", "all", {}, 1200),
        ("4 4 4 4 2 3", "4 4 4 4", {"doubling": True}, 800),
        ("2 2 2 2 2 3", "2 2 2 2 2", {"doubling": True}, 800),
        ("1 1 1 1 1 1", "all", {"doubling": True}, 8000),
        ("1 1 1 1 5 5", "all", {"doubling": True, "four_and_pair": 1500}, 2100),
    ],
)
def test_four_with_a_pair_and_doubling_are_options(roll, kept, options, points):
    assert banked(roll, kept, **options) == points


def test_a_least_bank_holds_after_opening_too():
    game = farkle(least_bank=350).play(THOUSAND, FARKLE, "roll 3 3 3 2 4 6")
    game.refuses("Ann: stop", "no stop below 350, the least bank")
    assert game.play("keep 3 3 3 / roll 5 2 3 / stop").scores == [1350, 0]


def test_stop_is_on_offer_only_where_it_would_be_taken():
    implied = [farkle().play(roll).referee.offers[0].implied for roll in ("1 2 2 3 3 4", "5 5 5 2 3 4")]
    assert implied == [None, ("stop", (5, 5, 5))]


def test_every_third_farkle_in_a_row_costs_and_a_bank_starts_the_count_again():
    game = farkle(three_farkles=1000).play(*[FARKLE] * 4, THOUSAND, FARKLE)
    assert game.scores == [1000, -1000]
    assert game.play(*[FARKLE] * 4).scores == [1000, -1000]
    assert game.play(*[FARKLE] * 2).scores == [0, -2000]
    assert game.play("roll 5 2 2 3 3 4 / stop").scores == [50, -2000]  # Ann is still open.
