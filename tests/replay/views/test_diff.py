"""Comparing covers whatever `show` draws."""

import itertools
import re

import pytest
from helpers import SAMPLES, rules_file

from tablelog.cli.drawing import console, table_picture
from tablelog.replay.views.diff import differences, in_words


def words(log, left, right):
    return {title: (one, other) for title, one, other in in_words(log.diff(left, right).differences)}


def test_the_turn_in_progress_is_compared(log):
    log.new("g", rules="farkle", players="Ann, Bob")
    log.record("g", "1 5 5 2 3 6", "keep 5")
    log.branch("g@2", "b", instead="keep 1 5 5")
    assert words(log, "g", "g/b")["This turn: At stake"] == ("50", "200")


def test_an_owed_roll_is_a_difference(friday):
    friday.branch("friday@9", "b", instead="Cy: roll")
    assert "owed" in words(friday, "friday@8", "friday/b")["What comes next"][1]


def test_a_card_is_compared_box_by_box(log, cli):
    log.new("g", rules="yahtzee", players="Ann, Bob")
    log.record("g", "shows 6 6 6 6 1 fill sixes")
    log.branch("g@2", "b", instead="fill chance")
    found = words(log, "g", "g/b")
    assert (found["Ann: sixes"], found["Ann: chance"]) == (("24", "none"), ("none", "25"))
    assert "Ann: sixes: 24 -> none" in cli("amend", "g@2", "fill chance").output


def test_two_sheets_with_the_same_totals_differ_by_their_rows(log):
    log.new("g", rules="freeform", players="Ann")
    log.record("g", "Ann: score 1", "Ann: score 2")
    log.branch("g@1", "b", instead="Ann: score 2\nAnn: score 1")
    assert words(log, "g", "g/b")["Row 1: Ann"] == ("1", "2")


def drawn(state):
    """Without what tells of the last entry, and not of the table."""
    screen = console()
    with screen.capture() as text:
        screen.print(table_picture(state, with_sheet=True))
    lines = [line for line in text.get().splitlines()[1:] if not line.startswith("Last:")]
    return re.sub(r"\s+", "", re.sub(r"(?<=\d)\s+[-+][\d.]+|─", "", "\n".join(lines)))


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
def test_positions_that_are_drawn_differently_never_compare_as_the_same(log, sample):
    end = log.import_file(sample, name="g").state.at
    states = [log.show(f"g@{at}") for at in range(end + 1)]
    pictures = list(map(drawn, states))
    for one, other in itertools.combinations(range(end + 1), 2):
        if other - one < 8 and pictures[one] != pictures[other]:
            assert in_words(differences(states[one], states[other])), (one, other)


def test_a_choice_is_compared_even_where_the_rules_show_nothing_of_it(log, tmp_path):
    turn = "await play.offer(Take(player, 'keep', await play.roll(player, 3))); await play.roll(player, 1)"
    log.new("g", rules=rules_file(tmp_path / "mine.py", turn), players="Ann, Bob")
    log.record("g", "6 2 3", "keep 6")
    log.branch("g@2", "b", instead="keep 3")
    assert words(log, "g", "g/b") == {"This turn: Chosen": ("keep 6", "keep 3")}
