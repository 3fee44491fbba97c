"""Where a branch was made, and carrying its origin's later corrections over."""

import io
import shutil

import pytest
from helpers import ROOT, entries

from tablelog import replay
from tablelog.replay import Logbook, Refusal


@pytest.fixture
def greedy(friday):
    friday.branch("friday@9", "greedy", instead="Cy: 4 stop")
    return friday


def info(log, name="greedy", game="friday"):
    return next(branch for branch in log.branches(game) if branch.name == name)


@pytest.mark.parametrize(
    "how",
    [{}, {"instead": "1 stop"}, {"instead": "Bob: roll"}, {"instead": "1 roll"}, {"options": {"debt": True}}],
    ids=str,
)
def test_made_at_is_the_position_that_was_named_whatever_happens_later(friday, how):
    friday.branch("friday@6", "greedy", **how)
    replay.play(friday, "friday/greedy", seed=1)
    friday.amend("friday@2", "1")
    assert [(branch.made_at, branch.corrected_at) for branch in friday.branches("friday")] == [(0, None), (6, 2)]
    assert info(friday).shared == 1


def test_an_imported_branch_was_made_where_its_simulated_entries_begin(friday):
    friday.branch("friday@6", "bots")
    replay.play(friday, "friday/bots", seed=1)
    friday.import_file(io.BytesIO(friday.export("friday/bots").encode()), name="copy")
    assert info(friday, "simulated", "copy").made_at == 6


def test_made_at_is_read_from_an_old_log(db):
    shutil.copyfile(ROOT / "tests/fixtures/format-1/log.db", db)
    with Logbook(db) as log:
        main, *others = log.branches("kirkbuzzer", archived=True)
    assert (main.made_at, bool(others)) == (0, True)
    assert all(0 <= branch.made_at <= main.entries for branch in others)


@pytest.mark.parametrize(
    ("ref", "change", "at"),
    [
        ("friday@2", {"line": "1"}, 2),
        ("friday@2", {"line": "1 2"}, 2),
        ("friday@4", {"line": "1", "insert": True}, 5),
        ("friday@4", {"delete": True}, 4),
        ("friday@8", {"line": "2"}, 8),
    ],
)
def test_carry_brings_the_correction_and_keeps_the_branchs_own_entries(greedy, ref, change, at):
    greedy.amend(ref, **change)
    assert info(greedy).corrected_at == at
    greedy.carry("friday/greedy")
    assert entries(greedy, "friday/greedy") == [*entries(greedy, "friday")[:-1], "Cy: roll 4", "Cy: stop"]
    assert (info(greedy).made_at, info(greedy).corrected_at, greedy.audit("friday").ok) == (9, None, True)


def test_a_second_correction_and_a_restore_can_be_carried_too(greedy):
    for face in "12":
        greedy.amend("friday@2", face)
        assert greedy.carry("friday/greedy").changes[0].added == (f"Ann: roll {face}",)
    greedy.restore("friday~2")
    assert greedy.carry("friday/greedy").state.scores["Ann"] == 8


def test_changes_that_leave_the_inherited_entries_alone_are_nothing_to_carry(greedy):
    greedy.amend("friday@9", "2 stop")
    greedy.rename("friday", "Rob", player="Bob")
    greedy.undo("friday@10")
    greedy.amend("friday@2", "5")
    assert info(greedy).corrected_at is None
    with pytest.raises(Refusal, match="main has no correction to carry over"):
        greedy.carry("friday/greedy")
    with pytest.raises(Refusal, match="not made from another branch"):
        greedy.carry("friday")


def test_what_the_branch_changed_for_itself_stays(greedy):
    greedy.amend("friday/greedy@2", "1")
    greedy.amend("friday/greedy@4", "6")
    greedy.amend("friday@2", "1")
    assert info(greedy).corrected_at is None
    greedy.amend("friday@5", "3")
    assert greedy.carry("friday/greedy").state.scores == {"Ann": 4, "Bob": 9, "Cy": 11}


def test_a_carry_that_the_branchs_own_entries_do_not_fit_is_settled_like_an_amendment(greedy):
    greedy.amend("friday@8", "4")
    with pytest.raises(Refusal, match='Entry @10, "Cy: stop", no longer fits'):
        greedy.carry("friday/greedy")
    done = greedy.carry("friday/greedy", later=[{"at": 10, "how": "cut"}], key="k")
    assert (done.state.at, greedy.carry("friday/greedy", key="k")) == (9, done)


def test_an_owed_roll_is_still_owed_after_a_carry(friday):
    friday.branch("friday@6", "bold", instead="Bob: roll")
    friday.amend("friday@5", delete=True)
    state = friday.carry("friday/bold").state
    assert (state.at, state.owed) == (4, "Bob: roll")


def test_the_list_says_what_was_corrected_and_how_to_carry_it_over(greedy, cli):
    greedy.amend("friday@2", "1")
    printed = cli("branches", "friday").stdout
    assert "from @9; main was since corrected at @2" in printed
    assert 'tablelog carry "friday/greedy"' in printed
    assert "+ @2 Ann: roll 1" in cli("carry", "friday/greedy").stdout
