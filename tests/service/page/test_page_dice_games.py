"""Keeping dice, filling a card, and the keys for a designer's own game, in real Chromium."""

import os
import re
import shutil

import pytest
from helpers import entries
from playwright.sync_api import expect

from tablelog.replay import add_rules

BAZAAR = """
from tablelog.rules import Choose, Roll, RuleSet

class Bazaar(RuleSet):
    "One of everything."

    decks = {"deck": ["7", "12", "freeze"] * 40}

    async def turn(self, play):
        player = play.player
        await play.offer(Roll(player, 2, 12))
        await play.draw(player)
        await play.offer(Choose(player, "bid", range(1, 5001)))
        await play.offer(Choose(player, "trade", [("wool", 1), ("wool", 2), ("salt", 3)]))
        await play.offer(Roll(player, 1, 100))
        play.score(player, 1)

    def is_over(self, table):
        return self.rounds_played(table) >= 2
"""


@pytest.fixture
def scribe_of(log, served, phone):
    def start(rules, *lines, size=(360, 640)):
        log.new("g", rules=rules, players="Ann, Bob")
        for line in lines:
            log.record("g", line)
        scribe = phone(f"{served.url}/#game=g&view=record", *size)
        scribe.shows("Saved", ".saved")
        return scribe

    return start


@pytest.fixture
def bazaar(tmp_path):
    (path := tmp_path / "bazaar.py").write_text(BAZAAR)
    add_rules(path)
    return "bazaar"


def test_only_dice_that_count_can_be_kept_and_stop_is_one_tap(log, scribe_of):
    scribe = scribe_of("farkle", "roll 1 4 4 4 2 6")
    expect(scribe.key("Die 5, showing 2")).to_be_disabled()
    scribe.tap("Die 2, showing 4")
    expect(scribe.key("Keep")).to_be_disabled()
    scribe.tap("Die 3, showing 4", "Die 4, showing 4", "Keep", 1, 5, 3, "Stop")
    assert entries(log)[1:] == ["Ann: keep 4 4 4", "Ann: roll 1 5 3", "Ann: keep 1 5", "Ann: stop"]


def test_a_box_shows_its_score_takes_one_tap_and_keeps_its_place(log, scribe_of):
    scribe = scribe_of("yahtzee", "roll 3 3 3 5 5")
    expect(scribe.key("Full house: 25", ".score-card").locator(".maybe")).to_have_text("25")
    expect(scribe.page.locator(".die-keys")).to_be_hidden()
    place = scribe.key("Chance: 19").bounding_box()
    scribe.tap("Full house: 25")
    assert (entries(log)[-1], scribe.key("Chance").bounding_box()) == ("Ann: fill full-house", place)


@pytest.mark.parametrize(
    "connection", ["good", *(pytest.param(way, marks=pytest.mark.needs_a_server) for way in ("slow", "lost"))]
)
def test_last_dice_and_a_box_are_six_hurried_taps(connection, log, scribe_of):
    scribe, waiting = scribe_of("yahtzee"), []
    scribe.tap("Last dice only")
    scribe.page.reload()
    scribe.shows("Saved", ".saved")
    ways = {"good": lambda route: route.continue_(), "slow": lambda route: waiting.append(route)}
    scribe.page.route("**/entries", lambda route: ways.get(connection, lambda route: route.abort())(route))
    scribe.hurry(6, 6, 6, 6, 6, "Yahtzee", 2, 3, 4, 5, 5, "Small straight")
    connection = "good"
    for route in waiting:
        route.continue_()
    scribe.shows("✓ Saved", ".saved")
    assert entries(log) == [
        "Ann: shows 6 6 6 6 6",
        "Ann: fill yahtzee",
        "Bob: shows 2 3 4 5 5",
        "Bob: fill small-straight",
    ]


