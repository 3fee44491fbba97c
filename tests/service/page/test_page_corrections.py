"""Correcting on the page, in real Chromium."""

import re

import pytest
from helpers import ROOT, entries, new_at_version
from playwright.sync_api import expect


def correct(scribe, entry):
    scribe.tap("Entries", wait=False)
    scribe.key(re.compile(entry), "dialog").last.click(delay=450)
    scribe.key("Replace").wait_for()


@pytest.fixture
def looted(log, served, phone):
    log.new("g", rules="kirkbuzzer-alternating", players="Ann, Bob")
    scribe = phone(f"{served.url}/#game=g&view=record")
    scribe.tap(6, 2, 5, 4)
    return scribe


def test_loot_all_follows_a_corrected_die(log, looted):
    looted.tap("Loot all")
    correct(looted, "Ann: roll 5")
    looted.tap(3, within="dialog")
    looted.shows("Ann: roll 5 → Ann: roll 3", "dialog")
    assert log.show("g").details["loot"] == {"Ann": [6, 3]}


def test_a_later_entry_that_no_longer_fits_is_changed_in_the_same_write(log, looted):
    log.record("g", "loot 5", "loot 4")
    looted.shows("Bob: loot 4", ".last")
    writes = len(log.history("g"))
    correct(looted, "Ann: roll 5")
    looted.tap(3, within="dialog")
    expect(looted.key("Save all")).to_be_disabled()
    looted.tap("Change @5", "Loot some…", "Die 2, showing 3", "Loot 3", "Save all", within="dialog")
    looted.shows("Corrected", "dialog")
    assert (entries(log)[4:], len(log.history("g"))) == (["Ann: loot 3", "Bob: loot 4"], writes + 1)


def test_later_rolls_of_a_changed_pool_are_kept_as_rulings(log, served, phone):
    log.import_file(ROOT / "samples/goblin-tribe.tlog", name="whole")
    log.branch("whole@45", "b")
    viewer = phone(f"{served.url}/#game=whole&branch=b&view=replay&at=15")
    viewer.tap("Correct")
    viewer.tap(5, 4, within="dialog")
    viewer.shows("Kept as a ruling", "dialog")
    viewer.tap("Save all")
    viewer.shows("Corrected", "dialog")
    assert any(entry.endswith("! miscounted") for entry in entries(log, "whole/b"))


def test_the_sheet_starts_from_the_entrys_own_actor_and_has_an_undo(log, served, phone):
    new_at_version(log, "g", 1, "Ann, Bob")
    log.record("g", "Bob: roll 1 2")
    scribe = phone(f"{served.url}/#game=g&view=record")
    scribe.shows("Bob: roll 1 2", ".board")
    correct(scribe, "Bob: roll")
    scribe.tap(1, 4, "Undo", 3, "Done", within="dialog")
    scribe.shows("Corrected", "dialog")
    assert entries(log) == ["Bob: roll 1 3"]


def test_a_correction_goes_through_though_another_phone_has_recorded(log, table):
    scribe = table()
    scribe.tap(3, 5)
    correct(scribe, "Ann: roll 3")
    log.record("g", "stop")
    scribe.tap(2, within="dialog")
    scribe.shows("Corrected", "dialog")
    assert log.show("g").scores["Ann"] == 7


def test_an_entry_that_was_changed_elsewhere_is_not_overwritten(log, table):
    scribe = table()
    scribe.tap(3, 5)
    correct(scribe, "Ann: roll 3")
    log.amend("g@1", "1")
    scribe.tap(2, within="dialog")
    scribe.shows("has been changed or removed since", "dialog")
    assert entries(log)[0] == "Ann: roll 1"


def test_a_correction_follows_an_entry_that_has_moved_and_is_taken_back_after_later_play(log, table):
    scribe = table()
    scribe.tap(3, 5, "Stop", 2, 4)
    correct(scribe, "Bob: roll 4")
    log.amend("g@1", "1", insert=True)
    scribe.tap(6, within="dialog")
    scribe.shows("@6 Bob: roll 4 → Bob: roll 6", "dialog")
    log.record("g", "stop")
    scribe.tap("Take it back")
    scribe.shows("Taken back:@6 Bob: roll 6 → Bob: roll 4", "dialog")
    assert entries(log)[4:] == ["Bob: roll 2", "Bob: roll 4", "Bob: stop"]


@pytest.mark.needs_a_server
def test_after_a_lost_reply_the_sheet_takes_no_other_die_and_reports_what_was_saved(log, table):
    scribe = table()
    scribe.tap(3, 5)
    correct(scribe, "Ann: roll 3")

    def lose_reply(route):
        answer = route.fetch()
        return route.fulfill(response=answer) if "preview" in route.request.post_data else route.abort()

    scribe.page.route("**/amend", lose_reply)
    scribe.tap(2, within="dialog", wait=False)
    scribe.shows("Trying again", "dialog")
    scribe.key(6, "dialog").dispatch_event("click")
    scribe.page.unroute_all(behavior="ignoreErrors")
    scribe.shows("Ann: roll 3 → Ann: roll 2", "dialog")
    assert [write.why for write in log.history("g")].count("amend") == 1


def test_ones_own_correction_does_not_hold_a_roll_that_is_half_entered(log, table):
    scribe = table()
    scribe.tap(3, 4, 4, 1, 2)
    correct(scribe, "Ann: roll 3")
    scribe.tap(5, "Done", within="dialog", wait=False)
    scribe.tap(6)
    assert (entries(log)[0], entries(log)[-1]) == ("Ann: roll 5", "priest: roll 1 2 6")


