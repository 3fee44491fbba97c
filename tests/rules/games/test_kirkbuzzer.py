import pytest
from helpers import NAMES, Game

CAUGHT = "1 1 / priest: 6 6 6 / 1 2 3 4"
BANK_ONE = "1 stop"


def original(**options):
    return Game("kirkbuzzer", **options)


def with_ann_on(points, **options):
    """Round 2, with Ann to play."""
    return original(**options).play(f"{points} stop", BANK_ONE, BANK_ONE)


def test_stopping_banks_the_search():
    game = original().play("3 5 stop")
    assert (game.scores, game.next) == ([8, 0, 0], "Bob")


def test_a_fourth_die_banks_without_a_stop():
    game = original().play("Ann: 1 2 3 6")
    assert (game.scores, game.next) == ([12, 0, 0], "Bob")


@pytest.mark.parametrize("dice", ["3 3", "3 5 3", "1 2 4 2"])
def test_a_double_wakes_the_priest_even_on_the_fourth_die(dice):
    game = original().play(dice)
    assert (game.next, game.scores) == ("priest", [0, 0, 0])


def test_the_first_die_is_compulsory():
    original().refuses("Ann: stop", "Ann rolls 1 die")


def test_a_hiding_thief_cannot_stop():
    original().play("3 3 / priest: 6 6 6 / 2").refuses("Ann: stop", 'Ann cannot enter "stop" now')


@pytest.mark.parametrize("face", [1, 2])
def test_a_low_double_skips_the_next_turn_without_an_entry(face):
    game = original().play(f"3 3 / priest: 6 6 6 / {face} {face}")
    assert game.summary["skips"] == ["Ann"]
    game.play(BANK_ONE, BANK_ONE)
    assert (game.table.turns.round, game.next, game.summary["skips"]) == (2, "Bob", [])
    assert game.play(BANK_ONE, BANK_ONE).next == "Ann"


@pytest.mark.parametrize(("hiding", "left"), [("3 3", 9), ("4 4", 7), ("1 3 3", 8)])
def test_a_middle_double_drops_the_sum_of_all_the_hiding_dice(hiding, left):
    game = with_ann_on("6 5 4").play(f"2 2 / priest: 6 6 6 / {hiding}")
    assert (game.scores[0], game.next) == (left, "Bob")


@pytest.mark.parametrize(("debt", "score"), [(False, 0), (True, -3)])
def test_a_score_stops_at_zero_unless_there_is_debt(debt, score):
    assert with_ann_on("5", debt=debt).play("2 2 / priest: 6 6 6 / 4 4").scores[0] == score


@pytest.mark.parametrize("face", [5, 6])
def test_a_high_double_is_spotted_and_both_roll_fresh_dice(face):
    game = original().play(f"3 3 / priest: 6 6 6 / {face} {face}")
    assert game.next == "priest"
    game.play(f"priest: 1 1 2 / {face}")
    assert (game.next, game.scores) == ("Bob", [0, 0, 0])


def test_beating_the_priest_escapes_with_nothing():
    game = original().play("3 3 / priest: 1 2 3 / 2 5")
    assert (game.next, game.scores, game.summary["catches"]["Ann"]) == ("Bob", [0, 0, 0], 0)


def test_equalling_the_priest_is_not_enough():
    assert original().play("3 3 / priest: 1 2 3 / 2 4").next == "Ann"
    assert original().play("3 3 / priest: 2 4 4 / 1 2 3 4").summary["out"] == ["Ann"]


def test_a_double_counts_before_the_sum():
    assert original().play("3 3 / priest: 1 2 3 / 6 6").next == "priest"


@pytest.mark.parametrize(("strict", "out"), [(False, []), (True, ["Ann"])])
def test_a_double_on_the_fourth_die_is_a_catch_only_under_strict_hide(strict, out):
    assert original(strict_hide=strict).play("3 3 / priest: 6 6 6 / 1 2 3 1").summary["out"] == out


def test_strict_hide_leaves_a_fourth_die_that_beats_the_priest_to_its_double():
    game = original(strict_hide=True).play("3 3 / priest: 2 2 2 / 1 2 3 1")
    assert (game.summary["out"], game.summary["skips"]) == ([], ["Ann"])


