"""Yahtzee and Yatzy."""

from itertools import combinations_with_replacement

import pytest
import yatzy_solver
from helpers import NAMES, Game

from tablelog.events import Chose, Scored
from tablelog.replay import dice
from tablelog.replay.analysis.verdicts.choices import decisions, is_a_choice
from tablelog.rules.games import yahtzee, yatzy
from tablelog.rules.referee import Referee

HANDS = list(combinations_with_replacement(range(1, 7), 5))
BOXES = {"yahtzee": yahtzee.BOXES, "yatzy": yatzy.BOXES}
FIFTY, ZERO, FOURS = "2 2 2 2 2 yahtzee", "1 2 3 4 6 yahtzee", "1 2 3 5 6 fours"
both = pytest.mark.parametrize("rules", BOXES)


def filled(rules, *turns, players=1, **options):
    """Each turn is five faces and a box."""
    game = Game(rules, NAMES[:players], **options)
    for turn in turns:
        game.play(f"shows {turn[:9]} / fill {turn[10:]}")
    return game


def junk(boxes):
    return [f"1 2 2 4 6 {box}" for box in boxes]


def gain(game, turn):
    before = game.scores[0]
    return game.play(f"shows {turn[:9]} / fill {turn[10:]}").scores[0] - before


@both
def test_keep_names_the_dice_that_stay_and_the_next_roll_has_the_others(rules):
    game = filled(rules).play("Ann: roll 1 3 3 5 6 / Ann: keep 3 3")
    game.refuses("Ann: roll 3 4", "Ann rolls 3 dice here, not 2")
    assert game.play("Ann: roll 3 4 4 / Ann: fill threes").scores == [9]


@both
def test_a_die_that_was_kept_may_be_rolled_again(rules):
    game = filled(rules).play("roll 1 3 3 5 6 / keep 3 3 / roll 6 6 6 / keep 6 6 6 / roll 6 1 / fill chance")
    assert game.scores == [25]


@both
def test_keep_takes_none_to_four_of_the_dice_that_show(rules):
    game = filled(rules).play("roll 1 3 3 5 6")
    for kept in ("all", "1 3 3 5 6", "2", "3 3 3"):
        game.refuses(f"keep {kept}", "Ann cannot keep those dice")
    assert game.play("keep none / roll 2 2 2 2 1 / keep 2 2 2 2 / roll 2 / fill twos").scores == [10]


@both
def test_a_turn_is_up_to_three_rolls(rules):
    game = filled(rules).play("roll 1 3 3 5 6 / keep 3 3 / roll 1 2 4 / keep 3 3 / roll 1 2 4")
    game.refuses("Ann: keep 3 3", 'Ann cannot enter "keep" now')


@both
def test_a_box_may_be_filled_after_any_roll_but_not_before_one(rules):
    game = filled(rules, players=2)
    game.refuses("Ann: fill chance", 'Expected after "fill chance": a number from 5 to 30')
    assert (game.play("roll 1 3 3 5 6 / fill chance").scores, game.next) == ([18, 0], "Bob")


@both
def test_a_box_is_filled_once_even_with_0(rules):
    game = filled(rules, "1 2 3 4 6 fives").play("shows 5 5 5 5 1")
    assert game.summary["cards"] == {"Ann": {"fives": 0}}
    game.refuses("fill fives", 'Ann cannot enter "fill fives" now')


@both
def test_shows_gives_five_dice_in_place_of_the_rolls(rules):
    game = filled(rules)
    game.refuses("Ann: shows 1 2 3 4", "Ann shows 5 dice here, not 4")
    game.refuses("Ann: shows 1 2 3 4 7", "A d6 has no 7")
    game.play("shows 1 2 3 4 6").refuses("Ann: keep 1", 'Ann cannot enter "keep" now')
    filled(rules).play("roll 1 2 3 4 6").refuses("Ann: shows 1 2 3 4 5", 'Ann cannot enter "shows" now')


@both
def test_shown_dice_stay_out_of_dice_statistics(rules, log):
    log.new("g", rules=rules, players="Ann")
    for line in ("roll 1 1 2 3 4", "fill ones", "shows 6 6 6 6 5", "fill sixes"):
        log.record("g", line)
    assert {test.counts for test in dice(log).dice} == {(2, 1, 1, 1, 0, 0)}


@pytest.mark.parametrize(
    ("turn", "american", "scandinavian"),
    [
        ("2 2 2 5 6 twos", 6, 6),
        ("2 2 2 5 6 three-of-a-kind", 17, 6),
        ("2 2 2 5 6 four-of-a-kind", 0, 0),
        ("2 2 2 2 6 four-of-a-kind", 14, 8),
        ("2 2 2 6 6 full-house", 25, 18),
        ("2 2 2 2 2 full-house", 0, 0),
        ("3 4 5 6 6 small-straight", 30, 0),
        ("1 2 3 4 5 small-straight", 30, 15),
        ("1 2 3 4 5 large-straight", 40, 0),
        ("2 3 4 5 6 large-straight", 40, 20),
        ("1 2 4 5 6 chance", 18, 18),
    ],
)
def test_what_each_box_scores(turn, american, scandinavian):
    assert [filled(rules, turn).scores[0] for rules in BOXES] == [american, scandinavian]


