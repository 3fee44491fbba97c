"""A branch that was made with the choice to roll owes that roll."""

import io

import pytest
from helpers import ROOT, entries

from tablelog import replay
from tablelog.events import Head, Intent
from tablelog.replay import Logbook, Refusal
from tablelog.replay.logbook import store_of

OWED = "that roll is owed"


@pytest.fixture
def bold(friday):
    """Bob has 2 and 4, and chooses to roll where he really stopped."""
    friday.branch("friday@6", "bold", instead="Bob: roll")
    return friday


@pytest.fixture
def goblins(log):
    """Grub chooses to roll where Mog really lent him a die."""
    log.import_file(ROOT / "samples/goblin-tribe.tlog", name="g")
    log.branch("g@80", "alone", instead="Grub: roll")
    return log


def test_the_branch_stands_before_the_roll_and_offers_nothing_else(bold):
    with Logbook(bold.path) as reopened:
        state = reopened.show("friday/bold")
    assert (state.at, state.length, state.owed, len(state.offers)) == (5, 5, "Bob: roll", 1)
    assert ("owed" in state.awaiting, state.footing == bold.show("friday@5").footing) == (True, False)
    assert (bold.show("friday@5").owed, bold.audit("friday").ok) == (None, True)


@pytest.mark.parametrize("line", ["Bob: stop", "stop !", "Cy: 3", "Cy: 3 ! out of turn"])
def test_any_other_entry_is_refused_with_the_reason(bold, line):
    with pytest.raises(Refusal, match=OWED):
        bold.record("friday/bold", line)


def test_an_optional_loan_is_refused_but_a_ruling_changes_the_owed_roll(goblins):
    with pytest.raises(Refusal, match=OWED):
        goblins.record("g/alone", "Mog: lend Grub")
    before = goblins.show("g/alone").offers[0]["count"]
    state = goblins.record("g/alone", "table: give 3 from supply to Grub !").state
    assert (state.owed, len(state.offers), state.offers[0]["count"] > before) == ("Grub: roll", 1, True)


def test_notes_and_rulings_pass_and_the_roll_is_owed_until_the_turn_ends(bold):
    bold.record("friday/bold", "note hm", "Ann: score 1 !")
    bold.close()
    assert bold.show("friday/bold").owed == "Bob: roll"
    assert bold.record("friday/bold", "Bob: pass !").state.owed is None
    bold.close()
    assert bold.show("friday/bold").owed is None


@pytest.mark.parametrize(
    ("instead", "why"),
    [
        ("Nobody: roll", "Nobody here is called"),
        ("Cy: roll", 'Cy cannot enter "roll"'),
        ("Bob: 9 roll", "A d6 has no 9"),
    ],
)
def test_a_choice_that_is_not_on_offer_makes_no_branch(friday, instead, why):
    with pytest.raises(Refusal, match=why):
        friday.branch("friday@6", "x", instead=instead)
    assert len(friday.branches("friday")) == 1


def test_entries_may_come_before_the_choice_and_a_note_is_never_one(friday):
    made = friday.branch("friday@3", "x", instead="Ann: 4 roll")
    assert ([told.entry for told in made.entries], made.state.owed) == (["Ann: roll 4"], "Ann: roll")
    assert friday.branch("friday@3", "y", instead="Ann: note let it roll").state.owed is None


def test_a_draw_can_be_owed(goblins):
    assert goblins.branch("g@9", "x", instead="Zit: draw").state.owed == "Zit: draw"
    assert replay.play(goblins, "g/x", seed=1).entries[0].entry.startswith("Zit: draw")


@pytest.mark.parametrize("follow", [None, "main"])
def test_bots_make_the_owed_roll(goblins, follow):
    played = replay.play(goblins, "g/alone", follow=follow, seed=1)
    assert (played.entries[0].entry[:10], goblins.audit("g").ok) == ("Grub: roll", True)


