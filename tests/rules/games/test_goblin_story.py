"""Goblin Tribe is told as a story, from the same stored events."""

import pytest
from helpers import ROOT


@pytest.fixture
def says(log):
    log.import_file(ROOT / "samples/goblin-tribe.tlog", name="g")
    return {told.at: told.says for turn in log.replay("g").turns for told in turn.entries}


def test_what_was_tried_comes_first_and_repaid_loans_last(says):
    assert says[43] == (
        "Mog brags, and it goes well (6).",
        "Mog steals a die from the tribe.",
        "Mog repays a die each to Grub, Snag and Zit.",
    )


def test_an_attack_and_the_new_chief_are_told_by_their_6s(says):
    assert says[64][0] == "The invaders break through, with three 6s against one."
    assert says[84][0] == "The tribe holds them off: they roll no 6."
    assert says[89] == ("Mog is the new chief, with two 6s against one.",)


@pytest.mark.parametrize(
    ("faces", "how"),
    [
        ("1 1 1 4 6", "level on 6s, and ahead on 4s and 5s, one against none."),
        ("1 1 1 1 6", "level on the roll, and with the larger pool, 5 against 1."),
    ],
)
def test_a_close_roll_for_chief_says_what_settled_it(log, says, faces, how):
    log.branch("g@87", "close")
    assert log.record("g/close", f"Mog: roll {faces}", "Zit: roll 2").entries[-1].says[-1].endswith(how)
