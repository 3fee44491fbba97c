"""A verdict comes with a reason from the game's own outcomes, in a player's words."""

import re
from fractions import Fraction

import pytest
from attrs import evolve
from helpers import ROOT

from tablelog.replay import review, whatif
from tablelog.replay.analysis.verdicts import weighing
from tablelog.replay.analysis.verdicts.choices import ChoicePoint
from tablelog.replay.analysis.verdicts.reasons import reason_between, reason_for
from tablelog.replay.analysis.verdicts.whatif import referee_at
from tablelog.replay.logbook import store_of
from tablelog.rules.wording import how_often


@pytest.fixture(autouse=True)
def _quick(monkeypatch):
    monkeypatch.setattr(weighing, "_BUDGET", 6)
    monkeypatch.setattr("tablelog.replay.analysis.verdicts.whatif._PLAYED_BUDGET", 2)


def sample(log, name):
    log.import_file(ROOT / f"samples/{name}.tlog", name="g")


def reasons(log, ref):
    """By each choice, without its player's name or its dice. A first look has the same reasons, and is quick."""
    lines = whatif(log, ref, rough=True, bot="random", games=2).lines
    return {(line.before_dice or line).entry.partition(": ")[2]: line.reason for line in lines}


@pytest.mark.parametrize(
    ("chance", "words"),
    [
        (Fraction(1, 2), "one time in two"),
        (Fraction(4, 9), "four times in nine"),
        (0.49, "49% of the time"),
        (Fraction(1, 36), "about one time in 36"),
        (0.999, "nearly every time"),
        (1, "every time"),
        (0, "never"),
    ],
)
def test_a_chance_is_a_small_fraction_only_where_that_is_exact(chance, words):
    assert how_often(float(chance)) == words


@pytest.mark.parametrize(
    ("name", "at", "move", "reason"),
    [
        ("kirkbuzzer", 34, "stop", "Stop keeps 8."),
        ("kirkbuzzer", 34, "roll", "Rolling wakes the priest one time in two. Otherwise it keeps 10 to 14."),
        ("kirkbuzzer", 61, "stop", "Stop keeps 3 and wins the game."),
        ("pig", 18, "roll", "Rolling loses the 22 one time in six."),
        ("farkle", 17, "roll", "Rolling loses the 1650 points 16% of the time."),
        ("yahtzee", 15, "keep 2 2", "Keeping 2 2 gets another 2 from the next roll 42% of the time."),
        ("yahtzee", 13, "fill fives", "Filling fives scores 20, which is 5 over par for the upper bonus."),
        ("goblin-tribe", 5, "ability secret-stash", "Secret Stash: Nobody can take Snag's last die."),
        (
            "goblin-tribe",
            18,
            "brag",
            "Brag, unaided, steals from the tribe one time in six, borrows from the tribe one time in three, "
            "and loses a die one time in two.",
        ),
        (
            "goblin-tribe",
            14,
            "lend Grub",
            "With the loan, Grub's Move works three times in four. Without it, one time in two.",
        ),
        ("hearts", 5, "play 8C", "Playing 8C leaves the trick to Ann."),
        ("hearts", 5, "play AC", "Playing AC takes the trick."),
        ("hearts", 6, "play JD", "Playing JD leads, with three higher diamonds unplayed."),
    ],
)
def test_a_reason_says_what_the_move_does(log, name, at, move, reason):
    sample(log, name)
    assert reasons(log, f"g@{at}")[move] == reason


def test_a_game_of_your_own_gets_its_reasons_from_its_wording(log):
    log.new("g", rules=str(ROOT / "bench/games/boston.py"), players="Ann, Bob", options={"rounds": 1})
    log.record("g", "6 5 1", "keep 1", "6 6", "keep 6", "6", "2 3 6", "keep 2 3 6")
    found = reasons(log, "g@7")
    assert found["keep 2 3 6"] == "Bob scores +11. Ann wins."
    assert found["keep 6"] == "Bob then rolls 2 dice."
    assert found["keep 3 6"] == (
        "With the roll that follows: Bob scores +10 to +15. Bob wins (one time in three). Ann wins (one time in two)."
    )


def test_the_reason_for_a_card_names_no_other_card(log):
    sample(log, "hearts")
    told = [(move, reason) for at in range(5, 30, 4) for move, reason in reasons(log, f"g@{at}").items() if reason]
    assert len(told) > 10
    for move, reason in told:
        assert re.findall(r"\b(?:10|[2-9AKQJ])[SHDC]\b", reason) == [move.split()[1]]


def test_a_played_roll_is_one_line_with_its_worth_before_and_after_the_dice(log, cli):
    sample(log, "pig")
    assert whatif(log, "g@22").lines[0].luck == "chose to roll: 91%; the 1 made it 45%"
    assert whatif(log, "g@2").lines[0].luck == "before the roll: 54%; the 4 made it 56%"
    assert cli("whatif", "g@22").output.count("Ann: roll") == 1


@pytest.mark.parametrize(("later", "paid_off"), [(["6", "stop"], True), (["1"], False)])
def test_a_bad_gamble_that_paid_off_is_called_that(log, later, paid_off):
    log.new("g", rules="pig", players="Ann, Bob", options={"goal": 50})
    log.record("g", "2 stop", "6 6 6 6 6 6 6 6 2", *later)
    found = whatif(log, "g@12")
    [choice] = [choice for choice in review(log, "g").choices if choice.at == 12]
    assert (found.advice, choice.advice) == ("Stop was best.",) * 2
    assert (found.paid_off, choice.paid_off) == (paid_off, paid_off)


def test_a_swing_that_a_mistake_made_is_told_of_the_player_who_made_it(friday):
    found = review(friday, "friday")
    last = found.turning_points[-1]
    assert (last.who, last.cause, last.choices, last.reason) == ("Cy", "choice", (9,), "It was Cy's own blunder.")
    players = {choice.at: choice.who for choice in found.choices}
    for point in found.turning_points:
        assert {players[at] for at in point.choices} <= {point.who}
        assert point.choices or point.cause != "choice"


def test_a_swing_is_not_called_luck_if_its_choices_were_left_out(friday):
    assert review(friday, "friday", player="Ann").turning_points[-1].reason.endswith("a choice that was not judged.")


def test_luck_is_told_in_wins_and_the_method_in_one_line_unless_more_is_asked_for(friday, cli):
    short, full = (cli("review", "friday", *flags).output for flags in ([], ["--basis"]))
    assert re.search(r"Ann went from \d+% to 100%. Luck gave \d+% of a win", short)
    assert ["Intervals are 95%" in " ".join(each.split()) for each in (short, full)] == [False, True]


def test_a_long_reason_is_told_once_for_all_the_targets_that_share_it(log):
    sample(log, "goblin-tribe")
    scraps = [reason for move, reason in reasons(log, "g@13").items() if move.startswith("scrap")]
    name = scraps[0].partition(", unaided")[0]
    assert scraps[1:] == [f"It works like {name}."] * 3


def test_two_moves_with_the_same_reason_are_given_none(log):
    """Either loot is safe from the alarm, which says nothing of why one is better."""
    sample(log, "kirkbuzzer-alternating")
    location = store_of(log).locate("g")
    loot = location.timeline.steps[8].entry
    moment = ChoicePoint(9, referee_at(location, 8).position(), loot)
    less = evolve(loot, words=("5",))
    assert reason_for(moment, less) == "Loot 5 is safe from the alarm."
    assert reason_between(moment, [loot, less]) is None
