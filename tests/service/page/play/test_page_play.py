"""Taking a seat among bots, and retrying mistakes, in real Chromium on a small phone."""

import re

import pytest
from helpers import GOBLINS, ROOT, entries
from playwright.sync_api import expect

from tablelog.replay import play, review


@pytest.fixture
def small(served, phone):
    return lambda place="": phone(f"{served.url}/#{place}", 375, 553)


def until_asked(player):
    expect(player.page.locator(".seated.choosing:not([aria-busy])")).to_be_visible()


def test_a_practice_game_is_started_hinted_undone_and_reopened_in_its_seat(log, small):
    player = small()
    player.tap("New game", "Kirkbuzzer", "Practice against bots")
    player.page.get_by_label("Your name").fill("Ann")
    player.page.get_by_label(re.compile("^Name")).fill("p")
    player.tap("Start")
    until_asked(player)
    player.tap("Hint")
    player.shows(re.compile("The bot would.?roll"), ".prompt")
    player.tap("Stop")
    player.shows("Ann banks", ".feed")
    assert player.page.locator(".feed li").count() < log.show("p").at  # The bots' entries are still to be shown.
    player.tap("Tap to hurry")
    until_asked(player)
    assert player.page.locator(".feed li").count() == log.show("p").at
    player.tap("Undo")
    expect(player.page.locator(".feed li")).to_have_count(1)
    until_asked(player)
    player.page.get_by_role("link", name="All games").click()
    player.page.get_by_role("link", name=re.compile("Practice")).click()
    until_asked(player)
    player.page.reload()
    until_asked(player)
    assert (log.show("p").at, log.show("p").players) == (1, ("Ann", "Bot 1", "Bot 2"))


def test_play_from_here_makes_a_branch_and_plays_it_to_its_end(friday, small):
    real = friday.export("friday")
    player = small("game=friday&view=replay&at=8")
    player.tap("Play from here", "Cy")
    until_asked(player)
    player.tap("Stop")
    player.shows("Ann wins", ".prompt")
    assert (entries(friday, "friday/play 8")[-1].split("  #")[0], friday.export("friday")) == ("Cy: stop", real)
    player.page.get_by_role("link", name="Retry my mistakes").click()
    player.shows("Find Cy's best choice", ".prompt")


def test_a_line_of_what_if_is_played_from_its_players_seat(friday, small):
    player = small("game=friday&view=replay&at=9")
    player.tap("What if?", "Play from here: Cy: roll")
    player.shows(re.compile("Cy: roll"), ".feed li.own.fresh >> nth=0")
    assert friday.show("friday/play 9@9").last.entry.startswith("Cy: roll")


def test_an_optional_offer_can_be_let_go_by(log, small):
    log.new("g", rules="goblin-tribe", players=GOBLINS, practice=True, seat="Mog")
    log.record("g", "ability sleazy ability connected ability back ability trap", "order Snag Grub Mog Zit", "brag")
    at = log.show("g").at
    player = small("game=g&view=play")
    player.shows("Mog may lend", ".prompt")
    player.tap("Let it go by")
    player.shows("Snag: roll", ".feed")
    assert log.show(f"g@{at + 1}").last.entry.startswith("Snag: roll")


def test_the_card_and_the_dice_are_the_keys_and_all_fit_the_screen(log, small):
    log.new("g", rules="yahtzee", players="Ann", practice=True)
    play(log, "g", seat="Ann", seed=1)
    player = small("game=g&view=play")
    player.tap(re.compile("^Die 1,"), "Keep")
    player.shows("1 more roll", ".pad-slot")
    until_asked(player)
    for part in (".score-card", ".handful", ".feed li:last-child"):
        expect(player.page.locator(part)).to_be_in_viewport(ratio=0.99)
    player.tap(re.compile("^Chance"))
    player.shows("in chance", ".feed")


def test_play_pauses_when_the_branch_is_changed_from_elsewhere(log, small):
    log.new("g", rules="kirkbuzzer", players="Ann, Bob, Cy", practice=True, seat="Ann")
    player = small("game=g&view=play")
    until_asked(player)
    log.record("g", "Ann: stop")
    player.shows("Play is paused", ".prompt")
    assert log.show("g").at == 2
    player.tap("Play on")
    player.shows("Bob: roll", ".feed")


def test_a_mistake_is_set_without_its_answer_and_a_choice_is_judged(friday, small):
    seal = friday.audit("friday").seal
    slips = [choice for choice in review(friday, "friday").choices if choice.grade and choice.who == "Cy"]
    assert [slip.at for slip in slips] == [9]
    player = small("game=friday&view=replay")
    player.page.get_by_role("link", name="Retry my mistakes").click()
    player.tap("Cy: 1 mistake")
    until_asked(player)
    expect(player.page.locator("#app")).not_to_contain_text(re.compile("Cy: stop|better|Ann wins"))
    player.tap("Stop")
    player.shows("That is what was played", ".prompt")
    player.tap("Try again", "Roll")
    player.shows("beats what was played by 66.7", ".outcome")
    player.tap("Next")
    player.shows("You put 0 of 1 mistake right at the first try")
    player.tap("Start again", "Roll", "Next")
    player.shows("You put 1 of 1")
    assert friday.audit("friday").seal == seal


def test_the_answer_to_a_mistake_is_shown_on_request(log, small):
    log.import_file(ROOT / "samples/yahtzee.tlog", name="g")
    player = small("game=g&view=retry&player=Bob&at=13")
    player.tap(re.compile("^Four of a kind"))
    player.shows("Better, but there is more", ".prompt")
    player.tap("Show the answer", within=".instead")
    player.shows("Best: Bob: fill fives", ".prompt")