def test_following_does_not_reuse_the_stop_that_the_roll_replaced(friday):
    for seed in range(8):
        friday.branch("friday@6", f"b{seed}", instead="Bob: roll")
        played = replay.play(friday, f"friday/b{seed}", follow="main", seed=seed).entries
        assert played[0].entry.startswith("Bob: roll")
        assert [told.entry for told in played if not told.simulated] == entries(friday, "friday")[6:]


def test_studies_start_with_the_owed_roll(log):
    log.new("g", rules="kirkbuzzer", players="Ann, Bob, Cy", options={"rounds": 1})
    log.record("g", "1 stop 1 stop 6 5 stop")
    log.branch("g", "rash", instead="Cy: roll")
    assert replay.chances(log, "g@6", games=100).win["Cy"].p == 1
    assert replay.chances(log, "g/rash", games=100).win["Cy"].p < 0.9
    assert replay.whatif(log, "g/rash", games=100).lines[0].worth["Cy"].p < 0.9
    assert replay.review(log, "g/rash", games=100).points[-1].worth["Cy"].p < 0.9


def test_undo_returns_to_the_choice_and_then_takes_it_back(bold):
    assert bold.record("friday/bold", "1").state.owed is None
    assert bold.undo("friday/bold").state.owed == "Bob: roll"
    undone = bold.undo("friday/bold")
    assert (undone.state.at, undone.state.owed, undone.changes[0].removed) == (5, None, ("Bob: roll",))
    assert bold.restore("friday/bold~1").state.owed == "Bob: roll"
    assert bold.restore("friday/bold@4").state.owed is None


def test_a_branch_of_the_branch_inherits_the_choice_unless_it_replaces_it(bold):
    assert bold.branch("friday/bold", "copy").state.owed == "Bob: roll"
    assert bold.branch("friday/bold", "debt", options={"debt": True}).state.owed == "Bob: roll"
    bold.record("friday/bold", "1")
    assert bold.branch("friday/bold@6", "meek", instead="Bob: stop").state.scores["Bob"] == 6
    assert bold.show("friday/meek@5").owed is None


def test_the_choice_moves_with_the_entries_of_a_correction(bold):
    state = bold.amend("friday/bold@1", "Ann: 1", insert=True).state
    assert (state.at, state.owed) == (6, "Bob: roll")
    state = bold.edit("friday/bold", bold.export("friday/bold").replace("Ann: roll 1\n", "")).state
    assert (state.at, state.owed) == (5, "Bob: roll")
    bold.rename("friday", "Rob", player="Bob")
    bold.rename("friday/bold", "brave")
    assert (bold.show("friday/brave").owed, bold.audit("friday").ok) == ("Rob: roll", True)


def test_a_correction_that_leaves_no_such_roll_is_refused_until_the_choice_is_dropped(bold):
    with pytest.raises(Refusal, match='"Bob: roll", no longer fits'):
        bold.amend("friday/bold@5", "2", anyway=True)
    assert bold.amend("friday/bold@5", "2", later=[{"at": 6, "how": "delete"}]).state.owed is None


def test_amending_the_roll_into_another_choice_drops_the_old_one(bold):
    bold.record("friday/bold", "1")
    bold.amend("friday/bold@6", "3")
    assert bold.show("friday/bold@5").owed == "Bob: roll"
    bold.amend("friday/bold@6", "stop")
    assert bold.show("friday/bold@5").owed is None


def test_jsonl_keeps_the_choice_and_tlog_has_a_comment(bold):
    text = bold.export("friday", "jsonl")
    bold.import_file(io.BytesIO(text.encode()), name="copy")
    assert bold.show("copy/bold").owed == "Bob: roll"
    assert bold.export("friday/bold").endswith("Bob: roll 4\n# chosen here: Bob: roll\n")


def test_the_audit_names_a_choice_that_was_never_on_offer(friday):
    location = store_of(friday).locate("friday")
    head = Head("", "odd", 1, location.timeline.seqs[5], 5, "branch", "main", False, None, (Intent(5, "Cy", "roll"),))
    location.journal.write(lambda batch: batch.add(head))
    assert [problem.why for problem in friday.audit("friday").problems] == [
        'The choice "Cy: roll" is not on offer at @5.'
    ]
