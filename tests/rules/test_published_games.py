"""Two published games, written as a designer would write them. The games that are recorded here are invented."""

from pathlib import Path

import pytest

from tablelog.replay import Refusal, check_rules, play, review, rule_check
from tablelog.rules.search import learning

FOLDER = Path(__file__).parents[2] / "bench" / "games" / "published"
LOVE_LETTER, ZOMBIE_DICE = FOLDER / "love_letter.py", FOLDER / "zombie_dice.py"


@pytest.fixture
def letters(log):
    log.new("g", rules=LOVE_LETTER, players="Ann, Bob, Cy")
    return log


@pytest.mark.parametrize("file", [LOVE_LETTER, ZOMBIE_DICE], ids=lambda file: file.stem)
def test_a_published_game_is_short_and_passes_the_check(file, monkeypatch):
    monkeypatch.setattr(rule_check, "_ENTRIES_FIRST", 300)
    monkeypatch.setattr(rule_check, "_KEY_WORK_FIRST", rule_check._KEY_WORK_EACH)
    lines = file.read_text().splitlines()
    assert (len(lines) < 80, max(map(len, lines)) <= 120, check_rules(file).problems) == (True, True, ())


def test_love_letter_is_recorded_from_what_the_table_sees(letters, cli):
    letters.record("g", "guard Bob baron", "no", "priest Cy", "baron Ann", "lower Ann", "guard", "guard Cy countess")
    assert "Table:" not in cli("record", "g", "yes").output + cli("replay", "g").output
    assert (letters.show("g").winners, letters.audit("g").findings) == (("Bob",), ())


def test_love_letter_for_two_ends_in_a_showdown_after_a_prince_takes_the_card_set_aside(log):
    log.new("g", rules=LOVE_LETTER, players="Ann, Bob")
    log.record("g", "baron", "guard", "king", "handmaid", "guard", "priest Bob", "prince Bob", "baron", "handmaid")
    log.record("g", "countess", "guard Bob priest", "no", "guard Ann priest", "no", "prince Bob", "priest")
    log.record("g", "Ann: reveal guard", "Bob: reveal princess")
    assert log.show("g").winners == ("Bob",)


def test_a_prince_played_beside_the_countess_is_found_out(letters):
    letters.record("g", "prince Bob", "guard", "guard Ann countess", "yes")
    assert [finding.why for finding in letters.audit("g").findings] == [
        'Ann had countess, so "play prince" broke the rules.'
    ]


@pytest.mark.parametrize(
    ("lines", "awaiting"),
    [
        (["handmaid"], "Bob plays a card"),
        (["guard Bob king"], 'Bob chooses "yes" or "no" (does Bob hold king?)'),
        (["baron Cy"], 'Ann reports "lower" (Ann, Cy or nobody)'),
    ],
)
def test_a_prompt_says_what_is_asked_of_a_hand(letters, lines, awaiting):
    letters.record("g", *lines)
    assert letters.show("g").awaiting == awaiting


def test_a_line_that_cannot_be_read_gets_an_example_of_the_awaited_choice(letters):
    letters.record("g", "guard")
    with pytest.raises(Refusal, match="For example: Ann: guess Bob priest"):
        letters.record("g", "princess")


def test_nobody_cuts_in_on_a_turn_that_has_dealt_a_card(letters):
    with pytest.raises(Refusal, match="Expected: Ann plays a card"):
        letters.record("g", "Bob: play handmaid ! out of turn")


def test_an_answer_about_a_hand_is_no_choice_and_the_chart_rests_on_many_games(letters, monkeypatch):
    monkeypatch.setattr(learning, "EFFORT", 0.002)
    letters.record("g", "guard Bob baron", "no")
    found = review(letters, "g", player="Bob")
    assert (found.choices, found.points[0].worth["Ann"].margin < 0.1) == ((), True)


def test_show_and_replay_hide_the_bots_cards_until_the_game_is_over(log, cli):
    log.new("g", rules=LOVE_LETTER, players="Ann, Bob, Cy", practice=True)
    play(log, "g", seat="Ann", bot="random", seed=3)
    [card] = log.show("g").details["hands"]["Bob"]["cards"]
    assert [card in cli(command, "g").output for command in ("show", "replay")] == [False, False]
    assert card in cli("show", "g", "--seat", "Bob").output
    play(log, "g", bot="random", seed=3)
    assert f"Bob: holds {card}" in cli("replay", "g").output


def test_zombie_dice_refills_the_cup_and_a_shared_lead_gets_another_round(log):
    log.new("g", rules=ZOMBIE_DICE, players="Ann, Bob, Cy")
    twelve = ["green brains, green brains, green brains", "g b g b g b", "y b y b y b", "y b r b r b"]
    log.record("g", *twelve, "g b g s r f", "stop", *twelve, "g b g f g f", "stop", "r s r s r s")
    assert (log.show("g").scores, log.show("g").over) == ({"Ann": 13, "Bob": 13, "Cy": 0}, False)
    log.record("g", "g b g f y f", "g s y s r s", "g b r s r s", "stop")
    assert log.show("g").winners == ("Bob",)