@pytest.fixture
def scribe_after(log, served, phone):
    def start(rules, *lines, players="Ann, Bob"):
        log.new("g", rules=rules, players=players)
        log.record("g", *lines)
        scribe = phone(f"{served.url}/#game=g&view=record", 375, 553)
        scribe.shows("Saved", ".saved")
        return scribe

    return start


@pytest.mark.parametrize(("verb", "setting"), [("roll", "true"), ("shows", "false")])
def test_dice_keep_their_kind_whatever_the_last_dice_setting_is(log, scribe_after, verb, setting):
    scribe = scribe_after("yahtzee", f"Ann: {verb} 1 1 2 3 3", "fill ones")
    if setting == "true":
        scribe.tap("Last dice only")
    correct(scribe, f"Ann: {verb}")
    scribe.tap(1, 2, 3, 4, 6, "Done", within="dialog")
    assert entries(log) == [f"Ann: {verb} 1 2 3 4 6", "Ann: fill ones"]
    expect(scribe.key("Last dice only")).to_have_attribute("aria-pressed", setting)


def test_the_sheet_turns_a_roll_into_last_dice_when_asked_and_leaves_the_setting(log, scribe_after):
    scribe = scribe_after("yahtzee", "Ann: roll 1 1 2 3 3", "fill ones")
    correct(scribe, "Ann: roll")
    scribe.tap(1, "Last dice only", 2, 3, 4, 6, "Done", within="dialog")
    assert entries(log)[0] == "Ann: shows 1 2 3 4 6"
    scribe.page.reload()
    expect(scribe.key("Last dice only")).to_have_attribute("aria-pressed", "false")


@pytest.mark.parametrize(
    ("rules", "lines", "taps", "saved"),
    [
        ("farkle", ["1 2 3 4 6 6", "keep 1", "Ann: 5 2 3 ! one fell"], "1 2 4 Done", "roll 1 2 4 ! one fell"),
        ("farkle", ["Ann: 5 2 3 ! one fell"], "1 2 3 4 6 5 Done", "roll 1 2 3 4 6 5"),
        ("farkle", ["Ann: 5 2 3 ! cocked; miscounted"], "1 2 3 4 6 5 Done", "roll 1 2 3 4 6 5 ! cocked"),
        ("farkle", ["1 1 1 5 5 2", "keep 1 1 1 5 5", "Ann: 5 2 !"], "1 3 Done", "roll 1 3 !"),
        ("yahtzee", ["Ann: 1 2 3 4 5 6 ! extra"], "6 5 4 3 2 1 Done", "roll 6 5 4 3 2 ! extra (1 not counted)"),
        ("yahtzee", ["Ann: 1 2 3 4 5 6 ! extra"], "6 5 4 3 2 Done", "roll 6 5 4 3 2"),
        ("pig", ["Ann: 3 ! off the table"], "4", "roll 4 ! off the table"),
        ("pig", ["Bob: 3 ! out of turn"], "4", "roll 4 ! out of turn"),
        ("pig", ["Bob: 3 ! could not wait"], "4", "roll 4 ! could not wait"),
        ("farkle", ["Bob: 1 2 ! miscounted"], "1 2 3 4 6 5 Done", "roll 1 2 3 4 6 5 ! out of turn"),
        ("pig", ["Ann: score 5 ! a bet"], "4", "roll 4"),
    ],
)
def test_a_corrected_entry_keeps_its_ruling_as_far_as_that_applies(log, scribe_after, rules, lines, taps, saved):
    scribe = scribe_after(rules, *lines)
    actor = lines[-1].split(":")[0]
    correct(scribe, f"{actor}: .*!")
    scribe.tap(*(int(tap) if tap.isdigit() else tap for tap in taps.split()), within="dialog")
    scribe.shows("Corrected", "dialog")
    assert entries(log)[-1] == f"{actor}: {saved}"


def test_entries_that_are_added_before_a_misfit_gather_until_it_fits(log, scribe_after):
    scribe = scribe_after("pig", "4 1 6 5 stop 3 stop")
    correct(scribe, "Ann: roll 1")
    scribe.tap(2, within="dialog")
    scribe.tap("Change @3", "Add before", 5, within="dialog")
    scribe.shows("Added so far: Ann: roll 5", "dialog")
    scribe.page.get_by_label("Or type it").fill("stpo")
    scribe.page.keyboard.press("Enter")
    scribe.shows("Added so far: Ann: roll 5 / stpo", "dialog")
    scribe.tap("Drop the last", within="dialog")
    expect(scribe.key("Stop", "dialog")).to_be_visible()
    scribe.tap("Back", within="dialog")
    scribe.shows("It does not fit yet after: Ann: roll 5", "dialog")
    scribe.tap("Change @3", "Stop", within="dialog")
    scribe.shows("Comes after: Ann: roll 5 / Ann: stop", "dialog")
    scribe.shows("Every entry fits now", "dialog")
    expect(scribe.page.locator("dialog")).not_to_contain_text("cannot enter")
    scribe.tap("Save all")
    scribe.shows("Corrected", "dialog")
    assert entries(log)[:5] == ["Ann: roll 4", "Ann: roll 2", "Ann: roll 5", "Ann: stop", "Bob: roll 6"]
    assert log.show("g").scores == {"Ann": 14, "Bob": 11}
