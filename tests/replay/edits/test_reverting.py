"""Taking one correction back leaves everything that was written since."""

import random

import pytest
from helpers import entries

from tablelog.replay import Refusal


@pytest.fixture
def cards(log):
    log.new("g", rules="freeform", players="Ann, Bob")
    log.record("g", "Ann: score 5", "Bob: score 7", "Ann: score 1")
    return log


def points(log, ref="g"):
    return [int(entry.split()[-1]) for entry in entries(log, ref)]


def effects(log):
    return [write.effect for write in log.history("g") if write.effect]


@pytest.mark.parametrize(
    "correct",
    [
        lambda log: log.amend("g@2", "Bob: score 70"),
        lambda log: log.amend("g@2", "Bob: score 3", insert=True),
        lambda log: log.amend("g@1", delete=True),
        lambda log: log.undo("g"),
        lambda log: log.undo("g", line=True),
        lambda log: log.restore("g@1"),
        lambda log: log.edit("g", log.export("g").replace("score 5", "score 6").replace("score 1", "score 2")),
    ],
)
def test_any_correction_is_undone_alone_and_only_once(cards, correct):
    correct(cards)
    cards.record("g", "Bob: score 9", "Ann: score 8")
    cards.revert("g~1")
    assert points(cards) == [5, 7, 1, 9, 8]
    assert effects(cards) == ["reverted", "stands"]
    with pytest.raises(Refusal, match="undone already"):
        cards.revert("g~2")
    assert cards.audit("g").ok


def test_later_corrections_of_other_entries_stay(cards):
    cards.amend("g@2", delete=True)
    cards.amend("g@1", "Ann: score 50")
    cards.amend("g@2", "Ann: score 10")
    cards.amend("g@0", "Bob: score 2", insert=True)
    cards.revert("g~3")
    assert points(cards) == [2, 50, 7, 10]


def test_a_correction_that_was_corrected_again_is_not_taken_back(cards):
    cards.amend("g@2", "Bob: score 8")
    cards.amend("g@2", "Bob: score 9")
    assert effects(cards) == ["overwritten", "stands"]
    with pytest.raises(Refusal, match="corrected again"):
        cards.revert("g~1")
    cards.revert("g")
    cards.revert("g~2")
    assert points(cards) == [5, 7, 1]


def test_an_entry_that_was_recorded_again_is_not_put_back_twice(cards):
    cards.undo("g")
    cards.record("g", "Bob: score 4", "Ann: score 1")
    assert effects(cards) == ["reverted"]


def test_an_entry_is_still_missing_when_its_text_was_added_elsewhere(cards):
    cards.amend("g@1", delete=True)
    cards.amend("g@3", "Ann: score 5", insert=True)
    assert effects(cards) == ["stands", "stands"]
    cards.revert("g~1")
    assert points(cards) == [5, 7, 1, 5]


def test_a_rename_is_taken_back_on_every_branch(cards):
    cards.branch("g@2", "b")
    cards.rename("g", "Anna", player="Ann")
    cards.record("g", "Anna: score 4")
    cards.revert("g~1")
    assert [cards.show(ref).scores for ref in ("g", "g/b")] == [{"Ann": 10, "Bob": 7}, {"Ann": 5, "Bob": 7}]
    assert effects(cards) == ["reverted", "stands"]


def test_an_entry_comes_back_under_its_players_new_name(cards):
    cards.amend("g@1", delete=True)
    cards.rename("g", "Anna", player="Ann")
    cards.revert("g~1")
    assert cards.show("g").scores == {"Anna": 6, "Bob": 7}


def test_an_edit_of_the_header_is_taken_back(cards):
    cards.edit("g", cards.export("g").replace("players:", "title: Oops\nplayers:"))
    cards.record("g", "Bob: score 2")
    assert (cards.revert("g~1").state.title, points(cards)) == ("", [5, 7, 1, 2])


def test_the_rulings_that_a_correction_made_go_with_it(log):
    log.new("g", rules="pig", players="Ann, Bob")
    log.record("g", "4 stop 3 stop 2 stop")
    before = entries(log)
    log.amend("g@3", delete=True, later=[{"at": 4, "how": "delete"}], anyway=True)
    assert any("!" in entry for entry in entries(log))
    log.revert("g")
    assert entries(log) == before


def test_later_play_that_would_no_longer_fit_changes_nothing(log):
    log.new("g", rules="pig", players="Ann, Bob")
    log.record("g", "4 1")
    log.amend("g@2", "2")
    log.record("g", "stop")
    with pytest.raises(Refusal, match="no longer fits"):
        log.revert("g~1")
    assert log.show("g").scores["Ann"] == 6


def test_a_plain_write_is_no_correction(cards, cli):
    assert "corrected no entry" in cli("revert", "g", status=1).stderr


@pytest.mark.parametrize("seed", range(10))
def test_corrections_taken_back_in_any_order_leave_what_was_recorded(log, seed):
    rng, numbers = random.Random(seed), iter(range(1, 1000))
    log.new("g", rules="freeform", players="Ann")
    recorded = []
    for _ in range(12):
        recorded += [next(numbers), next(numbers)]
        log.record("g", *(f"Ann: score {number}" for number in recorded[-2:]))
        how = rng.choice([{}, {"insert": True}, {"delete": True}])
        log.amend(
            f"g@{rng.randint(1, log.show('g').at)}", None if "delete" in how else f"Ann: score {next(numbers)}", **how
        )
    for _ in range(12):
        standing = [write for write in log.history("g") if write.why == "amend" and write.effect == "stands"]
        log.revert(f"g~{rng.choice(standing).ago}")
    assert points(log) == recorded


def test_the_keep_of_a_plain_stop_follows_a_corrected_die_and_a_spoken_one_does_not(log):
    log.new("g", rules="farkle", players="Ann, Bob", options={"opening": 0})
    log.record("g", "1 5 2 3 3 6", "stop", "1 5 2 3 3 6", "keep 1 5", "stop")
    log.amend("g@1", "1 5 5 3 3 6")
    log.amend("g@4", "1 5 5 3 3 6")
    assert log.show("g").scores == {"Ann": 200, "Bob": 150}
    log.revert("g~1")
    assert log.show("g").scores == {"Ann": 150, "Bob": 150}


def test_new_play_that_only_starts_with_the_same_die_is_not_taken_for_the_dropped_play(log):
    log.new("g", rules="pig", players="Ann, Bob")
    log.record("g", "4 3 stop")
    log.record("g", "5 6 stop", "2 stop")
    log.restore("g~1")
    log.record("g", "5 4 stop")
    assert log.revert("g~1").state.scores == {"Ann": 9, "Bob": 20}


def test_going_back_past_a_rename_takes_it_back_on_every_branch(cards):
    cards.branch("g@2", "b")
    cards.rename("g", "Rob", player="Bob")
    cards.restore("g~1")
    assert [cards.show(ref).players for ref in ("g", "g/b")] == [("Ann", "Bob")] * 2
