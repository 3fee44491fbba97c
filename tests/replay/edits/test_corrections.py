import pytest
from helpers import ROOT

from tablelog.replay import Logbook, Refusal


def entries(log, ref="friday"):
    return [told for turn in log.replay(ref).turns for told in turn.entries]


def test_undo_changes_the_log_as_well_as_the_table_and_only_appends(friday):
    before = friday.export("friday", "jsonl").splitlines()[:-1]
    assert friday.undo("friday").changes[0].removed == ("Cy: stop",)
    with Logbook(friday.path) as reopened:
        assert (reopened.show("friday").over, "Cy: stop" in reopened.export("friday")) == (False, False)
        assert reopened.export("friday", "jsonl").splitlines()[: len(before)] == before


def test_undoing_lines_goes_back_one_line_at_a_time(friday):
    assert [friday.undo("friday", line=True).state.at for _ in range(3)] == [6, 3, 0]
    with pytest.raises(Refusal, match="no entry to take back"):
        friday.undo("friday")


def test_amend_keeps_the_later_entries_with_their_times_and_says_what_changed(friday):
    times = [told.time for told in entries(friday)]
    done = friday.amend("friday@2", "Ann: 1")
    found = {(d.what, d.of): (d.left, d.right) for d in done.outcome}
    assert (found["scores", "Ann"], found["winners", None]) == ((8, 4), (["Ann"], ["Cy"]))
    friday.amend("friday@1", "Ann: 2")
    assert [told.time for told in entries(friday)][2:] == times[2:]


def test_amend_inserts_and_deletes(friday):
    assert friday.amend("friday@4", "Bob: 6", insert=True).state.scores["Bob"] == 12
    assert friday.amend("friday@1", delete=True).state.scores["Ann"] == 5
    assert friday.amend("friday@0", "note first", insert=True).state.at == 10


def test_amend_at_a_turn_takes_its_first_entry(friday):
    assert friday.amend("friday@r1t2", "5").changes[0].json() == {
        "at": 4,
        "removed": ["Bob: roll 2"],
        "added": ["Bob: roll 5"],
    }


def test_an_amendment_that_a_later_entry_does_not_fit_names_it_and_changes_nothing(friday):
    seal = friday.audit("friday").seal
    with pytest.raises(Refusal, match='Entry @3, "Ann: stop", no longer fits'):
        friday.amend("friday@2", "Ann: 3")
    assert friday.audit("friday").seal == seal


def test_amend_lists_later_rulings_and_one_that_is_no_longer_needed_is_harmless(log):
    log.new("g", rules="goblin-tribe", players="A, B, C, D")
    log.record("g", "ability sleazy ability preacher ability connected ability trap", "order A B C D")
    log.record("g", "scrap B 1", "B: brag 6 ! miscounted")
    log.amend("g@7", "A: 1")
    done = log.amend("g@6", "A: brag")
    assert ([told.at for told in done.later_rulings], log.audit("g").ok) == ([9], True)


def test_edit_changes_the_header_and_many_entries_in_one_write(friday):
    times = [told.time for told in entries(friday)]
    text = (
        friday.export("friday").replace("rounds=1", "rounds=2").replace("roll 5", "roll 1").replace("roll 6", "roll 5")
    )
    done = friday.edit("friday", text)
    assert ([change.at for change in done.changes], done.state.over) == ([0, 2, 7], False)
    assert [told.time for told in entries(friday)][2:6] == times[2:6]
    assert friday.audit("friday").ok


def test_edit_shares_the_entries_before_its_first_change_and_writes_nothing_for_none(friday):
    rows = friday.audit("friday").rows
    assert (friday.edit("friday", friday.export("friday")).changes, friday.audit("friday").rows) == ((), rows)
    friday.edit("friday", friday.export("friday").replace("Cy: roll 1", "Cy: roll 2"))
    assert friday.audit("friday").rows == rows + 3


def test_history_lists_every_write_and_restore_goes_back_to_any(friday):
    friday.amend("friday@2", "1")
    assert [(write.ago, write.why, write.at) for write in friday.history("friday")] == [
        (4, "new", 0),
        (3, "record", 3),
        (2, "record", 6),
        (1, "record", 9),
        (0, "amend", 9),
    ]
    assert friday.show("friday~1").scores["Ann"] == friday.restore("friday~1").state.scores["Ann"] == 8
    assert friday.restore("friday~1").state.scores["Ann"] == 4


def test_audit_lists_corrections_with_what_they_replaced(friday):
    friday.amend("friday@2", "1")
    friday.undo("friday")
    report = friday.audit("friday")
    assert [(c.why, c.changes[0].removed, c.changes[0].added) for c in report.corrections] == [
        ("amend", ("Ann: roll 5",), ("Ann: roll 1",)),
        ("undo", ("Cy: stop",), ()),
    ]


@pytest.mark.parametrize("sample", ["goblin-tribe", "freeform", "kirkbuzzer-alternating"])
def test_a_whole_game_can_be_undone_and_restored(log, sample):
    end = log.import_file(ROOT / f"samples/{sample}.tlog", name="g").state
    while log.undo("g").state.at:
        pass
    assert (log.restore(f"g~{end.at}").state.winners, log.audit("g").ok) == (end.winners, True)


def test_a_spare_ruling_does_not_let_an_amendment_invent_a_turn(log):
    log.new("g", rules="kirkbuzzer", players="Ann, Bob, Cy")
    log.record("g", "Ann: 1 2 3 ! wow", "Ann: stop")
    with pytest.raises(Refusal, match="would be out of turn"):
        log.amend("g@2", "Ann: 4 6", insert=True)