@both
def test_five_alike_are_50(rules):
    assert filled(rules, f"3 3 3 3 3 {rules}").scores == [50]


def test_yatzys_pair_is_the_highest_and_its_two_pairs_are_of_different_faces():
    turns = ("2 2 2 5 5 pair", "2 2 2 5 5 two-pairs", "5 5 5 5 1 two-pairs")
    assert [filled("yatzy", turn).scores[0] for turn in turns] == [10, 14, 0]


@pytest.mark.parametrize(("rules", "bonus"), [("yahtzee", 35), ("yatzy", 50)])
def test_the_upper_bonus_comes_once_at_63(rules, bonus):
    game = filled(rules, "6 6 6 6 1 sixes", "5 5 5 5 1 fives", "4 4 4 1 1 fours", "3 3 1 1 1 threes")
    assert game.scores == [62]
    assert [gain(game, "1 2 3 4 5 ones"), gain(game, "1 2 3 4 5 twos")] == [1 + bonus, 2]


@both
def test_the_game_ends_when_every_box_is_full_and_tied_players_share_the_win(rules):
    *turns, last = (turn for turn in junk(BOXES[rules]) for _ in range(2))
    assert filled(rules, *turns, players=2).winners is None
    assert filled(rules, *turns, last, players=2).winners == ["Ann", "Bob"]
    assert filled(rules, *turns, "6 6 6 6 6" + last[9:], players=2).winners == ["Bob"]


def test_five_alike_earn_the_bonus_only_if_the_yahtzee_box_holds_50():
    games = filled("yahtzee", FIFTY), filled("yahtzee", FIFTY, bonus=7), filled("yahtzee", ZERO), filled("yahtzee")
    assert [gain(game, "4 4 4 4 4 fours") for game in games] == [120, 27, 20, 20]


@pytest.mark.parametrize("joker", ["forced", "free"])
@pytest.mark.parametrize(("box", "points"), [("full-house", 25), ("small-straight", 30), ("large-straight", 40)])
def test_five_alike_are_a_joker_once_their_upper_box_is_filled_too(joker, box, points):
    assert gain(filled("yahtzee", ZERO, FOURS, joker=joker), f"4 4 4 4 4 {box}") == points
    assert gain(filled("yahtzee", FOURS, joker=joker), f"4 4 4 4 4 {box}") == 0


def test_a_forced_joker_goes_in_its_upper_box_else_a_lower_box_else_another_upper_box_for_0():
    filled("yahtzee", ZERO).play("shows 4 4 4 4 4").refuses("fill chance", 'Expected after "fill": fours.')
    filled("yahtzee", ZERO, FOURS).play("shows 4 4 4 4 4").refuses("fill ones", 'cannot enter "fill ones" now')
    assert gain(filled("yahtzee", FOURS, *junk(yahtzee.LOWER)), "4 4 4 4 4 ones") == 0


def test_with_a_free_joker_five_alike_go_in_any_box():
    assert gain(filled("yahtzee", ZERO, joker="free"), "4 4 4 4 4 full-house") == 0
    assert gain(filled("yahtzee", ZERO, FOURS, joker="free"), "4 4 4 4 4 ones") == 0


def test_with_no_joker_five_alike_go_in_any_box_and_still_earn_the_bonus():
    assert gain(filled("yahtzee", FIFTY, FOURS, joker="none"), "4 4 4 4 4 full-house") == 100
    assert gain(filled("yahtzee", FIFTY, joker="none"), "4 4 4 4 4 chance") == 120


def test_yatzy_has_no_joker_and_no_bonus_for_five_alike():
    assert gain(filled("yatzy", "2 2 2 2 2 yatzy", FOURS), "4 4 4 4 4 full-house") == 0


NEAR_63 = ["6 6 6 6 1 sixes", "5 5 5 5 1 fives", "4 4 4 4 1 fours"]
OTHER_LOWER = junk(box for box in yahtzee.LOWER if box != "yahtzee")
JOKER_CARDS = [
    [],
    NEAR_63,
    *([*rest, five] for five in (FIFTY, ZERO) for rest in ([], NEAR_63, [*NEAR_63, *OTHER_LOWER])),
]
VARIANTS = [
    ("yahtzee", {}, "american+forced-joker", JOKER_CARDS),
    ("yahtzee", {"joker": "free"}, "american", JOKER_CARDS),
    ("yahtzee", {"joker": "none"}, "american+no-joker", JOKER_CARDS),
    ("yahtzee", {"joker": "none", "bonus": 0}, "american+no-bonus", JOKER_CARDS),
    ("yatzy", {}, "yatzy-scandinavian", [[], NEAR_63, [*NEAR_63, "2 2 2 2 2 yatzy", *junk(yatzy.SETS)]]),
]