def test_last_dice_that_are_too_few_or_too_many_are_held(log, scribe_of):
    scribe = scribe_of("yahtzee")
    scribe.tap("Last dice only")
    scribe.hurry(1, 2, 3, 4, 4, "Chance", gap=60)
    scribe.shows("5 held", ".saved")
    scribe.hurry("Count it", gap=900)
    scribe.shows("✓ Saved", ".saved")
    scribe.hurry(1, 2, 3, 4, 5, 6, gap=900)
    scribe.shows("1 held", ".saved")
    assert entries(log) == ["Ann: shows 1 2 3 4 4", "Ann: fill chance", "Bob: shows 1 2 3 4 5"]


def test_a_designer_s_dice_cards_numbers_and_words_have_keys(log, bazaar, scribe_of):
    scribe = scribe_of(bazaar)
    scribe.tap(12, 7, "freeze", "4", "2", "0", "Enter", "wool", "2", "8", "7", "Enter die")
    said = [entry.split(" ", 1)[1] for entry in entries(log)]
    assert said[1:4] == ["draw freeze", "bid 420", "trade wool 2"]
    assert (said[0].endswith("12 7"), said[4].endswith("87")) == (True, True)


@pytest.mark.needs_a_server
def test_untrusted_rules_are_replayed_but_neither_recorded_nor_checked(log, bazaar, served, phone):
    log.new("g", rules=bazaar, players="Ann, Bob")
    log.record("g", "roll 12 7")
    shutil.rmtree(os.environ["XDG_CONFIG_HOME"])
    viewer = phone(f"{served.url}/#game=g&view=record")
    viewer.shows('on the computer that holds the log, with: tablelog rules trust "g"', ".problem")
    for view, text in (("replay", "1 / 1"), ("audit", "the rules were not checked")):
        viewer.page.goto(f"{served.url}/#game=g&view={view}")
        viewer.shows(text)


def test_too_many_dice_are_recorded_and_the_first_ones_count(log, scribe_of):
    scribe = scribe_of("yahtzee", "roll 1 2 3 4 6", "keep 1 2")
    scribe.tap("It happened anyway", re.compile("^Too many dice.*The first 3 count"), 6, 5, 5, 3, "Done")
    scribe.shows("Ann: roll 6 5 5 ! miscounted (3 not counted)", ".last")


def test_too_few_dice_are_recorded_in_farkle_and_the_page_says_why_there_is_no_stop(log, scribe_of):
    scribe = scribe_of("farkle")
    scribe.tap("It happened anyway", re.compile("^Wrong number of dice"), 1, 2, 3, 4, "Done")
    scribe.shows("no stop below 500, the opening score", ".prompt")
    expect(scribe.key("Stop")).to_have_count(0)
    assert entries(log) == ["Ann: roll 1 2 3 4 ! miscounted"]


def test_before_any_dice_a_box_asks_for_its_score(log, scribe_of):
    scribe = scribe_of("yahtzee", "fill yahtzee 50", "fill ones 3")
    scribe.tap("Bonus", "200", "Fours")
    scribe.tap("12", "Chance", "2", "3", "Enter")
    assert entries(log)[2:] == ["Ann: fill bonus 200", "Ann: fill fours 12", "Bob: fill chance 23"]


SMALL_PHONE = (375, 553)


@pytest.mark.needs_a_server
def test_a_small_phone_that_is_cut_off_shows_the_whole_unsent_turn(scribe_of):
    scribe = scribe_of("yahtzee", size=SMALL_PHONE)
    scribe.tap("Last dice only")
    scribe.page.context.set_offline(True)
    scribe.hurry(1, 2, 3, 4, 5, "Large straight")
    scribe.shows("Keep tapping", ".trouble")
    for part in (".trouble .taps", ".die-keys", ".tools"):
        expect(scribe.page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_a_small_phone_shows_the_whole_number_pad_for_chance(scribe_of):
    scribe = scribe_of("yahtzee", "fill three-of-a-kind 20", size=SMALL_PHONE)
    scribe.tap("Chance")
    expect(scribe.page.locator(".choices fieldset")).to_be_in_viewport(ratio=0.99)
