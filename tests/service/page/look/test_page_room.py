"""On a small phone, upright or on its side, the game is in sight."""

import pytest
from playwright.sync_api import expect

SIZES = ((375, 553), (667, 331), (553, 375))
NAMES = ["Annabelle-Marguerite", "Bartholomew", "Cyrillus", "Deirdre", "Evangeline", "Ferdinand", "Gwendolyn"]


def in_sight_at_every_size(scribe, query, count):
    parts = scribe.page.locator(query)
    expect(parts).to_have_count(count)
    for width, height in SIZES:
        scribe.page.set_viewport_size({"width": width, "height": height})
        for part in parts.all():
            expect(part).to_be_in_viewport(ratio=0.98)


def test_every_box_of_a_card_is_a_key_in_sight_with_both_players_scores(log, served, phone):
    log.new("g", rules="yatzy", players=NAMES[:2])
    log.record("g", "shows 6 6 6 5 5", "fill chance", "roll 1 2 3 3 3")
    scribe = phone(f"{served.url}/#game=g&view=record")
    expect(scribe.key("Chance: 12").locator("span")).to_have_text(["28", "12"])
    in_sight_at_every_size(scribe, ".score-card button, .handful button", 15 + 6)


@pytest.mark.needs_a_server
def test_a_card_that_is_cut_off_shows_no_old_dice_s_scores_and_says_why(log, served, phone):
    log.new("g", rules="yatzy", players=NAMES[:2])
    log.record("g", "roll 1 2 3 3 3")
    scribe = phone(f"{served.url}/#game=g&view=record")
    scribe.page.route("**/entries", lambda route: route.abort())
    scribe.tap("Threes: 9", wait=False)
    expect(scribe.page.locator(".score-card .maybe")).to_have_count(0)
    in_sight_at_every_size(scribe, ".trouble > p", 1)


def test_a_card_for_many_shows_the_player_who_has_the_turn(log, served, phone):
    log.new("g", rules="yahtzee", players=[f"Player {seat}" for seat in "ABCDE"])
    log.record("g", *["shows 6 6 6 5 5", "fill chance"] * 4)
    scribe = phone(f"{served.url}/#game=g&view=record")
    expect(scribe.page.locator(".heads").first.locator("span")).to_have_text(["P4", "P5"])


def test_a_pad_for_seven_does_not_scroll_sideways(log, served, phone):
    log.new("g", rules="freeform", players=NAMES)
    log.record("g", "table: scores 104 113 9 22 -5 130 7")
    in_sight_at_every_size(phone(f"{served.url}/#game=g&view=record"), "thead th", 7)


def test_the_last_entry_is_told_once_and_whole(log, goblins):
    goblins.page.set_viewport_size({"width": 375, "height": 553})
    log.record("g", "Snag: scrap Grub", "Snag: roll 6")
    goblins.shows("Snag: roll 6", ".last")
    expect(goblins.page.locator(".entries li:visible").first).to_contain_text("scrap Grub")
    expect(goblins.page.locator(".last p")).to_be_in_viewport(ratio=0.99)


def test_the_next_dice_can_be_tapped_before_a_keep_is_saved(log, served, phone):
    log.new("g", rules="yahtzee", players=NAMES[:2])
    log.record("g", "roll 1 2 3 4 6")
    scribe = phone(f"{served.url}/#game=g&view=record", *SIZES[0])
    scribe.shows("Saved", ".saved")
    is_in_reach = """async keep => {
      keep.click();
      await new Promise((resolve) => queueMicrotask(resolve));
      const key = document.querySelector(".die-key"), box = key.getBoundingClientRect();
      return !key.disabled && key.contains(document.elementFromPoint(box.x + 20, box.y + 20));
    }"""
    assert scribe.key("Keep none").evaluate(is_in_reach)
