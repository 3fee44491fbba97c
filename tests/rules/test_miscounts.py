"""A roll of the wrong number of dice counts in the order entered, as far as the game can use it."""

import pytest
from helpers import Game, entries, rules_file

from tablelog.replay import Refusal


@pytest.mark.parametrize("rules", ["yahtzee", "yatzy"])
@pytest.mark.parametrize(
    ("kept", "line", "stored"),
    [
        ("1 2", "Ann: roll 6 5 5 3 ! too many", "Ann: roll 6 5 5 ! too many (3 not counted)"),
        ("1 2", "655321 !", "Ann: roll 6 5 5 ! (3 2 1 not counted)"),
        ("1 2 3 4", "Ann: roll 5 6 ! oops", "Ann: roll 5 ! oops (6 not counted)"),
    ],
)
def test_a_roll_of_a_fixed_size_takes_the_first_dice(rules, kept, line, stored):
    game = Game(rules).play(f"roll 1 2 3 4 6 / keep {kept}")
    offered = game.refuses(line.partition(" !")[0], "only the first").ruling
    assert game.play(line).entries[-1] == stored
    assert len(game.table.turns.shown["Dice"].faces) == 5
    assert len(Game(rules).play(f"roll 1 2 3 4 6 / keep {kept}", offered).entries) == 3


def test_a_die_that_was_not_counted_counts_once_a_correction_has_room_for_it(log):
    log.new("g", rules="yahtzee", players="Ann, Bob")
    log.record("g", "roll 2 6 6 1 4", "keep 6 6", "Ann: roll 6 5 5 3 ! too many")
    with pytest.raises(Refusal, match="rolls 5 dice here, not 4"):
        log.amend("g@2", "keep none", anyway=True)
    log.amend("g@2", "keep 6")
    assert entries(log)[-1] == "Ann: roll 6 5 5 3 ! too many"
    log.amend("g@2", "keep 6 6 4")
    assert (entries(log)[-1], log.audit("g").ok) == ("Ann: roll 6 5 ! too many (5 3 not counted)", True)


def test_too_few_for_a_fixed_size_is_not_offered_and_says_what_to_do():
    assert not Game("yahtzee").refuses("Ann: roll 1 2 3", "not 3").ruling
    Game("yahtzee").refuses("Ann: roll 1 2 3 ! too few", "roll 2 dice more")


@pytest.mark.parametrize(
    ("before", "faces", "kept", "left"),
    [("", "1 2 3 4 4", "1", 4), ("", "1 2 3 4 4 6 5", "1", 5), ("2 2 2 3 4 6 keep 222", "3 4 6 5", "5", 3)],
)
def test_farkle_counts_up_to_six_dice_and_goes_on_with_those_not_kept(before, faces, kept, left):
    game = Game("farkle").play(before)
    game.play(game.refuses(f"Ann: roll {faces}", "here, not").ruling, f"keep {kept}")
    assert game.referee.offers[0].count == left


def test_dice_that_are_rolled_one_at_a_time_stay_separate_rolls():
    assert Game("pig").play("Ann: 3 5 ! miscounted").entries == ["Ann: roll 3", "Ann: roll 5 ! miscounted"]


@pytest.mark.parametrize(
    ("loose", "line", "points", "count"),
    [
        (False, "Ann: 1 2 6 ! too many", 3, 1),
        (False, "Ann: 1 2 6 6 ! miscounted", 3, 1),
        (False, "Ann: 1 2 6 6 ! cocked", 15, 2),
        (True, "Ann: 1 2 6 ! too many", 9, 1),
        (True, "Ann: 4 ! too few", 4, 1),
    ],
)
def test_own_rules_get_the_dice_that_they_asked_for_unless_the_roll_is_loose(loose, line, points, count, log, tmp_path):
    turn = f"for _ in 'ab': play.score(player, sum((await play.offer(Roll(player, 2, loose={loose}))).faces))"
    log.new("g", rules=rules_file(tmp_path / "mine.py", turn), players="Ann, Bob")
    assert (log.record("g", line).state.scores["Ann"], len(entries(log))) == (points, count)
    assert log.audit("g").ok
