"""Double taps, half-made entries and small screens, in real Chromium."""

import re

import pytest
from helpers import GOBLINS, entries, new_at_version
from playwright.sync_api import expect


@pytest.mark.parametrize("offline", [False, pytest.param(True, marks=pytest.mark.needs_a_server)])
@pytest.mark.parametrize(("gap", "rolls"), [(130, 1), (300, 2)])
def test_a_bounce_counts_once_and_a_real_double_twice_whatever_the_connection(log, table, gap, rolls, offline):
    scribe = table()
    scribe.shows("Saved")
    scribe.page.context.set_offline(offline)
    scribe.tap_twice(4, gap)
    scribe.page.context.set_offline(False)
    scribe.shows("✓ Saved", ".saved")
    assert (entries(log), scribe.key("Count it").count()) == (["Ann: roll 4"] * rolls, 2 - rolls)


def test_a_mouses_double_click_counts_once(log, table):
    scribe = table()
    scribe.key(3).dblclick()
    scribe.shows("Double tap?", ".news")
    scribe.tap("Count it")
    assert entries(log) == ["Ann: roll 3", "Ann: roll 3"]


@pytest.mark.needs_a_server
def test_a_dropped_die_stays_in_sight_and_is_counted_in_its_place(log, table):
    scribe = table()
    scribe.shows("Saved")
    scribe.page.context.set_offline(True)
    scribe.tap_twice(4, 130)
    scribe.tap(1, 2, 3, "Count it", wait=False)
    scribe.page.context.set_offline(False)
    scribe.shows("priest: roll 1 2 3", ".last")
    assert entries(log)[:2] == ["Ann: roll 4", "Ann: roll 4"]


def test_a_dropped_die_whose_followers_are_saved_opens_its_correction(table):
    scribe = table()
    scribe.shows("Saved")
    scribe.tap_twice(4, 130)
    scribe.tap(1, "Count it")
    scribe.shows("Ann: roll 4", "dialog .quote")
    expect(scribe.key("Add after")).to_have_attribute("aria-pressed", "true")


def test_a_double_tap_on_a_sheet_does_not_fall_through_to_the_keys(log, table):
    scribe = table()
    scribe.tap(3)
    scribe.tap("Entries", wait=False)
    scribe.tap(re.compile("Ann: roll 3"), within="dialog")
    scribe.tap(5, within="dialog")
    scribe.shows("Corrected", "dialog")
    scribe.tap_twice("Done", 300, "dialog")
    scribe.shows("It happened anyway was not counted", ".news")
    assert scribe.page.locator("dialog").count() == 0
    scribe.tap("Count it")
    scribe.shows("Out of turn", "dialog")


@pytest.mark.needs_a_server
def test_no_key_is_redrawn_under_a_finger(log, table):
    scribe = table()
    scribe.tap(3)
    scribe.key("Stop").hover()
    scribe.page.mouse.down()
    with scribe.page.expect_response("**/state?*"):
        log.record("g", "note pizza")
    scribe.page.wait_for_timeout(200)
    scribe.page.mouse.up()
    scribe.shows("Ann banks 3", ".last")


@pytest.mark.needs_a_server
def test_no_slow_click_is_lost_while_the_page_keeps_retrying(table):
    scribe = table()
    scribe.tap(1)
    scribe.page.context.set_offline(True)
    scribe.tap(2, wait=False)
    scribe.shows("Tap each thing")
    for _ in range(6):
        scribe.key("Stop").click(delay=450)
    scribe.shows("7 unsent", ".saved")


def test_each_side_of_an_attack_keeps_its_row(log, goblins):
    log.record("g", "brag 1 brag 1 brag 1 brag 1 2")
    place = goblins.key("1 6s for tribe").bounding_box()
    goblins.tap("2 6s for invaders")
    expect(goblins.key("2 6s for invaders")).to_be_disabled()
    assert goblins.key("1 6s for tribe").bounding_box() == place


def test_the_die_keys_roll_nothing_while_loot_is_being_picked(log, served, phone):
    log.new("g", rules="kirkbuzzer-alternating", players="Ann, Bob")
    scribe = phone(f"{served.url}/#game=g&view=record")
    scribe.tap(6, 2, "Loot some…")
    expect(scribe.key(6)).to_be_disabled()


def test_half_a_roll_and_a_miscount_go_with_their_owner(log, goblins):
    log.record("g", "table: give 2 from supply to Snag !", "Snag: brag")
    goblins.shows("Snag rolls 3 dice", ".prompt")
    goblins.tap(6, 6, "It happened anyway", re.compile("^Leave"))
    goblins.page.get_by_role("combobox").select_option("Snag")
    goblins.tap("Record")
    goblins.shows("“Snag: 6 · 6” is left out", ".last")
    goblins.tap("Brag", "It happened anyway", re.compile("Wrong number"))
    goblins.tap("It happened anyway", re.compile("^Pass"), "Record", "Brag", 5)
    assert entries(log)[-5:] == ["Snag: leave !", "Grub: brag", "Grub: pass !", "Mog: brag", "Mog: roll 5"]


def test_a_sheet_opens_on_its_first_field_and_keeps_its_text_when_refused(log, served, phone):
    new_at_version(log, "g", 1, "Ann, Bob")
    scribe = phone(f"{served.url}/#game=g&view=record")
    scribe.tap("Bob", "score")
    scribe.shows("Points to add", "dialog")
    scribe.page.keyboard.type("lots\n")
    expect(scribe.page.locator("dialog").get_by_role("alert")).to_be_in_viewport()
    expect(scribe.page.get_by_label("Points")).to_have_value("lots")
    scribe.page.get_by_label("Points").fill("350")
    scribe.page.keyboard.press("Enter")
    scribe.shows("Bob: score 350", ".last")
    scribe.tap("end")
    scribe.shows("nobody would win", "dialog")
    assert entries(log) == ["Bob: score 350"]


def test_name_keys_keep_their_places_and_long_names_stay_distinct(log, served, phone):
    new_at_version(log, "g", 1, "Christopher Smith, Christopher Stone, Christina")
    scribe = phone(f"{served.url}/#game=g&view=record", 375, 553)
    scribe.shows("Saved")
    labels, place = scribe.page.locator(".who button").all_inner_texts(), scribe.key("Christina").bounding_box()
    scribe.tap("Christina", "turn", 5)
    assert (len(set(labels)), scribe.key("Christina").bounding_box()) == (4, place)


@pytest.mark.parametrize(("width", "height"), [(375, 553), (667, 331)])
@pytest.mark.needs_a_server
def test_six_players_and_held_taps_fit_a_small_screen(log, served, phone, width, height):
    log.new("g", rules="goblin-tribe", players=[*GOBLINS, "Christopher", "Christina"])
    log.record("g", "ability sleazy ability connected ability preacher ability trap ability back ability secret")
    log.record("g", "as ks qs js ts 9s", "brag 4", "Zit: leave !")
    scribe = phone(f"{served.url}/#game=g&view=record", width, height)
    scribe.shows("Saved")
    scribe.page.context.set_offline(True)
    scribe.tap("Brag", wait=False)
    log.record("g", "scrap Snag")
    scribe.page.context.set_offline(False)
    scribe.shows("1 held", ".saved")
    marks = [scribe.page.locator(".seat .badges", has_text=mark).last for mark in ("left", "borrowed")]
    for part in (scribe.key("Send mine"), scribe.key("Drop mine"), scribe.key(6), scribe.key("Undo"), *marks):
        expect(part).to_be_in_viewport(ratio=1)