def test_a_player_who_is_out_scores_zero_and_is_passed_over():
    game = with_ann_on("6").play(CAUGHT, BANK_ONE, BANK_ONE)
    assert (game.scores, game.summary["out"], game.next) == ([0, 2, 2], ["Ann"], "Bob")


def test_a_forgiven_catch_keeps_the_score():
    game = with_ann_on("6", forgiven=1).play(CAUGHT)
    assert (game.scores[0], game.summary["catches"]["Ann"], game.summary["out"]) == (6, 1, [])


def test_the_last_player_who_is_not_out_wins_at_once():
    assert original().play(CAUGHT, CAUGHT).winners == ["Cy"]


def test_a_player_who_is_out_cannot_win_even_against_debts():
    drops = "2 2 / priest: 6 6 6 / 4 4"
    assert original(rounds=1, debt=True).play(CAUGHT, drops, drops).winners == ["Bob", "Cy"]


def test_tied_players_share_the_win():
    game = original(rounds=1).play("6 stop", "2 4 stop", "5 stop")
    assert (game.winners, game.table.turns.round) == (["Ann", "Bob"], 1)
    game.refuses("Ann: 3", "The game is over")


@pytest.mark.parametrize(("rules", "forgiven"), [("kirkbuzzer", 0), ("kirkbuzzer-runs", 1), ("kirkbuzzer-simple", 1)])
def test_the_defaults_are_twelve_rounds_and_each_games_own_mercy(rules, forgiven):
    options = Game(rules, NAMES).draft.header.options
    assert (options["rounds"], options["forgiven"]) == (12, forgiven)


def runs(**options):
    return Game("kirkbuzzer-runs", **options).play("3 5 3")


@pytest.mark.parametrize("escape", ["1 2 3", "4 2 3", "6 1 4 4 5", "5 1 3 4"])
def test_runs_three_consecutive_values_in_any_order_bank_the_loot_with_its_double(escape):
    assert runs().play(escape).scores == [11, 0, 0]


def test_runs_a_triple_is_a_catch():
    game = runs().play("2 6 2 2")
    assert (game.summary["catches"]["Ann"], game.scores, game.next) == (1, [0, 0, 0], "Bob")


def test_runs_search_dice_count_towards_neither_a_run_nor_a_triple():
    assert runs().play("3 4").next == "Ann"


@pytest.mark.parametrize("escape", ["drop", "1 1 drop"])
def test_runs_giving_up_scores_nothing_and_is_no_catch(escape):
    game = runs().play(escape)
    assert (game.summary["catches"]["Ann"], game.scores, game.next) == (0, [0, 0, 0], "Bob")


@pytest.mark.parametrize("escape", ["5 6 1", "6 1 2"])
def test_runs_go_round_the_corner_only_with_wrap(escape):
    assert (runs().play(escape).scores[0], runs(wrap=True).play(escape).scores[0]) == (0, 11)


@pytest.mark.parametrize(("option", "catches"), [(False, 0), (True, 1)])
def test_runs_three_pairs_are_a_catch_only_with_three_doubles(option, catches):
    game = runs(three_doubles=option).play("1 1 2 2 5")
    assert game.next == "Ann"
    assert game.play("5").summary["catches"]["Ann"] == catches


def simple(priest):
    return Game("kirkbuzzer-simple").play(f"3 5 3 / priest: {priest}")


@pytest.mark.parametrize(
    ("priest", "escape", "score", "catches"),
    [
        ("1 2 3", "2 5", 11, 0),
        ("2 3 4", "1 2 3 4", 11, 0),
        ("6 6 6", "2 2", 0, 1),
        ("1 2 3", "6 6", 0, 1),
        ("6 6 6", "1 2 3 1", 0, 1),
        ("2 4 4", "1 2 3 4", 0, 0),
        ("6 6 6", "drop", 0, 0),
        ("6 6 6", "1 2 drop", 0, 0),
    ],
)
def test_simple_each_way_that_an_escape_ends(priest, escape, score, catches):
    game = simple(priest).play(escape)
    assert (game.scores[0], game.summary["catches"]["Ann"], game.next) == (score, catches, "Bob")


def test_simple_the_thief_cannot_give_up_before_the_priest_rolls():
    Game("kirkbuzzer-simple").play("3 3").refuses("Ann: drop", "priest rolls 3 dice")


def test_the_original_has_no_giving_up():
    original().play("3 3 / priest: 6 6 6").refuses("Ann: drop", 'Cannot read "drop"')