def theirs(box):
    return {"yahtzee": "five_of_a_kind", "pair": "one_pair"}.get(box, box.replace("-", "_"))


@pytest.mark.parametrize(("rules", "options", "name", "cards"), VARIANTS, ids=[row[2] for row in VARIANTS])
def test_legal_boxes_scores_and_bonuses_agree_with_yatzy_solver_on_every_hand(rules, options, name, cards):
    variant = yatzy_solver.Variant(name)
    for turns in cards:
        game, card = filled(rules, *turns, **options), yatzy_solver.Game(variant)
        for turn in turns:
            card.score([int(face) for face in turn[:9].split()], theirs(turn[10:]))
        assert game.scores == [card.total]
        start = game.referee.position()
        for hand in HANDS:
            actions = map(str.split, variant.legal_actions(variant.start_turn(card.state, hand)))
            legal = [words[1] for words in actions if words[0] == "score"]
            expected = {box: variant.apply_score(card.state, hand, box)[1] for box in legal}
            assert gains(start, hand) == expected, (turns, hand)


def gains(start, hand):
    """What the referee adds to the score, for each box that it offers."""
    referee = Referee(start)
    referee.enter(Chose("Ann", "shows", tuple(map(str, hand))))
    shown, (offer,) = referee.position(), referee.offers
    return {
        theirs(fill.words[0]): sum(event.points for event in Referee(shown).enter(fill) if isinstance(event, Scored))
        for fill in offer.moves()
    }


def column(game):
    card = game.referee.rules.panels(game.table)[-1]
    return {line.label: int(line.cells[0]) for line in card.lines if line.cells[0].lstrip("-").isdigit()}


@both
def test_a_box_takes_a_score_with_no_dice_if_dice_could_make_it(rules):
    game = filled(rules, players=2)
    game.refuses("Ann: fill fours 13", 'after "fill fours": 0, 4, 8, 12, 16 or 20')
    game.refuses("Ann: fill sixes 3", "0, 6, 12")
    assert game.play("fill fours 12", "Bob: fill full house 0").scores == [12, 0]
    game.refuses("Ann: fill fours 8", 'cannot enter "fill fours"')


@both
def test_after_dice_a_box_may_be_followed_by_its_score(rules):
    game = filled(rules, players=2).play("roll 6 6 6 5 5")
    game.refuses("Ann: fill chance 27", '"fill chance" scores 28 here, not 27.')
    assert game.play("Ann: fill chance 28").entries[-1] == "Ann: fill chance"
    game.play("1 1 1 2 3 fill ones 3 roll 2 2 3 4 5 fill twos 4 4 4 5 6 fill fours 33356")
    assert (game.scores, game.entries[-1]) == ([32, 15], "Ann: roll 3 3 3 5 6")


def test_a_copied_card_adds_the_upper_bonus_and_takes_the_yahtzee_bonus_as_written():
    game = filled("yahtzee").play(*(f"fill {box} {5 * face}" for face, box in enumerate(yahtzee.UPPER, 1)))
    game.refuses("fill bonus 100", 'cannot enter "fill bonus"')
    game.play("fill yahtzee 50").refuses("fill bonus 150", "100, 200")
    assert game.play("fill bonus 600", "fill chance 30").scores == [105 + 35 + 50 + 600 + 30]
    game.refuses("fill bonus 700", "500 or 600")


@both
def test_chance_cannot_be_copied_as_0(rules):
    filled(rules).refuses("fill chance 0", "a number from 5 to 30")


def test_the_bonus_comes_before_a_yahtzee_box_that_is_copied_last():
    game = filled("yahtzee", *junk(box for box in yahtzee.BOXES if box != "yahtzee"))
    before = game.scores[0]
    game.play("fill bonus 100").refuses("fill yahtzee 0", '"fill yahtzee": 50')
    assert (game.play("fill yahtzee 50").scores, game.winners) == ([before + 150], ["Ann"])


def test_the_card_adds_up_with_its_bonuses_and_rulings():
    game = filled("yahtzee", FIFTY, "3 3 3 3 3 threes", "4 4 4 4 4 fours").play("Ann: score -7 !")
    assert column(game) == {"threes": 15, "fours": 20, "yahtzee": 50, "yahtzee bonus": 200, "rulings": -7}
    assert sum(column(game).values()) == game.scores[0]


@both
def test_a_copied_box_is_no_choice_and_no_roll(rules, log):
    game = filled(rules)
    assert [decision.verb for decision in decisions(game.referee, "Ann", with_others=True)] == ["roll"]
    assert not is_a_choice(game.referee, Chose("Ann", "fill", ("fours", "12")))
    log.new("g", rules=rules, players="Ann")
    log.record("g", "fill fours 12")
    assert (dice(log).dice, log.audit("g").ok) == ((), True)
