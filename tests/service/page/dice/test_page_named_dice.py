"""The keys for dice with named faces, in real Chromium."""

import pytest
from helpers import documented_rules, entries, rules_file
from playwright.sync_api import expect


@pytest.fixture
def scribe_of(log, served, phone, tmp_path):
    def start(name, *lines):
        log.new("g", rules=documented_rules(tmp_path, name), players="Ann, Bob")
        for line in lines:
            log.record("g", line)
        scribe = phone(f"{served.url}/#game=g&view=record", 375, 553)
        scribe.shows("Saved", ".saved")
        return scribe

    return start


def test_a_die_is_one_tap_and_only_the_kinds_that_can_come_have_live_keys(log, scribe_of):
    scribe = scribe_of("pearls")
    expect(scribe.page.locator(".die-keys")).to_be_hidden()
    scribe.tap("Die reef weed", "Die deep pearl", "Die deep eel")
    expect(scribe.key("Die deep pearl")).to_be_disabled()
    scribe.tap("Die reef pearl")
    expect(scribe.page.locator(".panels").get_by_role("img", name="deep eel")).to_be_visible()
    scribe.tap("Stop")
    assert entries(log) == ["Ann: roll reef weed, deep pearl", "Ann: roll deep eel, reef pearl", "Ann: stop"]


def test_named_dice_are_kept_by_tapping_them_and_a_throw_is_corrected_with_the_same_keys(log, scribe_of):
    scribe = scribe_of("farm", "hen fox cow")
    scribe.tap("Die 3, showing hen", "Die 1, showing cow", "Keep", "Die fox", "Entries")
    scribe.page.locator("dialog").get_by_text("Ann: roll fox").click()
    scribe.tap("Die cow", within="dialog", wait=False)
    scribe.shows("Corrected", "dialog")
    assert entries(log) == ["Ann: roll hen fox cow", "Ann: keep cow hen", "Ann: roll cow"]


def test_many_dice_that_are_alike_are_drawn_once_with_their_number(log, served, phone, tmp_path):
    rules = rules_file(
        tmp_path / "many.py", "await play.throw(player, {'coin': 9})", "named_dice = {'coin': 'up down'}"
    )
    log.new("g", rules=rules, players="Ann, Bob")
    scribe = phone(f"{served.url}/#game=g&view=record")
    scribe.hurry(*["Die up", "Die down"] * 3, "Die up", gap=500)
    expect(scribe.page.locator(".draft .alike")).to_have_text(
        ["4\N{MULTIPLICATION SIGN}up", "3\N{MULTIPLICATION SIGN}down"]
    )


@pytest.mark.needs_a_server
def test_taps_made_offline_become_whole_throws_and_keeps(log, scribe_of):
    scribe = scribe_of("farm")
    scribe.page.context.set_offline(True)
    scribe.tap("Die cow", "Die fox", "Die hen", wait=False)
    scribe.tap(
        "Keep some…", "One more hen", "Keep hen", "Die hen", "Die cow", "Die fox", "Die cow", "Die hen", wait=False
    )
    scribe.page.context.set_offline(False)
    scribe.shows("Saved", ".saved")
    assert entries(log) == ["Ann: roll cow fox hen", "Ann: keep hen", "Ann: roll hen cow", "Bob: roll fox cow hen"]
